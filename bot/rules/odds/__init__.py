"""The odds of tests, saves and shots. All are exact, but for tests from the cards a table has not seen."""

from bot.rules.odds.chances import Chances, OddsQuery, Sampler, d20_chance, expected_rank, fresh_chances
from bot.rules.odds.saves import SaveChances, save_chances
from bot.rules.odds.shots import LONGEST_LIFE, Worth, best_placement, worth_of

__all__ = [
    "LONGEST_LIFE",
    "Chances",
    "OddsQuery",
    "Sampler",
    "SaveChances",
    "Worth",
    "best_placement",
    "d20_chance",
    "expected_rank",
    "fresh_chances",
    "save_chances",
    "worth_of",
]
