"""/character, and the menus of a character being made."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from discord import Interaction, Member, app_commands
from discord.ext import commands

from bot.game.campaign import deletions
from bot.game.core.actors import find_own_character
from bot.game.core.caller import PersonOrRole
from bot.game.core.scene import Scene
from bot.game.creatures import character_creation, player_characters, sheet_edits
from bot.game.creatures.character_creation import CharacterDraft
from bot.game.creatures.creature_suggestions import character_names, on_loan
from bot.relay import paste_preview
from bot.relay.admission import name_of
from bot.relay.cog import TableCog, chosen, on_tap, tapped, typed
from bot.relay.command_options import (
    OWN_CHARACTER,
    ArmourSave,
    HitPoints,
    Modifier,
    Opt,
    Reduction,
    Score,
    options,
)
from bot.rules.characters import MAX_LEVEL
from bot.rules.errors import Illegal
from bot.rules.parsing.sheets import read_scores, read_scores_or_none
from bot.ui.creatures import character_messages, sheet_controls
from bot.ui.forms import make_form
from bot.ui.taps import Tap, TapName

_MENU_CHANGES: dict[TapName, Callable[[CharacterDraft, str], CharacterDraft]] = {
    Tap.PLACE_CARD: lambda draft, value: character_creation.with_card_placed(draft, int(value)),
    Tap.BUY_SPREAD: lambda draft, value: character_creation.with_spread(draft, value),
    Tap.FOCUS: lambda draft, value: character_creation.focused_on(draft, int(value)),
    Tap.BUY: lambda draft, value: character_creation.with_score(draft, int(value)),
}

_YOURS = Opt("The character; the one you play unless given", OWN_CHARACTER)


class Characters(TableCog):
    group = app_commands.Group(name="character", description="Make and keep characters")

    @group.command(description="Make a character")
    @options(
        name="The name that it will go by",
        method="random deals six cards; cards is the 54-card point buy; manual copies a sheet",
        scores="10 16 12 10 12 8, or Str 14, Dex 12. With manual, any left out are 10",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        method: Literal["random", "cards", "manual"],
        scores: str | None = None,
        strength: Score | None = None,
        dexterity: Score | None = None,
        constitution: Score | None = None,
        intelligence: Score | None = None,
        wisdom: Score | None = None,
        charisma: Score | None = None,
    ) -> None:
        def play(scene: Scene) -> character_creation.Making:
            one_by_one = sheet_edits.given_scores(
                strength, dexterity, constitution, intelligence, wisdom, charisma
            )
            read = read_scores_or_none if method == "manual" else read_scores
            return character_creation.create(
                scene,
                name,
                character_creation.CreationMethod(method),
                {**(read(scores) if scores else {}), **one_by_one},
            )

        await self.act(interaction, play)

    @group.command(name="import", description="Make a character from a pasted stat block; it previews first")
    @options(
        text="The stat block. Leave it out for a form, which keeps line breaks",
        name="A name to use in place of the stat block's",
    )
    async def import_(
        self, interaction: Interaction, text: str | None = None, name: str | None = None
    ) -> None:
        await paste_preview.paste(self.relay, interaction, text, name, as_character=True)

    @group.command(description="Show a character's sheet, and play from it")
    @options(name=Opt("The character; the one you play unless given", character_names))
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await self.read(interaction, partial(player_characters.show, name=name))

    @group.command(description="Change a character's figures")
    @options(
        name=_YOURS,
        hp="Full hit points; any wounds stay",
        attack="The whole attack bonus, in place of base attack and ability",
        initiative="Initiative bonus",
        fortitude="Fortitude save bonus",
        reflex="Reflex save bonus",
        will="Will save bonus",
        skills="Skills to set or remove: Ride +4, Spot -1, Climb none",
        rename="A new name",
        level="The level; a day of rest heals this many hit points",
        base_attack="Strength or Dexterity is added to it; +6, +11 and +16 each give a further attack",
        dr="Damage reduction, which comes off each weapon hit",
        armour_save="The d6 needed to stop a card-built weapon's hit: usually 4, and 7 for none",
        auto="Figures that should follow the scores again: AC, Reflex",
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str | None = None,
        hp: HitPoints | None = None,
        ac: str | None = None,
        attack: Modifier | None = None,
        initiative: Modifier | None = None,
        fortitude: Modifier | None = None,
        reflex: Modifier | None = None,
        will: Modifier | None = None,
        skills: str | None = None,
        strength: Score | None = None,
        dexterity: Score | None = None,
        constitution: Score | None = None,
        intelligence: Score | None = None,
        wisdom: Score | None = None,
        charisma: Score | None = None,
        rename: str | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] | None = None,
        base_attack: Modifier | None = None,
        dr: Reduction | None = None,
        armour_save: ArmourSave | None = None,
        auto: str | None = None,
    ) -> None:
        scores = sheet_edits.given_scores(strength, dexterity, constitution, intelligence, wisdom, charisma)
        change = sheet_edits.SheetEdit(
            scores=scores,
            hp=hp,
            ac=ac,
            attack=attack,
            initiative=initiative,
            fortitude=fortitude,
            reflex=reflex,
            will=will,
            skills=skills,
            rename=rename,
            level=level,
            base_attack=base_attack,
            dr=dr,
            armour_save=armour_save,
            auto=auto,
        )
        await self.act(interaction, partial(sheet_edits.edit, name=name, change=change))

    @group.command(description="Go up a level: one form for hit points, base attack, saves and skills")
    @options(name=_YOURS)
    async def level(self, interaction: Interaction, name: str | None = None) -> None:
        async with self.relay.call(interaction, private=True) as call:
            done = await call.read(partial(find_own_character, name=name))
            await call.open_form(sheet_controls.level_form(done.result))

    @group.command(description="Let another player play your character until you take it back")
    @options(to="Who is to play it", name=Opt("The character; the one you play unless given", OWN_CHARACTER))
    async def lend(self, interaction: Interaction, to: Member, name: str | None = None) -> None:
        def play(scene: Scene) -> player_characters.CharacterLent:
            if to.bot:
                raise Illegal("A bot can't play a character. Lend it to a person.")
            return player_characters.lend(scene, name, PersonOrRole(to.id, name_of(to)))

        await self.act(interaction, play)

    @group.command(description="Take back a character that you lent, or hand back one that you borrowed")
    @options(name=Opt("The character; needed only if several are on loan", on_loan))
    async def reclaim(self, interaction: Interaction, name: str | None = None) -> None:
        await self.act(interaction, partial(player_characters.reclaim, name=name))

    @group.command(description="Choose which of your characters you play, here and in any linked channels")
    @options(name=Opt("One of your characters, or one that you borrowed", OWN_CHARACTER))
    async def use(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, partial(player_characters.use, name=name))

    @group.command(name="list", description="List this table's characters")
    async def list_(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @on_tap(Tap.CHARACTERS)
    async def page(self, interaction: Interaction, page: int) -> None:
        await self.read(
            interaction,
            player_characters.everyone,
            lambda found, _: character_messages.characters(found, page),
            private=True,
            in_place=True,
        )

    @group.command(description="Delete a character and their weapons; it asks first")
    @options(name=Opt("The character to delete", OWN_CHARACTER))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.act(
            interaction,
            partial(deletions.ask, deletion=deletions.Deletion.CHARACTER, name=name),
            private=True,
        )

    async def _revise(
        self,
        interaction: Interaction,
        draft_id: int,
        step: int,
        change: Callable[[CharacterDraft], CharacterDraft],
    ) -> None:
        await self.act(
            interaction,
            partial(character_creation.revise, draft_id=draft_id, step=step, change=change),
            in_place=True,
        )

    @on_tap(*_MENU_CHANGES)
    async def choose(self, interaction: Interaction, draft_id: int, step: int) -> None:
        change = _MENU_CHANGES[tapped(interaction)]
        await self._revise(interaction, draft_id, step, lambda draft: change(draft, chosen(interaction)[0]))

    @on_tap(Tap.PLACE_REST, Tap.CLEAR)
    async def lay_out(self, interaction: Interaction, draft_id: int, step: int) -> None:
        change = (
            character_creation.cleared
            if tapped(interaction) is Tap.CLEAR
            else character_creation.with_rest_in_order
        )
        await self._revise(interaction, draft_id, step, change)

    @on_tap(Tap.RAISE)
    async def raise_score(self, interaction: Interaction, draft_id: int, step: int, ability: int) -> None:
        await self._revise(
            interaction, draft_id, step, partial(character_creation.with_point_on, ability=ability)
        )

    @on_tap(Tap.TYPE_SCORES)
    async def open_form(self, interaction: Interaction, draft_id: int, step: int) -> None:
        async with self.relay.call(interaction) as call:
            await call.read(partial(character_creation.own_draft, draft_id=draft_id, step=step))
            await call.open_form(make_form(Tap.TYPED_SCORES, draft_id, step))

    @on_tap(Tap.TYPED_SCORES)
    async def read_form(self, interaction: Interaction, draft_id: int, step: int) -> None:
        await self._revise(
            interaction,
            draft_id,
            step,
            lambda draft: character_creation.bought(draft, read_scores(typed(interaction))),
        )

    @on_tap(Tap.KEEP_CHARACTER)
    async def keep(self, interaction: Interaction, draft_id: int, step: int) -> None:
        await self.act(
            interaction, partial(character_creation.keep, draft_id=draft_id, step=step), in_place=True
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Characters(client))
