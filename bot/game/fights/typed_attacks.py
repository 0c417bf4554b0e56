"""The typed commands that fire a weapon."""

from dataclasses import dataclass, replace

from bot.game.core.actors import Actor, find_actor
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.fights import attacks, reloading, targets
from bot.game.fights.attack_record import Gunfire
from bot.game.fights.attacks import Aim
from bot.game.fights.reloading import Reloaded
from bot.game.fights.targets import Target
from bot.game.weapons.finding import Held, find_usable, own_weapons
from bot.rules.attacks import AREA_DC
from bot.rules.errors import Illegal
from bot.rules.fights.fight import Mode
from bot.rules.forge import Build
from bot.rules.shooting import DEFAULT_SAVE, MAX_ADJACENT


@dataclass(frozen=True)
class Shooter:
    """The options that every such command has."""

    weapon: str | None = None
    actor: str | None = None
    secret: bool = False
    bonus: int = 0
    reliability: int | None = None
    full: bool = False
    nonlethal: bool = False
    ignores_dr: bool = False

    def aim(self, mode: Mode, at: list[Target], dc: int = AREA_DC) -> Aim:
        return Aim(
            *(mode, at, self.bonus, dc, self.reliability),
            full=self.full,
            nonlethal=self.nonlethal,
            ignores_dr=self.ignores_dr,
        )


def _armed(scene: Scene, actor_name: str | None, weapon_text: str | None) -> tuple[Actor, Held]:
    actor = find_actor(scene, actor_name, attacking=True)
    return actor, find_usable(scene, actor, weapon_text)


def _ready(scene: Scene, shooter: Shooter) -> tuple[Actor, Held]:
    scene.secret = shooter.secret
    return _armed(scene, shooter.actor, shooter.weapon)


def _ready_d20(scene: Scene, shooter: Shooter) -> tuple[Actor, Held]:
    actor, held = _ready(scene, shooter)
    if isinstance(held.weapon.design, Build):
        raise Illegal(f"{held.weapon.name} is built from cards and fires with d6s. Use /weapon shoot.")
    return actor, held


def _fire(scene: Scene, actor: Actor, held: Held, aim: Aim, *lists: str | None) -> Gunfire:
    """`lists` are the targets as they were typed."""
    if isinstance(held.weapon.design, Build) and held.weapon.design.spread and len(aim.targets) > 1:
        aim = replace(aim, mode=Mode.BLAST)
    left_out = targets.left_out(scene, *lists)
    rest = attacks.rest_of(scene, [(actor, held)]) if aim.full else []
    return replace(attacks.fire(scene, [(actor, held)], aim, rest=rest, exact=True), left_out=left_out)


def attack(scene: Scene, shooter: Shooter, target: str | None, ac: str | None, burst: bool | None) -> Gunfire:
    actor, held = _ready(scene, shooter)
    design = held.weapon.design
    if isinstance(design, Build):
        units = targets.units(scene, actor, None if (target or "").strip().isdigit() else target, None)
        return _fire(scene, actor, held, shooter.aim(Mode.SINGLE, units or [Target("Target")]), target)
    mode = Mode.BURST if (design.burst if burst is None else burst) else Mode.SINGLE
    victim = targets.one_with_armour(scene, actor, target, ac)
    return _fire(scene, actor, held, shooter.aim(mode, [victim]), target)


def blast(scene: Scene, shooter: Shooter, dc: str | None, named: str | None) -> Gunfire:
    actor, held = _ready_d20(scene, shooter)
    units = targets.caught(scene, actor, named)
    return _fire(scene, actor, held, shooter.aim(Mode.BLAST, units, optional_dc(dc) or AREA_DC), named)


def suppress(scene: Scene, shooter: Shooter, dc: str | None, named: str) -> Gunfire:
    actor, held = _ready_d20(scene, shooter)
    exposed = targets.with_armour(scene, actor, named)
    return _fire(scene, actor, held, shooter.aim(Mode.SUPPRESS, exposed, optional_dc(dc) or AREA_DC), named)


def shoot(
    scene: Scene,
    shooter: Shooter,
    named: str | None,
    distance: float | None,
    save: int | None,
    adjacent: str | None,
) -> Gunfire:
    actor, held = _ready(scene, shooter)
    if shooter.weapon is None and not isinstance(held.weapon.design, Build):
        built = [one for one in own_weapons(scene, actor) if isinstance(one.weapon.design, Build)]
        held = Held(built[-1].weapon, built[-1]) if built else held
    if not isinstance(held.weapon.design, Build):
        raise Illegal(f"{held.weapon.name} is a d20 weapon, which fires with cards. Use /attack instead.")
    units = targets.units(scene, actor, named, save) or [Target("Target", save=save or DEFAULT_SAVE)]
    beside = [
        unit if unit.is_known else replace(unit, name=unit.name.replace("Target", "Adjacent", 1))
        for unit in targets.units(scene, actor, adjacent, save, MAX_ADJACENT)
    ]
    if actor.combatant and any(unit.combatant_id == actor.combatant.id for unit in beside):
        raise Illegal(f"{actor.name} is the shooter. Leave them out of adjacent.")
    aim = replace(shooter.aim(Mode.SINGLE, units), adjacent=beside, distance=distance)
    return _fire(scene, actor, held, aim, named, adjacent)


def reload(scene: Scene, weapon_text: str | None, actor_name: str | None) -> Reloaded:
    return reloading.reload(scene, [_armed(scene, actor_name, weapon_text)])
