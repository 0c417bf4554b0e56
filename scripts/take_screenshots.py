"""Plays a little at the practice table, and photographs it for docs/images.

It needs Chromium and the test and art extras: python -m scripts.take_screenshots
"""

import asyncio
from pathlib import Path

import simcord
from PIL import Image

from bot.practice import Room
from bot.practice.server import serving
from bot.practice.table import PracticeTable
from tests.browser import Driver, open_table
from tests.game import Game
from tests.staging import staged_game

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE, DESK = {"width": 390, "height": 2400}, {"width": 1180, "height": 700}


def shrink(path: Path) -> None:
    """Save a picture again with a palette, at about a third of the size."""
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(path, optimize=True)


async def photograph(page: Driver, game: Game, viewer: simcord.MemberActor, name: str, holding: str) -> None:
    """At phone width, the last message that holds this text."""
    await page.page.reload()
    await page.settle()
    await page.sit(viewer.name)
    await page.go(game.here.name)
    message = page.messages.filter(has_text=holding).last
    await message.scroll_into_view_if_needed()
    await page.screenshot(IMAGES / f"{name}.png", clip=await message.bounding_box())
    shrink(IMAGES / f"{name}.png")


async def play(page: Driver, game: Game) -> None:
    gm, first, second = game.gm, game.ann, game.ben
    await game.character(first, "Ada", "Revolver", "10 14 12 10 12 10", hp=14, attack=2)
    await game.character(second, "Bo", "Gatling pistol", hp=16)
    await game.run(second, "power add", line="Fireball")
    await game.start_fight()
    await game.tap(first, game.tracker, "Join")
    await game.tap(second, game.tracker, "Join")
    await game.run(gm, "initiative add", name="Bandit", count=3, hp=20, weapon="Revolver", group=True)
    await game.run(gm, "initiative add", name="Sniper", hidden=True, weapon="Buffalo rifle")
    await game.stack("QS QH QD 2C 4S 7D  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S")
    game.rng.tops.append("KS KH 3D 3C 5S")
    await game.tap(gm, game.tracker, "Deal")
    await game.stack("9H 9C LJ 4D KS 2C")
    await game.tap(first, game.controls, "Attack with", "Bandit 2")
    await photograph(page, game, first, "attack", "Hit for")
    await page.page.set_viewport_size(DESK)
    await page.page.reload()
    await page.settle()
    await page.screenshot(IMAGES / "practice.png", scale="css")
    shrink(IMAGES / "practice.png")
    await page.page.set_viewport_size(PHONE)

    await game.tap(first, game.controls, "Next")
    await photograph(page, game, second, "turn", "your turn")
    await photograph(page, game, first, "tracker", "GM view")
    await game.tap(gm, game.tracker, "GM view")
    await photograph(page, game, gm, "gm-view", "GM's view")
    await game.stack("JS JH JD 4C 8S  6C 6D AH 9S 2H  KC 10D 7S 5H 3C")
    await game.tap(second, game.controls, "More…", "Fireball")
    await game.tap(second, game.controls, "on whom?", "Bandit 1", "Bandit 2", "Bandit 3")
    await photograph(page, game, second, "power", "Bo · Fireball")
    await game.run(gm, "undo")
    await game.stack("KS 9D  10C 6H QD  AS JH  7C 5H")
    ask = await game.run(gm, "ask", kind="blackjack", using="Reflex", dc="17", damage=8, label="Dynamite")
    await game.tap(first, ask, "Ada")
    await photograph(page, game, first, "ask", "Reflex save")


async def main() -> None:
    async with staged_game(("Player 1", "Player 2", "Player 3", "Player 4")) as game:
        table = PracticeTable(game.env, Room(game.channel, game.gm, [game.ann, game.ben]))
        async with serving(table) as address, open_table(address, **PHONE, scale=2) as page:
            await play(page, game)


if __name__ == "__main__":
    asyncio.run(main())
