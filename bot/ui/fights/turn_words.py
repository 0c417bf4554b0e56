"""A turn passing on, what befalls combatants meanwhile, and the reminder to whoever is up."""

from bot.game.core.events import theirs
from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.between_turns import Bled, Burned, DealtAgain, HealthPutBack, TurnsLost, WoreOff
from bot.game.fights.nudges import Nudge, NudgeWait, NudgeWaitSet
from bot.game.fights.taking_turns import (
    DealtInHiding,
    Delayed,
    InitiativeDealt,
    NoOneStanding,
    Refocused,
    SteppedIn,
    TurnBegan,
    WentBack,
    WhichDelay,
)
from bot.ui.card_style import CardStyle, card_text
from bot.ui.effect_words import bearing_words
from bot.ui.fights.turn_controls import end_button
from bot.ui.people import names_of
from bot.ui.reply import PRIMARY, Reply, button, in_rows
from bot.ui.results import said, sentence_of, shows, tells
from bot.ui.taps import DelayTap
from bot.ui.text import count, safe

_TOO_FAR = (
    "That turn is too old to put back whole: burning, bleeding and conditions' rounds stay as they are."
)


@tells(TurnBegan)
def began_words(event: TurnBegan) -> str:
    return f"Round {event.round}: " + (f"{event.up} is up." if event.up else "no one is left standing.")


def with_last_fall(sentence: str, then: TurnBegan) -> Reply:
    """Return a message with this sentence. If no one is up it also says why, as no turn's message will."""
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
    words = f"Went back. {began_words(event)}"
    return words if event.remembered else f"{words} {_TOO_FAR}"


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


@tells(SteppedIn)
def _stepped_in(event: SteppedIn) -> str:
    return f"{event.credit.marked} stepped in, to go after this turn and keep that place."


@shows(WhichDelay)
def _which(asked: WhichDelay, style: CardStyle) -> Reply:
    reply = said("Who steps in?", private=True)
    delays = asked.delays[:MAX_OPTIONS]
    reply.rows = in_rows(
        [
            button(candidate.name, DelayTap.STEP_IN.id(asked.fight_id, candidate.slot, candidate.round))
            for candidate in delays
        ]
    )
    return reply


@tells(WoreOff)
def _wore_off(event: WoreOff) -> str:
    words = bearing_words(event.condition, len(event.bearers), ended=True)
    owners = [bearer.user_id for bearer in event.bearers]
    return f"{names_of(event.bearers)} {theirs(words, *owners, stand_in='lost a condition')}."


@tells(Burned)
def _burned(event: Burned) -> str:
    causes = theirs(", ".join(event.causes), event.who.user_id, stand_in="an effect")
    if event.amount < 0:
        did = "regained hit points and got up" if event.rose else "regained hit points"
        return f"{event.who} {did} ({causes}): {event.health}."
    if not event.stopped:
        return f"{event.who} took {event.amount} damage ({causes}): {event.health}."
    # The figure would give an NPC's defences away.
    share = "all" if event.stopped == event.amount else "some"
    stopped = event.stopped if event.who.user_id else share
    return f"{event.who} was dealt {event.amount} damage ({causes}), {stopped} of it stopped: {event.health}."


@tells(TurnsLost)
def _turns_lost(event: TurnsLost) -> str:
    cause = theirs(event.cause, *(loser.user_id for loser in event.losers), stand_in="an effect")
    return f"{names_of(event.losers)} lost a turn ({cause})."


@tells(HealthPutBack)
def _put_back(event: HealthPutBack) -> str:
    what = "damage to" if event.was_damage else "healing of"
    return f"The {what} {event.who} was taken back: {event.health}."


@tells(DealtAgain)
def _dealt_again(event: DealtAgain) -> str:
    return f"{event.who} was dealt {' '.join(map(card_text, event.hand.cards))}: {event.hand.name}."


@tells(Bled)
def _bled(event: Bled) -> str:
    did = "stopped bleeding" if event.stable else "lost 1 hit point"
    return f"{event.who} turned {card_text(event.card)} and {did}: {event.health}."


def _wait_words(wait: int) -> str:
    hours, minutes = divmod(wait, 60)
    return " ".join(count(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number)


@tells(NudgeWaitSet)
def _setting(wait: NudgeWait | NudgeWaitSet) -> str:
    if not wait.minutes:
        return "No one is nudged in this fight."
    return f"Whoever is up is nudged once, after {_wait_words(wait.minutes)} with nothing done."


@shows(NudgeWait)
def _as_it_is(wait: NudgeWait, style: CardStyle) -> Reply:
    example = (
        "/initiative nudge hours:0 turns that off." if wait.minutes else "Try /initiative nudge hours:24."
    )
    return said(f"{_setting(wait)} {example}", private=True)


def reminder(nudge: Nudge) -> Reply:
    reply = Reply()
    reply.call_on(
        nudge.user_id, f"it is still {safe(nudge.name)}'s turn, after {_wait_words(nudge.minutes)}."
    )
    return reply
