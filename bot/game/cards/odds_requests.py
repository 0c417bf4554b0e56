"""Putting an odds question to this table: its house rules, the asker's weapon, the unseen cards."""

from dataclasses import KW_ONLY, dataclass

from bot.game.core import roster
from bot.game.core.actors import Actor, Bonus, bonus_using, find_actor, using_or_in
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.weapons.comparing import attack_question
from bot.game.weapons.finding import FoundWeapon, attack_bonus, find_weapon
from bot.rules.cards import DECK, Card
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Invalid, NotYours
from bot.rules.fights.aim import Target
from bot.rules.forge import Build
from bot.rules.house import EnemyAc, Shuffling
from bot.rules.odds import Chances, OddsQuery, SaveChances, Worth, worth_of
from bot.rules.parsing.tidying import quoted
from bot.rules.shooting import DEFAULT_SAVE
from bot.rules.terms import Term
from bot.rules.weapons import D20Design
from bot.store import decks


@dataclass(frozen=True)
class Foe:
    """A target, as far as the asker may know it."""

    name: str
    dr: int | None  # none if they may not know


@dataclass(frozen=True)
class Query:
    question: OddsQuery
    bonus: Bonus
    weapon: str | None
    blackjack: bool
    pile: frozenset[Card]  # a set: the order goes no further than this
    discards: frozenset[Card]
    _: KW_ONLY
    actor: str | None = None
    foe: Foe | None = None
    ac_terms: tuple[Term, ...] = ()  # what the target's conditions have added to the AC
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Odds:
    query: Query
    d20: float | None
    fresh: Chances | SaveChances
    unseen: Chances | SaveChances


@dataclass(frozen=True)
class ShotOdds:
    """A card-built weapon's, which owe nothing to the deck."""

    weapon: str
    build: Build
    save: int
    worth: Worth
    foe: Foe | None


def query(
    scene: Scene,
    *,
    dc: str | None = None,
    bonus: int = 0,
    reliability: int | None = None,
    weapon: str | None = None,
    using: str | None = None,
    blackjack: bool = False,
    save: int | None = None,
    target: str | None = None,
    actor_name: str | None = None,
) -> Query | ShotOdds:
    """A target or a save with no weapon means the one in hand."""
    number, actor = optional_dc(dc), find_actor(scene, actor_name, attacking=target is not None)
    if weapon is None and target is None and save is None:
        added = bonus_using(actor, using_or_in(using, dc), bonus, save=blackjack)
        question = OddsQuery(added.total, number, reliability, house=scene.house)
        return Query(question, added, None, blackjack, *_unseen(scene), actor=actor.name)
    if blackjack or using:
        raise Invalid("An attack takes neither using nor blackjack. Try /odds dc:13 weapon:Revolver.")
    held, one = find_weapon(scene, actor, weapon), None if target is None else _find_target(scene, target)
    design, name = held.weapon.design, held.weapon.name
    if isinstance(design, Build):
        if number or bonus or reliability:
            raise Invalid(
                f"{name} is built from cards, so it meets no AC and takes no bonus or reliability. "
                "Give a save or a target, as in save:4."
            )
        foe = _foe(scene, one, None if save else "save:4") if one else None
        save = save or (one.sheet.armour_save if one else DEFAULT_SAVE)
        return ShotOdds(name, design, save, worth_of(design, save, (foe and foe.dr) or 0), foe)
    if save or not (number or one):
        raise Invalid(
            f"{name} is a d20 weapon, so give an AC or a target, and no save: /odds dc:13 weapon:Revolver."
        )
    return _attack(scene, actor, held, design, one, number, bonus, reliability)


def _attack(
    scene: Scene,
    actor: Actor,
    held: FoundWeapon,
    design: D20Design,
    target: Creature | None,
    typed_ac: int | None,
    typed: int,
    reliability: int | None,
) -> Query:
    foe = _foe(scene, target, None if typed_ac else "dc:15") if target else None
    ac, terms = Target(target or Creature(""), typed_ac).armour(melee=design.melee)
    added = attack_bonus(actor, design, typed)
    dr = (foe and foe.dr) or 0
    question = attack_question(actor, design, added, ac, scene.house, reliability=reliability, dr=dr)
    remarks = held.remarks
    if held.weapon.blows:
        remarks += (f"This is the first of its {len(held.weapon.blows)} attacks.",)
    return Query(
        *(question, added, held.weapon.name, False, *_unseen(scene)),
        actor=actor.name,
        foe=foe,
        ac_terms=terms,
        remarks=remarks,
    )


def _find_target(scene: Scene, text: str) -> Creature:
    first, *others = roster.choose(scene, text).found
    if others:
        raise Ambiguous(f"{quoted(text)} names more than one target. Pick one, such as {first.name}.")
    return first


def _foe(scene: Scene, one: Creature, guess: str | None) -> Foe:
    """`guess` is the option that the asker left out, and that a hidden figure would have to fill."""
    known = not one.is_npc or scene.knows_of(one) or one.is_played_by(scene.caller.user_id)
    if guess and not known and scene.house.enemy_ac is EnemyAc.HIDDEN:
        raise NotYours(
            f"Enemies' armour is hidden at this table, and the odds would give {one.name}'s away. "
            f"Add a guess, such as {guess}."
        )
    return Foe(one.name, one.sheet.dr if known else None)


def _unseen(scene: Scene) -> tuple[frozenset[Card], frozenset[Card]]:
    """The pile, and the discards that would follow it."""
    live = decks.live(scene.db, scene.table.id)
    pile = frozenset(live.shuffle.cards[live.drawn :] if live else DECK)
    discards = frozenset(live.discards if live else ())
    return (pile | discards, frozenset()) if scene.house.shuffle is Shuffling.ALWAYS else (pile, discards)
