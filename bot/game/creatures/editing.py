"""Changing a character's figures."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.core.actors import find_own_character
from bot.game.core.events import Event, Who
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.creatures.characters import unused_name, who_plays
from bot.rules.characters import Sheet
from bot.rules.errors import Illegal, Invalid
from bot.rules.typed.sheets import read_skills
from bot.rules.typed.text import fold, named, unknown


@dataclass(frozen=True)
class Edit:
    """What /character edit was given. None leaves a figure as it is."""

    scores: Mapping[int, int] = field(default_factory=dict)
    hp: int | None = None
    ac: str | None = None
    attack: int | None = None
    initiative: int | None = None
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    skills: str | None = None
    rename: str | None = None


@dataclass(frozen=True)
class Edited(Event):
    kind: ClassVar = "character"

    by: Who
    who: Who
    new_name: Who | None
    before: Sheet
    after: Sheet


def edit(scene: Scene, name: str | None, change: Edit) -> Edited:
    if change == Edit():
        raise Invalid("Give something to change, such as /character edit attack:3 skills:Ride +4.")
    character = find_own_character(scene, name)
    old = character.sheet
    figures = {
        key: vars(change)[key] for key in ("hp", "attack", "initiative", "fortitude", "reflex", "will")
    }
    sheet = replace(
        old,
        scores=tuple(change.scores.get(index, score) for index, score in enumerate(old.scores)),
        wounds=old.wounds if change.hp is None else 0,
        ac=optional_dc(change.ac, "AC") or old.ac,
        skills=old.skills if change.skills is None else _skills(old, change.skills),
        **{key: value for key, value in figures.items() if value is not None},
    )
    new_name = character.name if change.rename is None else unused_name(scene, change.rename, character.id)
    if (sheet, new_name) == (old, character.name):
        raise Illegal(f"{character.name} has those figures already, so nothing was changed.")
    edited = scene.save_character(replace(character, name=new_name, sheet=sheet.checked()))
    return Edited(
        scene.me, who_plays(character), who_plays(edited) if new_name != character.name else None, old, sheet
    )


def _skills(sheet: Sheet, text: str) -> dict[str, int]:
    skills = dict(sheet.skills)
    for name, bonus in read_skills(text).items():
        if named(name, Sheet().bonuses, str):
            raise Invalid(f"{name} is not a skill: it has an option of its own, such as reflex:3.")
        if bonus is None and not named(name, skills, str):
            raise unknown(name, "skill", skills, "/character show lists those on the sheet.")
        skills = {other: value for other, value in skills.items() if fold(other) != fold(name)}
        if bonus is not None:
            skills[name] = bonus
    return dict(sorted(skills.items(), key=lambda skill: fold(skill[0])))
