"""`highcard doctor --channel`: try, in a real channel, each thing that the bot asks of Discord."""

import io
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import NO_ACCESS, ChannelKind, invite_link, kind_of
from bot.relay.fight_messages import TOO_MANY_PINS
from bot.relay.fight_threads import create_thread, why_no_thread
from bot.rules.cards import DECK
from bot.ui import troubles
from bot.ui.card_style import emoji_name
from bot.ui.reply import button, embed, view_of

Say = Callable[[str, str, str], None]  # a verdict, a subject, and what was found
_TEXT = "highcard doctor is trying this channel, and will delete this message."
_IN_A_CHANNEL = "Grant the bot {} in this channel's settings, under Permissions."


class _Failed(Exception):
    """The message says how to mend it."""


class _Trial:
    def __init__(self, client: discord.Client, channel: discord.abc.Messageable, say: Say) -> None:
        self._client, self._channel, self._say = client, channel, say
        self._posted: list[discord.Message] = []
        self._thread: discord.Thread | None = None
        self._pinned = False
        self.passed = True

    async def _try(self, subject: str, step: Callable[[], Awaitable[str]], needs: str) -> bool:
        try:
            self._say("ok", subject, await step())
            return True
        except _Failed as failure:
            advice = str(failure)
        except discord.Forbidden as error:
            shut_out = kind_of(self._channel) is ChannelKind.PRIVATE_THREAD and error.code == NO_ACCESS
            advice = troubles.MENTION_THE_BOT if shut_out else _IN_A_CHANNEL.format(needs)
        except UNREACHABLE as error:
            advice = f"It did not work: {' '.join(str(error).split())[:200]}"
        self._say("FAIL", subject, advice)
        self.passed = False
        return False

    async def run(self) -> None:
        kind = kind_of(self._channel)
        sending = {ChannelKind.TEXT: "Send Messages", ChannelKind.VOICE: "Connect and Send Messages"}.get(
            kind, "Send Messages in Threads"
        )
        if not await self._try("message", self._message, sending):
            return
        try:
            await self._try("embed", self._embed, "Embed Links")
            await self._try("emoji", self._emoji, sending)
            await self._try("controls", self._controls, sending)
            await self._try("edit", self._edit, sending)
            await self._try("file", self._file, "Attach Files")
            if kind is ChannelKind.VOICE:
                self._say("skip", "pin", troubles.VOICE_CHAT)
            else:
                await self._try("pin", self._pin, "Pin Messages and Read Message History")
            if isinstance(self._channel, discord.TextChannel):
                await self._try("thread", self._open_thread, "Send Messages in Threads")
            else:
                self._say("skip", "thread", "This kind of channel has none, so a fight runs in it.")
        finally:
            await self._try("tidying", self._tidy, "Read Message History")

    async def _keep(self, sending: Awaitable[discord.Message]) -> discord.Message:
        self._posted.append(await sending)
        return self._posted[-1]

    async def _message(self) -> str:
        await self._keep(self._channel.send(_TEXT, silent=True))
        return "The bot can post here."

    async def _embed(self) -> str:
        emoji = await self._client.fetch_application_emojis()
        hand = embed("A hand", " ".join(map(str, emoji[:5])) or "No cards yet")
        if not (await self._keep(self._channel.send(_TEXT, embed=hand, silent=True))).embeds:
            raise _Failed(_IN_A_CHANNEL.format("Embed Links"))
        return "The tracker can be shown in full."

    async def _emoji(self) -> str:
        emoji = {face.name: str(face) for face in await self._client.fetch_application_emojis()}
        faces = [emoji[emoji_name(card)] for card in DECK if emoji_name(card) in emoji]
        if len(faces) < len(DECK):
            raise _Failed(
                f"Only {len(faces)} of the {len(DECK)} card faces are uploaded, so the rest show as text. "
                "Start the bot and leave it running: it uploads them, and its log says if it can't."
            )
        # Discord turns an emoji that it will not draw into its bare name.
        if faces[0] not in (await self._keep(self._channel.send(f"{_TEXT} {faces[0]}", silent=True))).content:
            raise _Failed("Discord would not draw a card here. /table settings cards:text does without them.")
        return f"All {len(DECK)} card faces are uploaded, and Discord takes them here."

    async def _controls(self) -> str:
        # Disabled, since nothing would answer a tap.
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
            custom_id="trial-menu", options=[discord.SelectOption(label="A target")], disabled=True
        )
        view = view_of([[menu], [button("Next", "trial-button", enabled=False)]])
        if len((await self._keep(self._channel.send(_TEXT, view=view, silent=True))).components) != 2:
            raise _Failed("Discord dropped a menu or a button. Typed commands do all that they do.")
        return "A menu and a button were posted."

    async def _edit(self) -> str:
        await self._posted[0].edit(content=f"{_TEXT} It has been edited.")
        return "The tracker can be kept up to date."

    async def _file(self) -> str:
        file = discord.File(io.BytesIO(_TEXT.encode()), "trial.txt")
        await self._keep(self._channel.send(_TEXT, file=file, silent=True))
        return "Exports can be sent."

    async def _pin(self) -> str:
        try:
            await self._posted[0].pin()
        except discord.HTTPException as error:
            if error.code == TOO_MANY_PINS:
                raise _Failed("This channel is at Discord's limit of pins. Unpin one.") from None
            raise
        self._pinned = True
        return "The tracker can be pinned."

    async def _open_thread(self) -> str:
        assert isinstance(self._channel, discord.TextChannel)
        try:
            self._thread = await create_thread(self._channel, "highcard doctor")
        except UNREACHABLE as error:
            raise _Failed(why_no_thread(error)) from None
        await self._keep(self._thread.send(_TEXT, silent=True))
        return "Each fight can have its own."

    async def _tidy(self) -> str:
        left = 0
        for message in self._posted:
            left += not await _deleted(message)
        closed = await self._close_thread()
        if self._pinned or self._thread:
            # Discord announces a pin and a thread. A running bot's own notices must stay.
            ours = {self._posted[0].id, self._thread.id if self._thread else 0}
            async for notice in self._channel.history(after=self._posted[0], limit=50):
                about = notice.reference
                if notice.is_system() and about and ours & {about.message_id, about.channel_id}:
                    left += not await _deleted(notice)
        if left:
            raise _Failed(f"{left} of the trial's messages could not be deleted. Delete them by hand.")
        return f"The trial's messages are deleted.{closed}"

    async def _close_thread(self) -> str:
        if self._thread is None or await _deleted(self._thread):
            return ""
        with suppress(*UNREACHABLE):
            await self._thread.edit(archived=True)
            return (
                " Its empty thread is closed, as deleting one takes Manage Threads, which play never needs."
            )
        return ' Its empty thread, "highcard doctor", is left for you to delete.'


async def _deleted(made: discord.Message | discord.Thread) -> bool:
    try:
        await made.delete()
    except UNREACHABLE as error:
        return isinstance(error, discord.NotFound)
    return True


async def try_channel(client: discord.Client, channel_id: int, say: Say) -> bool:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound:
        advice = "No channel has that id. Right-click the channel, choose Copy Link, and give that."
    except discord.Forbidden:
        advice = (
            "The bot can't see it. Grant it View Channel there; in a private thread, mention the bot; and if "
            f"it is not in the server's member list, add it with {invite_link(client.application_id or 0)}"
        )
    except UNREACHABLE:
        advice = "Discord did not answer properly. Try again."
    else:
        if isinstance(channel, discord.abc.Messageable):
            say("ok", "channel", f"The bot can see {channel}.")
            trial = _Trial(client, channel, say)
            await trial.run()
            return trial.passed
        advice = f"{channel} holds no messages of its own. Give a channel or a post inside it."
    say("FAIL", "channel", advice)
    return False
