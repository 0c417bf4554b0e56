"""Writes docs/commands.md and tests/data/surface.txt from the command tree.

Run it after adding a command, an option or a tap: python -m scripts.describe_commands
"""

import asyncio
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from bot.client import EXTENSIONS, Highcard
from bot.settings import Settings
from bot.ui.taps import every_tap

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "commands.md"
SURFACE = ROOT / "tests" / "data" / "surface.txt"
_KINDS = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.user: "a person",
    AppCommandOptionType.mentionable: "a person or role",
    AppCommandOptionType.channel: "a channel",
    AppCommandOptionType.attachment: "a file",
}
_OPENING = """# Commands

Options in [brackets] can be left out. The [reference](reference.md) says what you can type, and the limits.
This page is written by `python -m scripts.describe_commands`.
"""


async def load_commands() -> list[app_commands.Command]:
    client = Highcard(Settings())
    for extension in EXTENSIONS:
        await client.load_extension(extension)
    leaves = (entry for entry in client.tree.walk_commands() if isinstance(entry, app_commands.Command))
    return sorted(leaves, key=lambda command: command.qualified_name)


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    if option.min_value is not None:
        return f"{option.min_value:,.0f} to {option.max_value:,.0f}"
    kind = _KINDS[option.type]
    return f"{kind}, with suggestions" if option.autocomplete else kind


def reference(commands: list[app_commands.Command]) -> str:
    lines = [_OPENING]
    for command in commands:
        options = [
            option.display_name if option.required else f"[{option.display_name}]"
            for option in command.parameters
        ]
        lines += [f"## /{command.qualified_name}", "", f"{command.description}.", ""]
        if options:
            lines += [f"`/{' '.join([command.qualified_name, *options])}`", ""]
            lines += ["| Option | Takes | Meaning |", "| --- | --- | --- |"]
            lines += [
                f"| `{option.display_name}` | {_takes(option)} | {option.description} |"
                for option in command.parameters
            ]
            lines.append("")
    return "\n".join(lines)


def surface(commands: list[app_commands.Command]) -> str:
    """One public name a line, so that a diff shows any that was removed."""
    lines = []
    for command in commands:
        lines.append(f"/{command.qualified_name}")
        for option in command.parameters:
            name = f"/{command.qualified_name} {option.display_name}"
            required = " required" if option.required else ""
            lines.append(f"{name} {option.type.name}{required}")
            lines += [f"{name}={choice.value}" for choice in option.choices]
    return "\n".join([*lines, *sorted(tap.id() for tap in every_tap().values()), ""])


if __name__ == "__main__":
    loaded = asyncio.run(load_commands())
    REFERENCE.write_text(reference(loaded), "utf-8")
    SURFACE.write_text(surface(loaded), "utf-8")
