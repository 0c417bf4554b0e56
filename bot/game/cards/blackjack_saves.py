"""Blackjack saves, and the hands that stay open between taps."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import ClassVar

from bot.game.core.actors import Bonus, Credit, bonus_using, credit_for, discreet_actor, using_or_in
from bot.game.core.events import DrawEvent
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.rules import blackjack
from bot.rules.blackjack import MAX_OPEN_HANDS, Save
from bot.rules.errors import Illegal, Stale
from bot.store import decks, prompts
from bot.store.database import Tx
from bot.store.log import Weight
from bot.store.prompts import Life, Prompt, Prompts


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    FINISH = "finish"


@dataclass(frozen=True)
class SaveReport(DrawEvent):
    kind: ClassVar = "save"

    credit: Credit
    bonus: Bonus
    save: Save
    screen: int | None = None  # the shuffle of a secret hand
    ask_id: int | None = None
    seat: int = 0  # its place among the ask's answers
    hand_id: int = 0  # while the hand is open
    step: int = 0
    player_user_id: int | None = field(default=None, kw_only=True)  # who borrowed its owner's character

    @property
    def only_cards(self) -> bool:
        return self.save.ending is None

    @property
    def weight(self) -> Weight:
        return Weight.ORDINARY if self.save.ending else Weight.ROUTINE

    def as_shown(self, scene: Scene, prompt_id: int) -> "SaveReport | None":
        prompt = OPEN_HANDS.load(scene.db, scene.table.id, prompt_id)
        return with_buttons(prompt) if prompt else None


OPEN_HANDS = Prompts("hand", SaveReport, Life.CARDS)


class HandStillOpen(Illegal):
    """Carries the hand, so that it can be finished even if its message is gone."""

    def __init__(self, hand: SaveReport) -> None:
        super().__init__(f"{hand.credit.who} already has a blackjack hand open. Finish this one first.")
        self.hand = hand


def with_buttons(prompt: Prompt[SaveReport]) -> SaveReport:
    """Return an open hand with the id and step that its buttons carry."""
    return replace(prompt.state, hand_id=prompt.id, step=prompt.step)


def on_the_table(scene: Scene) -> list[Prompt[SaveReport]]:
    """Return the open hands that hold cards of the table's own deck."""
    return [hand for hand in OPEN_HANDS.at_table(scene.db, scene.table.id) if not hand.state.screen]


def throw_in(db: Tx, hand: Prompt[SaveReport]) -> None:
    """Close a hand that will never be played out, and discard its cards."""
    OPEN_HANDS.delete(db, hand.id)
    if hand.state.screen:
        decks.note_draw(db, hand.state.screen, 0, 0, None)
    elif live := decks.live(db, hand.table_id):
        decks.note_draw(db, live.id, 0, 0, [*live.discards, *hand.state.save.cards])


def close_unasked(db: Tx, table_id: int) -> None:
    """Throw in any hand that was dealt to answer an ask that has gone."""
    for hand in OPEN_HANDS.at_table(db, table_id):
        if hand.state.ask_id and not prompts.load_any(db, hand.state.ask_id):
            throw_in(db, hand)


def deal_hand(
    scene: Scene,
    owner_id: int,
    credit: Credit,
    bonus: Bonus,
    dc: int | None,
    *,
    ask_id: int | None = None,
    seat: int = 0,
) -> SaveReport:
    """Deal two cards, and keep the hand open for `owner_id` unless that ends it."""
    for hand in OPEN_HANDS.at_table(scene.db, scene.table.id):
        if hand.owner_id == owner_id:
            raise HandStillOpen(with_buttons(hand))
    if not scene.secret and len(on_the_table(scene)) >= MAX_OPEN_HANDS:
        raise Illegal(
            f"This table has {MAX_OPEN_HANDS} blackjack hands open, which is its limit. Wait for one to end, "
            "or use /blackjack-save auto:True. A GM can finish any of them from /deck show."
        )
    dealer = scene.take_deck()
    with dealer.drawing_for(credit.who, credit.user_id) as deck:
        save = blackjack.open_save(deck, bonus.total, dc)
    report = SaveReport(
        credit,
        bonus,
        save,
        screen=dealer.shuffle_id if scene.secret else None,
        ask_id=ask_id,
        seat=seat,
        player_user_id=None if scene.is_gm else credit.by_user_id,
    )
    if save.ending is None:
        dealer.stays_live = True
        # Who acted for them is not kept: each tap names its own GM.
        stored = replace(report, credit=replace(credit, by=None, by_user_id=None))
        scene.prompt = OPEN_HANDS.add(scene.db, scene.table.id, owner_id, stored)
        report = replace(report, hand_id=scene.prompt.id)
    return report


def start(
    scene: Scene,
    *,
    dc: str | None = None,
    bonus: int = 0,
    auto: bool = False,
    using: str | None = None,
    actor: str | None = None,
    secret: bool = False,
) -> SaveReport:
    target = optional_dc(dc)
    who = discreet_actor(scene, actor, secret)
    added = bonus_using(who, using_or_in(using, dc), bonus, save=True)
    owner_id = who.creature.user_id or scene.caller.user_id
    # An open hand is its player's to see, so a GM's secret save for a player is played out at once.
    if not auto and not (scene.secret and owner_id != scene.caller.user_id):
        return deal_hand(scene, owner_id, who.credit, added, target)
    with scene.drawing_for(who.name, who.credit.user_id) as deck:
        return SaveReport(who.credit, added, blackjack.play_out(deck, added.total, target))


def play_on(scene: Scene, hand_id: int, step: int | None, move: Move) -> SaveReport:
    """Hit, stand or play out an open hand. With no `step`, it is taken as it now is."""
    prompt = OPEN_HANDS.load(scene.db, scene.table.id, hand_id)
    if prompt is None:
        raise Stale("That hand is already finished.")
    report = prompt.state
    scene.require_owner(prompt.owner_id, f"{report.credit.who}'s hand", report.player_user_id)
    if step not in (None, prompt.step):
        raise Stale("That tap came too late: the hand has moved on. /blackjack-save shows it as it is now.")
    scene.secret = report.screen is not None
    scene.prompt = prompt

    dealer = scene.take_deck(open_hand=True, screen=report.screen)
    with dealer.drawing_for(report.credit.who, report.credit.user_id) as deck:
        if move is Move.FINISH:
            save = blackjack.play_out(deck, report.save.bonus, report.save.dc, report.save.cards)
        elif move is Move.HIT:
            save = blackjack.hit(deck, report.save)
        else:
            save = blackjack.stand(deck, report.save)
    report = replace(report, save=save, screen=dealer.shuffle_id if scene.secret else None)
    if save.ending is None:
        dealer.stays_live = True
        report = with_buttons(OPEN_HANDS.advance(scene.db, prompt, report))
    else:
        OPEN_HANDS.delete(scene.db, hand_id)
    return replace(report, credit=credit_for(scene, report.credit.who, report.credit.user_id))
