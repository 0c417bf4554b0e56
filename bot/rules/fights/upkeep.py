"""What befalls one combatant as its place in the order comes up, and as its turn ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.rules import harm
from bot.rules.cards import KING, Card
from bot.rules.characters import Health, Regrowth
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.deck import Deck
from bot.rules.effects import Does
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turn_order import is_up
from bot.rules.harm import Lot
from bot.rules.modifiers import clauses_of

_PAST_HELP = (Health.OUT, Health.DEAD)


@dataclass(frozen=True)
class Ended:
    combatant_id: int
    condition: Condition
    hidden: bool


@dataclass(frozen=True)
class Burn:
    """The damage, or the healing, that effects gave a combatant as its place came up."""

    combatant_id: int
    round: int
    causes: tuple[str, ...]
    amount: int  # before its defences stopped any; below 0, it was healed
    health: str
    stopped: int = 0
    fell: bool = False
    rose: bool = False


@dataclass(frozen=True)
class Bleed:
    combatant_id: int
    card: Card
    stable: bool  # or else it lost 1 hit point
    health: str


@dataclass(frozen=True)
class Upkeep:
    """What the start or the end of its turn did to one combatant."""

    burns: Sequence[Burn] = ()
    counted: Sequence[str] = ()  # the conditions that lost a round
    ended: Sequence[Condition] = ()  # those of them that ran out


_NOTHING = Upkeep()


def is_about_to_act(fight: Fight, combatant: Combatant) -> bool:
    """Return whether it is up, and has done nothing with the turn."""
    has_acted = combatant.id in (*fight.fired, *fight.used_power) or combatant.reloaded
    return not has_acted and is_up(fight, combatant)


def counting_this_turn(condition: Condition) -> Condition:
    """Return a new condition with the turn under way as its first round, for a bearer who is about to act."""
    return replace(condition, begun=True) if _ends_with_a_turn(condition) else condition


def _ends_with_a_turn(condition: Condition) -> bool:
    """Return whether its rounds are counted as its bearer's turns end. The self-given count as they start."""
    return bool(condition.rounds) and not condition.self_given


def set_begun(creature: Creature, begun: bool) -> None:
    """Set whether the turn under way counts against the creature's timed conditions."""
    if creature.sheet.conditions:
        conditions = tuple(
            replace(condition, begun=begun) if _ends_with_a_turn(condition) else condition
            for condition in creature.sheet.conditions
        )
        if conditions != creature.sheet.conditions:
            creature.sheet = replace(creature.sheet, conditions=conditions)


def start_turn(combatant: Combatant, round_: int) -> Upkeep:
    """Begin the combatant's turn, whether or not it is standing."""
    is_resumed = 0 < combatant.delayed_in == round_  # so it has had this round's start already
    combatant.holding = combatant.stepping_in = False
    combatant.delayed_in = 0
    set_begun(combatant, True)
    sheet = combatant.sheet
    if is_resumed or not (sheet.conditions or sheet.powers or sheet.regrowth is Regrowth.PAUSED):
        return _NOTHING
    # Damage comes first, since it may stop regeneration.
    burns = [burn for burn in (_hurt(combatant, round_), _heal(combatant, round_)) if burn]
    counted, ended = _count_down(combatant, lambda condition: condition.self_given)
    return Upkeep(burns, counted, ended)


def end_turn(combatant: Combatant) -> Upkeep:
    counted, ended = _count_down(combatant, lambda condition: condition.begun)
    return Upkeep(counted=counted, ended=ended)


def end_fight(creature: Creature) -> None:
    """Take away the conditions that end with a fight, and count no unfinished turn against the rest."""
    set_begun(creature, False)
    for condition in creature.sheet.conditions:
        if condition.ends_with_fight:
            harm.relieve(creature, condition.name)


def _hurt(combatant: Combatant, round_: int) -> Burn | None:
    clauses = clauses_of(combatant.sheet, Does.HURTS)
    if not clauses or (combatant.state in _PAST_HELP and not combatant.regenerates):
        return None
    done = harm.land(combatant, harm.by_type(Lot(clause.amount, type=clause.of) for _, clause in clauses))
    causes = tuple(dict.fromkeys(name for name, _ in clauses))
    return Burn(
        combatant.id, round_, causes, done.dealt, combatant.health, stopped=done.stopped, fell=done.felled
    )


def _heal(combatant: Combatant, round_: int) -> Burn | None:
    sheet, was_out = combatant.sheet, combatant.is_out
    clauses = []
    if Does.HEALS in sheet.effects and combatant.state not in _PAST_HELP:
        clauses += clauses_of(sheet, Does.HEALS)
    if sheet.regrowth is Regrowth.PAUSED:
        combatant.sheet = replace(sheet, regrowth=Regrowth.GOES_ON)
    elif combatant.regenerates:
        clauses += clauses_of(sheet, Does.REGENERATES)
    if not clauses or not (sheet.wounds or sheet.nonlethal):
        return None
    amount = sum(clause.amount for _, clause in clauses)
    harm.heal(combatant, amount)
    causes = tuple(dict.fromkeys(name for name, _ in clauses))
    return Burn(
        combatant.id, round_, causes, -amount, combatant.health, rose=was_out and not combatant.is_out
    )


def _count_down(
    combatant: Combatant, is_due: Callable[[Condition], bool]
) -> tuple[list[str], list[Condition]]:
    """Take a round off each timed condition that is due. Return their names, and those that ran out."""
    counted, lasting, ended = [], [], []
    for condition in combatant.sheet.conditions:
        if not (condition.rounds and is_due(condition)):
            lasting.append(condition)
            continue
        counted.append(condition.name)
        shorter = replace(condition, rounds=condition.rounds - 1, begun=False)
        if shorter.rounds:
            lasting.append(shorter)
        else:
            ended.append(shorter)
    if counted:
        combatant.sheet = replace(combatant.sheet, conditions=tuple(lasting))
    return counted, ended


def bleed(combatant: Combatant, deck: Deck) -> Bleed:
    """Turn a card for a dying character, who becomes stable or loses 1 hit point."""
    (card,) = deck.deal(1)
    stable = card.value == KING  # as the little joker is
    if stable:
        combatant.sheet = replace(combatant.sheet, stable=True)
    else:
        harm.land(combatant, [Lot(1)])
    return Bleed(combatant.id, card, stable, combatant.health)
