"""Naming those in an event."""

from collections.abc import Sequence

from bot.game.core.events import Who, theirs
from bot.rules.parsing.name_lists import stem_of


def _is_numbered_run(people: Sequence[Who]) -> bool:
    """Whether these are three or more NPCs of one name, with numbers that follow on."""
    if len(people) <= 2 or any(person.user_id for person in people):
        return False
    stems = {stem_of(person.name) for person in people}
    numbers = [person.name.rpartition(" ")[2] for person in people]
    if len(stems) > 1 or not all(number.isdecimal() for number in numbers):
        return False
    return int(numbers[-1]) - int(numbers[0]) == len(people) - 1


def names_of(people: Sequence[Who]) -> str:
    """List people, such as "Ada, Bo" or "Bandit 1 to 6"."""
    if _is_numbered_run(people):
        return f"{people[0].name} to {people[-1].name.rpartition(' ')[2]}"
    return ", ".join(str(person) for person in people)


def left_out_words(people: Sequence[Who]) -> str:
    return f"Left out for being down, unless named: {names_of(people)}." if people else ""


def weapon_of(holder: Who, name: str) -> str:
    """Mark a weapon's name as its holder's. Players choose those names, so they are forgotten too."""
    return theirs(name, holder.user_id, stand_in="a weapon")
