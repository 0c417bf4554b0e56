"""Going back a turn."""

from dataclasses import replace

from bot.rules.conditions import MAX_CONDITION_ROUNDS, MAX_CONDITIONS
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, PastTurn, PriorState
from bot.rules.fights.order import TurnSlot, order
from bot.rules.fights.passing import begin_turn
from bot.rules.fights.upkeep import set_begun

_NO_EARLIER = "There is no earlier turn to go back to."


def go_back(fight: Fight) -> bool:
    """Return to the turn just played, as it was. Whoever has since left or fallen is passed over.

    False if the fight no longer remembers that turn, so that what its end did still stands.
    """
    _go_back(fight.copy())  # so that a refusal changes nothing
    return _go_back(fight)


def _go_back(fight: Fight) -> bool:
    slot = None
    while fight.past and slot is None:
        slot = _return_to(fight, fight.past.pop())
    for member in (slot or _back_by_the_order(fight)).members:
        # A turn taken again has not been spent on refocusing.
        member.first_in = [round_ for round_ in member.first_in if round_ <= fight.round]
    return slot is not None


def _earliest_round(fight: Fight) -> int:
    """Only the hands of the last two deals are kept."""
    return max(fight.dealt_round - 1, 1)


def _return_to(fight: Fight, past: PastTurn) -> TurnSlot | None:
    if past.round < _earliest_round(fight):
        raise Illegal(_NO_EARLIER)
    known = {combatant.id: combatant for combatant in (*fight.departed, *fight.combatants)}
    for before in past.touched:
        if before.combatant_id in known:
            _restore(known[before.combatant_id], before)
    fight.round = past.round
    slot = next((slot for slot in order(fight) if slot.members[0].slot == past.slot), None)
    fight.turn = slot.place if slot else ()  # with no place to go by, the end of that round
    if slot is None or not slot.takes_turns:
        return None
    fight.last_mode, fight.last_targets = past.last_mode, past.last_targets[:]
    fight.attacks_made, fight.fired, fight.unfinished = past.attacks_made, past.fired[:], past.unfinished[:]
    return slot


def _restore(combatant: Combatant, before: PriorState) -> None:
    combatant.holding, combatant.reloaded, combatant.moved_to = (
        before.holding,
        before.reloaded,
        before.moved_to,
    )
    combatant.delayed_in, combatant.stepping_in = before.delayed_in, before.stepping_in
    if before.began:
        set_begun(combatant, False)
    sheet = combatant.sheet
    ended = {condition.name: condition for condition in before.ended}
    conditions = []
    for condition in sheet.conditions:
        # One that ran out and has been given again since stays as it was given.
        if ended.pop(condition.name, None) is None and condition.rounds:
            if condition.name in before.counted:
                rounds = min(condition.rounds + 1, MAX_CONDITION_ROUNDS)
                condition = replace(condition, rounds=rounds, begun=not combatant.hidden)
            elif condition.name in before.paused:
                condition = replace(condition, begun=True)
        conditions.append(condition)
    conditions += [replace(condition, rounds=1, begun=not combatant.hidden) for condition in ended.values()]
    wounds = max(sheet.wounds - before.hp_lost, 0)
    combatant.sheet = replace(
        sheet,
        conditions=tuple(conditions[:MAX_CONDITIONS]),
        wounds=wounds,
        stable=sheet.stable and not before.steadied and wounds > sheet.full_hp,
    )


def _back_by_the_order(fight: Fight) -> TurnSlot:
    """For a turn older than the fight remembers: it is found again, but what its end did stands."""
    earlier = [slot for slot in _played(fight, fight.round) if slot.place > (fight.turn or ())]
    if not earlier and fight.round > _earliest_round(fight):
        fight.round -= 1
        earlier = _played(fight, fight.round)
    if not earlier:
        raise Illegal(_NO_EARLIER)
    for combatant in fight.combatants:
        # Neither turn is counted: the one left is yet to come, and the one returned to was counted once.
        set_begun(combatant, False)
    begin_turn(fight, earlier[-1])
    return earlier[-1]


def _played(fight: Fight, round_: int) -> list[TurnSlot]:
    def was_there(combatant: Combatant) -> bool:
        return (
            fight.late_from is None or combatant.id < fight.late_from or 0 < combatant.first_round <= round_
        )

    return [slot for slot in order(fight, round_) if slot.takes_turns and any(map(was_there, slot.members))]
