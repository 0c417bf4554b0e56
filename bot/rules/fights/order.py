"""The order of a fight, and whose turn it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from bot.rules.creatures import Creature
from bot.rules.deck import Deck
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.initiative_hands import InitiativeHand, InitiativeKey, deal_initiative, place_of

# Asked only when a card is needed, and told whom it is for.
DeckFor = Callable[[Creature], Deck]


@dataclass  # not frozen, for speed, like a Hand
class TurnSlot:
    """One place in the order: a combatant, or a group with one hand."""

    place: InitiativeKey
    hand: InitiativeHand
    members: list[Combatant]
    spent: bool
    has_namesake: bool = False  # another group goes by the same name

    @property
    def able(self) -> list[Combatant]:
        able = []  # by a loop, which every turn runs quicker than a comprehension
        for member in self.members:
            if not member.is_out:
                able.append(member)
        return able

    @property
    def acting(self) -> list[Combatant]:
        """The able, less the dazed and the stunned. With none, the turn offers only Next."""
        return [member for member in self.able if not member.loses_turn]

    @property
    def takes_turns(self) -> bool:
        # Stopping at a hidden NPC would tell the table that it is there. It holds its turn instead.
        return bool(self.able) and not self.members[0].hidden and not self.spent

    @property
    def name(self) -> str:
        """Such as "Ada" or "Bandit ×2", or beside other bandits "Bandit ×2 (3–4)"."""
        able = self.able or self.members
        if len(able) == 1:
            return able[0].name
        first, last = (member.name.rpartition(" ")[2] for member in (self.members[0], self.members[-1]))
        return f"{able[0].group} ×{len(able)}" + (f" ({first}–{last})" if self.has_namesake else "")


def _hand_and_place(
    fight: Fight, combatant: Combatant, round_: int
) -> tuple[InitiativeHand, InitiativeKey] | None:
    hand = combatant.earlier_hand if round_ < fight.dealt_round and combatant.earlier_hand else combatant.hand
    if hand is None:
        return None
    # A place that was stepped into does not outlast a deal, even one that has been gone back over.
    if combatant.moved_to and not fight.round < fight.dealt_round <= round_:
        return hand, (int(round_ in combatant.first_in), *combatant.moved_to)
    return hand, place_of(hand, refocused=round_ in combatant.first_in, joined=combatant.slot)


def order(fight: Fight, round_: int | None = None) -> list[TurnSlot]:
    return _order_of(fight, fight.combatants, round_ or fight.round)


def _order_of(fight: Fight, combatants: Sequence[Combatant], round_: int) -> list[TurnSlot]:
    slots: dict[int, TurnSlot] = {}
    for combatant in combatants:
        if combatant.slot in slots:
            slots[combatant.slot].members.append(combatant)
        elif dealt := _hand_and_place(fight, combatant, round_):
            slots[combatant.slot] = TurnSlot(
                dealt[1], dealt[0], [combatant], combatant.spent_round == round_, False
            )
    groups = [slot.members[0] for slot in slots.values() if len(slot.members) > 1]
    for combatant in groups:
        # A hidden namesake must not show in a visible group's name.
        if any(
            o is not combatant and o.group == combatant.group and (combatant.hidden or not o.hidden)
            for o in groups
        ):
            slots[combatant.slot] = replace(slots[combatant.slot], has_namesake=True)
    return sorted(slots.values(), key=attrgetter("place"), reverse=True)


def current(fight: Fight) -> TurnSlot | None:
    if (up := next((combatant for combatant in fight.combatants if is_up(fight, combatant)), None)) is None:
        return None
    # Other groups of the same name count, as they change what this one is called.
    alike = [
        combatant
        for combatant in fight.combatants
        if combatant.slot == up.slot or (up.group and combatant.group == up.group)
    ]
    return next((slot for slot in _order_of(fight, alike, fight.round) if slot.place == fight.turn), None)


def is_up(fight: Fight, combatant: Combatant) -> bool:
    dealt = _hand_and_place(fight, combatant, fight.round)
    return dealt is not None and dealt[1] == fight.turn


def up_next(fight: Fight, *, redealt: bool) -> TurnSlot | None:
    """Who follows the current turn; None if that waits on a new deal."""
    slots = [s for s in order(fight) if s.takes_turns and (fight.turn is None or s.place < fight.turn)]
    if not slots and not (redealt and fight.round >= fight.dealt_round):
        slots = [slot for slot in order(fight, fight.round + 1) if slot.takes_turns]
    return slots[0] if slots else None


def anyone_able(fight: Fight) -> bool:
    return any(
        combatant.hand and not combatant.hidden and not combatant.is_out for combatant in fight.combatants
    )


def is_stuck(fight: Fight) -> bool:
    """Whoever was up has left or is out, and someone else could go."""
    if not fight.round:
        return False
    slot = current(fight)
    return not (slot and slot.takes_turns) and anyone_able(fight)


def deal_hands(combatants: Sequence[Combatant], deck_for: DeckFor) -> None:
    """One hand for each slot among them. Those who are out keep their last, in case they are healed."""
    slots: dict[int, list[Combatant]] = {}
    for combatant in combatants:
        slots.setdefault(combatant.slot, []).append(combatant)
    for members in slots.values():
        hand = members[0].hand
        if hand is None or not all(member.is_out for member in members):
            hand = deal_initiative(deck_for(members[0]), members[0].initiative)
        for combatant in members:
            combatant.earlier_hand, combatant.hand = combatant.hand, hand
