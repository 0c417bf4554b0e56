"""The controls on a turn's message."""

from functools import partial

from discord import Interaction
from discord.ext import commands

from bot.play import turn_taps, turns
from bot.play.turns import Control
from bot.relay.cog import TableCog, chosen, on_tap, tapped
from bot.rules.fight import Mode
from bot.ui.framing import nothing, notice
from bot.ui.gunfire import gunfire
from bot.ui.reply import Reply
from bot.ui.taps import Tap

_MODES = {
    Tap.FIRE: Mode.SINGLE,
    Tap.BURST: Mode.BURST,
    Tap.BLAST: Mode.BLAST,
    Tap.SUPPRESS: Mode.SUPPRESS,
    Tap.SPREAD_FIRE: Mode.SPREAD,
}


def _targets(interaction: Interaction) -> list[int]:
    return [int(value) for value in chosen(interaction)]


class Turns(TableCog):
    @on_tap(*_MODES)
    async def fire(self, interaction: Interaction, fight_id: int, step: int) -> None:
        mode = _MODES[tapped(interaction)]
        play = partial(
            turn_taps.fire, control=Control(fight_id, step), mode=mode, target_ids=_targets(interaction)
        )
        await self.act(interaction, play, gunfire)

    @on_tap(Tap.AGAIN)
    async def again(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turn_taps.fire_again, control=Control(fight_id, step)), gunfire)

    @on_tap(Tap.AMBUSH)
    async def ambush(self, interaction: Interaction, fight_id: int, slot: int) -> None:
        play = partial(
            turn_taps.ambush, control=Control(fight_id), slot=slot, target_ids=_targets(interaction)
        )
        await self.act(interaction, play, gunfire)

    @on_tap(Tap.NEXT)
    async def next(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turns.next_turn, control=Control(fight_id, step)), nothing)

    @on_tap(Tap.REFOCUS)
    async def refocus(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turns.refocus, control=Control(fight_id, step)), notice)

    @on_tap(Tap.SWITCH)
    async def switch(self, interaction: Interaction, fight_id: int, step: int) -> None:
        play = partial(
            turn_taps.switch_weapon, control=Control(fight_id, step), choice=chosen(interaction)[0]
        )
        await self.act(interaction, play, notice)

    @on_tap(Tap.REPAIR)
    async def repair(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turn_taps.repair, control=Control(fight_id, step)), notice)

    @on_tap(Tap.TARGETS)
    async def more_targets(self, interaction: Interaction, fight_id: int, step: int, page: int) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.look(partial(turn_taps.show_controls, control=Control(fight_id, step)))
            message = interaction.message
            same = Reply(message.embeds, content=message.content) if message else Reply()
            await call.show(done, same, in_place=True, page=page)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Turns(client))
