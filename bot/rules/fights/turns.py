"""What can be done with a turn: end it, put it off, refocus, or take it from hiding."""

from collections.abc import Callable

from bot.rules.effects import Does
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.order import DeckFor, TurnSlot, order
from bot.rules.fights.passing import Passed, TurnKeeper
from bot.rules.fights.upkeep import Burn, start_turn
from bot.rules.house import AS_WRITTEN, HouseRules
from bot.rules.modifiers import cause_of


def pass_turn(
    fight: Fight,
    house: HouseRules = AS_WRITTEN,
    deck_for: DeckFor | None = None,
    deal_again: Callable[[], None] | None = None,
) -> Passed:
    """`deck_for` is for the dying to bleed by. Give `deal_again` where hands are dealt each round."""
    return TurnKeeper(fight, house, deck_for, deal_again).pass_on()


def attack_from_hiding(fight: Fight, attacker: Combatant) -> list[Burn]:
    """It shows itself, and that is its turn for this round, even if it held one from the last."""
    burns = []
    for member in fight.with_slot(attacker.slot):
        if member.hidden or member.holding:
            member.spent_round = fight.round
            member.hidden = member.holding = False
            if not member.is_out and (burn := start_turn(member, fight.round)):
                burns.append(burn)
    return burns


def _need_whole_turn(fight: Fight, slot: TurnSlot, deed: str) -> None:
    if fight.last_mode:
        raise Illegal(f"{deed} takes a whole turn, and {slot.name} has already attacked. Tap Next.")
    if any(member.reloaded for member in slot.able):
        raise Illegal(f"{deed} takes a whole turn, and {slot.name} has already reloaded. Tap Next.")
    if not slot.acting:
        cause = cause_of(slot.able[0].sheet, Does.LOSES_TURN) if slot.able else None
        raise Illegal(f"{slot.name} is {cause or 'out'}, and loses this turn. Tap Next.")


def refocus(fight: Fight, slot: TurnSlot) -> None:
    _need_whole_turn(fight, slot, "Refocusing")
    for member in slot.members:
        member.first_in.append(fight.round + 1)


def delay(
    fight: Fight,
    house: HouseRules = AS_WRITTEN,
    deck_for: DeckFor | None = None,
    deal_again: Callable[[], None] | None = None,
) -> Passed:
    """Whoever is up gives up their place for now, and the turn passes on."""
    keeper = TurnKeeper(fight, house, deck_for, deal_again)
    if keeper.up is None:
        raise Illegal("No one is up, so there is no turn to delay.")
    _need_whole_turn(fight, keeper.up, "Delaying")
    return keeper.pass_on(delayed=True)


def step_in(fight: Fight, combatant: Combatant) -> None:
    """It, or its group, goes when the present turn ends, after any who asked first, and keeps that place."""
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
    added = [s.place[len(stem) + 1 :] for s in slots if s.place[1 : len(stem) + 1] == stem]
    moved_to = (*stem, max([figures[0] for figures in added if figures], default=0) + 1)
    for member in own.members:
        member.moved_to, member.stepping_in = moved_to, True
        member.first_in = [round_ for round_ in member.first_in if round_ != fight.round]
        if first:  # among those who refocused
            member.first_in.append(fight.round)
