"""The frame around every command and tap: play it, then draw the consequences from what it changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Generic, TypeVar

from bot.game import recording, redrawing
from bot.game.cards import blackjack_saves
from bot.game.core.caller import Caller
from bot.game.core.dealer import Dealt, Trail
from bot.game.core.events import Event, Shown, Undoing
from bot.game.core.scene import Scene
from bot.game.fights import taking_turns, turn_view
from bot.game.fights.turn_view import TurnView
from bot.game.recording import Words
from bot.game.redrawing import StaleMessage
from bot.rules.deck import Reason
from bot.rules.fights.turn_order import is_stuck
from bot.rules.house import HouseRules, Shuffling
from bot.store import fights, journal, log, prompts, tables
from bot.store.codec import decode, encode
from bot.store.database import Tx
from bot.store.fights import StoredFight
from bot.store.tables import Table

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
Play = Callable[[Scene], T]


class Repeated(Exception):
    """This interaction has been played already."""


@dataclass(frozen=True)
class Done(Generic[T_co]):
    """An action's result, with all that is needed to show it."""

    result: T_co
    house: HouseRules
    is_gm: bool
    secret: bool = False
    entry_id: int | None = None
    reveal_id: int | None = None
    dealt: Dealt | None = None
    turn: TurnView | None = None  # controls to show
    fight_id: int | None = None
    retired: tuple[StoredFight, ...] = ()  # as they were before they ended or moved
    changed_fights: frozenset[int] = frozenset()
    prompt_id: int | None = None  # that the result shows
    stale_messages: tuple[StaleMessage, ...] = ()
    opened: tuple[int, ...] = ()  # prompts that need a message of their own
    gm: Caller | None = None  # who played it, if a GM in a fight
    # By the id of each other fight whose turn it passed: what befell there as it did.
    befell_elsewhere: Mapping[int, tuple[Event, ...]] = field(default_factory=dict)


def read(db: Tx, caller: Caller, rng: Random, play: Play[T]) -> Done[T]:
    """Play something that changes nothing."""
    scene = Scene(db, caller, rng, tables.load(db, caller.table_id) or _new_table(caller))
    result = play(scene)
    fight_id = scene.stored_fight.id if scene.stored_fight else None
    turn = turn_view.describe_turn(scene, moved=scene.used_controls) if scene.wants_controls else None
    trail = _extend_trail(scene, None)
    dealt = trail.dealt if trail else None
    return Done(result, scene.house, scene.is_gm, dealt=dealt, turn=turn, fight_id=fight_id, gm=_gm_of(scene))


def act(db: Tx, caller: Caller, rng: Random, play: Play[T], words: Words) -> Done[T]:
    """Play an action, save and log what it did, and say what to show. `words` gives an event's sentence."""
    if caller.interaction_id and log.holds(db, caller.interaction_id):
        raise Repeated
    scene = Scene(db, caller, rng, _present_table(db, caller))
    with journal.recording(db) as noted:
        result = play(scene)
        event = _event_in(result)
        secret = scene.secret = scene.secret or bool(event and event.is_secret)
        may_move_on = bool(event and not secret and event.undoing is Undoing.CHANGES)
        if may_move_on:
            _move_on_if_stuck(scene)
        scene.save()
        befell = _move_on_in_threads(scene) if may_move_on and scene.stored_fight is None else {}
        dealt = _finish_dealing(scene)
        entry_id = recording.log_event(scene, event, dealt, words)
        touched = noted.touched()
    if any(row.sql_table == "prompts" and row.after is None for row in touched):
        blackjack_saves.close_unasked(db, scene.table.id)
    if event and entry_id:
        recording.note_step(scene, event, entry_id, touched)
    trail = _extend_trail(scene, Trail(dealt, entry_id) if dealt and entry_id else None)
    shown = redrawing.fights_after(scene, touched)
    return Done(
        result=result,
        house=scene.house,
        is_gm=scene.is_gm,
        secret=secret,
        entry_id=entry_id,
        reveal_id=(entry_id or (trail.entry_id if trail else None)) if secret else None,
        dealt=trail.dealt if trail else None,
        turn=shown.turn,
        fight_id=scene.stored_fight.id if scene.stored_fight else None,
        retired=shown.retired,
        changed_fights=shown.changed,
        prompt_id=scene.prompt.id if scene.prompt else None,
        stale_messages=redrawing.messages_after(result, touched),
        opened=tuple(scene.opened),
        gm=_gm_of(scene),
        befell_elsewhere=befell,
    )


def _event_in(result: object) -> Event | None:
    if isinstance(result, Shown):
        return result.event
    return result if isinstance(result, Event) else None


def _gm_of(scene: Scene) -> Caller | None:
    return scene.caller.to_keep(scene.manages_campaign) if scene.stored_fight and scene.is_gm else None


def _new_table(caller: Caller) -> Table:
    dm_user_id = None if caller.guild_id else caller.user_id
    return Table(caller.table_id, caller.guild_id, caller.parent_id, dm_user_id=dm_user_id)


def _present_table(db: Tx, caller: Caller) -> Table:
    """Return the caller's table, making it if it is new."""
    table = tables.load(db, caller.table_id)
    if table is None or table.gone_at:
        table = replace(table or _new_table(caller), gone_at=None)
        tables.save(db, table)
    return table


def _move_on_if_stuck(scene: Scene) -> None:
    """Pass the turn if whoever was up has just left, fallen or lost the turn."""
    if scene.stored_fight and is_stuck(scene.stored_fight.state):
        taking_turns.pass_turn(scene)


def _move_on_in_threads(scene: Scene) -> dict[int, tuple[Event, ...]]:
    """Pass the turn in any of the table's other fights that a change to a character has left stuck."""
    befell = {}
    for fight_id in fights.ids_with_characters(scene.db, scene.table.id, scene.changed_characters):
        stored = fights.load(scene.db, fight_id)
        if stored and is_stuck(stored.state):
            told = len(scene.between_turns)
            scene.reload()
            scene.enter(stored)
            taking_turns.pass_turn(scene)
            scene.save()
            scene.reload()
            befell[fight_id] = tuple(scene.between_turns[told:])
    return befell


def _finish_dealing(scene: Scene) -> Dealt | None:
    if scene.dealer is None:
        return None
    deck = scene.dealer.deck
    if (
        scene.house.shuffle is Shuffling.JOKER
        and not scene.secret
        and any(card.is_joker for card in deck.drawn)
    ):
        deck.reshuffle(Reason.JOKER)
    return scene.dealer.dealt()


def _extend_trail(scene: Scene, now: Trail | None) -> Trail | None:
    """Add this action's shuffles to those of its prompt, and return them all."""
    if scene.prompt is None:
        return now
    earlier = decode(Trail, scene.prompt.trail) if scene.prompt.trail else None
    if now is None:
        return earlier
    trail = replace(now, dealt=now.dealt.after(earlier.dealt)) if earlier else now
    prompts.note_trail(scene.db, scene.prompt.id, encode(trail))
    return trail
