"""A turn in a fight of 50 and in a fight of 5."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Row, compared
from benchmarks.rig import HIGHCARD, Rig, expect, interleaved, running
from bot.rules.characters import MAX_HP
from bot.ui.taps import Tap
from standin.world import Json, Message, User

_GM = User(1, "GM", is_admin=True)
_SMALL, _LARGE = 5, 50
_SCORES = "10 16 12 10 12 8"


def _control(message: Message, tap: Tap) -> Json:
    (found,) = (one for one in message.controls if one["custom_id"].startswith(tap.id() + ":"))
    return found


@dataclass
class _Fight:
    rig: Rig
    message: Message  # with the live controls

    async def _tap(self, control: Json, pattern: str, *values: str) -> float:
        sent = await expect(self.rig.discord.tap(_GM, self.message, control["custom_id"], *values), pattern)
        self.message = sent.shown[-1]
        return sent.seconds

    async def turn(self, number: int) -> float:
        """An attack from the menu, then Next. Only bandits are shot, as they can take it all."""
        menu = _control(self.message, Tap.FIRE)
        bandits = [one["value"] for one in menu["options"] if one["label"].startswith("Bandit")]
        attack = await self._tap(menu, "cards? left", bandits[number % len(bandits)])
        return attack + await self._tap(_control(self.message, Tap.NEXT), "is up")


async def _start(rig: Rig, combatants: int) -> _Fight:
    """Two in five are players with characters, and the rest NPCs with a turn each."""
    discord, table, players = rig.discord, rig.tables[0], combatants * 2 // 5
    await discord.slash(_GM, table, "table gm").answered()
    await expect(discord.slash(_GM, table, "initiative start"), "<#")
    (thread,) = discord.world.threads_of(table)
    for number in range(players):
        who, name = User(100 + number, f"Player {number}"), f"Hero {number}"
        made = discord.slash(who, thread, "character create", name=name, method="manual", scores=_SCORES)
        await expect(made, name)
        await expect(discord.slash(who, thread, "initiative join"), name)
    npcs = discord.slash(
        _GM, thread, "initiative add", name="Bandit", count=combatants - players, hp=MAX_HP, weapon="1d4"
    )
    await expect(npcs, "Bandit")
    dealt = await expect(discord.slash(_GM, thread, "initiative deal"), "is up")
    return _Fight(rig, dealt.shown[-1])


async def measure(folder: Path) -> list[Row]:
    async with running(HIGHCARD, folder / "large", 10) as one, running(HIGHCARD, folder / "small", 10) as two:
        large, small = await _start(one, _LARGE), await _start(two, _SMALL)
        medians = await interleaved(large.turn, small.turn, 300)
    return [compared(f"A turn in a fight of {_LARGE}, against a fight of {_SMALL}", *medians, 3)]
