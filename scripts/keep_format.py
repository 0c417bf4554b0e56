"""Saves a played database and its export as tests/data/format-N, for every later version to open.

Run it once for each new format: python -m scripts.keep_format
"""

import asyncio
from pathlib import Path

from bot.store import files
from tests.evening import play_an_evening, play_between_fights, play_with_powers
from tests.staging import staged_game


async def keep(folder: Path) -> None:
    async with staged_game() as game:
        await play_an_evening(game)
        await play_between_fights(game)
        await play_with_powers(game)
        (folder / "export.json").write_bytes(game.file_of(await game.run(game.gm, "table export")))
        files.back_up(game.settings.database_path, folder / "database.sqlite3")


if __name__ == "__main__":
    new = Path(__file__).parent.parent / "tests" / "data" / f"format-{len(files.migrations())}"
    new.mkdir()  # fails if that format has been kept already
    asyncio.run(keep(new))
