"""Really deleting a table, or one person."""

from bot.game.cards.blackjack import OPEN_HANDS, throw_in
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.rules.errors import NotYours
from bot.store import forgetting, log, tables


def require_may_wipe(scene: Scene, deed: str) -> None:
    scene.require_gm(deed)
    last_before = scene.last_before_seat("entries")
    if scene.is_new_in_seat and log.has_others_up_to(
        scene.db, scene.campaign.id, scene.caller.user_id, last_before
    ):
        raise NotYours(
            f"Others played here before you took the empty seat, so for a day you can't {deed}. "
            "Anyone with Manage Channels can, or can lift that by naming you with /table gm."
        )


def delete_table(scene: Scene) -> Notice:
    require_may_wipe(scene, "delete the table")
    tables.delete(scene.db, scene.table.id)
    return Notice(f"{scene.caller.name} deleted this table. The next command here starts a new one.")


def forget(scene: Scene) -> Notice:
    for hand in OPEN_HANDS.involving(scene.db, scene.caller.user_id):
        throw_in(scene.db, hand)
    forgetting.erase(scene.db, scene.caller.user_id)
    return Notice("Everything the bot kept about you has been deleted.", private=True)
