"""The reader at its limits, and however a file is spaced, ordered and cut into pieces."""

import copy
import gzip
import json
from pathlib import Path

import pytest

from bot.game.campaign.export_format import Contents
from bot.game.campaign.export_reader import read_records
from bot.game.campaign.json_stream import Unreadable, parts_of
from bot.rules.characters import MAX_NOTES
from bot.rules.errors import Invalid
from tests.whole_jobs import records_of

DATA = (Path(__file__).parent / "data" / "format-1" / "export.json").read_bytes()
EXPORT = json.loads(DATA)
DESIGN = EXPORT["npcs"][0]["weapon"]["design"]
SPAN = {"id": "1", "start": 0, "end": 3, "stand_in": ""}


def changed(path, value):
    document = node = copy.deepcopy(EXPORT)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        node = node[step]
    node[last] = value
    return json.dumps(document).encode()


@pytest.mark.parametrize("size", [1, 7, 5000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_any_pieces_give_the_same_records(size, encoding, pack):
    backwards = dict(reversed(EXPORT.items()))
    text = " " * 20_000 + json.dumps(backwards, indent=9, ensure_ascii=False) + "\r\n" * 20_000
    data = pack(text.encode(encoding))
    pieces = (data[start : start + size] for start in range(0, len(data), size))
    found, campaign = list(filter(None, read_records(pieces, Contents()))), records_of(DATA)
    for section in ("characters", "npcs", "weapons", "history", "shuffles"):
        assert [record for name, record in found if name == section] == campaign[section] != []


@pytest.mark.parametrize("slip", ["]", ",,", '"', "tru"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_slip_far_in_is_placed_as_pythons_own_reader_places_it(slip, indent):
    text = json.dumps({"history": [{"at": number} for number in range(9000)]}, indent=indent)
    text = text.replace("8500", slip)
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(Unreadable, match=f"line {expected.value.lineno}, column {expected.value.colno}"):
        list(parts_of(text[start : start + 1000] for start in range(0, len(text), 1000)))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("history.0.hands", [["a", "2H"]] * 990_000, "record that is too large"),
        ("history.0.hands", [["a", "2H"]] * 9000, "more than 20,000 values"),
        ("history.0.hands", [["a", "2H"]] * 1001, "number of its hands"),
        ("history.0.hands", [["a", "2H " * 500]], "not a name and card codes"),
        ("history.0.summary", "a" * 200_000, "summary's length"),
        ("history.0.others", {"1": ["a"] * 500}, "number of its names"),
        ("history.0.outcome", "a" * 400_000, "size in bytes"),
        ("history.0.names", [SPAN, SPAN | {"start": 1}], "overlap"),
        ("shuffles.0.draws", [{"entry": 999, "cards": 1}], "not in the history"),
        ("weapons.0.character", "Nobody", "no character “Nobody”"),
        ("weapons.0.weapon.spent", -1, "shots spent"),
        ("weapons.0.weapon.design.shots", 0, "number of shots"),
        ("weapons.0.weapon.design.note", "a" * 1001, "note"),
        ("weapons.0.weapon.blows", [{"name": "Bite", "design": DESIGN}] * 31, "full attack"),
        ("weapons.0.weapon.blows", [{"name": "Bite", "design": DESIGN | {"to_hit": 5000}}], "To-hit"),
        ("characters.0.sheet.notes", {"Lore": "a" * MAX_NOTES}, "notes"),
        ("characters.0.sheet.counters", {"$": {"count": 10**12, "most": None, "refills": False}}, "past"),
        ("characters.0.sheet.conditions", [{"name": "prone", "rounds": 1}] * 21, "conditions"),
        ("characters.0.sheet.scores", json.loads("[" * 20 + "]" * 20), "nested too deeply"),
        ("characters.0.sheet.skills", {"Ride": 1, "Ride ": 2}, "same name"),
        ("characters.0.name", " ", "length of a name"),
        ("history", {}, "expected a list"),
        ("version", 0, "version: expected 3"),
        ("cheats", [], "cheats: not a known field"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_past_a_limit_is_refused(path, value, cause):
    with pytest.raises(Invalid, match=cause):
        records_of(gzip.compress(changed(path, value), 1))


def test_a_newer_format_says_so_even_at_its_end():
    with pytest.raises(Invalid, match="newer highcard"):
        records_of(b'{"dragons": [1, 2], "format": "highcard", "version": 4}')


@pytest.mark.parametrize("name", ["ﷺ" * 50, "Ⅷ" * 50, "3 goblins", "all", "sheet", "“Doc”"])
def test_version_1_keeps_any_name_that_it_allowed(name):
    assert records_of(changed("npcs.0.name", name))["npcs"][0].name == name
    sheet = records_of(changed("characters.0.sheet.skills", {name: 2}))["characters"][0].sheet
    assert sheet.skills == {name: 2}
