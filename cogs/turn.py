"""The controls on a turn's message."""

from functools import partial

from discord import Interaction
from discord.ext import commands

from bot.game.fights import tapped_attacks, turns
from bot.game.fights.turns import Control
from bot.relay.cog import TableCog, chosen, on_tap, tapped
from bot.rules.fights.fight import Mode
from bot.ui.reply import Reply
from bot.ui.taps import Tap, TapName

_MODES: dict[TapName, Mode] = {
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
            tapped_attacks.fire, control=Control(fight_id, step), mode=mode, target_ids=_targets(interaction)
        )
        await self.act(interaction, play)

    @on_tap(Tap.AGAIN)
    async def again(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(tapped_attacks.fire_again, control=Control(fight_id, step)))

    @on_tap(Tap.AMBUSH)
    async def ambush(self, interaction: Interaction, fight_id: int, slot: int) -> None:
        play = partial(
            tapped_attacks.ambush, control=Control(fight_id), slot=slot, target_ids=_targets(interaction)
        )
        await self.act(interaction, play)

    @on_tap(Tap.NEXT)
    async def next(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turns.next_turn, control=Control(fight_id, step)))

    @on_tap(Tap.REFOCUS)
    async def refocus(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(turns.refocus, control=Control(fight_id, step)))

    @on_tap(Tap.SWITCH)
    async def switch(self, interaction: Interaction, fight_id: int, step: int) -> None:
        play = partial(
            tapped_attacks.switch_weapon, control=Control(fight_id, step), choice=chosen(interaction)[0]
        )
        await self.act(interaction, play)

    @on_tap(Tap.REPAIR)
    async def repair(self, interaction: Interaction, fight_id: int, step: int) -> None:
        await self.act(interaction, partial(tapped_attacks.repair, control=Control(fight_id, step)))

    @on_tap(Tap.TARGETS)
    async def more_targets(self, interaction: Interaction, fight_id: int, step: int, page: int) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.look(partial(tapped_attacks.show_controls, control=Control(fight_id, step)))
            message = interaction.message
            same = Reply(message.embeds, content=message.content) if message else Reply()
            await call.show(done, same, in_place=True, page=page)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Turns(client))
