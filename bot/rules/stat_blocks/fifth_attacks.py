"""The attacks of a fifth-edition block, and the full attacks that its Multiattack makes of them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.rules.damage import flat_line
from bot.rules.effects import MAX_CLAUSES, DiceSum
from bot.rules.errors import Invalid
from bot.rules.parsing.attack_lists import MAX_ATTACKS, MAX_FULL_ATTACKS, PrintedAttack
from bot.rules.parsing.damage_text import DamageText, read_damage
from bot.rules.parsing.effect_lines import read_named_type, read_sum
from bot.rules.parsing.plurals import singulars
from bot.rules.parsing.printed import outside_brackets, trimmed
from bot.rules.parsing.tidying import MAX_NAME, fold, quoted
from bot.rules.stat_blocks.attack_rows import FullAttacks
from bot.rules.stat_blocks.fifth_edition import Feature
from bot.rules.stat_blocks.figures import BlockReading

_LONGEST_NOTE = 300
_LONGEST_MULTIATTACK = 500
_ATTACK = re.compile(r"(?i)(melee|ranged)( or ranged)?(?: weapon| spell)? attack(?: roll)?[:.] ?")
_BONUS = re.compile(r"([-+] ?\d{1,3})(?![\dd])")
_HIT = re.compile(r"\bHit[:.] ?")
_DICE = r"(?:\d++ ?)?\(?(\d++ ?d\d++(?: ?[-+] ?\d++)?)\)?"
_DAMAGE = re.compile(rf"(?i)(?:\d++ (?=\()|(?=\d++d)){_DICE} ?(?:([a-z]++) )?damage")
_FLAT_DAMAGE = re.compile(r"(?i)([1-9]\d{0,2}) (?:([a-z]++) )?damage")
_OTHER_DICE = re.compile(rf"(?i),? or {_DICE} [a-z]++ damage [^,.]*+(?=, plus|\.|$)")
_MORE_DICE = re.compile(
    rf"(?i),? (?:plus|and) {_DICE} ([a-z]++)(?: or [a-z]++)? damage(?! (?:if|when|while|at|on|to) )"
)

_COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2} | {
    word: count
    for count, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_COUNT = "|".join(_COUNTS)
_MAKES = re.compile(r"(?i)\b(?:makes?|attacks)\b")
# "Two with its claws or three with its tail" is a choice. "Its claws or spear" is not one between counts.
_CHOICE = re.compile(rf"(?i)\b(?:or|alternatively,?) (?=(?:{_COUNT}|makes|uses|it|the|can)\b)")
_ONLY_SOMETIMES = re.compile(r"(?i)\b(?:if|when|while|in place of|replace|instead)\b")


def read_actions(
    reading: BlockReading, features: list[Feature]
) -> tuple[tuple[PrintedAttack, ...], FullAttacks]:
    """Return the choices for a single attack, and the full attacks."""
    singles: list[PrintedAttack] = []
    for feature in features:
        nameless = _ATTACK.search(feature.text, len("Melee or Ranged"))
        if nameless and _BONUS.match(feature.text, nameless.end()):
            reading.lacks("attack", feature.text[nameless.start() :])
        if is_attack(feature):
            try:
                singles += _read_attack(feature)
            except Invalid:
                reading.lacks("attack", f"{feature.label}. {feature.text}")
    if len(singles) > MAX_ATTACKS:
        reading.warnings.append(f"Only the first {MAX_ATTACKS} attacks are read.")
    singles = singles[:MAX_ATTACKS]
    if not singles:
        reading.missing.append("attacks")
    multiattacks: list[tuple[PrintedAttack, ...]] = []
    for feature in features:
        if is_multiattack(feature) and singles:
            multiattacks += _read_multiattack(reading, feature.text, singles)
    alone = [(attack,) for attack in singles if not any(attack in full for full in multiattacks)]
    return tuple(singles), tuple(dict.fromkeys(multiattacks + alone))[:MAX_FULL_ATTACKS]


def is_attack(feature: Feature) -> bool:
    return _ATTACK.match(feature.text) is not None


def is_multiattack(feature: Feature) -> bool:
    return fold(feature.name) == "multiattack"


def _read_attack(feature: Feature) -> list[PrintedAttack]:
    """Return the attack, or two if it is "Melee or Ranged"."""
    kind = _ATTACK.match(feature.text)
    assert kind
    bonus = _BONUS.match(feature.text, kind.end())
    hit = _HIT.search(feature.text)
    if bonus is None or hit is None:
        raise Invalid("An attack needs a bonus, and what a hit does.")
    damage, rest = _read_hit(feature.text[hit.end() :])
    note = trimmed(rest.lstrip(". ")).removeprefix("and ")
    if len(note) > _LONGEST_NOTE:
        note = note[: _LONGEST_NOTE - 1].rstrip() + "…"
    attack = PrintedAttack(
        name=feature.name[:MAX_NAME],
        to_hit=int(bonus[1].replace(" ", "")),
        damage=damage.line,
        melee=kind[1].lower() == "melee",
        note="; ".join(filter(None, (*damage.notes, note))),
        warnings=damage.warnings,
        extras=damage.extras,
        damage_type=damage.type,
    )
    return [attack, replace(attack, melee=False)] if kind[2] else [attack]


def _read_hit(text: str) -> tuple[DamageText, str]:
    """Read "7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage". Return it, and the text that is left."""
    first = _DAMAGE.match(text) or _FLAT_DAMAGE.match(text)
    if first is None:
        return DamageText(None), text
    extras: list[DiceSum] = []
    rest = text[first.end() :]
    other = _OTHER_DICE.match(rest)
    rest = rest[other.end() :] if other else rest
    while len(extras) < MAX_CLAUSES and (more := _MORE_DICE.match(rest)):
        extras.append(read_sum(more[1].lower(), _type(more[2])))
        rest = rest[more.end() :]
    own = read_damage("", first[1]) if first.re is _DAMAGE else DamageText(flat_line(int(first[1])))
    damage = replace(own, extras=tuple(extras), type=_type(first[2] or ""))
    return damage, (other[0] if other else "") + rest


def _type(word: str) -> str | None:
    """Return a type of damage, or None for a weapon's own kinds, which meet damage reduction."""
    return None if word.lower() in ("", "bludgeoning", "piercing", "slashing") else read_named_type(word)


