"""/attack, /blast and /suppress."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards.check_suggestions import dcs
from bot.game.creatures.creature_suggestions import combatants
from bot.game.creatures.sheet_powers import option_names
from bot.game.fights import typed_attacks
from bot.relay.cog import TableCog
from bot.relay.command_options import Modifier, Opt, Reliability, options
from bot.rules.fights.fight import Mode, Setup

_AREA_DC = Opt("The difficulty, as a number or a hand; 10 unless given", dcs)


class Attacks(TableCog):
    @app_commands.command(description="Attack with a weapon: by default, the one you have equipped")
    @options(
        burst="Fire a burst; a burst weapon does unless told not to",
        full="Make a full attack, or the rest of one whose target is down",
        nonlethal="Deal nonlethal damage, which knocks out",
        with_options=Opt(
            "Powers to switch on for this attack alone, as in Power attack, Sneak attack",
            option_names,
            follows_actor=True,
        ),
        ignore_dr="This attack ignores damage reduction",
        target=Opt(
            "Someone in the fight, or any name with an AC, as in Bandit 13",
            partial(combatants, several=False),
        ),
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        ac: str | None = None,
        bonus: Modifier = 0,
        burst: bool | None = None,
        reliability: Reliability | None = None,
        actor: str | None = None,
        secret: bool = False,
        full: bool = False,
        nonlethal: bool = False,
        ignore_dr: bool = False,
        with_options: str | None = None,
    ) -> None:
        setup = Setup(
            modifier=bonus, reliability=reliability, full=full, nonlethal=nonlethal, ignores_dr=ignore_dr
        )
        play = partial(
            typed_attacks.attack,
            setup=setup,
            target=target,
            ac=ac,
            burst=burst,
            options=with_options,
            weapon=weapon,
            actor_name=actor,
            secret=secret,
        )
        await self.act(interaction, play, private=secret or actor is not None)

    @app_commands.command(description="An area attack: one test, and damage to everyone named")
    @options(dc=_AREA_DC, targets=Opt("Up to 25 names with commas between, or how many", combatants))
    async def blast(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        dc: str | None = None,
        targets: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(
            typed_attacks.attack_area,
            mode=Mode.BLAST,
            setup=Setup(modifier=bonus, reliability=reliability),
            names=targets,
            dc=dc,
            weapon=weapon,
            actor_name=actor,
            secret=secret,
        )
        await self.act(interaction, play, private=secret or actor is not None)

    @app_commands.command(description="Suppressing fire: pass a test, then one hand meets every target's AC")
    @options(
        dc=_AREA_DC,
        targets=Opt("Up to 25 names or ACs with commas between, as in Ada, Guard 13, 15", combatants),
    )
    async def suppress(
        self,
        interaction: Interaction,
        targets: str,
        weapon: str | None = None,
        dc: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(
            typed_attacks.attack_area,
            mode=Mode.SUPPRESS,
            setup=Setup(modifier=bonus, reliability=reliability),
            names=targets,
            dc=dc,
            weapon=weapon,
            actor_name=actor,
            secret=secret,
        )
        await self.act(interaction, play, private=secret or actor is not None)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Attacks(client))
