"""The form for going up a level, which comes filled in.

A form carries a checksum of what each field held. Only a field that was changed is read, so a figure that
follows the others goes on following, and an old form puts no old figure back.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.game.core.scene import Scene
from bot.game.creatures.sheet_edits import CharacterEdited, SheetEdit, edited, save_edit, settled, with_skills
from bot.game.creatures.sheet_play import own_character
from bot.rules.characters import Sheet
from bot.rules.errors import Ambiguous, Invalid, Stale
from bot.rules.parsing.sheets import SAVES, read_skill_line
from bot.rules.parsing.tidying import fold, normal, quoted, tidy
from bot.rules.stat_blocks.form_fields import FIELD_ROOM

LEVEL_FORM = 1  # in the id of its button. 2 was Edit figures, whose buttons now open Edit as text

_LISTS = ("saves", "skills")
_CAN_FOLLOW = ("hp", "saves")
_EXAMPLES = {
    "level": "a level. Try 3",
    "hp": "hit points. Give the new total, such as 18",
    "base_attack": "a base attack. Try +2",
}
_NUMBER = r"[-+]? ?[0-9]{1,9}"
_BONUS_OR_NONE = re.compile(r"(?i)\d|(?:none|remove)$")


def checksum(text: str) -> int:
    return zlib.crc32(tidy(text).encode())


def level_fields(sheet: Sheet) -> dict[str, str]:
    """Return what each field of the form is filled in with."""
    return {
        "level": str(sheet.level),
        "hp": str(sheet.full_hp),
        "base_attack": f"{sheet.base_attack:+}",
        "saves": "Fort {:+}, Ref {:+}, Will {:+}".format(*sheet.saves.values()),
        "skills": "\n".join(_skill_lines(sheet)),
    }


def _skill_lines(sheet: Sheet) -> dict[str, str]:
    """Return each skill by its line. Any that the field has no room for are left out, and so left alone."""
    lines, room = {}, FIELD_ROOM
    for name, bonus in sheet.skills.items():
        line = tidy(f"{name} {bonus:+}")
        if (room := room - len(line.encode("utf-16-le")) // 2 - 1) >= 0:
            lines[line] = name
    return lines


def submit(
    scene: Scene, character_id: int, form: int, checksums: Sequence[int], answers: Mapping[str, str]
) -> CharacterEdited:
    """Save the fields that were changed. `checksums` are of what each held when the form was opened."""
    character = own_character(scene, character_id)
    if form != LEVEL_FORM:
        raise Stale("That form has given way to Edit as text, so nothing was saved. See /character show.")
    changed = {}
    for (key, now), opened_with in zip(level_fields(character.sheet).items(), checksums, strict=True):
        answer = answers.get(key, "")
        if checksum(answer) == opened_with:
            continue
        if key in _LISTS and checksum(now) != opened_with:
            raise Stale(
                f"{character.name}'s {key} were changed while this form was open, so nothing was saved. "
                "Open a new one."
            )
        changed[key] = answer
    sheet, passed_over = _answered(character.sheet, changed)
    return save_edit(scene, character, sheet, passed_over)


def _answered(sheet: Sheet, answers: dict[str, str]) -> tuple[Sheet, list[str]]:
    change: dict[str, Any] = {}
    passed_over: list[str] = []
    gone: list[str] = []
    following = []
    for key, text in answers.items():
        if key == "skills":
            change["skills"], gone = _skills(sheet, text)
        elif key in _CAN_FOLLOW and normal(text, "A figure") in ("", "auto"):
            following.append(key)
        elif key == "saves":
            saves, passed_over = _saves(text)
            for save, shown in zip(SAVES, sheet.saves.values(), strict=True):
                if saves.get(save, shown) is None:
                    following.append(save)
                elif saves.get(save, shown) != shown:
                    change[save] = saves[save]
        else:
            number = _number(key, text)
            # Hit points that follow Constitution are not fixed by typing them again.
            if key == "hp" and number == sheet.full_hp:
                continue
            change[key] = number
    after, unused = edited(sheet, SheetEdit(**change, auto=", ".join(following) or None))
    skills = with_skills(after.skills, dict.fromkeys(gone))
    return settled(replace(after, skills=skills)), passed_over + unused


def _number(key: str, text: str) -> int:
    line = normal(text, "A figure")
    # Books print the further attacks too, as in +6/+1. They follow from the first.
    found = re.fullmatch(f"({_NUMBER})" + (f"(?: ?/ ?{_NUMBER})*" if key == "base_attack" else ""), line)
    # "+5" for hit points could mean five more.
    if found is None or (key in ("level", "hp") and line.startswith("+")):
        raise Invalid(f"I can't read {quoted(text)} as {_EXAMPLES[key]}.")
    first, *further = (int(number) for number in line.replace(" ", "").split("/"))
    if any(number != first - 5 * place for place, number in enumerate(further, 1)):
        raise Invalid(f"Each further attack is 5 lower than the last. Give just the first, as in {first:+}.")
    return first


def _saves(text: str) -> tuple[dict[str, int | None], list[str]]:
    line = normal(text, "A line of saves")
    if bare := re.fullmatch("[ ,;/]+".join([f"({_NUMBER})"] * 3), line):
        return {save: int(n.replace(" ", "")) for save, n in zip(SAVES, bare.groups(), strict=True)}, []
    refusal = Invalid(f"I can't read {quoted(text)} as saves. Try Fort +3, Ref +1, Will +0.")
    try:
        read = read_skill_line(line.replace("auto", "none"))
    except Invalid:
        raise refusal from None
    if read.skills or read.ac:
        raise refusal
    return read.saves, list(read.passed_over)


def _skills(sheet: Sheet, text: str) -> tuple[str | None, list[str]]:
    """Return the lines that are new, and the skills whose lines were deleted."""
    shown, lines = _skill_lines(sheet), [tidy(line) for line in text.splitlines()]
    new = "\n".join(line for line in lines if line and line not in shown) or None
    given = {fold(name) for name in read_skill_line(new).skills} if new else set()
    for line in lines:
        if line in shown and fold(shown[line]) in given:
            raise Ambiguous(f"{quoted(shown[line])} is given twice. Keep one line for each skill.")
    gone = [name for line, name in shown.items() if line not in lines and fold(name) not in given]
    # A line that has only lost its bonus is passed over, and its skill would be deleted with it.
    if gone and (bare := [line for line in lines if line and not _BONUS_OR_NONE.search(line)]):
        raise Invalid(
            f"{quoted(bare[0])} has no bonus, so nothing was saved. "
            "Give one, as in Ride +4, or delete the line."
        )
    return new, gone
