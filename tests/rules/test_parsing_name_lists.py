"""Who a name, or a list of them, means."""

import pytest

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.matching import best_matches, named, pick, unknown
from bot.rules.parsing.name_lists import Crowd, read_mentions, stem_of
from bot.rules.parsing.newcomers import read_newcomers
from bot.rules.parsing.tidying import read_name

THUGS = ["Thug 1", "Thug 2", "Thug 3"]
HERE = [
    *("Ada", "Bo", "Doc Vesper", "Goblin", *THUGS, "Wolf 1", "Wolf 2"),
    *("Smith, John", "Salt and Pepper", "O’Hara", 'Jo "Bones" Lee'),
]


def read(text, names=HERE):
    """Those named, with a question mark on what names no one."""
    return [
        meant
        for mention in read_mentions(text, names, str)
        for meant in mention.things or [mention.crowd or mention.user_id or f"?{mention.text}"]
    ]


def test_quote_marks_are_all_alike():
    for text in ("O'Hara", "O‘Hara", "O`Hara", "O´Hara", "“O'Hara”", "'o’hara'."):
        assert named(text, HERE, str) == ["O’Hara"]
    assert named("Jo «Bones» Lee", HERE, str) == ['Jo "Bones" Lee']
    assert named("O‘Hara", ["O'Hara", "O‘Hara"], str) == ["O‘Hara"]
    assert named("Doc", HERE, str) == named("the goblin", HERE, str) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *[(text, "Goblin") for text in ("the goblin", "Goblin 1", "goblin #1", "Goblins", "@Goblin")],
        *[(text, "Thug 2") for text in ("Thug #2", "thug no. 2", "the thug 2", "Thugs 2")],
        *[("Doc", "Doc Vesper"), ("vesper", "Doc Vesper"), ("Bones", 'Jo "Bones" Lee')],
        *[("Jo Lee", 'Jo "Bones" Lee'), ("Salt & Pepper", "Salt and Pepper")],
    ],
)
def test_loose_names(text, name):
    assert best_matches(text, HERE, str) == read(text) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "2 thugs",
        *("Gob", "Vesp", "Gobiln", "Goblin 2", "Goblin 15", "Thug 4", "2", "the", "and", "Hara"),
        *("Goblin +1", "Goblin 1+", "Thug 2+", "Thug: 2", "Goblin (1)", "Thug 2 13", "Vesper Doc", "AC 1"),
    ],
)
def test_what_fits_no_one(text):
    assert best_matches(text, HERE, str) == []
    assert read(text) == [f"?{text}"]


def test_only_the_closest_fit():
    assert best_matches("the wolves", ["Dire Wolf", "Wolf"], str) == ["Wolf"]
    assert best_matches("Rat", ["Rats"], str) == ["Rats"]
    assert best_matches("Goblin 1", ["Goblin", "Goblin 2"], str) == []
    assert best_matches("Jame", ["James"], str) == best_matches("Ada", ["Ada's mule"], str) == []
    for reader in (lambda *given: pick(*given, "character"), read_mentions):
        with pytest.raises(Ambiguous, match="“Doc Vesper” or “Doc Holt”"):
            reader("Doc", ["Doc Vesper", "Doc Holt"], str)


def test_names_that_normalising_lengthens():
    for name in ("한" * 50, "ệ" * 50, "Ⅷ" * 50):
        assert read_name(name) == name
    with pytest.raises(Invalid, match="spelled out"):
        read_name("ﷺ" * 50)
    names = [*("Ⅷ" * 47 + str(number) for number in range(999)), "Sabre"]
    assert "Did you mean “Sabre”" in str(unknown("saber", "weapon", names))
    assert "Did you mean" not in str(unknown("Ⅻ" * 50, "weapon", names))


