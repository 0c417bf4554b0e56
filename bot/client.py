"""The Discord client."""

import asyncio
import logging
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot import starting
from bot.relay import emoji, sweeper
from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import invite_link
from bot.relay.clock import Clock
from bot.relay.cog import relay_of, route_tap
from bot.relay.double_taps import REACTION_SECONDS, DoubleTaps
from bot.relay.hub import Relay
from bot.rules.errors import Stale
from bot.settings import Settings
from bot.store.database import Database
from bot.ui.command_mentions import MENTIONS
from bot.ui.text import count

log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.ask",
    "cogs.attack",
    "cogs.blackjack_save",
    "cogs.character",
    "cogs.check",
    "cogs.deck_commands",
    "cogs.downtime",
    "cogs.health",
    "cogs.help",
    "cogs.history_commands",
    "cogs.initiative",
    "cogs.npc",
    "cogs.odds",
    "cogs.paste",
    "cogs.power",
    "cogs.privacy_commands",
    "cogs.roll",
    "cogs.sheet",
    "cogs.table_commands",
    "cogs.turn",
    "cogs.weapon",
)
# Discord allows a channel about five edits in five seconds.
_PAUSE_SECONDS = 2.0
_REGISTER_WAIT_SECONDS, _REGISTER_RETRY_SECONDS = 2.0, 300
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _CommandTree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        is_typing = interaction.type is discord.InteractionType.autocomplete
        return is_typing or relay_of(interaction.client).is_new(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answer whatever went wrong before a cog was reached."""
        async with relay_of(interaction.client).call(interaction):
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Stale(
                    "That command has changed since your Discord loaded it. Restart Discord and try again."
                )
            raise error


class Highcard(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        rng: Random | None = None,
        pause: float = _PAUSE_SECONDS,
        reaction: float = REACTION_SECONDS,
    ) -> None:
        clock = Clock()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_CommandTree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # In a group DM, no one could be told from the GM.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            max_messages=None,
            http_trace=clock.check_at_login(),
            enable_debug_events=True,  # for on_socket_raw_receive
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids),
        )
        self._settings = settings
        self.db = Database(settings.database_path)
        self.relay = Relay(
            self, self.db, rng or SystemRandom(), clock, per_minute=settings.commands_per_minute, pause=pause
        )
        self.double_taps = DoubleTaps(reaction)
        # Commands and emoji belong to the whole application, so one process looks after them.
        self._leads = 0 in settings.shard_ids

    async def setup_hook(self) -> None:
        await self.db.open()
        await starting.take_up(self.db, self._settings, self.application_id or 0)
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        # Discord keeps the commands of the last start, so play need not wait long for this.
        registering = self.relay.background.start(self._register_commands())
        if self._leads:
            await asyncio.wait([registering], timeout=_REGISTER_WAIT_SECONDS)
        self.relay.background.start(emoji.keep_stocked(self, self.relay.emoji, upload=self._leads))
        self.relay.background.start(sweeper.sweep_daily(self, self.db, self.relay.clock))
        await self.relay.trackers.catch_up()
        log.info("invite the bot with %s", invite_link(self.application_id or 0))

    async def _register_commands(self) -> None:
        while True:
            try:
                known = await (self.tree.sync() if self._leads else self.tree.fetch_commands())
                self.relay.commands.update({command.name: command.id for command in known})
                self._learn_mentions()
                # A process that does not lead may have started before the one that does.
                if all(command.name in self.relay.commands for command in self.tree.get_commands()):
                    return
            except app_commands.CommandSyncFailure:
                raise  # a bug in a command, which waiting will not mend
            except UNREACHABLE as error:
                log.warning(
                    "commands not registered; trying again in %d s: %s", _REGISTER_RETRY_SECONDS, error
                )
            await asyncio.sleep(_REGISTER_RETRY_SECONDS)

    def _learn_mentions(self) -> None:
        """Have messages name commands as mentions. A subcommand goes by its group's id."""
        ids = {}
        for command in self.tree.walk_commands():
            top_name = (command.root_parent or command).name
            if isinstance(command, app_commands.Command) and top_name in self.relay.commands:
                ids[command.qualified_name] = self.relay.commands[top_name]
        MENTIONS.learn(ids)

    async def close(self) -> None:
        try:
            await self.relay.close()
            await super().close()
        finally:
            await self.db.close()

    async def on_ready(self) -> None:
        log.info("ready as %s in %s", self.user, count(len(self.guilds), "server"))

    async def on_socket_raw_receive(self, gateway_text: str) -> None:
        self.relay.uncached_roles.note(gateway_text)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _TAPS or not self.relay.is_new(interaction):
            return
        if self.double_taps.is_second_half(interaction):
            # Left unanswered, it would show as a failure.
            async with self.relay.call(interaction) as call:
                call.answering.defer()
            return
        with self.double_taps.answering(interaction):
            await route_tap(interaction)

    async def _lose(self, guild_id: int, channel_id: int | None = None) -> None:
        await sweeper.mark_gone(self.db, guild_id, channel_id, max(self.relay.clock.bounds()))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lose(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.relay.trackers.lose_thread(thread.thread_id)
        await self._lose(thread.guild_id, thread.thread_id)
