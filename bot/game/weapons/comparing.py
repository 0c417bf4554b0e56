"""What weapons are worth in someone's hands, and two of them side by side."""

from dataclasses import dataclass

from bot.game.core.actors import Actor, Bonus, find_actor
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.errors import Invalid
from bot.rules.fights.aim import line_for
from bot.rules.forge import Build
from bot.rules.house import HouseRules
from bot.rules.odds import Chances, OddsQuery, Worth, fresh_chances, worth_of
from bot.rules.shooting import NO_SAVE
from bot.rules.weapons import D20Design, Weapon

ACS = (10, 15, 20, 25, 30, 35)  # one for each hand from a pair to a full house
SAVES = range(2, NO_SAVE + 1)


@dataclass(frozen=True)
class AcrossAcs:
    weapon: Weapon
    bonus: Bonus
    question: OddsQuery
    chances: dict[int, Chances]

    @property
    def averages(self) -> list[float]:
        return [chances.average_damage or 0.0 for chances in self.chances.values()]


@dataclass(frozen=True)
class AcrossSaves:
    weapon: Weapon
    build: Build
    worths: dict[int, Worth]

    @property
    def averages(self) -> list[float]:
        return [worth.average for worth in self.worths.values()]


@dataclass(frozen=True)
class D20Comparison:
    actor: str
    sides: tuple[AcrossAcs, AcrossAcs]
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class BuildComparison:
    sides: tuple[AcrossSaves, AcrossSaves]


def attack_question(
    actor: Actor,
    design: D20Design,
    bonus: Bonus,
    ac: int,
    house: HouseRules,
    *,
    reliability: int | None = None,
    dr: int = 0,
) -> OddsQuery:
    line, reliability = line_for(actor.sheet, design)[0], reliability or design.reliability
    return OddsQuery(bonus.total, ac, reliability, line, design.burst, house, 0 if design.ignores_dr else dr)


def compare(
    scene: Scene, first: str, second: str | None, bonus: int, actor_name: str | None
) -> D20Comparison | BuildComparison:
    """Compare two weapons of one kind. The second is the one in hand unless it is named."""
    actor = find_actor(scene, actor_name)
    a, b = (finding.find_weapon(scene, actor, text) for text in (first, second))
    design_a, design_b = a.weapon.design, b.weapon.design
    if isinstance(design_a, D20Design) and isinstance(design_b, D20Design):
        sides = (
            _across_acs(scene, actor, a.weapon, design_a, bonus),
            _across_acs(scene, actor, b.weapon, design_b, bonus),
        )
        firsts = (
            f"{weapon.name} has {len(weapon.blows)} attacks, and this is its first."
            for weapon in (a.weapon, b.weapon)
            if weapon.blows
        )
        return D20Comparison(actor.name, sides, (*a.remarks, *b.remarks, *firsts))
    if not (isinstance(design_a, Build) and isinstance(design_b, Build)):
        built, d20 = (a, b) if isinstance(design_a, Build) else (b, a)
        raise Invalid(
            f"{built.weapon.name} is built from cards and {d20.weapon.name} is a d20 weapon, so they meet "
            "different defences. Compare two of one kind, as in first:Revolver second:Carbine."
        )
    if bonus:
        raise Invalid("No bonus touches the dice of a weapon built from cards. Leave it out.")
    return BuildComparison((_across_saves(a.weapon, design_a), _across_saves(b.weapon, design_b)))


def _across_acs(scene: Scene, actor: Actor, weapon: Weapon, design: D20Design, typed: int) -> AcrossAcs:
    bonus = finding.attack_bonus(actor, design, typed)
    questions = [attack_question(actor, design, bonus, ac, scene.house) for ac in ACS]
    return AcrossAcs(weapon, bonus, questions[0], dict(zip(ACS, map(fresh_chances, questions), strict=True)))


def _across_saves(weapon: Weapon, build: Build) -> AcrossSaves:
    return AcrossSaves(weapon, build, {save: worth_of(build, save) for save in SAVES})
