"""NPCs: the saved ones, one's sheet, and what an edit changed."""

from collections.abc import Sequence

from bot.game.creatures.npc_sheets import NpcsEdited, NpcView, Source
from bot.game.creatures.npcs import Dropped, Saved
from bot.rules.creatures import Creature, printed_bonus
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.weapons import D20Design
from bot.store.saved_npcs import SavedNpc
from bot.ui.creatures.editing import changes_words
from bot.ui.creatures.stat_block import attack_words, stat_block
from bot.ui.look import Look
from bot.ui.pages import paged
from bot.ui.reply import Reply
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import safe

_SOURCES = {Source.SAVED: "Saved NPC", Source.BESTIARY: "From the bestiary", Source.FIGHT: "In this fight"}


def figures_words(npc: Creature) -> str:
    sheet, design = npc.sheet, npc.weapon.design
    melee = isinstance(design, D20Design) and design.melee
    printed = [blow.design.to_hit for blow in npc.weapon.blows]
    single = printed_bonus(npc.weapon)
    bonuses = printed or [sheet.attack_bonus(melee=melee) if single is None else single]
    attack = "/".join(f"{bonus:+}" for bonus in bonuses)
    names = " and ".join(dict.fromkeys(blow.name for blow in npc.weapon.blows)) or npc.weapon.name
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


@shows(NpcView)
def _sheet(view: NpcView, look: Look) -> Reply:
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
    return stat_block(view.creature, look, source=_SOURCES[view.source], account=account)


def _so_many(number: int | None) -> str:
    return "only a horde is" if number is None else "1 is" if number == 1 else f"{number} are"


def _changes(before: Creature, after: Creature) -> str:
    words = [f"now called {after.name}"] if after.name != before.name else []
    figures = changes_words(before.sheet, after.sheet)
    is_printed = printed_bonus(after.weapon) is not None
    words += [one for one in figures if not (is_printed and one.startswith("attack "))]
    if after.weapons != before.weapons:
        changed = [after.weapon, *(one for one in after.spares if one not in before.weapons)]
        words.append("in hand " + "; or ".join(attack_words(after.sheet, one) for one in changed))
    return ", ".join(words) or "the same figures, now fixed"


@tells(NpcsEdited)
def _edited(event: NpcsEdited) -> str:
    alike: dict[str, list[str]] = {}
    for before, after in event.changes:
        alike.setdefault(_changes(before, after), []).append(before.name)
    wording = {
        Source.SAVED: "Changed the saved {}",
        Source.BESTIARY: "Saved your own copy of the bestiary's {}",
        Source.FIGHT: "Changed {} in this fight",
    }[event.source]
    lines = [f"{wording.format(', '.join(names))}: {words}." for words, names in alike.items()]
    before, after = event.changes[0]
    follows = (before.sheet.scores, before.sheet.base_attack) != (after.sheet.scores, after.sheet.base_attack)
    if follows and printed_bonus(after.weapon) is not None:
        lines.append("Printed attacks are totals, and don't follow scores. Use attack or weapon for those.")
    if event.has_twin and event.source is Source.FIGHT:
        lines.append("What it was made from is as it was; saved:True changes that.")
    elif event.has_twin:
        lines.append("Those in this fight are as they were; saved:False changes them.")
    return " ".join([*lines, *event.remarks])
