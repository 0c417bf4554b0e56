"""A power: one line on a sheet, for a spell, a feat, a potion, a breath or a poison.

bot.rules.parsing.power_lines reads one, and bot.rules.fights.casting plays it.
"""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from bot.rules.checks import MAX_DC
from bot.rules.conditions import MAX_CONDITION_NAME, MAX_CONDITION_ROUNDS
from bot.rules.effects import MAX_CLAUSES, MAX_FIGURE, DiceSum, Effect
from bot.rules.errors import Invalid, within
from bot.rules.parsing.tidying import MAX_NAME

MAX_POWERS, MAX_POWER_NAME, MAX_POWER_NOTE = 60, MAX_CONDITION_NAME, 200
MAX_POWER_TARGETS, MAX_USES = 25, 999
ROUNDS_A_MINUTE = 10
LONGEST = 365 * 24 * 60 * ROUNDS_A_MINUTE
ROUNDS_IN = {
    "day": 24 * 60 * ROUNDS_A_MINUTE,
    "hour": 60 * ROUNDS_A_MINUTE,
    "minute": ROUNDS_A_MINUTE,
    "round": 1,
}


class PowerAttack(StrEnum):
    MELEE = "attack"
    RANGED = "ranged attack"
    TOUCH = "touch"
    RANGED_TOUCH = "ranged touch"

    @property
    def is_melee(self) -> bool:
        return self in (PowerAttack.MELEE, PowerAttack.TOUCH)

    @property
    def is_touch(self) -> bool:
        return self in (PowerAttack.TOUCH, PowerAttack.RANGED_TOUCH)


@dataclass(frozen=True)
class PowerSave:
    name: str  # Fortitude, Reflex or Will
    dc: int
    half: bool  # a pass takes half the damage, and not none

    def __str__(self) -> str:
        return f"{self.name} {self.dc} {'half' if self.half else 'negates'}"


@dataclass(frozen=True)
class Power:
    name: str
    _: KW_ONLY
    # When. With none of these, it is used.
    always: bool = False
    option: bool = False
    on_hit: bool = False
    with_weapon: str | None = None  # the only one whose hits it follows
    # Whom.
    on_self: bool = False
    area: bool = False
    targets: int | None = None  # the most, where it is more than one
    # Tests.
    attack: PowerAttack | None = None
    attack_bonus: int | None = None  # none for the sheet's
    save: PowerSave | None = None
    # Outcomes.
    damage: tuple[DiceSum, ...] = ()
    heals: DiceSum | None = None
    temporary_hp: DiceSum | None = None
    conditions: tuple[str, ...] = ()  # built-in ones
    ends: tuple[str, ...] = ()
    effect: Effect = ()
    note: str | None = None
    rounds: int | None = None
    # The cost, if it has one.
    per_day: int | None = None
    counter: str | None = None
    price: int | None = None  # out of that counter
    every: int | None = None  # rounds

    @property
    def is_used(self) -> bool:
        """Someone chooses to use it, as they do not a trait, an option or what follows a hit."""
        return not (self.always or self.option or self.on_hit)

    @property
    def has_cost(self) -> bool:
        return bool(self.per_day or self.counter or self.every)

    @property
    def is_harmful(self) -> bool:
        """Its target might not want it."""
        unwelcome = [name for name in self.conditions if name not in ("cover", "invisible")]
        return bool(
            self.damage
            or self.attack
            or self.save
            or unwelcome
            or any(clause.is_harmful for clause in self.effect)
        )

    @property
    def needs_targets(self) -> bool:
        """It is used on someone, and not simply on its user or on no one at all."""
        changes = (self.damage, self.heals, self.temporary_hp, self.conditions, self.ends, self.effect)
        reaches = (self.attack, self.save, self.area, self.targets)
        return self.is_used and not self.on_self and any((*changes, *reaches))

    @property
    def most_targets(self) -> int:
        return MAX_POWER_TARGETS if self.area else self.targets or 1

    def checked(self) -> "Power":
        within("The length of a power's name", len(self.name), 1, MAX_POWER_NAME)
        within("The number of targets", 1 if self.targets is None else self.targets, 1, MAX_POWER_TARGETS)
        within("An attack's bonus", self.attack_bonus or 0, -MAX_USES, MAX_USES)
        within("A power's rounds", 1 if self.rounds is None else self.rounds, 1, LONGEST)
        within("The rounds between uses", 1 if self.every is None else self.every, 1, MAX_CONDITION_ROUNDS)
        within("The uses a day", 1 if self.per_day is None else self.per_day, 1, MAX_USES)
        within("A cost", 1 if self.price is None else self.price, 1, MAX_FIGURE)
        within("The length of a power's note", len(self.note or ""), 0, MAX_POWER_NOTE)
        outcomes = len(self.damage) + len(self.conditions) + len(self.ends) + len(self.effect)
        within("The number of a power's outcomes", outcomes, 0, MAX_CLAUSES)
        for name in (*self.conditions, *self.ends, self.counter or "?", self.with_weapon or "?"):
            within("The length of a name", len(name), 1, MAX_NAME)
        if self.save:
            within("A save's DC", self.save.dc, 1, MAX_DC)
            if self.save.name not in ("Fortitude", "Reflex", "Will"):
                raise Invalid("A save is Fortitude, Reflex or Will.")
        return self

    @property
    def clauses(self) -> list[str]:
        """Its clauses as they are typed, so that they read back the same."""
        on_hit = f"on hit with {self.with_weapon}" if self.with_weapon else "on hit"
        attack = self.attack if self.attack_bonus is None else f"{self.attack} {self.attack_bonus:+}"
        price = f"{self.price} " if self.price else ""
        parts = [
            "always" if self.always else None,
            "option" if self.option else None,
            on_hit if self.on_hit else None,
            "self" if self.on_self else None,
            "area" if self.area else None,
            f"{self.targets} {'target' if self.targets == 1 else 'targets'}" if self.targets else None,
            attack,
            *(f"{damage} damage" for damage in self.damage),
            self.save,
            f"heals {self.heals}" if self.heals else None,
            f"{self.temporary_hp} temporary hp" if self.temporary_hp else None,
            *self.conditions,
            *(f"ends {name}" for name in self.ends),
            *self.effect,
            duration_words(self.rounds) if self.rounds else None,
            f"{self.per_day}/day" if self.per_day else None,
            f"costs {price}{self.counter}" if self.counter else None,
            f"every {self.every} rounds" if self.every else None,
            f'"{self.note}"' if self.note else None,
        ]
        return [str(part) for part in parts if part]

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(self.clauses)}"


def duration_words(rounds: int) -> str:
    """Return so many rounds in the largest unit that they fill: "7 rounds", "5 minutes", "1 hour"."""
    unit, size = next((unit, size) for unit, size in ROUNDS_IN.items() if rounds % size == 0)
    return f"{rounds // size} {unit}{'' if rounds == size else 's'}"
