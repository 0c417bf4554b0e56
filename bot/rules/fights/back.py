"""Going back a turn."""

from collections import Counter
from dataclasses import dataclass, field, replace

from bot.rules import harm
from bot.rules.characters import MAX_HP, Sheet
from bot.rules.conditions import MAX_CONDITION_ROUNDS, MAX_CONDITIONS, Condition
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, PastTurn, PriorState
from bot.rules.fights.passing import begin_turn
from bot.rules.fights.turn_order import TurnSlot, is_stuck, order
from bot.rules.fights.upkeep import set_begun

_NO_EARLIER = "There is no earlier turn to go back to."


@dataclass
class Rewind:
    """What going back a turn did."""

    remembered: bool = False  # if not, the turn was found by the order, and what its end did still stands
    harmed: list[Combatant] = field(default_factory=list)  # whose damage between turns was taken back
    healed: list[Combatant] = field(default_factory=list)  # and whose healing


def go_back(fight: Fight) -> Rewind:
    """Return to the turn just played, as it was. Whoever can no longer play theirs is passed over."""
    _go_back(fight.copy())  # so that a refusal changes nothing
    return _go_back(fight)


def _go_back(fight: Fight) -> Rewind:
    sheets = [(combatant, combatant.sheet) for combatant in fight.combatants]
    slot = None
    while fight.past and slot is None:
        slot = _return_to(fight, fight.past.pop())
    for member in (slot or _back_by_the_order(fight)).members:
        # A turn taken again has not been spent on refocusing.
        member.first_in = [round_ for round_ in member.first_in if round_ <= fight.round]
    rewind = Rewind(remembered=slot is not None)
    for combatant, before in sheets:
        regained = _vigour(combatant.sheet) - _vigour(before)
        if regained > 0:
            rewind.harmed.append(combatant)
        elif regained < 0:
            rewind.healed.append(combatant)
    return rewind


def _vigour(sheet: Sheet) -> int:
    return sheet.hp_left - sheet.nonlethal


def _earliest_round(fight: Fight) -> int:
    """Return the first round that can be gone back to, since only the last two deals' hands are kept."""
    return max(fight.dealt_round - 1, 1)


def _return_to(fight: Fight, past: PastTurn) -> TurnSlot | None:
    """Put back what passing this turn did, and return its slot if the turn can be played again."""
    if past.round < _earliest_round(fight):
        raise Illegal(_NO_EARLIER)
    known = {combatant.id: combatant for combatant in (*fight.departed, *fight.combatants)}
    for prior in past.touched:
        if prior.combatant_id in known:
            _restore(known[prior.combatant_id], prior, past.round)
    fight.round = past.round
    slot = next((slot for slot in order(fight) if slot.id == past.slot), None)
    fight.turn = slot.place if slot else ()  # with no place to go by, the end of that round
    if slot is None or not slot.takes_turns or is_stuck(fight):
        return None
    fight.last_mode, fight.last_targets = past.last_mode, past.last_targets[:]
    fight.used_power = past.used_power[:]
    fight.attacks_made, fight.fired, fight.unfinished = past.attacks_made, past.fired[:], past.unfinished[:]
    return slot


def _restore(combatant: Combatant, prior: PriorState, round_: int) -> None:
    # Stepping in may have moved it into, or out of, those who refocused.
    if combatant.moved_to not in (None, prior.moved_to):
        earlier = [first_in for first_in in combatant.first_in if first_in < round_]
        combatant.first_in = [*earlier, round_] if prior.refocused else earlier
    combatant.holding, combatant.reloaded, combatant.moved_to = prior.holding, prior.reloaded, prior.moved_to
    combatant.delayed_in, combatant.stepping_in = prior.delayed_in, prior.stepping_in
    sheet = combatant.sheet
    lowest = 0 if combatant.is_npc else -MAX_HP
    wounds = min(max(sheet.wounds - prior.hp_lost, 0), sheet.full_hp - lowest)
    is_stable = prior.unsteadied or (sheet.stable and not prior.steadied)
    combatant.sheet = replace(
        sheet,
        conditions=_conditions_before(sheet, prior)[:MAX_CONDITIONS],
        wounds=wounds,
        nonlethal=min(sheet.nonlethal + prior.nonlethal_healed, 2 * MAX_HP),
        stable=is_stable and wounds > sheet.full_hp,
        regrowth=prior.regrowth or sheet.regrowth,
    )
    if prior.temporary_lost:
        _give_back_temporary(combatant, prior)


def _give_back_temporary(combatant: Combatant, prior: PriorState) -> None:
    """Give back temporary hit points, unless the condition that they came with has been removed since."""
    pools = {condition.name: condition.temporary_hp for condition in combatant.sheet.conditions}
    left = combatant.sheet.temporary if prior.temporary_from is None else pools.get(prior.temporary_from)
    if left is not None:
        harm.give_temporary(combatant, left + prior.temporary_lost, prior.temporary_from)


def _conditions_before(sheet: Sheet, prior: PriorState) -> tuple[Condition, ...]:
    """Return the sheet's conditions with their rounds given back, and those that ran out among them."""

    def restored(condition: Condition, rounds_back: int) -> Condition:
        if condition.rounds is None:
            return condition
        was_counting = not (prior.began or condition.self_given) and (condition.begun or rounds_back > 0)
        rounds = min(condition.rounds + rounds_back, MAX_CONDITION_ROUNDS)
        return replace(condition, rounds=rounds, begun=was_counting or condition.name in prior.paused)

    counted = Counter(prior.counted)
    ended = {condition.name: condition for condition in prior.ended}
    conditions = []
    for condition in sheet.conditions:
        # One that ran out and has been given again since keeps its new rounds.
        is_given_again = ended.pop(condition.name, None) is not None
        conditions.append(restored(condition, 0 if is_given_again else counted[condition.name]))
    conditions += [restored(condition, counted[name]) for name, condition in ended.items()]
    return tuple(conditions)


def _back_by_the_order(fight: Fight) -> TurnSlot:
    """Find a turn that is older than the fight remembers. What its end did still stands."""
    earlier = [slot for slot in _played(fight, fight.round) if slot.place > (fight.turn or ())]
    if not earlier and fight.round > _earliest_round(fight):
        fight.round -= 1
        earlier = _played(fight, fight.round)
    if not earlier:
        raise Illegal(_NO_EARLIER)
    for combatant in fight.combatants:
        # Neither turn is counted: the one left is yet to come, and the one returned to was counted once.
        set_begun(combatant, False)
    for member in earlier[-1].members:
        member.delayed_in, member.stepping_in = 0, False  # or it could take this turn and step in too
    begin_turn(fight, earlier[-1])
    return earlier[-1]


def _played(fight: Fight, round_: int) -> list[TurnSlot]:
    def was_there(combatant: Combatant) -> bool:
        return (
            fight.late_from is None or combatant.id < fight.late_from or 0 < combatant.first_round <= round_
        )

    slots = [slot for slot in order(fight, round_) if slot.takes_turns and slot.acting]
    return [slot for slot in slots if any(map(was_there, slot.members))]
