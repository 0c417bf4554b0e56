"""A weapon as people type it, from bare dice to a line out of a book. It is read as an attack is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.characters import Sheet
from bot.rules.damage import DamageLine, with_bonus
from bot.rules.effects import MAX_CLAUSES, DiceSum
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.attack_lists import MAX_ATTACKS, read_attacks, share_name_and_damage, split_attacks
from bot.rules.parsing.attack_phrase import read_phrase
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.matching import best_matches, named, which
from bot.rules.parsing.printed import as_printed, outside_brackets, trimmed
from bot.rules.parsing.tidying import MAX_LINE, MAX_NAME, quoted, tidy_name
from bot.rules.printed_attacks import fitted
from bot.rules.weapon_names import enhancement, is_melee_by_name, like_built_in
from bot.rules.weapons import BUILT_IN, Blow, D20Design, Weapon, own_attacks

_EXAMPLE = "Try 2d6+1 19-20/x2."
_PLUS = re.compile(r"(?i) ?(?:\+|\bplus\b) ?")
# The "6" of "Club + 6", and not the "+4" of "Club +4 melee".
_FLAT_ADDITION = re.compile(
    r"(?i)\d+(?: (?!melee|ranged|touch|to |hit|attack|atk)[a-z]+){0,2}(?: ?(?:\+|\bplus\b).+)?"
)
_NO_DICE = re.compile(r"(?i)[-+] ?\d+ ?(?:melee|ranged|touch|\()")
_FLAT_TERM = re.compile(r"[ (:][-+]?\d+$")
_CUTS_OR_CRUSHES = re.compile(r"(?i)\b(?:slashing|bludgeoning)\b")
_SAYS_TO_HIT = re.compile(r"(?i)\b(?:hit|attack|atk)\b")
_HIGHEST_ENHANCEMENT = 5
_HAS_A_RANGE = re.compile(r"(?i)\d ?(?:ft|feet|')|\brange\b")


@dataclass(frozen=True)
class WeaponLine:
    """What a typed weapon says, before it is made into a Weapon."""

    name: str | None
    damage: DamageLine | None  # None for "touch +7 (attach)", which has only its note
    bonuses: tuple[int, ...] = ()
    melee: bool | None = None  # None if it says neither melee nor ranged
    touch: bool = False
    nonlethal: bool = False
    count: int = 1
    shots: int | None = None
    note: str = ""
    warnings: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    extras: tuple[DiceSum, ...] = ()
    damage_type: str | None = None


@dataclass(frozen=True)
class Addition:
    """A known weapon with more damage, as in "Revolver + 1d6" or "Club + 6"."""

    base: Weapon
    more: str  # what follows the plus


def has_dice(text: str) -> bool:
    return DICE.search(_one_line(text)) is not None


def is_a_line(text: str) -> bool:
    """Return whether the text gives an attack's figures. A name such as "Sword +1" does not."""
    return has_dice(text) or _NO_DICE.search(_one_line(text)) is not None


def read_weapon_line(text: str) -> WeaponLine:
    """Read a line's first attack."""
    line = _one_line(text)
    try:
        (_, first), *others = split_attacks(line)
        phrase = read_phrase(first)
        if others and not DICE.search(first):
            joint, second = others[0]
            if joint.endswith("or"):
                phrase, _ = share_name_and_damage(phrase, read_phrase(second))
        damage = phrase.damage
        if damage.line is None and not (phrase.bonuses and (damage.notes or phrase.melee is not None)):
            raise Invalid(f"I can't find any dice of damage in {quoted(text)}.")
    except Invalid as refusal:
        raise type(refusal)(f"{refusal} {_EXAMPLE}") from None
    off_hand = [str(damage.off_hand)] if damage.off_hand else []
    passed_over = (*damage.passed_over, *off_hand, *(trimmed(piece) for _, piece in others))
    # A touch may be named after the dice too: "1d6 fire, touch".
    touches = [piece for piece in passed_over if re.fullmatch(r"(?i)touch(?: attack)?", piece)]
    return WeaponLine(
        name=phrase.name,
        damage=damage.line,
        bonuses=phrase.bonuses,
        melee=phrase.melee,
        touch=phrase.touch or bool(touches),
        nonlethal=phrase.nonlethal,
        count=phrase.count,
        shots=phrase.shots,
        note="; ".join(damage.notes),
        warnings=damage.warnings,
        passed_over=tuple(piece for piece in passed_over if piece not in touches),
        extras=damage.extras,
        damage_type=damage.type,
    )


