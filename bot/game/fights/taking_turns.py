"""Dealing initiative, passing the turn, putting it off and going back."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit, credit_for
from bot.game.core.dealer import Dealer
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.fights import between_turns
from bot.game.fights.between_turns import HealthPutBack
from bot.rules.deck import Deck
from bot.rules.errors import Illegal, NotYours, Stale
from bot.rules.fights import turns
from bot.rules.fights.back import go_back
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turn_order import TurnSlot, anyone_in_play, current, deal_hands, order
from bot.rules.house import Dealing
from bot.rules.initiative_hands import InitiativeHand
from bot.store.log import Weight


@dataclass(frozen=True)
class TurnBegan(Event):
    kind: ClassVar = "turn"

    round: int
    up: Who | None  # none if the last one standing fell as its turn began
    befell: tuple[Event, ...] = ()  # since the last turn

    @property
    def weight(self) -> Weight:
        return Weight.ROUTINE


@dataclass(frozen=True)
class WentBack(TurnBegan):
    remembered: bool = True


@dataclass(frozen=True)
class Refocused(Event):
    kind: ClassVar = "turn"

    credit: Credit
    then: TurnBegan


@dataclass(frozen=True)
class Delayed(Event):
    kind: ClassVar = "turn"

    credit: Credit
    then: TurnBegan
    fight_id: int
    slot: int
    round: int
    can_step_in: bool  # no, if the delay ended at once: with the round, or as their own place came round


@dataclass(frozen=True)
class InitiativeDealt(Event):
    kind: ClassVar = "initiative"

    then: TurnBegan


@dataclass(frozen=True)
class DealtInHiding(Event):
    kind: ClassVar = "initiative"

    who: Who
    hand: InitiativeHand


class NoOneStanding(Illegal):
    """A refusal that carries the fight's id, so that its message can offer to end the fight."""

    def __init__(self, fight_id: int) -> None:
        super().__init__("No one is left to take a turn. Heal or add someone, or end the fight.")
        self.fight_id = fight_id


@dataclass(frozen=True)
class Control:
    """The fight and step that a button or menu was made for. The tracker's buttons have no step."""

    fight_id: int
    step: int | None = None


def fight_for(scene: Scene, control: Control | None) -> Fight:
    """Return the fight here. Refuse a control that was made for another fight or an earlier step."""
    if control is None:
        return scene.need_fight()
    if scene.fight_id != control.fight_id or scene.stored_fight is None:
        raise Stale("That fight is over, or has moved. /initiative show finds any that are still going.")
    if control.step not in (None, scene.stored_fight.step):
        raise Stale(
            "That tap did nothing, because the fight had already moved on. "
            "Use the newest message, or bring it back with /initiative show."
        )
    return scene.stored_fight.state


def whose_turn(scene: Scene, control: Control | None) -> tuple[Fight, TurnSlot]:
    """Return the fight and whoever is up, or refuse if the caller may not play them."""
    fight = fight_for(scene, control)
    if not fight.round:
        raise Illegal("Initiative has not been dealt yet. The GM taps Deal on the tracker.")
    slot = current(fight)
    if not fight.standing:
        raise NoOneStanding(scene.fight_id or 0)
    if slot is None:
        raise Illegal("No one is up. Use /initiative next, add someone, or use /initiative end.")
    if not slot.members[0].is_played_by(scene.caller.user_id) and not scene.is_gm:
        raise NotYours(f"It is {slot.name}'s turn. Only their player or a GM can take it.")
    return fight, slot


def deal_to(scene: Scene, combatants: list[Combatant]) -> None:
    """Deal one initiative hand to each combatant or group among these. The hidden draw from a fresh deck."""
    in_hiding: list[tuple[Combatant, Dealer]] = []
    with ExitStack() as drawing:

        def deck_for(first: Combatant) -> Deck:
            drawing.close()
            if first.hidden:
                dealer = Dealer(scene.db, scene.table.id, scene.rng, None, secret=True)
                in_hiding.append((first, dealer))
            else:
                dealer = scene.take_deck()
            return drawing.enter_context(dealer.drawing_for(first.group or first.name, first.user_id))

        deal_hands(combatants, deck_for)
    for npc, dealer in in_hiding:
        assert npc.hand is not None
        scene.behind_screen.append((DealtInHiding(Who(npc.group or npc.name, hidden=True), npc.hand), dealer))


