"""What a turn's message offers: who is up, their weapon, and whom they can shoot."""

from dataclasses import KW_ONLY, dataclass

from bot.game.core.actors import of_combatant
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turns import Slot, current, up_next
from bot.rules.house import Dealing
from bot.rules.weapons import BUILT_IN, FISTS, Weapon


@dataclass(frozen=True)
class Turn:
    fight_id: int
    step: int
    round: int
    began: bool
    introduce: bool  # the message that carries the controls does not say whose they are
    name: str
    status: str
    ping: int | None
    next_name: str | None
    ended_conditions: tuple[str, ...]
    is_group: bool
    weapon: Weapon
    needs_repair: bool
    attacked: bool
    can_repeat: bool
    targets: tuple[Option, ...]
    weapons: tuple[Option, ...]  # to switch to
    _: KW_ONLY
    side_is_down: bool = False


def condition_words(fight: Fight, one: Combatant) -> list[str]:
    return [f"{c.name} ({c.rounds})" if c.rounds else c.name for c in one.sheet.conditions]


def _status(fight: Fight, slot: Slot) -> str:
    if len(slot.able) == 1:
        return ", ".join([slot.able[0].health, *condition_words(fight, slot.able[0])])
    return "; ".join(
        f"{one.name}: {', '.join(words)}" for one in slot.able if (words := condition_words(fight, one))
    )


def _runner(scene: Scene, one: Combatant) -> int | None:
    """Who plays this combatant. An NPC falls to whoever added it, or started the fight, if still a GM."""
    if one.player_user_id or one.user_id:
        return one.player_user_id or one.user_id
    gms, starter = scene.campaign.gms, scene.stored_fight and scene.stored_fight.gm_id
    seated = (
        user for user in (one.gm_user_id, starter, *gms.users) if user and (gms.roles or user in gms.users)
    )
    runner = next(seated, None)
    return None if runner == scene.caller.user_id else runner


def targets_of(fight: Fight, attacker: Combatant) -> tuple[Option, ...]:
    """Everyone visible and still standing, the other side first."""
    standing = [one for one in fight.standing if one.slot != attacker.slot]
    standing.sort(key=lambda one: one.is_npc == attacker.is_npc)
    return tuple(Option(str(one.id), one.name, one.health) for one in standing)


def describe(scene: Scene, *, began: bool = False, moved: bool = False) -> Turn | None:
    """`moved`: the action was part of this turn, so its message need not say whose turn it is."""
    stored = scene.stored_fight
    slot = current(stored.state) if stored else None
    if stored is None or slot is None or not slot.takes_turns:
        return None
    fight, first = stored.state, slot.able[0]
    if first.is_npc:
        carried = [finding.in_hand(scene, of_combatant(scene, one)).weapon for one in slot.able]
        switch = []
    else:
        actor = of_combatant(scene, first)
        owned = finding.own_weapons(scene, actor)
        held = finding.equipped(actor, owned)
        carried = [held.weapon if held else FISTS]
        switch = [Option(str(one.id), one.name) for one in owned if one.name != carried[0].name]
        if not owned:
            switch = [Option(model.name, model.name) for model in BUILT_IN if model != carried[0]]

    following = up_next(fight, redealt=scene.house.initiative is Dealing.EACH_ROUND)
    targets = targets_of(fight, first)
    standing = {option.value for option in targets}
    sides = {one.is_npc for one in fight.visible}
    return Turn(
        fight_id=stored.id,
        step=stored.step,
        round=fight.round,
        began=began,
        introduce=began or not moved,
        name=slot.name,
        status=_status(fight, slot),
        ping=_runner(scene, first),
        next_name=following.name if following else None,
        ended_conditions=tuple(f"{who.name} is no longer {name}" for who, name in scene.ended_conditions),
        is_group=len(slot.able) > 1,
        weapon=next((weapon for weapon in carried if not weapon.broken), carried[0]),
        needs_repair=any(weapon.broken for weapon in carried),
        attacked=fight.last_mode is not None,
        can_repeat=any(str(target) in standing for target in fight.last_targets),
        targets=targets,
        weapons=tuple(switch[:MAX_OPTIONS]),
        side_is_down=sides != {one.is_npc for one in fight.standing},
    )
