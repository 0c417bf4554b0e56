"""What befalls one combatant as its place in the order comes up, and as its turn ends."""

from dataclasses import dataclass, replace

from bot.rules import harm
from bot.rules.cards import KING, Card
from bot.rules.characters import Health
from bot.rules.conditions import Condition, damage_terms
from bot.rules.deck import Deck
from bot.rules.effects import Does
from bot.rules.fights.combatant import Combatant
from bot.rules.harm import Lot
from bot.rules.modifiers import clauses_of
from bot.rules.terms import Term, total_of


@dataclass(frozen=True)
class Ended:
    combatant_id: int
    condition: Condition
    hidden: bool


@dataclass(frozen=True)
class Burn:
    """The damage that effects dealt as a combatant's place came up. Below 0, they healed."""

    combatant_id: int
    round: int
    terms: tuple[Term, ...]
    amount: int
    health: str
    fell: bool
    rose: bool = False


@dataclass(frozen=True)
class Bleed:
    combatant_id: int
    card: Card
    stable: bool  # or else it lost 1 hit point
    health: str


def set_begun(combatant: Combatant, begun: bool) -> None:
    """Set whether the turn under way counts against the combatant's timed conditions."""
    if combatant.sheet.conditions:
        conditions = tuple(
            replace(condition, begun=begun) if condition.rounds else condition
            for condition in combatant.sheet.conditions
        )
        combatant.sheet = replace(combatant.sheet, conditions=conditions)


def start_turn(combatant: Combatant, round_: int) -> list[Burn]:
    """Begin the combatant's turn, whether or not it is standing, and return what its effects did to it."""
    is_resumed = 0 < combatant.delayed_in == round_  # so it has had this round's damage
    combatant.holding = combatant.stepping_in = False
    combatant.delayed_in = 0
    set_begun(combatant, True)
    return [] if is_resumed else _hurt_and_heal(combatant, round_)


def _hurt_and_heal(combatant: Combatant, round_: int) -> list[Burn]:
    terms = damage_terms(combatant.sheet.conditions)
    if not terms or combatant.state in (Health.OUT, Health.DEAD):
        return []
    amount, was_out = total_of(terms), combatant.is_out
    if amount > 0:
        harm.land(combatant, [Lot(amount)])
    else:
        harm.heal(combatant, -amount)
    is_out = combatant.is_out
    return [Burn(combatant.id, round_, terms, amount, combatant.health, is_out > was_out, is_out < was_out)]


def count_down(combatant: Combatant) -> list[Condition]:
    """End the combatant's turn, and return the conditions that ran out."""
    counted = [
        replace(condition, rounds=condition.rounds - 1, begun=False)
        if condition.rounds and condition.begun
        else condition
        for condition in combatant.sheet.conditions
    ]
    lasting = tuple(condition for condition in counted if condition.rounds != 0)
    combatant.sheet = replace(combatant.sheet, conditions=lasting)
    return [condition for condition in counted if condition.rounds == 0]


def bleed(combatant: Combatant, deck: Deck) -> Bleed:
    """Turn a card for a dying character, who becomes stable or loses 1 hit point."""
    (card,) = deck.deal(1)
    stable = card.value == KING  # as the little joker is
    if stable:
        combatant.sheet = replace(combatant.sheet, stable=True)
    else:
        harm.land(combatant, [Lot(1)])
    return Bleed(combatant.id, card, stable, combatant.health)
