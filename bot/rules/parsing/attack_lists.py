"""A line of attacks. "And" joins the attacks of one full attack, and "or" starts another."""

import re
from dataclasses import dataclass, replace

from bot.rules.damage import DamageLine
from bot.rules.effects import DiceSum
from bot.rules.errors import Invalid
from bot.rules.parsing.attack_phrase import MAX_PHRASE, AttackPhrase, find_bonuses, read_phrase
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import quoted
from bot.rules.weapon_names import is_melee_by_name
from bot.rules.weapons import D20Design

MAX_ATTACKS = 30  # in one full attack
MAX_FULL_ATTACKS = 12
NO_DAMAGE = "No damage is given."

_JOINT = re.compile(
    rf"[,;]? ?(?:\b(?:and/or|or|and)\b|(?<={HIDDEN} )(?:plus\b|&))|[,;]|(?<={HIDDEN})\.? (?=[^\W_])"
    rf"|(?<={HIDDEN}) (?=[-+][-+/\d]++ (?:melee|ranged) {HIDDEN})",
    re.IGNORECASE,
)
# What may follow a comma and still belong to the attack before it.
_GOES_ON = re.compile(
    r"(?i) ?(?:attack|atk|to hit|damage|dmg|hit|crit\w*|threat|range|reach|one target|dc|plus|\d*d\d+)\b"
    r"| ?(?:slashing|piercing|bludgeoning)\b(?! [a-z]{2})| ?\d+ ?(?:ft|feet|lbs?|shots)\b"
    r"| ?(?:melee|ranged)[ :]*[-+]\d+ ?$| ?[-+] ?\d+ to hit| ?within \d+ ?f"
)
# "+3 melee (1d3, fist or 1d8, sabre)" gives two weapons one bonus.
_SHARED_BONUS = re.compile(
    r"(?i)([-+][-+/\d]{1,30} (?:melee|ranged)) \((\d+d[^()]{1,60}?, [^(),]{1,50}?),? or "
    r"(\d+d[^()]{1,60}, [a-z])"
)
# "With Power Attack +7 (1d12+12)" is another way to attack, and not one more attack.
_ONLY_SOMETIMES = re.compile(r"(?i) ?(?:with|when|while|if|using) ")
_SWARM = re.compile(r"(?i)\b(?:swarm|troop)\b")


@dataclass(frozen=True)
class PrintedAttack:
    """One swing or shot. "2 claws +6/+1" prints four of them."""

    name: str
    to_hit: int | None  # None where none is printed, as for a swarm
    damage: DamageLine | None  # with no dice, a hit has only its note
    melee: bool
    touch: bool = False
    note: str = ""
    shots: int | None = None
    nonlethal: bool = False
    warnings: tuple[str, ...] = ()
    extras: tuple[DiceSum, ...] = ()
    damage_type: str | None = None

    @property
    def always_hits(self) -> bool:
        """A swarm prints no bonus, since it harms whatever it covers."""
        return self.to_hit is None and _SWARM.search(self.name) is not None

    @property
    def design(self) -> D20Design:
        """The attack as a weapon whose figures are totals, to which a sheet adds nothing."""
        return D20Design(
            self.damage,
            melee=self.melee,
            to_hit=self.to_hit or 0,
            printed=True,
            shots=self.shots,
            nonlethal=self.nonlethal,
            note=self.note or None,
            extras=self.extras,
            damage_type=self.damage_type,
            touch=self.touch,
            always_hits=self.always_hits,
        )


@dataclass(frozen=True)
class AttackLine:
    """The full attacks of a line, and the pieces of it that could not be read."""

    full_attacks: tuple[tuple[PrintedAttack, ...], ...]
    unread: tuple[str, ...]


def split_attacks(text: str) -> list[tuple[str, str]]:
    """Cut a line into attacks. Return each as the word or mark before it, such as "or", and its text."""
    joints: list[re.Match[str]] = []
    for joint in _JOINT.finditer(outside_brackets(text)):
        since = text[joints[-1].end() if joints else 0 : joint.start()]
        # In "or (when roused) 2 slams", the brackets belong to what follows them.
        if joint[0].strip() or _is_attack(since):
            joints.append(joint)
    ends = [joint.start() for joint in joints] + [len(text)]
    pieces = [("", text[: ends[0]])]
    for joint, end in zip(joints, ends[1:], strict=True):
        word, so_far = pieces[-1]
        piece = text[joint.end() : end]
        between = joint[0].strip(" .")
        if _is_attack(so_far) and _starts_attack(piece, between):
            between = "or" if between in ("", ",", ";") and _ONLY_SOMETIMES.match(piece) else between
            pieces.append((between.strip(",; ").lower() or between, piece.strip()))
        else:
            pieces[-1] = (word, so_far + text[joint.start() : end])
    return pieces


def _is_attack(text: str) -> bool:
    return len(text) > MAX_PHRASE or bool(DICE.search(text) or find_bonuses(text))


