"""Reading a command typed or pasted whole, such as "/check dc:15", as Discord's message box does."""

import difflib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import AppCommandOptionType as Kind
from simcord.interactions import command_leaves

T = TypeVar("T")
Option = Mapping[str, Any]  # as it is registered with Discord
File = tuple[str, bytes]

MAX_VALUE = 6000
MAX_LINE = 2 * MAX_VALUE
_LABEL = re.compile(r"(?<!\S)([\w-]+) ?:")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


class Slip(Exception):
    """Something Discord would not have sent. Only the seat that tried it is told."""


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: Mapping[str, Option]


@dataclass(frozen=True)
class Directory:
    """Whom and what an option can name. Each has a `name` and an `id`."""

    people: Sequence[Any] = ()
    roles: Sequence[Any] = ()
    channels: Sequence[Any] = ()

    def of_kind(self, kind: Kind) -> dict[str, Any]:
        """Return what an option of this kind can name, keyed as it is typed: "@GM" or "#saloon"."""
        named = {
            Kind.user: self.people,
            Kind.role: self.roles,
            Kind.mentionable: [*self.people, *self.roles],
            Kind.channel: self.channels,
        }.get(kind, ())
        sign = "#" if kind is Kind.channel else "@"
        return {sign + target.name: target for target in named}


def catalogue(registered: Iterable[dict[str, Any]]) -> dict[str, Command]:
    commands = [
        Command(
            " ".join(path),
            leaf["description"],
            {option["name"]: option for option in leaf.get("options") or ()},
        )
        for root in registered
        for path, leaf in command_leaves(root)
    ]
    return {command.name: command for command in commands}


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def tidy(line: str) -> str:
    """Turn line breaks into spaces, as Discord does in an option, and refuse a line that is too long."""
    line = re.sub(r"\r\n|\s", " ", line.replace("\ufeff", "")).lstrip()
    if len(line) > MAX_LINE:
        raise Slip(f"That line has {len(line):,} characters. An option takes at most {MAX_VALUE:,}.")
    return line


def find_command(line: str, commands: Mapping[str, Command]) -> tuple[Command, str] | None:
    """The command that the line starts with, and the rest of the line."""
    for command in commands.values():
        if found := re.match(rf"(?i)/ *{' +'.join(map(re.escape, command.name.split()))}(?!\S)", line):
            return command, line[found.end() :]
    return None


def _completed(line: str, commands: Mapping[str, Command]) -> tuple[Command, str] | None:
    """Return the only command whose name the line begins, as "/he" begins /help, with nothing after it."""
    typed = " ".join(line.lower().split())
    begun = [name for name in commands if f"/{name}".startswith(typed)]
    if len(begun) == 1 and len(typed) > len("/h"):
        return commands[begun[0]], ""
    return None


