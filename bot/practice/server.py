"""Serves the page and answers it, on loopback only."""

import asyncio
import base64
import hashlib
import json
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import asynccontextmanager
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from simcord import ChannelHandle, MemberActor
from simcord.backend.models import Interaction

from bot.practice.dealing import FightStarter
from bot.practice.lines import File, Slip
from bot.practice.sight import sight
from bot.practice.suggestions import suggest
from bot.practice.table import GLANCE_SECONDS, PracticeTable
from bot.rules.cards import DECK
from bot.ui.card_style import art_of, emoji_name

MAX_FILE = 10 * 2**20
_TOO_BIG = "A file can be at most 10 MiB, as on Discord."
_WATCH_SECONDS = 20
# Not from `mimetypes`, which on Windows may call JavaScript plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse requests from other sites, which can aim one here or point a name of theirs at this address."""
    own = f"http://{request.host}"
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden(text="Open the practice table at the address that it printed.")
    if request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="Only the practice table's own page can use it.")
    # A browser asks first before it sends JSON to another site, and is never told yes.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    try:
        response = await handler(request)
    except Slip as slip:
        response = web.json_response({"slip": str(slip)})
    except web.HTTPRequestEntityTooLarge:
        response = web.json_response({"slip": _TOO_BIG})
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _file(sent: Mapping[str, str]) -> File:
    data = base64.b64decode(sent["data"])
    if len(data) > MAX_FILE:
        raise Slip(_TOO_BIG)
    return sent["name"], data


class _Routes:
    def __init__(self, table: PracticeTable) -> None:
        self._table, self._starter = table, FightStarter(table)
        self._page = {file.name: file for file in files(__package__).joinpath("page").iterdir()}
        self._cards = {emoji_name(card): card for card in DECK}

    def _place(
        self, asked: Mapping[str, Any], *, or_first: bool = False
    ) -> tuple[MemberActor, ChannelHandle]:
        seats = [seat for seat in self._table.seats if seat.name == asked.get("seat")]
        if not seats and not or_first:
            raise Slip("Choose a seat first.")
        seat = (seats or self._table.seats)[0]
        channels = [
            channel for channel in self._table.channels(seat) if str(channel.id) == asked.get("channel")
        ]
        if not channels and not or_first:
            raise Slip("That channel is gone. Choose another.")
        return seat, (channels or [self._table.room.channel])[0]

    async def page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._page:
            raise web.HTTPNotFound
        kind = _TYPES[PurePath(name).suffix]
        return web.Response(body=self._page[name].read_bytes(), content_type=kind, charset="utf-8")

    async def art(self, request: web.Request) -> web.Response:
        if (card := self._cards.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(
            body=art_of(card), content_type="image/png", headers={"Cache-Control": "max-age=600"}
        )

    async def download(self, request: web.Request) -> web.Response:
        for message in self._table.messages(*self._place(request.query)):
            for attachment in message.attachments:
                if attachment["id"] == request.match_info["id"]:
                    name = quote(attachment["filename"])
                    return web.Response(
                        body=self._table.env.backend.cdn.get(attachment["url"]),
                        content_type=attachment["content_type"],
                        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"},
                    )
        raise web.HTTPNotFound

    async def watch(self, request: web.Request) -> web.Response:
        """Answers as soon as the seat's sight differs from the one it has `seen`, or after a while."""
        count = request.query.get("count", "")
        changes = None
        for _ in range(int(_WATCH_SECONDS / GLANCE_SECONDS)):
            if changes != self._table.changes:
                changes = self._table.changes
                seat, channel = self._place(request.query, or_first=True)
                now = sight(self._table, seat, channel, int(count) if count.isdecimal() else 100)
                digest = hashlib.sha256(json.dumps(now).encode()).hexdigest()
                if digest != request.query.get("seen"):
                    break
            await asyncio.sleep(GLANCE_SECONDS)
            if request.transport is None:
                break
        return web.json_response({**now, "digest": digest})

    async def act(self, request: web.Request) -> web.Response:
        try:
            asked = await request.json()
            return web.json_response(await self._act(request.match_info["verb"], asked))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise web.HTTPBadRequest(text=f"The practice table could not read that ({error!r}).") from None

    async def _act(self, verb: str, asked: Mapping[str, Any]) -> dict[str, Any]:
        table, (seat, channel) = self._table, self._place(asked)
        match verb:
            case "suggest":
                return asdict(await suggest(table, seat, channel, asked["line"]))
            case "deal":
                return {"channel": str((await self._starter.deal_in(seat)).id)}
            case "dismiss":
                table.dismiss(seat, channel, int(asked["message"]))
                return {}
            case "send":
                file = _file(asked["file"]) if asked.get("file") else None
                acting = table.send(seat, channel, asked["line"], file)
            case "tap":
                acting = table.tap(
                    seat, channel, int(asked["message"]), asked["control"], asked.get("picks", [])
                )
            case "submit":
                uploads = {key: list(map(_file, sent)) for key, sent in asked.get("files", {}).items()}
                acting = table.submit(seat, int(asked["form"]), asked["answers"] | uploads)
            case _:
                raise web.HTTPNotFound
        return await self._outcome(seat, acting)

    async def _outcome(self, seat: MemberActor, acting: Awaitable[Interaction]) -> dict[str, Any]:
        """A form to fill in, or a thread that has just opened, for the page to go to."""
        before = {channel.id for channel in self._table.channels(seat)}
        sent = await acting
        opened = [channel for channel in self._table.channels(seat) if channel.id not in before]
        return {
            "form": sent.modal and {**sent.modal, "id": str(sent.id)},
            "channel": str(opened[0].id) if opened else None,
        }


@asynccontextmanager
async def serving(table: PracticeTable, port: int | None = None) -> AsyncIterator[str]:
    """Yields the page's address."""
    routes = _Routes(table)
    app = web.Application(middlewares=[_guard], client_max_size=2 * MAX_FILE)
    app.router.add_get("/api/sight", routes.watch)
    app.router.add_post("/api/{verb}", routes.act)
    app.router.add_get("/art/{name}.png", routes.art)
    app.router.add_get("/files/{id}", routes.download)
    app.router.add_get("/{name:[^/]*}", routes.page)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
