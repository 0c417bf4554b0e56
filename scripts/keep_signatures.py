"""Prints the signature of each name in tests/data/python-names.txt, and its classes' attributes.

tests/data/python-signatures.txt is this, run in a checkout of version 1.0.0:
PYTHONPATH=. python path/to/keep_signatures.py
"""

import inspect
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path

NAMES = Path(__file__).parent.parent / "tests" / "data" / "python-names.txt"


def function_of(member: object) -> object:
    """A slash command is called through its callback."""
    return getattr(member, "callback", member)


def signature_of(function: object) -> str:
    """Without types, and with each default as `...`."""
    signature = inspect.signature(function)
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    text = str(inspect.Signature(bare)).replace("Ellipsis", "...")
    return f"{text} async" if inspect.iscoroutinefunction(function) else text


def _members(shape: type) -> Iterator[tuple[str, str]]:
    ours = [base for base in shape.__mro__ if base.__module__.startswith(("bot.", "cogs."))]
    names = {name for base in ours for name in vars(base)}
    names |= {one.name for one in fields(shape)} if is_dataclass(shape) else set()
    for name in sorted(name for name in names if not name.startswith("_")):
        member = function_of(getattr(shape, name, None))
        is_method = inspect.isroutine(member) and not isinstance(member, cached_property)
        yield name, signature_of(member) if is_method else ""


def lines() -> Iterator[str]:
    for line in NAMES.read_text("utf-8").split():
        module, name = line.split(":")
        value = getattr(import_module(module), name)
        if inspect.isclass(value):
            made_by_us = (
                is_dataclass(value) or inspect.isfunction(value.__init__) or hasattr(value, "_fields")
            )
            if made_by_us and not issubclass(value, Enum):
                yield f"{line} {signature_of(value)}"
            yield from (f"{line}.{member} {text}".rstrip() for member, text in _members(value))
        elif inspect.isfunction(inspect.unwrap(value)):
            yield f"{line} {signature_of(value)}"


if __name__ == "__main__":
    print(*lines(), sep="\n")
