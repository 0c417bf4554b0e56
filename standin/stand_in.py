"""The stand-in as a whole: it listens, starts bots, and plays the people who use them."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from aiohttp import web

from standin import payloads
from standin.exchange import Exchange
from standin.faults import Fault
from standin.gateway import Gateway
from standin.payloads import Value
from standin.process import Process, until
from standin.rest_api import RestApi
from standin.world import Attachment, Channel, Json, Message, User, World

TOKEN = "stand-in.Not_a.real-token-0123456789"
_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4


class StandIn:
    def __init__(self, deadline: float = 3.0) -> None:
        """A first response later than `deadline` seconds is rejected, as Discord does after 3."""
        self.deadline, self.address = deadline, ""
        self.world = World()
        self.exchanges: dict[int, Exchange] = {}
        self.gateway = Gateway(self.world, TOKEN)
        self.rest = RestApi(self.world, self.gateway, self.exchanges, TOKEN)
        self.processes: list[Process] = []
        app = web.Application(client_max_size=11 * 2**20)
        app.router.add_get("/gateway", self.gateway.connect)
        app.router.add_get("/attachments/{id}", self._hand_over)
        app.add_routes(self.rest.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self.processes:
            await process.kill()
        await self._runner.cleanup()

    async def launch(
        self, *command: str, folder: Path, settings: Mapping[str, str] = {}, under: Sequence[str] = ()
    ) -> Process:
        """Start `python -m COMMAND` in a folder. `under` is a program that execs it, such as taskset."""
        environment = {"DISCORD_TOKEN": TOKEN, **settings}
        self.processes.append(await Process.start(self.address, command, folder, environment, under))
        return self.processes[-1]

    async def start(
        self, *command: str, folder: Path, settings: Mapping[str, str] = {}, under: Sequence[str] = ()
    ) -> Process:
        """The same, and wait until it has logged in to the gateway. Start one at a time."""
        logins = len(self.gateway.identified)
        process = await self.launch(*command, folder=folder, settings=settings, under=under)
        await until(lambda: len(self.gateway.identified) > logins or process.exit_code is not None, 60)
        if process.exit_code is not None:
            raise RuntimeError(f"exited with {await process.exited()}:\n{process.log}")
        return process

    @asynccontextmanager
    async def running(
        self, *command: str, folder: Path, settings: Mapping[str, str] = {}
    ) -> AsyncIterator[Process]:
        process = await self.start(*command, folder=folder, settings=settings)
        try:
            yield process
        finally:
            await process.stop()

    def inject(self, fault: Fault) -> Fault:
        self.rest.faults.append(fault)
        return fault

    def attach(self, filename: str, data: bytes) -> Attachment:
        """Return a file to give as a command's option."""
        attachment_id = self.world.new_id()
        self.world.attachments[attachment_id] = data
        return Attachment(attachment_id, filename, len(data), f"{self.address}/attachments/{attachment_id}")

    async def _hand_over(self, request: web.Request) -> web.Response:
        return web.Response(body=self.world.attachments[int(request.match_info["id"])])

    def shut(self, thread: Channel) -> None:
        """Lock and archive a thread."""
        self.world.locked.add(thread.id)
        self.world.archived.add(thread.id)
        self.gateway.dispatch(thread.guild_id, "THREAD_UPDATE", payloads.channel(thread, self.world))

    def slash(self, who: User, where: Channel, command: str, /, **options: Value) -> Exchange:
        """Sends at once; await the result's `answered()`. Write `as` as `as_`, and `to-hit` as `to_hit`."""
        return self._interact(_COMMAND, who, where, payloads.command(command, _as_typed(options)))

    def autocomplete(
        self, who: User, where: Channel, command: str, option: str, text: str = "", /, **filled: str | int
    ) -> Exchange:
        """The answer is the result's `data["choices"]`."""
        data = payloads.command(command, _as_typed(filled) | {option: text}, focused=option)
        return self._interact(_AUTOCOMPLETE, who, where, data)

    def tap(self, who: User, message: Message, custom_id: str, *values: str) -> Exchange:
        """A button, or with values a menu."""
        data: Json = {"custom_id": custom_id, "component_type": 3 if values else 2}
        if values:
            data["values"] = list(values)
        return self._interact(_COMPONENT, who, message.channel, data, message)

    def deliver(self, exchange: Exchange) -> None:
        """Call it again to repeat an interaction."""
        self.gateway.dispatch(exchange.channel.guild_id, "INTERACTION_CREATE", exchange.event)

    def _interact(
        self, kind: int, who: User, where: Channel, data: Json, tapped: Message | None = None
    ) -> Exchange:
        event = payloads.interaction(self.world, kind, who, where, data)
        if tapped:
            event["message"] = payloads.message(tapped)
        exchange = Exchange(self.world, event, where, tapped, self.deadline)
        self.exchanges[exchange.id] = exchange
        self.deliver(exchange)
        return exchange


def _as_typed(options: Mapping[str, Value]) -> dict[str, Value]:
    return {name.rstrip("_").replace("_", "-"): value for name, value in options.items()}
