"""Character sheets, and the two ways to make one from cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.cards import DECK, Card
from bot.rules.checks import MAX_DC, MAX_MODIFIER
from bot.rules.errors import Illegal, Invalid, within
from bot.rules.hands import rank_of

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
STRENGTH, DEXTERITY, CONSTITUTION, _, WISDOM, _ = range(6)
LOWEST_BOUGHT, HIGHEST_FROM_CARDS, MAX_SCORE = 3, 18, 100
CARDS_TO_SPEND = len(DECK)
BASE_HP, BASE_AC, MAX_HP = 10, 10, 9999
DEAD_AT = -10
MAX_SKILLS, MAX_SKILL_NAME = 60, 50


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


@dataclass(frozen=True)
class Sheet:
    """A figure that is None follows from the abilities."""

    scores: tuple[int, ...] = (10,) * 6
    hp: int | None = None
    wounds: int = 0
    ac: int | None = None
    attack: int = 0
    initiative: int | None = None
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    skills: dict[str, int] = field(default_factory=dict)

    def modifier(self, ability: int) -> int:
        return ability_modifier(self.scores[ability])

    def _set_or(self, figure: int | None, ability: int, base: int = 0) -> int:
        return base + self.modifier(ability) if figure is None else figure

    @property
    def full_hp(self) -> int:
        return self._set_or(self.hp, CONSTITUTION, BASE_HP)

    @property
    def hp_left(self) -> int:
        return self.full_hp - self.wounds

    @property
    def armour_class(self) -> int:
        return self._set_or(self.ac, DEXTERITY, BASE_AC)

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
        return abilities | self.saves | self.skills

    def checked(self) -> "Sheet":
        if len(self.scores) != len(ABILITIES):
            raise Invalid(f"A character has six scores, not {len(self.scores)}.")
        for ability, score in zip(ABILITIES, self.scores, strict=True):
            within(ability, score, 1, MAX_SCORE)
        within("Hit points", self.full_hp, 1, MAX_HP)
        within("Wounds", self.wounds, 0, 2 * MAX_HP)
        within("AC", self.armour_class, 1, MAX_DC)
        within("The number of skills", len(self.skills), 0, MAX_SKILLS)
        # Pairs, not one dict: a skill may share its name with any other figure.
        figures = [("Attack", self.attack), ("Initiative", self.initiative_bonus), *self.saves.items()]
        for name, bonus in (*figures, *self.skills.items()):
            within("The length of a skill's name", len(name), 1, MAX_SKILL_NAME)
            within(f"The bonus for {name}", bonus, -MAX_MODIFIER, MAX_MODIFIER)
        return self


def character_state(hp: int) -> str | None:
    if hp <= DEAD_AT:
        return "dead"
    if hp < 0:
        return "dying"
    return "disabled" if hp == 0 else None
