"""Taking back an action: its recorded changes, reversed. Cards stay spent, since everyone has seen them."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import ClassVar

from bot.game.core.events import Event, Undoing, Who, quoting
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.fights.turn_order import current
from bot.rules.parsing.tidying import fold
from bot.store import changes, character_rows, fights, log, steps
from bot.store.changes import Overtaken
from bot.store.log import Entry
from bot.store.sql import savepoint
from bot.store.steps import Bar, Step

_MOST_LATER_STEPS = 100  # past these, a figure that has changed is still noticed, but its action is not named
_HEALTH = frozenset({"hp", "wounds", "nonlethal", "stable", "scores"})  # of a sheet


@dataclass(frozen=True)
class Undone(Event):
    kind: ClassVar = "undo"
    undoing: ClassVar = Undoing.UNLISTED

    sentence: str  # of the action, with its marks
    drew_cards: bool
    standing: tuple[tuple[Who, str], ...]  # each creature whose figures went back, and its health now
    message: tuple[int, int] | None  # the channel and message that showed it
    no_one_is_up: bool = False  # the turn went back to someone who has since been forgotten


@dataclass(frozen=True)
class NotUndone:
    """/undo was refused: for the reason in `bar`, or else because a later action changed the same figure."""

    entry: Entry
    bar: Bar | None = None
    later: Entry | None = None  # that action, if it is known and the caller may see it
    elsewhere: int | None = None  # the channel where that one can be undone first
    has_earlier: bool = False


def undo(scene: Scene) -> Undone | NotUndone:
    scene.require_charge("undo")
    step, entry = _latest(scene)
    if step.bar:
        return _step_past(scene, step, entry)
    _require_rights(scene, step, entry)
    later = [*islice(steps.since(scene.db, scene.campaign.id, step.entry_id), _MOST_LATER_STEPS)]
    obstacle = next((later_step for later_step in later if _collide(step, later_step)), None)
    if obstacle or not _reverse(scene, step):
        return _overtaken(scene, step, entry, obstacle or _obstacle_among(scene, step, later))
    steps.drop(scene.db, scene.campaign.id, step)
    for entry_id in filter(None, (entry.id, step.also_id)):
        log.mark_undone(scene.db, entry_id)
    scene.reload()
    scene.secret = entry.secret
    repeated = log.load(scene.db, scene.campaign.id, step.also_id) if step.also_id else None
    message = (int(entry.place.partition("/")[2]), entry.message_id) if entry.message_id else None
    fight = scene.fight
    no_one_is_up = bool(step.changes and fight and fight.round and current(fight) is None)
    sentence, standing = quoting(repeated or entry), _standing(scene, step)
    return Undone(sentence, bool(entry.hands), standing, message, no_one_is_up)


def _latest(scene: Scene) -> tuple[Step, Entry]:
    while step := steps.latest(scene.db, scene.campaign.id, scene.caller.channel_id):
        entry = log.load(scene.db, scene.campaign.id, step.entry_id)
        # Someone else's secret draw is passed over, since even a refusal would give it away.
        if entry and (step.bar is None or scene.viewer.sees(entry)):
            return step, entry
        steps.drop(scene.db, scene.campaign.id, step)
    raise Illegal(
        f"There is nothing to undo here. It goes back {steps.DEPTH} actions in each channel or fight."
    )


def _require_rights(scene: Scene, step: Step, entry: Entry) -> None:
    if not scene.viewer.sees(entry):
        scene.require_gm("undo that")
        raise Illegal("There is nothing to undo here since you took the GM's seat.")
    for change in step.changes:
        if change.path[:1] == ["gms"] and not scene.manages_campaign:
            scene.require_gm("undo a change of GMs")
        unmakes_a_row = not change.path and not change.before
        if unmakes_a_row and entry.user_id != scene.caller.user_id:
            scene.require_may_destroy(entry.user_id)


def _collide(step: Step, later: Step) -> bool:
    rows = {change[:2] for change in step.changes}
    # A prompt that was dropped since is no obstacle: there is just less to put back.
    near = [
        change
        for change in later.changes
        if change[:2] in rows and (change.path or change.sql_table != "prompts")
    ]
    return any(change.overlaps(other) for change in step.changes for other in near)


def _reverse(scene: Scene, step: Step) -> bool:
    """Reverse a step. Return False, with nothing changed, if that would harm anything else."""
    with savepoint(scene.db) as roll_back:
        try:
            changes.reverse(scene.db, step.changes)
        except Overtaken:
            roll_back()
            return False
        if step.changes and not _is_sound(scene):
            roll_back()
            return False
    return True


def _is_sound(scene: Scene) -> bool:
    """Check what the database's own constraints cannot: unique names, and no fight without its characters."""
    names = [fold(tag.name) for tag in character_rows.tags(scene.db, scene.campaign.id)]
    return len(set(names)) == len(names) and not fights.miss_a_character(scene.db, scene.campaign.id)


def _obstacle_among(scene: Scene, step: Step, later: list[Step]) -> Step | None:
    """Return the later step that would have to be undone first, found by trying each."""
    with savepoint(scene.db) as roll_back:
        tried = (
            later_step
            for later_step in later[: steps.DEPTH]
            if _reverse(scene, later_step) and _reverse(scene, step)
        )
        found = next(tried, None)
        roll_back()
    return found


def _overtaken(scene: Scene, step: Step, entry: Entry, obstacle: Step | None) -> NotUndone:
    cause = log.load(scene.db, scene.campaign.id, obstacle.entry_id) if obstacle else None
    seen = cause if cause and scene.viewer.sees(cause) else None
    if obstacle and scene.caller.can_read(obstacle.channel_id):
        return NotUndone(entry, later=seen, elsewhere=obstacle.channel_id)
    return replace(_step_past(scene, step, entry), later=seen)


def _step_past(scene: Scene, step: Step, entry: Entry) -> NotUndone:
    """Drop a step that the caller has no way to undo, so that the next /undo reaches the one before."""
    steps.drop(scene.db, scene.campaign.id, step)
    earlier = steps.latest(scene.db, scene.campaign.id, scene.caller.channel_id)
    return NotUndone(entry, step.bar, has_earlier=earlier is not None)


def _standing(scene: Scene, step: Step) -> tuple[tuple[Who, str], ...]:
    """Return each creature whose health the step changed, with its health now."""
    found: dict[int, Creature] = {}
    for change in step.changes:
        if "sheet" not in change.path or _HEALTH.isdisjoint(change.path[-1:]):
            continue
        if change.sql_table == "characters" and (character := scene.character(change.row_id)):
            found[id(character)] = scene.creature_of(character)
        elif change.sql_table == "fights" and scene.fight and scene.fight_id == change.row_id:
            found |= {
                id(creature): creature for creature in scene.fight.combatants if creature.id in change.path
            }
    return tuple(
        (who_is(creature), creature.health)
        for creature in found.values()
        if scene.secret or not creature.hidden
    )
