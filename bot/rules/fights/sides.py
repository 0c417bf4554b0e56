"""Who is fighting whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.fights.combatant import Combatant


class Kind(StrEnum):
    PLAYERS = "players"
    SQUAD = "squad"
    NPCS = "npcs"


@dataclass(frozen=True)
class Side:
    kind: Kind
    player_user_id: int | None  # a squad's
    members: list[Combatant]

    @property
    def is_down(self) -> bool:
        return all(one.is_down for one in self.members)


def side_of(one: Combatant) -> tuple[Kind, int | None]:
    # A borrowed character has a `player_user_id` too, but stays with the players.
    if not one.is_npc:
        return Kind.PLAYERS, None
    return Kind.NPCS if one.player_user_id is None else Kind.SQUAD, one.player_user_id


def sides(combatants: Iterable[Combatant]) -> list[Side]:
    """The players, each squad, then the NPCs. For what the table is told, leave the hidden out."""
    found: dict[tuple[Kind, int | None], list[Combatant]] = {}
    for one in combatants:
        found.setdefault(side_of(one), []).append(one)
    return [Side(*key, members) for kind in Kind for key, members in found.items() if key[0] is kind]


def last_standing(combatants: Iterable[Combatant]) -> Side | None:
    """The side that has won, once every other is down."""
    every = sides(combatants)
    standing = [side for side in every if not side.is_down]
    return standing[0] if len(standing) == 1 < len(every) else None