def _starts_attack(text: str, joint: str) -> bool:
    """Return whether the text after a joint is a new attack, and not more of the one before."""
    text = text.strip()[:MAX_PHRASE]
    if _GOES_ON.match(text) or (joint == "," and re.fullmatch(r"(?i)[-+/\d]+ [a-z]+", text)):
        return False
    if found := find_bonuses(text):
        named = says_something(text[: found.start()])
        return bool(text[found.end() :].strip() or (named and joint))
    name, bracket, rest = text.partition("(")
    if joint.lower().endswith("or"):
        return re.match(r"[^\W\d]{2}|\d+ [^\W\d]{3}", text) is not None and bool(DICE.search(text) or bracket)
    return bool(joint and says_something(name) and not DICE.search(name) and DICE.match(rest))


def read_attacks(text: str, *, melee: bool | None = None) -> AttackLine:
    """Read one line of attacks. `melee` is True or False if the line was labelled "Melee" or "Ranged"."""
    full_attacks: list[list[PrintedAttack]] = [[]]
    unread: list[str] = []
    for _ in range(MAX_FULL_ATTACKS):
        text = _SHARED_BONUS.sub(r"\1 (\2) or \1 (\3", text)
    for joint, piece, phrase in _phrases(text):
        attacks = _attacks(phrase, melee) if phrase else []
        last = full_attacks[-1]
        # A bare comma lists one full attack, but nobody swings and shoots at once.
        changes_reach = joint in (",", ";", "") and last and attacks and last[-1].melee != attacks[0].melee
        if last and (joint.endswith("or") or changes_reach):
            full_attacks.append([])
        if (
            attacks
            and len(full_attacks[-1] + attacks) <= MAX_ATTACKS
            and len(full_attacks) <= MAX_FULL_ATTACKS
        ):
            full_attacks[-1] += attacks
        elif says_something(piece):
            unread.append(trimmed(piece))
    return AttackLine(tuple(tuple(attacks) for attacks in full_attacks if attacks), tuple(unread))


def _phrases(text: str) -> list[tuple[str, str, AttackPhrase | None]]:
    """Return the joint, the text and the reading of each attack. One that cannot be read has None."""
    read: list[tuple[str, str, AttackPhrase | None]] = []
    for joint, piece in split_attacks(text):
        try:
            phrase = read_phrase(piece)
        except Invalid:
            read.append((joint, piece, None))
            continue
        if read and joint.endswith("or") and (before := read[-1][2]):
            before, phrase = share_name_and_damage(before, phrase)
            earlier_joint, earlier_piece, _ = read[-1]
            read[-1] = (earlier_joint, earlier_piece, before)
        read.append((joint, piece, phrase if phrase.bonuses or DICE.search(piece) else None))
    return read


def share_name_and_damage(first: AttackPhrase, second: AttackPhrase) -> tuple[AttackPhrase, AttackPhrase]:
    """Fill in what each of two alternatives leaves to the other.

    In "dagger +5 melee or +7 ranged (1d4)", one name and one damage serve both attacks.
    """
    if first.damage.line or first.damage.notes or (first.name and second.name):
        return first, second
    name = first.name or second.name
    melee = first.melee if second.melee is None else second.melee
    damage = replace(second.damage, passed_over=first.damage.passed_over)
    return replace(first, name=name, damage=damage), replace(second, name=name, melee=melee)


def _attacks(phrase: AttackPhrase, melee: bool | None) -> list[PrintedAttack]:
    """Return an attack for each bonus and each weapon of the phrase, or none if they are too many."""
    if phrase.bonuses and phrase.bonuses.count(phrase.bonuses[0]) >= phrase.count:
        phrase = replace(phrase, count=1)  # "2 mauls +7/+7" prints a bonus for each
    if phrase.count * len(phrase.bonuses or (0,)) > MAX_ATTACKS:
        return []
    damage = phrase.damage
    warnings = [*damage.warnings, *(f"Passed over {quoted(text)}." for text in damage.passed_over)]
    melee = melee if phrase.melee is None else phrase.melee
    if not (phrase.bonuses or _SWARM.search(phrase.name or "")):
        warnings.append("No attack bonus is given.")
    if not (damage.line or damage.notes):
        warnings.append(NO_DAMAGE)
    if melee is None:
        melee = is_melee_by_name(phrase.name or "") is not False
        if phrase.bonuses:
            warnings.append(f"Not marked melee or ranged, so taken as {'melee' if melee else 'ranged'}.")
    if damage.off_hand and phrase.count == 1:
        warnings.append(f"Passed over a second damage, {damage.off_hand}.")
    name = phrase.name or ("Melee attack" if melee else "Ranged attack")
    lines = [damage.line] + [damage.off_hand or damage.line] * (phrase.count - 1)
    bonuses: tuple[int | None, ...] = phrase.bonuses or (None,)
    return [
        PrintedAttack(
            name=name,
            to_hit=bonus,
            damage=line,
            melee=melee,
            touch=phrase.touch,
            note="; ".join(damage.notes),
            shots=phrase.shots,
            nonlethal=phrase.nonlethal,
            warnings=tuple(warnings),
            extras=damage.extras,
            damage_type=damage.type,
        )
        for line in lines
        for bonus in bonuses
    ]
