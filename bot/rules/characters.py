"""Character sheets, and the two ways to make one from cards."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from functools import cached_property

from bot.rules.cards import DECK, Card
from bot.rules.checks import MAX_DC
from bot.rules.conditions import MAX_CONDITION_NAME, MAX_CONDITION_ROUNDS, MAX_CONDITIONS, Condition
from bot.rules.effects import MAX_CLAUSES, Clause, Does
from bot.rules.errors import Illegal, Invalid, within
from bot.rules.hands import rank_of
from bot.rules.parsing.tidying import fold
from bot.rules.powers import MAX_POWERS, MAX_USES, Power
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.skills import GRAPPLE

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
STRENGTH, DEXTERITY, CONSTITUTION, _, WISDOM, _ = range(6)
LOWEST_BOUGHT, HIGHEST_FROM_CARDS, MAX_SCORE = 3, 18, 100
CARDS_TO_SPEND = len(DECK)
BASE_HP, BASE_AC, MAX_HP = 10, 10, 9999
DEAD_AT = -10
MAX_SKILLS, MAX_SKILL_NAME = 60, 50
MAX_PRINTED = 999  # a bonus on a sheet; it counts as ±40 at most when drawing
MAX_LEVEL, MAX_DR = 100, 999
MAX_COUNTERS, MAX_COUNTER_NAME, MAX_COUNT = 20, 30, 999_999_999
MAX_NOTES = 12_000  # characters of text kept from a stat block
_FURTHER_ATTACKS_AT = (6, 11, 16)


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def cost_of(score: int) -> int:
    """The cards that raise an ability from 3 to this score."""
    return score - LOWEST_BOUGHT + max(score - 12, 0)


def total_cost(scores: Sequence[int]) -> int:
    return sum(map(cost_of, scores))


def cards_left_after(scores: Sequence[int]) -> int:
    """What a point buy leaves, or a refusal if it is not a legal one."""
    for ability, score in zip(ABILITIES, scores, strict=True):
        if not LOWEST_BOUGHT <= score <= HIGHEST_FROM_CARDS:
            raise Illegal(f"{ability} {score} can't be bought with cards: scores run from 3 to 18.")
    left = CARDS_TO_SPEND - total_cost(scores)
    if left < 0:
        raise Illegal(
            f"That costs {total_cost(scores)} cards, {-left} more than your {CARDS_TO_SPEND}. A point costs "
            "1 card up to 12 and 2 above, so 12 12 12 12 12 12 or 10 16 12 10 12 8 would fit."
        )
    return left


def random_score(card: Card) -> int:
    return HIGHEST_FROM_CARDS if card.is_joker else card.value + 4


def extra_points(cards: Sequence[Card]) -> int:
    return rank_of(cards)


class Health(StrEnum):
    """How a creature stands when it is not simply up and about."""

    DISABLED = "disabled"
    KNOCKED_OUT = "knocked out"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"
    OUT = "out"  # an NPC with no hit points left


class Regrowth(StrEnum):
    """Whether damage of an excepted type has stopped a creature's regeneration."""

    GOES_ON = "goes on"
    PAUSED = "paused"  # for its next turn
    ENDED = "ended"


@dataclass(frozen=True)
class Counter:
    """Fate chips, dollars, experience, rope."""

    count: int
    most: int | None = None
    refills: bool = False  # after a night's rest


