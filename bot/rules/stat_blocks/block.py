"""What a stat block says."""

from dataclasses import dataclass

from bot.rules.parsing.attacks import Attack


@dataclass(frozen=True)
class Unread:
    figure: str
    text: str


@dataclass(frozen=True)
class StatBlock:
    """A figure that is None is named in `missing` or `unread`, unless it is printed as a dash."""

    name: str | None
    hp: int | None
    ac: int | None
    initiative: int | None
    fortitude: int | None
    reflex: int | None
    will: int | None
    scores: dict[int, int | None]  # by ability's index: None for a dash, and absent if not given
    level: int | None
    base_attack: int | None
    skills: dict[str, int]
    damage_reduction: int
    passed_by: str  # the "silver" of 10/silver
    attack: tuple[Attack, ...]  # each is a choice for a single attack
    full_attacks: tuple[tuple[Attack, ...], ...]  # the first is the one in hand
    kept: dict[str, str]  # text for the GM, by its label
    missing: tuple[str, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]  # each attack has its own besides
