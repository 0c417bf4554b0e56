"""What the bot says when Discord will not do something, with the way to mend it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.parsing.tidying import quoted
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.text import clip, safe

NO_THREAD = "The bot could not open a thread."
THREAD_FORBIDDEN = f"{NO_THREAD} Please grant it Create Public Threads and Send Messages in Threads."
TOO_MANY_THREADS = f"{NO_THREAD} This server is at Discord's limit of active threads, so close some."
THREAD_NAME_BLOCKED = f"{NO_THREAD} This server's AutoMod blocked its name, so try another next time."
FIGHT_DROPPED = "This channel has a fight already, so the new one was dropped."

PLAIN_TRACKER = "The tracker is plain text, because the bot lacks Embed Links here. Please grant it."
PIN_FORBIDDEN = "The tracker is not pinned, because the bot lacks Pin Messages here. Please grant it."
TOO_MANY_PINS = "The tracker is not pinned, because this channel is at Discord's limit of pins. Unpin one."
LOCKED = "This thread is locked. Unlock it, or use /initiative show in its channel."

NO_TRACKER = "The bot can't post the tracker here."
MEANWHILE = "Until then, /initiative show gives the tracker."
GRANT_VIEW = "It can't see this channel. Please grant it View Channel here."
GRANT_POSTING = "Please grant it View Channel, Send Messages, Send Messages in Threads and Embed Links."
GRANT_VOICE = "Please grant it View Channel, Connect, Send Messages and Embed Links."
MENTION_THE_BOT = "Mention the bot in this thread: it can't post in a private thread until someone does."
THREAD_UNSEEN = (
    "The bot is not a member of this server, so it can't tell whose deck this thread uses. "
    "Play in the channel; /table doctor has the link that adds the bot."
)
VOICE_CHAT = "A voice channel's chat has no threads or pins, so a fight runs here with its tracker unpinned."


def grant(permissions: list[str]) -> str:
    return f"Please grant it {' and '.join(permissions)}."


def not_a_member(invite_link: str) -> str:
    return (
        "This server has the bot's commands, but the bot is not a member, so it can't open threads or keep a "
        f"tracker. Someone with Manage Server can [add it](<{invite_link}>); the tables stay as they are."
    )


def discords_fault(failure: str, code: int | None) -> str:
    return f"{failure} " + (f"Discord gave error {code}." if code else "Discord did not answer properly.")


def not_pinned(code: int) -> str:
    return discords_fault("The tracker could not be pinned.", code) + " Pin it by hand."


def posted_instead(reply: Reply, name: str) -> Reply:
    """Add whose command a reply answers, since an ordinary message does not show that."""
    note = f"-# For {safe(name)}. Discord lost the reply, but this did happen."
    return replace(reply, content=clip("\n".join(filter(None, [reply.content, note])), 2000))


def doctor(missing: Mapping[str, str], obstacles: Sequence[str] = (), notes: Sequence[str] = ()) -> Reply:
    """Answer /table doctor. `missing` gives what each missing permission is needed for."""
    lines = [f"**{name}**: {needed_for}" for name, needed_for in missing.items()]
    title, colour = "The bot has every permission it needs here", GREEN
    if missing:
        lines.append("\nGrant them to the bot's role in this channel's settings, under Permissions.")
        title, colour = "Missing permissions", RED
    elif obstacles:
        title, colour = "The bot can't post here", RED
    return Reply([embed(title, "\n".join([*lines, *obstacles, *notes]), colour=colour)], private=True)


def stray_secrecy(name: str, text: str, option: str) -> str:
    return (
        f"Should that be {option}? Nothing was done, because all of {quoted(text)} came as {name}. "
        f"Send it again with the option {option}:True, or {option}:False to play it in the open."
    )
