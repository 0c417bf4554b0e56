"""/weapon, and the menus of a weapon being built."""

from dataclasses import replace
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import deletions
from bot.game.creatures.creature_suggestions import character_names, combatants
from bot.game.fights import typed_attacks
from bot.game.weapons import armoury, comparing, forging
from bot.game.weapons.weapon_suggestions import givable, models, weapons_of
from bot.relay.admission import candidate
from bot.relay.cog import TableCog, chosen, on_tap
from bot.relay.command_options import ANY_WEAPON, Modifier, Opt, Reliability, options
from bot.rules.cards import BY_CODE
from bot.rules.checks import MAX_RELIABILITY
from bot.rules.forge import Stat
from bot.rules.parsing.attack_phrase import MAX_SHOTS
from bot.rules.shooting import NO_SAVE
from bot.ui.taps import ForgingTap, Tap, WeaponTap
from bot.ui.weapons import weapon_messages

_SLOTS = {stat.value: f"The card in the {stat.title()} slot, such as 7C" for stat in Stat}
_OWN = Opt("One of your weapons", weapons_of, True)
_IN_HAND = Opt("The weapon; the one you have equipped unless given", weapons_of, True)
_TRAITS = {
    "burst": "It fires bursts, and can suppress",
    "melee": "It is used in melee, with Strength; False for ranged",
    "to_hit": "What it adds to attacks; for a pasted attack, the whole attack bonus",
    "blast": "It can blast an area",
    "thrown": "It is thrown, like dynamite, so it cannot be reloaded",
    "nonlethal": "It knocks out, and does not kill",
    "ignores_dr": "It ignores damage reduction",
}
Shots = app_commands.Range[int, 0, MAX_SHOTS]


