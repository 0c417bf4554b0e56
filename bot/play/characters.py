"""Keeping characters: their sheets, which one is played, and deleting them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.play.actors import find_character, find_own_character, holder_of
from bot.play.checks import optional_dc
from bot.play.scene import Notice, Scene
from bot.rules.characters import Sheet
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.typed.sheets import read_skills
from bot.rules.typed.text import fold, named, quoted, read_name
from bot.store import characters, fights, weapons
from bot.store.characters import Character

MAX_CHARACTERS = 200


@dataclass(frozen=True)
class SheetView:
    character: Character
    equipped: str | None
    note: str | None = None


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


def view(scene: Scene, character: Character, note: str | None = None) -> SheetView:
    own = weapons.within_reach(scene.db, scene.table.id, holder_of(character))
    return SheetView(character, next((one.name for one in own if one.equipped), None), note)


def unused_name(scene: Scene, text: str, renaming: int | None = None) -> str:
    name = read_name(text)
    others = [tag for tag in characters.tags(scene.db, scene.table.id) if tag.id != renaming]
    if any(fold(tag.name) == fold(name) for tag in others):
        raise Illegal(f"This table has a character called {quoted(name)} already. Pick another name.")
    if len(others) >= MAX_CHARACTERS:
        raise Illegal(
            f"This table has its limit of {MAX_CHARACTERS} characters. Make room with /character delete."
        )
    return name


def enrol(scene: Scene, owner_id: int, owner_name: str, name: str, sheet: Sheet, note: str = "") -> SheetView:
    name = unused_name(scene, name)
    character_id = characters.add(scene.db, scene.table.id, owner_id, owner_name, name, sheet.checked())
    characters.activate(scene.db, scene.table.id, owner_id, character_id)
    scene.people[owner_id].update((owner_name, name))
    scene.log("character", f"{owner_name} made {name}: {' '.join(map(str, sheet.scores))}.", sheet)
    character = Character(character_id, owner_id, owner_name, name, True, sheet)
    return view(scene, character, f"{name} is ready. {note}".strip())


def show(scene: Scene, name: str | None) -> SheetView:
    return view(scene, find_character(scene, name))


def everyone(scene: Scene) -> list[Character]:
    found = characters.at_table(scene.db, scene.table.id)
    return sorted(found, key=lambda one: (one.owner_id != scene.caller.user_id, fold(one.name)))


def edit(scene: Scene, name: str | None, change: Edit) -> SheetView:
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
    if change.rename is not None:
        character = replace(character, name=unused_name(scene, change.rename, character.id))
        scene.people[character.owner_id].add(character.name)
    character = scene.save_sheet(character, sheet.checked())
    scene.effects.edited_character, scene.effects.sheet_before = character.id, old
    scene.effects.damage.append([character.id, sheet.wounds - old.wounds])
    scene.log("character", f"{scene.caller.name} edited {character.name}.", sheet, undoable=sheet != old)
    return view(scene, character, f"Edited by {scene.caller.name}.")


def _skills(sheet: Sheet, text: str) -> dict[str, int]:
    skills = dict(sheet.skills)
    for name, bonus in read_skills(text).items():
        if named(name, Sheet().bonuses, str):
            raise Invalid(f"{name} is not a skill: it has an option of its own, such as reflex:3.")
        skills = {other: value for other, value in skills.items() if fold(other) != fold(name)}
        if bonus is not None:
            skills[name] = bonus
    return dict(sorted(skills.items(), key=lambda skill: fold(skill[0])))


def use(scene: Scene, name: str) -> Notice:
    character = find_character(scene, name)
    if character.owner_id != scene.caller.user_id:
        advice = f"As GM, add as:{character.name} to a command." if scene.is_gm else "Pick one of your own."
        raise Illegal(f"{character.name} is {character.owner_name}'s character. {advice}")
    characters.activate(scene.db, scene.table.id, character.owner_id, character.id)
    return scene.announce("character", f"{scene.caller.name} now plays {character.name}.")


def refuse_if_fighting(scene: Scene, character: Character) -> None:
    for stored in fights.at_table(scene.db, scene.table.id):
        if any(one.character_id == character.id for one in stored.state.combatants):
            raise Illegal(
                f"{character.name} is in the fight {stored.state.name}. Use /initiative remove there first."
            )


def delete(scene: Scene, character_id: int) -> Notice:
    character = characters.load(scene.db, character_id)
    if character is None:
        raise Stale("That character has been deleted already.")
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character")
    refuse_if_fighting(scene, character)
    characters.delete(scene.db, character_id)
    theirs = [tag for tag in characters.tags(scene.db, scene.table.id) if tag.owner_id == character.owner_id]
    if character.active and theirs:
        characters.activate(scene.db, scene.table.id, character.owner_id, theirs[-1].id)
    scene.people[character.owner_id].add(character.name)
    return scene.announce("character", f"{scene.caller.name} deleted {character.name}.")
