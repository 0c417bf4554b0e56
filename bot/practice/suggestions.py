"""What the Command box offers as a line is typed."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import simcord
from discord import AppCommandOptionType as Kind

from bot.practice.lines import Command, Slip, find_command, read_value, split_options, tidy
from bot.practice.table import PracticeTable


@dataclass(frozen=True)
class Suggestion:
    label: str
    detail: str
    line: str  # the whole line, once this is picked
    wants_file: bool = False


@dataclass(frozen=True)
class Offer:
    title: str = ""
    hint: str = ""
    suggestions: list[Suggestion] = field(default_factory=list)


def _commands(line: str, commands: Mapping[str, Command]) -> Offer:
    typed = " ".join(line.removeprefix("/").lower().split())
    names = sorted((name for name in commands if typed in name), key=lambda name: not name.startswith(typed))
    return Offer(
        suggestions=[Suggestion(f"/{name}", commands[name].description, f"/{name} ") for name in names]
    )


def _options(command: Command, line: str, given: Mapping[str, str]) -> list[Suggestion]:
    before, _, typed = line.rpartition(" ")
    return [
        Suggestion(
            label=f"{name}:",
            detail=option["description"] + (" (required)" if option.get("required") else ""),
            line=f"{before} {name}:",
            wants_file=option["type"] == Kind.attachment.value,
        )
        for name, option in command.options.items()
        if name not in given and name.startswith(typed.lower())
    ]


async def _values(
    table: PracticeTable,
    seat: simcord.MemberActor,
    channel: simcord.ChannelHandle,
    command: Command,
    given: Mapping[str, str],
    name: str,
) -> list[tuple[str, str]]:
    """What can follow an option's colon: how each is shown, and what is typed for it."""
    option, typed, directory = command.options[name], given[name].strip(), table.directory(seat)
    if option.get("autocomplete"):
        filled: dict[str, Any] = {}
        for other in given.keys() - {name}:
            with contextlib.suppress(Slip):
                filled[other] = read_value(command.options[other], given[other].strip(), directory)
        choices = await table.autocomplete(seat, channel, command.name, name, typed, filled)
        return [(choice["name"], str(choice["value"])) for choice in choices]
    kind = Kind(option["type"])
    words = ("True", "False") if kind is Kind.boolean else directory.of_kind(kind)
    known = [(choice["name"], str(choice["value"])) for choice in option.get("choices") or ()]
    known = known or [(word, word) for word in words]
    return [(label, value) for label, value in known if typed.lower() in f"{label} {value}".lower()]


async def suggest(
    table: PracticeTable, seat: simcord.MemberActor, channel: simcord.ChannelHandle, line: str
) -> Offer:
    line, commands = tidy(line), table.commands(seat, channel)
    found = find_command(line, commands)
    if found is None or not found[1]:
        return _commands(line, commands) if line else Offer()
    command, rest = found
    pairs = split_options(command, rest)[1]
    given = dict(pairs)
    if not pairs:
        return Offer(f"/{command.name}", command.description, _options(command, line, given))

    name, text = pairs[-1]
    before = line[: len(line) - len(text)]
    values = [
        Suggestion(label, "", f"{before}{value} ")
        for label, value in await _values(table, seat, channel, command, given, name)
    ]
    options = _options(command, line, given) if " " in text.lstrip() else []
    if options and text.endswith(" "):
        return Offer(f"/{command.name}", command.description, options)
    return Offer(name, command.options[name]["description"], options + values)
