"""Putting an odds question to this table: its house rules, the asker's weapon, the unseen cards."""

from dataclasses import dataclass

from bot.game.core.actors import Bonus, bonus_using, find_actor, using_or_in
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.weapons.finding import attack_bonus, find_weapon, line_for
from bot.rules.cards import DECK, Card
from bot.rules.errors import Invalid
from bot.rules.forge import Build
from bot.rules.house import Shuffling
from bot.rules.odds import Chances, Question, SaveChances
from bot.store import decks


@dataclass(frozen=True)
class Query:
    question: Question
    bonus: Bonus
    weapon: str | None
    blackjack: bool
    pile: frozenset[Card]  # a set: the order goes no further than this
    discards: frozenset[Card]


@dataclass(frozen=True)
class Odds:
    query: Query
    d20: float | None
    fresh: Chances | SaveChances
    unseen: Chances | SaveChances


def query(
    scene: Scene,
    *,
    dc: str | None = None,
    bonus: int = 0,
    reliability: int | None = None,
    weapon: str | None = None,
    using: str | None = None,
    blackjack: bool = False,
) -> Query:
    target, actor = optional_dc(dc), find_actor(scene, None)
    added, name = bonus_using(actor, using_or_in(using, dc), bonus), None
    question = Question(added.total, target, reliability, house=scene.house)
    if weapon is not None:
        held = find_weapon(scene, actor, weapon).weapon
        design, name = held.design, held.name
        if isinstance(design, Build) or blackjack or using or target is None:
            raise Invalid(
                "Odds with a weapon need a d20 weapon and an AC alone: /odds dc:13 weapon:Revolver."
            )
        added, line = attack_bonus(actor, design, bonus), line_for(actor, design)
        question = Question(
            added.total, target, reliability or design.reliability, line, design.burst, scene.house
        )

    live = decks.live(scene.db, scene.table.id)
    pile = frozenset(live.shuffle.cards[live.drawn :] if live else DECK)
    discards = frozenset(live.discards if live else ())
    if scene.house.shuffle is Shuffling.ALWAYS:
        pile, discards = pile | discards, frozenset()
    return Query(question, added, name, blackjack, pile, discards)
