"""Passing the turn on."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import TURNS_REMEMBERED, Fight, PastTurn, PriorState
from bot.rules.fights.order import DeckFor, TurnSlot, anyone_able, order
from bot.rules.fights.upkeep import Bleed, Burn, Ended, bleed, count_down, set_begun, start_turn
from bot.rules.house import Dying, HouseRules


@dataclass(frozen=True)
class Passed:
    """All that happened between one turn and the next."""

    round: int
    new_round: bool
    up: tuple[int, ...]  # empty if the last one standing fell as its turn began
    lost: tuple[int, ...]  # those of them who can do nothing with the turn
    events: "Events"


@dataclass(frozen=True)
class Events:
    ended: tuple[Ended, ...] = ()
    bleeds: tuple[Bleed, ...] = ()
    burns: tuple[Burn, ...] = ()
    held: tuple[int, ...] = ()  # hidden NPCs whose place went by, which is for the GM alone


class TurnKeeper:
    """It keeps track between turns: make a new one after anyone's place changes or a condition is given."""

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
        self._fight, self._deal_again, self._remember = fight, deal_again, remember
        self._bleed_from = deck_for if house.dying is Dying.BLEED else None
        self._order = slots = order(fight)
        self.up = next((slot for slot in slots if slot.place == fight.turn), None)
        self._to_come = [slot for slot in reversed(slots) if fight.turn is None or slot.place < fight.turn]
        self._affected = [combatant for combatant in fight.combatants if combatant.sheet.conditions]
        self._order_varies = any(
            combatant.first_in or combatant.spent_round or combatant.moved_to
            for combatant in fight.combatants
        )
        self._touched: dict[int, PriorState] = {}
        self.events: list[Ended | Bleed | Burn | int] = []  # of the latest passing

    def pass_on(self, *, delayed: bool = False) -> Passed:
        """`delayed`: whoever is up puts the turn off, and does not end it."""
        fight, round_ = self._fight, self._fight.round
        able = self.move_on(delayed)
        up, lost = (
            tuple([member.id for member in able]),
            tuple([member.id for member in able if member.loses_turn]),
        )
        return Passed(fight.round, fight.round > round_, up, lost, self._sorted_events())

    def move_on(self, delayed: bool = False) -> list[Combatant]:
        """Pass the turn on with no report of it. Returns those who are then up."""
        fight = self._fight
        first = self.up.members[0] if self.up else None
        if (first is None or first.hidden or first.is_out) and not anyone_able(fight):
            raise Illegal("No one is left to take a turn. Heal or add someone, or use /initiative end.")
        past = self._as_it_stands() if self._remember else None
        if self._touched or self.events:
            self._touched, self.events = {}, []
        self._end_turn(delayed)
        able = self._next_turn()
        if past:
            past.touched = list(self._touched.values())
            fight.past = [*fight.past, past][-TURNS_REMEMBERED:]
        return able

    def _as_it_stands(self) -> PastTurn | None:
        fight = self._fight
        if fight.turn is None:
            fight.late_from = fight.late_from or fight.next_id
            return None
        return PastTurn(
            fight.round,
            self.up.members[0].slot if self.up else None,
            fight.last_mode,
            fight.last_targets,
            fight.attacks_made,
            fight.fired,
            fight.unfinished,
            id=fight.past[-1].id + 1 if fight.past else 1,
        )

    def _sorted_events(self) -> Events:
        events = self.events
        return Events(
            tuple([event for event in events if isinstance(event, Ended)]),
            tuple([event for event in events if isinstance(event, Bleed)]),
            tuple([event for event in events if isinstance(event, Burn)]),
            tuple([event for event in events if isinstance(event, int)]),
        )

    def _touch(self, combatant: Combatant) -> PriorState:
        """Call before changing it, so that the change can be gone back on."""
        if combatant.id not in self._touched:
            self._touched[combatant.id] = PriorState(
                combatant.id,
                combatant.holding,
                combatant.delayed_in,
                combatant.stepping_in,
                combatant.moved_to,
                combatant.reloaded,
            )
        return self._touched[combatant.id]

    def _end_turn(self, delayed: bool) -> None:
        for combatant in self.up.members if self.up else ():
            if delayed:
                self._touch(combatant).paused = [c.name for c in combatant.sheet.conditions if c.begun]
                set_begun(combatant, False)
                combatant.delayed_in = self._fight.round
            elif combatant.reloaded:
                self._touch(combatant)
                combatant.reloaded = False
        # Not only those who were up, since an ambush during this turn was a turn too.
        for combatant in self._affected:
            self._count_down(combatant)

    def _count_down(self, combatant: Combatant) -> None:
        if counted := [c.name for c in combatant.sheet.conditions if c.begun and c.rounds]:
            before, ended = self._touch(combatant), count_down(combatant)
            before.counted += counted
            before.ended += ended
            self.events += [Ended(combatant.id, condition, combatant.hidden) for condition in ended]

    def _next_turn(self) -> list[Combatant]:
        """Go down the order until it stops. Returns those who are then up."""
        while True:
            if not self._to_come:
                self._new_round()
            slot = self._to_come.pop()
            if slot.spent or slot.members[0].hidden or not (able := slot.able):
                self._go_by(slot)
            elif (able := self._start_turn(slot, able)) or not anyone_able(self._fight):
                return able

    def _new_round(self) -> None:
        fight = self._fight
        fight.round += 1
        fight.turn = None
        if self._deal_again:
            for combatant in fight.combatants:
                if combatant.delayed_in or combatant.moved_to:
                    self._touch(combatant)
                    combatant.delayed_in, combatant.stepping_in, combatant.moved_to = 0, False, None
            if fight.round > fight.dealt_round:
                fight.dealt_round = fight.round
                self._deal_again()
        if self._order_varies or self._deal_again or fight.round <= fight.dealt_round:
            self._order = order(fight)
        self._to_come = self._order[::-1]

    def _start_turn(self, slot: TurnSlot, able: list[Combatant]) -> list[Combatant]:
        """Returns those who are still able after what the start of it did to them."""
        fight, self.up = self._fight, slot
        begin_turn(fight, slot)
        for member in able:
            if self._remember:
                self._touch(member).began = True
            wounds = member.sheet.wounds
            if burn := start_turn(member, fight.round):
                self._touch(member).hp_lost += member.sheet.wounds - wounds
                self.events.append(burn)
        return slot.able if self.events else able

    def _go_by(self, slot: TurnSlot) -> None:
        for member in slot.members:
            if member.delayed_in or member.reloaded or (member.holding and not member.hidden):
                self._touch(member)
                member.delayed_in, member.stepping_in, member.reloaded, member.holding = (
                    0,
                    False,
                    False,
                    False,
                )
            if member.hidden and not member.is_out:
                self._hold(member)
            elif self._bleed_from and member.is_dying:
                before, bled = self._touch(member), bleed(member, self._bleed_from(member))
                before.hp_lost += not bled.stable
                before.steadied = bled.stable
                self.events.append(bled)

    def _hold(self, combatant: Combatant) -> None:
        before = self._touch(combatant)
        combatant.holding = not combatant.loses_turn
        if combatant.holding:
            self.events.append(combatant.id)
        else:
            # It cannot ambush, so a lost turn is the only kind that could ever wear the condition off.
            before.began = True
            set_begun(combatant, True)
            self._count_down(combatant)


def begin_turn(fight: Fight, slot: TurnSlot) -> None:
    fight.turn, fight.last_mode, fight.attacks_made = slot.place, None, 0
    fight.last_targets, fight.fired, fight.unfinished = [], [], []
