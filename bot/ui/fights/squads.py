"""A squad's figures, and the names of sides."""

from collections.abc import Sequence

from bot.game.fights.squads import SideName, Squad, Unit
from bot.rules.fights.sides import Kind
from bot.ui.card_style import CardStyle
from bot.ui.creatures.npc_messages import figures_words
from bot.ui.reply import GOLD, Reply, embed
from bot.ui.results import shows
from bot.ui.text import clip, fit, safe, short


def side_words(side: SideName) -> str:
    """With its marks."""
    if side.kind is Kind.SQUAD:
        return f"{side.leader}'s squad" if side.leader else "a squad"
    return "the players" if side.kind is Kind.PLAYERS else "the NPCs"


def _unit_line(unit: Unit, length: int) -> str:
    sheet = unit.creature.sheet
    parts = [f"{sheet.hp_left}/{sheet.full_hp} HP", unit.health]
    parts += [f"{sheet.nonlethal} nonlethal"] if sheet.nonlethal else []
    state = clip(safe(", ".join([*parts, *unit.conditions])), 4 * length)
    return f"**{short(unit.creature.name, length)}** · {state}"


def _lines(units: Sequence[Unit], length: int) -> list[str]:
    """Units that are alike share one line of figures, under the last of them."""
    figures = [figures_words(unit.creature) for unit in units]
    lines = []
    for unit, own, following in zip(units, figures, [*figures[1:], None], strict=True):
        lines += [_unit_line(unit, length), *([safe(own)] if own != following else [])]
    return lines


@shows(Squad)
def _squad(squad: Squad, style: CardStyle) -> Reply:
    text = fit(_lines(squad.units, length) for length in (50, 12))
    return Reply([embed("Your squad", text, colour=GOLD)], private=True)
