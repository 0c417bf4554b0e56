"""The everyday spells in a block's lists, where it gives the caster level or the DC that they need."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.characters import Counter
from bot.rules.parsing.printed import outside_brackets

# Each spell's clauses, and the highest caster level that counts.
_SPELLS = {
    "burning hands": ("{level}d4 fire, Reflex {dc} half", 5),
    "fireball": ("{level}d6 fire, Reflex {dc} half", 10),
    "lightning bolt": ("{level}d6 electricity, Reflex {dc} half", 10),
    "cone of cold": ("{level}d6 cold, Reflex {dc} half", 15),
    "magic missile": ("{missiles}d4+{missiles} force", 9),
    "shocking grasp": ("touch, {level}d6 electricity", 5),
    "scorching ray": ('ranged touch, 4d6 fire, "a second ray from level 7, and a third from 11"', 0),
    "hold person": ("Will {dc} negates, held, {level} rounds", 100),
    "acid splash": ("ranged touch, 1d3 acid", 0),
    "ray of frost": ("ranged touch, 1d3 cold", 0),
    "inflict light wounds": ("touch, 1d8+{level} damage, Will {dc} half", 5),
    "sleep": ('4 targets, Will {dc} negates, asleep, {level} minutes, "4 hit dice in all"', 100),
    "entangle": ("area, Reflex {dc} negates, entangled, {level} minutes", 100),
    "cause fear": ('Will {dc} negates, frightened, 1d4 rounds, "up to 5 hit dice"', 0),
    "bane": ("area, Will {dc} negates, -1 attacks, {level} minutes", 100),
    "aid": ("+1 attacks, 1d8+{level} temporary hp, {level} minutes", 10),
    "haste": ("{level} targets, extra attack, +1 attacks, +1 AC, +1 Reflex, {level} rounds", 25),
    "mage armor": ("+4 AC, {level} hours", 100),
    "shield": ("self, +4 AC, immune magic missile, {level} minutes", 100),
    "invisibility": ("invisible, {level} minutes", 100),
    "cure light wounds": ("heals 1d8+{level}", 5),
    "cure moderate wounds": ("heals 2d8+{level}", 10),
    "cure serious wounds": ("heals 3d8+{level}", 15),
    "bless": ("area, +1 attacks, {level} minutes", 100),
}
_FIFTH_EDITION_SPELLS = {
    "burning hands": "3d6 fire, Reflex {dc} half",
    "fireball": "8d6 fire, Reflex {dc} half",
    "lightning bolt": "8d6 electricity, Reflex {dc} half",
    "cone of cold": "8d8 cold, Fortitude {dc} half, area",
    "magic missile": "3d4+3 force",
    "hold person": "Will {dc} negates, held, 1 minute",
}
_MARK = re.compile(
    r"\b(?:cl|caster level):? (?P<level>\d{1,2})|spell save dc (?P<dc>\d{1,2})"
    r"|\b(?:at[ -]will|constant|cantrips|(?P<uses>\d{1,2})/day(?: each)?"
    r"|(?P<circle>\d)(?:st|nd|rd|th)?(?: level)?)"
    r"(?: \((?:(?P<slots>\d{1,2})(?:/day| slots?)?|[^()]{1,30})\))? ?(?:-(?!level)|:)"
)
_BY_CIRCLE = re.compile(r"dc (\d{1,2}) ?\+ ?spell level")
_SLOTS = re.compile(r"\((?:cast )?(\d{1,2}(?:/\d{1,2}){1,9})\b")  # for each circle, from 0
_SPELL = re.compile(r"([a-z ]+?)(?: \(([^()]*)\))?")


@dataclass(frozen=True)
class Spell:
    line: str
    slots: dict[str, Counter]  # what it is paid out of, where spells share their uses


def read_spells(text: str, *, fifth_edition: bool, level: int | None, shares_slots: bool) -> Iterator[Spell]:
    """Yield the everyday spells in a lower-case list.

    `level` is the caster's, unless the list gives one. `shares_slots` is for spells that are not prepared.
    """
    list_dc = None
    marks = list(_MARK.finditer(text))
    base_dc = _BY_CIRCLE.search(text)
    counts = _SLOTS.search(text) if shares_slots else None
    slots_by_circle = dict(zip("0123456789", counts[1].split("/"), strict=False)) if counts else {}
    for mark, end in zip(marks, [*(later.start() for later in marks[1:]), len(text)], strict=False):
        level = int(mark["level"]) if mark["level"] else level
        list_dc = mark["dc"] or list_dc
        if mark["level"] or mark["dc"]:
            continue
        if base_dc and mark["circle"]:
            list_dc = str(int(base_dc[1]) + int(mark["circle"]))
        for name, aside in _listed(text[mark.end() : end]):
            own_dc = re.search(r"dc (\d{1,2})", aside)
            dc = own_dc[1] if own_dc else list_dc
            is_plain = re.fullmatch(r"(?:\d|dc \d+|[,; ])*", aside)
            if is_plain and (clauses := _clauses(name, level, dc, fifth_edition=fifth_edition)):
                cost, slots = _cost(mark, aside, mark["slots"] or slots_by_circle.get(mark["circle"]))
                yield Spell(f"{name.capitalize()}: {clauses}, {cost}", slots)


def _listed(text: str) -> Iterator[tuple[str, str]]:
    """Yield each spell's name, and what its brackets say."""
    for item in re.finditer(r"[^,;.]+", outside_brackets(text)):
        if found := _SPELL.fullmatch(text[item.start() : item.end()].strip(" -(")[:80]):
            # A "D" stuck to a name marks a domain spell.
            name = found[1] if found[1] in _SPELLS else found[1].removesuffix("d")
            yield name, found[2] or ""


def _clauses(name: str, level: int | None, dc: str | None, *, fifth_edition: bool) -> str | None:
    clauses, highest = (
        (_FIFTH_EDITION_SPELLS.get(name, ""), 0) if fifth_edition else _SPELLS.get(name, ("", 0))
    )
    if (highest and not level) or ("{dc}" in clauses and not dc):
        return None
    counted = min(level or 0, highest)
    return clauses.format(level=counted, missiles=(counted + 1) // 2, dc=dc)


def _cost(mark: re.Match[str], aside: str, slots: str | None) -> tuple[str, dict[str, Counter]]:
    if mark["uses"]:
        return f"{mark['uses']}/day", {}
    if slots and mark["circle"]:
        name, count = f"Level {mark['circle']} slots", int(slots)
        return f"costs {name}", {name: Counter(count, most=count, refills=True)}
    prepared = re.match(r"\d", aside)
    return (f"{prepared[0] if prepared else 1}/day" if mark["circle"] else ""), {}
