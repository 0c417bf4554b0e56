"""The permissions that the bot needs in each kind of channel, and what stops it from posting."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import discord

from bot.ui import troubles

_NEEDED = {
    "view_channel": "to post the tracker",
    "send_messages": "to post the tracker when a fight has no thread",
    "send_messages_in_threads": "to post the tracker in a fight's thread",
    "create_public_threads": "to open a thread for each fight",
    "embed_links": "to show the tracker in full",
    "attach_files": "to send exports",
    "read_message_history": "to pin the tracker",
    "pin_messages": "to pin the tracker",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED, True))


def needed_without(*spared: str) -> dict[str, str]:
    return {name: needed_for for name, needed_for in _NEEDED.items() if name not in spared}


def missing(granted: discord.Permissions, needed: Mapping[str, str] = _NEEDED) -> dict[str, str]:
    """By the names that Discord's settings use."""
    return {
        name.replace("_", " ").title().replace(" In ", " in "): needed_for
        for name, needed_for in needed.items()
        if not getattr(granted, name)
    }


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


NO_ACCESS = 50001


class ChannelKind(Enum):
    DM = auto()
    TEXT = auto()
    VOICE = auto()
    THREAD = auto()
    PRIVATE_THREAD = auto()


_IN_THREADS = needed_without("send_messages", "create_public_threads")
_NEEDS = {
    ChannelKind.DM: {},
    ChannelKind.TEXT: needed_without(),
    ChannelKind.VOICE: needed_without(
        "send_messages_in_threads", "create_public_threads", "read_message_history", "pin_messages"
    )
    | {"connect": "to use a voice channel's chat"},
    ChannelKind.THREAD: _IN_THREADS,
    ChannelKind.PRIVATE_THREAD: _IN_THREADS,
}


def kind_of(channel: object) -> ChannelKind:
    if isinstance(channel, discord.Thread):
        return ChannelKind.PRIVATE_THREAD if channel.is_private() else ChannelKind.THREAD
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return ChannelKind.VOICE
    return ChannelKind.DM if isinstance(channel, discord.DMChannel) else ChannelKind.TEXT


def invitation(interaction: discord.Interaction) -> str | None:
    """What to say in a server that installed the commands without the bot."""
    if interaction.guild_id is None or interaction.client.get_guild(interaction.guild_id):
        return None
    return troubles.not_a_member(invite_link(interaction.application_id))


@dataclass(frozen=True, slots=True)
class ChannelAccess:
    """A channel, as the latest interaction there described it."""

    kind: ChannelKind
    granted: discord.Permissions
    invitation: str | None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "ChannelAccess":
        kind = kind_of(interaction.channel) if interaction.guild_id else ChannelKind.DM
        return cls(kind, interaction.app_permissions, invitation(interaction))

    @property
    def can_embed(self) -> bool:
        return self.kind is ChannelKind.DM or self.granted.embed_links

    @property
    def missing(self) -> dict[str, str]:
        return missing(self.granted, _NEEDS[self.kind])


def how_to_let_in(kind: ChannelKind, error: discord.Forbidden) -> str:
    if kind is ChannelKind.PRIVATE_THREAD and error.code == NO_ACCESS:
        return troubles.MENTION_THE_BOT
    return troubles.GRANT_VOICE if kind is ChannelKind.VOICE else troubles.GRANT_POSTING


async def examine(interaction: discord.Interaction) -> tuple[dict[str, str], list[str], list[str]]:
    """The permissions that the bot lacks here, any other obstacles, and what is merely good to know."""
    place = ChannelAccess.of(interaction)
    if place.invitation:
        return {}, [place.invitation], []
    obstacles = []
    if place.kind is ChannelKind.PRIVATE_THREAD:
        # Permissions do not show whether the bot is in the thread.
        try:
            await interaction.client.fetch_channel(interaction.channel_id or 0)
        except discord.Forbidden:
            obstacles.append(troubles.MENTION_THE_BOT)
    return place.missing, obstacles, [troubles.VOICE_CHAT] if place.kind is ChannelKind.VOICE else []
