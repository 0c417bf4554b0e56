"""How many requests the bot makes to Discord before a result shows. Each costs a player a round trip."""

import asyncio
import sys
from pathlib import Path

from benchmarks.report import Measured
from benchmarks.rig import GM, IDLE, PLAYERS, TAPPED, Rig, control, expect, running
from bot.ui.taps import CheckTap, Tap
from standin.payloads import Value
from standin.world import Channel, Message, User, World

_QUIET_SECONDS = 2.3  # longer than the pause between two edits of a tracker


async def wait_for_quiet(world: World) -> None:
    """Wait until the bot's background work has stopped making requests."""
    while True:
        before = world.requests
        await asyncio.sleep(_QUIET_SECONDS)
        if world.requests == before:
            return


class _RequestCounter:
    """Plays one action at a time, each after the last one's background work is over."""

    def __init__(self, rig: Rig) -> None:
        self._discord = rig.discord
        self.by_action: dict[str, int] = {}

    async def slash(
        self, who: User, where: Channel, command: str, pattern: str, /, **options: Value
    ) -> Message:
        sent = await expect(self._discord.slash(who, where, command, **options), pattern)
        self.by_action[f"/{command}"] = sent.requests_to_answer
        return sent.shown[-1]

    async def tap(self, action: str, who: User, message: Message, tap: str, pattern: str) -> Message:
        """Tap a button, or pick the first choice of a menu."""
        item = control(message, tap)
        values = [option["value"] for option in item.get("options", [])[:1]]
        sent = await expect(self._discord.tap(who, message, item["custom_id"], *values), pattern)
        self.by_action[action] = sent.requests_to_answer
        return sent.shown[-1]


async def _count_ours(rig: Rig) -> dict[str, int]:
    counter = _RequestCounter(rig)
    slash = rig.discord.slash
    player = PLAYERS[0]
    table = await rig.table_in_new_server()
    await rig.make_character(player, table, "Ada")
    await wait_for_quiet(rig.discord.world)

    check = await counter.slash(player, table, "check", "Success|Failure", dc="15")
    await counter.tap("Again", player, check, CheckTap.AGAIN.id(), "Success|Failure")
    await counter.slash(player, table, "roll", "2d6", dice="2d6")
    ask = await expect(slash(GM, table, "ask", dc="15", who="Ada"), "Ada")
    await counter.tap("answering an ask", player, ask.shown[-1], Tap.ANSWER.id(), "cards? left")
    await counter.slash(PLAYERS[1], table, "blackjack-save", "cards? left", dc="15")

    thread = await rig.start_fight(table)
    await expect(slash(GM, thread, "initiative add", name="Bandit", hp=999), "Bandit")
    await wait_for_quiet(rig.discord.world)
    tracker = next(message for message in rig.discord.world.history(thread) if message.pinned)
    await counter.tap("Join", player, tracker, Tap.JOIN.id(), "Ada")
    turn = (await expect(slash(GM, thread, "initiative deal"), "is up")).shown[-1]
    await wait_for_quiet(rig.discord.world)
    turn = await counter.tap("an attack from the menu", GM, turn, Tap.FIRE.id(), "cards? left")
    await wait_for_quiet(rig.discord.world)
    await counter.tap("Next", GM, turn, Tap.NEXT.id(), "is up")
    await wait_for_quiet(rig.discord.world)
    await counter.slash(GM, thread, "hp", "Bandit", who="Bandit", damage=1)
    await wait_for_quiet(rig.discord.world)
    await counter.slash(GM, thread, "attack", "cards? left", as_="Bandit", target="Ada")
    return counter.by_action


async def measure(folder: Path) -> list[Measured]:
    async with running(TAPPED, folder) as bot:
        ours = await _count_ours(bot)
    async with running(IDLE, folder) as idle:
        theirs = (await expect(idle.send_check(0), "Success")).requests_to_answer
    for action, requests in ours.items():
        print(f"  {action}: {requests}", file=sys.stderr)
    most = max(ours.values())
    return [
        Measured(
            measure=f"Most requests to Discord before a result shows, of the {len(ours)} commonest actions",
            figure=str(most),
            baseline=str(theirs),
            target="1",
            passed=most == 1,
        )
    ]
