"""Playing a power on one target: its attack, the target's save, and then its outcomes."""

from dataclasses import dataclass, replace
from random import Random

from bot.rules import harm
from bot.rules.blackjack import Save, play_out
from bot.rules.characters import Health, Sheet
from bot.rules.checks import Check, make_check, net_modifier
from bot.rules.conditions import MAX_CONDITION_ROUNDS, Condition
from bot.rules.creatures import Creature, Tag
from bot.rules.d20_attacks import Attack, make_attack
from bot.rules.damage import DamageLine, with_bonus
from bot.rules.fights.aim import Target
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turn_order import DeckFor
from bot.rules.fights.upkeep import counting_this_turn, is_about_to_act
from bot.rules.harm import Harm, Lot
from bot.rules.house import AS_WRITTEN, HouseRules, Saving
from bot.rules.modifiers import attack_terms, check_terms, is_immune
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.parsing.tidying import fold
from bot.rules.powers import ROUNDS_A_MINUTE, Power, PowerSave
from bot.rules.terms import Term, total_of


@dataclass(frozen=True)
class Threat:
    """A power that has reached its target. What it does now hangs only on the save."""

    power: Power
    lots: tuple[Lot, ...] = ()
    self_given: bool = False
    before_acting: bool = False  # in the target's own turn, which is then a condition's first round


@dataclass(frozen=True)
class Aftermath:
    """What a power did to one target."""

    health: str
    harm: Harm | None = None
    healed: int | None = None
    temporary_hp: int | None = None  # 0 if it had more already
    given: tuple[Condition, ...] = ()  # as it now has them
    ended: tuple[str, ...] = ()
    shrugged_off: tuple[str, ...] = ()  # the power, or any of its conditions, that it is immune to
    is_dead: bool = False  # so it was not healed
    note: str | None = None


@dataclass(frozen=True)
class Casting:
    """A power played on one target."""

    power: Power
    target: Tag
    attack: Attack | None = None
    attack_terms: tuple[Term, ...] = ()
    threat: Threat | None = None  # none after a miss
    save: Check | None = None
    blackjack: Save | None = None
    save_terms: tuple[Term, ...] = ()
    aftermath: Aftermath | None = None  # none after a miss, or while the save is yet to be played

    @property
    def passed(self) -> bool:
        drawn = self.save or self.blackjack
        return bool(drawn and drawn.success)

    @property
    def harm(self) -> Harm | None:
        return self.aftermath.harm if self.aftermath else None

    @property
    def is_waiting(self) -> bool:
        """Its target's player has a hand of blackjack to play."""
        return self.threat is not None and self.aftermath is None


@dataclass(frozen=True)
class PlayContext:
    """What attacks and powers are played with."""

    deck_for: DeckFor
    rng: Random
    house: HouseRules = AS_WRITTEN
    fight: Fight | None = None
    asks_players: bool = False  # for their blackjack saves, and does not play those out

    @property
    def round(self) -> int:
        return self.fight.round if self.fight else 0


def cast(user: Creature, power: Power, target: Creature, play: PlayContext, bonus: int = 0) -> Casting:
    """Play a power on one target. Its cost is for the caller to pay, once for all the targets."""
    casting = Casting(power, Tag.of(target))
    drawn = None
    if power.attack:
        terms = _attack_terms(user.sheet, power, bonus)
        attack = _draw_attack(user, power, target, net_modifier(total_of(terms)), play)
        casting = replace(casting, attack=attack, attack_terms=terms)
        if not attack.check.success:
            return casting
        if attack.damage:
            drawn = attack.total
    before_acting = bool(play.fight and isinstance(target, Combatant) and is_about_to_act(play.fight, target))
    threat = Threat(power, power_lots(power, drawn), self_given=target is user, before_acting=before_acting)
    casting = replace(casting, threat=threat)
    if power.save and not is_immune(target.sheet, power.name):
        is_blackjack = play.house.saves is Saving.BLACKJACK
        if is_blackjack and play.asks_players and (target.user_id or target.player_user_id):
            return casting
        casting = _with_save(casting, power.save, target, play)
    return replace(casting, aftermath=settle(target, threat, passed=casting.passed))


def power_lots(power: Power, drawn: int | None = None) -> tuple[Lot, ...]:
    """Return a power's damage. `drawn` is what its attack's hand made of the first of its dice."""
    lots = [Lot(dice.total, type=dice.type) for dice in power.damage]
    if drawn is not None:
        lots[0] = replace(lots[0], amount=drawn)
    return tuple(harm.by_type(lots))


def power_modifier(sheet: Sheet, power: Power) -> int:
    """Return the modifier of a power's attack, with no bonus typed."""
    return total_of(_attack_terms(sheet, power, 0))


