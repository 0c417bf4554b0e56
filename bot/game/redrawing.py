"""Which messages an action left out of date, judged by the rows that it changed."""

from dataclasses import dataclass

from bot.game.core.scene import Scene
from bot.game.core.undo import Undone
from bot.game.fights import turn_view
from bot.game.fights.turn_view import TurnView
from bot.store import fights, prompts, steps
from bot.store.fights import StoredFight
from bot.store.journal import Fields, Touched

# The rest of a fight's state belongs to the turn, and a change to it makes the old controls stale.
_NOT_THE_TURN = frozenset({"name", "combatants", "departed", "next_id", "past"})


@dataclass(frozen=True)
class StaleFights:
    changed: frozenset[int]
    retired: tuple[StoredFight, ...]
    turn: TurnView | None  # new controls, for the fight here


@dataclass(frozen=True)
class StaleMessage:
    channel_id: int
    message_id: int
    prompt_id: int | None = None  # that it shows, or showed
    taken_back: bool = False  # by /undo


def _turn_of(row: Fields | None) -> Fields:
    return {key: value for key, value in row["state"].items() if key not in _NOT_THE_TURN} if row else {}


def fights_after(scene: Scene, touched: list[Touched]) -> StaleFights:
    """Mark the fights that these changed rows affect as needing to be redrawn, and return them."""
    db, changed, retired = scene.db, set[int](), []
    moved = {scene.fight_id} if scene.used_controls else set()
    began = rehoused = False
    for row in touched:
        if row.sql_table == "tables":
            changed.update(fights.ids_in_campaign(db, row.latest["campaign_id"] or row.id))
        elif row.sql_table in ("characters", "weapons"):
            for owner in {(side["table_id"], side["owner_id"]) for side in (row.before, row.after) if side}:
                changed.update(fights.ids_in_campaign(db, *owner))
        elif row.sql_table == "fights":
            was_in, is_in = (side and side["channel_id"] for side in (row.before, row.after))
            if row.before and was_in and was_in != is_in:
                retired.append(fights.from_fields(row.before))
            if row.after is None:
                continue
            changed.add(row.id)
            was, now, is_here = _turn_of(row.before), _turn_of(row.after), is_in == scene.caller.channel_id
            if was_in != is_in:
                fights.forget_messages(db, row.id)
                rehoused |= is_here
                if was_in and is_in:
                    steps.move(db, scene.campaign.id, was_in, is_in, row.id)
            if (row.before and was != now) or (was_in != is_in and now["round"]):
                moved.add(row.id)
            began |= is_here and bool(was) and (was["round"], was["turn"]) != (now["round"], now["turn"])
    new_steps = {fight_id: fights.revise(db, fight_id, new_step=fight_id in moved) for fight_id in changed}
    turn = None
    if (moved or scene.wants_controls) and scene.fight and (stored := scene.stored_fight):
        if stored.id in moved:
            stored.step = new_steps.get(stored.id) or fights.revise(db, stored.id, new_step=True)
        if stored.id in moved or scene.wants_controls:
            turn = turn_view.describe_turn(scene, began=began, moved=stored.id in moved and not rehoused)
    return StaleFights(frozenset(changed), tuple(retired), turn)


def messages_after(result: object, touched: list[Touched]) -> tuple[StaleMessage, ...]:
    """Return the messages of the prompts that changed, and that of an action which was undone."""
    found = {}
    if isinstance(result, Undone) and result.message:
        found[result.message] = StaleMessage(*result.message, taken_back=True)
    for row in touched:
        if row.sql_table == "prompts":
            for message in prompts.messages_in(row.latest["messages"]):
                found[message] = StaleMessage(*message, row.id, isinstance(result, Undone) and not row.after)
    return tuple(found.values())
