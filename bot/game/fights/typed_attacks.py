"""The typed commands that fire a weapon."""

from dataclasses import dataclass

from bot.game.core.actors import Actor, find_actor
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.fights import attacks, targets
from bot.game.fights.attacks import Aim, Gunfire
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


def _ready(scene: Scene, shooter: Shooter) -> tuple[Actor, Held]:
    scene.secret = shooter.secret
    actor = find_actor(scene, shooter.actor, attacking=True)
    return actor, find_usable(scene, actor, shooter.weapon)


def _ready_d20(scene: Scene, shooter: Shooter) -> tuple[Actor, Held]:
    actor, held = _ready(scene, shooter)
    if isinstance(held.weapon.design, Build):
        raise Illegal(f"{held.weapon.name} is built from cards and fires with d6s. Use /weapon shoot.")
    return actor, held


def _fire(scene: Scene, actor: Actor, held: Held, aim: Aim) -> Gunfire:
    outside = any(one.is_known and not one.combatant_id for one in aim.targets)
    return attacks.report(
        scene, actor.credit, [attacks.strike(scene, actor, held, aim)], outside_fight=outside
    )


def attack(scene: Scene, shooter: Shooter, target: str | None, ac: str | None, burst: bool | None) -> Gunfire:
    actor, held = _ready(scene, shooter)
    design = held.weapon.design
    if isinstance(design, Build):
        units = targets.units(
            scene, actor, None if (target or "").strip().isdigit() else target, DEFAULT_SAVE
        )
        return _fire(scene, actor, held, Aim(Mode.SINGLE, units or [Target("Target")]))
    mode = Mode.BURST if (design.burst if burst is None else burst) else Mode.SINGLE
    victim = targets.one_with_armour(scene, actor, target, ac)
    return _fire(scene, actor, held, Aim(mode, [victim], shooter.bonus, reliability=shooter.reliability))


def blast(scene: Scene, shooter: Shooter, dc: str | None, named: str | None) -> Gunfire:
    actor, held = _ready_d20(scene, shooter)
    units = targets.caught(scene, actor, named)
    aim = Aim(Mode.BLAST, units, shooter.bonus, optional_dc(dc) or AREA_DC, shooter.reliability)
    return _fire(scene, actor, held, aim)


def suppress(scene: Scene, shooter: Shooter, dc: str | None, named: str) -> Gunfire:
    actor, held = _ready_d20(scene, shooter)
    exposed = targets.with_armour(scene, actor, named)
    aim = Aim(Mode.SUPPRESS, exposed, shooter.bonus, optional_dc(dc) or AREA_DC, shooter.reliability)
    return _fire(scene, actor, held, aim)


def shoot(
    scene: Scene,
    shooter: Shooter,
    named: str | None,
    distance: float | None,
    save: int | None,
    adjacent: str | None,
) -> Gunfire:
    save = save or DEFAULT_SAVE
    actor, held = _ready(scene, shooter)
    if shooter.weapon is None and not isinstance(held.weapon.design, Build):
        built = [one for one in own_weapons(scene, actor) if isinstance(one.weapon.design, Build)]
        held = Held(built[-1].weapon, built[-1]) if built else held
    if not isinstance(held.weapon.design, Build):
        raise Illegal(f"{held.weapon.name} is a d20 weapon, which fires with cards. Use /attack instead.")
    units = targets.units(scene, actor, named, save) or [Target("Target", save=save)]
    beside = [
        unit if unit.combatant_id else Target(unit.name.replace("Target", "Adjacent", 1), save=unit.save)
        for unit in targets.units(scene, actor, adjacent, save, MAX_ADJACENT)
    ]
    return _fire(scene, actor, held, Aim(Mode.SINGLE, units, adjacent=beside, distance=distance))
