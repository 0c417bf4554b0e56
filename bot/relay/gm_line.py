"""A private line to a fight's GM.

A bot can message someone privately in a channel only by answering them. So this answers the GM's latest
interaction again, and what cannot be said yet waits for their next.
"""

import logging

import discord

from bot.play.tracker import Tracker
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE
from bot.ui import tracker
from bot.ui.reply import Reply

log = logging.getLogger(__name__)


class GmLine:
    def __init__(self) -> None:
        self._line: discord.Webhook | None = None
        self._open_until = discord.utils.utcnow()
        self._problems: dict[str, bool] = {}  # whether each has been told
        self._cued: set[int] = set()
        self._cued_round = 0

    def open(self, interaction: discord.Interaction) -> None:
        if interaction.response.is_done():
            self._line, self._open_until = interaction.followup, interaction.expires_at

    def report(self, problem: str) -> bool:
        """False if it was known already: each is told once."""
        is_new = problem not in self._problems
        self._problems.setdefault(problem, False)
        return is_new

    async def deliver(self, gm_view: Tracker | None) -> None:
        untold = [problem for problem, told in self._problems.items() if not told]
        if untold and await self._say(Reply(content="\n".join(untold))):
            self._problems.update(dict.fromkeys(untold, True))
        if gm_view:
            holding = {one.slot for one in gm_view.lurkers if one.holding}
            if (gm_view.round != self._cued_round or holding - self._cued) and await self._say(
                tracker.cue(gm_view)
            ):
                self._cued, self._cued_round = holding, gm_view.round

    async def _say(self, reply: Reply) -> bool:
        if self._line is None or discord.utils.utcnow() >= self._open_until:
            return False
        try:
            await self._line.send(ephemeral=True, **message_of(reply))
        except UNREACHABLE as error:
            log.info("could not reach the GM: %s", error)
            return False
        return True
