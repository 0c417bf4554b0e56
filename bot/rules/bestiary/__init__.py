"""The creatures that every table has. Each is a stat block, read only when it is asked for."""

from bot.rules.bestiary.creatures import CREATURES
from bot.rules.stat_blocks import StatBlock, read_stat_block
from bot.rules.typed.text import fold, unknown

__all__ = ["block", "names"]


def names() -> list[str]:
    return sorted(CREATURES)


def block(name: str) -> StatBlock:
    """Only by its whole name, in any case or spacing."""
    for found, text in CREATURES.items():
        if fold(found) == fold(name):
            return read_stat_block(f"{found}: {' '.join(text.split())}")
    raise unknown(name, "creature", CREATURES)
