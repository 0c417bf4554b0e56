"""The practice table's server, with the real bot behind it and no browser."""

import json
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.client import Highcard
from bot.practice.hosting import laid_table
from bot.practice.server import serving
from tests.stacking import Loaded


class Visitor:
    def __init__(self, http):
        self.http = http

    async def sight(self, seat, channel=""):
        async with self.http.get("/api/sight", params={"seat": seat, "channel": channel}) as response:
            return await response.json()

    async def post(self, seat, verb, channel=None, /, **asked):
        asked |= {"seat": seat, "channel": channel or (await self.sight(seat))["channel"]}
        async with self.http.post(f"/api/{verb}", json=asked) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def attack(self, seat, fight):
        """Picks the first target on offer, and returns the reply."""
        last = (await self.sight(seat, fight))["messages"][-1]
        menu = last["components"][0]["components"][0]
        pick = {"message": last["id"], "control": menu["custom_id"], "picks": [menu["options"][0]["value"]]}
        assert "slip" not in await self.post(seat, "tap", fight, **pick)
        return (await self.sight(seat, fight))["messages"][-1]


@asynccontextmanager
async def visit(settings):
    async with (
        laid_table(Highcard(settings, rng=Loaded(), pause=0, reaction=0)) as table,
        serving(table) as address,
        aiohttp.ClientSession(address) as http,
    ):
        yield Visitor(http)


def is_an_attack(message):
    return not message["flags"] and "Revolver → Bandit" in json.dumps(message["embeds"], ensure_ascii=False)


async def test_whoever_is_dealt_in_attacks_with_their_next_pick(settings):
    async with visit(settings) as visitor:
        await visitor.post("GM", "send", line="/character create name:Ada method:manual")
        await visitor.post("GM", "send", line="/table gm add:@Player 2 remove:@GM")
        fights = []
        for seat in ["Player 1", "Player 2", "GM"] * 2:
            fights.append((await visitor.post(seat, "deal"))["channel"])
            assert is_an_attack(await visitor.attack(seat, fights[-1])), seat
        assert len(set(fights)) == 6
        for ended in fights[:-1]:
            assert not any(
                message["components"] for message in (await visitor.sight("GM", ended))["messages"]
            )


async def test_a_seat_is_sent_nothing_private_to_another_nor_what_another_typed(settings):
    async with visit(settings) as visitor:
        before = await visitor.sight("Player 1")
        for line in ("/check label:Ambush secrt:True", "check label:Ambush", "/check dc:Ambush"):
            await visitor.post("GM", "send", line=line)
        assert await visitor.sight("Player 1") == before

        await visitor.post("GM", "send", line="/check label:Ambush secret:True")
        assert "Ambush" in json.dumps((await visitor.sight("GM"))["messages"][-2:])
        assert "Ambush" not in json.dumps(await visitor.sight("Player 1"))

        await visitor.post("GM", "send", line="/table export")
        sight = await visitor.sight("GM")
        export = next(message for message in sight["messages"] if message["files"])
        for seat, status in (("GM", 200), ("Player 1", 404)):
            place = {"seat": seat, "channel": sight["channel"]}
            async with visitor.http.get(f"/files/{export['files'][0]['id']}", params=place) as response:
                assert response.status == status
        assert await visitor.post("Player 1", "dismiss", message=export["id"]) == {
            "slip": "That message is gone."
        }


async def test_suggestions_lead_from_a_command_to_its_values(settings):
    async with visit(settings) as visitor:
        for typed, offered in {
            "/blackj": "/blackjack-save ",
            "/initiative a": "/initiative add ",
            "/check ": "/check dc:",
            "/check dc:15 sec": "/check dc:15 secret:",
            "/check secret:t": "/check secret:True ",
            "/character create method:man": "/character create method:manual ",
            "/table gm add:2": "/table gm add:@Player 2 ",
            "/weapon equip weapon:buffalo r": "/weapon equip weapon:Buffalo rifle ",
        }.items():
            offer = await visitor.post("GM", "suggest", line=typed)
            assert offered in [suggestion["line"] for suggestion in offer["suggestions"]], typed


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "https://elsewhere.invalid"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
async def test_only_its_own_page_can_drive_it(settings, headers, status):
    async with visit(settings) as visitor:
        before = await visitor.sight("GM")
        asked = {"seat": "GM", "channel": before["channel"], "line": "/check"}
        async with visitor.http.post("/api/send", json=asked, headers=headers) as response:
            assert response.status == status
        assert (await visitor.sight("GM") != before) == (status == 200)
