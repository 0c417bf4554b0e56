"""Telling the second half of a double tap from a tap that was meant.

A step in a button's id stops a second tap on the old button. By then, though, the bot has often drawn a new
Hit or Next under the finger, and only the timing shows that no one chose to tap it.
"""

import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from bot.relay.clock import made_at

# For a reply to reach someone, be seen, and have their next tap reach Discord.
REACTION_SECONDS = 0.5
# Slower work has been deferred by now, and may show a button that is meant to be tapped meanwhile.
_LONGEST_ANSWER_SECONDS = 1.5
_PEOPLE_REMEMBERED = 2000


@dataclass
class _Tap:
    control: str
    made_at: float  # by Discord's clock
    arrived_at: float  # by time.monotonic
    answered_at: float | None = None

    @property
    def answer_seconds(self) -> float:
        """How long the answer took, or has taken so far."""
        return min((self.answered_at or time.monotonic()) - self.arrived_at, _LONGEST_ANSWER_SECONDS)


def _control_of(interaction: discord.Interaction) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))


class DoubleTaps:
    """Remembers each person's last tap. With a `reaction` of 0, every tap counts."""

    def __init__(self, reaction: float) -> None:
        self.reaction = reaction
        self._last: OrderedDict[int, _Tap] = OrderedDict()  # by person, the oldest first

    def is_second_half(self, interaction: discord.Interaction) -> bool:
        """Return whether a button was tapped again, or where it was redrawn, too soon to have been seen."""
        last, message = self._last.get(interaction.user.id), interaction.message
        is_button = dict(interaction.data or {}).get("component_type") == discord.ComponentType.button.value
        if not (self.reaction and is_button and last and message):
            return False
        drawn_at = (message.edited_at or message.created_at).timestamp()
        if drawn_at < last.made_at and _control_of(interaction) != last.control:
            return False
        return made_at(interaction.id) - last.made_at < last.answer_seconds + self.reaction

    @contextmanager
    def answering(self, interaction: discord.Interaction) -> Iterator[None]:
        """Note a tap, and how long the block takes to answer it."""
        tap = _Tap(_control_of(interaction), made_at(interaction.id), arrived_at=time.monotonic())
        self._last[interaction.user.id] = tap
        self._last.move_to_end(interaction.user.id)
        if len(self._last) > _PEOPLE_REMEMBERED:
            self._last.popitem(last=False)
        try:
            yield
        finally:
            tap.answered_at = time.monotonic()
