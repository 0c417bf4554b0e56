"""An NPC's sheet, and what an edit changed."""

from bot.game.creatures.npc_sheets import NpcsEdited, NpcView, Source
from bot.rules.creatures import Creature, printed_bonus
from bot.ui.card_style import CardStyle
from bot.ui.creatures.editing import changes_words
from bot.ui.creatures.stat_block import attack_words, stat_block
from bot.ui.reply import Reply
from bot.ui.results import shows, tells

_SOURCES = {Source.SAVED: "Saved NPC", Source.BESTIARY: "From the bestiary", Source.FIGHT: "In this fight"}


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
    is_printed = printed_bonus(after.in_hand) is not None
    words += [one for one in figures if not (is_printed and one.startswith("attack "))]
    if after.weapons != before.weapons:
        changed = [after.in_hand, *(one for one in after.spares if one not in before.weapons)]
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
    if follows and printed_bonus(after.in_hand) is not None:
        lines.append("Printed attacks are totals, and don't follow scores. Use attack or weapon for those.")
    if event.has_twin and event.source is Source.FIGHT:
        lines.append("What it was made from is as it was; saved:True changes that.")
    elif event.has_twin:
        lines.append("Those in this fight are as they were; saved:False changes them.")
    return " ".join([*lines, *event.remarks])
