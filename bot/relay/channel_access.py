"""The permissions that the bot needs in each kind of channel, and what stops it from posting."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

import discord

from bot.ui import troubles

NO_ACCESS = 50001

_ASKED_FOR = {
    "view_channel": "to post the tracker",
    "send_messages": "to post the tracker when a fight has no thread",
    "send_messages_in_threads": "to post the tracker in a fight's thread",
    "create_public_threads": "to open a thread for each fight",
    "embed_links": "to show the tracker in full",
    "attach_files": "to send exports",
    "read_message_history": "to pin the tracker and keep a turn's message up to date",
    "pin_messages": "to pin the tracker",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_ASKED_FOR, True))
# Connect is not asked for, since servers give it to everyone unless they mean not to.
_REASONS = _ASKED_FOR | {"connect": "to use a voice channel's chat"}


class ChannelKind(Enum):
    DM = auto()
    TEXT = auto()
    VOICE = auto()
    THREAD = auto()
    PRIVATE_THREAD = auto()


_TO_OPEN_A_THREAD = ("create_public_threads", "send_messages_in_threads")
_TO_PIN = ("read_message_history", "pin_messages")
_TO_POST = {
    ChannelKind.DM: (),
    ChannelKind.TEXT: ("view_channel", "send_messages"),
    ChannelKind.VOICE: ("view_channel", "connect", "send_messages"),
    ChannelKind.THREAD: ("view_channel", "send_messages_in_threads"),
    ChannelKind.PRIVATE_THREAD: ("view_channel", "send_messages_in_threads"),
}
_FOR_THE_REST = {
    ChannelKind.DM: (),
    ChannelKind.TEXT: (*_TO_OPEN_A_THREAD, "embed_links", "attach_files", *_TO_PIN),
    ChannelKind.VOICE: ("embed_links", "attach_files"),
    ChannelKind.THREAD: ("embed_links", "attach_files", *_TO_PIN),
    ChannelKind.PRIVATE_THREAD: ("embed_links", "attach_files", *_TO_PIN),
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


def kind_of(channel: object) -> ChannelKind:
    if isinstance(channel, discord.Thread):
        return ChannelKind.PRIVATE_THREAD if channel.is_private() else ChannelKind.THREAD
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return ChannelKind.VOICE
    return ChannelKind.DM if isinstance(channel, discord.DMChannel) else ChannelKind.TEXT


def invitation(interaction: discord.Interaction) -> str | None:
    """Return how to add the bot, if this server installed the commands without it."""
    if interaction.guild_id is None or interaction.client.get_guild(interaction.guild_id):
        return None
    return troubles.not_a_member(invite_link(interaction.application_id))


def _name_in_settings(permission: str) -> str:
    return permission.replace("_", " ").title().replace(" In ", " in ")


@dataclass(frozen=True, slots=True)
class ChannelAccess:
    """What the bot may do in a channel, as an interaction there described it."""

    kind: ChannelKind
    granted: discord.Permissions
    invitation: str | None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        kind = kind_of(interaction.channel) if interaction.guild_id else ChannelKind.DM
        return cls(kind, interaction.app_permissions, invitation(interaction))

    @property
    def can_embed(self) -> bool:
        return self.kind is ChannelKind.DM or self.granted.embed_links

    @property
    def is_sure_to_post(self) -> bool:
        # Permissions do not show whether the bot is in a private thread.
        if self.invitation or self.kind is ChannelKind.PRIVATE_THREAD:
            return False
        return not self._lacking(*_TO_POST[self.kind])

    @property
    def missing(self) -> dict[str, str]:
        """Each permission that the bot lacks here, with what it is for."""
        return self._lacking(*_TO_POST[self.kind], *_FOR_THE_REST[self.kind])

    def _lacking(self, *permissions: str) -> dict[str, str]:
        return {
            _name_in_settings(permission): _REASONS[permission]
            for permission in permissions
            if not getattr(self.granted, permission)
        }

    def _ask_for(self, *permissions: str) -> str | None:
        # Without View Channel, Discord may count every other permission as lacking too.
        if not self.granted.view_channel:
            return troubles.GRANT_VIEW
        lacking = self._lacking(*permissions)
        return troubles.grant(list(lacking)) if lacking else None

    def advice_on_threads(self) -> str | None:
        """Return what to grant so that a fight can have a thread here, if anything."""
        return self._ask_for(*_TO_OPEN_A_THREAD)

    def advice_on_posting(self, error: discord.Forbidden) -> str:
        """Return how to let the bot post here, now that Discord has forbidden it."""
        if self.invitation:
            return self.invitation
        if self.kind is not ChannelKind.DM and (advice := self._ask_for(*_TO_POST[self.kind])):
            return advice
        if self.kind is ChannelKind.PRIVATE_THREAD and error.code == NO_ACCESS:
            return troubles.MENTION_THE_BOT
        # The interaction was in another channel than the fight, or the permissions have changed since.
        return troubles.GRANT_VOICE if self.kind is ChannelKind.VOICE else troubles.GRANT_POSTING


async def examine(interaction: discord.Interaction) -> tuple[dict[str, str], list[str], list[str]]:
    """Return the permissions that the bot lacks here, any other obstacles, and what is good to know."""
    access = ChannelAccess.of(interaction)
    if access.invitation:
        return {}, [access.invitation], []
    obstacles = []
    if access.kind is ChannelKind.PRIVATE_THREAD:
        try:
            await interaction.client.fetch_channel(interaction.channel_id or 0)
        except discord.Forbidden:
            obstacles.append(troubles.MENTION_THE_BOT)
    notes = [troubles.VOICE_CHAT] if access.kind is ChannelKind.VOICE else []
    return access.missing, obstacles, notes
