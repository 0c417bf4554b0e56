"""The controls and forms of a character's sheet."""

from collections.abc import Callable
from functools import partial

import discord
from discord import Interaction
from discord.ext import commands

from bot.game.action import Play
from bot.game.core.scene import Scene
from bot.game.creatures import player_characters, sheet_forms, sheet_play
from bot.game.fights import typed_attacks
from bot.relay.cog import TableCog, chosen, filled_in, on_tap
from bot.rules.fights.fight import Setup
from bot.store.character_rows import Character
from bot.ui.creatures import character_messages, sheet_controls
from bot.ui.taps import SheetTap


def _attack(scene: Scene, character_id: int, target: str, weapon: str | None = None) -> object:
    name = sheet_play.acting_name(scene, character_id)
    return typed_attacks.attack(scene, Setup(), target=target, weapon=weapon, actor_name=name)


class Sheets(TableCog):
    async def _play(self, interaction: Interaction, character_id: int, play: Play[object]) -> None:
        """The sheet is drawn again first, which renews its figures and clears the pick from its menu."""
        views: list[player_characters.SheetView] = []

        def play_and_view(scene: Scene) -> object:
            result = play(scene)
            views.append(player_characters.view(scene, sheet_play.own_character(scene, character_id)))
            return result

        async with self.relay.call(interaction) as call:
            done = await call.act(play_and_view)
            if interaction.message:
                redrawn = character_messages.sheet(views[-1], call.style_of(done))
                redrawn.private = interaction.message.flags.ephemeral
                await call.send(redrawn, in_place=True)
            await call.show(done)

    async def _open(
        self, interaction: Interaction, character_id: int, form: Callable[[Character], discord.ui.Modal]
    ) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.read(partial(sheet_play.own_character, character_id=character_id))
            await call.open_form(form(done.result))

    @on_tap(SheetTap.ROLL)
    async def roll(self, interaction: Interaction, character_id: int, _menu: int) -> None:
        play = partial(sheet_play.roll, character_id=character_id, using=chosen(interaction)[0])
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.CHECK)
    async def open_check(self, interaction: Interaction, character_id: int) -> None:
        await self._open(interaction, character_id, sheet_controls.check_form)

    @on_tap(SheetTap.CHECKED)
    async def check(self, interaction: Interaction, character_id: int) -> None:
        answers = filled_in(interaction)
        using, dc = answers["using"], answers.get("dc", "").strip() or None
        play = partial(sheet_play.typed_check, character_id=character_id, text=using, dc=dc)
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.TARGET)
    async def strike(self, interaction: Interaction, character_id: int, fight_id: int) -> None:
        def play(scene: Scene) -> object:
            return _attack(scene, character_id, sheet_play.target_name(scene, fight_id, picked))

        picked = int(chosen(interaction)[0])
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.ATTACK)
    async def open_attack(self, interaction: Interaction, character_id: int) -> None:
        await self._open(interaction, character_id, sheet_controls.attack_form)

    @on_tap(SheetTap.ATTACKED)
    async def attack(self, interaction: Interaction, character_id: int) -> None:
        answers = filled_in(interaction)
        target, weapon = answers["target"], answers.get("weapon", "").strip() or None
        play = partial(_attack, character_id=character_id, target=target, weapon=weapon)
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.SPEND)
    async def spend(self, interaction: Interaction, character_id: int) -> None:
        play = partial(sheet_play.spend, character_id=character_id, counter=chosen(interaction)[0])
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.EDIT)
    async def open_edit(self, interaction: Interaction, character_id: int, form: int) -> None:
        await self._open(
            interaction,
            character_id,
            lambda character: sheet_controls.edit_form(
                sheet_forms.filled(character, sheet_forms.SheetForm(form))
            ),
        )

    @on_tap(SheetTap.EDITED)
    async def edit(self, interaction: Interaction, character_id: int, form: int, *checksums: int) -> None:
        def play(scene: Scene) -> object:
            return sheet_forms.submit(
                scene, character_id, sheet_forms.SheetForm(form), checksums, filled_in(interaction)
            )

        await self._play(interaction, character_id, play)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Sheets(client))
