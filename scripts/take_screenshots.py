"""Plays a little in the simulator, and photographs it at phone width for docs/images.

It needs Chromium and the test extra: python -m scripts.take_screenshots
"""

import asyncio
from pathlib import Path

import simcord

from bot.practice import card_assets
from tests.browser import open_page
from tests.game import Game
from tests.staging import staged_game

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE_WIDTH = 390


async def photograph(game: Game, viewer: simcord.MemberActor, name: str, *holding: str) -> None:
    """The run of messages from the last one that holds the first text to the last that holds the other."""
    preview = game.env.preview(game.here, viewers=[viewer], layout="channel", assets=card_assets(game.bot))
    async with preview, open_page(preview.url, PHONE_WIDTH, 3000, scale=2) as page:
        await page.get_by_text("Viewport updated").first.wait_for()
        await page.wait_for_timeout(2000)  # for the card art
        messages = page.locator("#channel-message-list > *")
        top, bottom = [
            await messages.filter(has_text=text).last.bounding_box() for text in (holding[0], holding[-1])
        ]
        height = bottom["y"] + bottom["height"] - top["y"]
        area = {"x": 0, "y": top["y"] - 4, "width": PHONE_WIDTH, "height": height + 8}
        await page.screenshot(path=IMAGES / f"{name}.png", clip=area)


async def main() -> None:
    async with staged_game(("Player 1", "Player 2", "Player 3", "Player 4")) as game:
        gm, first, second = game.gm, game.ann, game.ben
        await game.character(first, "Ada", "Revolver", "10 14 12 10 12 10", hp=14, attack=2)
        await game.character(second, "Bo", "Gatling pistol", hp=16)
        await game.start_fight()
        await game.tap(first, game.tracker, "Join")
        await game.tap(second, game.tracker, "Join")
        await game.run(gm, "initiative add", name="Bandit", count=3, hp=20, weapon="Revolver", group=True)
        await game.run(gm, "initiative add", name="Sniper", hidden=True, weapon="Buffalo rifle")
        await game.stack("QS QH QD 2C 4S 7D  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S")
        game.chance.tops.append("KS KH 3D 3C 5S")
        await game.tap(gm, game.tracker, "Deal")
        await game.stack("9H 9C LJ 4D KS 2C")
        await game.tap(first, game.controls, "Attack with", "Bandit 2")
        await photograph(game, first, "attack", "Hit for")
        await game.tap(first, game.controls, "Next")
        await photograph(game, second, "turn", "your turn")
        await photograph(game, first, "tracker", "GM view")
        await game.tap(gm, game.tracker, "GM view")
        await photograph(game, gm, "gm-view", "GM's view")
        await game.stack("KS 9D  10C 6H QD  AS JH  7C 5H")
        ask = await game.run(gm, "ask", kind="blackjack", using="Reflex", dc="17", damage=8, label="Dynamite")
        await game.tap(first, ask, "Ada")
        await photograph(game, first, "ask", "Reflex save")


if __name__ == "__main__":
    asyncio.run(main())
