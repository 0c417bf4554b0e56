"""The order of a fight, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from bot.rules import harm
from bot.rules.characters import Regrowth
from bot.rules.creatures import Creature
from bot.rules.deck import Deck
from bot.rules.effects import Does
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.initiative_hands import InitiativeHand, InitiativeKey, deal_initiative, place_of
from bot.rules.modifiers import clauses_of

# Asked only when a card is needed, and told whom it is for.
DeckFor = Callable[[Creature], Deck]


@dataclass(frozen=True)
class TurnSlot:
    """One place in the order: a combatant, or a group with one hand."""

    place: InitiativeKey
    hand: InitiativeHand
    members: list[Combatant]
    spent: bool  # it took this round's turn from hiding
    has_namesake: bool = False  # another group goes by the same name

    @property
    def id(self) -> int:
        return self.members[0].slot

    @property
    def hidden(self) -> bool:
        return self.members[0].hidden

    @property
    def able(self) -> list[Combatant]:
        """Its members who are not out."""
        return [member for member in self.members if not member.is_out]

    @property
    def acting(self) -> list[Combatant]:
        """Its members who are not out, and do not lose their turn to a condition."""
        return [member for member in self.able if not member.loses_turn]

    @property
    def takes_turns(self) -> bool:
        return bool(self.able) and not self.hidden and not self.spent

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
    """Return the slots of this round, or of another, from the first to the last."""
    round_ = round_ or fight.round
    slots: dict[int, TurnSlot] = {}
    for combatant in fight.combatants:
        if combatant.slot in slots:
            slots[combatant.slot].members.append(combatant)
        elif dealt := _hand_and_place(fight, combatant, round_):
            hand, place = dealt
            slots[combatant.slot] = TurnSlot(place, hand, [combatant], spent=combatant.spent_round == round_)
    groups = [slot for slot in slots.values() if len(slot.members) > 1]
    for group in groups:
        # A hidden namesake must not show in a visible group's name.
        known = (other for other in groups if other is not group and (group.hidden or not other.hidden))
        if any(other.members[0].group == group.members[0].group for other in known):
            slots[group.id] = replace(group, has_namesake=True)
    return sorted(slots.values(), key=attrgetter("place"), reverse=True)


def current(fight: Fight) -> TurnSlot | None:
    """Return the slot whose turn it is, or None before the deal or if it has left."""
    return next((slot for slot in order(fight) if slot.place == fight.turn), None)


def is_up(fight: Fight, combatant: Combatant) -> bool:
    dealt = _hand_and_place(fight, combatant, fight.round)
    return dealt is not None and dealt[1] == fight.turn


def up_next(fight: Fight, *, redealt: bool) -> TurnSlot | None:
    """Return who acts after the turn under way, or None if that waits on a new deal or no one will soon."""
    slots = [slot for slot in order(fight) if fight.turn is None or slot.place < fight.turn]
    if not (redealt and fight.round >= fight.dealt_round):
        slots += order(fight, fight.round + 1)
    turns_before: Counter[int] = Counter()
    for slot in slots:
        players = [member for member in slot.members if not member.is_out or _rises_at_once(member)]
        acts = not all(_will_lose_turn(member, turns_before[slot.id]) for member in players)
        if acts and not slot.hidden and not slot.spent:
            return slot
        turns_before[slot.id] += 1
    return None


def _rises_at_once(combatant: Combatant) -> bool:
    """Return whether regeneration will have it on its feet as its next turn starts."""
    if not combatant.will_rise or combatant.sheet.regrowth is Regrowth.PAUSED:
        return False
    healed = combatant.copy()
    harm.heal(healed, sum(clause.amount for _, clause in clauses_of(healed.sheet, Does.REGENERATES)))
    return not healed.is_out


def _will_lose_turn(combatant: Combatant, turns_before: int) -> bool:
    """Return whether an effect will still take its turn, once it has had this many more."""
    if not combatant.loses_turn:
        return False
    lasting = tuple(
        condition
        for condition in combatant.sheet.conditions
        if condition.rounds is None
        or condition.rounds > turns_before + (condition.begun or condition.self_given)
    )
    return Does.LOSES_TURN in replace(combatant.sheet, conditions=lasting).effects


def _dealt_in_view(fight: Fight) -> Iterator[Combatant]:
    return (combatant for combatant in fight.combatants if combatant.hand and not combatant.hidden)


def anyone_in_play(fight: Fight) -> bool:
    """Return whether anyone in view is standing, or will rise."""
    return any(not combatant.is_out or combatant.will_rise for combatant in _dealt_in_view(fight))


def anyone_able(fight: Fight) -> bool:
    """Return whether anyone in view is standing."""
    return any(not combatant.is_out for combatant in _dealt_in_view(fight))


def anyone_can_act(fight: Fight) -> bool:
    """Return whether anyone in view is standing, and has no condition that takes their turn."""
    return any(not (combatant.is_out or combatant.loses_turn) for combatant in _dealt_in_view(fight))


def is_stuck(fight: Fight) -> bool:
    """Return whether the turn should pass by itself: whoever was up has left, is out or loses the turn.

    A lost turn waits for Next while nobody else can act either.
    """
    if not fight.round:
        return False
    slot = current(fight)
    if slot and slot.takes_turns:
        return not slot.acting and anyone_can_act(fight)
    return anyone_able(fight)


def deal_hands(combatants: Sequence[Combatant], deck_for: Callable[[Combatant], Deck]) -> None:
    """Deal one hand to each slot among these. Those who are out keep their last, in case they are healed."""
    slots: dict[int, list[Combatant]] = {}
    for combatant in combatants:
        slots.setdefault(combatant.slot, []).append(combatant)
    for members in slots.values():
        hand = members[0].hand
        if hand is None or not all(member.is_out for member in members):
            hand = deal_initiative(deck_for(members[0]), members[0].initiative)
        for combatant in members:
            combatant.earlier_hand, combatant.hand = combatant.hand, hand
