"""The odds of a test, held against the rules as they are played."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, pvariance, stdev

import pytest
from pytest import approx

from bot.rules.cards import DECK, LITTLE_JOKER, from_codes
from bot.rules.checks import make_check
from bot.rules.d20_attacks import make_attack
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck, Reason, Shuffle
from bot.rules.hands import rank_of
from bot.rules.house import AS_WRITTEN, Doubling, HouseRules, Rounding, Shuffling
from bot.rules.odds import OddsQuery, Sampler, d20_chance, expected_rank, fresh_chances
from bot.rules.odds.chances import chances_from
from bot.rules.odds.saves import save_chances

RIFLE = DamageLine(2, 8, bonus=1, threat=19, multiplier=4)
QUESTIONS = [
    OddsQuery(0, 10, line=RIFLE),
    OddsQuery(1, 12, line=RIFLE, burst=True, house=AS_WRITTEN.tuned()),
    OddsQuery(-5, 15, reliability=9, line=RIFLE, burst=True),
    OddsQuery(-40, 100, line=RIFLE),
    OddsQuery(0, 14, line=RIFLE, house=HouseRules(rounding=Rounding.DOWN, natural_20=Doubling.BEFORE_CAP)),
]


def attack(question, pile, discards=(), rng=None):
    deck = Deck(Shuffle("", tuple(pile), Reason.NEW), 0, discards, rng)
    return make_attack(
        deck,
        question.line,
        question.modifier,
        question.dc,
        burst=question.burst,
        reliability=question.reliability,
        house=question.house,
    )


def shares(attacks):
    """What `probabilities` should be, read from attacks that were really played."""
    checks = [attack.check for attack in attacks]
    ranks = Counter(check.rank for check in checks if check.natural != 1)
    naturals = Counter(check.natural for check in checks)
    counts = [*(ranks[rank] for rank in range(11)), naturals[1], naturals[20]]
    return [count / len(checks) for count in (*counts, sum(check.success for check in checks))]


def probabilities(chances):
    return [*chances.ranks, chances.natural_1, chances.natural_20, chances.success]


def sampled(question, pile, discards=(), count=2000):
    sampler = Sampler(question, pile, discards, Random(1))
    sampler.run(count)
    return sampler.chances()


def assert_close(seen, expected, samples):
    # Four deviations, and one sample more for the chances that are all but 0.
    for share, chance in zip(seen, expected, strict=True):
        assert share == approx(chance, abs=4 * sqrt(chance * (1 - chance) / samples) + 1 / samples)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_tally_gives_the_odds_of_playing_every_deal_of_a_small_deck(question):
    cards = from_codes("LJ BJ KH 9C 9D 2S QH")
    deals = list(permutations(cards, 5))
    tally = {card: [0] * 11 for card in cards}
    for deal in deals:
        tally[deal[0]][rank_of(deal, little_is_king=deal[0] is LITTLE_JOKER)] += 1
    attacks = [attack(question, deal) for deal in deals]

    chances = chances_from(question, tally, exact=True)
    assert probabilities(chances) == approx(shares(attacks))
    assert chances.average_damage == approx(fmean(attack.total for attack in attacks))


@pytest.mark.parametrize(("modifier", "reliability"), [(-7, None), (7, 4), (22, None), (40, 13)])
def test_fresh_odds_match_attacks_from_shuffled_decks(modifier, reliability):
    question = OddsQuery(modifier, 20, reliability, RIFLE, burst=True)
    rng = Random(modifier)
    attacks = [attack(question, rng.sample(DECK, 25)) for _ in range(4000)]
    totals = [attack.total for attack in attacks]

    chances = fresh_chances(question)
    assert_close(shares(attacks), probabilities(chances), len(attacks))
    assert chances.average_damage == approx(fmean(totals), abs=4 * stdev(totals) / sqrt(len(totals)))


@pytest.mark.parametrize("reliability", [None, *range(1, 14)])
def test_fresh_odds_are_whole_at_every_modifier(reliability):
    successes = []
    for modifier in range(-40, 41):
        chances = fresh_chances(OddsQuery(modifier, 25, reliability))
        assert sum(chances.ranks) + chances.natural_1 == approx(1)
        assert chances.natural_1 == approx((2 * (reliability or 1) + 1) / 54)
        assert chances.natural_20 == approx(3 / 54)
        assert (chances.samples, chances.margin) == (None, 0)
        successes.append(chances.success)
    assert successes == sorted(successes)


def test_success_needs_a_dc_and_damage_needs_a_line_too():
    assert fresh_chances(OddsQuery(0, line=RIFLE)).success is None
    assert fresh_chances(OddsQuery(0, line=RIFLE)).average_damage is None
    assert fresh_chances(OddsQuery(0, 10)).average_damage is None


@pytest.mark.parametrize(("modifier", "cards", "reliability"), [(0, 5, None), (14, 12, 6)])
def test_expected_rank_matches_real_checks(modifier, cards, reliability):
    rng = Random(2)
    ranks = [make_check(Deck.fresh(rng), modifier, None, reliability).rank for _ in range(4000)]
    mean, variance = expected_rank(cards, reliability)
    assert mean == approx(fmean(ranks), abs=4 * sqrt(variance / len(ranks)))
    assert variance == approx(pvariance(ranks), rel=0.15)


@pytest.mark.parametrize("modifier", [-5, 0, 4, 10, 16, 28, 40])
def test_sampling_a_whole_deck_agrees_with_counting(modifier):
    question = OddsQuery(modifier, 30, reliability=3)
    chances = sampled(question, DECK, count=10_000)
    assert_close(probabilities(chances), probabilities(fresh_chances(question)), 10_000)
    assert (chances.samples, chances.margin) == (10_000, approx(0.0098))


def test_the_order_of_the_cards_never_matters():
    question = OddsQuery(20, 30, line=RIFLE, burst=True)
    cards = Random(3).sample(DECK, 54)
    for size in (8, 30):
        pile, discards = cards[:size], cards[size:]
        assert sampled(question, pile, discards) == sampled(question, pile[::-1], set(discards))


def test_slices_add_up_to_one_run():
    sampler = Sampler(QUESTIONS[0], DECK, (), Random(1))
    for count in (500, 0, 1500):
        sampler.run(count)
    assert sampler.chances() == sampled(QUESTIONS[0], DECK, count=2000)


def test_a_pile_that_is_long_enough_leaves_the_discards_alone():
    assert sampled(OddsQuery(0), from_codes("2H 4H 6H 8H 10H"), from_codes("AS BJ LJ 2D")).ranks[6] == 1


def test_a_short_pile_gives_the_first_card_and_runs_on_into_the_discards():
    question = QUESTIONS[1]
    pile = from_codes("LJ AS 9D")
    discards = [card for card in DECK if card not in pile]
    rng = Random(4)
    attacks = [attack(question, rng.sample(pile, 3), discards, rng) for _ in range(3000)]
    chances = sampled(question, pile, discards, 20_000)
    assert_close(shares(attacks), probabilities(chances), len(attacks))


def test_an_empty_pile_is_the_discards_reshuffled():
    assert sampled(QUESTIONS[0], (), DECK[10:]) == sampled(QUESTIONS[0], DECK[10:])


def test_a_table_that_always_shuffles_draws_from_its_discards_too():
    question = replace(QUESTIONS[0], house=HouseRules(shuffle=Shuffling.ALWAYS))
    assert sampled(question, DECK[:10], DECK[10:]) == sampled(question, DECK)


def test_a_sampler_needs_cards_and_samples():
    with pytest.raises(ValueError, match="25 cards"):
        Sampler(OddsQuery(40), DECK[:4], DECK[4:24], Random(1))
    with pytest.raises(ValueError, match="no samples"):
        Sampler(OddsQuery(0), DECK, (), Random(1)).chances()


def test_d20_chance_counts_the_faces_that_succeed():
    for modifier in range(-40, 41):
        for dc in range(1, 101):
            faces = [face for face in range(2, 21) if face == 20 or face + modifier >= dc]
            assert d20_chance(modifier, dc) == len(faces) / 20


def test_the_manual_has_the_true_figures():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    heading = re.search(r"^\| DC \| (.*) \|$", page, re.MULTILINE)[1]
    modifiers = [int(cell.replace("−", "-")) for cell in heading.split(" | ")]
    rows = re.findall(r"^\| (\d+), .*? \| (.*) \|$", page, re.MULTILINE)

    def cards(modifier, dc):
        return f"{fresh_chances(OddsQuery(modifier, dc)).success:.0%}"

    assert len(rows) == 7
    for dc, cells in rows:
        assert cells.split(" | ") == [
            f"{cards(modifier, int(dc))} ({d20_chance(modifier, int(dc)):.0%})" for modifier in modifiers
        ]
    assert f"a +0 attack drops from {cards(0, 10)} to {cards(0, 11)}" in page
    blackjack = save_chances(2, 17, DECK).success
    saves = (
        f"a d20 passes {d20_chance(2, 17):.0%} of the time, a hand {cards(2, 17)} and blackjack "
        f"{blackjack:.0%}"
    )
    assert f"At +2 against DC 17, {saves}" in page
