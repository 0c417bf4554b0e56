"""What one seat sees. Nothing else about the table is ever sent to the page."""

from datetime import datetime
from typing import Any

from simcord import ChannelHandle, MemberActor
from simcord.backend.models import Message

from bot.practice.table import PracticeTable


def _heading(table: PracticeTable, message: Message) -> dict[str, str] | None:
    """Return who used which command, which Discord shows above a first reply, without the options."""
    sent = table.env.backend.interactions.get(int((message.interaction_metadata or {}).get("id", 0)))
    if sent is None or sent.command_name is None or sent.message_id != message.id:
        return None
    return {"user": str(sent.user_id), "command": table.command_names.get(sent.id, sent.command_name)}


def _message(table: PracticeTable, seat: MemberActor, message: Message) -> dict[str, Any]:
    about = message.system_metadata
    return {
        "id": str(message.id),
        "type": int(message.type),
        "flags": message.flags,
        "author": str(message.author_id),
        "at": round(datetime.fromisoformat(message.timestamp).timestamp() + table.skew),
        "edited": message.edited_timestamp is not None,
        "pinned": message.pinned,
        "pings": seat.id in message.ping_user_ids,
        "used": _heading(table, message),
        "about": about and {"channel": str(about.channel_id), "message": str(about.referenced_message_id)},
        "content": message.content,
        "embeds": message.embeds,
        "components": message.components,
        "files": [
            {key: attachment[key] for key in ("id", "filename", "size", "content_type")}
            for attachment in message.attachments
        ],
    }


def _channel(table: PracticeTable, seat: MemberActor, channel: ChannelHandle) -> dict[str, Any]:
    messages = table.messages(seat, channel)
    return {
        "id": str(channel.id),
        "name": channel.name,
        "thread": channel.is_thread,
        "newest": str(messages[-1].id) if messages else None,
    }


def sight(table: PracticeTable, seat: MemberActor, channel: ChannelHandle, count: int) -> dict[str, Any]:
    """Return all that the page draws for one seat. Ids are text, as JavaScript's numbers are too short."""
    messages, bot = table.messages(seat, channel), table.env.backend.bot_user
    return {
        "seat": seat.name,
        "seats": [{"id": str(player.id), "name": player.name} for player in table.seats],
        "bot": {"id": str(bot.id), "name": bot.name},
        "roles": [{"id": str(role.id), "name": role.name} for role in table.directory(seat).roles],
        "channel": str(channel.id),
        "channels": [_channel(table, seat, listed) for listed in table.channels(seat)],
        "earlier": len(messages) > count,
        "messages": [_message(table, seat, message) for message in messages[-count:]],
        "pins": [_message(table, seat, message) for message in reversed(messages) if message.pinned],
    }
