"""Work that is now done in slices, done whole in the caller's transaction."""

from dataclasses import replace
from itertools import islice
from typing import TypeVar

from bot.game.campaign import confirmations, exporting, history, importing, privacy
from bot.game.campaign.export_format import Campaign, Contents, records_in
from bot.game.campaign.export_reader import in_pieces, read_campaign
from bot.game.campaign.jobs import Task
from bot.game.core.events import Event, Notice
from bot.game.core.scene import Scene
from bot.store import tables, uploads
from bot.store.log import Entry
from bot.store.slices import at_once
from bot.store.sql import Tx

T = TypeVar("T")


def _whole(scene: Scene, task: Task[T]) -> T:
    at_once(task.work(scene.db))
    scene.reload()
    return task.end(scene)


def delete_table(scene: Scene) -> Notice:
    return _whole(scene, privacy.begin_deleting(scene))


def forget(scene: Scene) -> Notice:
    return _whole(scene, privacy.begin_forgetting(scene))


def confirm_deletion(scene: Scene, question_id: int) -> Event | Notice:
    outcome = confirmations.accept(scene, question_id)
    return _whole(scene, outcome) if isinstance(outcome, Task) else outcome


def delete_if_lapsed(db: Tx, table_id: int, now: int) -> bool:
    if task := privacy.sweeping_due(db, table_id, now):
        at_once(task.work(db))
    if is_whole_table := isinstance(task, privacy.Sweeping):
        tables.delete(db, table_id)
    return is_whole_table


def export(scene: Scene) -> exporting.Export:
    return at_once(exporting.write(scene))


def preview(scene: Scene, filename: str, data: bytes, campaign: Campaign) -> importing.Preview:
    offered = importing.offer(scene, filename, Contents.of(campaign))
    at_once(uploads.keep(scene.db, offered.upload_id, in_pieces(data)))
    return replace(offered, campaign=campaign)


def reread(scene: Scene, upload_id: int) -> Campaign:
    filename = importing.waiting(scene, upload_id).filename
    return read_campaign(filename, b"".join(uploads.pieces(scene.db, upload_id)))


def cancel(scene: Scene, upload_id: int) -> Notice:
    notice = importing.decline(scene, upload_id)
    at_once(uploads.drop_abandoned(scene.db))
    return notice


def confirm_import(scene: Scene, upload_id: int, campaign: Campaign) -> importing.Imported:
    task = importing.accept(scene, upload_id)
    task = replace(task, file=replace(task.file, summary=Contents.of(campaign).summary))
    at_once(task.replace_with(scene.db, records_in(campaign)))
    at_once(uploads.drop_abandoned(scene.db))
    scene.reload()
    return task.end(scene)


def latest(scene: Scene) -> list[Entry]:
    return list(islice(filter(None, history.for_a_file(scene)), history.MAX_EXPORTED + 1))
