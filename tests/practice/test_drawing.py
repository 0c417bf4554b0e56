"""The page draws whatever a bot sends. This bot is not highcard, so the page can know nothing of it."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

import discord
import pytest
from discord import Interaction, SelectOption, ui
from discord.ext import commands
from playwright.async_api import expect

from bot.practice import furnish
from bot.practice.server import serving
from bot.practice.table import PracticeTable
from tests.browser import CHROMIUM, open_table

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
CARD = "<:card_AS:123456789012345678>"


def choices(*labels, default=None):
    return [SelectOption(label=label, default=label == default) for label in labels]


class Sheet(ui.Modal, title="A sheet"):
    name = ui.Label(text="Name", component=ui.TextInput(default="Ada", max_length=5))
    notes = ui.Label(
        text="Notes",
        description="Anything",
        component=ui.TextInput(style=discord.TextStyle.paragraph, default="one\ntwo"),
    )
    kit = ui.Label(
        text="Kit", component=ui.Select(options=choices("Rope", "Lamp", default="Rope"), max_values=2)
    )
    friend = ui.Label(text="Friend", component=ui.UserSelect(required=True))

    async def on_submit(self, interaction):
        friend = self.friend.component.values[0].name
        answers = [self.name.component.value, self.notes.component.value, self.kit.component.values, friend]
        await interaction.response.send_message(f"`{answers}`")


class Controls(ui.View):
    @ui.select(placeholder="Several…", options=choices("A", "B", "C"), max_values=2)
    async def several(self, interaction, menu):
        await interaction.response.edit_message(content=f"Picked {menu.values}")

    @ui.select(placeholder="Any…", options=choices("On", "Other", default="On"), min_values=0, max_values=2)
    async def any_number(self, interaction, menu):
        await interaction.response.edit_message(content=f"Left on: {menu.values}")

    @ui.button(label="Off", disabled=True)
    async def off(self, interaction, button):
        raise AssertionError

    @ui.button(label="Delete")
    async def delete(self, interaction, button):
        await interaction.response.defer()
        await interaction.delete_original_response()


class Sampler(commands.Bot):
    async def setup_hook(self):
        self.may_finish = False

        @self.tree.command()
        async def markup(
            interaction: Interaction, to: discord.TextChannel, who: discord.Role | discord.Member
        ):
            text = (
                f"## {CARD}\n-# small **print**\n{CARD} *it* __under__ ~~gone~~ `**code**`\n"
                "\\*\\*not\\*\\* \\<@1> <img src=x>\n\\# plain\n> quoted\n- item\n```py\n# a *block*\n```\n"
                f"<t:{int(time.time()) - 7300}:R> {who.mention} {interaction.user.mention} {to.mention} "
                "</initiative add:1> [bad](javascript:alert(1)) " + "w" * 200
            )
            embed = discord.Embed(title="A \\_title\\_", description=text).set_footer(text="**as is**")
            embed.add_field(name="Field", value="**value**").add_field(name="Other", value=CARD)
            await interaction.response.send_message(embed=embed)

        @self.tree.command()
        async def controls(interaction: Interaction):
            await interaction.response.send_message("Pick", view=Controls(), ephemeral=True)

        @self.tree.command()
        async def form(interaction: Interaction):
            await interaction.response.send_modal(Sheet())

        @self.tree.command()
        async def slow(interaction: Interaction):
            working = asyncio.create_task(asyncio.to_thread(self.work))
            await asyncio.wait([working], timeout=2)
            await interaction.response.defer()
            await working
            await interaction.edit_original_response(content="Done at last")
            await asyncio.sleep(1.5)
            later = await interaction.channel.send("Later")
            await later.pin()
            await asyncio.sleep(0.5)
            await later.edit(content="Later still")

        await self.tree.sync()

    def work(self):
        for _ in range(3000):
            if not self.may_finish:
                time.sleep(0.02)


@pytest.fixture
def simcord_bot():
    return Sampler("!", intents=discord.Intents(guilds=True))


@asynccontextmanager
async def sampled(env):
    env.settle_timeout = 60
    room = await furnish(env)
    room.channel.guild.create_text_channel("other")
    async with serving(PracticeTable(env, room)) as address, open_table(address, 390) as table:
        yield table


async def test_markdown_and_mentions(simcord_env):
    async with sampled(simcord_env) as table:
        assert not await table.send("/markup to:#other who:@highcard")
        embed = table.messages.last.locator(".embed")
        for selector, texts in {
            ".title": ["A _title_"],
            ".subtext": ["small print"],
            "strong": ["print", "value"],
            "em, u, s, code": ["it", "under", "gone", "**code**"],
            "blockquote, .item > :last-child, pre": ["quoted", "item", "# a *block*"],
            "time": ["2 hours ago"],
            ".mention": ["@highcard", "@GM", "#other", "/initiative add"],
            ".field > b": ["Field", "Other"],
            ".footer": ["**as is**"],
            "a, img:not(.emoji)": [],
        }.items():
            await expect(embed.locator(selector)).to_have_text(texts)
        assert "**not** <@1> <img src=x>\n# plain" in await embed.inner_text()
        large, small = [(await embed.locator(".emoji").nth(n).bounding_box())["width"] for n in (0, 1)]
        assert large > 1.4 * small
        assert await embed.evaluate("one => one.scrollWidth <= one.clientWidth && one.offsetWidth < 390")

        await table.tap("/initiative add")
        await expect(table.box).to_have_value("/initiative add ")
        await table.tap("#other")
        await expect(table.messages).to_have_count(0)


async def test_controls_on_a_private_message(simcord_env):
    async with sampled(simcord_env) as table:
        await table.send("/controls")
        await expect(table.page.get_by_role("button", name="Off")).to_be_disabled()
        await table.tap("Any", "On")
        await expect(table.messages).to_contain_text(["Left on: []"])
        await table.tap("Several", "C", "A")
        await expect(table.messages).to_contain_text(["Picked ['C', 'A']"])
        await expect(table.messages).to_contain_text(["Only you can see this"])
        await table.sit("Player 1")
        await expect(table.messages).to_have_count(0)
        await table.sit("GM")
        await table.tap("Delete")
        await expect(table.messages).to_have_count(0)
        await table.send("/controls")
        await table.tap("Dismiss message")
        await expect(table.messages).to_have_count(0)


async def test_a_long_channel_is_read_back_without_losing_ones_place(simcord_env):
    async with sampled(simcord_env) as table:
        backend = simcord_env.backend
        saloon = next(channel.id for channel in backend.channels.values() if channel.name == "saloon")
        for number in range(130):
            backend.create_message(saloon, backend.bot_user.id, f"Number {number}.")
        await expect(table.messages).to_have_count(100)
        await table.tap("Show earlier messages")
        backend.create_message(saloon, backend.bot_user.id, "Newest")
        await expect(table.messages).to_have_count(131)
        await expect(table.messages.filter(has_text="Number 30.")).to_be_in_viewport()
        await table.tap("New messages ↓")
        await expect(table.messages.last).to_be_in_viewport()


async def test_a_link_leads_to_a_message_however_old(simcord_env):
    async with sampled(simcord_env) as table:
        backend = simcord_env.backend
        saloon = next(channel.id for channel in backend.channels.values() if channel.name == "saloon")
        sent = [backend.create_message(saloon, backend.bot_user.id, f"Number {n}.") for n in range(230)]
        address = f"https://discord.com/channels/1/{saloon}"
        links = f"[old]({address}/{sent[5].id}) [lost]({address}/{sent[0].id - 1})"
        backend.create_message(saloon, backend.bot_user.id, links)
        await table.tap("old")
        await expect(table.messages.filter(has_text="Number 5.")).to_be_in_viewport()
        await table.tap("lost")
        await expect(table.slip).to_have_text("That message is gone.")


async def test_a_form_opened_by_a_command(simcord_env):
    async with sampled(simcord_env) as table:
        await table.send("/form")
        await expect(table.form.get_by_label("Notes")).to_have_value("one\ntwo")
        await table.submit({"Kit": ["Lamp"]})
        await expect(table.form.get_by_role("alert")).to_have_text("Friend needs an answer.")
        await table.submit({"Name": "Too long", "Friend": ["Player 2"]})
        await expect(table.messages).to_have_count(0)
        await table.submit({"Name": "Bo"})
        assert r"['Bo', 'one\ntwo', ['Rope', 'Lamp'], 'Player 2']" in await table.newest()
        await expect(table.form).to_have_count(0)


async def test_slow_work_holds_no_one_up_and_later_changes_arrive_by_themselves(simcord_env):
    async with sampled(simcord_env) as table:
        await table.send("/slow")
        await expect(table.messages).to_contain_text(["highcard is thinking…"])
        await table.send("/controls")
        await expect(table.messages).to_contain_text(["is thinking…", "Pick"])
        simcord_env.bot.may_finish = True
        await expect(table.messages.first).to_contain_text("Done at last")
        await expect(table.pins).to_have_text("Later still")
        await expect(table.messages.last).to_be_in_viewport()
