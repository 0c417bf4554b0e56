"""The odds of a blackjack save, held against saves that are really played."""

from dataclasses import astuple
from itertools import permutations
from statistics import fmean

import pytest
from pytest import approx

from bot.rules.blackjack import Ending, play_out
from bot.rules.cards import DECK, from_codes
from bot.rules.deck import Deck, Reason, Shuffle
from bot.rules.odds import save_chances

CARDS = from_codes("BJ 2S KH 2D 7C LJ 4H")


@pytest.mark.parametrize("in_pile", [0, 1, 2, 4, 5, 7])
@pytest.mark.parametrize(("bonus", "dc"), [(3, None), (0, 15), (-2, 18), (4, 25), (0, 25), (9, 5)])
def test_save_odds_match_playing_every_deal_of_a_small_deck(in_pile, bonus, dc):
    pile, discards = CARDS[:in_pile], CARDS[in_pile:]
    saves = [
        play_out(Deck(Shuffle("", (*top, *rest), Reason.NEW), 0, (), None), bonus, dc)
        for top in permutations(pile, min(in_pile, 5))
        for rest in permutations(discards, 5 - len(top))
    ]
    assert astuple(save_chances(bonus, dc, pile, discards)) == approx(
        (
            None if dc is None else fmean(save.success for save in saves),
            fmean(save.ending is Ending.BUST for save in saves),
            fmean(save.ending is Ending.BLACKJACK for save in saves),
            fmean(save.ending is Ending.FIVE_CARDS for save in saves),
            fmean(save.result for save in saves),
        )
    )


def test_only_a_blackjack_reaches_22():
    # Five aces with the big joker, and seventeen tens with the little one, in either order.
    chances = save_chances(0, 22, DECK)
    assert chances.success == chances.blackjack == approx(2 * 5 * 17 / (54 * 53))


def test_a_save_needs_enough_cards():
    with pytest.raises(ValueError, match="5 cards"):
        save_chances(0, 15, DECK[:2], DECK[2:4])