def split_options(command: Command, text: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before the first option, and each option's name and text."""
    labels = list(_LABEL.finditer(text))
    # Pasted prose has labels of its own ("Hit Dice: 2d8 AC: 15"), and some may match an option's name.
    is_prose = any(label[1].lower() not in command.options for label in labels)
    starts: list[re.Match[str]] = []
    for label in labels:
        name, is_spaced = label[1].lower(), text[label.end() : label.end() + 1] == " "
        in_prose = is_prose and is_spaced and bool(starts)
        if name in command.options and not (
            in_prose and (label[1] != name or any(start[1].lower() == name for start in starts))
        ):
            starts.append(label)
    edges = [*(start.start() for start in starts), len(text)]
    pairs = [
        (start[1].lower(), text[start.end() : end]) for start, end in zip(starts, edges[1:], strict=True)
    ]
    return text[: edges[0]], pairs


def _fold(text: str) -> str:
    return "".join(text.casefold().split()).lstrip("@#")


def _pick(name: str, text: str, known: Mapping[str, T], shown: Iterable[str]) -> T:
    """Return the value whose key was typed, whatever its case and spacing."""
    for key, value in known.items():
        if _fold(key) == _fold(text):
            return value
    raise Slip(f"{name} can't be {quoted(text)}. Give one of: {', '.join(shown)}.")


def _number(option: Option, text: str) -> float:
    is_whole = option["type"] == Kind.integer.value
    try:
        number = (int if is_whole else float)(text.replace("−", "-"))
        if math.isfinite(number):
            return number
    except (ValueError, OverflowError):
        pass
    nearest_to_two = max(option.get("min_value", 2), min(option.get("max_value", 2), 2))
    example = f"{option['name']}:{nearest_to_two:g}"
    wanted = "a whole number" if is_whole else "a number"
    raise Slip(f"{option['name']} takes {wanted}, such as {example}, not {quoted(text)}.")


def _with_mentions(text: str, directory: Directory) -> str:
    """Discord sends "@Player 1" in a text option as that person's id."""
    for person in directory.people:
        name = " ?".join(map(re.escape, person.name.split()))
        text = re.sub(rf"(?i)(?<![\w<])@{name}(?!\w)", f"<@{person.id}>", text)
    return text


def read_value(option: Option, text: str, directory: Directory, file: File | None = None) -> object:
    name, kind = option["name"], Kind(option["type"])
    if kind is Kind.attachment:
        if file is None:
            raise Slip(f"{name} takes a file. Attach one with the + button.")
        return file
    if not text:
        raise Slip(f"Give {name} a value, or leave it out.")
    if choices := option.get("choices"):
        values = {str(choice[key]): choice["value"] for key in ("value", "name") for choice in choices}
        return _pick(name, text, values, (str(choice["value"]) for choice in choices))
    if kind is Kind.boolean:
        return _pick(name, text, _TRUTH, ("True", "False"))
    if kind in (Kind.integer, Kind.number):
        return _number(option, text)
    if kind is Kind.string:
        return _with_mentions(text, directory)
    named = directory.of_kind(kind)
    partly = [target for key, target in named.items() if _fold(text) and _fold(key).startswith(_fold(text))]
    return partly[0] if len(partly) == 1 else _pick(name, text, named, named)


def _no_such_command(line: str, commands: Mapping[str, Command]) -> Slip:
    if not line.startswith("/"):
        return Slip("A command starts with a slash, such as /help. This table has no chat.")
    words = line[1:].lower().split()
    if not words:
        return Slip("Pick a command from the list, or try /help.")
    near = difflib.get_close_matches(" ".join(words[:2]), commands, 1, 0.85) if words[1:] else []
    near = near or [name for name in commands if name.startswith(words[0])]
    near = near or difflib.get_close_matches(words[0], commands, 1, 0.7)
    advice = f"Try {', '.join(f'/{name}' for name in near)}." if near else "Type / to see them all."
    return Slip(f"{quoted(line.strip())} is not a command. {advice}")


def _refuse_misspelt_options(command: Command, text: str) -> None:
    """Refuse a near miss of an option's name, or "label:Sneak secrt:True" would be played in the open."""
    for word in re.findall(r"(?<!\S)([\w-]+):(?=\S)", text):
        near = difflib.get_close_matches(word.lower(), command.options, 1, 0.8)
        if near and near[0] != word.lower():
            raise Slip(f"/{command.name} has no option {quoted(word)}. Did you mean {near[0]}?")


def read_line(
    line: str, commands: Mapping[str, Command], directory: Directory, file: File | None = None
) -> tuple[Command, dict[str, Any]]:
    line = tidy(line)
    found = find_command(line, commands) or _completed(line, commands)
    if found is None:
        raise _no_such_command(line, commands)
    command, rest = found
    _refuse_misspelt_options(command, rest)
    stray, pairs = split_options(command, rest)
    first = next(iter(command.options), None)
    if stray.strip() and first and first not in dict(pairs):
        pairs.insert(0, (first, stray))  # as in "/roll 2d6"
    elif stray.strip():
        takes = f"takes: {', '.join(command.options)}" if command.options else "takes no options"
        raise Slip(f"{quoted(stray.strip())} needs an option's name and a colon. /{command.name} {takes}.")

    values: dict[str, Any] = {}
    for name, text in pairs:
        if name in values:
            raise Slip(f"{name} is given twice. Keep one.")
        values[name] = read_value(command.options[name], text.strip(), directory, file)
    if file and file not in values.values():
        wanting = [
            name for name, option in command.options.items() if option["type"] == Kind.attachment.value
        ]
        if not wanting:
            raise Slip(f"/{command.name} takes no file. Remove {quoted(file[0])} first.")
        values[wanting[0]] = file
    return command, values


def check_limits(command: Command, values: Mapping[str, Any]) -> None:
    """Refuse a missing option or a value out of range, as Discord's message box does."""
    for name, option in command.options.items():
        value = values.get(name)
        if value is None and option.get("required"):
            how = "Attach it with the + button" if option["type"] == Kind.attachment.value else f"Add {name}:"
            raise Slip(f"/{command.name} needs {name}. {how} ({option['description']}).")
        if isinstance(value, str):
            least, most = option.get("min_length", 1), option.get("max_length", MAX_VALUE)
            if not least <= len(value) <= most:
                raise Slip(f"{name} takes {least:,} to {most:,} characters, and that is {len(value):,}.")
        elif isinstance(value, int | float):
            least, most = option.get("min_value", 1 - 2**53), option.get("max_value", 2**53 - 1)
            if not least <= value <= most:
                raise Slip(f"{name} goes from {least:,} to {most:,}.")
