"""The practice table as a newcomer meets it: a real process, in a real browser."""

import os

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, open_table, practice_table

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
WIDER_THAN_THE_SCREEN = """[...document.querySelectorAll("body *")]
    .filter(one => one.getBoundingClientRect().right > innerWidth).map(one => one.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("width", [390, 1280])
async def test_the_first_five_minutes(tmp_path, width):
    (folder := tmp_path / "working").mkdir()
    async with practice_table(folder) as address, open_table(address, width) as table:
        page, fetched = table.page, []
        page.on("request", lambda request: fetched.append(request.url))
        assert await page.title() == "highcard"
        assert await page.get_by_label("Seat").locator("option").all_inner_texts() == [
            "GM",
            "Player 1",
            "Player 2",
        ]
        await table.sit("Player 2")
        await table.tap("Deal me in")
        await table.tap("Attack with", "Bandit 1")
        attack = table.messages.filter(has_text="Revolver → Bandit 1").last
        await expect(attack).to_be_in_viewport(ratio=0.5)
        await expect(attack.locator("img.emoji").first).to_have_js_property("naturalWidth", 128)
        await expect(table.pins.get_by_text("Round 1")).to_be_in_viewport()

        assert "Did you mean label?" in await table.send("/check dc:15 lable:Climb")
        await expect(table.box).to_have_value("/check dc:15 lable:Climb")
        assert not await table.send("/check dc:15 label:<b>**Up**</b> @everyone")
        await expect(table.messages.last).to_contain_text("<b>**Up**</b> @everyone")
        await expect(table.messages.last).to_be_in_viewport(ratio=0.5)
        assert await page.evaluate(WIDER_THAN_THE_SCREEN) == []

        await page.reload()
        await expect(page.get_by_label("Seat")).to_have_value("Player 2")
        await expect(table.pins).to_contain_text("High Noon")

        await table.box.fill("/check label:Half typed")
        await table.sit("GM")
        await expect(table.box).to_have_value("")
        await table.send("/table export")
        async with page.expect_download() as download:
            await table.messages.locator("a[download]").click()
        await (await download.value).save_as(tmp_path / "table.json")
        await table.go("back-room")
        await table.send("/table gm")
        assert not await table.send("/table import", tmp_path / "table.json")
        await table.tap("Import")
        await table.send("/character list")
        assert "Ada" in await table.newest()
        assert [url for url in fetched if not url.startswith(address)] == []
    assert not list(folder.iterdir())


async def test_playing_by_keyboard_alone():
    async with practice_table() as address, open_table(address) as table:
        page = table.page

        async def press(*keys):
            for key in keys:
                await page.keyboard.press(key)
                await table.settle()

        await press("Tab", "ArrowDown", "Tab", "Enter")
        await expect(page.get_by_label("Seat")).to_have_value("Player 1")
        await press("Enter", "ArrowDown", "Enter")
        await expect(table.messages.last).to_contain_text("Revolver → Bandit")
        await expect(table.messages.last.locator(":focus")).to_have_count(1)

        for _ in range(8):
            if not await page.locator("#command:focus").count():
                await press("Tab")
        for typed, keys, line in [
            ("/chec", ["Tab"], "/check "),
            ("sec", ["ArrowDown", "Enter"], "/check secret:"),
            ("f", ["Tab"], "/check secret:False "),
        ]:
            await page.keyboard.type(typed)
            await press(*keys)
            await expect(table.box).to_have_value(line)
        await press("Enter")
        await expect(table.messages.last).to_contain_text("Player 1 used /check")
        await press("ArrowUp")
        await expect(table.box).to_have_value("/check secret:False ")


async def test_the_first_menu_is_in_view_on_any_phone():
    async with practice_table() as address, open_table(address, 360, 620) as table:
        menu = table.messages.get_by_title("Attack with Revolver")
        await table.sit("Player 1")
        await table.tap("Deal me in")
        # The last two are a phone on its side, and one with its keyboard up.
        for width, height in [(360, 620), (390, 664), (360, 640), (640, 360), (360, 320)]:
            await table.page.set_viewport_size({"width": width, "height": height})
            await expect(menu).to_be_in_viewport(ratio=1)
        await table.tap("Deal me in")
        await expect(menu).to_be_in_viewport(ratio=1)


async def test_what_a_newcomer_types_and_taps():
    async with practice_table() as address, open_table(address, 360, 620) as table:
        for line, answer in [("/roll 2d6", "2d6 = "), ("/check 15", "(DC 15)"), ("/he", "used /help")]:
            assert not await table.send(line)
            assert answer in await table.newest()
        example = table.messages.last.locator("span:has(> code.example)").first
        line = await example.inner_text()
        for part in ("button", "code"):
            await table.box.fill("")
            await example.locator(part).click()
            await expect(table.box).to_have_value(line)

        await table.send("/check label:Ambush secret:True")
        await table.page.context.set_offline(True)
        await table.sit("Player 1")
        await expect(table.slip).to_contain_text("not answering")
        assert "Ambush" not in await table.page.content()


async def test_the_second_character_casts_and_edits_its_powers():
    async with practice_table() as address, open_table(address, 360, 620) as table:
        await table.sit("Player 1")
        await table.tap("Deal me in")
        await table.sit("Player 2")
        await table.send("/character show")
        await table.tap("Use a power", "Fireball")
        await table.tap("Fireball: on whom?", "All the enemies")
        await expect(table.messages.filter(has_text="Bo · Fireball")).to_contain_text("1 of 2 left today")
        await table.tap("Edit as text")
        text = table.form.get_by_label("The sheet")
        assert "Cure light wounds" in await text.input_value()
        await expect(text).to_have_js_property("scrollTop", 0)
        assert await table.page.evaluate(WIDER_THAN_THE_SCREEN) == []
