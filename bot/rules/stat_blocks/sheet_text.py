"""A creature as text of our own, one row a line, which reads back to the same creature.

Unlike a book's block, nothing here is guessed at or passed over: a line that cannot be read is refused.
"""

import re
from dataclasses import replace
from typing import Any

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME, Sheet
from bot.rules.creatures import MAX_SPARES, Creature
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.attack_lists import MAX_ATTACKS
from bot.rules.parsing.power_lines import read_power
from bot.rules.parsing.sheets import read_scores_or_none
from bot.rules.parsing.tidying import fold, plain_figures, quoted, read_name, tidy
from bot.rules.powers import MAX_POWERS, Power
from bot.rules.stat_blocks.weapon_text import (
    in_quotes,
    read_weapon_row,
    without_quotes,
    write_weapon_row,
)
from bot.rules.weapons import Blow, D20Design, Weapon

MAX_SHEET_TEXT = 20_000
MAX_LABEL = 60  # of a note
AUTO = "auto"

_WEAPONS, _POWERS, _NOTES = _HEADINGS = ("Weapons", "Powers", "Notes")
_FIGURES = ""  # the section above the first heading
_NOTE = re.compile(rf"([^:]{{1,{MAX_LABEL}}}):(?: (.*)|$)")
_SKILL = re.compile(r'\s*("(?:[^"]|"")*"|.+?) ?([-+] ?\d{1,4}|(?<= )\d{1,4}) ?(?:[,;]|$)')

# Each row's label, and the field of a Sheet that it holds.
_NUMBER_ROWS = {
    "Level": "level",
    "Hit points": "hp",
    "AC": "ac",
    "Touch AC": "touch",
    "Flat-footed AC": "flat_footed",
    "Initiative": "initiative",
    "Fortitude": "fortitude",
    "Reflex": "reflex",
    "Will": "will",
    "Base attack": "base_attack",
    "Attack bonus": "attack",
    "Grapple": "grapple",
    "Armour save": "armour_save",
}
_BONUSES = ("initiative", "fortitude", "reflex", "will", "base_attack", "attack", "grapple")
_OTHER_ROWS = ("Name", "Scores", "Damage reduction", "Skills")
_LABELS = {fold(label): label for label in (*_NUMBER_ROWS, *_OTHER_ROWS)} | {
    "hp": "Hit points",
    "armorsave": "Armour save",
    "dr": "Damage reduction",
}
_BLANK = Sheet(attack=None)


def write_sheet_text(creature: Creature) -> str:
    """Print a creature, without its wounds, conditions, counters and card-built weapons."""
    sheet = creature.sheet
    scores = (f"{name[:3]} {score or '—'}" for name, score in zip(ABILITIES, sheet.scores, strict=True))
    skills = (f"{_skill_name(name)} {bonus:+}" for name, bonus in sheet.skills.items())
    reduction = f"{sheet.dr}/{sheet.dr_passed_by}" if sheet.dr_passed_by else str(sheet.dr)
    lines = [
        f"Name: {creature.name}",
        f"Scores: {', '.join(scores)}",
        *(f"{label}: {_write_number(sheet, field)}" for label, field in _NUMBER_ROWS.items()),
        f"Damage reduction: {reduction}",
        f"Skills: {', '.join(skills)}".rstrip(),
        "",
        _WEAPONS,
    ]
    for weapon in creature.weapons:
        if isinstance(weapon.design, D20Design):
            lines.append(write_weapon_row(weapon.name, weapon.design, sheet))
            lines += [f"- {write_weapon_row(blow.name, blow.design, sheet)}" for blow in weapon.blows]
    lines += ["", _POWERS, *map(str, sheet.powers)]
    lines += ["", _NOTES, *(f"{label}: {text}" for label, text in sheet.notes.items())]
    return "\n".join(lines)


def _write_number(sheet: Sheet, field: str) -> str:
    number = getattr(sheet, field)
    if number is None:
        return AUTO
    return f"{number:+}" if field in _BONUSES else str(number)


def _skill_name(name: str) -> str:
    return in_quotes(name) if re.search(r'["\d]|^[,;]|[-+]$', name) else name


def is_sheet_text(text: str) -> bool:
    """Return whether the text has the three headings of this layout."""
    return set(_HEADINGS) <= {_heading(line) for line in text[:MAX_SHEET_TEXT].splitlines()}


def _heading(line: str) -> str | None:
    word = tidy(line).title()
    return word if word in _HEADINGS else None


def read_sheet_text(text: str) -> Creature:
    """Read what `write_sheet_text` prints, or refuse the first line that cannot be read."""
    if len(text) > MAX_SHEET_TEXT:
        raise Invalid(f"A sheet can be at most {MAX_SHEET_TEXT:,} characters long.")
    sections: dict[str, list[str]] = {heading: [] for heading in (_FIGURES, *_HEADINGS)}
    section = _FIGURES
    for line in filter(None, map(tidy, text.splitlines())):
        # A heading may be given a colon, except among the notes, where that is a note's label.
        if heading := _heading(line if section == _NOTES else line.removesuffix(":")):
            section = heading
        else:
            sections[section].append(line)
    rows = _figure_rows(sections[_FIGURES])
    name = read_name(rows.pop("Name", ""))
    sheet = replace(_read_figures(rows), notes=_read_notes(sections[_NOTES]))
    sheet = replace(sheet, powers=_read_powers(sections[_POWERS], sheet))
    weapons = _read_weapons(sections[_WEAPONS], sheet)
    return Creature(name, sheet.checked(), weapons[0] if weapons else None, tuple(weapons[1:]))


