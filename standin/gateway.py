"""The gateway: sessions that identify, receive events, drop and resume."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from standin import payloads
from standin.world import APPLICATION_ID, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_REPLAYABLE = 2000


class Session:
    def __init__(self, session_id: str, shard: int, shards: int) -> None:
        self.id, self.shard, self.shards = session_id, shard, shards
        self.outbox: asyncio.Queue[str] | None = None  # none while disconnected
        self.transport: asyncio.Transport | None = None
        self.sent: deque[tuple[int, str]] = deque(maxlen=_REPLAYABLE)
        self._sequence = 0

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self.sent.append((self._sequence, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, world: World, token: str) -> None:
        self._world, self._token = world, token
        self.sessions: dict[int, Session] = {}  # the latest of each shard
        self.identified: list[int] = []  # the shard of each login
        self.resumes = 0
        self.is_down = False
        self.refuse_with: int | None = None  # a close code for every login

    def dispatch(self, guild_id: int, event: str, data: Json) -> None:
        """While a shard is away its events wait for it to resume; a new login loses them."""
        for session in self.sessions.values():
            if session.holds(guild_id):
                session.dispatch(event, data)

    def drop(self, *, resumable: bool = True) -> None:
        """Cut every connection with no goodbye, as a network does."""
        for session in self.sessions.values():
            if session.transport:
                session.transport.abort()
            session.outbox = session.transport = None
        if not resumable:
            self.sessions.clear()

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        if self.is_down:
            raise web.HTTPServiceUnavailable
        socket, session = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        outbox: asyncio.Queue[str] = asyncio.Queue()
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        sender = asyncio.create_task(_send(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                if sent["op"] == HEARTBEAT:
                    outbox.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
                elif sent["op"] in (IDENTIFY, RESUME):
                    if code := self.refuse_with if sent["d"]["token"] == self._token else 4004:
                        await socket.close(code=code)
                    elif sent["op"] == IDENTIFY:
                        session = self._identify(sent["d"], outbox, f"ws://{request.host}/gateway")
                    else:
                        session = self._resume(sent["d"], outbox)
                    if session:
                        session.transport = request.transport
        finally:
            sender.cancel()
            if session and session.outbox is outbox:
                session.outbox = session.transport = None
        return socket

    def _identify(self, data: Json, outbox: asyncio.Queue[str], url: str) -> Session:
        shard, shards = data.get("shard", (0, 1))
        session = self.sessions[shard] = Session(str(self._world.new_id()), shard, shards)
        session.outbox = outbox
        guild_ids = [
            guild_id
            for guild_id in self._world.guilds
            if session.holds(guild_id) and guild_id not in self._world.without_bot
        ]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": session.id,
            "resume_gateway_url": url,
            "shard": [shard, shards],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild_id in guild_ids:
            session.dispatch("GUILD_CREATE", payloads.guild(guild_id, self._world.guilds[guild_id]))
        self.identified.append(shard)
        return session

    def _resume(self, data: Json, outbox: asyncio.Queue[str]) -> Session | None:
        session = next((known for known in self.sessions.values() if known.id == data["session_id"]), None)
        if session is None:
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return None
        session.outbox = outbox
        for sequence, frame in session.sent:
            if sequence > data["seq"]:
                outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        self.resumes += 1
        return session


async def _send(socket: web.WebSocketResponse, outbox: asyncio.Queue[str]) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
