"""The kinds of channel, and what stops the bot from posting in each."""

from dataclasses import dataclass
from enum import Enum, auto

import discord

from bot.relay import permissions
from bot.ui import troubles

NO_ACCESS = 50001


class Kind(Enum):
    DM = auto()
    TEXT = auto()
    VOICE = auto()
    THREAD = auto()
    PRIVATE_THREAD = auto()


_IN_THREADS = permissions.needed_without("send_messages", "create_public_threads")
_NEEDS = {
    Kind.DM: {},
    Kind.TEXT: permissions.needed_without(),
    Kind.VOICE: permissions.needed_without(
        "send_messages_in_threads", "create_public_threads", "read_message_history", "pin_messages"
    )
    | {"connect": "to use a voice channel's chat"},
    Kind.THREAD: _IN_THREADS,
    Kind.PRIVATE_THREAD: _IN_THREADS,
}


def kind_of(channel: object) -> Kind:
    if isinstance(channel, discord.Thread):
        return Kind.PRIVATE_THREAD if channel.is_private() else Kind.THREAD
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return Kind.VOICE
    return Kind.DM if isinstance(channel, discord.DMChannel) else Kind.TEXT


def invitation(interaction: discord.Interaction) -> str | None:
    """What to say in a server that installed the commands without the bot."""
    if interaction.guild_id is None or interaction.client.get_guild(interaction.guild_id):
        return None
    return troubles.not_a_member(permissions.invite_link(interaction.application_id))


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, as the latest interaction there described it."""

    kind: Kind
    granted: discord.Permissions
    invitation: str | None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Place":
        kind = kind_of(interaction.channel) if interaction.guild_id else Kind.DM
        return cls(kind, interaction.app_permissions, invitation(interaction))

    @property
    def can_embed(self) -> bool:
        return self.kind is Kind.DM or self.granted.embed_links

    @property
    def missing(self) -> dict[str, str]:
        return permissions.missing(self.granted, _NEEDS[self.kind])


def how_to_let_in(kind: Kind, error: discord.Forbidden) -> str:
    if kind is Kind.PRIVATE_THREAD and error.code == NO_ACCESS:
        return troubles.MENTION_THE_BOT
    return troubles.GRANT_VOICE if kind is Kind.VOICE else troubles.GRANT_POSTING


async def examine(interaction: discord.Interaction) -> tuple[dict[str, str], list[str], list[str]]:
    """The permissions that the bot lacks here, any other obstacles, and what is merely good to know."""
    place = Place.of(interaction)
    if place.invitation:
        return {}, [place.invitation], []
    obstacles = []
    if place.kind is Kind.PRIVATE_THREAD:
        # Permissions do not show whether the bot is in the thread.
        try:
            await interaction.client.fetch_channel(interaction.channel_id or 0)
        except discord.Forbidden:
            obstacles.append(troubles.MENTION_THE_BOT)
    return place.missing, obstacles, [troubles.VOICE_CHAT] if place.kind is Kind.VOICE else []
