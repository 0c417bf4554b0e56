"""An NPC's sheet, the list of saved NPCs, and what was done to one."""

from collections.abc import Sequence

from bot.game.creatures.npc_sheets import NpcsEdited, NpcSource, NpcView
from bot.game.creatures.npcs import NpcDeleted, NpcSaved
from bot.rules.creatures import Creature
from bot.rules.fights.aim import full_attack, modifier_of
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.weapons import D20Design, is_printed
from bot.store.saved_npcs import SavedNpc
from bot.ui.card_style import CardStyle
from bot.ui.creatures.edit_messages import changes_words
from bot.ui.creatures.stat_block import attack_words, stat_block
from bot.ui.reply import Reply, paged
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import safe

_SOURCES = {
    NpcSource.SAVED: "Saved NPC",
    NpcSource.BESTIARY: "From the bestiary",
    NpcSource.FIGHT: "In this fight",
}


@shows(NpcView)
def _sheet(view: NpcView, style: CardStyle) -> Reply:
    account = []
    if rating := view.rating:
        risky, deadly = (_so_many(number) for number in (rating.risky, rating.deadly))
        danger = f"{deadly} deadly" if risky == deadly else f"{risky} risky, and {deadly} deadly"
        account.append(
            f"Rating: for a posse of four new characters, {danger}. That is with the bestiary's figures and "
            "the rules as written, and leaves out tactics, range and special attacks."
        )
    if view.others:
        account.append(f"Also by that name: {', '.join(view.others)}.")
    return stat_block(view.creature, style, source=_SOURCES[view.source], account=account)


def _so_many(number: int | None) -> str:
    return "only a horde is" if number is None else "1 is" if number == 1 else f"{number} are"


def _changes(before: Creature, after: Creature) -> str:
    words = [f"now called {after.name}"] if after.name != before.name else []
    figures = changes_words(before.sheet, after.sheet)
    from_a_book = is_printed(after.in_hand.design)
    words += [figure for figure in figures if not (from_a_book and figure.startswith("attack "))]
    if after.weapons != before.weapons or (
        from_a_book and attack_words(after.sheet, after.in_hand) != attack_words(before.sheet, before.in_hand)
    ):
        changed = [after.in_hand, *(weapon for weapon in after.spares if weapon not in before.weapons)]
        words.append("in hand " + "; or ".join(attack_words(after.sheet, weapon) for weapon in changed))
    return ", ".join(words) or "the same figures, now fixed"


@tells(NpcsEdited)
def _edited(event: NpcsEdited) -> str:
    alike: dict[str, list[str]] = {}
    for before, after in event.changes:
        alike.setdefault(_changes(before, after), []).append(before.name)
    wording = {
        NpcSource.SAVED: "Changed the saved {}",
        NpcSource.BESTIARY: "Saved your own copy of the bestiary's {}",
        NpcSource.FIGHT: "Changed {} in this fight",
    }[event.source]
    lines = [f"{wording.format(', '.join(names))}: {words}." for words, names in alike.items()]
    if event.has_twin and event.source is NpcSource.FIGHT:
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


@tells(NpcDeleted)
def _dropped(event: NpcDeleted) -> str:
    return f"Deleted the saved NPC {event.npc.name}."
