"""Reading the log."""

from dataclasses import dataclass

from bot.game.core.scene import Scene
from bot.store import log
from bot.store.log import Entry, Weight

_PAGE = 8
MAX_EXPORTED = 20_000


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]  # newest first
    who: int | None
    has_older: bool
    has_newer: bool


def page(scene: Scene, who: int | None = None, past: int = log.NEWEST, *, newer: bool = False) -> Page:
    found = list(
        log.walk(scene.db, scene.viewer, _PAGE + 1, past=past, newer=newer, who=who, least=Weight.ORDINARY)
    )
    more, entries = len(found) > _PAGE, found[:_PAGE]
    if newer:
        return Page(tuple(reversed(entries)), who, True, more) if more else page(scene, who)
    return Page(tuple(entries), who, more, past != log.NEWEST)


def latest(scene: Scene) -> list[Entry]:
    """For an export: newest first, and one past the limit if there are more."""
    entries = []
    for entry in log.walk(scene.db, scene.viewer, MAX_EXPORTED + 1):
        if entry.weight is Weight.ROUTINE and entry.kind != "turn":
            continue  # a step of a blackjack hand, whose cards are all in its last entry
        entry.outcome = None  # the bulk of an entry, and no part of a readable log
        entries.append(entry)
    return entries
