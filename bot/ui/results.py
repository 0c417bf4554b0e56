"""From whatever an action returns to its message, and from an event to its sentence.

Each subject's modules register theirs with `shows` and `tells`, when the package imports them.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.game.core.confirming import AskedAgain
from bot.game.core.events import Event, Notice, Shown, unmarked
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle
from bot.ui.reply import GREY, Reply, embed
from bot.ui.text import fit, safe_prose

F = TypeVar("F", bound=Callable[..., Any])

_MESSAGES: dict[type, Callable[[Any, CardStyle], Reply]] = {}
_SENTENCES: dict[type, Callable[[Any], str]] = {}


def _registering(table: dict[type, Any], shapes: tuple[type, ...]) -> Callable[[F], F]:
    def register(function: F) -> F:
        table.update(dict.fromkeys(shapes, function))
        return function

    return register


def shows(*shapes: type) -> Callable[[F], F]:
    """Register the function that draws these results. A prompt goes by the type of its state."""
    return _registering(_MESSAGES, shapes)


def tells(*shapes: type[Event]) -> Callable[[F], F]:
    """Register the function that words these events for the history.

    That sentence is their message too, unless `shows` gives them another.
    """
    return _registering(_SENTENCES, shapes)


def sentence_of(event: Event) -> str:
    """Return an event's sentence, with the marks that say whose each name is."""
    return _SENTENCES[type(event)](event)


def has_message(result: object) -> bool:
    return type(result) in _MESSAGES


def message_for(result: object, style: CardStyle) -> Reply:
    result = result.view if isinstance(result, Shown) else result
    shape = type(result.state if isinstance(result, Prompt) else result)
    if draw := _MESSAGES.get(shape):
        return draw(result, style)
    assert isinstance(result, Event), f"nothing shows {result!r}"
    return said(sentence_of(result))


def said(sentence: str, *, private: bool = False) -> Reply:
    """Make a message of one or more plain sentences."""
    lines = safe_prose(unmarked(sentence)[0]).split("\n")
    return Reply([embed(None, fit([lines]), colour=GREY)], private=private)


@shows(Notice)
def _notice(result: Notice, style: CardStyle) -> Reply:
    return said(result.text, private=result.private)


@shows(AskedAgain)
def _asked_again(result: AskedAgain, style: CardStyle) -> Reply:
    reply = message_for(result.prompt, style)
    reply.content = "Something has changed since you were asked, so nothing was done. Look again."
    return reply
