"""What every interaction shares: the database, the locks, and whatever works in the background."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from functools import partial
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.game import action
from bot.game.action import Done, Play
from bot.game.core.caller import Caller
from bot.relay.admission import Throttle, UncachedRoles
from bot.relay.background import Background
from bot.relay.clock import Clock, made_at
from bot.relay.message_links import MessageLinks
from bot.relay.refused_forms import RefusedForms
from bot.relay.trackers import Trackers
from bot.rules.cards import Card
from bot.store.database import Database

T = TypeVar("T")
_EDITS_REMEMBERED = 500


class Services:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        rng: Random,
        clock: Clock,
        *,
        per_minute: int,
        pause: float,
    ) -> None:
        """`pause` is the least time between two edits of a tracker, or two batches of links."""
        self.db = db
        self.rng = rng
        self.clock = clock
        self.emoji: dict[Card, str] = {}
        self.commands: dict[str, int] = {}  # each top-level command's id, once Discord has given them
        self.throttle = Throttle(per_minute)
        self.uncached_roles = UncachedRoles(client)
        self.refused_forms = RefusedForms()
        self.background = Background()
        self.links = MessageLinks(db, self.background, pause)
        self.trackers = Trackers(client, db, self.emoji, pause, clock)
        self.job_pauses: set[asyncio.Task[None]] = set()  # of the jobs that failed, and wait to try again
        self.closing = False
        self.out_of_time = False  # an action begun now might never be shown
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._edited_at: OrderedDict[int, float] = OrderedDict()

    def wake_stalled_jobs(self) -> None:
        for pause in self.job_pauses:
            pause.cancel()

    def lock_for(self, key: Hashable) -> asyncio.Lock:
        """Return the lock that goes by this key. It is forgotten once no one holds or awaits it."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def read(self, caller: Caller, play: Play[T], *, long: bool = False) -> Done[T]:
        """Play something that changes nothing. A `long` read runs where it holds up no quick one."""
        read = self.db.read_long if long else self.db.read
        # A table has one read at a time in each queue, so a flood at one delays no other.
        async with self.lock_for((caller.table_id, long)):
            return await read(partial(action.read, caller=caller, rng=self.rng, play=play))

    def note_edit(self, message_id: int) -> None:
        self._edited_at[message_id] = self.clock.now()
        self._edited_at.move_to_end(message_id)
        if len(self._edited_at) > _EDITS_REMEMBERED:
            self._edited_at.popitem(last=False)

    def edited_since(self, message_id: int, interaction_id: int) -> bool:
        """Return whether the bot edited a message after a tap, whose copy of it is then out of date."""
        return self._edited_at.get(message_id, 0) > made_at(interaction_id) + 0.001