def _one_line(text: str) -> str:
    return " ".join(as_printed(text, "A weapon", MAX_LINE).split())


def find_addition(text: str, known: Sequence[Weapon]) -> Addition | None:
    """Return the known weapon that a line adds to, or None for any other line.

    Of two weapons with one name, the first counts.
    """
    line = _one_line(text)
    cuts = [
        (line[: plus.start()], line[plus.end() :])
        for plus in _PLUS.finditer(outside_brackets(line))
        if 0 < plus.start() <= MAX_NAME and not DICE.match(line)
    ]
    cuts = [(name, more) for name, more in cuts if _starts_with_dice(more) or _FLAT_ADDITION.fullmatch(more)]
    # A weapon's own name may hold a plus, so the longest is tried first.
    for name, more in reversed(cuts):
        if found := named(name, known, _name):
            return Addition(found[0], more)
    if not cuts or DICE.search(cuts[0][0]):
        return None
    name, more = cuts[0]
    if found := best_matches(name, known, _name):
        found = [weapon for weapon in found if weapon not in BUILT_IN] or found
        if len(names := list(dict.fromkeys(map(_name, found)))) > 1:
            raise which(name, names)
        return Addition(found[0], more)
    is_a_sum = _starts_with_dice(more) or not (DICE.search(more) or line.endswith(f"+{more}"))
    if is_a_sum and re.search(r"[^\W\d]", name) and not _FLAT_TERM.search(name):
        raise Ambiguous(f"There is no weapon called {quoted(name)} to add to. {_EXAMPLE}")
    return None


def _starts_with_dice(text: str) -> bool:
    """Return whether the text surely starts with dice. "2 d8" may be a bonus and a die."""
    dice = DICE.match(text)
    return dice is not None and " " not in dice[0]


def with_addition(addition: Addition) -> tuple[Weapon, list[str]]:
    """Return the weapon with any dice as extra dice, and any bare number in its flat bonus; and remarks."""
    base = addition.base
    if not isinstance(base.design, D20Design):
        raise Invalid(f"{base.name} is built from cards, which give all its figures. Nothing can be added.")
    if base.design.line is None:
        raise Invalid(f"{base.name} deals no damage to add to. Give it dice with /weapon edit stats:1d6.")
    # Only after the word "plus" are dice extra dice.
    more = re.sub(r"(?i) ?\+ ?(?=\d*d\d)", " plus ", addition.more)
    # A book lists sneak attack dice that only sometimes apply, but whoever adds them here means them.
    more = re.sub(r"(?i) (?:sneak|skirmish)(?: attack)?\b", "", more)
    read = read_weapon_line(f"1d2 plus {more}")  # any dice will do, since only what they gain is used
    if read.bonuses or read.damage is None:
        raise Invalid(f"Only damage can be added to a weapon, as in {base.name} + 1d6.")
    flat = read.damage.bonus

    def add(design: D20Design) -> D20Design:
        extras = design.extras + read.extras
        within("The number of sets of extra dice", len(extras), 0, MAX_CLAUSES)
        note = "; ".join(filter(None, (design.note, read.note)))
        within("The length of a weapon's note", len(note), 0, max(2 * MAX_LINE, len(design.note or "")))
        return replace(
            design,
            line=design.line and with_bonus(design.line, flat),
            extras=extras,
            note=note or None,
            shots=read.shots or design.shots,
            nonlethal=read.nonlethal or design.nonlethal,
        )

    remarks = _remarks(read)
    if flat and not read.extras:
        remarks.append(f"The {flat:+} is on its damage, and not on its attacks.")
    name = tidy_name(f"{base.name} + {addition.more}")
    return replace(own_attacks(base, add), name=name if len(name) <= MAX_NAME else base.name), remarks


