"""Looking at the deck, shuffling it, drawing loose cards, and checking an old shuffle."""

import re
from dataclasses import dataclass
from typing import ClassVar

from bot.game.cards import blackjack_saves
from bot.game.cards.blackjack_saves import SaveReport
from bot.game.core.actors import Credit, credit_for
from bot.game.core.dealer import FINGERPRINT_DIGITS
from bot.game.core.events import DrawEvent, Event, Who
from bot.game.core.scene import Scene
from bot.rules.cards import DECK, Card
from bot.rules.deck import Reason, Shuffle
from bot.rules.errors import Ambiguous, Illegal, Invalid
from bot.rules.parsing.tidying import normal, quoted
from bot.store import decks, log
from bot.store.decks import StoredShuffle
from bot.store.log import Entry


@dataclass(frozen=True)
class DeckView:
    cards_left: int
    discards: tuple[Card, ...]
    open_hands: tuple[SaveReport, ...]
    fingerprint: str | None
    was_restored: bool = False


@dataclass(frozen=True)
class LooseCards(DrawEvent):
    kind: ClassVar = "draw"

    credit: Credit
    cards: tuple[Card, ...]

    @property
    def only_cards(self) -> bool:
        return True


@dataclass(frozen=True)
class Shuffled(Event):
    kind: ClassVar = "shuffle"

    by: Who
    hands_stay_out: bool

    @property
    def only_cards(self) -> bool:
        return True


@dataclass(frozen=True)
class DrawnCards:
    entry: Entry | None  # none if it has been deleted
    first: int  # its first card's place in the shuffle, from 1
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Proof:
    """A retired shuffle's whole order, and which action drew which of its cards."""

    shuffle: Shuffle
    draws: tuple[DrawnCards, ...]
    private: bool


def show(scene: Scene) -> DeckView:
    live = decks.live(scene.db, scene.table.id)
    if live is None:
        return DeckView(cards_left=len(DECK), discards=(), open_hands=(), fingerprint=None)
    hands = tuple(blackjack_saves.with_buttons(hand) for hand in blackjack_saves.on_the_table(scene))
    return DeckView(
        len(live.shuffle.cards) - live.drawn, live.discards, hands, live.fingerprint, live.exposed
    )


def reshuffle(scene: Scene) -> None:
    dealer = scene.take_deck(open_hand=True)
    if not dealer.is_new:
        dealer.deck.reshuffle(Reason.ASKED)


def shuffle(scene: Scene) -> Shuffled:
    scene.require_charge("shuffle the deck")
    reshuffle(scene)
    return Shuffled(scene.me, hands_stay_out=bool(blackjack_saves.on_the_table(scene)))


def draw(scene: Scene, count: int, secret: bool = False) -> LooseCards:
    scene.secret = secret
    caller = scene.caller
    with scene.drawing_for(caller.name, caller.user_id) as deck:
        return LooseCards(credit_for(scene, caller.name, caller.user_id), deck.deal(count))


def verify(scene: Scene, fingerprint: str | None) -> Proof:
    """Return the proof of the retired shuffle whose fingerprint starts so, or else of the latest."""
    if fingerprint is None:
        found = decks.lately_retired(scene.db, scene.table.id, 1)
        if not found:
            raise Illegal("No shuffle has been retired yet. The current one can be checked after the next.")
        return _proof(scene, found[0])

    digits = re.sub(r"shuffle|[\s`#:]", "", normal(fingerprint, "A fingerprint").partition("·")[0])
    if not re.fullmatch("[0-9a-f]{4,64}", digits):
        raise Invalid(
            f"{quoted(fingerprint)} is not a fingerprint. Copy the {FINGERPRINT_DIGITS} digits "
            "after “shuffle” under a result, such as 3f9a1c2e77b0d415."
        )
    found = [
        stored
        for stored in decks.starting_with(scene.db, scene.table.id, digits)
        if not stored.secret or _may_see(scene, _proof(scene, stored))
    ]
    if not found:
        raise Invalid(f"No shuffle at this table starts with {digits}. Leave it out to see the latest.")
    if len(found) > 1:
        raise Ambiguous(f"More than one shuffle starts with {digits}. Give all {FINGERPRINT_DIGITS} digits.")
    if found[0].live:
        raise Illegal(
            "That shuffle is still being drawn from, so its order stays sealed until it is retired."
        )
    return _proof(scene, found[0])


def _may_see(scene: Scene, proof: Proof) -> bool:
    return any(draw.entry and scene.viewer.sees(draw.entry) for draw in proof.draws)


def _proof(scene: Scene, stored: StoredShuffle) -> Proof:
    draws = []
    position = 0
    for entry_id, count in stored.draws:
        entry = log.load(scene.db, scene.campaign.id, entry_id)
        draws.append(DrawnCards(entry, position + 1, stored.shuffle.cards[position : position + count]))
        position += count
    return Proof(
        stored.shuffle, tuple(draws), private=any(draw.entry and draw.entry.secret for draw in draws)
    )
