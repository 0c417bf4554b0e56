"""The REST routes that a bot of slash commands uses."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Mapping
from email.utils import formatdate
from typing import Any

from aiohttp import web

from standin import payloads
from standin.access import Access
from standin.exchange import Exchange
from standin.faults import Fault
from standin.gateway import Gateway
from standin.world import APPLICATION_ID, PIN_NOTICE, THREAD_NOTICE, Channel, Json, Rejected, World

PREFIX = "/api/v10"
# Without these discord.py sends a channel's edits one at a time, so one that is held up would stop the rest.
_BUCKET = {"X-Ratelimit-Limit": "5", "X-Ratelimit-Remaining": "4", "X-Ratelimit-Reset-After": "5"}
Path = Mapping[str, str]
Route = Callable[[Path, Any], object]


def _response(status: int, body: object) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py wants this exact content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


async def _body(request: web.Request) -> Any:
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or b"{}")
    form = await request.post()
    body = json.loads(str(form["payload_json"]))
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    body.get("data", body)["files"] = files
    return body


class RestApi:
    def __init__(self, world: World, gateway: Gateway, exchanges: Mapping[int, Exchange], token: str) -> None:
        self._world, self._gateway, self._exchanges, self._token = world, gateway, exchanges, token
        self.access = Access(world)
        self.faults: list[Fault] = []
        self.counts: Counter[str] = Counter()  # by route, as written below
        self.unknown: list[str] = []
        self.portal: Json = {}  # the application's fields, where they differ from the usual
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}

    def routes(self) -> list[web.RouteDef]:
        world, original = self._world, "/webhooks/{app}/{token}/messages/@original"
        table: dict[str, Route] = {
            "POST /interactions/{id}/{token}/callback": self._respond,
            "POST /webhooks/{app}/{token}": lambda at, body: payloads.message(self._of(at).follow_up(body)),
            f"GET {original}": lambda at, _: payloads.message(self._of(at).original()),
            f"PATCH {original}": lambda at, body: payloads.message(self._of(at).edit_original(body)),
            f"DELETE {original}": lambda at, _: setattr(self._of(at).original(), "deleted", True),
            "GET /users/@me": lambda *_: payloads.user(payloads.BOT),
            "GET /oauth2/applications/@me": lambda *_: payloads.application() | self.portal,
            "GET /gateway/bot": lambda *_: {"url": "", "shards": 1, "session_start_limit": self.logins},
            "GET /applications/{app}/commands": lambda *_: list(world.commands.values()),
            "PUT /applications/{app}/commands": self._set_commands,
            "GET /applications/{app}/emojis": lambda *_: {"items": world.emoji},
            "POST /applications/{app}/emojis": lambda _, body: world.add_emoji(body["name"]),
            "GET /channels/{channel}": lambda at, _: payloads.channel(self._channel(at), world),
            "PATCH /channels/{channel}": self._archive,
            "DELETE /channels/{channel}": self._delete_thread,
            "GET /channels/{channel}/messages": self._history,
            "GET /channels/{channel}/messages/{id}": self._fetch,
            "DELETE /channels/{channel}/messages/{id}": lambda at, _: setattr(
                world.message(at["id"]), "deleted", True
            ),
            "GET /applications/{app}/guilds/{guild}/commands": self._guild_commands,
            "POST /channels/{channel}/threads": self._open_thread,
            "POST /channels/{channel}/messages": self._post,
            "PATCH /channels/{channel}/messages/{id}": self._edit,
            "PUT /channels/{channel}/messages/pins/{id}": lambda at, _: self._pin(at, True),
            "DELETE /channels/{channel}/messages/pins/{id}": lambda at, _: self._pin(at, False),
            "PUT /channels/{channel}/thread-members/{user}": lambda at, _: world.members[
                self._channel(at).id
            ].add(int(at["user"])),
            "* /{anything:.*}": self._not_found,
        }
        return [self._served(name, route) for name, route in table.items()]

    def _served(self, name: str, route: Route) -> web.RouteDef:
        def answer(request: web.Request, body: Any) -> web.Response:
            at = request.match_info
            try:
                if "token" not in at and request.headers.get("Authorization") != f"Bot {self._token}":
                    raise Rejected(401, 0, "401: Unauthorized")
                return _response(200, route(at, body))
            except Rejected as rejected:
                return _response(rejected.status, payloads.error(rejected))

        async def handle(request: web.Request) -> web.Response:
            date = formatdate(self._world.now(), usegmt=True)
            response = await struck(request)
            response.headers["Date"] = date
            if route == self._edit:
                response.headers.update(_BUCKET)
            return response

        async def struck(request: web.Request) -> web.Response:
            try:
                body = await _body(request)
            except ConnectionError:  # the bot died while sending
                return web.Response(status=400)
            self.counts[name] += 1
            self._world.requests += 1
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            has_files = request.content_type == "multipart/form-data"
            fault = next((fault for fault in self.faults if fault.strikes(line, has_files)), None)
            if fault:
                await fault.wait()
            if fault is None or not (fault.status or fault.hang_up):
                response = answer(request, body)
                if fault:
                    await asyncio.sleep(fault.answer_delay)
                return response
            if fault.applied:
                answer(request, body)
            if fault.hang_up and request.transport:
                request.transport.abort()
            return _response(fault.status or 500, fault.body())

        method, path = name.split()
        return web.route(method, PREFIX + path, handle)

    def _of(self, at: Path) -> Exchange:
        exchange = self._exchanges.get(int(at["token"].rpartition("-")[2]))
        if exchange is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        return exchange

    def _respond(self, at: Path, body: Json) -> Json:
        message = self._of(at).respond(body["type"], body.get("data") or {})
        about: Json = {"id": at["id"], "type": self._of(at).event["type"]}
        resource: Json = {"type": body["type"]}
        if message:
            about |= {"response_message_id": str(message.id), "response_message_ephemeral": message.private}
            resource["message"] = payloads.message(message)
        return {"interaction": about, "resource": resource}

    def _set_commands(self, _: Path, body: list[Json]) -> list[Json]:
        self._world.commands = {
            command["name"]: command
            | {"id": str(self._world.new_id()), "application_id": str(APPLICATION_ID)}
            for command in body
        }
        return list(self._world.commands.values())

    def _guild_commands(self, at: Path, _: object) -> list[Json]:
        if int(at["guild"]) not in self._world.guilds:
            raise Rejected(403, 50001, "Missing Access")
        return []

    def _channel(self, at: Path, *needs: str) -> Channel:
        channel = self._world.channel(at["channel"])
        self.access.need(channel, *needs)
        return channel

    def _open_thread(self, at: Path, body: Json) -> Json:
        parent = self._world.channel(at["channel"])
        self.access.open_thread(parent)
        thread = self._world.add_thread(parent, body["name"])
        self._world.announce(parent, THREAD_NOTICE, {"channel_id": str(thread.id)})
        self._gateway.dispatch(thread.guild_id, "THREAD_CREATE", payloads.channel(thread))
        return payloads.channel(thread)

    def _archive(self, at: Path, body: Json) -> Json:
        thread = self._channel(at)
        if body["archived"]:
            self._world.archived.add(thread.id)
        else:
            self._world.archived.discard(thread.id)
        return payloads.channel(thread, self._world)

    def _delete_thread(self, at: Path, _: object) -> Json:
        thread = self._channel(at, "manage_threads")
        self._world.guilds[thread.guild_id].remove(self._world.channels.pop(thread.id))
        return payloads.channel(thread)

    def _fetch(self, at: Path, _: Json) -> Json:
        self._channel(at, "read_message_history")
        return payloads.message(self._world.message(at["id"]))

    def _history(self, at: Path, _: object) -> list[Json]:
        channel = self._channel(at, "read_message_history")
        everything = [*self._world.history(channel), *self._world.notices(channel)]
        everything.sort(key=lambda message: message.id, reverse=True)
        return [payloads.message(message) for message in everything if not message.private]

    def _post(self, at: Path, body: Json) -> Json:
        channel = self._world.channel(at["channel"])
        self.access.post(channel, body)
        return payloads.message(self._world.post(channel, body))

    def _edit(self, at: Path, body: Json) -> Json:
        message = self._world.message(at["id"])
        if message.private:
            raise Rejected(404, 10008, "Unknown Message")
        self.access.edit(message)
        message.edit(body)
        return payloads.message(message)

    def _pin(self, at: Path, pinned: bool) -> None:
        message = self._world.message(at["id"])
        self.access.pin(message.channel)
        message.pinned = pinned
        if pinned:
            about = {"channel_id": str(message.channel.id), "message_id": str(message.id)}
            self._world.announce(message.channel, PIN_NOTICE, about)

    def _not_found(self, at: Path, _: object) -> None:
        self.unknown.append(at["anything"])
        raise Rejected(404, 0, "The stand-in has no such route")
