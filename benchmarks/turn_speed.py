"""A turn in a fight of 50 and in a fight of 5, with five effects on each combatant."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import Measured, compared
from benchmarks.rig import GM, TAPPED, Rig, control, expect, interleaved, running
from bot.ui.taps import Tap
from standin.world import Json, Message, User

_SMALL, _LARGE, _TURNS = 5, 50, 200
# Everyone bears all five, for longer than the measure lasts.
_EFFECTS = {
    "Blessing": "+1 attacks, +1 saves",
    "Might": "+4 Strength, +2 damage",
    "Ward": "+2 AC, resist fire 10",
    "Stone skin": "DR 1/silver",
    "Mending": "heals 1 a turn",
}
_SCORES = "10 16 12 10 12 8"


@dataclass
class _FightUnderWay:
    rig: Rig
    message: Message  # with the live controls

    async def _time_tap(self, item: Json, pattern: str, *values: str) -> float:
        sent = await expect(self.rig.discord.tap(GM, self.message, item["custom_id"], *values), pattern)
        self.message = sent.shown[-1]
        return sent.seconds

    async def time_turn(self, number: int) -> float:
        """Attack from the menu, then tap Next. Only bandits are attacked, as they can take it all."""
        menu = control(self.message, Tap.FIRE.id())
        bandits = [option["value"] for option in menu["options"] if option["label"].startswith("Bandit")]
        attack = await self._time_tap(menu, "cards? left", bandits[number % len(bandits)])
        return attack + await self._time_tap(control(self.message, Tap.NEXT.id()), "is up")


async def _start(rig: Rig, combatants: int) -> _FightUnderWay:
    """Deal a fight in which two in five are players' characters, and the rest NPCs with a turn each."""
    slash = rig.discord.slash
    thread = await rig.start_fight(await rig.table_in_new_server())
    players = combatants * 2 // 5
    for number in range(players):
        who = User(100 + number, f"Player {number}")
        name = f"Hero {number}"
        await expect(slash(who, thread, "character create", name=name, method="manual", scores=_SCORES), name)
        await expect(slash(who, thread, "initiative join"), name)
    npcs = slash(
        GM, thread, "initiative add", name="Bandit", count=combatants - players, hp=9999, weapon="1d4"
    )
    await expect(npcs, "Bandit")
    for name, effect in _EFFECTS.items():
        await expect(
            slash(GM, thread, "condition", who="everyone", name=name, effect=effect, rounds=100), name
        )
    dealt = await expect(slash(GM, thread, "initiative deal"), "is up")
    return _FightUnderWay(rig, dealt.shown[-1])


async def measure(folder: Path) -> list[Measured]:
    async with running(TAPPED, folder / "large") as first, running(TAPPED, folder / "small") as second:
        large = await _start(first, _LARGE)
        small = await _start(second, _SMALL)
        medians = await interleaved(large.time_turn, small.time_turn, _TURNS)
    name = f"A turn in a fight of {_LARGE} with {len(_EFFECTS)} effects on each, against a fight of {_SMALL}"
    return [compared(name, *medians, most=3)]
