"""A fight as each person may see it: the tracker, the GM's view and a player's squad."""

from dataclasses import KW_ONLY, dataclass, replace

from bot.game.core.events import Shown, Who
from bot.game.core.options import Option
from bot.game.core.scene import Scene
from bot.game.fights.taking_turns import Control, deal, fight_for
from bot.game.fights.turn_view import condition_words, targets_of
from bot.rules.characters import Health
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, NotYours
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.sides import Side, SideKind
from bot.rules.fights.turn_order import current, order
from bot.rules.initiative_hands import InitiativeHand
from bot.store import fights


@dataclass(frozen=True)
class TrackerRow:
    name: str
    hand: InitiativeHand | None  # of a group, only its last row has it
    health: str
    conditions: tuple[str, ...]
    is_up: bool
    is_out: bool
    refocused: bool  # this round
    refocusing: bool  # for the next
    _: KW_ONLY
    delaying: bool = False
    stepping_in: bool = False


@dataclass(frozen=True)
class Lurker:
    """A hidden NPC, or a group of them, with whom it could ambush."""

    slot: int
    name: str
    holding: bool
    targets: tuple[Option, ...]


@dataclass(frozen=True)
class Tracker:
    fight_id: int
    name: str
    round: int
    up: str | None
    rows: tuple[TrackerRow, ...]
    for_gm: bool
    lurkers: tuple[Lurker, ...]
    _: KW_ONLY
    with_cards: bool = False  # only the deal shows them
    has_squads: bool = False


@dataclass(frozen=True)
class FightElsewhere:
    """A fight of this table that is not in this channel."""

    fight_id: int
    name: str
    round: int
    channel_id: int | None


def tracker_of(fight_id: int, fight: Fight, *, for_gm: bool = False) -> Tracker:
    shown = fight.combatants if for_gm else fight.visible
    if fight.round:
        slots = [slot for slot in order(fight) if for_gm or not slot.members[0].hidden]
        rows = [
            _row(
                fight,
                member,
                for_gm,
                slot.hand if member is slot.members[-1] else None,
                slot.place == fight.turn,
            )
            for slot in slots
            for member in slot.members
        ]
    else:
        rows = [_row(fight, combatant, for_gm, None, False) for combatant in shown]
    hiding = {
        combatant.slot: combatant
        for combatant in shown
        if (combatant.hidden or combatant.holding) and not combatant.is_out
    }
    lurkers = [
        Lurker(slot, combatant.group or combatant.name, combatant.holding, targets_of(fight, combatant))
        for slot, combatant in hiding.items()
    ]
    lurkers.sort(key=lambda lurker: not lurker.holding)
    now = current(fight)
    up = now.name if now and now.takes_turns else None
    has_squads = any(combatant.is_npc and combatant.player_user_id for combatant in shown)
    return Tracker(
        fight_id, fight.name, fight.round, up, tuple(rows), for_gm, tuple(lurkers), has_squads=has_squads
    )


def _row(
    fight: Fight, combatant: Combatant, for_gm: bool, hand: InitiativeHand | None, up: bool
) -> TrackerRow:
    health = combatant.health
    if for_gm:
        sheet = combatant.sheet
        state = None if combatant.state is Health.OUT else combatant.state
        parts = [
            f"{combatant.hp}/{combatant.full_hp} HP",
            f"{sheet.nonlethal} nonlethal" if sheet.nonlethal else None,
            state,
        ]
        health = ", ".join(
            filter(None, [*parts, f"AC {sheet.armour_class}", "hidden" if combatant.hidden else None])
        )
    return TrackerRow(
        name=combatant.name,
        hand=hand,
        health=health,
        conditions=tuple(condition_words(combatant)),
        is_up=up and not combatant.is_out,
        is_out=combatant.is_out,
        refocused=fight.round in combatant.first_in,
        refocusing=fight.round + 1 in combatant.first_in,
        delaying=combatant.is_delaying,
        stepping_in=combatant.stepping_in and not combatant.is_out,
    )


def show(scene: Scene) -> Tracker | list[FightElsewhere]:
    """Return the tracker of the fight here, or else a list of the table's other fights."""
    if scene.fight and scene.fight_id:
        scene.wants_controls = True
        return tracker_of(scene.fight_id, scene.fight)
    others = fights.at_table(scene.db, scene.table.id)
    if not others:
        raise Illegal("There is no fight at this table. /initiative start opens one.")
    return [
        FightElsewhere(stored.id, stored.state.name, stored.state.round, stored.channel_id)
        for stored in others
    ]


def deal_and_show(scene: Scene, control: Control | None = None) -> Shown[Tracker]:
    dealt = deal(scene, control)
    return Shown(dealt, replace(tracker_of(scene.fight_id or 0, scene.need_fight()), with_cards=True))


def require_behind_screen(scene: Scene, deed: str) -> None:
    """Refuse anyone who may not see the figures of this fight's NPCs."""
    scene.require_gm(deed)
    if not scene.is_gm_of("fights", scene.fight_id or 0):
        raise NotYours(
            "This fight began before you took the empty seat, so its GM's view stays closed. "
            "Anyone with Manage Channels can open it, by naming you with /table gm."
        )


def gm_view(scene: Scene, control: Control | None = None) -> Tracker:
    fight = fight_for(scene, control)
    require_behind_screen(scene, "see the GM's view")
    return tracker_of(scene.fight_id or 0, fight, for_gm=True)


@dataclass(frozen=True)
class SquadUnit:
    creature: Creature
    health: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Squad:
    """The figures of the NPCs that a player runs, which only that player sees."""

    units: tuple[SquadUnit, ...]


@dataclass(frozen=True)
class SideName:
    kind: SideKind
    leader: Who | None  # a squad's player


def name_of(side: Side) -> SideName:
    leader = side.members[0].leader
    return SideName(
        side.kind, Who(leader.name, leader.user_id) if leader and side.kind is SideKind.SQUAD else None
    )


def units_of(fight: Fight, user_id: int) -> list[Combatant]:
    return [combatant for combatant in fight.visible if combatant.is_npc and combatant.is_played_by(user_id)]


def own_squad(scene: Scene, control: Control | None = None) -> Squad:
    fight = fight_for(scene, control)
    units = units_of(fight, scene.caller.user_id)
    if not units:
        raise NotYours(
            "You have no squad in this fight. A GM gives one with /initiative add and its player option."
        )
    return Squad(tuple(SquadUnit(unit, unit.health, tuple(condition_words(unit))) for unit in units))


def full_view(scene: Scene) -> Tracker | Squad:
    """Return the GM's view to a GM, and their squad to a player who has one."""
    if not scene.is_gm and units_of(scene.need_fight(), scene.caller.user_id):
        return own_squad(scene)
    return gm_view(scene)
