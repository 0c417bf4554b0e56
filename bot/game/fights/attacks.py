"""Making attacks with the table's deck, and their record. Commands and turn controls both come here."""

import copy
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.cards import asks
from bot.game.core.actors import Credit, credit_for_group
from bot.game.core.events import DrawEvent, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.weapons import armoury
from bot.game.weapons.finding import FoundWeapon, in_hand
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target
from bot.rules.fights.ammunition import shots_left
from bot.rules.fights.casting import Aftermath, Casting, cast_again
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import pay
from bot.rules.fights.fight import Fight, Mode, Repeat, Setup
from bot.rules.fights.strikes import Impact, Order, Strike
from bot.rules.fights.turn_order import is_up
from bot.rules.fights.upkeep import Burn
from bot.rules.fights.volleys import Volley, hindrance, land_again, make_volley, note_volley, order_for
from bot.rules.house import EnemyAc
from bot.rules.parsing.matching import named
from bot.rules.shooting import Shot
from bot.rules.weapons import Weapon
from bot.store import fights, format_2, weapon_rows
from bot.store.codec import convert
from bot.store.log import Entry, Weight
from bot.store.weapon_rows import Holder


@dataclass(frozen=True)
class Wielding:
    """Which weapon an attacker used, so that a secret attack can wear it down later."""

    combatant_id: int | None  # the attacker's
    character_id: int | None
    weapon_id: int | None = None  # a player's copy
    npc_weapon: str | None = None  # an NPC's own, by its name
    built_in: Weapon | None = None  # one that a player has no copy of yet
    shots: int | None = None  # that it had before, where they are counted
    beyond_weapon: bool = False  # a burst, blast or suppression with a weapon that is not made for it

    @property
    def is_kept(self) -> bool:
        """A typed line is no one's, so it neither breaks nor runs out."""
        return bool(self.weapon_id or self.npc_weapon or self.built_in)


@dataclass(frozen=True)
class Scorch:
    """What an ambusher's conditions did to it, as its turn began."""

    who: Who
    amount: int  # below 0, they healed
    health: str


@dataclass(frozen=True)
class AttackReport(DrawEvent):
    """A volley, with who made it and where."""

    kind: ClassVar = "attack"

    credit: Credit
    volley: Volley
    mode: Mode  # as it was asked for; a strike's own may differ
    setup: Setup
    wielded: tuple[Wielding, ...]
    fight_id: int | None
    moment: tuple[int, ...]  # the round and turn that it was made in
    target_ids: tuple[int, ...] = ()
    adjacent_ids: tuple[int, ...] = ()
    out_of_turn: bool = False
    outside_fight: bool = False  # it names a character, whose hit points it leaves alone
    hides_ac: bool = False  # of NPCs, by the house rule
    pending: bool = False  # secret, so it has done nothing yet
    too_late: bool = False  # revealed after its turn, so it did nothing
    left_out: tuple[Who, ...] = ()
    remarks: tuple[str, ...] = ()  # on a typed weapon
    burns: tuple[Scorch, ...] = ()

    @classmethod
    def of_entry(cls, entry: Entry) -> "AttackReport":
        return convert(cls, format_2.attack_of_any(json.loads(entry.outcome or "")))

    @property
    def weight(self) -> Weight:
        results = [strike.result for strike in self.volley.strikes]
        natural = any(not isinstance(result, Shot) and result.check.natural for result in results)
        harms = [impact.harm for impact in self.volley.impacts]
        harms += [casting.harm for casting in self.volley.castings if casting.harm]
        felled = any(harm.felled for harm in harms)
        return Weight.NOTABLE if natural or felled else Weight.ORDINARY

    def wielding(self, strike: Strike) -> Wielding:
        return next(used for used in self.wielded if used.combatant_id == strike.attacker.combatant_id)

    def broke(self, strike: Strike) -> bool:
        return strike.breaks and self.wielding(strike).is_kept

    def revealed(self, scene: Scene) -> "AttackReport":
        if self.fight_id not in (None, scene.fight_id) and fights.load(scene.db, self.fight_id or 0):
            raise Illegal("That attack was made in a fight elsewhere. Reveal it there.")
        # A player can't save a good hand up for a later turn.
        if self.fight_id and not scene.is_gm and self.moment != _moment_of(scene):
            return replace(self, pending=False, too_late=True)
        self._require_shots(scene)
        self._pay(scene)
        fight = scene.fight if scene.fight_id == self.fight_id else None
        volley = land_again(fight, self.volley) if fight else self._landed_on_attacker(scene)
        return _take_effect(scene, replace(self, volley=volley, pending=False))

    def _landed_on_attacker(self, scene: Scene) -> Volley:
        """Return the volley once its `self` powers have worked. Outside a fight, nothing else lands."""
        strikes = []
        for strike in self.volley.strikes:
            attacker = _attacker_of(scene, self.wielding(strike))
            castings = [
                cast_again(casting, attacker) if attacker and casting.power.on_self else casting
                for casting in strike.castings
            ]
            strikes.append(replace(strike, castings=tuple(castings)))
        return replace(self.volley, strikes=tuple(strikes))

    def _pay(self, scene: Scene) -> None:
        """Pay for a secret attack's options, now that it is revealed."""
        for strike in self.volley.strikes:
            used, paid = self.wielding(strike), [payment.power for payment in strike.payments]
            attacker = _attacker_of(scene, used)
            for power in attacker.sheet.powers if attacker else ():
                if attacker and power.name in paid:
                    pay(attacker, power, scene.round)

    def _require_shots(self, scene: Scene) -> None:
        """Refuse if the weapon has broken, or fired the shots, since this secret attack was drawn."""
        first = self.volley.strikes[0]
        used, shots = self.wielding(first), sum(strike.shots for strike in self.volley.strikes)
        owner = _owner_of(scene, first, used)
        weapon = _copy_used(owner, used) if owner else None
        left = shots_left(weapon, scene.house) if weapon else None
        if weapon and weapon.broken:
            raise Illegal(
                f"{weapon.name} has broken since that attack was drawn. Repair it, and then reveal it."
            )
        if left is not None and left < shots:
            raise Illegal(f"{first.weapon} no longer has the shots for that attack, so it can't be revealed.")