def _read_multiattack(
    reading: BlockReading, text: str, singles: list[PrintedAttack]
) -> list[tuple[PrintedAttack, ...]]:
    """Return each full attack that the text offers, with its attacks in the order that it names them."""
    full_attacks: list[tuple[PrintedAttack, ...]] = []
    bare = outside_brackets(text[:_LONGEST_MULTIATTACK])
    for sentence in re.split(r"(?<=\.) ", bare):
        verb = _MAKES.search(sentence)
        if verb is None or _ONLY_SOMETIMES.search(sentence[: verb.start()]):
            continue
        if full_attacks and (_ONLY_SOMETIMES.search(sentence) or "can't" in sentence):
            continue
        for choice in _CHOICE.split(sentence[verb.end() :]):
            if named := _named_attacks(choice.partition(" only one")[0], singles):
                full_attacks += named
            elif unnamed := _unnamed_attacks(choice, singles):
                if len(unnamed) > 1 and not full_attacks:
                    first = quoted(unnamed[0][0].name)
                    reading.warnings.append(f"Its Multiattack leaves the weapon open, so {first} is in hand.")
                full_attacks += unnamed
    full_attacks = [full for full in full_attacks if len(full) <= MAX_ATTACKS]
    if not full_attacks:
        reading.lacks("Multiattack", text)
    return full_attacks


def _key(name: str) -> str:
    """Return a name in lower case and in the singular, as a Multiattack may give it either way."""
    return " ".join(next(iter(singulars(word)), word) for word in re.findall(r"[\w']+", name.lower()))


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word]


def _named_attacks(text: str, singles: list[PrintedAttack]) -> list[tuple[PrintedAttack, ...]]:
    """Read "one with its bite and two with its claws or spear", as a full attack for each choice."""
    by_key = {_key(attack.name): attack for attack in reversed(singles)}
    if re.search(r"\branged\b", text):
        by_key |= {_key(attack.name): attack for attack in singles if not attack.melee}
    name = "|".join(sorted(map(re.escape, by_key), key=len, reverse=True))
    own = r"(?:(?:with )?(?:its|it|his|her|their|the|an?) )?"
    pattern = (
        rf"\b({_COUNT}|\d\d?) (?:melee |ranged )?(?:attack )?(?:either )?(?:with |using |to )?{own}"
        rf"({name})\b(?: or {own}({name})\b)?"
    )
    parts = [
        (_count(count), by_key[first], by_key[second or first])
        for count, first, second in re.findall(pattern, _key(text))
    ]
    firsts = _repeated((count, first) for count, first, _ in parts)
    seconds = _repeated((count, second) for count, _, second in parts)
    return [firsts, seconds] if parts else []


def _repeated(counted: Iterable[tuple[int, PrintedAttack]]) -> tuple[PrintedAttack, ...]:
    return tuple(attack for count, attack in counted for _ in range(count))


def _unnamed_attacks(text: str, singles: list[PrintedAttack]) -> list[tuple[PrintedAttack, ...]]:
    """Read "two melee attacks", as a full attack with each weapon that could make them."""
    found = re.search(rf"(?i)\b({_COUNT}|\d\d?) (?:(melee|ranged) )?(?:weapon )?attacks\b(?! ?:| with)", text)
    if found is None:
        return []
    attacks = [attack for attack in singles if not found[2] or attack.melee == (found[2].lower() == "melee")]
    count = _count(found[1].lower())
    if "different" in text:
        return [tuple(attacks[:count])] if len(attacks) >= count else []
    if only_one := re.search(r"only one of which .*", _key(text)):
        attacks = [attack for attack in attacks if _key(attack.name) not in only_one[0]]
    return [(attack,) * count for attack in attacks]
