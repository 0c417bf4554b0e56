"""Reading a whole line."""

from types import SimpleNamespace

import pytest

from bot.practice.lines import Directory, Slip, catalogue, check_limits, read_line


def option(name, kind, **more):
    return {"name": name, "type": kind, "description": f"The {name}", **more}


OPTIONS = [
    option("text", 3, required=True),
    option("ac", 3, max_length=10),
    option("to-hit", 4, min_value=-5, max_value=5),
    option("range", 10),
    option("secret", 5),
    option("mode", 3, choices=[{"name": "Each round", "value": "each-round"}]),
    option("who", 9),
    option("to", 7),
    option("file", 11),
]
COMMANDS = catalogue(
    [
        {"name": "npc", "description": "NPCs", "options": [option("import", 1, options=OPTIONS)]},
        {"name": "undo", "description": "Take it back"},
    ]
)
ONE, TWO, HOSTS, ROOM = (
    SimpleNamespace(name=name, id=place)
    for place, name in enumerate(("Player 1", "Player 2", "Hosts", "back-room"), 1)
)
BLOCK = "Goblin Hit Dice: 2d8 AC: 15 Range: 30 ft. Notes: its text: none"


def read(line, file=None):
    command, values = read_line(line, COMMANDS, Directory([ONE, TWO], [HOSTS], [ROOM]), file)
    check_limits(command, values)
    return values


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("\ufeff /Undo\r\n", {}),
        ("/UN", {}),
        ("/npc import Goblin chief ac:13", {"text": "Goblin chief", "ac": "13"}),
        ("/NPC  import Text: a  b AC : two pair", {"text": "a  b", "ac": "two pair"}),
        ("/npc import text:a to-hit:−2 range:1.5", {"text": "a", "to-hit": -2, "range": 1.5}),
        (
            "/npc import text:a secret:TRUE mode:each round",
            {"text": "a", "secret": True, "mode": "each-round"},
        ),
        ("/npc import text:a who:@player2 to:#back-room", {"text": "a", "who": TWO, "to": ROOM}),
        ("/npc import text:@Player 1, @player2, @Player 12", {"text": "<@1>, <@2>, @Player 12"}),
        ("/npc import text:a who:hosts", {"text": "a", "who": HOSTS}),
        ("/npc import text:one\r\ntwo\tthree", {"text": "one two three"}),
        (f"/npc import text:{BLOCK}", {"text": BLOCK}),
        (f"/npc import text:{BLOCK} ac: 12 Secret:yes", {"text": BLOCK, "ac": "12", "secret": True}),
        ("/npc import text:" + "x" * 6000, {"text": "x" * 6000}),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_line_is_read_as_people_type_and_paste_it(line, values):
    assert read(line) == values


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo", "starts with a slash"),
        ("/", "Pick a command"),
        ("/udno", "Try /undo"),
        ("/npc", "needs text"),
        ("/u", "Try /undo"),
        ("/un do", "not a command"),
        ("/undo now", "takes no options"),
        ("/npc import Goblin text:Orc", "takes: text, ac"),
        ("/npc import ac:3", "needs text"),
        ("/npc import text:", "Give text a value"),
        ("/npc import text:a text:b", "given twice"),
        ("/npc import text:a secrt:True", "Did you mean secret"),
        ("/npc import text:a secret:maybe", "True, False"),
        ("/npc import text:a to-hit:1.5", "whole number"),
        ("/npc import text:a to-hit:6", "from -5 to 5"),
        ("/npc import text:a to-hit:" + "9" * 5000, "whole number"),
        ("/npc import text:a range:nan", "takes a number"),
        ("/npc import text:a mode:never", "each-round"),
        ("/npc import text:a who:Player", "@Player 1, @Player 2, @Hosts"),
        ("/npc import text:a file:x.json", "Attach one"),
        ("/npc import text:" + "x" * 6001, "6,000 characters, and that is 6,001"),
        ("/npc import text:" + "x" * 20_000, "at most 6,000"),
    ],
    ids=lambda value: value[:40],
)
def test_a_slip_names_its_cause(line, cause):
    with pytest.raises(Slip, match=cause):
        read(line)


def test_an_attached_file_goes_to_the_option_that_takes_one():
    file = ("a.json", b"{}")
    assert (
        read("/npc import text:a", file)
        == read("/npc import file: text:a", file)
        == {"text": "a", "file": file}
    )
    with pytest.raises(Slip, match="takes no file"):
        read("/undo", file)
