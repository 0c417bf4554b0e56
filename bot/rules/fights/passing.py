"""Passing the turn on, down the order to the next who can act."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.rules.effects import Does
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import TURNS_REMEMBERED, Fight, PastTurn, PriorState
from bot.rules.fights.turn_order import DeckFor, TurnSlot, anyone_able, anyone_can_act, anyone_in_play, order
from bot.rules.fights.upkeep import Bleed, Burn, Ended, Upkeep, bleed, end_turn, set_begun, start_turn
from bot.rules.house import Dying, HouseRules
from bot.rules.modifiers import cause_of


@dataclass(frozen=True)
class LostTurn:
    combatant_id: int
    cause: str  # the name of the condition


@dataclass
class Passed:
    """All that happened between one turn and the next, to hidden NPCs too."""

    up: list[Combatant] = field(default_factory=list)  # those standing, of whoever's turn it now is
    lost: list[LostTurn] = field(default_factory=list)
    ended: list[Ended] = field(default_factory=list)
    bleeds: list[Bleed] = field(default_factory=list)
    burns: list[Burn] = field(default_factory=list)


class TurnKeeper:
    """Passes a fight's turns. It holds the round's order, so make a new one after anyone's place changes.

    `deck_for` is for the dying to bleed by, and `deal_again` is given where hands are dealt each round.
    With `remember`, the fight keeps what it takes to go back.
    """

    def __init__(
        self,
        fight: Fight,
        house: HouseRules,
        deck_for: DeckFor | None = None,
        deal_again: Callable[[], None] | None = None,
        *,
        remember: bool = True,
    ) -> None:
        if house.dying is Dying.BLEED and deck_for is None:
            raise ValueError("Under dying: bleed, passing the turn needs a deck.")
        self._fight = fight
        self._deal_again = deal_again
        self._remember = remember
        self._bleed_from = deck_for if house.dying is Dying.BLEED else None
        slots = order(fight)
        self.up = next((slot for slot in slots if slot.place == fight.turn), None)
        self._to_come = [slot for slot in slots if fight.turn is None or slot.place < fight.turn]
        self._priors: dict[int, PriorState] = {}
        self._passed = Passed()
        self._from_round = fight.round  # in which the latest passing began

    def pass_on(self, *, delayed: bool = False) -> Passed:
        """End the turn under way, or put it off if it is `delayed`, and begin the next."""
        fight = self._fight
        could_act = bool(self.up and self.up.acting and not self.up.hidden)
        if not could_act and not anyone_in_play(fight):
            raise Illegal("No one is left to take a turn. Heal or add someone, or use /initiative end.")
        self._priors, self._passed, self._from_round = {}, Passed(), fight.round
        past = self._as_past_turn() if self._remember else None
        sheets = {combatant.id: combatant.sheet for combatant in fight.combatants} if past else {}
        # If nobody could act in this turn, a whole round without action ends at the same place.
        idle = {self.up.id} if self.up and not could_act else set()
        if delayed:
            self._put_off()
        self._end_turn(() if delayed or self.up is None else self.up.members)
        self._passed.up = self._next_turn(idle).able
        if past:
            for combatant in fight.combatants:
                if combatant.id in self._priors:
                    self._priors[combatant.id].note_health(sheets[combatant.id], combatant.sheet)
            past.touched = list(self._priors.values())
            fight.past = [*fight.past, past][-TURNS_REMEMBERED:]
        return self._passed

    def _as_past_turn(self) -> PastTurn:
        fight = self._fight
        past_id = fight.past[-1].id + 1 if fight.past else 1
        if fight.turn is None:
            fight.late_from = fight.late_from or fight.next_id
            return PastTurn(id=past_id)
        return PastTurn(
            round=fight.round,
            slot=self.up.id if self.up else None,
            last_mode=fight.last_mode,
            last_targets=fight.last_targets,
            attacks_made=fight.attacks_made,
            fired=fight.fired,
            used_power=fight.used_power,
            unfinished=fight.unfinished,
            id=past_id,
        )

    def _touch(self, combatant: Combatant) -> None:
        """Note how the combatant stood before this passing. Call it before making any change."""
        if self._remember and combatant.id not in self._priors:
            self._priors[combatant.id] = PriorState.of(combatant, self._from_round)

    def _put_off(self) -> None:
        for member in self.up.members if self.up else ():
            self._touch(member)
            set_begun(member, False)
            member.delayed_in = self._fight.round

    def _end_turn(self, members: Sequence[Combatant]) -> None:
        for member in members:
            self._end_own_turn(member)
        # An ambush during this turn was a turn too.
        for combatant in self._fight.combatants:
            if combatant.sheet.conditions:
                self._count_down(combatant)

    def _end_own_turn(self, combatant: Combatant) -> None:
        if combatant.reloaded:
            self._touch(combatant)
            combatant.reloaded = False
        self._count_down(combatant)

    def _count_down(self, combatant: Combatant) -> None:
        if any(condition.begun for condition in combatant.sheet.conditions):
            self._touch(combatant)
            self._note(combatant, end_turn(combatant))

    def _note(self, combatant: Combatant, upkeep: Upkeep, *, began: bool = False) -> None:
        if prior := self._priors.get(combatant.id):
            prior.began |= began
            prior.counted += upkeep.counted
            prior.ended += upkeep.ended
        self._passed.burns += upkeep.burns
        for condition in upkeep.ended:
            self._passed.ended.append(Ended(combatant.id, condition, combatant.hidden))

    def _next_turn(self, idle: set[int]) -> TurnSlot:
        """Go down the order, and return the slot at which it stops. `idle` gathers those that it goes by."""
        while True:
            if not self._to_come:
                self._new_round()
            slot = self._to_come.pop(0)
            if slot.hidden:
                self._lie_in_wait(slot)
            elif slot.spent:
                self._clear_reloads(slot)
            else:
                self._begin(slot)
                if slot.acting or self._must_wait_at(slot, idle):
                    return slot
                idle.add(slot.id)
                self._go_by(slot)

    def _must_wait_at(self, slot: TurnSlot, idle: set[int]) -> bool:
        """Return whether to stop at a slot that cannot act, since going on might never end."""
        fight = self._fight
        if anyone_can_act(fight):
            return False
        if anyone_able(fight):
            return slot.id in idle and bool(slot.able)
        return slot.id in idle or not anyone_in_play(fight)

    def _new_round(self) -> None:
        fight = self._fight
        fight.round += 1
        fight.turn = None
        if self._deal_again:
            for combatant in (*fight.combatants, *fight.departed):
                if combatant.delayed_in or combatant.moved_to:
                    self._touch(combatant)
                    combatant.delayed_in, combatant.stepping_in, combatant.moved_to = 0, False, None
            if fight.round > fight.dealt_round:
                fight.dealt_round = fight.round
                self._deal_again()
                for leaver in fight.departed:  # who keep their hand, in case they come back
                    leaver.earlier_hand = leaver.hand
        self._to_come = order(fight)

    def _begin(self, slot: TurnSlot) -> None:
        self.up = slot
        begin_turn(self._fight, slot)
        for member in slot.members:
            was_dying = self._bleed_from and member.is_dying
            self._start_own_turn(member)
            if not member.first_round and not member.is_out:
                member.first_round = self._fight.round
            if self._bleed_from and was_dying and member.is_dying:
                self._passed.bleeds.append(bleed(member, self._bleed_from(member)))

    def _start_own_turn(self, combatant: Combatant) -> None:
        self._touch(combatant)
        self._note(combatant, start_turn(combatant, self._fight.round), began=True)

    def _go_by(self, slot: TurnSlot) -> None:
        for member in slot.members:
            if (cause := cause_of(member.sheet, Does.LOSES_TURN)) and not member.is_out:
                self._passed.lost.append(LostTurn(member.id, cause))
            self._end_own_turn(member)

    def _clear_reloads(self, slot: TurnSlot) -> None:
        """Go by a slot that took this round's turn from hiding. A reload since then was part of that turn."""
        for member in slot.members:
            if member.reloaded:
                self._touch(member)
                member.reloaded = False

    def _lie_in_wait(self, slot: TurnSlot) -> None:
        """Have hidden NPCs hold their turn, since stopping would tell the table that they are there."""
        for member in slot.members:
            self._touch(member)
            # A turn that it cannot take, or that it has held all round, passes like anyone else's.
            is_lost = member.is_out or member.loses_turn
            if is_lost or member.holding:
                self._start_own_turn(member)
                self._end_own_turn(member)
            member.holding = not (is_lost or member.is_out)
            member.reloaded = False


def begin_turn(fight: Fight, slot: TurnSlot) -> None:
    """Make it this slot's turn, with nothing done in it yet."""
    fight.turn, fight.last_mode, fight.attacks_made = slot.place, None, 0
    fight.last_targets, fight.fired, fight.used_power, fight.unfinished = [], [], [], []
