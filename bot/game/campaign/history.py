"""Reading the log: as pages, for a file, as a recap, and for each player's luck."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time

from bot.game.cards.blackjack_saves import SaveReport
from bot.game.core.scene import Scene
from bot.rules.cards import DECK
from bot.rules.checks import MAX_RELIABILITY, natural
from bot.rules.odds import expected_rank
from bot.rules.parsing.days import read_day
from bot.store import log
from bot.store.log import Entry, Weight

_PAGE = 8
MAX_EXPORTED = 20_000
MAX_RECAP = 30
MAX_LUCK_ENTRIES = 10_000
_MOST_HANDS_IN_MIND = 5000


@dataclass(frozen=True)
class HistoryPage:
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


def page(scene: Scene, who: int | None = None, past: int = log.NEWEST, *, newer: bool = False) -> HistoryPage:
    """Return the page of entries that are older than the id `past`, or else newer."""
    found = list(
        log.walk(scene.db, scene.viewer, _PAGE + 1, past=past, newer=newer, who=who, least=Weight.ORDINARY)
    )
    has_more = len(found) > _PAGE
    if newer and not has_more:
        return page(scene, who)  # the newest page, which is then a full one
    entries = found[:_PAGE]
    if newer:
        entries.reverse()
    return HistoryPage(
        tuple(entries),
        who,
        has_older=has_more,
        has_newer=newer or past != log.NEWEST,
        unviewable=unviewable_channels(scene),
    )


def for_a_file(scene: Scene) -> Iterator[Entry | None]:
    """Yield the entries newest first, with None for each that needs no row. It holds no cursor open."""
    viewer = scene.viewer
    past = log.NEWEST
    later_hands: set[tuple[str, ...]] = set()
    while entries := list(log.walk(scene.db, viewer, _PAGE, past=past)):
        past = entries[-1].id
        for entry in entries:
            if entry.kind != SaveReport.kind:
                yield entry
                continue
            # A step of a blackjack hand needs no row once a later one holds all its cards.
            hands = [(whose, *codes.split()) for whose, codes in entry.hands]
            is_superseded = entry.weight is Weight.ROUTINE and hands and later_hands.issuperset(hands)
            yield None if is_superseded else entry
            if len(later_hands) > _MOST_HANDS_IN_MIND:
                later_hands.clear()
            # The name, with the two, three or four cards that an earlier step would have held.
            later_hands.update(hand[:length] for hand in hands for length in (3, 4, 5))


@dataclass(frozen=True)
class Story:
    entries: tuple[Entry, ...]  # oldest first
    since: int | None  # none if it goes back to the start
    is_own_action: bool  # `since` is when the caller last acted
    has_more: bool
    unviewable: tuple[int, ...]


def recap(scene: Scene, since: str | None) -> Story:
    """Return what is notable since a typed day, or else since the caller last acted."""
    viewer = scene.viewer
    last_action = None
    if since is None:
        in_any_channel = replace(viewer, closed=(), readable=())
        last_action = next(log.walk(scene.db, in_any_channel, 1, who=viewer.user_id), None)
        start = last_action.at if last_action else None
    else:
        day = read_day(since, datetime.fromtimestamp(scene.caller.at, UTC).date())
        start = int(datetime.combine(day, time(), UTC).timestamp())
    if last_action:
        found = log.notable(scene.db, viewer, after_id=last_action.id, since=0, limit=MAX_RECAP + 1)
    else:
        found = log.notable(scene.db, viewer, after_id=0, since=start or 0, limit=MAX_RECAP + 1)
    return Story(
        entries=tuple(reversed(found[:MAX_RECAP])),
        since=start,
        is_own_action=last_action is not None,
        has_more=len(found) > MAX_RECAP,
        unviewable=unviewable_channels(scene),
    )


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
        """How far their ranks lie above what was expected, in standard deviations."""
        return (self.ranks - self.expected_ranks) / math.sqrt(self.variance)


@dataclass(frozen=True)
class LuckReport:
    players: list[Luck]  # the luckiest first
    unviewable: tuple[int, ...]


def luck(scene: Scene) -> LuckReport:
    """Compare each player's recent hands with what the odds expected."""
    # For each reliability, or 0 for none: the natural that each card would be if it came first.
    naturals = {
        reliability: [natural(card, reliability) for card in DECK]
        for reliability in range(MAX_RELIABILITY + 1)
    }
    players: dict[int, Luck] = {}
    for entry in log.walk(scene.db, scene.viewer, MAX_LUCK_ENTRIES):
        if not entry.user_id:
            continue
        for cards, reliability, rank, drawn_natural in entry.luck:
            player = players.setdefault(entry.user_id, Luck(entry.user_name))
            mean, variance = expected_rank(cards, reliability or None)
            player.tests += 1
            player.ranks += rank
            player.expected_ranks += mean
            player.variance += variance
            player.twenties += drawn_natural == 20
            player.ones += drawn_natural == 1
            player.expected_twenties += naturals[reliability].count(20) / len(DECK)
            player.expected_ones += naturals[reliability].count(1) / len(DECK)
    luckiest_first = sorted(players.values(), key=lambda player: -player.deviations)
    return LuckReport(luckiest_first, unviewable_channels(scene))
