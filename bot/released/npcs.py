"""A saved NPC was seven figures. Now it is a Creature, with a whole sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.released.combatants import attack_of, saves_of, with_saves
from bot.released.extending import extends
from bot.rules.characters import BASE_AC, BASE_HP
from bot.rules.creatures import Creature
from bot.rules.weapons import FISTS, Weapon
from bot.store import saved_npcs
from bot.store.codec import encode
from bot.store.saved_npcs import SavedNpc
from bot.store.sql import Tx
from bot.ui.creatures import npcs as ui
from bot.ui.reply import Reply


@dataclass(frozen=True)
class Npc:
    name: str
    initiative: int = 0
    ac: int = BASE_AC
    hp: int = BASE_HP
    attack: int = 0
    saves: int = 0
    weapon: Weapon = FISTS
    # So that reading one and saving it again loses nothing that these figures can't hold.
    read_from: Creature | None = field(default=None, kw_only=True, compare=False, repr=False)

    @classmethod
    def of(cls, npc: Creature) -> "Npc":
        sheet = npc.sheet
        figures = sheet.initiative_bonus, sheet.armour_class, sheet.full_hp, attack_of(sheet, npc.weapon)
        return cls(npc.name, *figures, saves_of(sheet), npc.weapon, read_from=npc)

    @property
    def creature(self) -> Creature:
        whole = replace(self.read_from or Creature(self.name), name=self.name, weapon=self.weapon)
        was = Npc.of(whole)
        changed = {
            key: vars(self)[key] for key in ("initiative", "ac", "hp") if vars(self)[key] != vars(was)[key]
        }
        saves = with_saves(self.saves) if self.saves != was.saves else {}
        whole = replace(whole, sheet=replace(whole.sheet, **changed, **saves))
        return whole if self.attack == was.attack else whole.attacking_at(self.attack)


def _figure(name: str) -> property:
    return property(lambda creature: getattr(Npc.of(creature), name))


@extends(Creature)
class _Creature:
    """For those in a Campaign that was read from a file."""

    initiative, ac, hp, attack, saves = map(_figure, ("initiative", "ac", "hp", "attack", "saves"))
    creature = property(lambda self: self)


def at_table(db: Tx, table_id: int) -> list[Npc]:
    return [Npc.of(one.creature) for one in saved_npcs.at_table(db, table_id)]


def save(db: Tx, table_id: int, npc: Npc) -> None:
    makers = {one.name: one.maker_user_id for one in saved_npcs.at_table(db, table_id)}
    saved_npcs.save(db, table_id, npc.creature, makers.get(npc.name))


def figures_words(npc: Npc) -> str:
    return ui.figures_words(npc.creature)


def npcs(found: Sequence[Npc], page: int) -> Reply:
    return ui.npcs([SavedNpc(0, None, one.name, encode(one.creature)) for one in found], page)
