"""Command options that many commands share: their ranges, descriptions and autocomplete."""

import inspect
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.game.cards.check_suggestions import dcs, usings
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.core.scene import Scene
from bot.game.creatures.creature_suggestions import actors, character_names, combatants
from bot.game.weapons.weapon_suggestions import weapons_of
from bot.relay.admission import caller_of
from bot.relay.cog import relay_of
from bot.rules.characters import ABILITIES, MAX_DR, MAX_HP, MAX_SCORE
from bot.rules.checks import MAX_MODIFIER, MAX_RELIABILITY
from bot.rules.errors import Refusal
from bot.rules.parsing.tidying import DETAIL
from bot.rules.shooting import NO_SAVE
from bot.ui.text import clip, size

F = TypeVar("F", bound=Callable[..., Any])

Modifier = app_commands.Range[int, -MAX_MODIFIER, MAX_MODIFIER]
Reliability = app_commands.Range[int, 1, MAX_RELIABILITY]
HitPoints = app_commands.Range[int, 1, MAX_HP]
Reduction = app_commands.Range[int, 0, MAX_DR]
ArmourSave = app_commands.Range[int, 1, NO_SAVE]
Score = app_commands.Range[int, 1, MAX_SCORE]


@dataclass(frozen=True)
class Opt:
    """An option's description, and what its autocomplete offers."""

    description: str
    suggest: Callable[..., list[Option]] | None = None
    follows_actor: bool = False  # `suggest` is also given whoever the `as` option names


WEAPON = Opt(
    "One of your weapons, a built-in one, or a line like 2d6+1 19-20/x2", weapons_of, follows_actor=True
)
ANY_WEAPON = Opt(
    "Any weapon at this table, or a built-in one", partial(weapons_of, anyones=True), follows_actor=True
)
ANYONE = partial(combatants, hidden=True)
OWN_CHARACTER = partial(character_names, own=True)
NPC_FIGURES = {
    "bonus": Opt("The NPC's initiative bonus; 0 unless given"),
    "ac": Opt("Armour class, as a number or a hand; 10 unless given", dcs),
    "hp": Opt("Hit points; 10 unless given"),
    "attack": Opt("Attack bonus; 0 unless given"),
    "weapon": Opt(
        "A weapon's name, or a line like 2d6+1; Fists unless given", weapons_of, follows_actor=True
    ),
    "saves": Opt("Fortitude, Reflex and Will bonus; 0 unless given"),
    "dr": Opt("Damage reduction, which comes off each weapon hit; 0 unless given"),
    "armour_save": Opt("The d6 needed to stop a card-built weapon's hit: 4 unless given, and 7 for none"),
}

_SHARED = {
    "dc": Opt("The difficulty: a number from 1 to 100, or a hand such as two pair", dcs),
    "ac": Opt("Armour class: a number from 1 to 100, or a hand", dcs),
    "bonus": Opt("A modifier, on top of any from the sheet"),
    "reliability": Opt("For a gizmo: a black first card up to this is a malfunction"),
    "label": Opt("What this is for"),
    "using": Opt("The ability, save or skill whose bonus is added", usings, follows_actor=True),
    "actor": Opt("Act as another of your characters; a GM can act as anyone", actors),
    "secret": Opt("Draw from a fresh deck, and show only you until you reveal it"),
    "weapon": WEAPON,
    **{ability.lower(): Opt(f"{ability} score") for ability in ABILITIES},
}
# Python cannot use these as parameter names.
_RENAMED = {"actor": "as", "set_to": "set", "damage_type": "type", "with_options": "with"}


def options(**special: Opt | str) -> Callable[[F], F]:
    """Describe each of a command's options, as given here or else as shared."""

    def apply(command: F) -> F:
        names = list(inspect.signature(command).parameters)[2:]  # after self and the interaction
        for name in names:
            opt = special.get(name) or _SHARED[name]
            if isinstance(opt, str):
                opt = Opt(opt)
            app_commands.describe(**{name: opt.description})(command)
            app_commands.rename(**{name: _RENAMED.get(name, name.replace("_", "-"))})(command)
            if opt.suggest:
                app_commands.autocomplete(**{name: _completer(opt)})(command)
        return command

    return apply


def _completer(opt: Opt) -> Callable[..., Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        relay = relay_of(interaction.client)

        def play(scene: Scene) -> list[Option]:
            assert opt.suggest is not None
            if opt.follows_actor:
                return opt.suggest(scene, text, getattr(interaction.namespace, "as") or None)
            return opt.suggest(scene, text)

        if relay.closing:
            return []
        try:
            done = await relay.read(await caller_of(interaction, relay.uncached_roles), play)
        except Refusal:
            return []
        return [_choice(option) for option in done.result if size(option.value) <= 100][:MAX_OPTIONS]

    complete.__qualname__ = "complete"  # or discord.py takes it for a method
    return complete


def _choice(option: Option) -> app_commands.Choice[str]:
    detailed = f"{option.name}{DETAIL}{option.detail}"
    name = detailed if option.detail and size(detailed) <= 100 else clip(option.name, 100)
    return app_commands.Choice(name=name, value=option.value)


class _TableChannel(app_commands.Transformer[discord.Client]):
    """Offers only the places where commands can be typed: no category, and no forum but its posts."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "stage_voice", "news_thread", "public_thread", "private_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


TableChannel = app_commands.Transform[
    app_commands.AppCommandChannel | app_commands.AppCommandThread, _TableChannel
]
