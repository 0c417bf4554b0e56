"""The world in Discord's JSON, with only the fields that discord.py needs."""

from dataclasses import asdict

from standin.world import (
    APPLICATION_ID,
    EVERYTHING,
    Attachment,
    Channel,
    Json,
    Message,
    Rejected,
    Role,
    User,
    World,
)

BOT = User(APPLICATION_ID, "highcard")
_EVERYTHING = str(EVERYTHING)
_VIEW_AND_SEND = str(1 << 10 | 1 << 11)
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_MENTIONABLE = 9
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Channel: 7, Role: _MENTIONABLE, Attachment: 11}

Value = str | int | Channel | Role | Attachment  # of an option


def user(who: User) -> Json:
    return {"id": str(who.id), "username": who.name, "discriminator": "0", "avatar": None, "bot": who is BOT}


def member(who: User) -> Json:
    permissions = _EVERYTHING if who.is_admin else _VIEW_AND_SEND
    roles = [str(role_id) for role_id in who.role_ids]
    return {"user": user(who), "roles": roles, "flags": 0, "joined_at": _LONG_AGO, "permissions": permissions}


def application() -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(User(1, "owner")),
        "verify_key": "",
        "flags": 0,
    }


def channel(place: Channel, world: World | None = None) -> Json:
    """Without the `world`, a thread is given as open."""
    shared = {"id": str(place.id), "guild_id": str(place.guild_id), "name": place.name, "type": place.kind}
    if place.parent_id is None:
        return shared | {"position": 0, "permission_overwrites": [], "bitrate": 64000, "user_limit": 0}
    return shared | {
        "parent_id": str(place.parent_id),
        "owner_id": str(BOT.id),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": world is not None and place.id in world.archived,
            "locked": world is not None and place.id in world.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": _LONG_AGO,
        },
    }


def guild(guild_id: int, places: list[Channel]) -> Json:
    return {
        "id": str(guild_id),
        "name": "Saloon",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": _VIEW_AND_SEND}],
        "members": [member(BOT)],
        "channels": [channel(place) for place in places if place.parent_id is None],
        "threads": [channel(place) for place in places if place.parent_id],
    }


def message(posted: Message) -> Json:
    fields = {
        "id": str(posted.id),
        "channel_id": str(posted.channel.id),
        "type": posted.kind,
        "author": user(BOT),
        "flags": posted.flags,
        "pinned": posted.pinned,
        "content": posted.content,
        "embeds": posted.embeds,
        "components": posted.components,
    }
    if posted.about:
        fields["message_reference"] = posted.about
    return fields


def interaction(world: World, kind: int, who: User, where: Channel, data: Json) -> Json:
    interaction_id = world.new_id()
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(where.guild_id),
        "channel_id": str(where.id),
        "channel": channel(where, world),
        "member": member(who),
        "app_permissions": str(world.granted(where)),
        "data": data,
    }


def command(path: str, options: dict[str, Value], focused: str | None = None) -> Json:
    """`path` is as typed, such as "deck draw". An option's type is that of its value."""
    name, *inner = path.split()
    nested: list[Json] = []
    resolved: Json = {}
    for key, value in options.items():
        sent = value if isinstance(value, str | int) else str(value.id)
        nested.append(
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": sent, "focused": key == focused}
        )
        if isinstance(value, Channel):
            resolved.setdefault("channels", {})[sent] = channel(value) | {"permissions": "0"}
        elif isinstance(value, Role):
            resolved.setdefault("roles", {})[sent] = {"id": sent, "name": value.name}
        elif isinstance(value, Attachment):
            resolved.setdefault("attachments", {})[sent] = asdict(value) | {"proxy_url": value.url}
    for depth, word in enumerate(reversed(inner)):
        nested = [{"name": word, "type": 2 if depth else 1, "options": nested}]
    return {"id": "1", "name": name, "type": 1, "options": nested, "resolved": resolved}


def error(rejected: Rejected) -> Json:
    limit = {"retry_after": rejected.retry_after, "global": False} if rejected.retry_after else {}
    return {"code": rejected.code, "message": str(rejected)} | limit
