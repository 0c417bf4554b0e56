"""Editing a character by a form that is already filled in.

A form carries a checksum of what each field held. Only a field that was changed is read, so a figure that
follows the others goes on following, and an old form puts no old figure back.
"""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from bot.game.core.scene import Scene
from bot.game.creatures.sheet_edits import CharacterEdited, SheetEdit, edited, save_edit, settled, with_skills
from bot.game.creatures.sheet_play import own_character
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.errors import Ambiguous, Invalid, Stale
from bot.rules.parsing.sheets import SAVES, read_scores_or_none, read_skill_line
from bot.rules.parsing.tidying import fold, normal, quoted, read_name, tidy
from bot.store.character_rows import Character

MAX_FIELD = 4000


class SheetForm(IntEnum):
    """The numbers are in the ids of buttons."""

    LEVEL = 1
    FIGURES = 2


FIELDS = {
    SheetForm.LEVEL: ("level", "hp", "base_attack", "saves", "skills"),
    SheetForm.FIGURES: ("scores", "ac", "attack", "initiative", "dr"),
}
_LISTS = ("scores", "saves", "skills")
_CAN_FOLLOW = ("hp", "ac", "attack", "initiative", "saves")
_EXAMPLES = {
    "level": "a level. Try 3",
    "hp": "hit points. Give the new total, such as 18",
    "base_attack": "a base attack. Try +2",
    "attack": "one attack bonus. Try +3",
    "initiative": "an initiative bonus. Try +2",
    "dr": "damage reduction. Try 5, or 10/silver",
}
_NUMBER = r"[-+]? ?[0-9]{1,9}"
_BONUS_OR_NONE = re.compile(r"(?i)\d|(?:none|remove)$")


@dataclass(frozen=True)
class FilledForm:
    form: SheetForm
    character: Character
    texts: dict[str, str]

    @property
    def checksums(self) -> list[int]:
        return [_checksum(text) for text in self.texts.values()]


def _checksum(text: str) -> int:
    return zlib.crc32(tidy(text).encode())


def filled(character: Character, form: SheetForm) -> FilledForm:
    sheet = character.sheet
    melee, ranged = (sheet.attack_bonus(melee=melee) for melee in (True, False))
    scores = zip(ABILITIES, sheet.scores, strict=True)
    texts = {
        "level": str(sheet.level),
        "hp": str(sheet.full_hp),
        "base_attack": f"{sheet.base_attack:+}",
        "saves": "Fort {:+}, Ref {:+}, Will {:+}".format(*sheet.saves.values()),
        "skills": "\n".join(_skill_lines(sheet)),
        "scores": ", ".join(f"{name[:3]} {score or '—'}" for name, score in scores),
        "ac": str(sheet.armour_class),
        "attack": f"{melee:+}" if melee == ranged else f"{melee:+} melee, {ranged:+} ranged",
        "initiative": f"{sheet.initiative_bonus:+}",
        "dr": f"{sheet.dr}/{sheet.dr_passed_by}" if sheet.dr_passed_by else str(sheet.dr),
    }
    return FilledForm(form, character, {key: texts[key] for key in FIELDS[form]})


def _skill_lines(sheet: Sheet) -> dict[str, str]:
    """Each line, and its skill. Any that a field has no room for are left out, and so left alone."""
    lines, room = {}, MAX_FIELD
    for name, bonus in sheet.skills.items():
        line = tidy(f"{name} {bonus:+}")
        if (room := room - len(line.encode("utf-16-le")) // 2 - 1) >= 0:
            lines[line] = name
    return lines


def submit(
    scene: Scene, character_id: int, form: SheetForm, checksums: Sequence[int], answers: Mapping[str, str]
) -> CharacterEdited:
    character = own_character(scene, character_id)
    now, changed = filled(character, form).texts, {}
    for key, checksum in zip(FIELDS[form], checksums, strict=True):
        if _checksum(answer := answers.get(key, "")) == checksum:
            continue
        if key in _LISTS and _checksum(now[key]) != checksum:
            raise Stale(
                f"{character.name}'s {key} were changed while this form was open, so nothing was saved. "
                "Open it again."
            )
        changed[key] = answer
    return save_edit(scene, character, *_answered(character.sheet, changed))


def _answered(sheet: Sheet, answers: dict[str, str]) -> tuple[Sheet, list[str]]:
    change: dict[str, Any] = {}
    passed_over: list[str] = []
    gone: list[str] = []
    following, passed_by = [], sheet.dr_passed_by
    for key, text in answers.items():
        if key == "skills":
            change["skills"], gone = _skills(sheet, text)
        elif key in _CAN_FOLLOW and normal(text, "A figure") in ("", "auto"):
            following.append(key)
        elif key == "scores":
            change["scores"] = read_scores_or_none(text)
        elif key == "saves":
            saves, passed_over = _saves(text)
            for save, shown in zip(SAVES, sheet.saves.values(), strict=True):
                if saves.get(save, shown) is None:
                    following.append(save)
                elif saves.get(save, shown) != shown:
                    change[save] = saves[save]
        elif key == "ac":
            change["ac"] = text
        elif key == "dr":
            amount, _, rest = text.partition("/")
            change["dr"] = _number(key, amount) if tidy(text) else 0
            passes = change["dr"] and normal(rest, "Damage reduction").strip("-")
            passed_by = read_name(rest, "What passes damage reduction", 100) if passes else None
        elif (number := _number(key, text)) != _shown(sheet, key):
            change[key] = number
    after, unused = edited(sheet, SheetEdit(**change, auto=", ".join(following) or None, keeps_wounds=True))
    skills = with_skills(after.skills, dict.fromkeys(gone))
    return settled(replace(after, skills=skills, dr_passed_by=passed_by)), passed_over + unused


def _shown(sheet: Sheet, key: str) -> int | None:
    """A figure that follows the others is not fixed by typing it again."""
    return {"hp": sheet.full_hp, "initiative": sheet.initiative_bonus}.get(key)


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
    """The lines that are new, and the skills whose lines were deleted."""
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
