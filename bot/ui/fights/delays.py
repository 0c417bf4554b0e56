"""Stepping in to take a turn that was put off."""

from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.delays import SteppedIn, WhichDelay
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply, button, in_rows
from bot.ui.results import said, shows, tells
from bot.ui.taps import DelayTap


@tells(SteppedIn)
def _stepped_in(event: SteppedIn) -> str:
    return f"{event.credit.marked} stepped in, to go after this turn and keep that place."


@shows(WhichDelay)
def _which(asked: WhichDelay, style: CardStyle) -> Reply:
    reply = said("Who steps in?", private=True)
    delays = asked.delays[:MAX_OPTIONS]
    reply.rows = in_rows(
        [button(one.name, DelayTap.STEP_IN.id(asked.fight_id, one.slot, one.round)) for one in delays]
    )
    return reply
