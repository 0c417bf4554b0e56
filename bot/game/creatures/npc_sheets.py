"""Showing and changing an NPC, whether it is saved, in the bestiary, or in the fight here."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.game.creatures.sheet_edits import SheetEdit, edited
from bot.rules import bestiary
from bot.rules.bestiary.rating import Rating
from bot.rules.bestiary.rating_table import RATINGS
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid
from bot.rules.fights.combatant import Combatant
from bot.rules.parsing.matching import named, pick
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.store import character_rows, saved_npcs


class NpcSource(Enum):
    SAVED = auto()
    BESTIARY = auto()
    FIGHT = auto()


@dataclass(frozen=True)
class NpcView:
    creature: Creature
    source: NpcSource
    rating: Rating | None = None
    others: tuple[str, ...] = ()  # in the fight, whom the name also meant


@dataclass(frozen=True)
class NpcsEdited(Event):
    kind: ClassVar = "npc"
    for_gms: ClassVar = True

    source: NpcSource
    changes: tuple[tuple[Creature, Creature], ...]  # each one before and after
    remarks: tuple[str, ...]
    has_twin: bool  # one that is saved and one in the fight go by this name, and only one was changed


def in_view(scene: Scene) -> list[Combatant]:
    """Return the NPCs of the fight here whose figures the caller may see."""
    me, has_gm = scene.caller.user_id, bool(scene.campaign.gms)
    return [
        combatant
        for combatant in (scene.fight.combatants if scene.fight else ())
        if combatant.is_npc
        and (not combatant.hidden or scene.knows_of(combatant))
        and (
            scene.knows_of(combatant)
            or combatant.is_played_by(me)
            or (combatant.gm_user_id == me and not has_gm)
        )
    ]


def is_in_charge(scene: Scene) -> bool:
    return scene.is_gm or not scene.campaign.gms


def _in_fight(scene: Scene, text: str) -> list[Combatant]:
    """Return the NPCs in the fight that the text names. It is refused if only part of it names any."""
    known = in_view(scene)
    parts = roster.read(text, known, lambda _: True, scene).parts if known else []
    found = [part for part in parts if isinstance(part, Combatant)]
    if found and (stray := next((part for part in parts if isinstance(part, str)), None)):
        raise roster.no_such(stray, known)
    return found


def _find(scene: Scene, text: str, saved: bool | None) -> list[Combatant] | str:
    """Return the NPCs in the fight that the text names, or else the name of a saved or bestiary one."""
    is_model = is_in_charge(scene) and npcs.is_model(scene, text)
    is_here = saved is False or named(text, in_view(scene), lambda combatant: combatant.name)
    if not saved and (is_here or not is_model) and (found := _in_fight(scene, text)):
        return found
    scene.require_charge("see that NPC's figures")
    if not is_model and named(text, character_rows.tags(scene.db, scene.campaign.id), lambda tag: tag.name):
        raise Invalid(f"{quoted(text)} is a character. Use /character show, or /character edit.")
    if saved is False:
        raise Invalid(f"No NPC in a fight here is called {quoted(text)}. Pick one from the list.")
    own = [npc.name for npc in npcs.known(scene)]
    names = {fold(name): name for name in (*bestiary.names(), *own)}
    return pick(text, names.values(), str, "NPC", "Pick one from the list.")


def _as_creature(combatant: Creature) -> Creature:
    return Creature(combatant.name, combatant.sheet, combatant.in_hand, combatant.spares)


def _model(scene: Scene, name: str) -> tuple[Creature, NpcSource]:
    creature = npcs.model(scene, name)
    assert creature is not None
    return creature, NpcSource.SAVED if named(
        name, npcs.known(scene), lambda npc: npc.name
    ) else NpcSource.BESTIARY


def show(scene: Scene, name: str, saved: bool | None = None) -> NpcView:
    found = _find(scene, name, saved)
    if isinstance(found, str):
        creature, source = _model(scene, found)
        return NpcView(creature, source, RATINGS.get(creature.name) if source is NpcSource.BESTIARY else None)
    combatant, *others = found
    # A squad's player reads the text of what they were given, though they can't list the saved NPCs.
    is_theirs = combatant.is_played_by(scene.caller.user_id)
    models = saved_npcs.in_campaign(scene.db, scene.campaign.id) if is_theirs else npcs.known(scene)
    own = named(combatant.model or "", models, lambda npc: npc.name)
    model = own[0].creature if own else npcs.in_bestiary(combatant.model or "")
    creature = replace(
        _as_creature(combatant), sheet=replace(combatant.sheet, notes=model.sheet.notes if model else {})
    )
    rating = RATINGS.get(model.name) if model and not own else None
    return NpcView(creature, NpcSource.FIGHT, rating, tuple(other.name for other in others))


def edit(
    scene: Scene, name: str, change: SheetEdit, weapon: str | None = None, saved: bool | None = None
) -> NpcsEdited:
    scene.require_charge("change an NPC")
    if change == SheetEdit() and weapon is None:
        raise Invalid("Give something to change, such as /npc edit name:Bandit hp:12 reflex:3.")
    found = _find(scene, name, saved)
    if isinstance(found, str):
        model, source = _model(scene, found)
        befores = [model]
        has_twin = any(fold(combatant.model or "") == fold(found) for combatant in in_view(scene))
    else:
        found = [combatant for combatant in found if scene.knows_of(combatant) or not scene.campaign.gms]
        if not found:
            raise Illegal("That NPC was added before you took the GM's seat, so you can't change it.")
        befores, source = [_as_creature(combatant) for combatant in found], NpcSource.FIGHT
        has_twin = npcs.is_model(scene, found[0].model or "")
    if change.rename is not None and len(befores) > 1:
        raise Invalid(f"That names {len(befores)} NPCs, and only one can have the new name. Rename each.")

    results = [_changed(scene, before, change, weapon) for before in befores]
    afters = [after for after, _ in results]
    remarks = [f"Passed over {quoted(text)}." for text in results[0][1]]
    remarks += npcs.remarks(scene, npcs.NpcFigures(weapon=weapon))
    if afters == befores:
        whom = f"{befores[0].name} has" if len(befores) == 1 else "They have"
        raise Illegal(" ".join([f"{whom} those figures already, so nothing was changed.", *remarks]))
    if isinstance(found, str):
        _save(scene, befores[0], afters[0], source)
    else:
        fallen = [combatant for combatant in found if combatant.is_out]
        for combatant, after in zip(found, afters, strict=True):
            _put_back(scene, combatant, after)
        if risen := [
            f"{combatant.name} ({combatant.hp}/{combatant.full_hp} HP)"
            for combatant in fallen
            if not combatant.is_out
        ]:
            remarks.append(f"Wounds are kept, so this puts back in the fight: {', '.join(risen)}.")
    changes = tuple(pair for pair in zip(befores, afters, strict=True) if pair[0] != pair[1])
    return NpcsEdited(source, changes, tuple(remarks), has_twin)


def _changed(
    scene: Scene, npc: Creature, change: SheetEdit, weapon: str | None
) -> tuple[Creature, list[str]]:
    sheet, passed_over = edited(npc.sheet, replace(change, attack=None, keeps_wounds=True))
    # Only damage fells an NPC, so a smaller frame leaves it standing if it stood.
    least = sheet.nonlethal or 1 if npc.sheet.hp_left >= max(npc.sheet.nonlethal, 1) else 0
    sheet = replace(sheet, wounds=max(0, min(sheet.wounds, sheet.full_hp - least)))
    name = npc.name if change.rename is None else read_name(change.rename)
    return npcs.armed(scene, replace(npc, name=name, sheet=sheet), weapon, change.attack), passed_over


def _save(scene: Scene, before: Creature, after: Creature, source: NpcSource) -> None:
    everyones = saved_npcs.in_campaign(scene.db, scene.campaign.id)
    if fold(after.name) != fold(before.name) and named(after.name, everyones, lambda npc: npc.name):
        raise Illegal(f"There is a saved NPC called {quoted(after.name)} already. Pick another name.")
    if source is NpcSource.BESTIARY:
        npcs.keep(scene, after)
    else:
        saved_npcs.rewrite(scene.db, npcs.find(scene, before.name).id, after, scene.caller.user_id)


def _put_back(scene: Scene, combatant: Creature, after: Creature) -> None:
    others = (other for other in roster.roster(scene) if other is not combatant)
    if after.name != combatant.name and any(fold(other.name) == fold(after.name) for other in others):
        raise Illegal(f"Someone in this fight is called {quoted(after.name)} already. Pick another name.")
    combatant.name, combatant.sheet, combatant.weapon, combatant.spares = (
        after.name,
        after.sheet,
        after.weapon,
        after.spares,
    )
