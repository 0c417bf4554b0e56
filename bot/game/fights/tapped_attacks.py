"""Playing a turn from its controls."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.game.core.actors import Credit, acting_as, credit_for_group, spend_attack
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.creatures.power_menus import PowerPick
from bot.game.fights import attacks, reloading, using_powers
from bot.game.fights.attacks import AttackReport
from bot.game.fights.plans import PLAIN, Plan
from bot.game.fights.reloading import Reloaded
from bot.game.fights.taking_turns import Control, fight_for, whose_turn
from bot.game.weapons import armoury, finding
from bot.game.weapons.armoury import WeaponEquipped, WeaponRepaired
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fights.aim import Target, attacks_in_full
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.volleys import order_for
from bot.rules.forge import Build, Keyword
from bot.rules.parsing.tidying import normal, quoted
from bot.rules.shooting import check_range

_INCHES = re.compile(
    r"""(?i)([0-9]{1,5}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2}) ?(?:″|′′|["”]|''|in\.?|inch(?:es)?)?"""
)


def fire(
    scene: Scene, control: Control, mode: Mode, target_ids: Sequence[int], plan: Plan = PLAIN
) -> AttackReport:
    _, slot = whose_turn(scene, control)
    return _fire(scene, slot.able, mode, target_ids, plan)


def fire_again(scene: Scene, control: Control, plan: Plan = PLAIN) -> AttackReport:
    """Attack the same targets and adjacent units, set up as before unless it has been set anew."""
    fight, slot = whose_turn(scene, control)
    if fight.last_mode is None:
        raise Illegal("There is no attack to repeat yet. Pick a target from the menu.")
    last = fight.repeat_for(slot.members[0].slot)
    if plan == PLAIN:
        plan = Plan(setup=last.setup)
    plan = replace(plan, adjacent_ids=plan.adjacent_ids or last.adjacent_ids)
    return _fire(scene, slot.able, plan.mode or fight.last_mode, fight.last_targets, plan)


def go_on(scene: Scene, control: Control, target_ids: Sequence[int]) -> AttackReport:
    """Make the attacks that were not drawn because their target was down."""
    fight, slot = whose_turn(scene, control)
    if not (orders := attacks.rests_of(scene, slot.able)):
        raise Stale("There are no attacks left to go on with.")
    return attacks.fire(scene, orders, orders[0].mode, _need_standing(fight, target_ids), continued=True)


def ambush(scene: Scene, control: Control, slot: int, target_ids: Sequence[int]) -> AttackReport:
    """Have a hidden NPC attack, whoever's turn it is."""
    fight = fight_for(scene, control)
    scene.require_gm("do that")
    lurking = [npc for npc in fight.with_slot(slot) if (npc.hidden or npc.holding) and not npc.is_out]
    if not lurking:
        raise Stale("That NPC is no longer hidden. It now takes its turns with everyone else.")
    return _fire(scene, lurking, Mode.SINGLE, target_ids, PLAIN)


def _standing(fight: Fight, combatant_ids: Sequence[int]) -> list[Target]:
    by_id = {combatant.id: combatant for combatant in fight.targets}
    return [Target(by_id[combatant_id]) for combatant_id in combatant_ids if combatant_id in by_id]


def _need_standing(fight: Fight, target_ids: Sequence[int]) -> list[Target]:
    if not (targets := _standing(fight, target_ids)):
        raise Stale("Whoever that was is no longer standing. Pick another target.")
    return targets


def _fire(
    scene: Scene, group: Sequence[Combatant], mode: Mode, target_ids: Sequence[int], plan: Plan
) -> AttackReport:
    fight = scene.need_fight()
    targets = _need_standing(fight, target_ids)
    # The weapon in hand may have changed since the attack was set up.
    designs = [member.in_hand.design for member in group]
    bladed = all(isinstance(design, Build) and Keyword.BLADED in design.keywords for design in designs)
    has_several = any(attacks_in_full(member.sheet, member.in_hand) > 1 for member in group)
    setup = replace(plan.setup, full=plan.setup.full and has_several)
    orders = [order_for(member, mode, setup) for member in group]
    adjacent = _standing(fight, plan.adjacent_ids) if bladed else []
    return attacks.fire(scene, orders, mode, targets, adjacent=adjacent, distance=plan.distance)


def measure(scene: Scene, control: Control, plan: Plan, text: str) -> Plan:
    """Return the plan with this distance to its target, if the weapon reaches that far."""
    show_controls(scene, control)
    if not (match := _INCHES.fullmatch(normal(text, "A distance").strip())):
        raise Invalid(f"{quoted(text)} is not a distance. Give it in inches, such as 6 or 7.5.")
    distance = float(match[1].replace(",", "."))
    for member in whose_turn(scene, control)[1].able:
        if isinstance(design := member.in_hand.design, Build):
            check_range(design, distance)
            return replace(plan, distance=distance)
    raise Stale("The weapon in hand has no range to check.")


def switch_weapon(scene: Scene, control: Control, choice: str) -> WeaponEquipped:
    """Put another weapon in the hand of whoever is up.

    `choice` is the id of a player's own weapon, a built-in one's name, or the place of an NPC's spare.
    """
    fight, slot = whose_turn(scene, control)
    scene.used_controls = True
    # What is left of a full attack belongs to the weapon that began it.
    switching = {member.id for member in slot.members}
    fight.unfinished = [rest for rest in fight.unfinished if rest.attacker_id not in switching]
    if not choice.isdigit():
        actor = acting_as(scene, slot.members[0])
        return armoury.take_up(scene, actor, finding.find_usable(scene, actor, choice))
    chosen = [
        (member, spare)
        for member in slot.able
        for place, spare in enumerate(member.spares)
        if (spare.id or place) == int(choice)
    ]
    if not chosen:
        raise Stale("That weapon has since been given away or removed.")
    for member, spare in chosen:
        member.take_up(spare)
    members = [member for member, _ in chosen]
    return WeaponEquipped(credit_for_group(scene, members), who_is(members[0]), members[0].in_hand.name)


def repair(scene: Scene, control: Control) -> WeaponRepaired:
    _, slot = whose_turn(scene, control)
    group = slot.acting or slot.able
    # With no one able to, the first one's refusal says why.
    jammed = reloading.in_need_of_repair(scene, group) or [
        member for member in group if member.in_hand.broken
    ]
    if not jammed:
        raise Stale("That weapon has been repaired already.")
    scene.used_controls = True
    for member in jammed:
        spend_attack(scene, member, "repair")
        member.weapon = replace(member.in_hand, broken=False)
    owner = slot.members[0].user_id
    return WeaponRepaired(
        Credit(slot.name, user_id=owner), Who(slot.name, owner), jammed[0].in_hand.name, took_attack=True
    )


def reload(scene: Scene, control: Control) -> Reloaded:
    _, slot = whose_turn(scene, control)
    group = slot.acting or slot.able
    scene.used_controls = True
    # With no one in need, the first one's refusal says why.
    return reloading.reload(scene, reloading.in_need_of_reloading(scene, group) or group[:1])


def show_controls(scene: Scene, control: Control) -> None:
    whose_turn(scene, control)
    scene.wants_controls = scene.used_controls = True


def show_powers(scene: Scene, control: Control, pick: PowerPick) -> None:
    _, slot = whose_turn(scene, control)
    using_powers.require_ready(scene, slot.acting or slot.able, pick)
    show_controls(scene, control)


def use_power(scene: Scene, control: Control, key: int, values: Sequence[str] = ()) -> Event:
    _, slot = whose_turn(scene, control)
    return using_powers.use_picked(scene, slot.acting or slot.able, key, values)
