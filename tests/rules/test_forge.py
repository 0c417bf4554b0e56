"""Building and naming a weapon from cards."""

from itertools import product

import pytest

from bot.rules.cards import BY_CODE, DECK, from_codes
from bot.rules.errors import Illegal, Invalid
from bot.rules.forge import Stat, forge, keyword_of, three_word_name


def built(**slots):
    return forge({Stat(stat): BY_CODE[code] for stat, code in slots.items()})


def test_the_blunt_pummelling_devastator():
    build = built(hit="JH", range="3D", attacks="7C")
    assert three_word_name(build) == "Blunt Pummelling Devastator"
    assert [build.final[stat] for stat in Stat] == [7, 1, 3, 4, 1, 4]
    assert build.keywords == ("Bladed",)


def test_any_cards_have_a_three_word_name():
    names = {
        three_word_name(forge({Stat.HIT: spade, Stat.RADIUS: heart}))
        for spade, heart in product(DECK[:13], DECK[13:26])
    }
    assert len(names) == 13 * 13
    assert {len(name.split()) for name in names} == {3}


def test_which_cards_give_which_keyword():
    assert {card.code: keyword_of(card) for card in DECK if keyword_of(card)} == {
        "JH": "Bladed",
        "QH": "Rugged",
        "KH": "Unbreakable",
        "JS": "Piercing",
        "QS": "Brutal",
        "KS": "Heavy",
        "JC": "Steady",
        "QC": "Rapid",
        "KC": "Twinned",
        "JD": "Scoped",
        "QD": "Scattering",
        "KD": "Shattering",
    }


@pytest.mark.parametrize(
    ("suit", "basic"),
    [
        ("S", [6, 7, 4, 5, 0, 5]),
        ("H", [6, 1, 4, 5, 0, 1]),
        ("D", [6, 1, 4, 5, 6, 5]),
        ("C", [6, 1, 4, 1, 0, 5]),
    ],
)
def test_six_of_a_suit(suit, basic):
    build = forge({stat: BY_CODE[value + suit] for stat, value in zip(Stat, "A234QK", strict=True)})
    assert [build.basic[stat] for stat in Stat] == basic
    assert [build.final[stat] for stat in Stat] == [1, 2, 3, 4, *basic[4:]]


def test_warnings():
    assert [built(hit=code).never_hits for code in ("6S", "7S")] == [False, True]
    assert [built(reliability=code).always_breaks for code in ("6S", "7S")] == [False, True]
    assert not built(reliability="7S", hit="KH").always_breaks


@pytest.mark.parametrize(
    ("slots", "kind"), [({}, Invalid), ({"hit": "LJ"}, Illegal), ({"hit": "7C", "range": "7C"}, Illegal)]
)
def test_refusals(slots, kind):
    with pytest.raises(kind):
        built(**slots)


def test_only_bladed_is_published():
    slots = dict(zip(Stat, from_codes("JH QH KS JC QD 7C"), strict=True))
    published, whole = forge(slots, published_only=True), forge(slots)
    assert (published.keywords, len(whole.keywords)) == (("Bladed",), 5)
    assert published.final == whole.final
