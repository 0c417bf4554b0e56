"""The creatures that every table has. Each is a stat block, read only when it is asked for."""

from functools import cache

from bot.rules.bestiary.stock_blocks import CREATURES
from bot.rules.creatures import Creature
from bot.rules.parsing.matching import unknown
from bot.rules.parsing.tidying import fold
from bot.rules.stat_blocks import StatBlock, read_stat_block, transcribe

__all__ = ["block", "creature", "names"]


def names() -> list[str]:
    return sorted(CREATURES)


def block(name: str) -> StatBlock:
    """Read the stat block of the creature with this whole name, in any case or spacing."""
    for found, text in CREATURES.items():
        if fold(found) == fold(name):
            return read_stat_block(f"{found}: {' '.join(text.split())}")
    raise unknown(name, "creature", CREATURES)


@cache
def creature(name: str) -> Creature:
    return transcribe(block(name)).creature
