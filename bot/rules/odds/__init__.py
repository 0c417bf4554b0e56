"""The odds of tests, saves and shots. All are exact, but for tests from the cards a table has not seen."""

from bot.rules.odds.chances import Chances, Question, d20_chance
from bot.rules.odds.fresh import expected_rank, fresh_chances
from bot.rules.odds.sampler import Sampler
from bot.rules.odds.saves import SaveChances, save_chances
from bot.rules.odds.shots import LONGEST_LIFE, Worth, best_placement, worth_of

__all__ = [
    "LONGEST_LIFE",
    "Chances",
    "Question",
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
