"""Showing the table a secret draw."""

from dataclasses import dataclass, replace

from bot.play import strikes
from bot.play.asks import Ask
from bot.play.checks import CheckReport
from bot.play.deck import LooseCards
from bot.play.saves import SaveReport
from bot.play.scene import Scene
from bot.play.strikes import Gunfire
from bot.rules.errors import Stale
from bot.store import decks, log
from bot.store.codec import decode

Outcome = CheckReport | Gunfire | SaveReport | LooseCards | Ask
_SHAPES: dict[str, type[Outcome]] = {
    "check": CheckReport,
    "attack": Gunfire,
    "save": SaveReport,
    "draw": LooseCards,
    "ask": Ask,
}


@dataclass(frozen=True)
class Revealed:
    outcome: Outcome
    fingerprints: tuple[str, ...]


def reveal(scene: Scene, entry_id: int) -> Revealed:
    entry = log.load(scene.db, scene.table.id, entry_id)
    if entry is None or entry.outcome is None or not scene.viewer.sees(entry):
        raise Stale("That draw is no longer in the history.")
    if not entry.secret:
        raise Stale("That draw has been revealed already.")
    log.mark_revealed(scene.db, entry_id)
    # A blackjack hand's earlier taps come out with it, so that anyone can verify its shuffle.
    for digits in entry.shuffles.split():
        for stored in decks.starting_with(scene.db, scene.table.id, digits):
            for earlier, _ in stored.draws:
                log.mark_revealed(scene.db, earlier)
    outcome = decode(_SHAPES[entry.kind], entry.outcome)
    if isinstance(outcome, Gunfire):
        # Until now it has hurt no one: the tracker would have given it away. A player can't save it up.
        in_time = outcome.fight_id is None or scene.is_gm or outcome.moment == strikes.moment_of(scene)
        outcome = strikes.land(scene, outcome) if in_time else replace(outcome, too_late=True)
    scene.effects.revealed_entry = entry_id
    scene.log("reveal", f"Revealed: {scene.quote(entry)}", undoable=True)
    return Revealed(outcome, tuple(entry.shuffles.split()))
