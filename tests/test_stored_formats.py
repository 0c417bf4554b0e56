"""What every released format stored still opens, whole. Never edit data/format-*: add the next beside it."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from bot.game import action
from bot.game.cards import asks, reveals
from bot.game.cards.blackjack_saves import Move
from bot.game.core import undo
from bot.game.core.caller import Caller
from bot.game.core.events import unmarked
from bot.game.creatures import character_creation
from bot.game.fights import fight_views, tapped_attacks
from bot.game.fights.taking_turns import Control
from bot.game.weapons import forging
from bot.rules.fights.fight import Mode
from bot.store.database import Database
from bot.store.format_2 import with_effects_as_clauses
from bot.ui.results import sentence_of
from tests import whole_jobs
from tests.game import assert_whole_decks, text_of

FORMATS = sorted((Path(__file__).parent / "data").glob("format-*"))
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def _npc_of_version_1(npc):
    sheet = {key: npc[key] for key in ("initiative", "ac", "hp", "attack")}
    saves = dict.fromkeys(("fortitude", "reflex", "will"), npc["saves"])
    return {"name": npc["name"], "sheet": sheet | saves, "weapon": npc["weapon"]}


def _kept_export(folder):
    """With any field that has since moved in its place of today."""
    kept = json.loads((folder / "export.json").read_bytes())
    if kept.pop("version") == 1:
        kept["npcs"] = [_npc_of_version_1(npc) for npc in kept["npcs"]]
    return with_effects_as_clauses(kept)


def _cut_to(new, old):
    """`new` without the fields that were added after `old` was written."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: _cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [*map(_cut_to, new, old)]
    return new


@each_format
async def test_an_old_database_plays_on(folder, tmp_path):
    path = Path(shutil.copy(folder / "database.sqlite3", tmp_path))
    db = Database(path)
    await db.open()
    try:
        with closing(sqlite3.connect(path)) as raw:
            ((table, thread, gm, fight, step),) = raw.execute(
                "SELECT table_id, channel_id, gm_id, id, step FROM fights"
            )
            prompts = dict(raw.execute("SELECT kind, id FROM prompts"))
            ((secret,),) = raw.execute("SELECT id FROM entries WHERE secret AND kind = 'check'")

        async def play(function, **options):
            caller = Caller(gm, "GM", table, thread, 1)
            work = partial(
                action.act, caller=caller, rng=Random(1), play=partial(function, **options), words=sentence_of
            )
            return (await db.write(work)).result

        kept = _kept_export(folder)
        assert _cut_to(json.loads((await play(whole_jobs.export)).data), kept) == kept
        rows = (await play(fight_views.gm_view)).rows
        assert sorted(row.name for row in rows) == ["Adélaïde", "Bo", "Sniper", "Wolf"]
        assert [row.conditions for row in rows if row.name == "Bo"] == [("prone (2)",)]
        assert (await play(asks.draw_for_the_rest, ask_id=prompts["ask"])).ask.answers[0].is_settled
        assert (await play(asks.play_hand, hand_id=prompts["hand"], step=0, move=Move.STAND)).save.total == 5
        assert (
            await play(character_creation.own_draft, draft_id=prompts["character"], step=0)
        ).state.name == "Di"
        assert (await play(forging.keep, draft_id=prompts["weapon"], step=0)).view.holder == "Dan"
        assert (await play(reveals.reveal, entry_id=secret)).outcome.label == "Eavesdrop"
        fired = await play(
            tapped_attacks.fire, control=Control(fight, step), mode=Mode.SINGLE, target_ids=[3]
        )
        assert fired.volley.strikes[0].weapon == "Gatling gun"
        undoings = [await play(undo.undo) for _ in range(12)]
        undone = [sentence_of(result) for result in undoings if isinstance(result, undo.Undone)]
        assert any("Wolf (by GM) attacked" in unmarked(text)[0] for text in undone)
    finally:
        await db.close()
    assert_whole_decks(path)


@each_format
async def test_an_old_export_imports_whole(game, folder):
    data = (folder / "export.json").read_bytes()
    await game.run(game.gm, "table gm")
    await game.tap(game.gm, await game.run(game.gm, "table import", file=("old.json", data)), "Import")
    again = json.loads(game.file_of(await game.run(game.gm, "table export")))
    again["history"].pop()
    kept = _kept_export(folder)
    assert _cut_to(again, kept) == kept
    assert "Ride +4" in text_of(await game.run(game.gm, "character show", name="adelaide"))


async def test_the_days_guard_of_format_2_is_dropped_and_its_steps_are_kept(tmp_path):
    path = Path(shutil.copy(FORMATS[1] / "database.sqlite3", tmp_path))
    guard = {"at": 1, "last_ids": {"entries": 5}}
    with closing(sqlite3.connect(path)) as raw, raw:
        table_id, gms = raw.execute("SELECT id, gms FROM tables WHERE campaign_id IS NULL").fetchone()
        # Naming a GM lifted the guard, so that step holds both changes.
        kept = ["tables", table_id, ["gms", "users"], [[]], [json.loads(gms)["users"]], []]
        lifted = ["tables", table_id, ["gms", "guard"], [guard], [None], []]
        step = json.dumps([kept, lifted], separators=(",", ":"))
        raw.execute("UPDATE tables SET gms = json_set(gms, '$.guard', json(?))", (json.dumps(guard),))
        raw.execute("INSERT INTO undos VALUES (?, 7, ?, NULL, NULL, ?)", (table_id, 2**62, step))
    db = Database(path)
    await db.open()
    await db.close()
    with closing(sqlite3.connect(path)) as raw:
        assert not raw.execute("SELECT 1 FROM tables WHERE instr(gms, 'guard')").fetchall()
        (changes,) = raw.execute("SELECT changes FROM undos WHERE channel_id = 7").fetchone()
    assert json.loads(changes) == [kept]


async def test_the_powers_of_format_3_still_play(game):
    data = (FORMATS[2] / "export.json").read_bytes()
    await game.run(game.gm, "table gm")
    await game.tap(game.gm, await game.run(game.gm, "table import", file=("old.json", data)), "Import")
    used = await game.run(game.gm, "power use", name="Fireball", targets="Adélaïde", as_="Adélaïde")
    assert "15 fire damage, Reflex 17 for half" in text_of(used)
    assert "no uses of Aid left" in text_of(await game.run(game.gm, "power use", name="Aid", as_="Adélaïde"))
    assert "Slag blood" in text_of(await game.run(game.gm, "npc show", name="Slag Hound"))
