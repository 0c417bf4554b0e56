"""A fight begun, moved or over, and who joined or left it."""

from bot.game.core.events import unmarked
from bot.game.fights.joining import CameOut, Joined, LeftFight, NpcsAdded
from bot.game.fights.start_and_end import FightMoved, FightStarted, Recap
from bot.ui.card_style import CardStyle
from bot.ui.creatures.npc_messages import figures_words
from bot.ui.fights.tracker_message import fit_markup, side_words
from bot.ui.people import names_of
from bot.ui.reply import GOLD, GREY, PRIMARY, Reply, button, embed
from bot.ui.results import said, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count, safe, short


def started(fight: FightStarted, thread_id: int | None, *, has_tracker: bool) -> Reply:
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
    tallies = sorted(ended.tallies, key=lambda combatant: (combatant.is_out, -combatant.damage_dealt))
    lead = [safe(unmarked(_winner_words(ended))[0])] if ended.winner else []
    versions = (
        lead
        + [
            f"{bold}{short(tally.name, length)}{bold} · {tally.health} · dealt {tally.damage_dealt}"
            for tally in tallies
        ]
        for length in (50, 24, 12)
        for bold in ("**", "")
    )
    title = f"{ended.name} is over" + (f" after {count(ended.rounds, 'round')}" if ended.rounds else "")
    return Reply([embed(title, fit_markup(versions), colour=GREY)])


@tells(FightStarted)
def _fight_started(event: FightStarted) -> str:
    return f"{event.by} started a fight{' and became the GM' if event.new_gm else ''}: {event.name}."


@tells(FightMoved)
def _moved(event: FightMoved) -> str:
    return f"{event.name} goes on here."


@tells(Recap)
def _ended(event: Recap) -> str:
    when = f" in round {event.rounds}" if event.rounds else ""
    return f"{event.name} ended{when}. {_winner_words(event)}".strip()


def _hand_words(hand: str | None) -> str:
    return f" with {hand}" if hand else ""


@tells(Joined)
def _joined(event: Joined) -> str:
    return f"{event.credit.marked} joined the fight{_hand_words(event.hand)}."


@tells(NpcsAdded)
def arrival_words(event: NpcsAdded) -> str:
    hidden = ", hidden" if event.is_secret else ""
    squad = f", in {event.player}'s squad" if event.player else ""
    return f"{names_of(event.newcomers)} joined the fight{_hand_words(event.hand)}{hidden}{squad}."


def gm_words(event: NpcsAdded) -> str:
    notes = [
        f"{f'{number} × ' if number > 1 else ''}{npc.name}: {figures_words(npc)}"
        for npc, number in zip(event.models, event.counts, strict=True)
    ]
    notes += event.remarks
    if event.kept:
        notes.append("Saved for later.")
    return " ".join([*notes, *(f"The hidden {was} is now {now}." for was, now in event.renamed)])


@shows(NpcsAdded)
def _added(event: NpcsAdded, style: CardStyle) -> Reply:
    if event.is_secret:
        return said(f"{arrival_words(event)} {gm_words(event)}")
    # Anyone can open a public command and read the hit points typed in it, so the private reply goes first.
    reply = said(arrival_words(event))
    if event.player and event.player.user_id:
        reply.call_on(
            event.player.user_id, "these are yours to play. My squad, on the tracker, has their figures."
        )
    reply.aside = said(gm_words(event), private=True)
    return reply


@tells(LeftFight)
def _left(event: LeftFight) -> str:
    return f"{names_of(event.leavers)} left the fight."


@tells(CameOut)
def _came_out(event: CameOut) -> str:
    return f"{names_of(event.shown)} came out of hiding."
