"""A campaign that is really played, and its export repeated to any length."""

import gzip
import json
from pathlib import Path
from random import Random

from benchmarks.bystander import export_file
from benchmarks.rig import GM, HIGHCARD, PLAYERS, Rig, expect, running
from standin.world import Channel, Json

ENTRIES = 1000
_GANGS = ("Rustler", "Deputy", "Claim jumper", "Pinkerton", "Train robber")
_DEEDS = ("Climb", "Spot", "Bluff", "Ride", "Track", "Pick the lock of", "Search", "Sneak past", "Listen at")
_THINGS = ("the bank", "the ridge", "the sheriff", "the mine", "the stagecoach", "the back room", "the herd")
_CHECKS_IN_A_SCENE, _TURNS_IN_A_SCENE = 25, 25


async def _play_checks(rig: Rig, table: Channel, rng: Random) -> None:
    for _ in range(_CHECKS_IN_A_SCENE):
        check = rig.discord.slash(
            rng.choice(PLAYERS),
            table,
            "check",
            dc=str(rng.choice((10, 12, 15, 20, 25))),
            bonus=rng.randint(-1, 8),
            label=f"{rng.choice(_DEEDS)} {rng.choice(_THINGS)}",
            secret=rng.random() < 0.03,
        )
        await expect(check, "Success|Failure")


async def _play_a_fight(rig: Rig, table: Channel, rng: Random) -> None:
    slash = rig.discord.slash
    thread = await rig.start_fight(table)
    for player in PLAYERS:
        await expect(slash(player, thread, "initiative join"), "Hero")
    gang = rng.choice(_GANGS)
    await expect(slash(GM, thread, "initiative add", name=gang, count=3, hp=999, weapon="Revolver"), gang)
    turn = (await expect(slash(GM, thread, "initiative deal"), "is up")).shown[-1]
    for _ in range(_TURNS_IN_A_SCENE):
        who = next((player for player in PLAYERS if player.id in turn.pinged), GM)
        target = "Hero 0" if who is GM else f"{gang} {rng.randint(1, 3)}"
        await slash(who, thread, "attack", target=target).answered()  # refused if the gun has jammed
        passed = slash(GM, thread, "initiative next")
        turn = (await expect(passed, "is up")).shown[-1]
    await expect(slash(GM, thread, "initiative end"), "is over")


async def play(folder: Path, *, shuffle: str | None = None) -> Json:
    """Play checks and fights at the first table of a database in `folder`.

    Return its export, cut to exactly ENTRIES entries. `shuffle` is the house rule.
    """
    rng = Random(1)
    async with running(HIGHCARD, folder) as rig:
        slash = rig.discord.slash
        table = rig.tables[0]
        await slash(GM, table, "table gm").answered()
        if shuffle:
            await expect(slash(GM, table, "table settings", shuffle=shuffle), shuffle)
        for number, player in enumerate(PLAYERS):
            await rig.make_character(player, table, f"Hero {number}")
            await expect(slash(player, table, "character edit", hp=9999), "Hero")
        # A turn is logged even if its attack is refused.
        for _ in range(ENTRIES // (_CHECKS_IN_A_SCENE + _TURNS_IN_A_SCENE)):
            await _play_checks(rig, table, rng)
            await _play_a_fight(rig, table, rng)
        export: Json = json.loads(await export_file(rig, table))
    assert len(export["history"]) >= ENTRIES
    shuffles = [
        shuffled
        for shuffled in export["shuffles"]
        if all(draw["entry"] < ENTRIES for draw in shuffled["draws"])
    ]
    return export | {"history": export["history"][:ENTRIES], "shuffles": shuffles}


def repeated(export: Json, times: int) -> Json:
    """Return the export with its history played this many times, too far apart for gzip to notice."""
    shuffles = []
    for lap in range(times):
        offset = lap * len(export["history"])
        for shuffled in export["shuffles"]:
            draws = [draw | {"entry": draw["entry"] + offset} for draw in shuffled["draws"]]
            shuffles.append(shuffled | {"draws": draws})
    return export | {"history": export["history"] * times, "shuffles": shuffles}


def packed(export: Json) -> bytes:
    text = json.dumps(export, separators=(",", ":"), ensure_ascii=False)
    return gzip.compress(text.encode(), compresslevel=6)


def entries_in(file: bytes) -> int:
    is_gzipped = file.startswith(b"\x1f\x8b")
    return len(json.loads(gzip.decompress(file) if is_gzipped else file)["history"])
