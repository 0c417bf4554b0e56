"""The order of a fight, and whose turn it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.rules.conditions import Condition
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.initiative import InitiativeHand, Place, place_of


@dataclass(frozen=True)
class Slot:
    """One place in the order: a combatant, or a group with one hand."""

    place: Place
    hand: InitiativeHand
    members: list[Combatant]
    spent: bool

    @property
    def able(self) -> list[Combatant]:
        return [one for one in self.members if not one.is_out]

    @property
    def takes_turns(self) -> bool:
        # Stopping at a hidden NPC would tell the table that it is there. It holds its turn instead.
        return bool(self.able) and not self.members[0].hidden and not self.spent

    @property
    def name(self) -> str:
        able = self.able or self.members
        return f"{able[0].group} ×{len(able)}" if len(able) > 1 else able[0].name


def _hand_and_place(fight: Fight, one: Combatant, round_: int) -> tuple[InitiativeHand, Place] | None:
    hand = one.earlier_hand if round_ < fight.dealt_round and one.earlier_hand else one.hand
    if hand is None:
        return None
    return hand, place_of(hand, refocused=round_ in one.first_in, joined=one.slot)


def order(fight: Fight, round_: int | None = None) -> list[Slot]:
    slots: dict[int, Slot] = {}
    for one in fight.combatants:
        if one.slot in slots:
            slots[one.slot].members.append(one)
        elif dealt := _hand_and_place(fight, one, round_ or fight.round):
            slots[one.slot] = Slot(dealt[1], dealt[0], [one], one.spent_round == (round_ or fight.round))
    return sorted(slots.values(), key=lambda slot: slot.place, reverse=True)


def current(fight: Fight) -> Slot | None:
    return next((slot for slot in order(fight) if slot.place == fight.turn), None)


def _still_to_come(fight: Fight) -> list[Slot]:
    return [slot for slot in order(fight) if fight.turn is None or slot.place < fight.turn]


def up_next(fight: Fight, *, redealt: bool) -> Slot | None:
    """Who follows the current turn; None if that waits on a new deal."""
    slots = [slot for slot in _still_to_come(fight) if slot.takes_turns]
    if not slots and not (redealt and fight.round >= fight.dealt_round):
        slots = [slot for slot in order(fight, fight.round + 1) if slot.takes_turns]
    return slots[0] if slots else None


def _anyone_able(fight: Fight) -> bool:
    return any(one.hand and not one.hidden and not one.is_out for one in fight.combatants)


def advance(fight: Fight, deal_again: Callable[[], None] | None = None) -> list[tuple[Combatant, Condition]]:
    """Pass the turn on, and return the conditions that ran out."""
    if not _anyone_able(fight):
        raise Illegal("No one is left to take a turn. Heal or add someone, or use /initiative end.")
    ended = [(one, c) for one in fight.combatants if one.sheet.conditions for c in _count_down(one)]
    while not _stop_at_next(fight):
        fight.round += 1
        fight.turn = None
        if deal_again and fight.round > fight.dealt_round:
            fight.dealt_round = fight.round
            deal_again()
    return ended


def _count_down(one: Combatant) -> list[Condition]:
    """Its turn is over. Returns the conditions that ran out."""
    counted = [
        replace(c, rounds=c.rounds - 1, begun=False) if c.rounds and c.begun else c
        for c in one.sheet.conditions
    ]
    one.sheet = replace(one.sheet, conditions=tuple(c for c in counted if c.rounds != 0))
    return [c for c in counted if c.rounds == 0]


def _stop_at_next(fight: Fight) -> bool:
    for slot in _still_to_come(fight):
        if slot.takes_turns:
            _begin_turn(fight, slot)
            return True
        for one in slot.able:
            one.holding = one.hidden
    return False


def _begin_turn(fight: Fight, slot: Slot) -> None:
    fight.turn, fight.last_mode, fight.last_targets = slot.place, None, []
    fight.attacks_made = 0
    for one in slot.members:
        if one.sheet.conditions:
            begun = tuple(replace(c, begun=c.rounds is not None) for c in one.sheet.conditions)
            one.sheet = replace(one.sheet, conditions=begun)
        one.holding = False
        # A turn taken again after going back has not been spent on refocusing.
        one.first_in = [round_ for round_ in one.first_in if round_ <= fight.round]


def attack_from_hiding(fight: Fight, attacker: Combatant) -> None:
    """It shows itself, and uses the turn it was holding, or else the one it had coming this round."""
    for one in fight.with_slot(attacker.slot):
        if one.hidden and not one.holding:
            one.spent_round = fight.round
        one.hidden = one.holding = False


def go_back(fight: Fight) -> None:
    earlier = [slot for slot in order(fight) if slot.takes_turns and slot.place > (fight.turn or ())]
    if not earlier and fight.round > max(fight.dealt_round - 1, 1):
        earlier = [slot for slot in order(fight, fight.round - 1) if slot.takes_turns]
        fight.round -= bool(earlier)
    if not earlier:
        raise Illegal("There is no earlier turn to go back to.")
    _begin_turn(fight, earlier[-1])


def refocus(fight: Fight, slot: Slot) -> None:
    if fight.last_mode:
        raise Illegal(f"Refocusing takes a whole turn, and {slot.name} has already attacked. Tap Next.")
    for one in slot.members:
        one.first_in.append(fight.round + 1)


def is_stuck(fight: Fight) -> bool:
    """Whoever was up has left or is out, and someone else could go."""
    if not fight.round:
        return False
    slot = current(fight)
    return not (slot and slot.takes_turns) and _anyone_able(fight)
