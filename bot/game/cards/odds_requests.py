"""Putting an odds question to this table: its house rules, the asker's weapon, the unseen cards."""

from dataclasses import KW_ONLY, dataclass

from bot.game.core import roster
from bot.game.core.actors import Actor, Bonus, bonus_using, find_checker, using_or_in
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.weapons.finding import FoundWeapon, attack_bonus, find_weapon
from bot.rules.cards import DECK, Card
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Invalid, NotYours
from bot.rules.fights.aim import Extra, Swing, Target, extras_for, full_attack
from bot.rules.fights.fight import Setup
from bot.rules.forge import Build
from bot.rules.house import EnemyAc, Shuffling
from bot.rules.modifiers import reduction
from bot.rules.odds import Chances, OddsQuery, SaveChances, Worth, worth_of
from bot.rules.odds.full_attacks import (
    FullAttackOdds,
    PlannedAttack,
    full_attack_odds,
    reduction_met,
    swing_query,
)
from bot.rules.parsing.tidying import quoted
from bot.rules.shooting import DEFAULT_SAVE
from bot.rules.terms import Term
from bot.rules.weapons import D20Design
from bot.store import decks


@dataclass(frozen=True)
class Foe:
    """A target, as far as the asker may know it."""

    name: str
    sheet: Sheet | None  # none if they may not know its defences


@dataclass(frozen=True)
class OddsRequest:
    """All that is needed to work out some odds, away from the database."""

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
    extras: tuple[Extra, ...] = ()
    reduction_met: int = 0  # how much of the target's damage reduction counts against the weapon
    full_attack: FullAttackOdds | None = None  # unless that is just this one attack


@dataclass(frozen=True)
class OddsReport:
    query: OddsRequest
    d20: float | None
    fresh: Chances | SaveChances
    unseen: Chances | SaveChances


@dataclass(frozen=True)
class ShotOdds:
    """The odds of a card-built weapon, which owe nothing to the deck."""

    weapon: str
    build: Build
    save: int
    worth: Worth
    foe: Foe | None
    reduction_met: int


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
) -> OddsRequest | ShotOdds:
    """Read the options of /odds. A target or a save with no weapon means the weapon in hand."""
    number = optional_dc(dc)
    actor = find_checker(scene, actor_name, attacking=target is not None)
    if weapon is None and target is None and save is None:
        added = bonus_using(actor, using_or_in(using, dc), bonus, save=blackjack)
        question = OddsQuery(added.total, number, reliability, house=scene.house)
        pile, discards = _unseen(scene)
        return OddsRequest(
            question, added, weapon=None, blackjack=blackjack, pile=pile, discards=discards, actor=actor.name
        )
    if blackjack or using:
        raise Invalid("An attack takes neither using nor blackjack. Try /odds dc:13 weapon:Revolver.")
    found = find_weapon(scene, actor, weapon)
    creature = None if target is None else _find_target(scene, target)
    design, name = found.weapon.design, found.weapon.name
    if isinstance(design, Build):
        if number or bonus or reliability:
            raise Invalid(
                f"{name} is built from cards, so it meets no AC and takes no bonus or reliability. "
                "Give a save or a target, as in save:4."
            )
        foe = _foe(scene, creature, None if save else "save:4") if creature else None
        save = save or (creature.sheet.armour_save if creature else DEFAULT_SAVE)
        dr = reduction(foe.sheet) if foe and foe.sheet else 0
        return ShotOdds(name, design, save, worth_of(design, save, dr), foe, reduction_met=dr)
    if save or not (number or creature):
        raise Invalid(
            f"{name} is a d20 weapon, so give an AC or a target, and no save: /odds dc:13 weapon:Revolver."
        )
    return _attack(
        scene, actor, found, design, creature, typed_ac=number, typed_bonus=bonus, reliability=reliability
    )


def _attack(
    scene: Scene,
    actor: Actor,
    found: FoundWeapon,
    design: D20Design,
    target: Creature | None,
    *,
    typed_ac: int | None,
    typed_bonus: int,
    reliability: int | None,
) -> OddsRequest:
    foe = _foe(scene, target, None if typed_ac else "dc:15") if target else None
    aimed_at = Target(target, typed_ac) if target else Target.stranger(ac=typed_ac)
    attack = PlannedAttack(
        sheet=actor.sheet,
        weapon=found.weapon,
        target=aimed_at,
        defences=foe.sheet if foe and foe.sheet else Sheet(),
        setup=Setup(modifier=typed_bonus, reliability=reliability),
        house=scene.house,
    )
    single = Swing(found.weapon.name, design)
    has_full_attack = len(full_attack(actor.sheet, found.weapon)) > 1
    remarks = found.remarks
    if any(power.on_hit and actor.sheet.is_on(power) for power in actor.sheet.powers):
        remarks += ("Powers that follow a hit are not counted.",)
    pile, discards = _unseen(scene)
    return OddsRequest(
        swing_query(attack, single),
        attack_bonus(actor, design, typed_bonus),
        weapon=found.weapon.name,
        blackjack=False,
        pile=pile,
        discards=discards,
        actor=actor.name,
        foe=foe,
        ac_terms=aimed_at.armour(melee=design.melee, touch=design.touch)[1],
        extras=extras_for(actor.sheet, design),
        reduction_met=reduction_met(attack, single),
        full_attack=full_attack_odds(attack) if has_full_attack else None,
        remarks=remarks,
    )


def _find_target(scene: Scene, text: str) -> Creature:
    first, *others = roster.choose(scene, text).found
    if others:
        raise Ambiguous(f"{quoted(text)} names more than one target. Pick one, such as {first.name}.")
    return first


def _foe(scene: Scene, target: Creature, guess: str | None) -> Foe:
    """Return what the caller may know of a target.

    `guess` is an example of the option that they left out, if a hidden figure would have to fill it.
    """
    known = not target.is_npc or scene.knows_of(target) or target.is_played_by(scene.caller.user_id)
    if guess and not known and scene.house.enemy_ac is EnemyAc.HIDDEN:
        raise NotYours(
            f"Enemies' armour is hidden at this table, and the odds would give {target.name}'s away. "
            f"Add a guess, such as {guess}."
        )
    return Foe(target.name, target.sheet if known else None)


def _unseen(scene: Scene) -> tuple[frozenset[Card], frozenset[Card]]:
    """Return the cards of the pile, and the discards that would follow it."""
    live = decks.live(scene.db, scene.table.id)
    pile = frozenset(live.shuffle.cards[live.drawn :] if live else DECK)
    discards = frozenset(live.discards if live else ())
    if scene.house.shuffle is Shuffling.ALWAYS:
        return pile | discards, frozenset()
    return pile, discards
