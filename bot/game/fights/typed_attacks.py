"""The typed commands that fire a weapon."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.core.actors import Actor, find_actor
from bot.game.core.events import Who
from bot.game.core.options import optional_dc
from bot.game.core.scene import Scene
from bot.game.creatures.sheet_powers import find_options
from bot.game.fights import attacks, reloading
from bot.game.fights.attacks import AttackReport
from bot.game.fights.reloading import Reloaded
from bot.game.fights.targets import TargetReader
from bot.game.weapons.finding import FoundWeapon, find_usable
from bot.rules.d20_attacks import AREA_DC
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target
from bot.rules.fights.fight import Mode, Setup
from bot.rules.fights.strikes import Order
from bot.rules.forge import Build
from bot.rules.shooting import MAX_ADJACENT


def _ready(
    scene: Scene, actor_name: str | None, weapon: str | None, secret: bool
) -> tuple[Actor, FoundWeapon]:
    scene.secret = secret
    actor = find_actor(scene, actor_name, attacking=True)
    return actor, find_usable(scene, actor, weapon)


def _fire(
    scene: Scene,
    actor: Actor,
    found: FoundWeapon,
    mode: Mode,
    setup: Setup,
    targets: Sequence[Target],
    left_out: tuple[Who, ...],
    adjacent: Sequence[Target] = (),
    distance: float | None = None,
) -> AttackReport:
    if isinstance(found.weapon.design, Build) and len(targets) > 1:
        mode = Mode.BLAST
    order = Order(actor.creature, found.weapon, mode, setup)
    may_go_on = setup.full and found.kept == actor.creature.in_hand
    rests = attacks.rests_of(scene, [actor.creature]) if may_go_on else []
    if rests:
        order = replace(order, made=rests[0].made)
    report = attacks.fire(
        scene,
        [order],
        mode,
        targets,
        found=found,
        adjacent=adjacent,
        distance=distance,
        continued=bool(rests),
    )
    return replace(report, left_out=left_out)


def attack(
    scene: Scene,
    setup: Setup,
    *,
    target: str | None = None,
    ac: str | None = None,
    burst: bool | None = None,
    options: str | None = None,
    weapon: str | None = None,
    actor_name: str | None = None,
    secret: bool = False,
) -> AttackReport:
    actor, found = _ready(scene, actor_name, weapon, secret)
    if options is not None:
        setup = replace(setup, options=tuple(option.name for option in find_options(actor.creature, options)))
    design, reader, mode = found.weapon.design, TargetReader(scene, actor), Mode.SINGLE
    if isinstance(design, Build):
        is_an_ac = (target or "").strip().isdigit()
        targets = reader.units(None if is_an_ac else target) or [Target.stranger("Target")]
    else:
        targets = [reader.one_with_armour(target, ac)]
        if design.burst if burst is None else burst:
            mode = Mode.BURST
    return _fire(scene, actor, found, mode, setup, targets, reader.left_out)


def attack_area(
    scene: Scene,
    mode: Mode,
    setup: Setup,
    *,
    names: str | None = None,
    dc: str | None = None,
    weapon: str | None = None,
    actor_name: str | None = None,
    secret: bool = False,
) -> AttackReport:
    """Blast or suppress."""
    actor, found = _ready(scene, actor_name, weapon, secret)
    if isinstance(found.weapon.design, Build):
        raise Illegal(f"{found.weapon.name} is built from cards and fires with d6s. Use /weapon shoot.")
    reader = TargetReader(scene, actor)
    targets = reader.in_a_blast(names) if mode is Mode.BLAST else reader.with_armour(names or "")
    return _fire(
        scene, actor, found, mode, replace(setup, dc=optional_dc(dc) or AREA_DC), targets, reader.left_out
    )


def shoot(
    scene: Scene,
    *,
    names: str | None = None,
    distance: float | None = None,
    save: int | None = None,
    adjacent: str | None = None,
    weapon: str | None = None,
    actor_name: str | None = None,
    secret: bool = False,
) -> AttackReport:
    """Fire a card-built weapon: the one named, the one in hand, or else the newest."""
    actor, found = _ready(scene, actor_name, weapon, secret)
    if weapon is None and not isinstance(found.weapon.design, Build):
        built = [spare for spare in actor.creature.spares if isinstance(spare.design, Build)]
        found = FoundWeapon(built[-1], actor.creature) if built else found
    if not isinstance(found.weapon.design, Build):
        raise Illegal(f"{found.weapon.name} is a d20 weapon, which fires with cards. Use /attack instead.")
    reader = TargetReader(scene, actor)
    targets = reader.units(names, save) or [Target.stranger("Target", save=save)]
    beside = reader.units(adjacent, save, MAX_ADJACENT, unnamed="Adjacent")
    if actor.combatant and any(unit.creature is actor.combatant for unit in beside):
        raise Illegal(f"{actor.name} is the shooter. Leave them out of adjacent.")
    return _fire(scene, actor, found, Mode.SINGLE, Setup(), targets, reader.left_out, beside, distance)


def reload(scene: Scene, weapon: str | None, actor_name: str | None) -> Reloaded:
    actor, found = _ready(scene, actor_name, weapon, secret=False)
    return reloading.reload(scene, [actor.creature], found)
