"""What keeps the bot from starting on the wrong database: a lost one, another application's, or a backup."""

import logging
from contextlib import closing
from functools import partial

from bot import backup, restore
from bot.settings import Settings
from bot.store import files, identity
from bot.store.database import Database
from bot.store.files import Unusable
from bot.store.sql import Tx

log = logging.getLogger(__name__)


def refuse_if_lost(settings: Settings) -> None:
    """Refuse to begin an empty database where the backups show that there was one."""
    database = settings.database_path
    if not files.has_contents(database) and (copies := backup.backups_by_name(settings)):
        raise Unusable(
            f"There is no database at {database}, but there are backups of one, such as {copies[0].path}. "
            "Run highcard restore to bring back the latest, or highcard serve --fresh to begin again."
        )


def refuse_another_application(db: Tx, application_id: int) -> None:
    """Another application is in none of the servers, and would take every table for lost."""
    owner = identity.owning_application(db)
    if owner not in (None, application_id):
        raise Unusable(
            f"The database belongs to Discord application {owner}, and DISCORD_TOKEN is that of "
            f"{application_id}. Put the right token back, or to move the tables on purpose, run: "
            f"highcard move-to {application_id}"
        )


def move_to(settings: Settings, application_id: int) -> list[str]:
    """Hand the database to another Discord application. Returns what was done."""
    database = settings.database_path
    with files.explaining(f"{database} can't be changed", "Run highcard doctor."):
        backup.require_database(database)
        with closing(files.lock(database)):
            files.migrate(database)
            with files.writing(database) as db:
                identity.set_application(db, application_id)
    return [
        f"{database} now belongs to application {application_id}.",
        "Invite its bot to each server. The tables of a server that it is not in go after 30 days.",
    ]


async def take_up(db: Database, settings: Settings, application_id: int) -> None:
    """Before any play: tie the database to this application, and revive it if it is a backup."""
    await db.read(partial(refuse_another_application, application_id=application_id))
    if await db.read(identity.backup_mark):
        # It was copied into place by hand, so only the other backups can say who was forgotten since.
        records = restore.read_records(copy.path for copy in backup.backups_by_name(settings))
        revival = await db.write(partial(restore.revive, records=records))
        log.info(
            "the database is a backup: every deck is shuffled at its next draw; people to forget again: %d",
            len(revival.forgetting_jobs),
        )
        log.warning("anyone who was forgotten since the latest backup must ask again")
    if (await db.read(identity.load)).application_id != application_id:
        await db.write(partial(identity.set_application, application_id=application_id))
