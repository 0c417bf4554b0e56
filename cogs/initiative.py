"""/initiative, and the tracker's buttons."""

import time
from collections.abc import Callable
from functools import cached_property, partial

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.game.creatures.creature_suggestions import hidden_npcs, saved_npcs
from bot.game.fights import fight_views, joining, matchups, nudges, start_and_end, taking_turns
from bot.game.fights.taking_turns import Control
from bot.relay import simulations
from bot.relay.admission import name_of
from bot.relay.cog import TableCog, on_tap
from bot.relay.command_options import (
    ANYONE,
    NPC_FIGURES,
    OWN_CHARACTER,
    ArmourSave,
    HitPoints,
    Modifier,
    Opt,
    Reduction,
    options,
)
from bot.relay.fight_threads import start_fight
from bot.rules.errors import Invalid
from bot.rules.fights.fight import MAX_COMBATANTS
from bot.ui.fights import tracker_message
from bot.ui.results import message_for
from bot.ui.taps import DelayTap, ForecastTap, SquadTap, Tap


class Initiative(TableCog):
    group = app_commands.Group(name="initiative", description="Run a fight")

    @cached_property
    def _forecasts(self) -> "simulations.Forecasts":
        return simulations.Forecasts(self.relay)

    @group.command(description="GM: start a fight in a new thread, or in this one")
    @options(name="The fight's name, which is also its thread's")
    async def start(self, interaction: Interaction, name: str | None = None) -> None:
        async with self.relay.call(interaction) as call:
            await start_fight(call, name)

    @group.command(description="Join the fight, with your character if you have one")
    @options(
        bonus="A modifier to initiative, on top of any from the sheet",
        actor=Opt("Join as another of your characters", OWN_CHARACTER),
    )
    async def join(self, interaction: Interaction, bonus: Modifier = 0, actor: str | None = None) -> None:
        await self.act(interaction, partial(joining.join, bonus=bonus, name=actor))

    @group.command(description="GM: add NPCs to the fight")
    @options(
        name=Opt("A new NPC's name, a saved one's, or one from the bestiary", saved_npcs),
        count="How many; they are numbered",
        hidden="Only GMs see them, until they attack or are revealed",
        group="They share one initiative hand and one turn",
        keep="Also save this NPC, to add by name later",
        player="Give them to this player, as a squad that they play",
        **NPC_FIGURES,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        count: app_commands.Range[int, 1, MAX_COMBATANTS] = 1,
        bonus: Modifier | None = None,
        ac: str | None = None,
        hp: HitPoints | None = None,
        attack: Modifier | None = None,
        weapon: str | None = None,
        hidden: bool = False,
        group: bool = False,
        saves: Modifier | None = None,
        keep: bool = False,
        dr: Reduction | None = None,
        armour_save: ArmourSave | None = None,
        player: User | None = None,
    ) -> None:
        figures = npcs.NpcFigures(bonus, ac, hp, attack, weapon, saves, dr, armour_save)
        play = partial(
            joining.add, name=name, figures=figures, count=count, hidden=hidden, group=group, keep=keep
        )
        async with self.relay.call(interaction, private=True) as call:
            if player and player.bot:
                raise Invalid("A bot can't play a squad. Pick a person for player, or leave it out.")
            await call.show(await call.act(partial(play, player=player and Who(name_of(player), player.id))))

    @group.command(description="GM: deal everyone a hand, and begin round 1")
    async def deal(self, interaction: Interaction) -> None:
        await self.act(interaction, fight_views.deal_and_show)

    @group.command(description="End the current turn")
    async def next(self, interaction: Interaction) -> None:
        await self.act(interaction, taking_turns.next_turn)

    @group.command(description="Spend your turn to go first next round")
    async def refocus(self, interaction: Interaction) -> None:
        await self.act(interaction, taking_turns.refocus)

    @group.command(description="Put off your turn, and step in after someone else's")
    async def delay(self, interaction: Interaction) -> None:
        await self.act(interaction, taking_turns.delay)

    @group.command(description="GM: go back one turn")
    async def back(self, interaction: Interaction) -> None:
        await self.act(interaction, taking_turns.back)

    @group.command(description="Show the order and bring back the turn's controls")
    @options(full="Show it in private, with NPCs' hit points for a GM, or a squad's for its player")
    async def show(self, interaction: Interaction, full: bool = False) -> None:
        if full:
            await self.read(interaction, fight_views.full_view, private=True)
            return
        async with self.relay.call(interaction) as call:
            done = await call.read(fight_views.show)
            await call.show(done, tracker_message.shown(done.result, call.style_of(done)))
            if done.fight_id:
                self.relay.trackers.check(done.fight_id)

    @group.command(description="GM: the players' chance of winning this fight or a planned one, in private")
    @options(
        against=Opt(
            "Saved or bestiary creatures to try, such as Silvertip Grizzly, 5 Road Agents",
            matchups.suggest_foes,
        )
    )
    async def odds(self, interaction: Interaction, against: str | None = None) -> None:
        if against is None:
            await self._forecast(interaction, matchups.of_fight)
        else:
            await self._forecast(interaction, partial(matchups.against_typed, text=against))

    async def _forecast(self, interaction: Interaction, matchup: Callable[[Scene], matchups.Matchup]) -> None:
        asked_at = time.perf_counter()
        async with self.relay.call(interaction, private=True) as call:
            done = await call.read(matchup)
            assert call.caller is not None
            forecast = await self._forecasts.play(done.result, call.caller.table_id, asked_at)
            await call.show(done, message_for(forecast, call.style_of(done)))

    @group.command(description="GM: ping whoever is up once, after a wait")
    @options(hours="How long to wait; 0 turns it off", minutes="Added to the hours")
    async def nudge(
        self,
        interaction: Interaction,
        hours: app_commands.Range[int, 0, nudges.MAX_HOURS] | None = None,
        minutes: app_commands.Range[int, 0, nudges.MAX_MINUTES] | None = None,
    ) -> None:
        await self.act(interaction, partial(nudges.set_wait, hours=hours, minutes=minutes))

    @group.command(description="Leave the fight; a GM can take anyone out")
    @options(who=Opt("Names with commas between", ANYONE))
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.act(interaction, partial(joining.remove, names=who), private=True)

    @group.command(description="GM: bring a hidden NPC into view")
    @options(who=Opt("A hidden NPC", hidden_npcs))
    async def reveal(self, interaction: Interaction, who: str) -> None:
        await self.act(interaction, partial(joining.reveal, names=who), private=True)

    @group.command(description="GM: end the fight and post a recap")
    async def end(self, interaction: Interaction) -> None:
        await self.act(interaction, start_and_end.end)

    @on_tap(Tap.JOIN)
    async def tap_join(self, interaction: Interaction, fight_id: int) -> None:
        await self.act(interaction, partial(joining.join, control=Control(fight_id)))

    @on_tap(Tap.DEAL)
    async def tap_deal(self, interaction: Interaction, fight_id: int) -> None:
        await self.act(interaction, partial(fight_views.deal_and_show, control=Control(fight_id)))

    @on_tap(Tap.END_FIGHT)
    async def tap_end(self, interaction: Interaction, fight_id: int) -> None:
        await self.act(interaction, partial(start_and_end.end, control=Control(fight_id)))

    @on_tap(Tap.GM_VIEW)
    async def tap_gm_view(self, interaction: Interaction, fight_id: int) -> None:
        await self.read(
            interaction, partial(fight_views.gm_view, control=Control(fight_id)), tracker_message.gm_view
        )

    @on_tap(SquadTap.MY_SQUAD)
    async def tap_my_squad(self, interaction: Interaction, fight_id: int) -> None:
        await self.read(interaction, partial(fight_views.own_squad, control=Control(fight_id)))

    @on_tap(DelayTap.STEP_IN)
    async def tap_step_in(
        self, interaction: Interaction, fight_id: int, slot: int = 0, round_: int = 0
    ) -> None:
        delay = (slot, round_) if slot else None
        await self.act(interaction, partial(taking_turns.step_in, control=Control(fight_id), delay=delay))

    @on_tap(ForecastTap.FORECAST)
    async def tap_forecast(self, interaction: Interaction, fight_id: int, tuned: int) -> None:
        matchup = partial(matchups.of_fight, control=Control(fight_id), tuned=bool(tuned))
        await self._forecast(interaction, matchup)

    @on_tap(ForecastTap.AGAINST)
    async def tap_against(self, interaction: Interaction, tuned: int, *foes: int) -> None:
        await self._forecast(interaction, partial(matchups.against_tapped, numbers=foes, tuned=bool(tuned)))

    @on_tap(Tap.MOVE_FIGHT)
    async def tap_move(self, interaction: Interaction, fight_id: int) -> None:
        await self.act(interaction, partial(start_and_end.bring_here, fight_id=fight_id))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Initiative(client))
