"""The frame around every command and tap: open a scene, play it, save it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Generic, TypeVar

from bot.play import controls, turns
from bot.play.caller import Caller
from bot.play.controls import Turn
from bot.play.dealer import Dealt, Trail
from bot.play.scene import Scene
from bot.rules.deck import Reason
from bot.rules.house import HouseRules, Shuffling
from bot.rules.turns import is_stuck
from bot.store import fights, log, prompts, serials, tables, undos
from bot.store.codec import decode, encode
from bot.store.database import Tx
from bot.store.fights import StoredFight
from bot.store.tables import Table
from bot.store.undos import Effects

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
Play = Callable[[Scene], T]
# Kinds of entry that /undo names even on its way back to an earlier one.
_NOTABLE = frozenset({"character", "fight", "gm", "import", "settings", "shuffle", "weapon"})


class Repeated(Exception):
    """This interaction has been played already."""


@dataclass(frozen=True)
class Done(Generic[T_co]):
    result: T_co
    house: HouseRules
    is_gm: bool
    secret: bool = False
    entry_id: int | None = None
    reveal_id: int | None = None
    dealt: Dealt | None = None
    turn: Turn | None = None  # controls to show
    fight_id: int | None = None
    retired: tuple[StoredFight, ...] = ()
    changed_fights: frozenset[int] = frozenset()


def look(db: Tx, caller: Caller, chance: Random, play: Play[T]) -> Done[T]:
    """Play something that changes nothing."""
    scene = Scene(db, caller, chance, tables.load(db, caller.table_id) or _new_table(caller))
    result = play(scene)
    fight_id = scene.stored_fight.id if scene.stored_fight else None
    turn = controls.describe(scene) if scene.wants_controls else None
    trail = _extend_trail(scene, None)
    dealt = trail.dealt if trail else None
    return Done(result, scene.house, scene.is_gm, dealt=dealt, turn=turn, fight_id=fight_id)


def act(db: Tx, caller: Caller, chance: Random, play: Play[T]) -> Done[T]:
    if caller.interaction_id and log.holds(db, caller.interaction_id):
        raise Repeated
    table = tables.load(db, caller.table_id)
    if table is None or table.gone_at:
        table = replace(table or _new_table(caller), gone_at=None)
        tables.save(db, table)
    scene = Scene(db, caller, chance, table)
    result = play(scene)

    stored = scene.stored_fight
    changed = stored is not None and _save_fight(scene, stored)
    dealt = _finish_dealing(scene)
    entry_id = _save_entry(scene, dealt)
    if entry_id and scene.entry and scene.entry.kind != "undo":
        if not scene.undoable:
            fleeting = scene.secret or scene.entry.kind not in _NOTABLE
            scene.effects = Effects(permanent=True, fleeting=fleeting)
        before = stored.as_loaded if stored and changed else None
        undos.push(db, table.id, caller.channel_id, undos.Undo(entry_id, scene.effects, before))
    trail = _extend_trail(scene, Trail(dealt, entry_id) if dealt and entry_id else None)
    has_controls = scene.began_turn or scene.used_controls or scene.wants_controls
    return Done(
        result=result,
        house=scene.house,
        is_gm=scene.is_gm,
        secret=scene.secret,
        entry_id=entry_id,
        reveal_id=(entry_id or (trail.entry_id if trail else None)) if scene.secret else None,
        dealt=trail.dealt if trail else None,
        turn=controls.describe(scene) if has_controls else None,
        fight_id=stored.id if stored else None,
        retired=tuple(scene.retired),
        changed_fights=frozenset(scene.other_fights),
    )


def _new_table(caller: Caller) -> Table:
    return Table(caller.table_id, caller.guild_id, caller.parent_id)


def _save_fight(scene: Scene, stored: StoredFight) -> bool:
    # Only an action that can be undone, and that everyone sees, moves the fight on.
    if scene.undoable and not scene.secret and is_stuck(stored.state):
        turns.pass_turn(scene)
    # The menus on the old message would offer the wrong targets.
    scene.wants_controls |= [one.id for one in stored.state.standing] != scene.stood_at_first
    moved = scene.began_turn or scene.used_controls
    if moved:
        stored.step = serials.after(stored.step)
    state = encode(stored.state)
    if moved or state != stored.as_loaded:
        fights.save(scene.db, stored, state)
        scene.other_fights.add(stored.id)
    return state != stored.as_loaded


def _finish_dealing(scene: Scene) -> Dealt | None:
    if scene.dealer is None:
        return None
    deck = scene.dealer.deck
    if scene.house.shuffle is Shuffling.JOKER and not scene.secret and any(c.is_joker for c in deck.drawn):
        deck.reshuffle(Reason.JOKER)
    return scene.dealer.dealt()


def _extend_trail(scene: Scene, now: Trail | None) -> Trail | None:
    if scene.prompt is None:
        return now
    earlier = decode(Trail, scene.prompt.trail) if scene.prompt.trail else None
    if now is None:
        return earlier
    trail = replace(now, dealt=now.dealt.after(earlier.dealt)) if earlier else now
    prompts.note_trail(scene.db, scene.prompt.id, encode(trail))
    return trail


def _save_entry(scene: Scene, dealt: Dealt | None) -> int | None:
    entry = scene.entry
    if entry is None:
        assert scene.dealer is None, "cards were drawn with no log entry"
        return None
    entry.secret, entry.luck = scene.secret, scene.luck
    if scene.dealer and dealt:
        entry.hands, entry.shuffles = scene.dealer.hands, " ".join(dealt.fingerprints)
    entry.others = {key: names for key, names in scene.quoted.items() if key != str(entry.user_id)}
    text = "\n".join([entry.summary, *(whose for whose, _ in entry.hands)])
    for user_id, names in scene.people.items():
        if user_id != entry.user_id and (named := sorted(name for name in names if name in text)):
            entry.others[str(user_id)] = named
    entry_id = log.add(scene.db, scene.table.id, scene.caller.interaction_id, entry)
    if scene.dealer:
        scene.dealer.save(entry_id)
    return entry_id
