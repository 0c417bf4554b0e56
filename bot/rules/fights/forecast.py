"""How a fight is likely to go, found by playing it many times.

Whoever is up makes a full attack on a random standing enemy, uses a damaging power if that averages more,
or spends the turn reloading or repairing. That leaves out range, healing and every other tactic.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from random import Random

from bot.rules.characters import Health
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, within
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.playout import Playout
from bot.rules.fights.sides import SideKind, sides
from bot.rules.house import AS_WRITTEN, HouseRules

FIGHTS, MAX_FIGHTS = 1000, 1_000_000
SLICE = 30  # attacks, which take a few milliseconds
_Z = 1.96  # for 95% confidence


class Danger(StrEnum):
    TRIVIAL = "trivial"
    EASY = "easy"
    RISKY = "risky"
    HARD = "hard"
    DEADLY = "deadly"


@dataclass(frozen=True)
class SideOdds:
    kind: SideKind
    member_ids: tuple[int, ...]
    wins: float


@dataclass(frozen=True)
class Fate:
    """One character's chances. A fight is followed no further than its end, so no one bleeds after it."""

    combatant_id: int
    down: float  # at 0 or less, or knocked out
    dead: float
    was_down: bool = False  # already, so the fight is not to blame


@dataclass(frozen=True)
class UnusedPower:
    """A power that played no part in any of the fights."""

    owner: str  # a character, or a kind of NPC
    name: str


@dataclass(frozen=True)
class Forecast:
    fights: int
    sides: tuple[SideOdds, ...]  # the players first, or else the first squad
    draws: float
    rounds: int  # the median, counting the present one
    rounds_between: tuple[int, int]  # in eight fights of ten
    fates: tuple[Fate, ...]
    unused: tuple[UnusedPower, ...] = ()

    @property
    def wins(self) -> float:
        """The first side's chance."""
        return self.sides[0].wins

    @property
    def margin(self) -> float:
        """How far off `wins` may be, 19 times in 20. By Wilson's interval, which is never 0 wide."""
        wins, weight = self.wins, _Z * _Z / self.fights
        centre = (wins + weight / 2) / (1 + weight)
        return abs(centre - wins) + sqrt(weight * wins * (1 - wins) + weight * weight / 4) / (1 + weight)

    @property
    def danger(self) -> Danger:
        """The danger to the first side: by its chance of not winning, or of its characters' falling."""
        fails = 1 - self.wins
        fates = [fate for fate in self.fates if not fate.was_down]
        down = max([fate.down for fate in fates], default=0)
        dead = max([fate.dead for fate in fates], default=0)
        if fails > 0.5 or dead > 0.5:
            return Danger.DEADLY
        if fails > 0.25 or dead > 0.25:
            return Danger.HARD
        if fails > 0.1 or dead > 0.1 or down > 0.5:
            return Danger.RISKY
        return Danger.EASY if fails > 0.01 or down > 0.1 else Danger.TRIVIAL


class Forecaster:
    """Plays copies of a fight in slices, so that its caller can give way between them, or stop early."""

    def __init__(
        self,
        fight: Fight,
        rng: Random,
        house: HouseRules = AS_WRITTEN,
        fights: int = FIGHTS,
    ) -> None:
        self.wanted = within("The number of fights", fights, 1, MAX_FIGHTS)
        self.played = 0
        self._fight = fight.copy()
        self._fight.past = []
        self._sides = sides(self._fight.combatants)
        if sum(not side.is_down for side in self._sides) < 2:
            raise Illegal("A forecast needs two sides still standing. Have players join, and add their foes.")
        self._winners, self._rounds = Counter[int | None](), Counter[int]()
        self._down, self._dead = Counter[int](), Counter[int]()
        self._powers_used: set[tuple[int, str]] = set()
        self._work = self._play_all(house, Random(rng.getrandbits(128)))

    def _play_all(self, house: HouseRules, rng: Random) -> Iterator[int]:
        side_of = {member.id: index for index, side in enumerate(self._sides) for member in side.members}
        while self.played < self.wanted:
            playout = Playout(self._fight.copy(), side_of, house, rng)
            yield from playout.play()
            self._winners[playout.winner] += 1
            self._rounds[playout.rounds] += 1
            self._powers_used |= playout.powers_used
            for combatant in playout.fight.combatants:
                if not combatant.is_npc:
                    self._down[combatant.id] += combatant.is_down or combatant.id in playout.went_down
                    self._dead[combatant.id] += combatant.state is Health.DEAD
            self.played += 1

    def run(self, attacks: int = SLICE) -> bool:
        """Play on for about this many attacks. Returns whether there is more to play."""
        for work in self._work:
            attacks -= work
            if attacks <= 0:
                return True
        return False

    def result(self) -> Forecast:
        """Return the forecast, from the fights that have been played to their end."""
        played = self.played
        if not played:
            raise Illegal("This fight is too long to forecast in the time allowed. Try it with fewer in it.")
        rounds = sorted(self._rounds.elements())
        return Forecast(
            played,
            tuple(
                SideOdds(
                    side.kind, tuple(member.id for member in side.members), self._winners[index] / played
                )
                for index, side in enumerate(self._sides)
            ),
            self._winners[None] / played,
            rounds[played // 2],
            (rounds[played // 10], rounds[-1 - played // 10]),
            tuple(
                Fate(
                    member.id,
                    self._down[member.id] / played,
                    self._dead[member.id] / played,
                    was_down=member.is_down,
                )
                for member in self._fight.combatants
                if not member.is_npc
            ),
            tuple(self._unused_powers()),
        )

    def _unused_powers(self) -> Iterator[UnusedPower]:
        """NPCs that were made from one model count as one user."""
        members = self._fight.combatants
        user_of = {member.id: member.model or member.name for member in members}
        accounted_for = {(user_of[member_id], name) for member_id, name in self._powers_used}
        for member in members:
            if member.is_out and not member.will_rise:
                continue
            for power in member.sheet.powers:
                is_in_force = member.sheet.is_on(power) and not power.on_hit
                if not is_in_force and (user_of[member.id], power.name) not in accounted_for:
                    accounted_for.add((user_of[member.id], power.name))
                    yield UnusedPower(user_of[member.id], power.name)


def lined_up(creatures: Iterable[Creature]) -> Fight:
    """Return a fight of these creatures that is yet to be dealt, in which each has its own initiative."""
    fight = Fight("Forecast")
    for creature in creatures:
        seat = fight.take_id()
        fight.combatants.append(
            Combatant(
                id=seat,
                slot=seat,
                name=creature.name,
                sheet=creature.sheet,
                weapon=creature.weapon,
                spares=creature.spares,
                user_id=creature.user_id,
                model=creature.name if creature.is_npc else None,
            )
        )
    return fight


def forecast(
    fight: Fight,
    rng: Random,
    house: HouseRules = AS_WRITTEN,
    fights: int = FIGHTS,
) -> Forecast:
    """Play a whole forecast in one go."""
    forecaster = Forecaster(fight, rng, house, fights)
    while forecaster.run():
        pass
    return forecaster.result()
