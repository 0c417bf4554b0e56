"""The saved NPCs."""

from collections.abc import Sequence

from bot.game.creatures.npcs import Dropped, Saved
from bot.rules.creatures import Creature, printed_bonus
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.weapons import D20Design
from bot.store.saved_npcs import SavedNpc
from bot.ui.reply import Reply, paged
from bot.ui.results import tells
from bot.ui.taps import Tap
from bot.ui.text import safe


def figures_words(npc: Creature) -> str:
    sheet, design = npc.sheet, npc.in_hand.design
    melee = isinstance(design, D20Design) and design.melee
    printed = [blow.design.to_hit for blow in npc.in_hand.blows]
    single = printed_bonus(npc.in_hand)
    bonuses = printed or [sheet.attack_bonus(melee=melee) if single is None else single]
    attack = "/".join(f"{bonus:+}" for bonus in bonuses)
    names = " and ".join(dict.fromkeys(blow.name for blow in npc.in_hand.blows)) or npc.in_hand.name
    armour = f"AC {sheet.armour_class}" + (f", damage reduction {sheet.dr}" if sheet.dr else "")
    if sheet.armour_save != DEFAULT_SAVE:
        armour += (
            ", no armour save" if sheet.armour_save == NO_SAVE else f", armour save {sheet.armour_save}+"
        )
    saves = list(sheet.saves.values())
    listed = "/".join(f"{bonus:+}" for bonus in (saves if len(set(saves)) > 1 else saves[:1]))
    return (
        f"{sheet.full_hp} HP, {armour}, initiative {sheet.initiative_bonus:+}, "
        f"attack {attack} with {names}, saves {listed}."
    )


def npcs(found: Sequence[SavedNpc], page: int) -> Reply:
    def line(npc: SavedNpc) -> str:
        return f"**{safe(npc.name)}** · {safe(figures_words(npc.creature))}"

    return paged("Saved NPCs", found, line, Tap.NPCS, page, "None yet. Try `/npc save`.")


@tells(Saved)
def _saved(event: Saved) -> str:
    return " ".join([f"Saved {event.npc.name}: {figures_words(event.npc)}", *event.remarks])


@tells(Dropped)
def _dropped(event: Dropped) -> str:
    return f"Deleted the saved NPC {event.npc.name}."
