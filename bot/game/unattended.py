"""What the bot does at a table on no one's command."""

from dataclasses import dataclass
from random import Random
from typing import Protocol, runtime_checkable

from bot.game.core.caller import Caller
from bot.game.core.dealer import Dealt, Trail
from bot.game.core.scene import Scene
from bot.game.core.seats import DAY
from bot.game.fights import turn_view
from bot.game.fights.fight_views import Tracker, tracker_of
from bot.game.fights.nudges import Nudge, due_at
from bot.game.fights.turn_view import TurnView
from bot.rules.house import HouseRules
from bot.store import fights, prompts, tables
from bot.store.codec import decode
from bot.store.database import Tx
from bot.store.fights import StoredFight
from bot.store.tables import Table


@dataclass(frozen=True)
class FightDisplay:
    """Everything that a fight's messages should show."""

    stored: StoredFight
    house: HouseRules
    tracker: Tracker
    gm_view: Tracker | None  # if a hidden NPC is holding its turn
    unshown_turn: TurnView | None  # if no message has the live controls
    turn: TurnView | None = None


@dataclass(frozen=True)
class PromptDisplay:
    view: object
    house: HouseRules
    dealt: Dealt | None


@runtime_checkable
class _Composed(Protocol):
    """A prompt whose message shows more than its own row."""

    def as_shown(self, scene: Scene, prompt_id: int) -> object: ...


def _scene_at(db: Tx, table: Table, channel_id: int) -> Scene:
    return Scene(db, Caller(0, "", table.id, channel_id, table.guild_id), Random(), table)


def prompt_display(db: Tx, prompt_id: int) -> PromptDisplay | None:
    prompt = prompts.load_any(db, prompt_id)
    table = tables.load(db, prompt.table_id) if prompt else None
    if prompt is None or table is None:
        return None
    scene, state = _scene_at(db, table, table.id), prompt.state
    view = state.as_shown(scene, prompt_id) if isinstance(state, _Composed) else prompt
    return PromptDisplay(view, scene.house, decode(Trail, prompt.trail).dealt if prompt.trail else None)


def display(db: Tx, fight_id: int) -> FightDisplay | None:
    stored = fights.load(db, fight_id)
    table = tables.load(db, stored.table_id) if stored else None
    if stored is None or table is None or stored.channel_id is None:
        return None
    scene = _scene_at(db, table, stored.channel_id)
    scene.enter(stored)
    fight = stored.state
    turn = turn_view.describe_turn(scene, began=not fight.turn_is_played)  # so that a lost ping is sent again
    holding = any(combatant.holding and not combatant.is_out for combatant in fight.combatants)
    return FightDisplay(
        stored=stored,
        house=scene.house,
        tracker=tracker_of(fight_id, fight),
        gm_view=tracker_of(fight_id, fight, for_gm=True) if holding else None,
        unshown_turn=turn if stored.controls_step < stored.step else None,
        turn=turn,
    )


def take_nudge(db: Tx, fight_id: int, step: int) -> Nudge | None:
    """Return whom to remind, now that the wait which began at this step is over, unless play has moved on."""
    shown = display(db, fight_id)
    if shown is None or shown.stored.step != step or due_at(shown.stored) is None:
        return None
    fights.note_nudge(db, fight_id)
    stored, turn = shown.stored, shown.turn
    if turn is None or turn.ping is None:
        return None
    return Nudge(stored.channel_id or 0, turn.ping, turn.name, stored.state.nudge_minutes)


def lose_thread(db: Tx, channel_id: int) -> int | None:
    """Move a fight whose thread was deleted to its table's channel, or leave it waiting to be picked up."""
    stored = fights.in_channel(db, channel_id)
    if stored is None or stored.table_id == channel_id:
        return None
    fights.move(db, stored, None if fights.in_channel(db, stored.table_id) else stored.table_id)
    return stored.id


def expire_questions(db: Tx, now: int) -> None:
    prompts.expire(db, now - DAY)
