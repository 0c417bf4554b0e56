"""Naming those in an event."""

from collections.abc import Sequence

from bot.game.core.events import Who, theirs
from bot.rules.parsing.name_lists import stem_of


def names_of(people: Sequence[Who]) -> str:
    """Such as "Ada, Bo" or "Bandit 1 to 6"."""
    names = [one.name for one in people]
    numbers = [name.rpartition(" ")[2] for name in names]
    is_family = (
        len(names) > 2 and len(set(map(stem_of, names))) == 1 and not any(one.user_id for one in people)
    )
    if (
        is_family
        and all(map(str.isdecimal, numbers))
        and int(numbers[-1]) - int(numbers[0]) == len(names) - 1
    ):
        return f"{names[0]} to {numbers[-1]}"
    return ", ".join(map(str, people))


def left_out_words(people: Sequence[Who]) -> str:
    return f"Left out for being down, unless named: {names_of(people)}." if people else ""


def weapon_of(holder: Who, name: str) -> str:
    """Players name their own weapons, so the name is forgotten with them."""
    return theirs(name, holder.user_id, stand_in="a weapon")
