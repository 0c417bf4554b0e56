"""A private line to a fight's GM.

A bot can message someone privately in a channel only by answering them. So this answers a GM's latest
interaction again, and what cannot be said yet waits for their next.
"""

import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from datetime import datetime
from functools import partial
from random import Random
from typing import NamedTuple

import discord

from bot.game import action
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.game.fights.tracker import Tracker
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE
from bot.rules.errors import Refusal
from bot.store.database import Database
from bot.ui.fights import tracker
from bot.ui.reply import Reply

log = logging.getLogger(__name__)


def _runs_the_fight(scene: Scene) -> bool:
    return scene.is_gm_of("fights", scene.fight_id) if scene.fight_id else scene.is_gm


async def is_still_gm(db: Database, client: discord.Client, caller: Caller) -> bool:
    async def seated(caller: Caller) -> bool:
        look = partial(action.read, caller=caller, rng=Random(), play=_runs_the_fight)
        return bool((await db.read(look)).result)

    if await seated(replace(caller, role_ids=frozenset())):
        return True
    if not await seated(caller):
        return False
    # They are GM by a role, and Discord does not tell this bot when someone loses one.
    member = await client.http.get_member(caller.guild_id or 0, caller.user_id)
    return await seated(replace(caller, role_ids=frozenset(map(int, member["roles"]))))


class _Line(NamedTuple):
    """What is needed of an interaction. The whole of one would keep its message and member in memory."""

    followup: discord.Webhook
    expires_at: datetime
    caller: Caller | None


class GmLine:
    def __init__(self, is_gm: Callable[[Caller], Awaitable[bool]] | None = None) -> None:
        """`is_gm` is asked before each message, as a seat can be lost while a line is open."""
        self._is_gm = is_gm
        self._lines: dict[int, _Line] = {}  # by user, the latest last
        self._problems: dict[str, bool] = {}  # whether each has been told
        self._cued: Collection[int] = ()
        self._cued_round = 0

    def open(self, interaction: discord.Interaction, caller: Caller | None = None) -> None:
        """Never give it a deferral that is yet to be filled in: the note would fill it, for all to see."""
        if interaction.response.is_done():
            self._lines.pop(interaction.user.id, None)
            self._lines[interaction.user.id] = _Line(interaction.followup, interaction.expires_at, caller)

    def report(self, problem: str) -> bool:
        """False if it was known already: each is told once."""
        is_new = problem not in self._problems
        self._problems.setdefault(problem, False)
        return is_new

    def withdraw(self, problem: str) -> None:
        self._problems.pop(problem, None)

    async def deliver(self, gm_view: Tracker | None) -> None:
        untold = [problem for problem, told in self._problems.items() if not told]
        if untold and await self._say(Reply(content="\n".join(untold))):
            self._problems.update(dict.fromkeys(untold, True))
        if gm_view:
            holding = {one.slot for one in gm_view.lurkers if one.holding}
            if (gm_view.round != self._cued_round or holding.difference(self._cued)) and await self._say(
                tracker.cue(gm_view)
            ):
                self._cued, self._cued_round = holding, gm_view.round

    async def _is_open(self, line: _Line) -> bool:
        if discord.utils.utcnow() >= line.expires_at:
            return False
        return self._is_gm is None or line.caller is None or await self._is_gm(line.caller)

    async def _say(self, reply: Reply) -> bool:
        for line in reversed(list(self._lines.values())):
            try:
                if await self._is_open(line):
                    await line.followup.send(ephemeral=True, **message_of(reply))
                    return True
            except (*UNREACHABLE, Refusal) as error:
                log.info("could not reach the GM: %s", error)
        return False
