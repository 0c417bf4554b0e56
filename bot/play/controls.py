"""What a turn's message offers: who is up, their weapon, and whom they can shoot."""

from dataclasses import dataclass

from bot.play import arms
from bot.play.actors import of_combatant
from bot.play.scene import Scene
from bot.rules.fight import Combatant, Fight
from bot.rules.house import Dealing
from bot.rules.turns import current, rounds_left, up_next
from bot.rules.weapons import BUILT_IN, FISTS, Weapon

MAX_OPTIONS = 25


@dataclass(frozen=True)
class Option:
    value: str
    name: str
    detail: str = ""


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


def condition_words(fight: Fight, one: Combatant) -> list[str]:
    left = ((condition.name, rounds_left(fight, one, condition)) for condition in one.conditions)
    return [name if rounds is None else f"{name} ({rounds})" for name, rounds in left]


def targets_of(fight: Fight, attacker: Combatant) -> tuple[Option, ...]:
    """Everyone visible and still standing, the other side first."""
    standing = [one for one in fight.standing if one.slot != attacker.slot]
    standing.sort(key=lambda one: one.is_npc == attacker.is_npc)
    return tuple(Option(str(one.id), one.name, one.health) for one in standing)


def describe(scene: Scene) -> Turn | None:
    stored = scene.stored_fight
    slot = current(stored.state) if stored else None
    if stored is None or slot is None or not slot.takes_turns:
        return None
    fight, first = stored.state, slot.able[0]
    if first.is_npc:
        carried = [arms.in_hand(scene, of_combatant(scene, one)).weapon for one in slot.able]
        switch = []
    else:
        actor = of_combatant(scene, first)
        owned = arms.own_weapons(scene, actor)
        held = arms.equipped(actor, owned)
        carried = [held.weapon if held else FISTS]
        switch = [Option(str(one.id), one.name) for one in owned if one.name != carried[0].name]
        if not owned:
            switch = [Option(model.name, model.name) for model in BUILT_IN if model != carried[0]]

    following = up_next(fight, redealt=scene.house.initiative is Dealing.EACH_ROUND)
    targets = targets_of(fight, first)
    standing = {option.value for option in targets}
    runner = stored.gm_id if stored.gm_id != scene.caller.user_id else None
    return Turn(
        fight_id=stored.id,
        step=stored.step,
        round=fight.round,
        began=scene.began_turn,
        introduce=scene.began_turn or not scene.used_controls,
        name=slot.name,
        status=", ".join([first.health, *condition_words(fight, first)]) if len(slot.able) == 1 else "",
        ping=first.user_id or runner,
        next_name=following.name if following else None,
        ended_conditions=tuple(scene.ended_conditions),
        is_group=len(slot.able) > 1,
        weapon=next((weapon for weapon in carried if not weapon.broken), carried[0]),
        needs_repair=any(weapon.broken for weapon in carried),
        attacked=fight.last_mode is not None,
        can_repeat=any(str(target) in standing for target in fight.last_targets),
        targets=targets,
        weapons=tuple(switch[:MAX_OPTIONS]),
    )
