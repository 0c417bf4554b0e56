"""The heaviest things that one person can type or upload."""

import gzip
from pathlib import Path

from benchmarks.bystander import Watched, export_file, import_file, say_yes, upload, watch
from benchmarks.campaign import packed, repeated
from benchmarks.rig import GM, HIGHCARD, PLAYERS, Rig, expect, running
from bot.game.campaign.export_checks import MAX_PARTS, MAX_SUMMARY
from standin.world import Json, User

_LEAVER = User(555_000_111_222_333_444, "Leaver")


async def _typed(rig: Rig) -> list[Watched]:
    slash = rig.discord.slash
    table = await rig.table_in_new_server()
    for number in range(200):
        await expect(slash(GM, table, "weapon add", name=f"{'Ⅷ' * 47}{number}", stats="1d6"), "1d6")
    asked = expect(slash(GM, table, "attack", weapon="Ⅲ" * 50, ac="10"), "no weapon called|could be")
    cases = [await watch(rig, "a near miss among 200 weapons' names", asked)]

    thread = await rig.start_fight(table)
    for player in PLAYERS:
        await expect(slash(player, thread, "initiative join"), player.name)
    await expect(slash(GM, thread, "initiative add", name="Bandit", count=45, hp=9999), "Bandit")
    await expect(slash(GM, thread, "initiative deal"), "is up")
    asked = expect(slash(GM, thread, "hp", who=",".join(["all"] * 500), damage=1), "Bandit|at most")
    cases.append(await watch(rig, "`/hp` on all, 500 times over, in a fight of 50", asked))
    asked = expect(slash(GM, thread, "initiative odds"), "%|too long to forecast")
    cases.append(await watch(rig, "a forecast of a fight of 50", asked))
    return cases


def _holding(export: Json, changes: Json, count: int) -> bytes:
    """Return a file whose whole history is `count` copies of one entry, with these fields changed."""
    entry = export["history"][0] | {"version": 1, "names": []} | changes
    return packed(export | {"history": [entry] * count, "shuffles": []})


async def _refused(rig: Rig, export: Json) -> list[Watched]:
    table = await rig.table_in_new_server()
    names = [f"a a {number}" for number in range(5000)]
    long_entry = {"summary": "a " * 100_000, "others": {str(_LEAVER.id): names}}
    files = {
        "an entry of 990,000 hands": _holding(export, {"hands": [["a", "2H"]] * 990_000}, count=1),
        "120 summaries of 200,000 characters": _holding(export, long_entry, count=120),
        "200 MiB of spaces": gzip.compress(b" " * 200 * 2**20),
    }
    return [
        await watch(rig, f"refusing {what}", upload(rig, table, data, "That file"))
        for what, data in files.items()
    ]


async def _largest_entries(rig: Rig, export: Json) -> Watched:
    table = await rig.table_in_new_server()
    names = ["a " * (number % 24 + 1) + "a" * (number // 24 + 2) for number in range(140)]
    largest = {
        "summary": "a " * (MAX_SUMMARY // 2 - 2500) + " ".join(names),
        "others": {str(_LEAVER.id): names},
        "hands": [["a", "2H"]] * MAX_PARTS,
        "luck": [[5, 0, 1, 0]] * MAX_PARTS,
    }
    data = _holding(export, largest, count=120)

    async def import_export_and_forget() -> None:
        await import_file(rig, table, data)
        await export_file(rig, table)
        await say_yes(rig, _LEAVER, rig.discord.slash(_LEAVER, table, "privacy forget-me"), "been deleted")

    what = "import, export and forget-me with 120 of the largest entries allowed"
    return await watch(rig, what, import_export_and_forget())


async def _many_shuffles(rig: Rig, export: Json) -> Watched:
    table = await rig.table_in_new_server()
    long = repeated(export, 37)
    # A secret hand that was dealt at the start and finished at the end.
    draws = [{"entry": 0, "cards": 2}, {"entry": len(long["history"]) - 1, "cards": 1}]
    long["shuffles"][0] |= {"secret": True, "draws": draws}
    data = packed(long)

    async def round_trip() -> None:
        await import_file(rig, table, data)
        await upload(rig, table, await export_file(rig, table), "37,001")

    return await watch(rig, "import, export and preview of 37,000 under `shuffle:always`", round_trip())


async def watch_all(folder: Path, export: Json) -> list[Watched]:
    """`export` is of a campaign that was played under `shuffle:always`."""
    async with running(HIGHCARD, folder) as rig:
        cases = await _typed(rig)
        cases += await _refused(rig, export)
        cases.append(await _largest_entries(rig, export))
        cases.append(await _many_shuffles(rig, export))
    return cases
