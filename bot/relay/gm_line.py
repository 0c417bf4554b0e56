"""A private line to a fight's GM.

A bot can message someone privately in a channel only by answering them. So this answers a GM's latest
interaction again, and what cannot be said yet waits for their next.
"""

import logging
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import partial
from random import Random
from typing import NamedTuple

import discord

from bot.game import action
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.game.fights.fight_views import Tracker
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE
from bot.rules.errors import Refusal
from bot.store.database import Database
from bot.ui.fights import tracker_message
from bot.ui.reply import Reply

log = logging.getLogger(__name__)


def _runs_the_fight(scene: Scene) -> bool:
    return scene.is_gm_of("fights", scene.fight_id) if scene.fight_id else scene.is_gm


class _Line(NamedTuple):
    """What is needed of an interaction. The whole of one would keep its message and member in memory."""

    followup: discord.Webhook
    expires_at: datetime
    caller: Caller


class GmLine:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client = client
        self._db = db
        self._lines: dict[int, _Line] = {}  # by user, the latest last
        self._problems: dict[str, bool] = {}  # whether each has been told
        self._cued: Collection[int] = ()
        self._cued_round = 0

    def open(self, interaction: discord.Interaction, caller: Caller) -> None:
        """Send later notes as followups to this interaction.

        It must not be a deferral that is yet to be filled in: a note would fill it, for all to see.
        """
        if interaction.response.is_done():
            self._lines.pop(interaction.user.id, None)
            self._lines[interaction.user.id] = _Line(interaction.followup, interaction.expires_at, caller)

    def report(self, problem: str) -> bool:
        """Queue a problem to be told once. Return False if it was known already."""
        is_new = problem not in self._problems
        self._problems.setdefault(problem, False)
        return is_new

    def withdraw(self, problem: str) -> None:
        self._problems.pop(problem, None)

    async def deliver(self, gm_view: Tracker | None) -> None:
        """Tell a GM of any new problem, and of any hidden NPC whose turn has come up."""
        untold = [problem for problem, told in self._problems.items() if not told]
        if untold and await self._say(Reply(content="\n".join(untold))):
            self._problems.update(dict.fromkeys(untold, True))
        if gm_view is None:
            return
        holding = {lurker.slot for lurker in gm_view.lurkers if lurker.holding}
        is_news = gm_view.round != self._cued_round or holding.difference(self._cued)
        if is_news and await self._say(tracker_message.cue(gm_view)):
            self._cued = holding
            self._cued_round = gm_view.round

    async def _is_seated(self, caller: Caller) -> bool:
        done = await self._db.read(partial(action.read, caller=caller, rng=Random(), play=_runs_the_fight))
        return done.result

    async def _is_still_gm(self, caller: Caller) -> bool:
        if await self._is_seated(replace(caller, role_ids=frozenset())):
            return True
        guild = self._client.get_guild(caller.guild_id or 0)
        if guild is None or not await self._is_seated(caller):
            return False
        # They are GM by a role, and Discord does not tell this bot when someone loses one.
        member = await guild.fetch_member(caller.user_id)
        return await self._is_seated(replace(caller, role_ids=frozenset(role.id for role in member.roles)))

    async def _say(self, reply: Reply) -> bool:
        """Send a note to the latest GM who can be reached. Return whether there was one."""
        for line in reversed(list(self._lines.values())):
            try:
                if discord.utils.utcnow() < line.expires_at and await self._is_still_gm(line.caller):
                    await line.followup.send(ephemeral=True, **message_of(reply))
                    return True
            except (*UNREACHABLE, Refusal) as error:
                log.info("could not reach the GM: %s", error)
        return False