@pytest.mark.parametrize(
    "text",
    [
        *("Thug 1, 2, 3", "Thug 1, 2 and 3", "thugs 1, 2, and 3.", "Thugs 1-3", "Thug 1–3", "Thugs 1 to 3"),
        *("Thug 1 - Thug 3", "Thug 1 to thug 3"),
        *("Thugs 1 2 3", "Thug 1/2/3", "Thug #1, #2 & #3", "Thugs 1, 2-3", "Thugs 1-2, 3", "Thugs 1-3, 2"),
        *("Thugs", "thug", "all the thugs", "every thug", "Thug 1 and Thug 2 & Thug 3", "all thugs 1-3"),
    ],
)
def test_three_thugs(text):
    assert read(text) == THUGS


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Ada and Bo & Doc", ["Ada", "Bo", "Doc Vesper"]),
        ("Ada, Smith, John, Bo", ["Ada", "Smith, John", "Bo"]),
        ("Salt and Pepper and Ada", ["Salt and Pepper", "Ada"]),
        ("Salt and Pepper 12", ["?Salt and Pepper 12"]),
        ("Black and Decker 12", ["?Black and Decker 12"]),
        ("Ada and Bandit 13", ["Ada", "?Bandit 13"]),
        ("Ada and Wolves 1 and 2, Thug 1, 2", ["Ada", "Wolf 1", "Wolf 2", "Thug 1", "Thug 2"]),
        ("Ada, ada, Ada", ["Ada"]),
        ("10, 10, 15", ["?10", "?10", "?15"]),
        ("Ada, 13", ["Ada", "?13"]),
        ("Thug 1, AC 13, 2", ["Thug 1", "?AC 13", "?2"]),
        ("Bandit 13, 15", ["?Bandit 13", "?15"]),
        ("Bandit 2 - 13", ["?Bandit 2 - 13"]),
        ("Guard save 4, 5", ["?Guard save 4", "?5"]),
        ("Ada · 3/10 HP, AC 12", ["Ada"]),
        ("Ada · 3 HP, Bo", ["Ada", "Bo"]),
        ("<@12> <@!34> and me", [12, 34, Crowd.ME]),
        ("the party, all players, all of the PCs", [Crowd.PLAYERS]),
        ("enemies and @everyone, all NPCs, all", [Crowd.NPCS, Crowd.EVERYONE]),
    ],
)
def test_lists(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[("Thug 1, 13", "AC 13"), ("Thugs 1-999999999", "Thug 4"), ("Thug 7, 8", "Thug 8")],
        *[("Goblin 1 and 2", "Goblin 2"), ("Orcs 1-6", "Orcs 1"), ("Tugs 1, 2", "Tugs 2")],
        *[("Thugs 1-3 AC 13", "names alone"), ("Thug 1, 2 4+", "names alone")],
        *[("Thug 1 2", "two ways"), ("the thug", "“Thug 1”, “Thug 2” or “Thug 3”")],
        *[("all," * 500, "at most 100"), (" , ", "names no one")],
    ],
)
def test_refused_lists(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def test_a_range_is_not_one_number():
    thugs = [f"Thug {number}" for number in range(1, 14)]
    assert read("Thug 1-3", thugs) == THUGS
    assert read("Thug 1, 13", thugs) == ["Thug 1", "Thug 13"]
    assert read("Unit 1-3", ["Unit 1-3", "Unit 1"]) == ["Unit 1-3"]


def test_families_and_crowds():
    bandits = ["Bandit 1", "Bandit", "Bandit 2", "Bandit Chief"]
    (bare,), (family,) = (read_mentions(text, bandits, str) for text in ("Bandit", "Bandits"))
    assert (bare.things, bare.kin, bare.is_kin) == (("Bandit",), ("Bandit 1", "Bandit 2"), False)
    assert (family.things, family.is_kin) == (tuple(bandits[:3]), True)
    assert read("wolves", ["Dire Wolf 1", "Dire Wolf 2"]) == ["Dire Wolf 1", "Dire Wolf 2"]
    assert read("me, Everyone", ["Me", "Everyone"]) == ["Me", "Everyone"]
    assert stem_of("Bandit 3") == "Bandit"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        *[(text, [("Goblin", 3)]) for text in ("3 goblins", "Goblin x3", "goblins ×3", "3x goblin")],
        *[("three wolves", [("Wolf", 3)]), ("2 men-at-arms", [("Man-at-arms", 2)])],
        ("2 zombies, 2 harpies and 3 Dire Wolves", [("Zombie", 2), ("Harpy", 2), ("Dire Wolf", 3)]),
        ("a goblin and Thugs 1-3", [("Goblin", 1), ("Thug", 3)]),
        ("2 horses; 2 bosses; 4 deer", [("Horse", 2), ("Boss", 2), ("Deer", 4)]),
        *[(text, [("Al", None), ("Bea", None), ("Cy", None)]) for text in ("Al, Bea, Cy", "Al,Bea and Cy")],
        *[('"Smith, John"', [("Smith, John", None)]), ("“7 Fingers”", [("7 Fingers", None)])],
        ('"Smith, John" x2, O\'Hara', [("Smith, John", 2), ("O'Hara", None)]),
        *[
            (name, [(name, None)])
            for name in ("goblins", "Bandit 3", "Max 3", "One Eye", "Three Finger Jack", "Orc (big, red)")
        ],
    ],
)
def test_newcomers(text, added):
    assert read_newcomers(text) == added


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "quotes") for text in ("Smith and Wesson", "Wolf, dire", "3 Goblin", "2d4 goblins")],
        *[("Thug 1, 2, 3", "no name"), ("twenty five orcs", "figures")],
        *[("0 goblins", "1 to 50"), ("30 orcs, 30 elves", "1 to 50"), (" , ", "blank")],
    ],
)
def test_refused_newcomers(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_newcomers(text)
