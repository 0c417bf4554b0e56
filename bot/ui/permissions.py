"""What the bot may not do in a channel."""

from collections.abc import Mapping, Sequence

from bot.ui.reply import GREEN, RED, Reply, embed


def doctor(missing: Mapping[str, str], obstacles: Sequence[str] = (), notes: Sequence[str] = ()) -> Reply:
    lines = [f"**{name}**: {needed_for}" for name, needed_for in missing.items()]
    title, colour = "The bot has every permission it needs here", GREEN
    if missing:
        lines.append("\nGrant them to the bot's role in this channel's settings, under Permissions.")
        title, colour = "Missing permissions", RED
    elif obstacles:
        title, colour = "The bot can't post here", RED
    return Reply([embed(title, "\n".join([*lines, *obstacles, *notes]), colour=colour)], private=True)
