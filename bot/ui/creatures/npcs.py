"""Saved NPCs."""

from collections.abc import Sequence

from bot.game.creatures.npcs import Dropped, Saved
from bot.rules.creatures import Creature
from bot.rules.weapons import D20Design
from bot.store.saved_npcs import SavedNpc
from bot.ui.pages import paged
from bot.ui.reply import Reply
from bot.ui.results import tells
from bot.ui.taps import Tap
from bot.ui.text import safe


def figures_words(npc: Creature) -> str:
    sheet, design = npc.sheet, npc.weapon.design
    attack = sheet.attack_bonus(melee=isinstance(design, D20Design) and design.melee)
    saves = list(sheet.saves.values())
    listed = "/".join(f"{bonus:+}" for bonus in (saves if len(set(saves)) > 1 else saves[:1]))
    return (
        f"{sheet.full_hp} HP, AC {sheet.armour_class}, initiative {sheet.initiative_bonus:+}, "
        f"attack {attack:+} with {npc.weapon.name}, saves {listed}."
    )


def npcs(found: Sequence[SavedNpc], page: int) -> Reply:
    def line(npc: SavedNpc) -> str:
        return f"**{safe(npc.name)}** · {safe(figures_words(npc.creature))}"

    return paged("Saved NPCs", found, line, Tap.NPCS, page, "None yet. Try `/npc save`.")


@tells(Saved)
def _saved(event: Saved) -> str:
    return f"Saved {event.npc.name}: {figures_words(event.npc)}"


@tells(Dropped)
def _dropped(event: Dropped) -> str:
    return f"Deleted the saved NPC {event.npc.name}."