def _figure_rows(lines: list[str]) -> dict[str, str]:
    rows: dict[str, str] = {}
    for line in lines:
        typed, _, text = line.partition(":")
        label = _LABELS.get(fold(typed))
        if label is None:
            raise Invalid(
                f"I can't read {quoted(line)} as a figure. Try AC: 15. "
                "Weapons, powers and notes go under their own headings."
            )
        if label in rows:
            raise Ambiguous(f"{label} is given twice. Keep one.")
        rows[label] = text.strip()
    return rows


def _read_figures(rows: dict[str, str]) -> Sheet:
    fields: dict[str, Any] = {
        field: _read_number(label, rows[label])
        for label, field in _NUMBER_ROWS.items()
        if rows.get(label, "").lower() not in ("", AUTO)
    }
    if rows.get("Scores"):
        scores = read_scores_or_none(rows["Scores"])
        fields["scores"] = tuple(scores.get(index, 10) for index in range(len(ABILITIES)))
    if rows.get("Damage reduction"):
        figure, _, passed_by = rows["Damage reduction"].partition("/")
        fields["dr"] = _read_number("Damage reduction", figure)
        fields["dr_passed_by"] = passed_by.strip() if passed_by.strip(" -–—") else None
    return replace(_BLANK, skills=_read_skills(rows.get("Skills", "")), **fields)


def _read_number(label: str, text: str) -> int:
    number = plain_figures(text).strip()
    if not re.fullmatch(r"[-+]? ?[0-9]{1,9}", number):
        raise Invalid(f"I can't read {quoted(text)} as {label}. Try a whole number, as in {label}: 4.")
    return int(number.replace(" ", ""))


def _read_skills(text: str) -> dict[str, int]:
    skills: dict[str, int] = {}
    start = 0
    while start < len(text):
        # Only the signs are respelt, so that a name keeps its own dashes.
        found = _SKILL.match(plain_figures(text[start : start + 3 * MAX_SKILL_NAME]))
        if found is None or (not found[1].startswith('"') and re.search(r"[-+]\d", found[1])):
            raise Invalid(f"I can't read {quoted(text[start:])} as a skill and its bonus. Try Ride +4.")
        typed = text[start + found.start(1) : start + found.end(1)]
        name = read_name(without_quotes(typed), "A skill's name", MAX_SKILL_NAME)
        if fold(name) in map(fold, skills):
            raise Ambiguous(f"{quoted(name)} is given twice. Keep one.")
        skills[name] = int(found[2].replace(" ", ""))
        start += found.end()
    return skills


def _read_weapons(lines: list[str], sheet: Sheet) -> list[Weapon]:
    weapons: list[Weapon] = []
    for line in lines:
        name, design = read_weapon_row(line.removeprefix("- "), sheet)
        if not line.startswith("- "):
            if any(fold(weapon.name) == fold(name) for weapon in weapons):
                raise Ambiguous(f"Two weapons are called {quoted(name)}. Rename one.")
            weapons.append(Weapon(name, design))
            within("The number of weapons", len(weapons), 0, MAX_SPARES + 1)
        elif weapons:
            blows = (*weapons[-1].blows, Blow(name, design))
            within("The number of attacks in a full attack", len(blows), 1, MAX_ATTACKS)
            weapons[-1] = replace(weapons[-1], blows=blows)
        else:
            raise Invalid(f"{quoted(line)} is part of a full attack, so it needs a weapon above it.")
    return weapons


def _read_powers(lines: list[str], sheet: Sheet) -> tuple[Power, ...]:
    powers: dict[str, Power] = {}
    for line in lines[: MAX_POWERS + 1]:
        try:
            power = read_power(line, sheet.skills)
        except Invalid as refusal:
            raise Invalid(f"In the power {quoted(line)}: {refusal}") from None
        if powers.setdefault(fold(power.name), power) is not power:
            raise Ambiguous(f"Two powers are called {quoted(power.name)}. Rename one.")
    return tuple(powers.values())


def _read_notes(lines: list[str]) -> dict[str, str]:
    notes: dict[str, str] = {}
    label = "Note"
    for line in lines:
        text, joint = line, " "
        if found := _NOTE.match(line):
            label, text, joint = found[1].strip(), found[2] or "", "; "
        notes[label] = f"{notes[label]}{joint}{text}" if notes.get(label) else text
    return notes


def misplaced_notes(before: Sheet, after: Sheet) -> list[str]:
    """Return a warning for each new note that would be a figure or a power under another heading."""
    warnings = []
    for label, text in after.notes.items():
        if label in before.notes:
            continue
        if fold(label) in _LABELS:
            warnings.append(
                f"{quoted(label)} is under Notes, so it changes no figure. Its row is at the top."
            )
        elif _is_a_power(f"{label}: {text}", after):
            warnings.append(f"{quoted(label)} is under Notes, so it is not played. Move it under Powers.")
    return warnings


def _is_a_power(line: str, sheet: Sheet) -> bool:
    try:
        read_power(line, sheet.skills)
    except Invalid:
        return False
    return not line.endswith(('"', "”"))  # a quotation alone reads as a power's note
