"""A turn passing on. The controls of the next one say the rest."""

from bot.game.fights.turns import (
    DealtInHiding,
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
    return f"Round {event.round}: {event.up} is up."


@shows(TurnBegan, WentBack)
def _only_controls(event: TurnBegan, look: Look) -> Reply:
    return Reply()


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


@tells(InitiativeDealt)
def _dealt(event: InitiativeDealt) -> str:
    return f"Initiative was dealt. {_began(event.then)}"


@tells(DealtInHiding)
def _dealt_in_hiding(event: DealtInHiding) -> str:
    return f"{event.who}, hidden, was dealt {event.hand.name}."


@shows(NoOneStanding)
def _offer_to_end(refusal: NoOneStanding, look: Look) -> Reply:
    return Reply(rows=[[end_button(refusal.fight_id)]])
