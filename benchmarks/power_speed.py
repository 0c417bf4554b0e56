"""A power on 25 targets, each of which draws a save, beside a /check."""

from pathlib import Path

from benchmarks.report import Measured, compared
from benchmarks.request_count import wait_for_quiet
from benchmarks.rig import GM, HIGHCARD, PLAYERS, Rig, expect, interleaved, running
from standin.exchange import Exchange
from standin.world import Channel

_TARGETS, _USES = 25, 200
_CASTER = PLAYERS[0]


async def _start(rig: Rig) -> Channel:
    """Deal a fight of one caster against bandits who can take every fireball, and return its thread."""
    slash = rig.discord.slash
    table = await rig.table_in_new_server()
    await rig.make_character(_CASTER, table, "Ada")
    await expect(slash(_CASTER, table, "power add", line="Fireball: 5d6 fire, Reflex 17 half, 999/day"), "15")
    thread = await rig.start_fight(table)
    await expect(slash(_CASTER, thread, "initiative join"), "Ada")
    await expect(slash(GM, thread, "initiative add", name="Bandit", count=_TARGETS, hp=9999), "Bandit")
    await expect(slash(GM, thread, "initiative deal"), "is up")
    return thread


async def _cast(rig: Rig, thread: Channel) -> Exchange:
    sent = rig.discord.slash(_CASTER, thread, "power use", name="Fireball", targets="all NPCs")
    return await expect(sent, f"Bandit {_TARGETS}.*(fails|saves)")


async def measure(folder: Path) -> list[Measured]:
    # Two processes, so that the edits of the fight's tracker never slow a /check down.
    async with running(HIGHCARD, folder / "power") as rig, running(HIGHCARD, folder / "check") as checker:
        thread = await _start(rig)
        await wait_for_quiet(rig.discord.world)
        requests = (await _cast(rig, thread)).requests_to_answer

        async def time_power(number: int) -> float:
            return (await _cast(rig, thread)).seconds

        medians = await interleaved(time_power, checker.time_check, _USES)
    return [
        compared(f"A power on {_TARGETS} targets, median, against a `/check`", *medians, most=10),
        Measured(
            measure="Requests to Discord before that power's result shows",
            figure=str(requests),
            baseline="",
            target="1",
            passed=requests == 1,
        ),
    ]
