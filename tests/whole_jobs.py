"""Long jobs, done whole in the caller's transaction."""

from collections import defaultdict
from itertools import islice
from typing import TypeVar

from bot.game.campaign import exporting, history, importing, privacy
from bot.game.campaign.export_format import Contents
from bot.game.campaign.export_reader import read_records
from bot.game.campaign.tasks import Task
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


def import_file(scene: Scene, data: bytes) -> importing.Imported:
    contents = at_once(importing.examine([data], len(data) or 1))
    preview = importing.offer(scene, "table.json", contents)
    at_once(uploads.keep(scene.db, preview.id, [data]))
    return _whole(scene, importing.accept(scene, preview.id, preview.step))


def records_of(data: bytes) -> dict[str, list]:
    """Read an export, and return its records by section."""
    records = defaultdict(list)
    for section, record in filter(None, read_records([data], Contents())):
        records[section].append(record)
    return records


def latest(scene: Scene) -> list[Entry]:
    return list(islice(filter(None, history.for_a_file(scene)), history.MAX_EXPORTED + 1))
