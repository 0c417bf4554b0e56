"""What a turn's message shows and offers: who is up, their weapon, and whom they can attack."""

from dataclasses import KW_ONLY, dataclass, field

from bot.game.core.actors import player_of
from bot.game.core.events import Event
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.core.scene import Scene
from bot.game.creatures.power_menus import PowerMenu, power_menu
from bot.game.fights import attacks, reloading
from bot.rules.fights.aim import attacks_in_full
from bot.rules.fights.ammunition import shots_left
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.sides import side_of, sides
from bot.rules.fights.turn_order import TurnSlot, current, up_next
from bot.rules.fights.volleys import Why, hindrance
from bot.rules.house import Dealing
from bot.rules.weapons import BUILT_IN, FISTS, Weapon


@dataclass(frozen=True)
class TurnView:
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
    can_repair: bool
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
    deals_again: bool = False  # each round
    goes_again: bool = False  # the next turn is theirs too
    powers: PowerMenu = field(default_factory=PowerMenu)


def condition_words(combatant: Combatant) -> list[str]:
    return [
        f"{condition.name} ({condition.rounds})" if condition.rounds else condition.name
        for condition in combatant.sheet.conditions
    ]


def _status(slot: TurnSlot) -> str:
    if len(slot.able) == 1:
        return ", ".join([slot.able[0].health, *condition_words(slot.able[0])])
    return "; ".join(
        f"{member.name}: {', '.join(words)}" for member in slot.able if (words := condition_words(member))
    )


def targets_of(fight: Fight, attacker: Combatant) -> tuple[Option, ...]:
    """List everyone who can be attacked, the other side first."""
    standing = [combatant for combatant in fight.targets if combatant.slot != attacker.slot]
    standing.sort(key=lambda combatant: side_of(combatant) == side_of(attacker))
    return tuple(Option(str(combatant.id), combatant.name, combatant.health) for combatant in standing)


def _other_weapons(combatant: Combatant) -> list[Option]:
    """List the weapons to switch to. An NPC's go by their places, since a name may be too long a value."""
    if combatant.weapons or combatant.is_npc:
        return [Option(str(spare.id or place), spare.name) for place, spare in enumerate(combatant.spares)]
    return [Option(model.name, model.name) for model in BUILT_IN if model != FISTS]


def describe_turn(scene: Scene, *, began: bool = False, moved: bool = False) -> TurnView | None:
    """Return the turn under way, or None if no one is up.

    `began`: it has just begun. `moved`: the action was part of it, so its message need not say whose it is.
    """
    stored = scene.stored_fight
    slot = current(stored.state) if stored else None
    if stored is None or slot is None or not slot.takes_turns:
        return None
    fight, house, members = stored.state, scene.house, slot.acting or slot.able
    whys = [hindrance(member, member.in_hand, Mode.SINGLE, house) for member in members]
    lead = whys.index(None) if None in whys else 0
    first = members[lead]
    weapon = first.in_hand

    following = up_next(fight, redealt=scene.house.initiative is Dealing.EACH_ROUND)
    targets = targets_of(fight, first)
    standing = {option.value for option in targets}
    every_side = sides(fight.visible)
    left = [side for side in every_side if not side.is_down]
    is_decided = len(left) < min(2, len(every_side))
    return TurnView(
        fight_id=stored.id,
        step=stored.step,
        round=fight.round,
        began=began,
        introduce=began or not moved,
        name=slot.name,
        status=_status(slot),
        ping=player_of(scene, first) if slot.acting else None,
        next_name=following.name if following else None,
        goes_again=following is not None and following.able == slot.able,
        deals_again=house.initiative is Dealing.EACH_ROUND,
        befell=tuple(scene.between_turns),
        is_group=len(slot.able) > 1,
        weapon=weapon,
        can_repair=bool(reloading.in_need_of_repair(scene, members)),
        can_repeat=any(str(target) in standing for target in fight.last_targets),
        targets=targets,
        weapons=tuple(_other_weapons(first)[:MAX_OPTIONS]),
        side_is_down=is_decided,
        victor=next(member.name for member in left[0].members if not member.is_beaten)
        if is_decided and left
        else None,
        hindrance=whys[lead],
        attacks=attacks_in_full(first.sheet, weapon),
        attacks_left=sum(order.attacks - order.made for order in attacks.rests_of(scene, members)),
        shots=shots_left(weapon, house),
        can_reload=bool(reloading.in_need_of_reloading(scene, members)),
        powers=power_menu(scene, members),
        is_whole=not fight.turn_is_played and not any(member.reloaded for member in slot.able),
    )
