"""Firing one weapon, and landing what it did. Commands and turn controls both come here."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import Actor, Bonus, Credit, holder_for
from bot.game.core.events import Draw, Who
from bot.game.core.roster import Wound
from bot.game.core.scene import Scene
from bot.game.fights.targets import Target
from bot.game.weapons import finding
from bot.game.weapons.finding import Held, attack_bonus, line_for
from bot.rules.attacks import AREA_DC, Attack, Suppression, make_attack, suppress
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Mode
from bot.rules.fights.turns import attack_from_hiding, current
from bot.rules.forge import Build
from bot.rules.shooting import Shot, shoot
from bot.rules.weapons import Weapon
from bot.store import fights, weapons
from bot.store.log import Weight


@dataclass(frozen=True)
class Aim:
    """How a weapon is to be fired."""

    mode: Mode
    targets: Sequence[Target]
    bonus: int = 0
    dc: int = AREA_DC
    reliability: int | None = None
    adjacent: Sequence[Target] = ()
    distance: float | None = None


@dataclass(frozen=True)
class Source:
    """Whose weapon it was, so that a secret strike can land later."""

    character_id: int | None
    combatant_id: int | None
    weapon_id: int | None
    npc_weapon: bool
    built_in: Weapon | None


@dataclass(frozen=True)
class Strike:
    who: str
    weapon: str
    line: DamageLine | None
    strength: int  # the part of the line's flat bonus that is the attacker's
    mode: Mode
    bonus: Bonus
    result: Attack | Suppression | Shot
    wounds: tuple[Wound, ...]  # one for each target, hurt or not
    source: Source
    stopped: bool
    _: KW_ONLY
    user_id: int | None = None
    out_of_turn: bool = False
    beyond_weapon: bool = False  # a burst, blast or suppression with a weapon that is not made for it

    @property
    def attacker(self) -> Who:
        return Who(self.who, self.user_id)


@dataclass(frozen=True)
class Gunfire(Draw):
    kind: ClassVar = "attack"

    credit: Credit
    strikes: tuple[Strike, ...]
    fight_id: int | None
    moment: tuple[int, ...]  # the round and turn it was fired in
    outside_fight: bool = False  # it names a character, whose hit points it leaves alone
    too_late: bool = False  # revealed after that turn, so it did nothing
    pending: bool = field(default=False, kw_only=True)  # secret, so it has done nothing yet

    @property
    def weight(self) -> Weight:
        natural = any(not isinstance(one.result, Shot) and one.result.check.natural for one in self.strikes)
        felled = any(wound.felled for one in self.strikes for wound in one.wounds)
        return Weight.NOTABLE if natural or felled else Weight.ORDINARY

    def revealed(self, scene: Scene) -> "Gunfire":
        # A player can't save a good hand up for a later turn.
        in_time = self.fight_id is None or scene.is_gm or self.moment == moment_of(scene)
        if self.fight_id not in (None, scene.fight_id) and fights.load(scene.db, self.fight_id or 0):
            raise Illegal("That attack was made in a fight elsewhere. Reveal it there.")
        shown = replace(self, pending=False, too_late=not in_time)
        return land(scene, shown) if in_time else shown

    @property
    def total(self) -> int:
        return sum(wound.amount for strike in self.strikes for wound in strike.wounds)


def strike(scene: Scene, actor: Actor, held: Held, aim: Aim) -> Strike:
    if actor.combatant and actor.combatant.is_out:
        raise Illegal(f"{actor.name} is out of the fight, and can't attack until healed with /hp.")
    if held.weapon.broken:
        raise Illegal(f"{held.weapon.name} is broken. Mend it with /weapon repair, or use another weapon.")
    design, bonus, line, strength = held.weapon.design, Bonus.of(), None, 0
    result: Attack | Suppression | Shot
    if isinstance(design, Build):
        saves, adjacent = [one.save for one in aim.targets], [one.save for one in aim.adjacent]
        result = shoot(design, scene.chance, saves, adjacent, aim.distance)
        amounts = [one.total for one in result.defences] + [cut.defence.total for cut in result.cuts]
        stops = result.breaks
    else:
        bonus, line = attack_bonus(actor, design, aim.bonus), line_for(actor, design)
        assert line is not None and design.line is not None
        strength = line.bonus - design.line.bonus
        result = _draw(scene, actor.who, line, bonus.total, aim, aim.reliability or design.reliability)
        if isinstance(result, Suppression):
            amounts = [exposure.total for exposure in result.exposures]
        else:
            amounts = [result.total] * len(aim.targets)
        stops = result.check.stops_weapon

    source = Source(
        character_id=actor.character.id if actor.character else None,
        combatant_id=actor.combatant.id if actor.combatant else None,
        weapon_id=held.owned.id if held.owned else None,
        npc_weapon=held.npc is not None,
        built_in=held.weapon if held.is_built_in and actor.holder else None,
    )
    struck = zip([*aim.targets, *aim.adjacent], amounts, strict=True)
    wounds = tuple(
        Wound(target.name, amount, target.combatant_id, user_id=target.user_id) for target, amount in struck
    )
    stopped = stops and bool(source.weapon_id or source.npc_weapon or source.built_in)
    return Strike(
        *(actor.name, held.weapon.name, line, strength, aim.mode, bonus, result, wounds, source, stopped),
        user_id=actor.credit.user_id,
        out_of_turn=_is_out_of_turn(scene, actor.combatant),
        beyond_weapon=not aim.mode.suits(design) and (held.is_built_in or bool(held.owned or held.npc)),
    )


def _draw(
    scene: Scene, who: Who, line: DamageLine, modifier: int, aim: Aim, reliability: int | None
) -> Attack | Suppression:
    result: Attack | Suppression
    with scene.drawing_for(who.name, who.user_id) as deck:
        if aim.mode is Mode.SUPPRESS:
            acs = [target.ac for target in aim.targets]
            result = suppress(
                deck, line, modifier, acs, dc=aim.dc, reliability=reliability, house=scene.house
            )
        else:
            ac, burst = aim.dc if aim.mode is Mode.BLAST else aim.targets[0].ac, aim.mode is Mode.BURST
            result = make_attack(
                deck, line, modifier, ac, burst=burst, reliability=reliability, house=scene.house
            )
    scene.note_luck(result.check)
    return result


def moment_of(scene: Scene) -> tuple[int, ...]:
    return (scene.fight.round, *(scene.fight.turn or ())) if scene.fight else ()


def report(
    scene: Scene, credit: Credit, strikes: Sequence[Strike], *, outside_fight: bool = False
) -> Gunfire:
    """The strikes land at once, unless they are secret: the tracker would give them away."""
    gunfire = Gunfire(credit, tuple(strikes), scene.fight_id, moment_of(scene), outside_fight)
    return replace(gunfire, pending=True) if scene.secret else land(scene, gunfire)


def _is_out_of_turn(scene: Scene, one: Combatant | None) -> bool:
    slot = current(scene.fight) if scene.fight else None
    return (
        slot is not None and one is not None and one not in slot.members and not (one.hidden or one.holding)
    )


def land(scene: Scene, gunfire: Gunfire) -> Gunfire:
    return replace(gunfire, strikes=tuple(_land(scene, one, gunfire.fight_id) for one in gunfire.strikes))


def _land(scene: Scene, strike: Strike, fight_id: int | None) -> Strike:
    fight = scene.fight if scene.fight_id == fight_id else None
    present = {one.id: one for one in fight.combatants} if fight else {}
    source = strike.source
    attacker = present.get(source.combatant_id or 0)
    struck = [present.get(wound.combatant_id or 0) for wound in strike.wounds]
    if fight:
        for one in filter(None, struck):
            for member in fight.with_slot(one.slot):
                member.hidden = False
    if fight and attacker:
        attack_from_hiding(fight, attacker)
        attacker.damage_dealt += sum(wound.amount for wound in strike.wounds)
        slot = current(fight)
        if slot and attacker in slot.members:
            fight.last_mode, fight.last_targets = strike.mode, [one.id for one in struck if one]
            fight.attacks_made += 1

    if strike.stopped:
        if source.npc_weapon and attacker and attacker.weapon:
            finding.set_broken(scene, Held(attacker.weapon, npc=attacker), True)
        elif owned := weapons.load(scene.db, source.weapon_id):
            finding.set_broken(scene, Held(owned.weapon, owned), True)
        elif source.built_in:
            character = scene.character(source.character_id)
            user_id = strike.user_id or (attacker and attacker.user_id) or scene.caller.user_id
            holder = holder_for(character, user_id, strike.who)
            finding.keep_broken_copy(scene, holder, source.built_in)
    wounds = zip(strike.wounds, struck, strict=True)
    landed = tuple(roster.hurt(scene, one, wound.amount) if one else wound for wound, one in wounds)
    return replace(strike, wounds=landed)
