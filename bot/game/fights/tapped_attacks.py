"""Playing a turn from its controls."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.core.actors import Credit, of_combatant
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.game.fights import attacks
from bot.game.fights.attacks import Aim, Gunfire
from bot.game.fights.targets import Target
from bot.game.fights.turns import Control, fight_for, whose_turn
from bot.game.weapons import armoury, finding
from bot.game.weapons.armoury import Equipped, Repaired
from bot.rules.errors import Illegal, Stale
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.turns import current


def fire(scene: Scene, control: Control, mode: Mode, target_ids: Sequence[int]) -> Gunfire:
    fight, slot = whose_turn(scene, control)
    return _volley(scene, fight, slot.able, mode, target_ids)


def fire_again(scene: Scene, control: Control) -> Gunfire:
    fight, slot = whose_turn(scene, control)
    if fight.last_mode is None:
        raise Illegal("There is no attack to repeat yet. Pick a target from the menu.")
    return _volley(scene, fight, slot.able, fight.last_mode, fight.last_targets)


def ambush(scene: Scene, control: Control, slot: int, target_ids: Sequence[int]) -> Gunfire:
    """A hidden NPC attacks, whoever's turn it is."""
    fight = fight_for(scene, control)
    scene.require_gm("do that")
    lurking = [one for one in fight.with_slot(slot) if (one.hidden or one.holding) and not one.is_out]
    if not lurking:
        raise Stale("That NPC is no longer hidden. It now takes its turns with everyone else.")
    return _volley(scene, fight, lurking, Mode.SINGLE, target_ids)


def _volley(
    scene: Scene, fight: Fight, able: list[Combatant], mode: Mode, target_ids: Sequence[int]
) -> Gunfire:
    standing = {one.id: one for one in fight.standing}
    targets = [Target.of(standing[target]) for target in target_ids if target in standing]
    if not targets or not able:
        raise Stale("Whoever that was is no longer standing. Pick another target.")
    armed = [(actor, finding.in_hand(scene, actor)) for actor in (of_combatant(scene, one) for one in able)]
    # With every weapon broken, the first one's refusal says so.
    armed = [(actor, held) for actor, held in armed if not held.weapon.broken] or armed[:1]

    fired = []
    for index, (actor, held) in enumerate(armed):
        # Attack again repeats a mode, but the weapon in hand may have changed since.
        how = mode if mode.suits(held.weapon.design) else Mode.SINGLE
        aim = Aim(how, targets if how in (Mode.BLAST, Mode.SUPPRESS) else [targets[index % len(targets)]])
        fired.append(attacks.strike(scene, actor, held, aim))
    credit = armed[0][0].credit
    if len(armed) > 1:
        credit = replace(credit, who=f"{able[0].group} ×{len(armed)}")
    gunfire = attacks.report(scene, credit, fired)
    if (slot := current(fight)) and able[0] in slot.members:
        fight.last_targets = [target.combatant_id for target in targets if target.combatant_id]
    return gunfire


def switch_weapon(scene: Scene, control: Control, choice: str) -> Equipped:
    """`choice` is the id of one of the player's own weapons, or a built-in one's name."""
    _, slot = whose_turn(scene, control)
    actor = of_combatant(scene, slot.members[0])
    if choice.isdigit():
        own = [one for one in finding.own_weapons(scene, actor) if one.id == int(choice)]
        if not own:
            raise Stale("That weapon has since been given away or removed.")
        held = finding.Held(own[0].weapon, own[0])
    else:
        held = finding.find_usable(scene, actor, choice)
    scene.used_controls = True
    return armoury.take_up(scene, actor, held)


def repair(scene: Scene, control: Control) -> Repaired:
    _, slot = whose_turn(scene, control)
    carried = [finding.in_hand(scene, of_combatant(scene, one)) for one in slot.able]
    broken = [held for held in carried if held.weapon.broken]
    if not broken:
        raise Stale("That weapon has been repaired already.")
    scene.used_controls = True
    for held in broken:
        finding.set_broken(scene, held, False)
    owner = slot.members[0].user_id
    return Repaired(Credit(slot.name, user_id=owner), Who(slot.name, owner), broken[0].weapon.name)


def show_controls(scene: Scene, control: Control) -> None:
    whose_turn(scene, control)
    scene.wants_controls = scene.used_controls = True
