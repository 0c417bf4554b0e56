"""NPCs' figures, and the ones a GM keeps for later."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core.actors import outside_fight
from bot.game.core.events import Event, Undoing
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.weapons.finding import find_weapon
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.typed.text import named, pick, read_name
from bot.store import saved_npcs
from bot.store.saved_npcs import SavedNpc

MAX_NPCS = 200


@dataclass(frozen=True)
class Figures:
    """As typed. What is left out comes from the saved NPC of that name, if there is one."""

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


class Saved(NpcEvent):
    pass


class Dropped(NpcEvent):
    undoing: ClassVar = Undoing.CONFIRMED


def known(scene: Scene) -> list[SavedNpc]:
    """The caller's own, and for a GM everyone's."""
    sees_all = scene.caller.manages_channel and not scene.campaign.gms
    return [
        one
        for one in saved_npcs.at_table(scene.db, scene.campaign.id)
        if sees_all or one.maker_user_id == scene.caller.user_id or scene.is_gm_of("npcs", one.id)
    ]


def build(scene: Scene, name: str, figures: Figures) -> Creature:
    found = named(name, known(scene), lambda npc: npc.name)
    npc = found[0].creature if found else Creature(read_name(name))
    if figures.weapon is not None:
        weapon = find_weapon(scene, outside_fight(scene), figures.weapon).weapon
        npc = replace(npc, weapon=replace(weapon, broken=False, spent=0))
    given = {
        "initiative": figures.bonus,
        "ac": optional_dc(figures.ac, "AC"),
        "hp": figures.hp,
        "attack": figures.attack,
        "dr": figures.dr,
        "armour_save": figures.armour_save,
        **dict.fromkeys(("fortitude", "reflex", "will"), figures.saves),
    }
    return replace(npc, sheet=replace(npc.sheet, **{k: v for k, v in given.items() if v is not None}))  # type: ignore[arg-type]


def keep(scene: Scene, npc: Creature) -> None:
    everyones = saved_npcs.at_table(scene.db, scene.campaign.id)
    if same := named(npc.name, everyones, lambda other: other.name):
        if same[0].id not in (one.id for one in known(scene)):
            raise Illegal("Someone else has saved an NPC by that name. Pick another.")
    elif len(everyones) >= MAX_NPCS:
        raise Illegal(f"This table has its limit of {MAX_NPCS} saved NPCs. Make room with /npc delete.")
    saved_npcs.save(scene.db, scene.campaign.id, npc, scene.caller.user_id)


def save(scene: Scene, name: str, figures: Figures) -> Saved:
    scene.require_charge("save NPCs")
    npc = build(scene, name, figures)
    keep(scene, npc)
    return Saved(npc)


def saved(scene: Scene) -> list[SavedNpc]:
    scene.require_charge("see the saved NPCs")
    return known(scene)


def find(scene: Scene, name: str) -> SavedNpc:
    return pick(name, saved(scene), lambda npc: npc.name, "saved NPC", "See /npc list.")


def delete(scene: Scene, name: str) -> Dropped:
    npc = find(scene, name)
    saved_npcs.delete(scene.db, scene.campaign.id, npc.name)
    return Dropped(npc.creature)
