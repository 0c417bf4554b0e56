"""The odds of tests and saves: exact from a fresh deck, sampled from the cards a table has not seen."""

from bot.rules.odds.chances import Chances, Question, d20_chance
from bot.rules.odds.fresh import expected_rank, fresh_chances
from bot.rules.odds.sampler import Sampler
from bot.rules.odds.saves import SaveChances, save_chances

__all__ = [
    "Chances",
    "Question",
    "Sampler",
    "SaveChances",
    "d20_chance",
    "expected_rank",
    "fresh_chances",
    "save_chances",
]
