"""What Discord remembers: servers, channels, messages, commands and emoji."""

import re
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL, LOADING = 1 << 6, 1 << 7
_EPOCH_MS = 1_420_070_400_000


class Rejected(Exception):
    """An error as Discord's API gives it."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_admin: bool = False  # which makes them a GM


@dataclass(frozen=True)
class Channel:
    id: int
    guild_id: int
    name: str
    parent_id: int | None = None  # of a thread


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
        self._last_id = 0

    def new_id(self) -> int:
        """A snowflake: discord.py reads an interaction's age from its id."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _EPOCH_MS) << 22)
        return self._last_id

    def add_guild(self, channels: int = 1) -> list[Channel]:
        """Add servers before the bot starts. Their ids are the same in every run, and take shards in turn."""
        guild_id = (72 * 10**9 + len(self.guilds)) << 22
        made = [Channel(guild_id + number, guild_id, f"table-{number}") for number in range(1, channels + 1)]
        self.guilds[guild_id] = made
        self.channels.update({channel.id: channel for channel in made})
        return list(made)

    def add_thread(self, parent: Channel, name: str) -> Channel:
        thread = Channel(self.new_id(), parent.guild_id, name, parent.id)
        self.guilds[parent.guild_id].append(thread)
        self.channels[thread.id] = thread
        return thread

    def threads_of(self, parent: Channel) -> list[Channel]:
        return [one for one in self.guilds[parent.guild_id] if one.parent_id == parent.id]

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

    def history(self, channel: Channel) -> list[Message]:
        return [one for one in self.messages.values() if one.channel == channel and not one.deleted]

    def channel(self, channel_id: str) -> Channel:
        if int(channel_id) not in self.channels:
            raise Rejected(404, 10003, "Unknown Channel")
        return self.channels[int(channel_id)]

    def message(self, message_id: int | str) -> Message:
        message = self.messages.get(int(message_id))
        if message is None or message.deleted:
            raise Rejected(404, 10008, "Unknown Message")
        return message
