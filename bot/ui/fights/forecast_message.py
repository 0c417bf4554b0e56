"""How a fight is likely to go."""

from math import ceil

from bot.game.core.events import unmarked
from bot.game.fights.fight_views import name_of
from bot.game.fights.matchups import ForecastView, Matchup, numbers_of
from bot.rules.effects import Does
from bot.rules.fights.fight import Mode
from bot.rules.fights.forecast import Danger, Fate, Forecast
from bot.rules.fights.playout import MAX_ROUNDS
from bot.rules.fights.sides import SideKind, sides
from bot.rules.fights.tactics import IN_AN_AREA
from bot.rules.forge import Build, Keyword
from bot.rules.modifiers import clauses_of
from bot.rules.weapons import Weapon
from bot.ui.card_style import CardStyle
from bot.ui.fights.tracker_message import side_words
from bot.ui.reply import GOLD, GREEN, RED, Reply, Row, button, embed
from bot.ui.results import shows
from bot.ui.taps import ForecastTap
from bot.ui.text import ROOM, clip, count, fit, safe, sentence, short, size

_LONGEST_LIST = 700  # characters, of foes or of unused powers
_LONGEST_ID = 100  # of a button, by Discord's rule
_COLOURS = {
    Danger.TRIVIAL: GREEN,
    Danger.EASY: GREEN,
    Danger.RISKY: GOLD,
    Danger.HARD: RED,
    Danger.DEADLY: RED,
}


def _percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _length_words(forecast: Forecast, under_way: bool) -> str:
    least, most = forecast.rounds_between
    spread = f" (usually {least} to {most})" if least != most else ""
    return f"About {count(forecast.rounds, 'round')}{', counting this one' if under_way else ''}{spread}."


def _reaches_several(weapon: Weapon) -> bool:
    design = weapon.design
    return Mode.BLAST.suits(design) or (isinstance(design, Build) and Keyword.BLADED in design.keywords)


def _unused_line(view: ForecastView) -> list[str]:
    by_owner: dict[str, list[str]] = {}
    for power in view.forecast.unused:
        by_owner.setdefault(power.owner, []).append(power.name)
    lists = "; ".join(f"{', '.join(names)} ({owner})" for owner, names in by_owner.items())
    return [f"Left unused: {clip(safe(lists), _LONGEST_LIST)}"] if lists else []


def _fate_words(fate: Fate) -> str:
    down = "already down" if fate.was_down else f"down {_percent(fate.down)}"
    return f"{down} · dead {_percent(fate.dead)}"


def _draw_lines(view: ForecastView) -> list[str]:
    """Give the chance of a draw, and its likely cause if someone regenerates."""
    if not view.forecast.draws:
        return []
    lines = [f"No winner, or none in {MAX_ROUNDS} rounds: {_percent(view.forecast.draws)}"]
    for combatant in view.matchup.fight.combatants:
        if combatant.regenerates:
            _, clause = clauses_of(combatant.sheet, Does.REGENERATES)[0]
            unless = f" unless {safe(clause.of)} damage keeps it down" if clause.of else ""
            return [*lines, f"{safe(combatant.name)} regenerates, and rises again{unless}."]
    return lines


def _other_rules_row(matchup: Matchup) -> list[Row]:
    """Offer the same forecast under the tuned preset, or back under the table's own rules."""
    if not matchup.tuned and matchup.house == matchup.house.tuned():
        return []
    label = "Under this table's rules" if matchup.tuned else "Under preset:tuned"
    tuned = int(not matchup.tuned)
    if matchup.against:
        tap_id = ForecastTap.AGAINST.id(tuned, *numbers_of(matchup.against))
    else:
        tap_id = ForecastTap.FORECAST.id(matchup.fight_id or 0, tuned)
    return [[button(label, tap_id)]] if len(tap_id) <= _LONGEST_ID else []


def _small_print(view: ForecastView) -> list[str]:
    forecast = view.forecast
    played = count(forecast.fights, "fight")
    if forecast.fights < view.wanted:
        played = f"only {played}, as there was no time for {view.wanted:,}"
    standing = [combatant for combatant in view.matchup.fight.combatants if not combatant.is_out]
    caveats = ["-# Everyone makes a full attack on a random enemy."]
    if any(power.damage and power.is_used for combatant in standing for power in combatant.sheet.powers):
        caveats.append(f"A damaging power is used when it averages more, and an area holds {IN_AN_AREA}.")
    caveats.append("This leaves out range and tactics.")
    if view.matchup.against and view.matchup.fight_id:
        caveats.append("The NPCs of the fight here take no part.")
    if any(_reaches_several(combatant.in_hand) for combatant in standing):
        caveats.append("A blast, a radius or Bladed strikes only one.")
    if any(combatant.hidden for combatant in standing):
        caveats.append("Hidden NPCs are counted.")
    margin = count(ceil(100 * forecast.margin), "point")
    return [*_unused_line(view), f"Margin of error: ±{margin}, from {played}.", " ".join(caveats)]


@shows(ForecastView)
def _forecast(view: ForecastView, style: CardStyle) -> Reply:
    matchup, forecast = view.matchup, view.forecast
    fight = matchup.fight
    first, *others = [sentence(unmarked(side_words(name_of(side)))[0]) for side in sides(fight.combatants)]
    verb = "wins" if forecast.sides[0].kind is SideKind.SQUAD else "win"
    danger = "stalemate" if forecast.rounds >= MAX_ROUNDS else forecast.danger
    lead = [f"**{sentence(danger)}.** {_length_words(forecast, fight.round > 0)}"]
    lines = [
        f"{safe(name)}: {_percent(side.wins)} to win"
        for name, side in zip(others, forecast.sides[1:], strict=True)
    ]
    lines += _draw_lines(view)
    if matchup.against:
        foes = (foes.name if foes.count == 1 else f"{foes.name} ×{foes.count}" for foes in matchup.against)
        lead.insert(0, f"Against {clip(safe(', '.join(foes)), _LONGEST_LIST)}")
    names, closing = (
        {combatant.id: combatant.name for combatant in fight.combatants},
        "\n".join(_small_print(view)),
    )
    fates = [(names[fate.combatant_id], _fate_words(fate)) for fate in forecast.fates]
    versions = (
        [*lead, *(f"**{short(name, length)}** · {fate}" for name, fate in fates), *lines]
        for length in (50, 12)
    )
    heading = "Forecast" if matchup.against else f"{fight.name} · forecast"
    reply = Reply(rows=_other_rules_row(matchup), private=True)
    reply.embeds = [
        embed(
            f"{first} {verb} {_percent(forecast.wins)} of the time",
            f"{fit(versions, ROOM - size(closing))}\n{closing}",
            author=heading + (" under preset:tuned" if matchup.tuned else ""),
            colour=_COLOURS[forecast.danger],
        )
    ]
    return reply
