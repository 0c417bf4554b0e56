"""What can be done with a turn: end it, put it off, refocus, or take it from hiding."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.effects import Does
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, PriorState
from bot.rules.fights.passing import Passed, TurnKeeper
from bot.rules.fights.turn_order import DeckFor, TurnSlot, order
from bot.rules.fights.upkeep import Burn, start_turn
from bot.rules.house import AS_WRITTEN, HouseRules
from bot.rules.modifiers import cause_of


def pass_turn(
    fight: Fight,
    house: HouseRules = AS_WRITTEN,
    deck_for: DeckFor | None = None,
    deal_again: Callable[[], None] | None = None,
) -> Passed:
    """End the turn under way, and begin the next. `TurnKeeper` describes the arguments."""
    return TurnKeeper(fight, house, deck_for, deal_again).pass_on()


def attack_from_hiding(fight: Fight, attacker: Combatant) -> list[Burn]:
    """Show an ambusher, and begin its turn for this round, even if it held one from the last.

    Returns what its effects, and those of its group, did as that turn began.
    """
    burns: list[Burn] = []
    for member in fight.with_slot(attacker.slot):
        if member.hidden or member.holding:
            member.spent_round = fight.round
            member.first_round = member.first_round or fight.round
            member.hidden = False
            burns += start_turn(member, fight.round).burns
    return burns


def _need_whole_turn(fight: Fight, slot: TurnSlot, deed: str) -> None:
    if fight.last_mode:
        raise Illegal(f"{deed} takes a whole turn, and {slot.name} has already attacked. Tap Next.")
    if fight.used_power:
        raise Illegal(f"{deed} takes a whole turn, and {slot.name} has used a power. Tap Next.")
    if any(member.reloaded for member in slot.able):
        raise Illegal(
            f"{deed} takes a whole turn, and {slot.name} has already reloaded or repaired. Tap Next."
        )
    if not slot.acting:
        cause = cause_of(slot.able[0].sheet, Does.LOSES_TURN) if slot.able else None
        raise Illegal(f"{slot.name} lost this turn ({cause or 'out'}). Tap Next.")


def refocus(fight: Fight, slot: TurnSlot) -> None:
    """Spend a slot's turn on going first in the next round."""
    _need_whole_turn(fight, slot, "Refocusing")
    for member in slot.members:
        member.first_in.append(fight.round + 1)


def delay(
    fight: Fight,
    house: HouseRules = AS_WRITTEN,
    deck_for: DeckFor | None = None,
    deal_again: Callable[[], None] | None = None,
) -> Passed:
    """Have whoever is up give up their place for now, and pass the turn on."""
    keeper = TurnKeeper(fight, house, deck_for, deal_again)
    if keeper.up is None:
        raise Illegal("No one is up, so there is no turn to delay.")
    _need_whole_turn(fight, keeper.up, "Delaying")
    return keeper.pass_on(delayed=True)


def step_in(fight: Fight, combatant: Combatant) -> None:
    """Move a delayer, or its group, to just after this turn and any who asked first, for good."""
    slots = order(fight)
    own = next((slot for slot in slots if combatant in slot.members), None)
    if own is None or not fight.turn or not any(member.is_delaying for member in own.members):
        raise Illegal(
            f"{combatant.name} is not delaying, and so can't step in. Tap Delay on their turn first."
        )
    if not own.acting:
        raise Illegal(f"{own.name} can't act just now, and so can't step in.")
    waiting = [slot.place for slot in slots if slot.members[0].stepping_in]
    first, *ahead, last = min([fight.turn, *waiting])
    # Just under a place comes the next lower one with a figure added, and the highest such figure leads.
    stem = (*ahead, last - 1)
    # Those who have left count too, since they come back to the place that they had.
    taken = [slot.place[1:] for slot in slots] + [other.moved_to or () for other in fight.departed]
    added = [place[len(stem) :] for place in taken if place[: len(stem)] == stem]
    moved_to = (*stem, max([figures[0] for figures in added if figures], default=0) + 1)
    _note_for_going_back(fight, own)
    for member in own.members:
        member.moved_to, member.stepping_in = moved_to, True
        member.first_in = [round_ for round_ in member.first_in if round_ != fight.round]
        if first:  # among those who refocused
            member.first_in.append(fight.round)


def _note_for_going_back(fight: Fight, slot: TurnSlot) -> None:
    """Going back over the turn under way also takes back a step in that was to follow it."""
    if fight.past:
        *earlier, latest = fight.past
        noted = {prior.combatant_id for prior in latest.touched}
        priors = [PriorState.of(member, latest.round) for member in slot.members if member.id not in noted]
        fight.past = [*earlier, replace(latest, touched=[*latest.touched, *priors])]
