"""Really deleting a table, or one person."""

from bot.game.cards.blackjack import OPEN_HANDS, throw_in
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, NotYours
from bot.store import forgetting, log, tables


def home_of(scene: Scene) -> int:
    """If the campaign's first channel is lost, the next stands in for it."""
    return next((table.id for table in scene.campaign_tables if not table.gone_at), scene.table.id)


class NotAtHome(Illegal):
    def __init__(self, deed: str, home_id: int) -> None:
        super().__init__(f"This channel is linked to a campaign, so you can only {deed} in its home channel.")
        self.home_id = home_id


def other_channels(scene: Scene) -> tuple[int, ...]:
    return tuple(table.id for table in scene.campaign_tables if table.id != scene.table.id)


def require_may_wipe(scene: Scene, deed: str) -> None:
    scene.require_gm(deed)
    if (home_id := home_of(scene)) != scene.table.id:
        raise NotAtHome(deed, home_id)
    if log.has_others_up_to(scene.db, scene.campaign.id, scene.caller.user_id, scene.last_guarded("entries")):
        raise NotYours(
            f"Others played here before you took the empty seat, so for a day you can't {deed}. "
            "Anyone with Manage Channels can, or can lift that by naming you with /table gm."
        )


def delete_table(scene: Scene) -> Notice:
    require_may_wipe(scene, "delete the table")
    tables.delete(scene.db, scene.campaign.id)
    return Notice(f"{scene.caller.name} deleted this table. The next command here starts a new one.")


def forget(scene: Scene) -> Notice:
    for hand in OPEN_HANDS.involving(scene.db, scene.caller.user_id):
        throw_in(scene.db, hand)
    forgetting.erase(scene.db, scene.caller.user_id)
    return Notice("Everything the bot kept about you has been deleted.", private=True)
