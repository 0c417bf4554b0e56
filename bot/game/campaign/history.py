"""Reading the log."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time

from bot.game.cards.blackjack_saves import SaveReport
from bot.game.core.scene import Scene
from bot.rules.cards import DECK
from bot.rules.checks import natural
from bot.rules.odds import expected_rank
from bot.rules.parsing.days import read_day
from bot.store import log
from bot.store.log import Entry, Weight

_PAGE = 8
MAX_EXPORTED = 20_000
MAX_RECAP = 30
_MOST_HANDS_IN_MIND = 5000


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]  # newest first
    who: int | None
    has_older: bool
    has_newer: bool
    unviewable: tuple[int, ...]


@dataclass(frozen=True)
class HistoryFile:
    filename: str
    data: bytes
    entries: int
    is_whole: bool
    unviewable: tuple[int, ...]


def unviewable_channels(scene: Scene) -> tuple[int, ...]:
    """Return the linked channels whose history is left out because the bot itself can't view them.

    Discord does not tell a bot who may read such a channel, so it counts as closed to the caller.
    """
    closed = scene.viewer.closed
    channel_ids = [table.parent_id or table.id for table in scene.campaign_tables if table.id in closed]
    return tuple(
        channel_id for channel_id in dict.fromkeys(channel_ids) if not scene.caller.bot_can_view(channel_id)
    )


def page(scene: Scene, who: int | None = None, past: int = log.NEWEST, *, newer: bool = False) -> Page:
    found = list(
        log.walk(scene.db, scene.viewer, _PAGE + 1, past=past, newer=newer, who=who, least=Weight.ORDINARY)
    )
    more, entries = len(found) > _PAGE, found[:_PAGE]
    if newer:
        return (
            Page(tuple(reversed(entries)), who, True, more, unviewable_channels(scene))
            if more
            else page(scene, who)
        )
    return Page(tuple(entries), who, more, past != log.NEWEST, unviewable_channels(scene))


def for_a_file(scene: Scene) -> Iterator[Entry | None]:
    """Newest first, with None for each that needs no row. No cursor stays open between two."""
    viewer, past, later_hands = scene.viewer, log.NEWEST, set[tuple[str, ...]]()
    while entries := list(log.walk(scene.db, viewer, _PAGE, past=past)):
        past = entries[-1].id
        for entry in entries:
            if entry.kind != SaveReport.kind:
                yield entry
                continue
            # A step of a blackjack hand needs no row once a later one holds all its cards.
            hands = [(whose, *codes.split()) for whose, codes in entry.hands]
            yield (
                None if entry.weight is Weight.ROUTINE and hands and later_hands.issuperset(hands) else entry
            )
            if len(later_hands) > _MOST_HANDS_IN_MIND:
                later_hands.clear()
            later_hands.update(hand[:length] for hand in hands for length in (3, 4, 5))


@dataclass(frozen=True)
class Story:
    entries: tuple[Entry, ...]  # oldest first
    since: int | None  # none if it goes back to the start
    is_own_action: bool  # `since` is when the caller last acted
    has_more: bool
    unviewable: tuple[int, ...]


def recap(scene: Scene, since: str | None) -> Story:
    viewer, after_id, at = scene.viewer, 0, None
    if since is not None:
        day = read_day(since, datetime.fromtimestamp(scene.caller.at, UTC).date())
        at = int(datetime.combine(day, time(), UTC).timestamp())
    elif last := next(
        log.walk(scene.db, replace(viewer, closed=(), readable=()), 1, who=viewer.user_id), None
    ):
        after_id, at = last.id, last.at
    found = log.notable(scene.db, viewer, after_id, 0 if after_id else at or 0, MAX_RECAP + 1)
    return Story(
        tuple(reversed(found[:MAX_RECAP])),
        at,
        bool(after_id),
        len(found) > MAX_RECAP,
        unviewable_channels(scene),
    )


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
