"""Long jobs, done whole in the caller's transaction."""

from dataclasses import replace
from itertools import islice
from typing import TypeVar

from bot.game.campaign import exporting, history, importing, privacy
from bot.game.campaign.export_format import Campaign, Contents, records_in
from bot.game.campaign.export_reader import in_pieces
from bot.game.campaign.jobs import Task
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.store import uploads
from bot.store.log import Entry
from bot.store.slices import at_once

T = TypeVar("T")


def _whole(scene: Scene, task: Task[T]) -> T:
    at_once(task.work(scene.db))
    scene.reload()
    return task.end(scene)


def forget(scene: Scene) -> Notice:
    return _whole(scene, privacy.begin_forgetting(scene))


def export(scene: Scene) -> exporting.Export:
    return at_once(exporting.write(scene))


def preview(scene: Scene, filename: str, data: bytes, campaign: Campaign) -> importing.Preview:
    offered = importing.offer(scene, filename, Contents.of(campaign))
    at_once(uploads.keep(scene.db, offered.upload_id, in_pieces(data)))
    return replace(offered, campaign=campaign)


def confirm_import(scene: Scene, upload_id: int, campaign: Campaign) -> importing.Imported:
    task = importing.accept(scene, upload_id)
    task = replace(task, file=replace(task.file, summary=Contents.of(campaign).summary))
    at_once(task.replace_with(scene.db, records_in(campaign)))
    at_once(uploads.drop_abandoned(scene.db))
    scene.reload()
    return task.end(scene)


def latest(scene: Scene) -> list[Entry]:
    return list(islice(filter(None, history.for_a_file(scene)), history.MAX_EXPORTED + 1))
