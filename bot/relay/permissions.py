"""The permissions the bot asks for, and what each is for."""

from collections.abc import Mapping

import discord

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
