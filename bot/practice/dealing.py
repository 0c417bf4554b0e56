"""Deal me in: a small fight, set up by the same commands that anyone could type."""

import asyncio
import itertools

from simcord import ChannelHandle, MemberActor

from bot.practice.lines import Slip
from bot.practice.table import GLANCE_SECONDS, PracticeTable

_NAMES = ("Ada", "Bo", "Cass", "Doc", "Etta", "Flint", "Gus", "Hattie")
# What each of the two characters is given. The first is whoever asked to be dealt in.
_KITS = (
    ("/weapon equip weapon:Revolver",),
    ("/power add line:Fireball", "/power add line:Cure light wounds"),
)


def _numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number > 1 else name


class FightStarter:
    """Sets up fights. Each ends the one before and has new characters, so no one starts hurt or unarmed."""

    def __init__(self, table: PracticeTable) -> None:
        self._table, self._gm = table, table.room.gm
        self._fight: ChannelHandle | None = None
        self._deals = itertools.count(1)
        self._names = (_numbered(name, lap) for lap in itertools.count(1) for name in _NAMES)
        self._dealing = asyncio.Lock()

    async def deal_in(self, seat: MemberActor) -> ChannelHandle:
        """Start a fight in which this seat is up, and return its thread. The GM can take anyone's turn."""
        async with self._dealing:
            gm, saloon = self._gm, self._table.room.channel
            if self._fight and self._fight.id in self._channels():
                await self._run(gm, self._fight, "/initiative end")
            first, second = sorted(self._table.room.players, key=lambda player: player is not seat)[:2]
            for player, kit in zip((first, second), _KITS, strict=True):
                create = f"/character create name:{await self._free_name()} method:manual"
                await self._run(player, saloon, f"{create} scores:10 14 12 10 12 10")
                await self._run(player, saloon, "/character edit hp:14 attack:2")
                for line in kit:
                    await self._run(player, saloon, line)

            fight = self._fight = await self._start()
            # Dealt alone, the first player is up whatever the cards. The others come as latecomers.
            await self._run(first, fight, "/initiative join")
            await self._run(gm, fight, "/initiative deal")
            await self._run(second, fight, "/initiative join")
            await self._run(gm, fight, "/initiative add name:Bandit count:2 hp:16 weapon:Revolver")
            if not self._table.messages(seat, fight)[-1].components:
                await self._run(seat, fight, "/initiative show")
            return fight

    def _channels(self) -> dict[int, ChannelHandle]:
        return {channel.id: channel for channel in self._table.channels(self._gm)}

    async def _run(self, seat: MemberActor, channel: ChannelHandle, line: str) -> None:
        sent = await self._table.send(seat, channel, line)
        async with asyncio.timeout(60):
            while sent.loading:  # noqa: ASYNC110 (the simulator has no event for it)
                await asyncio.sleep(GLANCE_SECONDS)

    async def _free_name(self) -> str:
        while True:
            name, saloon = next(self._names), self._table.room.channel
            known = await self._table.autocomplete(self._gm, saloon, "character show", "name", name, {})
            if all(choice["value"].casefold() != name.casefold() for choice in known):
                return name

    async def _start(self) -> ChannelHandle:
        saloon, before, number = self._table.room.channel, self._channels(), next(self._deals)
        start = f"/initiative start name:{_numbered('High Noon', number)}"
        # The second try is for a GM who has given the seat away.
        for lines in ([start], [f"/table gm add:@{self._gm.name}", start]):
            for line in lines:
                await self._run(self._gm, saloon, line)
            if opened := [channel for key, channel in self._channels().items() if key not in before]:
                return opened[0]
        raise Slip(f"The fight could not start. The GM's seat shows why, in #{saloon.name}.")
