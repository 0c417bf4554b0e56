"""One action's use of one deck: loading it, noting each hand, and saving it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from bot.rules.cards import to_codes
from bot.rules.deck import Deck, Reason, Shuffle
from bot.store import decks
from bot.store.database import Tx
from bot.store.decks import StoredShuffle

FINGERPRINT_DIGITS = 16


@dataclass(frozen=True)
class Dealt:
    """What an action did to the deck, for its message."""

    cards_left: int
    fingerprints: tuple[str, ...]
    shuffled: tuple[Reason, ...]
    secret: bool

    def after(self, earlier: "Dealt") -> "Dealt":
        fingerprints = tuple(dict.fromkeys(earlier.fingerprints + self.fingerprints))
        return Dealt(self.cards_left, fingerprints, earlier.shuffled + self.shuffled, self.secret)


@dataclass(frozen=True)
class Trail:
    """The shuffles that a prompt has drawn from so far. Each edit of its message shows them all again."""

    dealt: Dealt
    entry_id: int


def _shuffle_afresh(db: Tx, table_id: int, old: StoredShuffle, rng: Random) -> StoredShuffle | None:
    """Retire a shuffle whose order may be known, and return the new one of its pile and discards."""
    shuffle = Shuffle.of([*old.shuffle.cards[old.drawn :], *old.discards], Reason.RESTORED, rng)
    decks.note_draw(db, old.id, entry_id=0, count=0, discards=None)
    shuffle_id = decks.add(db, table_id, shuffle, secret=old.secret)
    decks.note_draw(db, shuffle_id, entry_id=0, count=0, discards=[])
    return decks.load(db, shuffle_id)


class Dealer:
    """Lends a deck to one action, notes whose each hand was, and saves the deck afterwards."""

    def __init__(
        self, db: Tx, table_id: int, rng: Random, stored: StoredShuffle | None, secret: bool
    ) -> None:
        self._db, self._table_id, self._secret = db, table_id, secret
        self.is_new = stored is None or stored.exposed
        if stored and stored.exposed:
            stored = _shuffle_afresh(db, table_id, stored, rng)
        self._stored = stored
        self.deck = Deck(stored.shuffle, stored.drawn, stored.discards, rng) if stored else Deck.fresh(rng)
        self.shuffle_id = (
            stored.id if stored else decks.add(db, table_id, self.deck.spans[0].shuffle, secret=secret)
        )
        self.hands: list[list[str]] = []
        self.holders: list[int] = []  # whose each hand is, or 0
        self.stays_live = not secret
        self._drawer = ("", 0)

    @contextmanager
    def drawing_for(self, name: str, user_id: int | None = None) -> Iterator[Deck]:
        """Give the deck, and note the hands drawn meanwhile as this creature's."""
        self._note_hands()
        outer, self._drawer = self._drawer, (name, user_id or 0)
        yield self.deck
        self._note_hands()
        self._drawer = outer

    def _note_hands(self) -> None:
        name, user_id = self._drawer
        for hand in self.deck.hands_read[len(self.hands) :]:
            self.hands.append([name, to_codes(hand)])
            self.holders.append(user_id)

    def dealt(self) -> Dealt:
        spans = self.deck.spans
        used = [span for span in spans[:-1] if span.end > span.start] + spans[-1:]
        return Dealt(
            cards_left=len(self.deck.pile),
            fingerprints=tuple(span.shuffle.fingerprint[:FINGERPRINT_DIGITS] for span in used),
            shuffled=tuple(span.shuffle.reason for span in spans[0 if self.is_new else 1 :]),
            secret=self._secret,
        )

    def save(self, entry_id: int) -> None:
        assert not self.deck.hand, "a hand was neither kept nor discarded"
        for index, span in enumerate(self.deck.spans):
            if index:
                self.shuffle_id = decks.add(self._db, self._table_id, span.shuffle, secret=self._secret)
            live = self.stays_live and span is self.deck.spans[-1]
            was_live = bool(self._stored and self._stored.live and not index)
            discards = self.deck.discards if live else None
            decks.note_draw(self._db, self.shuffle_id, entry_id, span.end - span.start, discards, was_live)
