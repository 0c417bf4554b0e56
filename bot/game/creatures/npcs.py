"""NPCs' figures, and the ones a GM keeps for later."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from bot.game.core.actors import known_npcs, own_actor
from bot.game.core.events import Event, Undoing
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.weapons.finding import find_weapon
from bot.rules import bestiary
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.parsing.matching import closest, named, pick
from bot.rules.parsing.tidying import fold, read_name
from bot.rules.parsing.weapon_lines import has_dice
from bot.rules.printed_attacks import handed_over
from bot.rules.sheet_changes import carried_along
from bot.rules.weapons import FISTS, Weapon, each_attack, is_printed
from bot.store import saved_npcs
from bot.store.saved_npcs import SavedNpc

MAX_NPCS = 200
_MOST_NEAR = 3


@dataclass(frozen=True)
class NpcFigures:
    """An NPC's figures as typed. What is left out comes from the saved or bestiary NPC of that name."""

    bonus: int | None = None
    ac: str | None = None
    hp: int | None = None
    attack: int | None = None
    weapon: str | None = None
    saves: int | None = None
    dr: int | None = None
    armour_save: int | None = None


@dataclass(frozen=True)
class NpcEvent(Event):
    kind: ClassVar = "npc"
    for_gms: ClassVar = True

    npc: Creature


@dataclass(frozen=True)
class NpcSaved(NpcEvent):
    npc_id: int = field(kw_only=True)
    remarks: tuple[str, ...] = field(default=(), kw_only=True)


class NpcDeleted(NpcEvent):
    undoing: ClassVar = Undoing.CONFIRMED


def in_bestiary(name: str) -> Creature | None:
    found = named(name, bestiary.names(), str)
    return bestiary.creature(found[0]) if found else None


def model(scene: Scene, name: str) -> Creature | None:
    """Return the saved NPC with this whole name, or else the bestiary's."""
    found = named(name, known_npcs(scene), lambda npc: npc.name)
    return found[0].creature if found else in_bestiary(name)


def is_model(scene: Scene, name: str) -> bool:
    return bool(named(name, known_npcs(scene), lambda npc: npc.name) or named(name, bestiary.names(), str))


def near_models(scene: Scene, name: str) -> list[str]:
    """Return the saved and bestiary names that an unknown name may have been meant for."""
    if is_model(scene, name):
        return []
    names = {
        fold(known_name): known_name
        for known_name in (*bestiary.names(), *(npc.name for npc in known_npcs(scene)))
    }
    word = fold(name).removesuffix("s")
    by_last_word = [
        known_name for known_name in names.values() if fold(known_name.rpartition(" ")[2]) == word
    ]
    return by_last_word[:_MOST_NEAR] or [names[key] for key in closest(fold(name), names, 0.85)]


def armed(scene: Scene, npc: Creature, weapon: str | None, attack: int | None) -> Creature:
    """Return the NPC with a typed weapon in hand, or one of its own, and a typed attack bonus."""
    if weapon is not None:
        # An ordinary weapon in hand is looked up afresh, since the table's may have changed.
        attacks = npc.weapons if is_printed(npc.in_hand.design) else npc.spares
        if found := named(weapon, attacks, lambda own: own.name):
            npc = npc.armed_with(found[0])
        else:
            npc = npc.armed_with(_new_weapon(scene, npc, weapon, attack))
    return npc if attack is None else npc.attacking_at(attack)


def _new_weapon(scene: Scene, npc: Creature, text: str, attack: int | None) -> Weapon:
    """Copy one of the table's weapons for an NPC, or read a line as that NPC's totals."""
    own = own_actor(scene)
    finder = replace(own, creature=Creature(npc.name, npc.sheet, spares=own.creature.weapons))
    found = find_weapon(scene, finder, text)
    weapon = replace(
        handed_over(found.weapon) if found.owner else found.weapon, broken=False, spent=0, id=None
    )
    if attack is None or not is_printed(weapon.design):
        return weapon
    # The bonus is for the new weapon, and says nothing of the attacks that it had.
    shift = attack - npc.sheet.attack_bonus(melee=weapon.design.melee) - weapon.design.to_hit
    return each_attack(weapon, lambda design: replace(design, to_hit=design.to_hit + shift))


def remarks(scene: Scene, figures: NpcFigures) -> list[str]:
    """Return a sentence for each part of the typed weapon that was passed over."""
    if figures.weapon is None or not has_dice(figures.weapon):
        return []
    return list(find_weapon(scene, own_actor(scene), figures.weapon).remarks)


def build(scene: Scene, name: str, figures: NpcFigures) -> Creature:
    npc = armed(
        scene, model(scene, name) or Creature(read_name(name), weapon=FISTS), figures.weapon, figures.attack
    )
    given = {
        "initiative": figures.bonus,
        "ac": optional_dc(figures.ac, "AC"),
        "hp": figures.hp,
        "dr": figures.dr,
        "armour_save": figures.armour_save,
        **dict.fromkeys(("fortitude", "reflex", "will"), figures.saves),
    }
    changes: dict[str, Any] = {name: figure for name, figure in given.items() if figure is not None}
    return replace(npc, sheet=carried_along(npc.sheet, replace(npc.sheet, **changes)))


def replaced_by(scene: Scene, name: str) -> SavedNpc | None:
    """Return the NPC that saving under this name would replace, or refuse if it cannot be saved."""
    everyones = saved_npcs.in_campaign(scene.db, scene.campaign.id)
    if same := named(name, everyones, lambda other: other.name):
        if same[0].id not in (npc.id for npc in known_npcs(scene)):
            raise Illegal("Someone else has saved an NPC by that name. Pick another.")
        return same[0]
    if len(everyones) >= MAX_NPCS:
        raise Illegal(f"This table has its limit of {MAX_NPCS} saved NPCs. Make room with /npc delete.")
    return None


def keep(scene: Scene, npc: Creature) -> None:
    if old := replaced_by(scene, npc.name):
        saved_npcs.rewrite(scene.db, old.id, npc, scene.caller.user_id)
    else:
        saved_npcs.save(scene.db, scene.campaign.id, npc, scene.caller.user_id)


def save(scene: Scene, name: str, figures: NpcFigures) -> NpcSaved:
    scene.require_charge("save NPCs")
    npc = build(scene, name, figures)
    keep(scene, npc)
    return NpcSaved(npc, npc_id=find(scene, npc.name).id, remarks=tuple(remarks(scene, figures)))


def saved(scene: Scene) -> list[SavedNpc]:
    scene.require_charge("see the saved NPCs")
    return known_npcs(scene)


def find(scene: Scene, name: str) -> SavedNpc:
    return pick(name, saved(scene), lambda npc: npc.name, "saved NPC", "See /npc list.")


def delete(scene: Scene, name: str) -> NpcDeleted:
    npc = find(scene, name)
    saved_npcs.delete(scene.db, scene.campaign.id, npc.name)
    return NpcDeleted(npc.creature)
