"""A weapon with every one of its figures, as one line of a sheet's text."""

import re
from dataclasses import replace
from typing import Any

from bot.rules.characters import MAX_PRINTED, STRENGTH, Sheet
from bot.rules.checks import MAX_RELIABILITY
from bot.rules.damage import flat_line, with_bonus
from bot.rules.effects import MAX_CLAUSES, DiceSum
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.attack_phrase import MAX_PHRASE, MAX_SHOTS
from bot.rules.parsing.damage_figures import read_figures
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.effect_lines import SUM, read_named_type, read_sum
from bot.rules.parsing.printed import says_something
from bot.rules.parsing.tidying import plain_figures, plain_lower, quoted, read_name
from bot.rules.weapons import FLAGS, D20Design, flags_of

MAX_WEAPON_NOTE = 2 * MAX_PHRASE

_EXAMPLE = "Try Revolver: ranged, 1d8+1 19-20/x2, 6 shots."
_QUOTED = r'"(?>(?:[^"]|"")*)"'
_ROW = re.compile(rf"({_QUOTED}|[^:]+):(.*)")
_NOTE = re.compile(rf"(?:{_QUOTED}|“.*”)$")
_EXTRA = re.compile(rf"plus ({SUM})(?: damage| ([^\W\d_]+)(?: damage)?)?")
_FIELD_OF_FLAG = {flag.word.lower(): flag.field for flag in FLAGS}


def in_quotes(text: str) -> str:
    """Return the text in quote marks, with any of its own doubled."""
    return '"' + text.replace('"', '""') + '"'


def without_quotes(text: str) -> str:
    """Undo `in_quotes`. Text that is not in quote marks comes back as it is."""
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _strength_in_total(design: D20Design, sheet: Sheet) -> int:
    """Return what Strength adds to the dice in the text. Beside a total attack, they are a total too."""
    return sheet.modifier(STRENGTH) if design.printed and design.adds_strength else 0


def write_weapon_row(name: str, design: D20Design, sheet: Sheet) -> str:
    clauses = ["melee" if design.melee else "ranged"]
    if design.printed:
        clauses.append(f"attack {sheet.attack_bonus(melee=design.melee) + design.to_hit:+}")
    elif design.to_hit:
        clauses.append(f"{design.to_hit:+} to hit")
    if design.line:
        clauses.append(str(with_bonus(design.line, _strength_in_total(design, sheet))))
    else:
        clauses.append("no damage")
    if design.damage_type:
        clauses.append(f"{design.damage_type} damage")
    clauses += [f"plus {extra}" for extra in design.extras]
    if design.shots is not None:
        clauses.append(f"{design.shots} {'shot' if design.shots == 1 else 'shots'}")
    if design.reliability is not None:
        clauses.append(f"reliability {design.reliability}")
    clauses += [flag.word for flag in flags_of(design)]
    if not design.iterates:
        clauses.append("no further attacks")
    if design.note:
        clauses.append(in_quotes(design.note))
    shown = in_quotes(name) if re.search(r'[:"]|^-', name) else name
    return f"{shown}: {', '.join(clauses)}"


def read_weapon_row(line: str, sheet: Sheet) -> tuple[str, D20Design]:
    """Return the name and the figures in a line that `write_weapon_row` could have printed."""
    row = _ROW.fullmatch(line)
    if row is None:
        raise Invalid(f"I can't read {quoted(line)} as a weapon. {_EXAMPLE}")
    name = read_name(without_quotes(row[1].strip()), "A weapon's name")
    figures = re.split('["“]', row[2], maxsplit=1)[0]
    fields: dict[str, Any] = {}
    if note := row[2][len(figures) :]:
        if not _NOTE.match(note):
            raise Invalid(f"The note of {quoted(name)} must come last, and end with a quote mark.")
        fields["note"] = (without_quotes(note) if note[0] == '"' else note[1:-1]) or None
        within("The length of a weapon's note", len(fields["note"] or ""), 0, MAX_WEAPON_NOTE)
    extras: list[DiceSum] = []
    for clause in filter(says_something, figures.split(",")):
        plain = plain_lower(plain_figures(clause))
        if extra := _EXTRA.fullmatch(plain):
            extras.append(read_sum(extra[1], read_named_type(extra[2]) if extra[2] else None))
            continue
        read = _read_clause(plain, name)
        if read.keys() & fields.keys():
            raise Ambiguous(f"{quoted(name)} has {quoted(clause)} and another clause like it. Keep one.")
        fields |= read
    if "melee" not in fields:
        raise Invalid(f"Say whether {quoted(name)} is melee or ranged. {_EXAMPLE}")
    if "line" not in fields:
        raise Invalid(f"Give the dice of {quoted(name)}, or say “no damage”. {_EXAMPLE}")
    within("The number of sets of extra dice", len(extras), 0, MAX_CLAUSES)
    design = D20Design(**fields, extras=tuple(extras))
    if design.printed:
        dice = design.line and with_bonus(design.line, -_strength_in_total(design, sheet))
        design = replace(design, line=dice, to_hit=design.to_hit - sheet.attack_bonus(melee=design.melee))
    return name, design


def _read_clause(clause: str, name: str) -> dict[str, Any]:
    """Return the fields of a design that one clause sets."""
    if clause in ("melee", "ranged"):
        return {"melee": clause == "melee"}
    if clause in _FIELD_OF_FLAG:
        return {_FIELD_OF_FLAG[clause]: True}
    if clause == "no further attacks":
        return {"iterates": False}
    if clause == "no damage":
        return {"line": None}
    if found := re.fullmatch(r"flat (-?\d{1,9})|(\d{1,9}) damage", clause):
        return {"line": flat_line(int(found[1] or found[2]))}
    if re.fullmatch(r"[^\W\d_]+ damage", clause):
        return {"damage_type": read_named_type(clause)}
    if found := re.fullmatch(r"attack ([-+]?\d{1,9})", clause):
        return {"to_hit": _bonus(found[1]), "printed": True}
    if found := re.fullmatch(r"([-+]?\d{1,9}) to hit", clause):
        return {"to_hit": _bonus(found[1])}
    if found := re.fullmatch(r"(\d{1,9}) shots?", clause):
        return {"shots": within("A weapon's shots", int(found[1]), 1, MAX_SHOTS)}
    if found := re.fullmatch(r"reliability (\d{1,9})", clause):
        return {"reliability": within("Reliability", int(found[1]), 1, MAX_RELIABILITY)}
    if DICE.match(clause) and len(clause) <= MAX_PHRASE:
        line, words = read_figures(clause)
        if not says_something(words):
            return {"line": line}
    raise Invalid(f"I can't read {quoted(clause)} in the line of {quoted(name)}. {_EXAMPLE}")


def _bonus(text: str) -> int:
    return within("An attack's bonus", int(text), -MAX_PRINTED, MAX_PRINTED)
