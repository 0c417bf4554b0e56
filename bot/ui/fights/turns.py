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
from bot.ui.card_style import CardStyle
from bot.ui.fights.controls import end_button
from bot.ui.reply import PRIMARY, Reply, button
from bot.ui.results import said, sentence_of, shows, tells
from bot.ui.taps import DelayTap

_TOO_FAR = (
    "That turn is too old to put back whole: burning, bleeding and conditions' rounds stay as they are."
)


@tells(TurnBegan)
def began_words(event: TurnBegan) -> str:
    return f"Round {event.round}: " + (f"{event.up} is up." if event.up else "no one is left standing.")


def with_last_fall(sentence: str, then: TurnBegan) -> Reply:
    """With no one up there is no turn's message to say why, so this one does."""
    rest = [] if then.up else [*map(sentence_of, then.befell), began_words(then)]
    return said("\n".join(filter(None, [sentence, *rest])))


@shows(TurnBegan)
def _only_controls(event: TurnBegan, style: CardStyle) -> Reply:
    return Reply() if event.up else with_last_fall("", event)


@shows(WentBack)
def _back(event: WentBack, style: CardStyle) -> Reply:
    return _only_controls(event, style) if event.remembered else with_last_fall(_TOO_FAR, event)


@tells(WentBack)
def _went_back(event: WentBack) -> str:
    return f"Went back. {began_words(event)}" + f" {_TOO_FAR}" * (not event.remembered)


def _refocus_words(event: Refocused) -> str:
    return f"{event.credit.marked} refocused, and goes first next round."


@shows(Refocused)
def _refocused(event: Refocused, style: CardStyle) -> Reply:
    return with_last_fall(_refocus_words(event), event.then)


@tells(Refocused)
def _told_refocus(event: Refocused) -> str:
    return f"{_refocus_words(event)} {began_words(event.then)}"


@tells(InitiativeDealt)
def _dealt(event: InitiativeDealt) -> str:
    return f"Initiative was dealt. {began_words(event.then)}"


@tells(DealtInHiding)
def _dealt_in_hiding(event: DealtInHiding) -> str:
    return f"{event.who}, hidden, was dealt {event.hand.name}."


@shows(NoOneStanding)
def _offer_to_end(refusal: NoOneStanding, style: CardStyle) -> Reply:
    return Reply(rows=[[end_button(refusal.fight_id)]])


@shows(Delayed)
def _delayed(event: Delayed, style: CardStyle) -> Reply:
    if not event.can_step_in:
        return with_last_fall(f"{event.credit.marked} delayed, and the round ended.", event.then)
    reply = said(f"{event.credit.marked} delayed. Tap Step in to go when the turn under way ends.")
    reply.rows = [[button("Step in", DelayTap.STEP_IN.id(event.fight_id, event.slot, event.round), PRIMARY)]]
    return reply


@tells(Delayed)
def _told_delay(event: Delayed) -> str:
    return f"{event.credit.marked} delayed. {began_words(event.then)}"
