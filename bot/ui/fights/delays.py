"""A turn put off, and stepping in to take it."""

from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.delays import SteppedIn, WhichDelay
from bot.game.fights.turns import Delayed
from bot.ui.fights.turns import began_words, with_last_fall
from bot.ui.look import Look
from bot.ui.reply import PRIMARY, Reply, button, in_rows
from bot.ui.results import said, shows, tells
from bot.ui.taps import TapName


class DelayTap(TapName):
    # A fight; on a delay's own message, its slot and its round too.
    STEP_IN = "step-in"


@shows(Delayed)
def _delayed(event: Delayed, look: Look) -> Reply:
    if not event.can_step_in:
        return with_last_fall(f"{event.credit.marked} delayed, and the round ended.", event.then)
    reply = said(f"{event.credit.marked} delayed. Tap Step in to go when the turn under way ends.")
    reply.rows = [[button("Step in", DelayTap.STEP_IN.id(event.fight_id, event.slot, event.round), PRIMARY)]]
    return reply


@tells(Delayed)
def _told_delay(event: Delayed) -> str:
    return f"{event.credit.marked} delayed. {began_words(event.then)}"


@tells(SteppedIn)
def _stepped_in(event: SteppedIn) -> str:
    return f"{event.credit.marked} stepped in, to go after this turn and keep that place."


@shows(WhichDelay)
def _which(asked: WhichDelay, look: Look) -> Reply:
    reply = said("Who steps in?", private=True)
    delays = asked.delays[:MAX_OPTIONS]
    reply.rows = in_rows(
        [button(one.name, DelayTap.STEP_IN.id(asked.fight_id, one.slot, one.round)) for one in delays]
    )
    return reply
