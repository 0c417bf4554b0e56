"""The controls and forms of a character's sheet."""

from collections.abc import Callable
from functools import partial

import discord
from discord import Interaction
from discord.ext import commands

from bot.game.action import Done, Play
from bot.game.core.scene import Scene
from bot.game.creatures import level_form, player_characters, sheet_play, text_editing
from bot.game.creatures.power_menus import PowerPick
from bot.game.creatures.sheet_views import SheetAddress, SheetSource, SheetView
from bot.game.fights import typed_attacks, using_powers
from bot.relay.call import Call
from bot.relay.cog import TableCog, chosen, on_tap
from bot.relay.refused_forms import filled_in
from bot.rules.fights.fight import Setup
from bot.rules.stat_blocks.form_fields import join_fields
from bot.store.character_rows import Character
from bot.ui.creatures import sheet_controls, sheet_messages
from bot.ui.forms import boxes_of
from bot.ui.power_controls import read_power_choice
from bot.ui.taps import SheetTap, Tap


def _attack(scene: Scene, character_id: int, target: str, weapon: str | None = None) -> object:
    name = sheet_play.acting_name(scene, character_id)
    return typed_attacks.attack(scene, Setup(), target=target, weapon=weapon, actor_name=name)


class Sheets(TableCog):
    @on_tap(Tap.REOPEN)
    async def reopen_form(self, interaction: Interaction, refused_id: int) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.open_form(self.relay.refused_forms.reopen(interaction.user.id, refused_id))

    async def _play(self, interaction: Interaction, character_id: int, play: Play[object]) -> None:
        """Play an action from a sheet, and redraw the sheet first, which also clears its menu's pick."""
        views: list[SheetView] = []

        def play_and_view(scene: Scene) -> object:
            result = play(scene)
            views.append(player_characters.view(scene, sheet_play.own_character(scene, character_id)))
            return result

        async with self.relay.call(interaction) as call:
            done = await call.act(play_and_view)
            await self._redraw(call, done, views[-1])
            await call.show(done)

    async def _redraw(self, call: Call, done: Done[object], view: SheetView) -> None:
        if message := call.interaction.message:
            redrawn = sheet_messages.sheet(view, call.style_of(done))
            redrawn.private = message.flags.ephemeral
            await call.send(redrawn, in_place=True)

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

    @on_tap(SheetTap.POWER)
    async def pick_power(self, interaction: Interaction, character_id: int) -> None:
        power = read_power_choice(chosen(interaction)[0])
        if isinstance(power, PowerPick):
            async with self.relay.call(interaction) as call:
                done = await call.read(
                    partial(using_powers.show_on_sheet, character_id=character_id, pick=power)
                )
                await self._redraw(call, done, done.result)
        elif power:
            play = partial(using_powers.use_from_sheet, character_id=character_id, key=power)
            await self._play(interaction, character_id, play)

    @on_tap(SheetTap.POWER_AT)
    async def use_power(self, interaction: Interaction, character_id: int, key: int) -> None:
        play = partial(
            using_powers.use_from_sheet, character_id=character_id, key=key, values=chosen(interaction)
        )
        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.EDIT)
    async def open_edit(self, interaction: Interaction, character_id: int, form: int) -> None:
        if form == level_form.LEVEL_FORM:
            await self._open(interaction, character_id, sheet_controls.level_form)
        else:
            await self.open_text(interaction, *SheetAddress(SheetSource.CHARACTER, character_id).numbers)

    @on_tap(SheetTap.EDITED)
    async def edit(self, interaction: Interaction, character_id: int, form: int, *checksums: int) -> None:
        def play(scene: Scene) -> object:
            return level_form.submit(scene, character_id, form, checksums, filled_in(interaction))

        await self._play(interaction, character_id, play)

    @on_tap(SheetTap.WHOLE)
    async def show_whole(
        self, interaction: Interaction, source: int, creature_id: int, fight_id: int
    ) -> None:
        play = partial(text_editing.view_at, address=SheetAddress.of(source, creature_id, fight_id))
        await self.read(interaction, play, sheet_messages.whole_sheet, private=True)

    @on_tap(SheetTap.TEXT)
    async def open_text(self, interaction: Interaction, source: int, creature_id: int, fight_id: int) -> None:
        address = SheetAddress.of(source, creature_id, fight_id)
        async with self.relay.call(interaction, private=True) as call:
            done = await call.read(partial(text_editing.print_sheet, address=address))
            await call.open_form(sheet_controls.text_form(done.result))

    @on_tap(SheetTap.TEXT_TYPED)
    async def preview_text(
        self, interaction: Interaction, source: int, creature_id: int, fight_id: int, checksum: int
    ) -> None:
        address = SheetAddress.of(source, creature_id, fight_id)
        text = join_fields(boxes_of(filled_in(interaction)))
        async with self.relay.call(interaction, private=True) as call:
            # On the reader's thread, so that neither the event loop nor the one writer waits for it.
            typed = (await call.read(lambda _: text_editing.read(text))).result
            done = await call.act(
                partial(text_editing.preview, address=address, opened_with=checksum, text=text, typed=typed)
            )
            await call.show(done)

    @on_tap(SheetTap.AMEND)
    async def amend_text(self, interaction: Interaction, edit_id: int) -> None:
        async with self.relay.call(interaction, private=True) as call:
            done = await call.read(partial(text_editing.print_preview, edit_id=edit_id))
            await call.open_form(sheet_controls.text_form(done.result))

    @on_tap(SheetTap.SAVE)
    async def save_text(self, interaction: Interaction, edit_id: int, step: int) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.close_question(await call.act(partial(text_editing.save, edit_id=edit_id, step=step)))

    @on_tap(SheetTap.DISCARD)
    async def discard_text(self, interaction: Interaction, edit_id: int) -> None:
        await self.act(
            interaction, partial(text_editing.discard, edit_id=edit_id), private=True, in_place=True
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Sheets(client))