def _moment_of(scene: Scene) -> tuple[int, ...]:
    return (scene.fight.round, *(scene.fight.turn or ())) if scene.fight else ()


def rests_of(scene: Scene, group: Sequence[Creature]) -> list[Order]:
    """Return what they have left of full attacks whose target went down, and can still make."""
    unfinished = {rest.attacker_id: rest for rest in scene.fight.unfinished} if scene.fight else {}
    orders = []
    for creature in group:
        if creature.combatant_id and (rest := unfinished.get(creature.combatant_id)):
            order = order_for(creature, rest.mode, rest.setup, rest.made)
            if rest.made + rest.left <= order.attacks and not hindrance(
                creature, order.weapon, order.mode, scene.house
            ):
                orders.append(order)
    return orders


def fire(
    scene: Scene,
    orders: Sequence[Order],
    mode: Mode,
    targets: Sequence[Target],
    *,
    found: FoundWeapon | None = None,
    adjacent: Sequence[Target] = (),
    distance: float | None = None,
    continued: bool = False,
) -> AttackReport:
    """Make the attacks. `found` is a lone attacker's weapon, where it may not be the one in hand."""
    attackers = [order.attacker for order in orders]
    wielded = tuple(_wielding(scene, order, found or in_hand(order.attacker)) for order in orders)
    out_of_turn = not continued and is_out_of_turn(scene, attackers[0])
    if not isinstance(attackers[0], Combatant):
        _count_in_fights_elsewhere(scene, attackers[0], mode)
    if scene.secret:
        # The tracker would give it away, so it is made on copies, and lands when it is revealed.
        targets, adjacent = _copies(targets), _copies(adjacent)
        orders = [replace(order, attacker=copy.copy(order.attacker)) for order in orders]
    with scene.playing() as play:
        volley = make_volley(orders, targets, play, adjacent=adjacent, distance=distance)
    struck = [target.creature for target in (*targets, *adjacent)]
    asks.call_for_saves(scene, attackers[0], volley.castings, [*attackers, *struck])
    for strike in volley.strikes:
        if not isinstance(strike.result, Shot) and strike.result.check.cards:
            scene.note_luck(strike.result.check)
    # What is left of a full attack goes on with the weapon in hand.
    is_in_hand = found is None or found.kept == attackers[0].in_hand
    fired = {strike.attacker.combatant_id for strike in volley.strikes}
    report = AttackReport(
        credit=credit_for_group(
            scene, [attacker for attacker in attackers if attacker.combatant_id in fired]
        ),
        volley=replace(volley, continued=continued, unfinished=volley.unfinished if is_in_hand else ()),
        mode=mode,
        setup=orders[0].setup,
        wielded=wielded,
        fight_id=scene.fight_id,
        moment=_moment_of(scene),
        target_ids=_ids_of(targets),
        adjacent_ids=_ids_of(adjacent),
        out_of_turn=out_of_turn,
        outside_fight=any(target.creature.user_id and not target.creature.combatant_id for target in targets),
        hides_ac=scene.house.enemy_ac is EnemyAc.HIDDEN,
        remarks=found.remarks if found else (),
    )
    return (
        replace(report, volley=_not_landed(report.volley), pending=True)
        if scene.secret
        else _take_effect(scene, report)
    )


