"""Changing a creature's figures."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar

from bot.game.core.actors import find_own_character
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.game.creatures.player_characters import unused_name, who_plays
from bot.game.creatures.sheet_views import snapshot
from bot.rules.characters import Health, Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Illegal, Invalid
from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.matching import named, unknown
from bot.rules.parsing.sheets import SAVES, SkillLine, read_ac, read_following, read_skill_line
from bot.rules.parsing.tidying import fold, normal
from bot.rules.sheet_changes import carried_along
from bot.store.character_rows import Character
from bot.store.log import Weight

_NUMBERS = ("hp", "attack", "initiative", *SAVES, "level", "base_attack", "dr", "armour_save")
_TITLES = {"hp": "Hit points", "ac": "AC"}


@dataclass(frozen=True)
class SheetEdit:
    """What a command or a form was given. None leaves a figure as it is."""

    scores: Mapping[int, int | None] = field(default_factory=dict)
    hp: int | None = None
    ac: str | None = None
    attack: int | None = None
    initiative: int | None = None
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    skills: str | None = None
    rename: str | None = None
    _: KW_ONLY
    level: int | None = None
    base_attack: int | None = None
    dr: int | None = None
    armour_save: int | None = None
    auto: str | None = None  # the figures that are to follow from the others again


@dataclass(frozen=True)
class CharacterEdited(Event):
    kind: ClassVar = "character"

    by: Who
    who: Who
    before: Creature
    after: Creature
    passed_over: tuple[str, ...] = ()

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.before.sheet.level != self.after.sheet.level else Weight.ORDINARY


def given_scores(*scores: int | None) -> dict[int, int]:
    """Return the scores that were typed, by ability, out of all six in order."""
    return {ability: score for ability, score in enumerate(scores) if score is not None}


def edit(scene: Scene, name: str | None, change: SheetEdit) -> CharacterEdited:
    if change == SheetEdit():
        raise Invalid("Give something to change, such as /character edit attack:3 skills:Ride +4.")
    character = find_own_character(scene, name)
    sheet, passed_over = edited(character.sheet, change)
    return save_edit(scene, character, sheet, passed_over, change.rename)


def save_edit(
    scene: Scene, character: Character, sheet: Sheet, passed_over: list[str], rename: str | None = None
) -> CharacterEdited:
    name = character.name if rename is None else unused_name(scene, rename, character.id)
    before = snapshot(scene.creature_of(character))
    after = replace(before, name=name, sheet=sheet)
    require_may_change(scene, character, after)
    if after == before:
        unread = f" Passed over: {'; '.join(passed_over)}." if passed_over else ""
        raise Illegal(f"{character.name} has those figures already, so nothing was changed.{unread}")
    scene.save_character(replace(character, name=name, sheet=sheet))
    return CharacterEdited(scene.me, who_plays(character), before, after, tuple(passed_over))


def require_may_change(scene: Scene, character: Character, after: Creature) -> None:
    """Refuse what its borrower may not change, and what only a GM may."""
    before = scene.creature_of(character)
    if after.name != character.name:
        scene.require_owner(character.owner_id, f"{character.owner_name}'s character to rename")
    if any(weapon not in after.weapons for weapon in before.weapons):
        scene.require_owner(character.owner_id, f"{character.owner_name}'s weapon to change or remove")
    if before.state is Health.DEAD and after.state is not Health.DEAD:
        scene.require_charge(f"make a change that brings {character.name} back from the dead")


def edited(sheet: Sheet, change: SheetEdit) -> tuple[Sheet, list[str]]:
    """Return the sheet with the changes made, and whatever was typed but not used."""
    line = SkillLine({}, {}, None, ()) if change.skills is None else read_skill_line(change.skills)
    ac, unused = (None, []) if change.ac is None else _ac(change.ac)
    following, dropped = (set(), []) if change.auto is None else read_following(change.auto, sheet.skills)
    given = {key: vars(change)[key] for key in _NUMBERS}
    figures = _agreed(
        {key: value for key, value in (given | {"ac": ac}).items() if value is not None},
        line.saves | ({} if line.ac is None else {"ac": line.ac}),
        dict.fromkeys(following),
    )
    if change.dr == 0:
        figures["dr_passed_by"] = None
    after = replace(
        sheet,
        scores=tuple(change.scores.get(index, score) for index, score in enumerate(sheet.scores)),
        skills=with_skills(sheet.skills, _agreed(line.skills, dict.fromkeys(dropped))),
        **figures,
    )
    return settled(carried_along(sheet, after)), [*unused, *line.passed_over]


def settled(sheet: Sheet) -> Sheet:
    """Check a changed sheet, and unmark it as stable if its new figures leave it above dying."""
    return replace(sheet, stable=sheet.stable and sheet.hp_left < 0).checked()


def _ac(text: str) -> tuple[int, list[str]]:
    # "+2" could mean two more.
    if normal(text, "An AC").startswith("+"):
        raise Invalid("Give the AC itself, with no sign, as in AC 15.")
    try:
        return read_dc(text, "AC"), []
    except Invalid as refusal:
        try:
            ac = read_ac(text)
        except Invalid:
            raise refusal from None
    rest = text.partition(str(ac))[2].strip(" ,;.")
    return ac, [rest] if rest else []


def _agreed(*sources: Mapping[str, int | None]) -> dict[str, Any]:
    """Merge the figures that several options gave, and refuse any that is given in two ways."""
    figures: dict[str, tuple[str, int | None]] = {}
    for source in sources:
        for key, value in source.items():
            if figures.setdefault(fold(key), (key, value))[1] != value:
                name = _TITLES.get(key, key[:1].upper() + key[1:])
                raise Ambiguous(f"{name} is given in two ways that differ. Leave one of them out.")
    return dict(figures.values())


def with_skills(skills: dict[str, int], changes: Mapping[str, int | None]) -> dict[str, int]:
    """Return the skills with these changes. A bonus of None takes a skill off."""
    for name, bonus in changes.items():
        if bonus is None and not named(name, skills, str):
            raise unknown(name, "skill", skills, "The sheet lists those that it has.")
        skills = {other: value for other, value in skills.items() if fold(other) != fold(name)}
        if bonus is not None:
            skills[name] = bonus
    return dict(sorted(skills.items(), key=lambda skill: fold(skill[0]))) if changes else skills
