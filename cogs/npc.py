"""/npc."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import deletions
from bot.game.creatures import npc_sheets, npcs, sheet_edits
from bot.game.creatures.creature_suggestions import any_npcs, own_npcs, saved_npcs
from bot.game.weapons.weapon_suggestions import weapons_of
from bot.relay import paste_preview
from bot.relay.cog import TableCog, on_tap
from bot.relay.command_options import (
    NPC_FIGURES,
    ArmourSave,
    HitPoints,
    Modifier,
    Opt,
    Reduction,
    Score,
    options,
)
from bot.rules.characters import MAX_LEVEL, MAX_PRINTED
from bot.ui.creatures import npc_messages
from bot.ui.taps import Tap

Printed = app_commands.Range[int, -MAX_PRINTED, MAX_PRINTED]
Level = app_commands.Range[int, 1, MAX_LEVEL]
_SAVED = "Where a name could mean either: True for the saved one, False for those in this fight"


class Npcs(TableCog):
    group = app_commands.Group(name="npc", description="NPCs saved for later fights")

    @group.command(description="GM: save an NPC, or change a saved one")
    @options(name=Opt("The name to add it by", saved_npcs), **NPC_FIGURES)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        bonus: Modifier | None = None,
        ac: str | None = None,
        hp: HitPoints | None = None,
        attack: Modifier | None = None,
        weapon: str | None = None,
        saves: Modifier | None = None,
        dr: Reduction | None = None,
        armour_save: ArmourSave | None = None,
    ) -> None:
        figures = npcs.NpcFigures(bonus, ac, hp, attack, weapon, saves, dr, armour_save)
        await self.act(interaction, partial(npcs.save, name=name, figures=figures), private=True)

    @group.command(name="import", description="GM: save an NPC from a pasted stat block; it previews first")
    @options(
        text="The stat block. Leave it out for a form, which keeps line breaks",
        name="A name to use in place of the stat block's",
    )
    async def import_(
        self, interaction: Interaction, text: str | None = None, name: str | None = None
    ) -> None:
        await paste_preview.paste(self.relay, interaction, text, name, as_character=False)

    @group.command(description="Privately show an NPC: saved, from the bestiary, or in this fight")
    @options(name=Opt("The NPC. A player can name only those in their own squad", any_npcs), saved=_SAVED)
    async def show(self, interaction: Interaction, name: str, saved: bool | None = None) -> None:
        await self.read(interaction, partial(npc_sheets.show, name=name, saved=saved), private=True)

    @group.command(description="GM: privately change a saved NPC, or those in this fight")
    @options(
        name=Opt("A saved NPC, or any in this fight: Bandit 2, or Bandits", partial(any_npcs, several=True)),
        hp="Full hit points; any wounds stay",
        attack="The whole attack bonus of the weapon in hand; its other pasted attacks move as far",
        weapon=Opt(
            "One of its attacks, any weapon, or a line like Axe +4/-1 melee (1d8/x3)", weapons_of, True
        ),
        initiative="Initiative bonus",
        fortitude="Fortitude save bonus",
        reflex="Reflex save bonus",
        will="Will save bonus",
        skills="Skills to set or remove: Ride +4, Spot -1, Climb none",
        dr="Damage reduction, which comes off each weapon hit",
        armour_save="The d6 needed to stop a card-built weapon's hit: usually 4, and 7 for none",
        level="Its level, or hit dice",
        base_attack="Base attack bonus; its pasted attacks move with it",
        rename="A new name",
        saved=_SAVED,
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        hp: HitPoints | None = None,
        ac: str | None = None,
        attack: Printed | None = None,
        weapon: str | None = None,
        initiative: Printed | None = None,
        fortitude: Printed | None = None,
        reflex: Printed | None = None,
        will: Printed | None = None,
        skills: str | None = None,
        dr: Reduction | None = None,
        armour_save: ArmourSave | None = None,
        level: Level | None = None,
        base_attack: Printed | None = None,
        strength: Score | None = None,
        dexterity: Score | None = None,
        constitution: Score | None = None,
        intelligence: Score | None = None,
        wisdom: Score | None = None,
        charisma: Score | None = None,
        rename: str | None = None,
        saved: bool | None = None,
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
        )
        play = partial(npc_sheets.edit, name=name, change=change, weapon=weapon, saved=saved)
        await self.act(interaction, play, private=True)

    @group.command(name="list", description="GM: list the saved NPCs")
    async def list_(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @on_tap(Tap.NPCS)
    async def page(self, interaction: Interaction, page: int) -> None:
        await self.read(
            interaction,
            npcs.saved,
            lambda found, _: npc_messages.npcs(found, page),
            private=True,
            in_place=True,
        )

    @group.command(description="GM: delete a saved NPC; it asks first")
    @options(name=Opt("The NPC to delete", own_npcs))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.act(
            interaction,
            partial(deletions.ask, deletion=deletions.Deletion.NPC, name=name),
            private=True,
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Npcs(client))
