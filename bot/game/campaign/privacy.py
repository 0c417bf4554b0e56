"""Really deleting a table, or one person."""

import time
from dataclasses import dataclass
from typing import ClassVar

from bot.game.campaign.tasks import Task
from bot.game.cards.blackjack_saves import OPEN_HANDS, close_unasked, throw_in
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.game.core.seats import DAY
from bot.rules.errors import Illegal
from bot.store import forgetting, forgotten, job_rows, tables, uploads, wiping
from bot.store.files import BACKUPS_KEPT
from bot.store.slices import Work, part
from bot.store.sql import Tx

GRACE_DAYS = 30


def home_of(scene: Scene) -> int:
    """Return the campaign's home channel, or the next one if that is lost."""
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


@dataclass(frozen=True)
class Deleting(Task[Notice]):
    kind: ClassVar = "delete"
    doing: ClassVar = "Deleting"

    campaign_id: int

    @property
    def closes(self) -> tuple[int, ...]:
        return (self.campaign_id,)

    def work(self, db: Tx) -> Work[None]:
        yield from wiping.empty(db, wiping.members(db, self.campaign_id))
        yield from uploads.drop_abandoned(db)

    def end(self, scene: Scene) -> Notice:
        tables.delete(scene.db, self.campaign_id)
        return Notice(f"{scene.caller.name} deleted this table. The next command here starts a new one.")


class Sweeping(Deleting):
    """Deletes a table whose channel was lost, or which the host has dropped."""

    kind: ClassVar = "sweep"
    at_a_table: ClassVar = False


@dataclass(frozen=True)
class Clearing(Task[None]):
    """Deletes a lost home channel's deck, fights and prompts. Its campaign lives on in the other channels."""

    kind: ClassVar = "clear"
    doing: ClassVar = "Deleting"
    at_a_table: ClassVar = False

    table_id: int

    def work(self, db: Tx) -> Work[None]:
        yield from wiping.empty(db, [self.table_id], wiping.CHANNELS_OWN)

    def end(self, scene: Scene) -> None:
        pass


def sweeping_due(db: Tx, table_id: int, now: int) -> Sweeping | Clearing | None:
    """Return the task that deletes a lost table, or None while its grace lasts."""
    table = tables.load(db, table_id)
    if table is None or table.gone_at is None or now - table.gone_at < GRACE_DAYS * DAY:
        return None
    if len(wiping.members(db, table_id)) == 1:
        return Sweeping(table_id)
    return Clearing(table_id) if wiping.has_its_own(db, table_id) else None


def begin_deleting(scene: Scene) -> Deleting:
    require_may_wipe(scene, "delete the table")
    return Deleting(scene.campaign.id)


@dataclass(frozen=True)
class Forgetting(Task[Notice]):
    """Erases one person from every table. It closes none, so others play on meanwhile."""

    kind: ClassVar = "forget"
    doing: ClassVar = "Deleting your data"
    at_a_table: ClassVar = False

    user_id: int
    earlier: tuple[int, ...]  # jobs that hold their data, or could bring it in

    @property
    def waits_for(self) -> tuple[int, ...]:
        return self.earlier

    def work(self, db: Tx) -> Work[None]:
        for table_id in forgetting.direct_tables(db, self.user_id):
            yield from part(wiping.empty(db, [table_id]), 0, 0)
            tables.delete(db, table_id)
        # Rows first, since others can write new entries about a character for as long as it is there.
        yield from self._erase_rows(db)
        yield from forgetting.erase_entries(db, self.user_id)
        # Again, for steps that were taken meanwhile, and rows that a link moved behind the first pass.
        yield from self._erase_rows(db)
        yield from uploads.drop_abandoned(db)

    def _erase_rows(self, db: Tx) -> Work[None]:
        # Steps before rows, so that no undo brings a row back.
        for table_id in forgetting.every_table(db):
            yield from forgetting.erase_steps(db, table_id, self.user_id)
            yield None
        for table_id, names_them in forgetting.tables_naming(db, self.user_id):
            if names_them:
                self._erase_at(db, table_id)
            yield None

    def _erase_at(self, db: Tx, table_id: int) -> None:
        """Erase them at one table. Their open hands are thrown in first, as the cards belong to the deck."""
        for hand in OPEN_HANDS.involving(db, self.user_id, table_id):
            throw_in(db, hand)
        forgetting.erase_rows(db, table_id, self.user_id)
        close_unasked(db, table_id)

    def end(self, scene: Scene) -> Notice:
        return Notice(
            "Everything about you has been deleted from the bot's database. The last of its backups that "
            f"could hold it goes in {BACKUPS_KEPT} days, or later by any time that the bot is switched off.",
            private=True,
        )


def forgetting_of(db: Tx, user_id: int) -> Forgetting:
    """The task that erases one person, ready to be begun in this transaction."""
    uploads.drop_previews_naming(db, user_id)  # at once, or one could be imported behind the job
    return Forgetting(user_id, tuple(job_rows.naming(db, user_id)))


def request_forgetting(db: Tx, user_id: int) -> Forgetting:
    """Return the task that erases one person, and note that a restore must do it again."""
    forgotten.add(db, {forgotten.hash_of(user_id): int(time.time())})
    return forgetting_of(db, user_id)


def begin_forgetting(scene: Scene) -> Forgetting:
    return request_forgetting(scene.db, scene.caller.user_id)
