"""NPCs' figures, and the ones a GM keeps for later."""

from dataclasses import dataclass, replace

from bot.play.actors import outside_fight
from bot.play.arms import find_weapon
from bot.play.checks import optional_dc
from bot.play.scene import Notice, Scene
from bot.rules.errors import Illegal
from bot.rules.typed.text import named, pick, read_name
from bot.store import npcs
from bot.store.npcs import Npc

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


def _saved(scene: Scene, name: str) -> Npc | None:
    return next(iter(named(name, npcs.at_table(scene.db, scene.table.id), lambda npc: npc.name)), None)


def build(scene: Scene, name: str, figures: Figures) -> Npc:
    npc = _saved(scene, name) or Npc(read_name(name))
    if figures.weapon is not None:
        weapon = find_weapon(scene, outside_fight(scene), figures.weapon).weapon
        npc = replace(npc, weapon=replace(weapon, broken=False))
    return replace(
        npc,
        initiative=npc.initiative if figures.bonus is None else figures.bonus,
        ac=optional_dc(figures.ac, "AC") or npc.ac,
        hp=figures.hp or npc.hp,
        attack=npc.attack if figures.attack is None else figures.attack,
        saves=npc.saves if figures.saves is None else figures.saves,
    )


def figures_words(npc: Npc) -> str:
    return (
        f"{npc.hp} HP, AC {npc.ac}, initiative {npc.initiative:+}, attack {npc.attack:+} "
        f"with {npc.weapon.name}, saves {npc.saves:+}."
    )


def keep(scene: Scene, npc: Npc) -> None:
    others = [other for other in npcs.at_table(scene.db, scene.table.id) if other.name != npc.name]
    if len(others) >= MAX_NPCS:
        raise Illegal(f"This table has its limit of {MAX_NPCS} saved NPCs. Make room with /npc delete.")
    npcs.save(scene.db, scene.table.id, npc)


def save(scene: Scene, name: str, figures: Figures) -> Notice:
    scene.require_charge("save NPCs")
    npc = build(scene, name, figures)
    keep(scene, npc)
    scene.secret = True
    return scene.announce("npc", f"Saved {npc.name}: {figures_words(npc)}")


def saved(scene: Scene) -> list[Npc]:
    scene.require_charge("see the saved NPCs")
    return npcs.at_table(scene.db, scene.table.id)


def find(scene: Scene, name: str) -> Npc:
    return pick(name, saved(scene), lambda npc: npc.name, "saved NPC", "See /npc list.")


def delete(scene: Scene, name: str) -> Notice:
    npc = find(scene, name)
    npcs.delete(scene.db, scene.table.id, npc.name)
    scene.secret = True
    return scene.announce("npc", f"Deleted the saved NPC {npc.name}.")
