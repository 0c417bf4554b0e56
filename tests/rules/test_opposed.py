"""Opposed checks."""

import pytest

from bot.rules.checks import oppose
from tests.stacking import stacked


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        ("9H 9C 9D 9S 2C  KH 2D 4S 6C 8H", 1),
        ("AS  2H 4C 6D 8S 9C", 1),
        ("AS  BJ", None),
        ("9H 9C 2D 4S 7C  8H 8C 2H 4D JC", 0),
        ("9H 9C 2D 4S 7C  9D 9S 2H 4D 7H", None),
    ],
)
def test_who_wins(cards, winner):
    assert oppose(stacked(cards), 0, 0).winner == winner


@pytest.mark.parametrize(("held", "apart"), [(0, True), (15, False)])
def test_the_first_hand_stays_out_of_a_shuffle_if_the_cards_suffice(held, apart):
    deck = stacked("")
    deck.draw_more(held)
    deck.keep()
    deck.deal(27 - held)
    result = oppose(deck, 40, 40)
    assert len(result.first.cards) == len(result.second.cards) == 25
    assert set(result.first.cards).isdisjoint(result.second.cards) == apart
    assert len({*deck.pile, *deck.discards}) == len(deck.pile) + len(deck.discards) == 54 - held
