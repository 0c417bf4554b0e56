"""What the bot does at a table on no one's command."""

from dataclasses import dataclass
from random import Random

from bot.play import controls
from bot.play.caller import Caller
from bot.play.confirmations import QUESTIONS
from bot.play.controls import Turn
from bot.play.importing import UPLOADS
from bot.play.scene import Scene
from bot.play.tracker import Tracker, tracker_of
from bot.rules.house import HouseRules
from bot.store import fights, tables
from bot.store.database import Tx
from bot.store.fights import StoredFight

DAY = 24 * 60 * 60
GRACE_DAYS = 30


@dataclass(frozen=True)
class Display:
    """Everything that a fight's messages should show."""

    stored: StoredFight
    house: HouseRules
    tracker: Tracker
    gm_view: Tracker | None  # if a hidden NPC is holding its turn
    unshown_turn: Turn | None  # if no message has the live controls


def display(db: Tx, fight_id: int) -> Display | None:
    stored = fights.load(db, fight_id)
    table = tables.load(db, stored.table_id) if stored else None
    if stored is None or table is None or stored.channel_id is None:
        return None
    scene = Scene(db, Caller(0, "", table.id, stored.channel_id, table.guild_id), Random(), table)
    scene.enter(stored)
    fight = stored.state
    scene.began_turn = fight.last_mode is None  # so that a lost ping is sent again
    holding = any(one.holding and not one.is_out for one in fight.combatants)
    return Display(
        stored=stored,
        house=table.house,
        tracker=tracker_of(fight_id, fight),
        gm_view=tracker_of(fight_id, fight, for_gm=True) if holding else None,
        unshown_turn=controls.describe(scene) if stored.controls_step < stored.step else None,
    )


def lose_thread(db: Tx, channel_id: int) -> int | None:
    """A fight whose thread was deleted moves to its table's channel, or waits there to be picked up."""
    stored = fights.in_channel(db, channel_id)
    if stored is None or stored.table_id == channel_id:
        return None
    fights.move(db, stored, None if fights.in_channel(db, stored.table_id) else stored.table_id)
    return stored.id


def expire_questions(db: Tx, now: int) -> None:
    QUESTIONS.expire(db, now - DAY)
    UPLOADS.expire(db, now - DAY)


def delete_if_lapsed(db: Tx, table_id: int, now: int) -> bool:
    table = tables.load(db, table_id)
    if table is None or table.gone_at is None or now - table.gone_at < GRACE_DAYS * DAY:
        return False
    tables.delete(db, table_id)
    return True