def _attack_terms(sheet: Sheet, power: Power, bonus: int) -> tuple[Term, ...]:
    melee = power.attack is not None and power.attack.is_melee
    own = sheet.attack_bonus(melee=melee) if power.attack_bonus is None else power.attack_bonus
    terms = (Term("attack", own), *attack_terms(sheet, melee=melee), Term("bonus", bonus))
    return tuple(term for term in terms if term.amount)


def line_of(power: Power) -> DamageLine | None:
    """Return the first of an attack's dice as a 20/x2 weapon's. Any others are added after the cap."""
    first = power.damage[0] if power.damage else None
    return with_bonus(DamageLine(first.dice, first.sides), first.flat) if first and first.dice else None


def _draw_attack(user: Creature, power: Power, target: Creature, modifier: int, play: PlayContext) -> Attack:
    assert power.attack is not None
    ac, _ = Target(target).armour(melee=power.attack.is_melee, touch=power.attack.is_touch)
    return make_attack(play.deck_for(user), line_of(power), modifier, ac, house=play.house)


def save_terms(sheet: Sheet, save: PowerSave) -> tuple[Term, ...]:
    """Return the parts of the modifier with which this sheet makes a power's save."""
    return (Term(save.name, sheet.saves[save.name]), *check_terms(sheet, save.name))


def _with_save(casting: Casting, save: PowerSave, target: Creature, play: PlayContext) -> Casting:
    terms = save_terms(target.sheet, save)
    modifier, deck = net_modifier(total_of(terms)), play.deck_for(target)
    if play.house.saves is Saving.BLACKJACK:
        return replace(casting, save_terms=terms, blackjack=play_out(deck, modifier, save.dc))
    return replace(casting, save_terms=terms, save=make_check(deck, modifier, save.dc, house=play.house))


def settle(target: Creature, threat: Threat, *, passed: bool) -> Aftermath:
    """Do to the target what the power does. A passed save stops all of it but, for half, half the damage."""
    power = threat.power
    if is_immune(target.sheet, power.name):
        return Aftermath(target.health, shrugged_off=(power.name,))
    if passed:
        is_halved = power.save is not None and power.save.half
        lots = (
            harm.after_passing(target.sheet, threat.lots, power.save.name) if power.save and is_halved else []
        )
        done = harm.land(target, lots) if is_halved else None
        return Aftermath(target.health, done)
    done = harm.land(target, threat.lots) if threat.lots else None
    is_dead = target.state is Health.DEAD
    healed = harm.heal(target, power.heals.total) if power.heals and not is_dead else None
    ended = tuple(name for name in power.ends if harm.relieve(target, name))
    borne = {condition.name: harm.afflict(target, condition) for condition in _conditions_of(threat)}
    temporary_hp = None
    if power.temporary_hp and not is_dead:
        amount = power.temporary_hp.total
        temporary_hp = amount if harm.give_temporary(target, amount, power.name) else 0
    return Aftermath(
        target.health,
        done,
        healed=healed,
        temporary_hp=temporary_hp,
        given=tuple(condition for condition in borne.values() if condition),
        ended=ended,
        shrugged_off=tuple(name for name, condition in borne.items() if condition is None),
        is_dead=is_dead and bool(power.heals or power.temporary_hp),
        note=power.note,
    )


def _conditions_of(threat: Threat) -> list[Condition]:
    power = threat.power
    conditions = [BUILT_IN_CONDITIONS[name] for name in power.conditions if name in BUILT_IN_CONDITIONS]
    if power.effect or (power.rounds and (power.temporary_hp or not conditions)):
        conditions.append(Condition(power.name, effect=power.effect))
    if power.rounds is None:
        return conditions
    is_long = power.rounds > MAX_CONDITION_ROUNDS
    timed = [
        replace(
            condition,
            rounds=None if is_long else power.rounds,
            until_rest=is_long,
            ends_with_fight=power.rounds <= ROUNDS_A_MINUTE,
            self_given=threat.self_given,
        )
        for condition in conditions
    ]
    return [counting_this_turn(condition) for condition in timed] if threat.before_acting else timed


def cast_again(casting: Casting, target: Creature) -> Casting:
    """Do to a target what was done to a copy of it, with the same cards."""
    if casting.threat is None or casting.aftermath is None:
        return casting
    return replace(casting, aftermath=settle(target, casting.threat, passed=casting.passed))


def follows(power: Power, blow: str) -> bool:
    """Whether an `on hit` power follows a hit by this attack: "with bite" does one by "Vicious bite"."""
    if power.with_weapon is None:
        return power.on_hit
    wanted = fold(power.with_weapon).removesuffix("s")
    return wanted in fold(blow)