def _is_melee(text: str, read: WeaponLine, otherwise: bool | None) -> bool:
    """Go by the line's own words, then its name, then `otherwise`, and last by its figures."""
    for clue in (read.melee, is_melee_by_name(read.name or ""), otherwise):
        if clue is not None:
            return clue
    if read.shots or _HAS_A_RANGE.search(text):
        return False
    return read.touch or _CUTS_OR_CRUSHES.search(text) is not None


def weapon_from(
    text: str,
    known: Sequence[Weapon] = BUILT_IN,
    sheet: Sheet | None = None,
    *,
    called: str = "",
    melee: bool | None = None,
) -> tuple[Weapon, list[str]]:
    """Return the weapon that a line describes, and a sentence on each thing doubtful or passed over.

    A line with its own attack bonus is taken as a stat block's, so its figures are the totals for `sheet`.
    `known` are the weapons that "Revolver + 1d6" can add to. What the line does not say comes from `melee`,
    and from the name that the weapon is to be `called`.
    """
    if addition := find_addition(text, known):
        return with_addition(addition)
    read = read_weapon_line(text)
    if melee is None:
        melee = is_melee_by_name(called)
    if read.bonuses:
        weapon, remarks = _printed_weapon(text, called, melee=None if read.name else melee)
        return fitted(weapon, sheet or Sheet()), [*_may_be_magic(text, read), *remarks]
    design = D20Design(
        read.damage,
        melee=_is_melee(text, read, otherwise=melee),
        to_hit=enhancement(read.name or "") or enhancement(called),
        shots=read.shots,
        nonlethal=read.nonlethal,
        note=read.note or None,
        extras=read.extras,
        damage_type=read.damage_type,
        touch=read.touch,
    )
    remarks = _remarks(read)
    if read.count > 1:
        remarks.append(f"With no attack bonus, this is one attack and not {read.count}.")
    name = read.name or str(read.damage)
    return Weapon(name, like_built_in(f"{name}, {called}", design)), remarks


def _may_be_magic(text: str, read: WeaponLine) -> list[str]:
    """Return a remark for a line such as "Longsword +2 (1d8+2)", whose +2 may not be meant as a total."""
    bonus, *further = read.bonuses
    is_marked = further or read.melee is not None or read.touch or _SAYS_TO_HIT.search(text)
    if is_marked or not read.name or not 1 <= bonus <= _HIGHEST_ENHANCEMENT or enhancement(read.name):
        return []
    return [
        f"The {bonus:+} is taken as its whole attack bonus, with base attack and scores already counted. "
        f"For a magic weapon, put the {bonus:+} before its name."
    ]


def _name(weapon: Weapon) -> str:
    return weapon.name


def _passed_over(pieces: Sequence[str]) -> list[str]:
    return [f"Passed over {quoted(piece)}." for piece in pieces]


def _remarks(read: WeaponLine) -> list[str]:
    return [*read.warnings, *_passed_over(read.passed_over)]


def _printed_weapon(text: str, called: str, *, melee: bool | None) -> tuple[Weapon, list[str]]:
    """Read a line that has its own attack bonuses as a weapon that makes its first full attack."""
    line = read_attacks(_one_line(text), melee=melee)
    if not line.full_attacks:
        raise Invalid(f"A full attack has at most {MAX_ATTACKS} attacks. Try Axe +4/-1 melee (1d8/x3).")
    attacks, *others = line.full_attacks
    blows = tuple(
        Blow(attack.name, like_built_in(f"{attack.name}, {called}", attack.design)) for attack in attacks
    )
    remarks = [warning for attack in attacks for warning in attack.warnings]
    remarks += _passed_over([*(other.name for full in others for other in full), *line.unread])
    weapon = Weapon(blows[0].name, blows[0].design, blows=blows if len(blows) > 1 else ())
    return weapon, list(dict.fromkeys(remarks))
