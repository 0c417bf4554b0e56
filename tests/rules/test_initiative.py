"""Dealing initiative hands, and each step of their order."""

import pytest

from bot.rules.cards import from_codes
from bot.rules.initiative_hands import InitiativeHand, deal_initiative, place_of
from tests.stacking import stacked


def place(codes, modifier=0, refocused=False, joined=0):
    return place_of(InitiativeHand.of(from_codes(codes), modifier), refocused=refocused, joined=joined)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(("2H 4C 6D 8S 9C", 0, True), ("9H 9C 9D 9S 2C",), id="refocused"),
        pytest.param(("2H 2C 6D 8S 9C",), ("9H 9C 9D QS 2C", -15), id="rank after penalty"),
        pytest.param(("2H 2C 3D 3S 9C", -5), ("KH KC 9D QS 2C",), id="rank before penalty"),
        pytest.param(("2H 2C 6D 8S 9C",), ("AH AC KD QS JC", 1), id="aces are low"),
        pytest.param(("10H JC QD KS AC",), ("9H 10C JD QS KC",), id="top straight"),
        pytest.param(("2H 2C 7D 8S 9C",), ("2S 2D 6D 8H 9H", 1), id="last kicker"),
        pytest.param(("2H 2C 6D 8S 9C", 1, False, 1), ("2S 2D 6H 8H 9H",), id="modifier"),
        pytest.param(("2H 2C 6D 8S 9C",), ("2S 2D 6H 8H 9H", 0, False, 1), id="joined first"),
    ],
)
def test_order(first, second):
    assert place(*first) > place(*second)


def test_a_hand_has_no_naturals_and_is_discarded():
    deck = stacked("BJ 9H 9C 4D QS 2C")
    hand = deal_initiative(deck, 2)
    assert (hand.name, len(hand.cards)) == ("three of a kind, nines", 6)
    assert tuple(deck.discards) == hand.cards
