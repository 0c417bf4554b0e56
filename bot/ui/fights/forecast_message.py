"""How a fight is likely to go."""

from math import ceil

from bot.game.core.events import unmarked
from bot.game.fights.fight_views import ForecastView, name_of
from bot.rules.fights.fight import Mode
from bot.rules.fights.forecast import Danger, Forecast
from bot.rules.fights.playout import MAX_ROUNDS
from bot.rules.fights.sides import SideKind, sides
from bot.rules.forge import Build, Keyword
from bot.rules.weapons import Weapon
from bot.ui.card_style import CardStyle
from bot.ui.fights.tracker_message import side_words
from bot.ui.reply import GOLD, GREEN, RED, Reply, button, embed
from bot.ui.results import shows
from bot.ui.taps import ForecastTap
from bot.ui.text import ROOM, count, fit, safe, sentence, short, size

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


def _small_print(view: ForecastView) -> list[str]:
    forecast = view.forecast
    played = count(forecast.fights, "fight")
    if forecast.fights < view.wanted:
        played = f"only {played}, as there was no time for {view.wanted:,}"
    standing = [combatant for combatant in view.matchup.fight.combatants if not combatant.is_out]
    caveats = ["-# Everyone makes a full attack on a random enemy. This leaves out tactics, range and magic."]
    if any(_reaches_several(combatant.in_hand) for combatant in standing):
        caveats.append("A blast, a radius or Bladed strikes only one.")
    if any(combatant.hidden for combatant in standing):
        caveats.append("Hidden NPCs are counted.")
    margin = count(ceil(100 * forecast.margin), "point")
    return [f"Margin of error: ±{margin}, from {played}.", " ".join(caveats)]


@shows(ForecastView)
def _forecast(view: ForecastView, style: CardStyle) -> Reply:
    matchup, forecast = view.matchup, view.forecast
    fight, house = matchup.fight, matchup.house
    first, *others = [sentence(unmarked(side_words(name_of(side)))[0]) for side in sides(fight.combatants)]
    verb = "wins" if forecast.sides[0].kind is SideKind.SQUAD else "win"
    danger = "stalemate" if forecast.rounds >= MAX_ROUNDS else forecast.danger
    lead = [f"**{sentence(danger)}.** {_length_words(forecast, fight.round > 0)}"]
    lines = [
        f"{safe(name)}: {_percent(side.wins)} to win"
        for name, side in zip(others, forecast.sides[1:], strict=True)
    ]
    if forecast.draws:
        lines.append(f"No winner, or none in {MAX_ROUNDS} rounds: {_percent(forecast.draws)}")
    names, closing = (
        {combatant.id: combatant.name for combatant in fight.combatants},
        "\n".join(_small_print(view)),
    )
    fates = [
        (names[fate.combatant_id], f"down {_percent(fate.down)} · dead {_percent(fate.dead)}")
        for fate in forecast.fates
    ]
    versions = (
        [*lead, *(f"**{short(name, length)}** · {fate}" for name, fate in fates), *lines]
        for length in (50, 12)
    )
    reply = Reply(private=True)
    reply.embeds = [
        embed(
            f"{first} {verb} {_percent(forecast.wins)} of the time",
            f"{fit(versions, ROOM - size(closing))}\n{closing}",
            author=f"{fight.name} · forecast" + (" under preset:tuned" if matchup.tuned else ""),
            colour=_COLOURS[forecast.danger],
        )
    ]
    if matchup.tuned or house != house.tuned():
        label = "Under this table's rules" if matchup.tuned else "Under preset:tuned"
        reply.rows = [[button(label, ForecastTap.FORECAST.id(matchup.fight_id, int(not matchup.tuned)))]]
    return reply
