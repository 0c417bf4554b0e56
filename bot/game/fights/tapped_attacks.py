"""Playing a turn from its controls."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.game.core.actors import Credit, of_combatant
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.game.fights import attacks, reloading
from bot.game.fights.attack_record import Gunfire
from bot.game.fights.attacks import Aim, Armed
from bot.game.fights.plans import PLAIN, Plan
from bot.game.fights.reloading import Reloaded
from bot.game.fights.targets import Target
from bot.game.fights.turns import Control, fight_for, whose_turn
from bot.game.weapons import armoury, finding
from bot.game.weapons.armoury import Equipped, Repaired
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fights.aim import attacks_in_full
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.turns import Slot
from bot.rules.forge import Build, Keyword
from bot.rules.parsing.tidying import normal, quoted
from bot.rules.shooting import check_range

_INCHES = re.compile(
    r"""(?i)([0-9]{1,5}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2}) ?(?:″|′′|["”]|''|in\.?|inch(?:es)?)?"""
)


def fire(
    scene: Scene, control: Control, mode: Mode, target_ids: Sequence[int], plan: Plan = PLAIN
) -> Gunfire:
    fight, slot = whose_turn(scene, control)
    group = attacks.armed(scene, slot.able)
    return attacks.fire(scene, group, _aim(fight, group, mode, target_ids, plan))


def fire_again(scene: Scene, control: Control, plan: Plan = PLAIN) -> Gunfire:
    """At the same targets, and the same adjacent ones. It is set up as before unless it has been set anew."""
    fight, slot = whose_turn(scene, control)
    if fight.last_mode is None:
        raise Illegal("There is no attack to repeat yet. Pick a target from the menu.")
    group, last = attacks.armed(scene, slot.able), fight.repeat_for(slot.members[0].slot)
    if plan != PLAIN:
        plan = replace(plan, adjacent_ids=plan.adjacent_ids or last.adjacent_ids)
        aim = _aim(fight, group, plan.mode or fight.last_mode, fight.last_targets, plan)
    else:
        same = Plan(adjacent_ids=last.adjacent_ids)
        aim = _aim(fight, group, fight.last_mode, fight.last_targets, same).set_up(last.setup)
    return attacks.fire(scene, group, aim)


def go_on(scene: Scene, control: Control, target_ids: Sequence[int]) -> Gunfire:
    """The attacks that were not drawn because their target was down."""
    fight, slot = whose_turn(scene, control)
    group = attacks.armed(scene, slot.able)
    if not (rest := attacks.rest_of(scene, group)):
        raise Stale("There are no attacks left to go on with.")
    aim = _aim(fight, group, rest[0].mode, target_ids, PLAIN).set_up(rest[0].setup)
    return attacks.fire(scene, group, aim, rest=rest)


def ambush(scene: Scene, control: Control, slot: int, target_ids: Sequence[int]) -> Gunfire:
    """A hidden NPC attacks, whoever's turn it is."""
    fight = fight_for(scene, control)
    scene.require_gm("do that")
    lurking = [one for one in fight.with_slot(slot) if (one.hidden or one.holding) and not one.is_out]
    if not lurking:
        raise Stale("That NPC is no longer hidden. It now takes its turns with everyone else.")
    group = attacks.armed(scene, lurking)
    return attacks.fire(scene, group, _aim(fight, group, Mode.SINGLE, target_ids, PLAIN))


def _aim(fight: Fight, group: Sequence[Armed], mode: Mode, target_ids: Sequence[int], plan: Plan) -> Aim:
    standing = {one.id: one for one in fight.standing}
    targets, adjacent = (
        [Target.of(standing[one]) for one in ids if one in standing]
        for ids in (target_ids, plan.adjacent_ids)
    )
    if not targets or not group:
        raise Stale("Whoever that was is no longer standing. Pick another target.")
    # The weapon in hand may have changed since the attack was set up.
    designs = [held.weapon.design for _, held in group]
    bladed = all(isinstance(one, Build) and Keyword.BLADED in one.keywords for one in designs)
    return Aim(
        *(mode, targets, plan.modifier),
        adjacent=adjacent if bladed else (),
        distance=plan.distance,
        full=not plan.single and any(attacks_in_full(actor.sheet, held.weapon) > 1 for actor, held in group),
        nonlethal=plan.nonlethal,
        ignores_dr=plan.ignores_dr,
    )


def measure(scene: Scene, control: Control, plan: Plan, text: str) -> Plan:
    """The plan with this distance to its target, if the weapon reaches that far."""
    show_controls(scene, control)
    if not (match := _INCHES.fullmatch(normal(text, "A distance").strip())):
        raise Invalid(f"{quoted(text)} is not a distance. Give it in inches, such as 6 or 7.5.")
    distance = float(match[1].replace(",", "."))
    for _, held in attacks.armed(scene, whose_turn(scene, control)[1].able):
        if isinstance(held.weapon.design, Build):
            check_range(held.weapon.design, distance)
            return replace(plan, distance=distance)
    raise Stale("The weapon in hand has no range to check.")


def switch_weapon(scene: Scene, control: Control, choice: str) -> Equipped:
    """`choice` is the id of a player's own weapon, a built-in one's name, or the place of an NPC's spare."""
    fight, slot = whose_turn(scene, control)
    scene.used_controls = True
    # What is left of a full attack belongs to the weapon that began it.
    switching = {one.id for one in slot.members}
    fight.unfinished = [rest for rest in fight.unfinished if rest.attacker_id not in switching]
    actor = of_combatant(scene, slot.members[0])
    if not choice.isdigit():
        return armoury.take_up(scene, actor, finding.find_usable(scene, actor, choice))
    if slot.members[0].is_npc:
        return _take_spare(scene, slot, int(choice))
    own = [one for one in finding.own_weapons(scene, actor) if one.id == int(choice)]
    if not own:
        raise Stale("That weapon has since been given away or removed.")
    return armoury.take_up(scene, actor, finding.Held(own[0].weapon, own[0]))


def _take_spare(scene: Scene, slot: Slot, place: int) -> Equipped:
    able = [one for one in slot.able if place < len(one.spares)]
    if not able:
        raise Stale("That attack is no longer among its own.")
    actors = [of_combatant(scene, one) for one in able]
    taken = [
        armoury.take_up(scene, actor, finding.Held(one.spares[place], npc=one))
        for actor, one in zip(actors, able, strict=True)
    ]
    return replace(taken[0], credit=attacks.credit_of(actors))


def repair(scene: Scene, control: Control) -> Repaired:
    _, slot = whose_turn(scene, control)
    broken = [held for _, held in attacks.armed(scene, slot.able) if held.weapon.broken]
    if not broken:
        raise Stale("That weapon has been repaired already.")
    scene.used_controls = True
    for held in broken:
        finding.set_broken(scene, held, False)
    owner = slot.members[0].user_id
    return Repaired(Credit(slot.name, user_id=owner), Who(slot.name, owner), broken[0].weapon.name)


def reload(scene: Scene, control: Control) -> Reloaded:
    _, slot = whose_turn(scene, control)
    group = attacks.armed(scene, slot.acting or slot.able)
    scene.used_controls = True
    # With no one in need, the first one's refusal says why.
    return reloading.reload(scene, reloading.in_need(scene, group) or group[:1])


def show_controls(scene: Scene, control: Control) -> None:
    whose_turn(scene, control)
    scene.wants_controls = scene.used_controls = True
