"""Showing the table a secret draw."""

from dataclasses import KW_ONLY, dataclass
from itertools import takewhile
from typing import ClassVar

from bot.game.core.events import DrawEvent, Event, quoting
from bot.game.core.scene import Scene
from bot.rules.errors import Stale
from bot.store import decks, log
from bot.store.log import Entry, Weight

RECENT_MINUTES = 10
_MOST_COUNTED = 1000


@dataclass(frozen=True)
class Revealed(Event):
    kind: ClassVar = "reveal"

    outcome: DrawEvent
    fingerprints: tuple[str, ...]
    _: KW_ONLY
    entry_id: int = 0
    sentence: str = ""  # of that entry, with its marks
    was_notable: bool = False
    other_draws: int = 0  # that a player made in secret just before, and might have picked this one from

    @property
    def only_cards(self) -> bool:
        return True

    @property
    def repeats(self) -> int:
        return self.entry_id

    @property
    def weight(self) -> Weight:
        # A natural is notable in its own entry already; a fall only comes with the reveal.
        return Weight.ORDINARY if self.was_notable else self.outcome.weight

    @property
    def is_secret(self) -> bool:
        return False


def can_reveal(entry: Entry) -> bool:
    if not entry.secret or entry.imported or entry.undone:
        return False
    is_finished = entry.outcome is not None and entry.weight is not Weight.ROUTINE
    return is_finished and entry.kind in DrawEvent.kinds()


def reveal(scene: Scene, entry_id: int) -> Revealed:
    entry = log.load(scene.db, scene.campaign.id, entry_id)
    if entry is None or entry.outcome is None or not scene.viewer.sees(entry):
        raise Stale("That draw is no longer in the history.")
    if not entry.secret:
        raise Stale("That draw has been revealed already.")
    if not can_reveal(entry):
        raise Stale("That draw was undone, so there is nothing to reveal.")
    other_draws = 0 if scene.is_gm and entry.user_id == scene.caller.user_id else _drawn_before(scene, entry)
    log.mark_revealed(scene.db, entry_id)
    # A blackjack hand's earlier taps come out with it, so that anyone can verify its shuffle.
    for digits in entry.shuffles.split():
        for stored in decks.starting_with(scene.db, entry.origin_id or entry.campaign_id, digits):
            for earlier, _ in stored.draws:
                log.mark_revealed(scene.db, earlier)
    outcome = DrawEvent.kinds()[entry.kind].of_entry(entry).revealed(scene)
    shuffles = tuple(entry.shuffles.split())
    return Revealed(
        outcome,
        shuffles,
        entry_id=entry_id,
        sentence=quoting(entry),
        was_notable=entry.weight is Weight.NOTABLE,
        other_draws=other_draws,
    )


def _drawn_before(scene: Scene, entry: Entry) -> int:
    """Count the secret draws that an entry's maker made in the few minutes before it."""
    earlier = log.walk(
        scene.db, scene.viewer, _MOST_COUNTED, past=entry.id, who=entry.user_id, least=Weight.ORDINARY
    )
    recent = takewhile(lambda other: other.at >= entry.at - 60 * RECENT_MINUTES, earlier)
    return sum(other.secret and other.kind in DrawEvent.kinds() for other in recent)
