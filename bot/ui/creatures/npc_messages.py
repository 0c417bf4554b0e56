"""The list of saved NPCs, and what was done to one."""

from collections.abc import Sequence

from bot.game.creatures.npc_sheets import NpcsEdited
from bot.game.creatures.npcs import NpcDeleted, NpcSaved
from bot.game.creatures.sheet_views import SheetAddress, SheetSource
from bot.rules.creatures import Creature
from bot.rules.fights.aim import full_attack, modifier_of
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.weapons import D20Design
from bot.store.saved_npcs import SavedNpc
from bot.ui.card_style import CardStyle
from bot.ui.creatures.edit_messages import changes_words, left_behind_words
from bot.ui.creatures.sheet_controls import sheet_buttons
from bot.ui.reply import Reply, paged
from bot.ui.results import said, sentence_of, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import safe


@tells(NpcsEdited)
def _edited(event: NpcsEdited) -> str:
    alike: dict[str, list[str]] = {}
    for before, after in event.changes:
        alike.setdefault(", ".join(changes_words(before, after)) or "the order of its lines", []).append(
            before.name
        )
    wording = {
        SheetSource.SAVED: "Changed the saved {}",
        SheetSource.BESTIARY: "Saved your own copy of the bestiary's {}",
        SheetSource.FIGHT: "Changed {} in this fight",
    }[event.source]
    lines = [f"{wording.format(', '.join(names))}: {words}." for words, names in alike.items()]
    lines += left_behind_words(*event.changes[0])
    risen = [after for before, after in event.changes if before.is_out and not after.is_out]
    if risen:
        names = ", ".join(f"{npc.name} ({npc.hp}/{npc.full_hp} HP)" for npc in risen)
        lines.append(f"Wounds are kept, so this puts back in the fight: {names}.")
    if event.has_twin and event.source is SheetSource.FIGHT:
        lines.append("What it was made from is as it was; saved:True changes that.")
    elif event.has_twin:
        lines.append("Those in this fight are as they were; saved:False changes them.")
    return " ".join([*lines, *event.remarks])


def figures_words(npc: Creature) -> str:
    sheet, design = npc.sheet, npc.in_hand.design
    swings = full_attack(sheet, npc.in_hand) if isinstance(design, D20Design) else []
    bonuses = [modifier_of(sheet, swing) for swing in swings] or [sheet.attack_bonus(melee=False)]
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


@tells(NpcSaved)
def _saved(event: NpcSaved) -> str:
    return " ".join([f"Saved {event.npc.name}: {figures_words(event.npc)}", *event.remarks])


@shows(NpcSaved)
def _saved_with_buttons(event: NpcSaved, style: CardStyle) -> Reply:
    reply = said(sentence_of(event), private=True)
    reply.rows = [sheet_buttons(SheetAddress(SheetSource.SAVED, event.npc_id), may_edit=True)]
    return reply


@tells(NpcDeleted)
def _dropped(event: NpcDeleted) -> str:
    return f"Deleted the saved NPC {event.npc.name}."
