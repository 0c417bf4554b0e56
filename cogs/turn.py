"""The controls on a turn's message."""

from dataclasses import replace
from functools import partial

from discord import Interaction
from discord.ext import commands

from bot.game.action import Done
from bot.game.creatures.power_menus import PowerPick
from bot.game.fights import taking_turns, tapped_attacks
from bot.game.fights.plans import Plan
from bot.game.fights.taking_turns import Control
from bot.relay.call import Call
from bot.relay.cog import TableCog, chosen, on_tap, tapped, typed
from bot.rules.errors import Stale
from bot.ui.fights.more_menu import MoreChoice, read_pick
from bot.ui.fights.turn_controls import MODES, brought_up_to_date, distance_form
from bot.ui.power_controls import read_power_choice
from bot.ui.taps import Tap, TurnTap


def _targets(interaction: Interaction) -> list[int]:
    return [int(value) for value in chosen(interaction)]


class Turns(TableCog):
    @on_tap(*MODES)
    async def fire(self, interaction: Interaction, fight_id: int, step: int, *plan: int) -> None:
        play = partial(
            tapped_attacks.fire,
            control=Control(fight_id, step),
            mode=MODES[tapped(interaction)],
            target_ids=_targets(interaction),
            plan=Plan.of(plan),
        )
        await self.act(interaction, play)

    @on_tap(Tap.AGAIN)
    async def again(self, interaction: Interaction, fight_id: int, step: int, *plan: int) -> None:
        play = partial(tapped_attacks.fire_again, control=Control(fight_id, step), plan=Plan.of(plan))
        await self.act(interaction, play)

    @on_tap(TurnTap.GO_ON)
    async def go_on(self, interaction: Interaction, fight_id: int, step: int) -> None:
        play = partial(
            tapped_attacks.go_on, control=Control(fight_id, step), target_ids=_targets(interaction)
        )
        await self.act(interaction, play)

    @on_tap(Tap.AMBUSH)
    async def ambush(self, interaction: Interaction, fight_id: int, slot: int) -> None:
        play = partial(
            tapped_attacks.ambush, control=Control(fight_id), slot=slot, target_ids=_targets(interaction)
        )
        await self.act(interaction, play)

    @on_tap(Tap.NEXT)
    async def next(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(taking_turns.next_turn, control=Control(fight_id, step)))

    @on_tap(Tap.REFOCUS)
    async def refocus(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(taking_turns.refocus, control=Control(fight_id, step)))

    @on_tap(Tap.SWITCH)
    async def switch(self, interaction: Interaction, fight_id: int, step: int) -> None:
        play = partial(
            tapped_attacks.switch_weapon, control=Control(fight_id, step), choice=chosen(interaction)[0]
        )
        await self.act(interaction, play)

    @on_tap(Tap.REPAIR)
    async def repair(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(tapped_attacks.repair, control=Control(fight_id, step)))

    @on_tap(TurnTap.RELOAD)
    async def reload(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(tapped_attacks.reload, control=Control(fight_id, step)))

    @on_tap(TurnTap.MORE)
    async def more(self, interaction: Interaction, fight_id: int, step: int) -> None:
        control, value = Control(fight_id, step), chosen(interaction)[0]
        power = read_power_choice(value)
        if isinstance(power, PowerPick):
            async with self.relay.call(interaction) as call:
                done = await call.read(partial(tapped_attacks.show_powers, control=control, pick=power))
                await self._redraw(call, done, power)
        elif power:
            await self.act(interaction, partial(tapped_attacks.use_power, control=control, key=power))
        else:
            await self._choose(interaction, control, value)

    @on_tap(TurnTap.POWER_AT)
    async def use_power(
        self, interaction: Interaction, fight_id: int, step: int, key: int, _page: int
    ) -> None:
        play = partial(
            tapped_attacks.use_power, control=Control(fight_id, step), key=key, values=chosen(interaction)
        )
        await self.act(interaction, play)

    async def _choose(self, interaction: Interaction, control: Control, value: str) -> None:
        pick, plan, weapon = read_pick(value)
        if pick in (MoreChoice.PLAN, MoreChoice.CLEAR):
            await self._show_plan(interaction, control, plan)
        elif pick is MoreChoice.WEAPON:
            await self.act(interaction, partial(tapped_attacks.switch_weapon, control=control, choice=weapon))
        elif pick is MoreChoice.REFOCUS:
            await self.act(interaction, partial(taking_turns.refocus, control=control))
        elif pick is MoreChoice.DELAY:
            await self.act(interaction, partial(taking_turns.delay, control=control))
        else:
            async with self.relay.call(interaction) as call:
                await call.read(partial(taking_turns.whose_turn, control=control))
                await call.open_form(distance_form(control, plan))

    @on_tap(TurnTap.INCHES)
    async def distance(self, interaction: Interaction, fight_id: int, step: int, *plan: int) -> None:
        play = partial(
            tapped_attacks.measure,
            control=Control(fight_id, step),
            plan=Plan.of(plan),
            text=typed(interaction),
        )
        async with self.relay.call(interaction) as call:
            done = await call.read(play)
            await self._redraw(call, done, done.result)

    @on_tap(TurnTap.ADJACENT)
    async def adjacent(self, interaction: Interaction, fight_id: int, step: int, *plan: int) -> None:
        picked = replace(Plan.of(plan), picking_adjacent=False, adjacent_ids=tuple(_targets(interaction)))
        await self._show_plan(interaction, Control(fight_id, step), picked)

    @on_tap(Tap.TARGETS)
    async def more_targets(
        self, interaction: Interaction, fight_id: int, step: int, page: int, *plan: int
    ) -> None:
        await self._show_plan(interaction, Control(fight_id, step), Plan.of(plan), page)

    async def _show_plan(self, interaction: Interaction, control: Control, plan: Plan, page: int = 0) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.read(partial(tapped_attacks.show_controls, control=control))
            await self._redraw(call, done, plan, page)

    async def _redraw(self, call: Call, done: Done[object], plan: Plan | PowerPick, page: int = 0) -> None:
        """Show the plan on the tapped message, which goes on saying what happened."""
        message, turn = call.interaction.message, done.turn
        if message is None or turn is None:
            raise Stale("That turn is over. /initiative show brings up the one under way.")
        if message_id := await call.send(brought_up_to_date(message, turn, plan, page), in_place=True):
            self.relay.trackers.note_controls(turn, message_id)
            call.controls_shown = True


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Turns(client))