def pass_turn(scene: Scene, *, delayed: bool = False) -> TurnBegan:
    fight = scene.need_fight()
    with scene.dealing() as deck_for:

        def deal_again() -> None:
            deal_to(scene, fight.combatants)

        dealt_round = fight.dealt_round
        redealt = scene.house.initiative is Dealing.EACH_ROUND
        pass_on = turns.delay if delayed else turns.pass_turn
        passed = pass_on(fight, scene.house, deck_for, deal_again if redealt else None)
    between_turns.note_passing(scene, passed)
    if fight.dealt_round > dealt_round:
        between_turns.note_deal(scene)
    return TurnBegan(fight.round, _who_is_up(fight), tuple(scene.between_turns))


def _who_is_up(fight: Fight) -> Who | None:
    slot = current(fight)
    return Who(slot.name, slot.members[0].user_id) if slot and slot.able else None


def deal(scene: Scene, control: Control | None = None) -> InitiativeDealt:
    fight = fight_for(scene, control)
    scene.require_charge("deal initiative")
    if fight.round:
        raise Stale("Initiative has been dealt already. Latecomers get a hand as they join.")
    if not fight.standing:
        raise Illegal("No one is in the fight yet. Players tap Join, and the GM uses /initiative add.")
    deal_to(scene, fight.combatants)
    fight.round = fight.dealt_round = 1
    return InitiativeDealt(pass_turn(scene))


def next_turn(scene: Scene, control: Control | None = None) -> TurnBegan:
    """End the turn. Anyone may, if there is nothing that whoever is up could do with it."""
    fight = fight_for(scene, control)
    slot = current(fight)
    is_idle = fight.round and anyone_in_play(fight) and not (slot and slot.takes_turns and slot.acting)
    if not is_idle:
        whose_turn(scene, control)
    return pass_turn(scene)


def refocus(scene: Scene, control: Control | None = None) -> Refocused:
    fight, slot = whose_turn(scene, control)
    turns.refocus(fight, slot)
    return Refocused(credit_of(scene, slot), pass_turn(scene))


def delay(scene: Scene, control: Control | None = None) -> Delayed:
    fight, slot = whose_turn(scene, control)
    credit, round_ = credit_of(scene, slot), fight.round
    then = pass_turn(scene, delayed=True)
    waiting = any(member.is_delaying for member in slot.members)
    return Delayed(credit, then, scene.fight_id or 0, slot.id, round_, waiting)


def credit_of(scene: Scene, slot: TurnSlot) -> Credit:
    first = slot.members[0]
    return Credit(slot.name) if first.is_npc else credit_for(scene, slot.name, first.user_id)


def back(scene: Scene) -> WentBack:
    fight = scene.need_fight()
    scene.require_charge("go back a turn")
    were_out = {combatant.id for combatant in fight.combatants if combatant.is_out}
    rewind = go_back(fight)
    for combatant in (*rewind.harmed, *rewind.healed):
        if not combatant.hidden:
            put_back = HealthPutBack(
                who_is(combatant),
                was_damage=combatant in rewind.harmed,
                health=combatant.health,
                stood_or_fell=combatant.is_out != (combatant.id in were_out),
            )
            scene.between_turns.append(put_back)
    return WentBack(fight.round, _who_is_up(fight), remembered=rewind.remembered)


@dataclass(frozen=True)
class SteppedIn(Event):
    kind: ClassVar = "turn"

    credit: Credit


@dataclass(frozen=True)
class Delay:
    slot: int
    round: int  # in which it began, which tells it from a later one
    name: str


@dataclass(frozen=True)
class WhichDelay:
    """A question for a caller who plays several that are delaying."""

    fight_id: int
    delays: tuple[Delay, ...]


def _delay_of(slot: TurnSlot) -> Delay | None:
    rounds = [member.delayed_in for member in slot.members if member.is_delaying]
    return Delay(slot.id, rounds[0], slot.name) if rounds else None


def step_in(scene: Scene, control: Control, delay: tuple[int, int] | None = None) -> SteppedIn | WhichDelay:
    """End a delay: the one named by its slot and round, or else whichever the caller plays."""
    fight = fight_for(scene, control)
    waiting = {
        found: slot
        for slot in order(fight)
        if (found := _delay_of(slot)) and delay in (None, (found.slot, found.round))
    }
    if not waiting:
        raise Stale("That delay is over, so there is nothing to step in from. The tracker shows the order.")
    own = [
        candidate
        for candidate, slot in waiting.items()
        if scene.is_gm or slot.members[0].is_played_by(scene.caller.user_id)
    ]
    if not own:
        raise NotYours("Only whoever delayed, or a GM, can step in.")
    if len(own) > 1:
        return WhichDelay(control.fight_id, tuple(own))
    slot = waiting[own[0]]
    turns.step_in(fight, slot.members[0])
    return SteppedIn(credit_of(scene, slot))
