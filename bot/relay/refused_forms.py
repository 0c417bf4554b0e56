"""What was typed in forms that were refused.

Discord cannot answer a form with a form, so the refusal carries a button that opens it again. A refusal
stores nothing, and may be because nothing can be stored, so the text waits in memory.
"""

from typing import Any

import discord

from bot.rules.errors import Stale
from bot.ui.forms import make_form
from bot.ui.reply import PRIMARY, Row, button
from bot.ui.taps import Tap, read_id

MAX_KEPT = 200  # people; each has only their latest


def filled_in(interaction: discord.Interaction) -> dict[str, str]:
    """Return a form's text inputs, by their ids."""
    data: dict[str, Any] = dict(interaction.data or {})
    inputs = (label["component"] for label in data["components"])
    return {field["custom_id"]: field.get("value") or "" for field in inputs}


class RefusedForms:
    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, discord.ui.Modal]] = {}  # by person, the oldest first

    def keep(self, interaction: discord.Interaction) -> list[Row]:
        """Remember a refused form as it was typed, and return the rows that offer it again."""
        parsed = read_id(str(dict(interaction.data or {}).get("custom_id")))
        if parsed is None or interaction.type is not discord.InteractionType.modal_submit:
            return []
        tap, numbers = parsed
        self.forget(interaction.user.id)
        form = make_form(tap, *numbers, texts=filled_in(interaction))
        self._latest[interaction.user.id] = (interaction.id, form)
        if len(self._latest) > MAX_KEPT:
            self.forget(next(iter(self._latest)))
        return [[button("Reopen the form", Tap.REOPEN.id(interaction.id), PRIMARY)]]

    def reopen(self, user_id: int, interaction_id: int) -> discord.ui.Modal:
        """Return the form that this person sent in this interaction."""
        sent_in, form = self._latest.get(user_id, (None, None))
        if form is None or sent_in != interaction_id:
            raise Stale("Only your latest refused form is kept, until the bot restarts. Open a new one.")
        return form

    def forget(self, user_id: int) -> None:
        self._latest.pop(user_id, None)
