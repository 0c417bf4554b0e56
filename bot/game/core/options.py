"""A choice in a menu or among suggestions, and the typed options that many commands share."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.matching import containing
from bot.rules.parsing.tidying import read_name

MAX_OPTIONS = 25
MAX_LABEL = 100
MAX_LOOSE_CARDS = 25


@dataclass(frozen=True)
class Option:
    value: str
    name: str
    detail: str = ""


def among(text: str, options: Iterable[Option]) -> list[Option]:
    """Return the options whose names hold what has been typed so far."""
    return containing(text, options, lambda option: option.name)


def as_options(names: Iterable[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def optional_dc(text: str | None, what: str = "DC") -> int | None:
    return None if text is None else read_dc(text, what)


def optional_label(text: str | None) -> str | None:
    return None if text is None else read_name(text, "A label", MAX_LABEL)
