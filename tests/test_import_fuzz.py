"""Whatever a file holds, it is refused, or it imports and every screen still shows."""

import copy
import json
import sqlite3
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import action
from bot.game.campaign import history
from bot.game.cards import table_deck
from bot.game.core.caller import Caller
from bot.game.creatures import npcs, player_characters
from bot.game.weapons import armoury
from bot.rules.conditions import Condition
from bot.rules.errors import Refusal
from bot.rules.house import AS_WRITTEN
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.parsing.weapon_lines import weapon_from
from bot.store import files
from bot.store.codec import encode
from bot.store.slices import at_once
from bot.ui.campaign import history_messages
from bot.ui.campaign.history_files import writing
from bot.ui.card_style import CardStyle
from bot.ui.cards import deck_messages
from bot.ui.creatures import npc_messages, sheet_messages
from bot.ui.results import message_for, sentence_of
from bot.ui.weapons import weapon_messages
from tests import whole_jobs

EXPORT = json.loads((Path(__file__).parent / "data" / "format-1" / "export.json").read_bytes())
QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=400)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=60)
values = st.sampled_from([-1, 0, 1, 2**63, "", "LJ", "1"]) | scalars | st.lists(scalars, max_size=2)


def paths_in(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    return [found for key, child in children for found in [(*path, key), *paths_in(child, (*path, key))]]


PATHS = paths_in(
    {**EXPORT, "history": EXPORT["history"][7:9], "shuffles": [{**EXPORT["shuffles"][0], "cards": [0]}]}
)


def import_and_look(data):
    (house,) = whole_jobs.records_of(data)["settings"]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("PRAGMA foreign_keys = ON;" + "".join(files.migrations()))

        def play(function, **options):
            return action.act(
                db, Caller(1, "GM", 1, 1, None), Random(1), partial(function, **options), sentence_of
            ).result

        play(whole_jobs.import_file, data=data)
        style = CardStyle(house, {})
        for listed in play(player_characters.everyone):
            sheet_messages.sheet(play(player_characters.show, name=listed.character.name), style)
        for owned, _ in play(armoury.everything):
            weapon_messages.weapon_sheet(play(armoury.show, text=owned.name), style)
        npc_messages.npcs(play(npcs.saved), 0)
        history_messages.page(play(history.page, past=12), style)
        message_for(play(history.luck), style)
        message_for(at_once(writing(play(whole_jobs.latest), "markdown", ())), CardStyle(AS_WRITTEN, {}))
        deck_messages.proof(play(table_deck.verify, fingerprint=None), style)
        return play(whole_jobs.export)


def test_the_unspoilt_file_gets_all_the_way():
    assert import_and_look(json.dumps(EXPORT).encode()).entries == len(EXPORT["history"]) + 1


@cache
def in_version_3():
    """With something in each field that version 1 lacks."""
    file = json.loads(import_and_look(json.dumps(EXPORT).encode()).data)
    sheet, npc = file["characters"][0]["sheet"], file["npcs"][0]
    sheet["conditions"] = json.loads(
        encode([Condition("prone", 2, effect=BUILT_IN_CONDITIONS["prone"].effect)])
    )
    sheet |= {"counters": {"Chips": {"count": 1, "most": 3, "refills": True}}, "notes": {"Lore": "Old"}}
    file["characters"][0]["loan"] = {"to": "77", "chosen": True}
    npc["spares"] = [json.loads(encode(weapon_from("Axe +4/-1 melee (1d8 plus poison)")[0]))]
    file["weapons"][0]["weapon"] = npc["spares"][0]
    shuffle = file["shuffles"][0] | {"cards": ["2H"], "secret": False, "draws": [{"entry": 0, "cards": 1}]}
    return json.loads(json.dumps(file | {"history": file["history"][-1:], "shuffles": [shuffle]}))


def changed(file, path, value, delete):
    document = node = copy.deepcopy(file)
    for key in path[:-1]:
        node = node[key]
    if delete:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return json.dumps(document).encode()


@QUICK
@given(st.sampled_from(PATHS), values, st.booleans())
def test_any_one_change(path, value, delete):
    with suppress(Refusal):
        assert import_and_look(changed(EXPORT, path, value, delete)).complete


def test_an_unspoilt_file_of_version_3_gets_all_the_way():
    again = json.loads(import_and_look(json.dumps(in_version_3()).encode()).data)
    assert again | {"history": again["history"][:-1]} == in_version_3()


@QUICK
@given(st.deferred(lambda: st.sampled_from(paths_in(in_version_3()))), values, st.booleans())
def test_any_one_change_in_version_3(path, value, delete):
    with suppress(Refusal):
        assert import_and_look(changed(in_version_3(), path, value, delete)).complete


@QUICK
@given(st.binary(max_size=60) | st.text('{}[]",:01e-\\u \ufeff', max_size=40).map(str.encode))
def test_any_bytes(data):
    try:
        whole_jobs.records_of(data)
    except Refusal as refusal:
        assert str(refusal).startswith("That file")
    else:
        raise AssertionError("too short to be an export")
