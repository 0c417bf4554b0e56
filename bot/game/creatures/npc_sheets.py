"""Showing and changing an NPC, whether it is saved, in the bestiary, or in the fight here."""

import zlib
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import known_npcs
from bot.game.core.events import Event
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.game.creatures.sheet_edits import SheetEdit, edited
from bot.game.creatures.sheet_views import SheetAddress, SheetSource, SheetView
from bot.rules import bestiary
from bot.rules.bestiary.rating_table import RATINGS
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fights.combatant import Combatant
from bot.rules.parsing.matching import named, pick
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.store import character_rows, saved_npcs


@dataclass(frozen=True)
class NpcsEdited(Event):
    kind: ClassVar = "npc"
    for_gms: ClassVar = True

    source: SheetSource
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
    own = [npc.name for npc in known_npcs(scene)]
    names = {fold(name): name for name in (*bestiary.names(), *own)}
    return pick(text, names.values(), str, "NPC", "Pick one from the list.")


def _as_creature(combatant: Creature) -> Creature:
    return Creature(combatant.name, combatant.sheet, combatant.in_hand, combatant.spares)


def show(scene: Scene, name: str, saved: bool | None = None) -> SheetView:
    found = _find(scene, name, saved)
    if isinstance(found, str):
        return _model_view(scene, found)
    first, *others = found
    return replace(_combatant_view(scene, first), namesakes=tuple(other.name for other in others))


def view_at(scene: Scene, address: SheetAddress) -> SheetView:
    """Return the sheet of the NPC that a button names, if the caller may still see it."""
    if address.source is SheetSource.FIGHT:
        for combatant in in_view(scene) if scene.fight_id == address.fight_id else ():
            if combatant.id == address.id:
                return _combatant_view(scene, combatant)
    else:
        scene.require_charge("see that NPC's figures")
        if address.source is SheetSource.SAVED:
            names = [npc.name for npc in known_npcs(scene) if npc.id == address.id]
        else:
            names = [name for name in bestiary.names() if _bestiary_id(name) == address.id]
        if names:
            return _model_view(scene, names[0])
    raise Stale("That NPC is no longer here. See /npc show.")


def _bestiary_id(name: str) -> int:
    return zlib.crc32(name.encode())


def _model_view(scene: Scene, name: str) -> SheetView:
    if saved := named(name, known_npcs(scene), lambda npc: npc.name):
        return SheetView(SheetAddress(SheetSource.SAVED, saved[0].id), saved[0].creature)
    address = SheetAddress(SheetSource.BESTIARY, _bestiary_id(name))
    return SheetView(address, bestiary.creature(name), rating=RATINGS.get(name))


def _combatant_view(scene: Scene, combatant: Combatant) -> SheetView:
    """Return the sheet of an NPC in a fight. Until its notes are edited, it shows its model's."""
    # A squad's player reads the text of what they were given, though they can't list the saved NPCs.
    is_theirs = combatant.is_played_by(scene.caller.user_id)
    models = saved_npcs.in_campaign(scene.db, scene.campaign.id) if is_theirs else known_npcs(scene)
    own = named(combatant.model or "", models, lambda npc: npc.name)
    model = own[0].creature if own else npcs.in_bestiary(combatant.model or "")
    creature = _as_creature(combatant)
    if model and not creature.sheet.notes:
        creature.sheet = replace(creature.sheet, notes=model.sheet.notes)
    return SheetView(
        SheetAddress(SheetSource.FIGHT, combatant.id, scene.fight_id or 0),
        creature,
        rating=RATINGS.get(model.name) if model and not own else None,
        may_edit=_may_change(scene, combatant),
    )


def _may_change(scene: Scene, combatant: Combatant) -> bool:
    return scene.knows_of(combatant) or not scene.campaign.gms


