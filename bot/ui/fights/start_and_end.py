"""A fight begun, moved or over."""

from bot.game.core.events import unmarked
from bot.game.fights.start_and_end import Moved, Recap, Started
from bot.ui.card_style import CardStyle
from bot.ui.fights.order import fit_markup
from bot.ui.fights.squads import side_words
from bot.ui.reply import GOLD, GREY, PRIMARY, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count, safe, short


def started(fight: Started, thread_id: int | None, *, has_tracker: bool) -> Reply:
    """Announce a fight. Where the bot may not be able to post a tracker, this message has its buttons."""
    lines = [f"It runs in <#{thread_id}>." if thread_id else "It runs here."]
    lines.append("Tap Join on the tracker." if has_tracker else "Tap Join below.")
    if fight.new_gm:
        lines.append(f"{safe(fight.new_gm)} is now this table's GM.")
    reply = Reply([embed(f"{fight.name} begins", "\n".join(lines), colour=GOLD)])
    if not has_tracker:
        join = button("Join", Tap.JOIN.id(fight.fight_id), PRIMARY)
        reply.rows.append([join, button("Deal", Tap.DEAL.id(fight.fight_id))])
    return reply


def _winner_words(ended: Recap) -> str:
    return f"Left standing: {side_words(ended.winner)}." if ended.winner else ""


@shows(Recap)
def recap(ended: Recap, style: CardStyle) -> Reply:
    tallies = sorted(ended.tallies, key=lambda one: (one.is_out, -one.damage_dealt))
    lead = [safe(unmarked(_winner_words(ended))[0])] if ended.winner else []
    versions = (
        lead + [f"{b}{short(one.name, n)}{b} · {one.health} · dealt {one.damage_dealt}" for one in tallies]
        for n in (50, 24, 12)
        for b in ("**", "")
    )
    title = f"{ended.name} is over" + (f" after {count(ended.rounds, 'round')}" if ended.rounds else "")
    return Reply([embed(title, fit_markup(versions), colour=GREY)])


@tells(Started)
def _started(event: Started) -> str:
    return f"{event.by} started a fight{' and became the GM' if event.new_gm else ''}: {event.name}."


@tells(Moved)
def _moved(event: Moved) -> str:
    return f"{event.name} goes on here."


@tells(Recap)
def _ended(event: Recap) -> str:
    when = f" in round {event.rounds}" if event.rounds else ""
    return f"{event.name} ended{when}. {_winner_words(event)}".strip()
