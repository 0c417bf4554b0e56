"""What Discord remembers: servers, channels, messages, commands and emoji."""

import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL, LOADING = 1 << 6, 1 << 7
TEXT, VOICE, THREAD, PRIVATE_THREAD, FORUM = 0, 2, 11, 12, 15
PIN_NOTICE, THREAD_NOTICE = 6, 18
EVERYTHING = (1 << 53) - 1
_EPOCH_MS = 1_420_070_400_000


class Rejected(Exception):
    """An error as Discord's API gives it."""

    def __init__(self, status: int, code: int, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_admin: bool = False  # they have every permission
    role_ids: tuple[int, ...] = ()


@dataclass(frozen=True)
class Role:
    id: int
    name: str


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    size: int
    url: str


@dataclass(frozen=True)
class Channel:
    id: int
    guild_id: int
    name: str
    parent_id: int | None = None  # of a thread
    kind: int = TEXT


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    flags: int = 0
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    pinged: list[int] = field(default_factory=list)
    pinned: bool = False
    deleted: bool = False
    kind: int = 0
    about: Json | None = None  # what a notice refers to

    @property
    def private(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self) -> str:
        """Everything a person would read, with card emoji as [KH]."""
        parts: list[str | None] = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts.append(embed.get("footer", {}).get("text"))
        return re.sub(r"<:card_(\w+):\d+>", r"[\1]", "\n".join(filter(None, parts)))

    @property
    def controls(self) -> list[Json]:
        return [item for row in self.components for item in row["components"]]

    def write(self, body: Json) -> None:
        self.content = body.get("content", self.content) or ""
        self.embeds = body.get("embeds", self.embeds) or []
        self.components = body.get("components", self.components) or []
        self.files = body.get("files", self.files)

    def edit(self, body: Json) -> None:
        """An edit pings no one, and cannot change who sees the message."""
        self.write(body)
        self.flags &= ~LOADING


class World:
    def __init__(self) -> None:
        self.guilds: dict[int, list[Channel]] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.commands: dict[str, Json] = {}
        self.emoji: list[Json] = []
        self.without_bot: set[int] = set()  # servers that installed only the commands
        self.members: defaultdict[int, set[int]] = defaultdict(set)  # of each thread
        self.archived: set[int] = set()
        self.locked: set[int] = set()
        self.attachments: dict[int, bytes] = {}
        self.requests = 0  # that the bot has made, of any kind
        self.ahead = 0.0  # seconds by which Discord's clock is ahead of this machine's
        self._denied: dict[int, int] = {}
        self._last_id = 0

    def set_clock(self, ahead: float) -> None:
        self.ahead, self._last_id = ahead, 0

    def now(self) -> float:
        return time.time() + self.ahead

    def age_of(self, some_id: int) -> float:
        return self.now() - ((some_id >> 22) + _EPOCH_MS) / 1000

    def deny(self, channel: Channel, *names: str) -> None:
        """The bot lacks just these permissions, in the channel and its threads."""
        self._denied[channel.id] = Permissions(**dict.fromkeys(names, True)).value

    def granted(self, channel: Channel) -> int:
        return EVERYTHING & ~self._denied.get(channel.parent_id or channel.id, 0)

    def new_id(self) -> int:
        """A snowflake: discord.py reads an interaction's age from its id."""
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - _EPOCH_MS) << 22)
        return self._last_id

    def add_guild(self, channels: int = 1, kind: int = TEXT) -> list[Channel]:
        """Add servers before the bot starts. Their ids are the same in every run, and take shards in turn."""
        guild_id = (72 * 10**9 + len(self.guilds)) << 22
        made = [
            Channel(guild_id + number, guild_id, f"table-{number}", kind=kind)
            for number in range(1, channels + 1)
        ]
        self.guilds[guild_id] = made
        self.channels.update({channel.id: channel for channel in made})
        return list(made)

    def add_thread(self, parent: Channel, name: str, kind: int = THREAD) -> Channel:
        thread = Channel(self.new_id(), parent.guild_id, name, parent.id, kind)
        self.guilds[parent.guild_id].append(thread)
        self.channels[thread.id] = thread
        return thread

    def is_shut(self, channel: Channel) -> bool:
        """Return whether it is a locked, archived thread, where nothing can be posted."""
        return channel.id in self.locked and channel.id in self.archived

    def threads_of(self, parent: Channel) -> list[Channel]:
        return [channel for channel in self.guilds[parent.guild_id] if channel.parent_id == parent.id]

    def add_emoji(self, name: str) -> Json:
        self.emoji.append({"id": str(self.new_id()), "name": name})
        return self.emoji[-1]

    def post(self, channel: Channel, body: Json) -> Message:
        message = Message(self.new_id(), channel, body.get("flags") or 0)
        message.write(body)
        allowed = (body.get("allowed_mentions") or {}).get("users", [])
        message.pinged = [int(user) for user in allowed if f"<@{user}>" in message.content]
        self.messages[message.id] = message
        return message

    def announce(self, channel: Channel, kind: int, about: Json) -> None:
        notice = self.post(channel, {})
        notice.kind, notice.about = kind, about

    def _messages_in(self, channel: Channel) -> list[Message]:
        return [
            message
            for message in self.messages.values()
            if message.channel == channel and not message.deleted
        ]

    def notices(self, channel: Channel) -> list[Message]:
        return [message for message in self._messages_in(channel) if message.kind]

    def history(self, channel: Channel) -> list[Message]:
        """Return a channel's messages, without Discord's own notices."""
        return [message for message in self._messages_in(channel) if not message.kind]

    def channel(self, channel_id: str) -> Channel:
        if int(channel_id) not in self.channels:
            raise Rejected(404, 10003, "Unknown Channel")
        return self.channels[int(channel_id)]

    def message(self, message_id: int | str) -> Message:
        message = self.messages.get(int(message_id))
        if message is None or message.deleted:
            raise Rejected(404, 10008, "Unknown Message")
        return message
