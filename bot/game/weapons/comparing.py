"""What weapons are worth in someone's hands, and two of them side by side."""

from dataclasses import dataclass, replace

from bot.game.core.actors import Actor, find_actor
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.characters import Sheet
from bot.rules.errors import Invalid
from bot.rules.fights.aim import Target
from bot.rules.fights.fight import Setup
from bot.rules.forge import Build
from bot.rules.odds import Worth, worth_of
from bot.rules.odds.full_attacks import FullAttackOdds, PlannedAttack, full_attack_odds
from bot.rules.shooting import NO_SAVE
from bot.rules.weapons import D20Design, Weapon

ACS = (10, 15, 20, 25, 30, 35)  # one for each hand from a pair to a full house
SAVES = range(2, NO_SAVE + 1)


@dataclass(frozen=True)
class AcrossAcs:
    weapon: Weapon
    odds: dict[int, FullAttackOdds]

    @property
    def averages(self) -> list[float]:
        return [odds.average_damage for odds in self.odds.values()]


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
    sheet: Sheet
    bonus: int
    sides: tuple[AcrossAcs, AcrossAcs]
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class BuildComparison:
    sides: tuple[AcrossSaves, AcrossSaves]


def compare(
    scene: Scene, first: str, second: str | None, bonus: int, actor_name: str | None
) -> D20Comparison | BuildComparison:
    """Compare two weapons of one kind. The second is the one in hand unless it is named."""
    actor = find_actor(scene, actor_name)
    a, b = (finding.find_weapon(scene, actor, text) for text in (first, second))
    design_a, design_b = a.weapon.design, b.weapon.design
    if isinstance(design_a, D20Design) and isinstance(design_b, D20Design):
        sides = (_across_acs(scene, actor, a.weapon, bonus), _across_acs(scene, actor, b.weapon, bonus))
        return D20Comparison(actor.name, actor.sheet, bonus, sides, (*a.remarks, *b.remarks))
    if not (isinstance(design_a, Build) and isinstance(design_b, Build)):
        built, d20 = (a, b) if isinstance(design_a, Build) else (b, a)
        raise Invalid(
            f"{built.weapon.name} is built from cards and {d20.weapon.name} is a d20 weapon, so they meet "
            "different defences. Compare two of one kind, as in first:Revolver second:Carbine."
        )
    if bonus:
        raise Invalid("No bonus touches the dice of a weapon built from cards. Leave it out.")
    return BuildComparison((_across_saves(a.weapon, design_a), _across_saves(b.weapon, design_b)))


def _across_acs(scene: Scene, actor: Actor, weapon: Weapon, bonus: int) -> AcrossAcs:
    """Work out the weapon's full attack at each AC, as it would be when fully loaded."""
    loaded, odds = replace(weapon, spent=0), {}
    for ac in ACS:
        attack = PlannedAttack(
            sheet=actor.sheet,
            weapon=loaded,
            target=Target.stranger(ac=ac),
            defences=Sheet(),
            setup=Setup(modifier=bonus),
            house=scene.house,
        )
        odds[ac] = full_attack_odds(attack)
    return AcrossAcs(loaded, odds)


def _across_saves(weapon: Weapon, build: Build) -> AcrossSaves:
    return AcrossSaves(weapon, build, {save: worth_of(build, save) for save in SAVES})
