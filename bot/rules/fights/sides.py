"""Who is fighting whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.creatures import Creature
from bot.rules.fights.combatant import Combatant


class SideKind(StrEnum):
    PLAYERS = "players"
    SQUAD = "squad"
    NPCS = "npcs"


@dataclass(frozen=True)
class Side:
    kind: SideKind
    player_user_id: int | None  # a squad's
    members: list[Combatant]

    @property
    def is_down(self) -> bool:
        return all(member.is_beaten for member in self.members)


def side_of(combatant: Creature) -> tuple[SideKind, int | None]:
    # A borrowed character has a `player_user_id` too, but stays with the players.
    if not combatant.is_npc:
        return SideKind.PLAYERS, None
    return SideKind.NPCS if combatant.player_user_id is None else SideKind.SQUAD, combatant.player_user_id


def sides(combatants: Iterable[Combatant]) -> list[Side]:
    """Group combatants into sides: the players, each squad, then the NPCs."""
    found: dict[tuple[SideKind, int | None], list[Combatant]] = {}
    for combatant in combatants:
        found.setdefault(side_of(combatant), []).append(combatant)
    return [Side(*key, members) for kind in SideKind for key, members in found.items() if key[0] is kind]


def last_standing(combatants: Iterable[Combatant]) -> Side | None:
    """Return the side that has won, once every other is down."""
    every = sides(combatants)
    standing = [side for side in every if not side.is_down]
    return standing[0] if len(standing) == 1 < len(every) else None
