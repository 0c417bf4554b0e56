"""A turn passing on. The controls of the next one say the rest."""

from bot.game.fights.turns import (
    DealtInHiding,
    Delayed,
    InitiativeDealt,
    NoOneStanding,
    Refocused,
    TurnBegan,
    WentBack,
)
from bot.ui.fights.controls import end_button
from bot.ui.look import Look
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells


@tells(TurnBegan)
def _began(event: TurnBegan) -> str:
    return f"Round {event.round}: " + (f"{event.up} is up." if event.up else "no one is left standing.")


@shows(TurnBegan, WentBack)
def _only_controls(event: TurnBegan, look: Look) -> Reply:
    return Reply() if event.up else said(_began(event))


@tells(WentBack)
def _went_back(event: WentBack) -> str:
    return f"Went back. {_began(event)}"


def _refocus_words(event: Refocused) -> str:
    return f"{event.credit.marked} refocused, and goes first next round."


@shows(Refocused)
def _refocused(event: Refocused, look: Look) -> Reply:
    return said(_refocus_words(event))


@tells(Refocused)
def _told_refocus(event: Refocused) -> str:
    return f"{_refocus_words(event)} {_began(event.then)}"


def _delay_words(event: Delayed) -> str:
    return f"{event.credit.marked} delayed."


@shows(Delayed)
def _delayed(event: Delayed, look: Look) -> Reply:
    return said(_delay_words(event))


@tells(Delayed)
def _told_delay(event: Delayed) -> str:
    return f"{_delay_words(event)} {_began(event.then)}"


@tells(InitiativeDealt)
def _dealt(event: InitiativeDealt) -> str:
    return f"Initiative was dealt. {_began(event.then)}"


@tells(DealtInHiding)
def _dealt_in_hiding(event: DealtInHiding) -> str:
    return f"{event.who}, hidden, was dealt {event.hand.name}."


@shows(NoOneStanding)
def _offer_to_end(refusal: NoOneStanding, look: Look) -> Reply:
    return Reply(rows=[[end_button(refusal.fight_id)]])