def _count_in_fights_elsewhere(scene: Scene, attacker: Creature, mode: Mode) -> None:
    """Count an attack that is typed outside its maker's fight as the attack of their turn."""
    for fight, combatant in scene.places_of(attacker):
        if combatant.reloaded:
            raise Illegal(f"{attacker.name} has reloaded or repaired, which took this turn's attack.")
        if is_up(fight, combatant) and not scene.secret and combatant.id not in fight.fired:
            fight.fired = [*fight.fired, combatant.id]
            fight.last_mode = mode


def _copies(targets: Sequence[Target]) -> list[Target]:
    return [replace(target, creature=copy.copy(target.creature)) for target in targets]


def _ids_of(targets: Sequence[Target]) -> tuple[int, ...]:
    return tuple(target.creature.combatant_id for target in targets if target.creature.combatant_id)


def _not_landed(volley: Volley) -> Volley:
    """Leave out how the copies of the targets fared."""

    def unlanded(impact: Impact) -> Impact:
        return replace(impact, harm=replace(impact.harm, health=None, felled=False))

    def uncast(casting: Casting) -> Casting:
        return replace(casting, aftermath=Aftermath(health="")) if casting.aftermath else casting

    strikes = [
        replace(
            strike, impacts=tuple(map(unlanded, strike.impacts)), castings=tuple(map(uncast, strike.castings))
        )
        for strike in volley.strikes
    ]
    return replace(volley, strikes=tuple(strikes))


def _wielding(scene: Scene, order: Order, found: FoundWeapon) -> Wielding:
    attacker, owner = order.attacker, found.owner
    used = Wielding(
        attacker.combatant_id,
        attacker.character_id,
        weapon_id=found.kept.id if owner else None,
        npc_weapon=found.kept.name if owner and owner.is_npc else None,
        built_in=found.weapon if found.is_built_in and not attacker.is_npc else None,
    )
    return replace(
        used,
        shots=shots_left(found.weapon, scene.house) if used.is_kept else None,
        beyond_weapon=not order.mode.suits(found.weapon.design) and (found.is_built_in or used.is_kept),
    )


def is_out_of_turn(scene: Scene, attacker: Creature) -> bool:
    fight = scene.fight
    if not (fight and fight.turn and isinstance(attacker, Combatant)):
        return False
    return not (is_up(fight, attacker) or attacker.hidden or attacker.holding)


def _take_effect(scene: Scene, report: AttackReport) -> AttackReport:
    """Wear the weapons down, and tell the fight."""
    for strike in report.volley.strikes:
        if strike.shots or strike.breaks:
            _wear(scene, strike, report.wielding(strike))
    fight = scene.fight if scene.fight_id == report.fight_id else None
    if fight is None:
        return report
    burns = note_volley(fight, report.volley, report.mode, report.target_ids)
    attacker = fight.with_id(report.volley.strikes[0].attacker.combatant_id)
    if attacker and is_up(fight, attacker):
        fight.remember(Repeat(attacker.slot, report.setup, report.adjacent_ids))
    return replace(report, burns=scorches_of(fight, burns))


def scorches_of(fight: Fight, burns: Sequence[Burn]) -> tuple[Scorch, ...]:
    """Name those whom their conditions hurt or healed as they came out of hiding."""
    return tuple(
        Scorch(who_is(burned), burn.amount, burn.health)
        for burn in burns
        if (burned := fight.with_id(burn.combatant_id))
    )


def _copy_used(owner: Creature, used: Wielding) -> Weapon | None:
    if used.built_in:
        return next(iter(named(used.built_in.name, owner.weapons, lambda weapon: weapon.name)), None)
    return owner.copy_of(used.npc_weapon or "", used.weapon_id)


def _wear(scene: Scene, strike: Strike, used: Wielding) -> None:
    if (owner := _owner_of(scene, strike, used)) is None:
        return
    weapon = _copy_used(owner, used)
    if weapon is None and used.built_in:
        # A built-in weapon becomes its user's own copy, so that it is worn for them alone.
        with suppress(Illegal):  # with no room for a copy, its wear goes uncounted
            weapon = armoury.receive(scene, owner, used.built_in)
    if weapon:
        owner.change_weapon(weapon, strike.wear(weapon))


def _attacker_of(scene: Scene, used: Wielding) -> Creature | None:
    if character := scene.character(used.character_id):
        return scene.creature_of(character)
    return scene.fight.with_id(used.combatant_id) if scene.fight else None


def _owner_of(scene: Scene, strike: Strike, used: Wielding) -> Creature | None:
    if used.weapon_id:
        owned = weapon_rows.load(scene.db, used.weapon_id)
        return scene.creature_for(owned.holder) if owned else None
    if attacker := _attacker_of(scene, used):
        return attacker
    name, user_id = strike.attacker.name, strike.attacker.user_id or scene.caller.user_id
    return scene.creature_for(Holder.of_player(user_id, name)) if used.built_in else None
