"""What befalls one combatant as its turn starts and ends, or as its place goes by."""

from dataclasses import dataclass, replace

from bot.rules import harm
from bot.rules.cards import KING, Card
from bot.rules.conditions import Condition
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
    """The damage that conditions dealt at the start of a turn. Below 0, they healed."""

    combatant_id: int
    round: int
    terms: tuple[Term, ...]
    amount: int
    health: str
    fell: bool


@dataclass(frozen=True)
class Bleed:
    combatant_id: int
    card: Card
    stable: bool  # or else it lost 1 hit point
    health: str


def set_begun(combatant: Combatant, begun: bool) -> None:
    """Say whether the turn under way counts against its timed conditions."""
    if combatant.sheet.conditions:
        conditions = [c if c.rounds is None else replace(c, begun=begun) for c in combatant.sheet.conditions]
        combatant.sheet = replace(combatant.sheet, conditions=tuple(conditions))


def start_turn(combatant: Combatant, round_: int) -> Burn | None:
    resumed = combatant.delayed_in == round_  # so it has had this round's damage
    combatant.holding = combatant.stepping_in = False
    combatant.delayed_in = 0
    combatant.first_round = combatant.first_round or round_
    set_begun(combatant, True)
    terms = tuple(Term(name, clause.amount) for name, clause in clauses_of(combatant.sheet, Does.HURTS))
    terms += tuple(Term(name, -clause.amount) for name, clause in clauses_of(combatant.sheet, Does.HEALS))
    if not terms or (resumed and round_):
        return None
    amount = total_of(terms)
    if amount > 0:
        harm.land(combatant, [Lot(amount)])
    else:
        harm.heal(combatant, -amount)
    return Burn(combatant.id, round_, terms, amount, combatant.health, combatant.is_out)


def count_down(combatant: Combatant) -> list[Condition]:
    """Its turn is over. Returns the conditions that ran out."""
    counted = [
        replace(c, rounds=c.rounds - 1, begun=False) if c.rounds and c.begun else c
        for c in combatant.sheet.conditions
    ]
    combatant.sheet = replace(combatant.sheet, conditions=tuple([c for c in counted if c.rounds != 0]))
    return [c for c in counted if c.rounds == 0]


def bleed(combatant: Combatant, deck: Deck) -> Bleed:
    (card,) = deck.deal(1)
    stable = card.value == KING  # as the little joker is
    if stable:
        combatant.sheet = replace(combatant.sheet, stable=True)
    else:
        harm.land(combatant, [Lot(1)])
    return Bleed(combatant.id, card, stable, combatant.health)