@dataclass(frozen=True)
class Sheet:
    """A character's or an NPC's figures, before any effect. One that is None follows from the others."""

    scores: tuple[int | None, ...] = (10,) * 6  # None where a creature has no such score
    hp: int | None = None
    wounds: int = 0
    ac: int | None = None
    attack: int | None = 0
    initiative: int | None = None
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    skills: dict[str, int] = field(default_factory=dict)
    _: KW_ONLY
    level: int = 1
    base_attack: int = 0
    dr: int = 0
    dr_passed_by: str | None = None  # the silver of "10/silver", for the GM to judge
    armour_save: int = DEFAULT_SAVE
    nonlethal: int = 0
    stable: bool = False
    conditions: tuple[Condition, ...] = ()
    counters: dict[str, Counter] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)  # a stat block's other rows, by label
    touch: int | None = None
    flat_footed: int | None = None
    grapple: int | None = None
    temporary: int = 0  # hit points that came with no condition
    regrowth: Regrowth = Regrowth.GOES_ON
    powers: tuple[Power, ...] = ()
    options_on: tuple[str, ...] = ()  # by name
    uses: dict[str, int] = field(default_factory=dict)  # of each power since the last rest, by name

    @cached_property
    def effects(self) -> dict[Does, list[tuple[str, Clause]]]:
        """Every clause in force, by what it does, with the name of its condition, trait or option."""
        found: dict[Does, list[tuple[str, Clause]]] = {}
        if not (self.powers or self.conditions):
            return found
        own = [power for power in self.powers if self.is_on(power) and not power.on_hit]
        sources: list[Power | Condition] = [*own, *self.conditions]
        # One name never stacks with itself.
        for source in {fold(source.name): source for source in sources}.values():
            for clause in source.effect:
                found.setdefault(clause.does, []).append((source.name, clause))
        return found

    def is_on(self, power: Power) -> bool:
        """Whether a trait, an option or what follows a hit is in force."""
        return power.name in self.options_on if power.option else not power.is_used

    @property
    def temporary_hp(self) -> int:
        return self.temporary + sum(condition.temporary_hp for condition in self.conditions)

    def modifier(self, ability: int) -> int:
        score = self.scores[ability]
        return 0 if score is None else ability_modifier(score)

    def _set_or(self, figure: int | None, ability: int, base: int = 0) -> int:
        return base + self.modifier(ability) if figure is None else figure

    @property
    def full_hp(self) -> int:
        return BASE_HP + self.modifier(CONSTITUTION) if self.hp is None else self.hp

    @property
    def hp_left(self) -> int:
        return self.full_hp - self.wounds

    @cached_property
    def is_down(self) -> bool:
        """Whether it has no hit points left, or is knocked out."""
        hp = self.hp_left
        return hp <= 0 or self.nonlethal > hp

    @property
    def state(self) -> Health | None:
        """How a character with this sheet stands, or None if they are up and about."""
        hp = self.hp_left
        if hp <= DEAD_AT:
            return Health.DEAD
        if hp < 0:
            return Health.STABLE if self.stable else Health.DYING
        if self.nonlethal > hp:
            return Health.KNOCKED_OUT
        return Health.DISABLED if hp == 0 else None

    def attack_bonus(self, *, melee: bool) -> int:
        return self._set_or(self.attack, STRENGTH if melee else DEXTERITY, self.base_attack)

    @property
    def attacks_a_turn(self) -> int:
        """In a full attack with one weapon. Each is 5 lower than the last."""
        return 1 + bisect_right(_FURTHER_ATTACKS_AT, self.base_attack)

    @property
    def armour_class(self) -> int:
        return self._set_or(self.ac, DEXTERITY, BASE_AC)

    @property
    def touch_ac(self) -> int:
        # Someone whose AC was set low is no harder to touch than to hit.
        usual = min(BASE_AC + self.modifier(DEXTERITY), self.armour_class)
        return max(usual if self.touch is None else self.touch, 1)

    @property
    def flat_footed_ac(self) -> int:
        return self.flat_footed or max(self.armour_class - max(self.modifier(DEXTERITY), 0), 1)

    @property
    def grapple_bonus(self) -> int:
        return self._set_or(self.grapple, STRENGTH, self.base_attack)

    @property
    def initiative_bonus(self) -> int:
        return self._set_or(self.initiative, DEXTERITY)

    @property
    def saves(self) -> dict[str, int]:
        return {
            "Fortitude": self._set_or(self.fortitude, CONSTITUTION),
            "Reflex": self._set_or(self.reflex, DEXTERITY),
            "Will": self._set_or(self.will, WISDOM),
        }

    @property
    def bonuses(self) -> dict[str, int]:
        """Everything a check can be made with."""
        abilities = {name: self.modifier(index) for index, name in enumerate(ABILITIES)}
        return abilities | self.saves | {GRAPPLE: self.grapple_bonus} | self.skills

    def checked(self) -> "Sheet":
        if len(self.scores) != len(ABILITIES):
            raise Invalid(f"A character has six scores, not {len(self.scores)}.")
        for ability, score in zip(ABILITIES, self.scores, strict=True):
            within(ability, 1 if score is None else score, 1, MAX_SCORE)
        within("Hit points", self.full_hp, 1, MAX_HP)
        within("Wounds", self.wounds, 0, 2 * MAX_HP)
        within("AC", self.armour_class, 1, MAX_DC)
        within("The number of skills", len(self.skills), 0, MAX_SKILLS)
        # Pairs, not one dict: a skill may share its name with any other figure.
        figures = [("Attack", self.attack or 0), ("Initiative", self.initiative_bonus), *self.saves.items()]
        for name, bonus in (*figures, *self.skills.items()):
            within("The length of a skill's name", len(name), 1, MAX_SKILL_NAME)
            within(f"The bonus for {name}", bonus, -MAX_PRINTED, MAX_PRINTED)
        within("The level", self.level, 1, MAX_LEVEL)
        within("Base attack", self.base_attack, -MAX_PRINTED, MAX_PRINTED)
        within("Damage reduction", self.dr, 0, MAX_DR)
        within("The length of what passes damage reduction", len(self.dr_passed_by or ""), 0, 100)
        within("The armour save", self.armour_save, 1, NO_SAVE)
        within("Nonlethal damage", self.nonlethal, 0, 2 * MAX_HP)
        within("The number of conditions", len(self.conditions), 0, MAX_CONDITIONS)
        for condition in self.conditions:
            within("The length of a condition's name", len(condition.name), 1, MAX_CONDITION_NAME)
            within("A condition's rounds", condition.rounds or 1, 1, MAX_CONDITION_ROUNDS)
            within("The number of a condition's clauses", len(condition.effect), 0, MAX_CLAUSES)
            within("Temporary hit points", condition.temporary_hp, 0, MAX_HP)
        within("Temporary hit points", self.temporary, 0, MAX_HP)
        within("Touch AC", self.touch_ac, 1, MAX_DC)
        within("Flat-footed AC", self.flat_footed_ac, 1, MAX_DC)
        within("The bonus for Grapple", self.grapple or 0, -MAX_PRINTED, MAX_PRINTED)
        within("The number of powers", len(self.powers), 0, MAX_POWERS)
        for power in self.powers:
            within("A power's uses", self.uses.get(power.checked().name, 0), 0, MAX_USES)
        within("The number of counters", len(self.counters), 0, MAX_COUNTERS)
        for name, counter in self.counters.items():
            within("The length of a counter's name", len(name), 1, MAX_COUNTER_NAME)
            most = within(
                f"The most {name}", MAX_COUNT if counter.most is None else counter.most, 0, MAX_COUNT
            )
            within(name, counter.count, -MAX_COUNT, most)
        within("The length of the notes", sum(map(len, (*self.notes, *self.notes.values()))), 0, MAX_NOTES)
        return self