def rewrite(scene: Scene, shown: SheetView, after: Creature) -> NpcsEdited:
    """Put `after` in the place of the NPC whose sheet this is."""
    before, source = shown.creature, shown.address.source
    if source is SheetSource.FIGHT:
        combatant = scene.need_fight().with_id(shown.address.id)
        assert combatant is not None
        notes = combatant.sheet.notes if after.sheet.notes == before.sheet.notes else after.sheet.notes
        if before.sheet.notes and not after.sheet.notes:
            combatant.model = None  # or its model's notes would show again
        _put_back(scene, combatant, replace(after, sheet=replace(after.sheet, notes=notes)))
    else:
        _save(scene, before, after, source)
    return NpcsEdited(source, ((before, after),), remarks=(), has_twin=False)


def kept_standing(before: Sheet, after: Sheet) -> Sheet:
    """Trim an edited NPC's wounds to its new hit points. Only damage fells one, so one that stood stands."""
    least = max(after.nonlethal, 1) if before.hp_left >= max(before.nonlethal, 1) else 0
    return replace(after, wounds=max(0, min(after.wounds, after.full_hp - least)))


def edit(
    scene: Scene, name: str, change: SheetEdit, weapon: str | None = None, saved: bool | None = None
) -> NpcsEdited:
    scene.require_charge("change an NPC")
    if change == SheetEdit() and weapon is None:
        raise Invalid("Give something to change, such as /npc edit name:Bandit hp:12 reflex:3.")
    found = _find(scene, name, saved)
    if isinstance(found, str):
        shown = _model_view(scene, found)
        befores, source = [shown.creature], shown.address.source
        has_twin = any(fold(combatant.model or "") == fold(found) for combatant in in_view(scene))
    else:
        found = [combatant for combatant in found if _may_change(scene, combatant)]
        if not found:
            raise Illegal("That NPC was added before you took the GM's seat, so you can't change it.")
        befores, source = [_as_creature(combatant) for combatant in found], SheetSource.FIGHT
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
        for combatant, after in zip(found, afters, strict=True):
            _put_back(scene, combatant, after)
    changes = tuple(pair for pair in zip(befores, afters, strict=True) if pair[0] != pair[1])
    return NpcsEdited(source, changes, tuple(remarks), has_twin)


def _changed(
    scene: Scene, npc: Creature, change: SheetEdit, weapon: str | None
) -> tuple[Creature, list[str]]:
    sheet, passed_over = edited(npc.sheet, replace(change, attack=None))
    sheet = kept_standing(npc.sheet, sheet)
    name = npc.name if change.rename is None else read_name(change.rename)
    return npcs.armed(scene, replace(npc, name=name, sheet=sheet), weapon, change.attack), passed_over


def _save(scene: Scene, before: Creature, after: Creature, source: SheetSource) -> None:
    _require_unsaved_name(scene, before, after.name)
    if source is SheetSource.BESTIARY:
        npcs.keep(scene, after)
    else:
        saved_npcs.rewrite(scene.db, npcs.find(scene, before.name).id, after, scene.caller.user_id)


def _put_back(scene: Scene, combatant: Creature, after: Creature) -> None:
    _require_name_not_in_fight(scene, combatant, after.name)
    combatant.name, combatant.sheet, combatant.weapon, combatant.spares = (
        after.name,
        after.sheet,
        after.weapon,
        after.spares,
    )


def require_free_name(scene: Scene, shown: SheetView, name: str) -> None:
    """Refuse a new name for this NPC if another has it."""
    if shown.address.source is SheetSource.FIGHT:
        _require_name_not_in_fight(scene, shown.creature, name)
    else:
        _require_unsaved_name(scene, shown.creature, name)


def _require_unsaved_name(scene: Scene, npc: Creature, name: str) -> None:
    everyones = saved_npcs.in_campaign(scene.db, scene.campaign.id)
    if fold(name) != fold(npc.name) and named(name, everyones, lambda other: other.name):
        raise Illegal(f"There is a saved NPC called {quoted(name)} already. Pick another name.")


def _require_name_not_in_fight(scene: Scene, npc: Creature, name: str) -> None:
    if fold(name) != fold(npc.name) and named(name, roster.roster(scene), lambda other: other.name):
        raise Illegal(f"Someone in this fight is called {quoted(name)} already. Pick another name.")
