"""What the bot may do in each kind of channel."""

import time
from collections import defaultdict, deque

from discord import Permissions

from standin.world import APPLICATION_ID, PRIVATE_THREAD, VOICE, Channel, Json, Message, Rejected, World

_OLD_SECONDS, _OLD_EDITS, _OLD_WINDOW = 60 * 60, 3, 6.0


class Access:
    def __init__(self, world: World) -> None:
        self._world = world
        self._old_edits: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_OLD_EDITS))
        self.limited = 0  # edits refused for a message's age

    def need(self, channel: Channel, *names: str) -> None:
        world, granted = self._world, Permissions(self._world.granted(channel))
        if (
            channel.guild_id in world.without_bot
            or not granted.view_channel
            or (channel.kind == VOICE and names and not granted.connect)
            or (channel.kind == PRIVATE_THREAD and APPLICATION_ID not in world.members[channel.id])
        ):
            raise Rejected(403, 50001, "Missing Access")
        if not all(getattr(granted, name) for name in names):
            raise Rejected(403, 50013, "Missing Permissions")

    def post(self, channel: Channel, body: Json) -> None:
        if self._world.is_shut(channel):
            raise Rejected(403, 160005, "Thread is locked")
        extras = [
            name for key, name in (("embeds", "embed_links"), ("files", "attach_files")) if body.get(key)
        ]
        self.need(channel, "send_messages_in_threads" if channel.parent_id else "send_messages", *extras)

    def pin(self, channel: Channel) -> None:
        if channel.kind == VOICE:
            raise Rejected(400, 50024, "Cannot execute action on this channel type")
        self.need(channel, "pin_messages", "read_message_history")

    def open_thread(self, channel: Channel) -> None:
        if channel.kind == VOICE or channel.parent_id:
            raise Rejected(400, 50024, "Cannot execute action on this channel type")
        self.need(channel, "create_public_threads")

    def edit(self, message: Message) -> None:
        self.need(message.channel)
        if self._world.age_of(message.id) > _OLD_SECONDS:
            edits, now = self._old_edits[message.channel.id], time.monotonic()
            if len(edits) == _OLD_EDITS and (wait := edits[0] + _OLD_WINDOW - now) > 0:
                self.limited += 1
                raise Rejected(429, 30046, "Too many edits of messages older than 1 hour", wait)
            edits.append(now)
