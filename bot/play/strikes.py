"""Firing one weapon, and landing what it did. Commands and turn controls both come here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.play import arms, roster
from bot.play.actors import Actor, Bonus, Credit, holder_for, if_any
from bot.play.arms import Held
from bot.play.checks import hand_words
from bot.play.roster import Wound
from bot.play.scene import Scene
from bot.play.targets import Target
from bot.rules.attacks import AREA_DC, Attack, Suppression, make_attack, suppress
from bot.rules.characters import STRENGTH
from bot.rules.damage import MAX_FLAT_BONUS, DamageLine
from bot.rules.errors import Illegal
from bot.rules.fight import Mode
from bot.rules.forge import Build
from bot.rules.shooting import Shot, shoot
from bot.rules.turns import attack_from_hiding, current
from bot.rules.weapons import D20Design, Weapon
from bot.store import characters, weapons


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


@dataclass(frozen=True)
class Gunfire:
    credit: Credit
    strikes: tuple[Strike, ...]
    fight_id: int | None
    moment: tuple[int, ...]  # the round and turn it was fired in
    outside_fight: bool = False  # it names a character, whose hit points it leaves alone
    too_late: bool = False  # revealed after that turn, so it did nothing

    @property
    def total(self) -> int:
        return sum(wound.amount for strike in self.strikes for wound in strike.wounds)


def line_for(actor: Actor, design: D20Design) -> DamageLine:
    """The weapon's line in this actor's hands."""
    strength = actor.character.sheet.modifier(STRENGTH) if design.melee and actor.character else 0
    return replace(design.line, bonus=max(-MAX_FLAT_BONUS, min(design.line.bonus + strength, MAX_FLAT_BONUS)))


def attack_bonus(actor: Actor, design: D20Design, typed: int) -> Bonus:
    return Bonus.of(if_any("attack", actor.attack), if_any("weapon", design.to_hit), if_any("bonus", typed))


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
        strength = line.bonus - design.line.bonus
        result = _draw(scene, actor.name, line, bonus.total, aim, aim.reliability or design.reliability)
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
    wounds = tuple(Wound(target.name, amount, target.combatant_id) for target, amount in struck)
    stopped = stops and bool(source.weapon_id or source.npc_weapon or source.built_in)
    return Strike(
        actor.name, held.weapon.name, line, strength, aim.mode, bonus, result, wounds, source, stopped
    )


def _draw(
    scene: Scene, name: str, line: DamageLine, modifier: int, aim: Aim, reliability: int | None
) -> Attack | Suppression:
    result: Attack | Suppression
    with scene.drawing_for(name) as deck:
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
    """Log the strikes, and land them unless they are secret."""
    gunfire = Gunfire(credit, tuple(strikes), scene.fight_id, moment_of(scene), outside_fight)
    if not scene.secret:
        gunfire = land(scene, gunfire)
    summary = " ".join(
        _summary(one, credit.by if one is gunfire.strikes[0] else None) for one in gunfire.strikes
    )
    scene.log("attack", summary, gunfire, undoable=not scene.secret)
    return gunfire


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
            scene.used_controls = True

    if strike.stopped:
        if source.npc_weapon and attacker and attacker.weapon:
            arms.set_broken(scene, Held(attacker.weapon, npc=attacker), True)
        elif owned := weapons.load(scene.db, source.weapon_id):
            arms.set_broken(scene, Held(owned.weapon, owned), True)
        elif source.built_in:
            character = characters.load(scene.db, source.character_id)
            user_id = attacker.user_id if attacker and attacker.user_id else scene.caller.user_id
            holder = holder_for(character, user_id, strike.who)
            arms.keep_broken_copy(scene, holder, source.built_in)
    wounds = zip(strike.wounds, struck, strict=True)
    landed = tuple(roster.hurt(scene, one, wound.amount) if one else wound for wound, one in wounds)
    return replace(strike, wounds=landed)


def _summary(strike: Strike, by: str | None) -> str:
    verb = {Mode.BURST: "fired a burst with", Mode.BLAST: "blasted with", Mode.SUPPRESS: "suppressed with"}
    result = strike.result
    if isinstance(result, Shot):
        how = "rolled " + " ".join(str(die.face) for die in result.salvo.dice)
    else:
        how = hand_words(result.check)
    harm = [
        f"{wound.amount or 'no'} damage" + (f" to {wound.name}" if wound.name else "")
        for wound in strike.wounds
    ]
    if not harm and isinstance(result, Attack):
        harm = [f"{result.total} damage"]
    broke = " The weapon broke." if strike.stopped else ""
    used = verb.get(strike.mode, "attacked with")
    return f"{Credit(strike.who, by)} {used} {strike.weapon} ({how}): {', '.join(harm)}.{broke}"
