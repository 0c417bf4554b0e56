"""A fight as players may see it, or as the GM does."""

from dataclasses import KW_ONLY, dataclass, replace

from bot.game.core.events import Shown
from bot.game.core.options import Option
from bot.game.core.scene import Scene
from bot.game.fights import squads
from bot.game.fights.controls import condition_words, targets_of
from bot.game.fights.turns import Control, deal, fight_for
from bot.rules.characters import Health
from bot.rules.errors import Illegal, NotYours
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turns import current, order
from bot.rules.initiative_hands import InitiativeHand
from bot.store import fights


@dataclass(frozen=True)
class Row:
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
    rows: tuple[Row, ...]
    for_gm: bool
    lurkers: tuple[Lurker, ...]
    _: KW_ONLY
    with_cards: bool = False  # only the deal shows them
    has_squads: bool = False


@dataclass(frozen=True)
class Elsewhere:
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
            _row(fight, one, for_gm, slot.hand if one is slot.members[-1] else None, slot.place == fight.turn)
            for slot in slots
            for one in slot.members
        ]
    else:
        rows = [_row(fight, one, for_gm, None, False) for one in shown]
    hiding = {one.slot: one for one in shown if (one.hidden or one.holding) and not one.is_out}
    lurkers = [
        Lurker(slot, one.group or one.name, one.holding, targets_of(fight, one))
        for slot, one in hiding.items()
    ]
    lurkers.sort(key=lambda lurker: not lurker.holding)
    now = current(fight)
    up = now.name if now and now.takes_turns else None
    has_squads = any(one.is_npc and one.player_user_id for one in shown)
    return Tracker(
        fight_id, fight.name, fight.round, up, tuple(rows), for_gm, tuple(lurkers), has_squads=has_squads
    )


def _row(fight: Fight, one: Combatant, for_gm: bool, hand: InitiativeHand | None, up: bool) -> Row:
    health = one.health
    if for_gm:
        sheet = one.sheet
        state = None if one.state is Health.OUT else one.state
        parts = [
            f"{one.hp}/{one.full_hp} HP",
            f"{sheet.nonlethal} nonlethal" if sheet.nonlethal else None,
            state,
        ]
        health = ", ".join(
            filter(None, [*parts, f"AC {sheet.armour_class}", "hidden" if one.hidden else None])
        )
    return Row(
        name=one.name,
        hand=hand,
        health=health,
        conditions=tuple(condition_words(fight, one)),
        is_up=up and not one.is_out,
        is_out=one.is_out,
        refocused=fight.round in one.first_in,
        refocusing=fight.round + 1 in one.first_in,
        delaying=one.is_delaying,
        stepping_in=one.stepping_in and not one.is_out,
    )


def show(scene: Scene) -> Tracker | list[Elsewhere]:
    if scene.fight and scene.fight_id:
        scene.wants_controls = True
        return tracker_of(scene.fight_id, scene.fight)
    others = fights.at_table(scene.db, scene.table.id)
    if not others:
        raise Illegal("There is no fight at this table. /initiative start opens one.")
    return [Elsewhere(one.id, one.state.name, one.state.round, one.channel_id) for one in others]


def deal_and_show(scene: Scene, control: Control | None = None) -> Shown[Tracker]:
    dealt = deal(scene, control)
    return Shown(dealt, replace(tracker_of(scene.fight_id or 0, scene.need_fight()), with_cards=True))


def require_behind_screen(scene: Scene, deed: str) -> None:
    """For whatever gives away the figures of this fight's NPCs."""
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


def full_view(scene: Scene) -> Tracker | squads.Squad:
    """As much as the caller may see."""
    if not scene.is_gm and squads.units_of(scene.need_fight(), scene.caller.user_id):
        return squads.own_squad(scene)
    return gm_view(scene)
