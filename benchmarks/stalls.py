"""The heaviest things that one person can type or upload."""

import gzip
from pathlib import Path
from typing import Any

from benchmarks.bystander import Bystander, export_file, import_file, outcome, own_table, say_yes, upload
from benchmarks.campaign import GM
from benchmarks.files import packed, played, repeated
from benchmarks.report import Row
from benchmarks.rig import HIGHCARD, PLAYERS, Rig, expect, running
from bot.game.campaign.export_checks import MAX_PARTS, MAX_SUMMARY
from bot.rules.cards import DECK
from bot.rules.characters import MAX_HP
from standin.world import User

_VICTIM = User(555_000_111_222_333_444, "Victim")


async def _typed(bystander: Bystander) -> None:
    rig, slash = bystander.rig, bystander.rig.discord.slash
    table = await own_table(rig)
    for number in range(200):
        await expect(slash(GM, table, "weapon add", name=f"{'Ⅷ' * 47}{number}", stats="1d6"), "1d6")
    asked = outcome(slash(GM, table, "attack", weapon="Ⅲ" * 50, ac="10"), "no weapon called|could be")
    await bystander.watch("a near miss among 200 weapons named in Roman numerals", asked)

    await expect(slash(GM, table, "initiative start"), "<#")
    (thread,) = rig.discord.world.threads_of(table)
    for player in PLAYERS:
        await expect(slash(player, thread, "initiative join"), player.name)
    await expect(slash(GM, thread, "initiative add", name="Bandit", count=45, hp=MAX_HP), "Bandit")
    await expect(slash(GM, thread, "initiative deal"), "is up")
    asked = outcome(slash(GM, thread, "hp", who=",".join(["all"] * 500), damage=1), "Bandit|at most")
    await bystander.watch("`/hp` on all, 500 times over, in a fight of 50", asked)
    await bystander.watch(
        "a forecast of that fight", outcome(slash(GM, thread, "initiative odds"), "%|fights")
    )


async def _import_and_forget(rig: Rig, data: bytes) -> None:
    table = await own_table(rig)
    await import_file(rig, table, data)
    await export_file(rig, table)
    await say_yes(rig, _VICTIM, rig.discord.slash(_VICTIM, table, "privacy forget-me"), "been deleted")


async def _uploaded(bystander: Bystander, real: dict[str, Any]) -> None:
    rig, victim = bystander.rig, str(_VICTIM.id)
    table, entry = await own_table(rig), real["history"][0] | {"version": 1, "names": []}

    def holding(*entries: dict[str, Any], shuffles: list[Any] | None = None) -> dict[str, Any]:
        return real | {"history": [entry | one for one in entries], "shuffles": shuffles or []}

    long = {"summary": "a " * 100_000, "others": {victim: [f"a a {number}" for number in range(5000)]}}
    for what, data in {
        "an entry of 990,000 hands, and one of a million names": packed(
            holding({"hands": [["a", "2H"]] * 990_000}, {"others": {victim: ["a"] * 10**6}})
        ),
        "a summary of 200,000 characters with 5,000 names": packed(holding(long)),
        "120 such summaries": packed(holding(*[long] * 120)),
        "200 MiB of spaces": gzip.compress(b" " * 200 * 2**20),
    }.items():
        await bystander.watch(f"refusing {what}", upload(rig, table, data, "That file"))

    names = ["a " * (number % 24 + 1) + "a" * (number // 24 + 2) for number in range(140)]
    largest = {
        "summary": "a " * (MAX_SUMMARY // 2 - 2500) + " ".join(names),
        "others": {victim: names},
        "hands": [["a", "2H"]] * MAX_PARTS,
        "luck": [[5, 0, 1, 0]] * MAX_PARTS,
    }
    shuffle = real["shuffles"][0] | {
        "cards": [c.code for c in DECK],
        "draws": [{"entry": 0, "cards": 1}] * 54,
    }
    for what, file in {
        "120 of the largest entries allowed": holding(*[largest] * 120),
        "15,500 shuffles of 54 draws": holding({}, shuffles=[shuffle] * 15_500),
    }.items():
        await bystander.watch(
            f"import, export and forget-me with {what}", _import_and_forget(rig, packed(file))
        )


async def _long_under_always(bystander: Bystander, real: dict[str, Any]) -> None:
    """With a secret hand that was dealt at the start and finished at the end."""
    rig, file = bystander.rig, repeated(real, 37)
    draws = [{"entry": 0, "cards": 2}, {"entry": len(file["history"]) - 1, "cards": 1}]
    file["shuffles"][0] |= {"secret": True, "draws": draws}
    table, data = await own_table(rig), packed(file)

    async def round_trip() -> None:
        await import_file(rig, table, data)
        await upload(rig, table, await export_file(rig, table), "history entries 37,001")

    await bystander.watch("import, export and preview of 37,000 under `shuffle:always`", round_trip())


async def measure(folder: Path) -> list[Row]:
    real = played(folder, 1000, "always")
    async with running(HIGHCARD, folder, 10) as rig:
        bystander = Bystander(rig)
        await _typed(bystander)
        await _uploaded(bystander, real)
        await _long_under_always(bystander, real)
        return await bystander.rows()
