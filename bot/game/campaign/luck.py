"""Each player's hands beside what the odds expected."""

import math
from dataclasses import dataclass

from bot.game.campaign.history import unviewable_channels
from bot.game.core.scene import Scene
from bot.rules.cards import DECK
from bot.rules.checks import natural
from bot.rules.odds import expected_rank
from bot.store import log

ENTRIES_READ = 10_000


@dataclass
class Luck:
    """Sums over one player's tests. Ranks are as dealt, and a natural 1 counts as 0."""

    name: str
    tests: int = 0
    ranks: int = 0
    expected_ranks: float = 0.0
    variance: float = 0.0
    twenties: int = 0
    expected_twenties: float = 0.0
    ones: int = 0
    expected_ones: float = 0.0

    @property
    def deviations(self) -> float:
        return (self.ranks - self.expected_ranks) / math.sqrt(self.variance)


@dataclass(frozen=True)
class LuckReport:
    players: list[Luck]  # the luckiest first
    unviewable: tuple[int, ...]


def luck(scene: Scene) -> LuckReport:
    firsts = {r: [natural(card, r) for card in DECK] for r in range(14)}
    players: dict[int, Luck] = {}
    for entry in log.walk(scene.db, scene.viewer, ENTRIES_READ):
        for cards, reliability, rank, drawn_natural in entry.luck if entry.user_id else ():
            player = players.setdefault(entry.user_id, Luck(entry.user_name))
            mean, variance = expected_rank(cards, reliability or None)
            player.tests += 1
            player.ranks += rank
            player.expected_ranks += mean
            player.variance += variance
            player.twenties += drawn_natural == 20
            player.ones += drawn_natural == 1
            player.expected_twenties += firsts[reliability].count(20) / len(DECK)
            player.expected_ones += firsts[reliability].count(1) / len(DECK)
    return LuckReport(
        sorted(players.values(), key=lambda player: -player.deviations), unviewable_channels(scene)
    )
