"""What befell combatants between one turn and the next."""

from collections.abc import Iterable

from bot.game.core.events import Event, unmarked
from bot.game.fights.between import Bled, Burned, DealtAgain, WoreOff
from bot.ui.card_style import card_text
from bot.ui.people import names_of
from bot.ui.results import sentence_of, tells
from bot.ui.text import fit, safe

_ROOM = 900  # it shares a message with a result and the turn


def between_text(events: Iterable[Event]) -> str:
    """For the turn's message: a line for each, safe to show. Empty if there are none."""
    return fit([[safe(unmarked(sentence_of(event))[0]) for event in events]], _ROOM)


@tells(WoreOff)
def _wore_off(event: WoreOff) -> str:
    return (
        f"{names_of(event.bearers)} {'is' if len(event.bearers) == 1 else 'are'} no longer {event.condition}."
    )


@tells(Burned)
def _burned(event: Burned) -> str:
    did = "regained hit points" if event.amount < 0 else f"took {event.amount} damage"
    return f"{event.who} {did} ({', '.join(event.causes)}): {event.health}."


@tells(DealtAgain)
def _dealt_again(event: DealtAgain) -> str:
    return f"{event.who} was dealt {' '.join(map(card_text, event.hand.cards))}: {event.hand.name}."


@tells(Bled)
def _bled(event: Bled) -> str:
    did = "stopped bleeding" if event.stable else "lost 1 hit point"
    return f"{event.who} turned {card_text(event.card)} and {did}: {event.health}."
