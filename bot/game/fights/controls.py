"""What a turn's message offers: who is up, their weapon, and whom they can shoot."""

from dataclasses import KW_ONLY, dataclass

from bot.game.core.events import Event
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.core.scene import Scene
from bot.game.fights import attacks
from bot.rules.fights.aim import attacks_in_full
from bot.rules.fights.ammunition import shots_left
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.sides import side_of, sides
from bot.rules.fights.turns import Slot, current, up_next
from bot.rules.fights.volleys import Why, hindrance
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
    is_group: bool
    weapon: Weapon
    needs_repair: bool
    attacked: bool
    can_repeat: bool
    targets: tuple[Option, ...]
    weapons: tuple[Option, ...]  # to switch to
    _: KW_ONLY
    befell: tuple[Event, ...] = ()  # since the last turn: conditions that wore off, burns, bleeding
    side_is_down: bool = False
    victor: str | None = None  # someone on the only side that is left
    hindrance: Why | None = None  # what keeps every one of them from attacking
    attacks: int = 1  # in a full attack
    attacks_left: int = 0  # of one whose target went down
    shots: int | None = None  # left in the weapon, where they are counted
    can_reload: bool = False
    is_whole: bool = True  # nothing has been done with it, so it can be delayed or spent refocusing
    goes_again: bool = False  # the next turn is theirs too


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
    standing.sort(key=lambda one: side_of(one) == side_of(attacker))
    return tuple(Option(str(one.id), one.name, one.health) for one in standing)


def _other_weapons(combatant: Combatant) -> list[Option]:
    """An NPC's go by their places, as a stat block's names can be longer than a menu's values."""
    if combatant.weapons or combatant.is_npc:
        return [Option(str(spare.id or place), spare.name) for place, spare in enumerate(combatant.spares)]
    return [Option(model.name, model.name) for model in BUILT_IN if model != FISTS]


def describe(scene: Scene, *, began: bool = False, moved: bool = False) -> Turn | None:
    """`moved`: the action was part of this turn, so its message need not say whose turn it is."""
    stored = scene.stored_fight
    slot = current(stored.state) if stored else None
    if stored is None or slot is None or not slot.takes_turns:
        return None
    fight, house, members = stored.state, scene.house, slot.acting or slot.able
    carried = [member.in_hand for member in members]
    whys = [hindrance(one, weapon, Mode.SINGLE, house) for one, weapon in zip(members, carried, strict=True)]
    lead = whys.index(None) if None in whys else 0
    first, weapon = members[lead], carried[lead]

    following = up_next(fight, redealt=scene.house.initiative is Dealing.EACH_ROUND)
    targets = targets_of(fight, first)
    standing = {option.value for option in targets}
    every_side = sides(fight.visible)
    left = [side for side in every_side if not side.is_down]
    is_decided = len(left) < min(2, len(every_side))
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
        goes_again=following is not None and following.able == slot.able,
        befell=tuple(scene.between_turns),
        is_group=len(slot.able) > 1,
        weapon=weapon,
        needs_repair=any(one.broken for one in carried),
        attacked=fight.last_mode is not None,
        can_repeat=any(str(target) in standing for target in fight.last_targets),
        targets=targets,
        weapons=tuple(_other_weapons(first)[:MAX_OPTIONS]),
        side_is_down=is_decided,
        victor=next(one.name for one in left[0].members if not one.is_down) if is_decided and left else None,
        hindrance=whys[lead],
        attacks=attacks_in_full(first.sheet, weapon),
        attacks_left=sum(order.attacks - order.made for order in attacks.rests_of(scene, members)),
        shots=shots_left(weapon, house),
        can_reload=bool(attacks.in_need_of_reloading(scene, members)),
        is_whole=fight.last_mode is None and not any(one.reloaded for one in slot.able),
    )