class Weapons(TableCog):
    group = app_commands.Group(name="weapon", description="Make, keep and fire weapons")

    @group.command(description="Add a weapon of your own, given as dice like 2d6+1")
    @options(
        name="The name that it will go by",
        stats=Opt("A line like 2d6+1 19-20/x2, or a built-in weapon to copy", models),
        shots="How many shots it holds, where ammunition is counted",
        **_TRAITS,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str,
        stats: str,
        burst: bool | None = None,
        reliability: Reliability | None = None,
        melee: bool | None = None,
        to_hit: Modifier | None = None,
        blast: bool | None = None,
        actor: str | None = None,
        shots: Shots | None = None,
        thrown: bool | None = None,
        nonlethal: bool | None = None,
        ignores_dr: bool | None = None,
    ) -> None:
        traits = {
            "burst": burst,
            "reliability": reliability,
            "melee": melee,
            "to_hit": to_hit,
            "blast": blast,
            "shots": shots,
            "thrown": thrown,
            "nonlethal": nonlethal,
            "ignores_dr": ignores_dr,
        }
        await self.act(interaction, partial(armoury.add, name=name, stats=stats, traits=traits, actor=actor))

    @group.command(description="Change a weapon's name, figures or shots left")
    @options(
        weapon=_IN_HAND,
        name="A new name",
        stats=Opt("New dice, like 2d6+1, or more, like plus 1d6 fire. The rest stays", models),
        shots_left="How many shots, or sticks of dynamite, it has now",
        shots="How many shots it holds; 0 never runs out",
        reliability="A black first card up to this is a malfunction; 0 for never",
        note="Shown when it hits, such as poison; none removes it",
        **_TRAITS,
    )
    async def edit(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        name: str | None = None,
        stats: str | None = None,
        shots_left: Shots | None = None,
        shots: Shots | None = None,
        burst: bool | None = None,
        reliability: app_commands.Range[int, 0, MAX_RELIABILITY] | None = None,
        melee: bool | None = None,
        to_hit: Modifier | None = None,
        blast: bool | None = None,
        thrown: bool | None = None,
        nonlethal: bool | None = None,
        ignores_dr: bool | None = None,
        note: str | None = None,
        actor: str | None = None,
    ) -> None:
        traits = {
            "burst": burst,
            "reliability": reliability,
            "melee": melee,
            "to_hit": to_hit,
            "blast": blast,
            "shots": shots,
            "thrown": thrown,
            "nonlethal": nonlethal,
            "ignores_dr": ignores_dr,
        }
        play = partial(
            armoury.edit,
            text=weapon,
            actor_name=actor,
            traits=traits,
            name=name,
            stats=stats,
            note=note,
            left=shots_left,
        )
        await self.act(interaction, play, private=actor is not None)

    @on_tap(WeaponTap.REACH)
    async def change_reach(self, interaction: Interaction, weapon_id: int, melee: int) -> None:
        play = partial(armoury.change_reach, weapon_id=weapon_id, melee=bool(melee))
        await self.act(interaction, play, in_place=True)

    @group.command(description="Build a weapon from cards that you name")
    @options(name="A name of your own, in place of the one its cards give", **_SLOTS)
    async def forge(
        self,
        interaction: Interaction,
        attacks: str | None = None,
        damage: str | None = None,
        range: str | None = None,
        hit: str | None = None,
        radius: str | None = None,
        reliability: str | None = None,
        name: str | None = None,
        actor: str | None = None,
    ) -> None:
        slots = dict(zip(Stat, (attacks, damage, range, hit, radius, reliability), strict=True))
        await self.act(interaction, partial(forging.forge_typed, slots=slots, name=name, actor=actor))

    @group.command(description="Build a weapon from cards dealt off the deck")
    @options(cards="How many; 3 unless given")
    async def draw(
        self,
        interaction: Interaction,
        cards: app_commands.Range[int, 1, 6] = 3,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(forging.draw, count=cards, actor_name=actor, secret=secret)
        await self.act(interaction, play, private=secret)

    @on_tap(Tap.PICK_CARD)
    async def pick_card(self, interaction: Interaction, draft_id: int, step: int) -> None:
        play = partial(forging.pick, draft_id=draft_id, step=step, card=BY_CODE[chosen(interaction)[0]])
        await self.act(interaction, play, in_place=True)

    @on_tap(Tap.PICK_SLOT)
    async def pick_slot(self, interaction: Interaction, draft_id: int, step: int) -> None:
        play = partial(forging.place, draft_id=draft_id, step=step, stat=Stat(chosen(interaction)[0]))
        await self.act(interaction, play, in_place=True)

    @on_tap(ForgingTap.BEST_PLACEMENT)
    async def best_placement(self, interaction: Interaction, draft_id: int, step: int) -> None:
        async with self.relay.call(interaction) as call:
            best = await call.read(partial(forging.find_best, draft_id=draft_id, step=step))
            done = await call.act(
                partial(forging.place_best, draft_id=draft_id, step=step, slots=best.result)
            )
            await call.show(done, in_place=True)

    @on_tap(Tap.KEEP_WEAPON)
    async def keep(self, interaction: Interaction, draft_id: int, step: int) -> None:
        await self.act(interaction, partial(forging.keep, draft_id=draft_id, step=step), in_place=True)

    @group.command(description="Fire a card-built weapon with d6s")
    @options(
        weapon=Opt(
            "The weapon; unless given, the one you have equipped, or your newest card-built one",
            weapons_of,
            True,
        ),
        targets=Opt("The target and all in the radius: Ada, Guard 5+. Or how many", combatants),
        distance="Inches to the target, to check the range",
        save="The targets' armour save: each one's own unless given, and 7 for none",
        adjacent=Opt("For Bladed: up to 10 targets within 2″ of you, by name or by how many", combatants),
        secret="Show only you until you reveal it",
    )
    async def shoot(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        targets: str | None = None,
        distance: app_commands.Range[float, 0.0, 10000.0] | None = None,
        save: app_commands.Range[int, 1, NO_SAVE] | None = None,
        adjacent: str | None = None,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(
            typed_attacks.shoot,
            weapon=weapon,
            actor_name=actor,
            secret=secret,
            names=targets,
            distance=distance,
            save=save,
            adjacent=adjacent,
        )
        await self.act(interaction, play, private=secret or actor is not None)

    @group.command(description="Show a weapon's sheet")
    @options(weapon=ANY_WEAPON)
    async def show(
        self, interaction: Interaction, weapon: str | None = None, actor: str | None = None
    ) -> None:
        play = partial(armoury.show, text=weapon, actor_name=actor)
        await self.read(interaction, play, private=actor is not None)

    @group.command(description="Set two weapons side by side, across ACs or armour saves")
    @options(
        first=ANY_WEAPON,
        second=replace(ANY_WEAPON, description="The weapon; the one you have equipped unless given"),
    )
    async def compare(
        self,
        interaction: Interaction,
        first: str,
        second: str | None = None,
        bonus: Modifier = 0,
        actor: str | None = None,
    ) -> None:
        play = partial(comparing.compare, first=first, second=second, bonus=bonus, actor_name=actor)
        await self.read(interaction, play, private=True)

    @group.command(name="list", description="List this table's weapons, yours first")
    async def list_(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @on_tap(Tap.WEAPONS)
    async def page(self, interaction: Interaction, page: int) -> None:
        await self.read(
            interaction,
            armoury.everything,
            lambda found, _: weapon_messages.weapons(found, page),
            private=True,
            in_place=True,
        )

    @group.command(description="Choose the weapon you attack with; a built-in one becomes your own copy")
    @options()
    async def equip(self, interaction: Interaction, weapon: str, actor: str | None = None) -> None:
        await self.act(
            interaction,
            partial(armoury.equip, text=weapon, actor_name=actor),
            private=actor is not None,
        )

    @group.command(description="Give a weapon to a character or a player")
    @options(
        weapon=Opt("One of yours; a GM can give an NPC's, or a new one", givable),
        to=Opt("The character who gets it", character_names),
        player="The player who gets it, in place of a character",
    )
    async def give(
        self, interaction: Interaction, weapon: str, to: str | None = None, player: discord.User | None = None
    ) -> None:
        await self.act(
            interaction, partial(armoury.give, text=weapon, character=to, player=candidate(player))
        )

    @group.command(description="Mend a broken weapon; in a fight it takes the turn's attack")
    @options(weapon=_IN_HAND)
    async def repair(
        self, interaction: Interaction, weapon: str | None = None, actor: str | None = None
    ) -> None:
        await self.act(
            interaction,
            partial(armoury.repair, text=weapon, actor_name=actor),
            private=actor is not None,
        )

    @group.command(description="Fill a gun, where shots are counted; in a fight it takes the turn's attack")
    @options(weapon=_IN_HAND)
    async def reload(
        self, interaction: Interaction, weapon: str | None = None, actor: str | None = None
    ) -> None:
        await self.act(
            interaction,
            lambda scene: typed_attacks.reload(scene, weapon, actor),
            private=actor is not None,
        )

    @group.command(description="Delete a weapon; it asks first")
    @options(weapon=_OWN)
    async def remove(self, interaction: Interaction, weapon: str) -> None:
        await self.act(
            interaction,
            partial(deletions.ask, deletion=deletions.Deletion.WEAPON, name=weapon),
            private=True,
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Weapons(client))
