"""What someone in a seat can do: send a line, tap a control, fill in a form."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import simcord
from discord import ComponentType
from simcord import ChannelHandle, MemberActor
from simcord.backend.access import channel_accessible
from simcord.backend.errors import BackendError
from simcord.backend.models import Interaction, Message
from simcord.components import walk_components
from simcord.results import InteractionResult, ResponseMessage

from bot.practice.lines import Command, Directory, File, Slip, catalogue, check_limits, read_line
from bot.practice.room import Room

# How long slow work may hold up the other seats, and how long its own seat waits to hear of it.
_TURN_SECONDS, _ANSWER_SECONDS = 1.0, 120
# Old enough for the bot to defer, and not the 3 s at which an unanswered command dies.
_OLDEST_SECONDS = 2.8
GLANCE_SECONDS = 0.05
_MENUS_OF_NAMES = {
    ComponentType.user_select.value,
    ComponentType.role_select.value,
    ComponentType.mentionable_select.value,
    ComponentType.channel_select.value,
}


class PracticeTable:
    def __init__(self, env: simcord.Env, room: Room) -> None:
        assert room.channel.guild is not None
        self.env, self.room, self.guild = env, room, room.channel.guild
        self.seats = [room.gm, *room.players]
        self.skew = time.time() - env.now().timestamp()
        self.command_names: dict[int, str] = {}  # by interaction; the simulator keeps only the first word
        self.dismissed: set[int] = set()
        self._one_at_a_time = asyncio.Lock()
        self._awaited: dict[int, tuple[Interaction, float]] = {}  # each with the time it was sent

    @property
    def changes(self) -> int:
        """Grows whenever any seat might have something new to see."""
        return len(self.env.backend.transcript) + len(self.dismissed)

    def channels(self, seat: MemberActor) -> list[ChannelHandle]:
        """Each channel, followed by its threads."""
        backend = self.env.backend
        seen = [
            channel
            for channel in backend.channels.values()
            if channel_accessible(backend, channel.id, seat.id)
        ]
        seen.sort(key=lambda channel: (channel.permission_channel_id(), channel.id))
        return [
            ChannelHandle(self.env, self.guild, channel)
            for channel in seen
            if channel.guild_id == self.guild.id
        ]

    def messages(self, seat: MemberActor, channel: ChannelHandle) -> list[Message]:
        stored = self.env.backend.messages.get(channel.id, {}).values()
        return [
            message for message in stored if message.visible_to(seat.id) and message.id not in self.dismissed
        ]

    def message(self, seat: MemberActor, channel: ChannelHandle, message_id: int) -> Message:
        for message in self.messages(seat, channel):
            if message.id == message_id:
                return message
        raise Slip("That message is gone.")

    def directory(self, seat: MemberActor) -> Directory:
        roles = [role for role in self.guild.roles.values() if role.id != self.guild.id]
        # Newest first, so that of two threads with one name, the name means the later.
        return Directory(self.seats, roles, sorted(self.channels(seat), key=lambda channel: -channel.id))

    def commands(self, seat: MemberActor, channel: ChannelHandle) -> dict[str, Command]:
        return catalogue(self.env.backend.visible_commands(user_id=seat.id, channel_id=channel.id))

    async def send(
        self, seat: MemberActor, channel: ChannelHandle, line: str, file: File | None = None
    ) -> Interaction:
        command, values = read_line(line, self.commands(seat, channel), self.directory(seat), file)
        check_limits(command, values)
        return await self._deliver(lambda: seat.slash(channel, command.name, **values), command.name)

    async def autocomplete(
        self,
        seat: MemberActor,
        channel: ChannelHandle,
        command: str,
        option: str,
        typed: str,
        filled: Mapping[str, Any],
    ) -> list[dict[str, Any]]:
        asked = await self._deliver(lambda: seat.autocomplete(channel, command, option, typed, **filled))
        return asked.autocomplete_choices or []

    async def tap(
        self,
        seat: MemberActor,
        channel: ChannelHandle,
        message_id: int,
        control_id: str,
        picks: Sequence[str],
    ) -> Interaction:
        stored = self.message(seat, channel, message_id)
        message = ResponseMessage(self.env, stored)
        control = _controls(stored.components).get(control_id)
        if control is None:
            raise Slip("That message has just changed. Have another look.")
        if control["type"] == ComponentType.button.value:
            return await self._deliver(lambda: seat.click(message, custom_id=control_id))
        values = self._picked(seat, control, picks)
        return await self._deliver(lambda: seat.select(message, values, custom_id=control_id))

    async def submit(self, seat: MemberActor, form_id: int, answers: Mapping[str, Any]) -> Interaction:
        opener = self.env.backend.interactions.get(form_id)
        if opener is None or opener.user_id != seat.id or opener.modal is None:
            raise Slip("That form is no longer open.")
        controls = _controls(opener.modal["components"])
        values = {key: self._picked(seat, controls[key], answer) for key, answer in answers.items()}
        return await self._deliver(lambda: seat.submit_modal(InteractionResult(self.env, opener), values))

    def dismiss(self, seat: MemberActor, channel: ChannelHandle, message_id: int) -> None:
        if self.message(seat, channel, message_id).is_ephemeral:
            self.dismissed.add(message_id)

    def _picked(self, seat: MemberActor, control: Mapping[str, Any], answer: Any) -> Any:
        if control["type"] not in _MENUS_OF_NAMES:
            return answer
        known = self.directory(seat)
        return [
            target for target in (*known.people, *known.roles, *known.channels) if str(target.id) in answer
        ]

    async def _deliver(self, act: Callable[[], Awaitable[object]], command: str = "") -> Interaction:
        """Send an interaction, and wait for the first answer. Later ones reach the page by themselves."""
        async with self._one_at_a_time:
            self._keep_time()
            acting = asyncio.ensure_future(act())
            await asyncio.sleep(0)  # the simulator checks and sends before it first waits
            try:
                if acting.done():
                    acting.result()
            except (simcord.SetupError, BackendError) as problem:
                raise Slip(f"Discord would not send that: {problem}") from None
            sent = next(reversed(self.env.backend.interactions.values()))
            self.command_names[sent.id] = command
            self._awaited[sent.id] = sent, self.env.now().timestamp()
            # The simulator would wait for all that the bot has begun, and refuse everyone meanwhile.
            await asyncio.wait([acting], timeout=_TURN_SECONDS)
            acting.cancel()
            await asyncio.wait([acting])
        for _ in range(int(_ANSWER_SECONDS / GLANCE_SECONDS)):
            if sent.responded or not acting.cancelled():
                break
            await asyncio.sleep(GLANCE_SECONDS)
            self._keep_time()
        del self._awaited[sent.id]
        if not sent.responded:
            raise Slip("The bot did not respond. The terminal may say why.")
        return sent

    def _keep_time(self) -> None:
        """Move the simulator's clock up to real time, but not so far that an unanswered command dies."""
        limits = [at + _OLDEST_SECONDS for sent, at in self._awaited.values() if not sent.responded]
        now = min([time.time() - self.skew, *limits])
        self.env.backend.advance_clock(max(now - self.env.now().timestamp(), 0))


def _controls(components: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {
        control["custom_id"]: control for control in walk_components(components) if "custom_id" in control
    }
