"""What the menus of a turn or a sheet offer of a creature's powers, and whom each can be used on."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.core import roster
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.core.scene import Scene
from bot.game.creatures import sheet_powers
from bot.rules.creatures import Creature
from bot.rules.fights.costs import can_pay
from bot.rules.fights.sides import side_of
from bot.rules.parsing.tidying import fold
from bot.rules.powers import Power

OWN_SIDE, ENEMIES = "party", "enemies"
# A power's key is above these.
NO_POWER, THE_OPTIONS = 0, 1


@dataclass(frozen=True)
class PowerPick:
    """What a message's power menus show: a page of one power's targets, of the options, or of the powers."""

    key: int = NO_POWER
    page: int = 0


@dataclass(frozen=True)
class PowerOffer:
    power: Power
    standing: str  # its uses left, or whether it is on
    is_on: bool

    @property
    def key(self) -> int:
        return key_of(self.power)


@dataclass(frozen=True)
class Candidate:
    """Someone on whom a power might be used."""

    option: Option
    is_ally: bool
    is_user: bool
    is_worth_harming: bool


@dataclass(frozen=True)
class PowerMenu:
    offers: tuple[PowerOffer, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    is_an_npcs: bool = False

    @property
    def options(self) -> list[PowerOffer]:
        """The options that fit one menu, to be picked together."""
        return [offer for offer in self.offers if offer.power.option][:MAX_OPTIONS]

    def offer_of(self, key: int) -> PowerOffer | None:
        return next((offer for offer in self.offers if offer.key == key), None)

    def side(self, power: Power, *, allies: bool) -> list[Candidate]:
        """Return those whom "the party" or "all the enemies" means for this power."""
        reaches_the_down = allies and not power.is_harmful
        return [
            candidate
            for candidate in self.candidates
            if candidate.is_ally == allies and (reaches_the_down or candidate.is_worth_harming)
        ]

    def targets_of(self, power: Power) -> list[Option]:
        """List whom a power can be used on, the likeliest first."""
        for_allies = not power.is_harmful
        each = [candidate for candidate in self.candidates if for_allies or candidate.is_worth_harming]
        each.sort(key=lambda candidate: (candidate.is_ally != for_allies, candidate.is_user != for_allies))
        return [
            *self._whole_side(power, allies=for_allies),
            *(candidate.option for candidate in each),
            *self._whole_side(power, allies=not for_allies),
        ]

    def _whole_side(self, power: Power, *, allies: bool) -> list[Option]:
        size = len(self.side(power, allies=allies))
        if not 1 < size <= power.most_targets:
            return []
        if allies:
            return [Option(OWN_SIDE, "Its own side" if self.is_an_npcs else "The party", f"{size} in all")]
        return [Option(ENEMIES, "All the enemies", f"{size} in all")]


def key_of(power: Power) -> int:
    """Return a number for a power's name, since the id of a menu holds only numbers."""
    return THE_OPTIONS + 1 + zlib.crc32(fold(power.name).encode())


def value_of(creature: Creature) -> str:
    """Return what stands for a creature in a menu of targets."""
    return str(creature.combatant_id or f"c{creature.character_id}")


def is_worth_harming(creature: Creature) -> bool:
    """Return whether a creature is standing, or may yet rise. Anyone who is down can be healed."""
    return not creature.is_out or creature.regenerates


def powers_of(group: Sequence[Creature]) -> list[Power]:
    """List what any of a group can use or switch. Of two that share a name, the first member's counts."""
    by_key: dict[int, Power] = {}
    for power in (power for member in group for power in member.sheet.powers):
        if power.is_used or power.option:
            by_key.setdefault(key_of(power), power)
    return list(by_key.values())


def holders_of(group: Sequence[Creature], power: Power) -> list[Creature]:
    return [member for member in group if power in member.sheet.powers]


def user_among(scene: Scene, group: Sequence[Creature], power: Power) -> Creature:
    """Return the first of a group who can pay for a power."""
    holders = holders_of(group, power)
    return next((member for member in holders if can_pay(member, power, scene.round)), holders[0])


def in_reach(scene: Scene) -> list[Creature]:
    """List everyone in view who is not dead."""
    return roster.everyone(scene, roster.is_living).found


def power_menu(scene: Scene, group: Sequence[Creature]) -> PowerMenu:
    """Return what a creature, or a group that shares a turn, can use or switch."""
    first, offers = group[0], []
    for power in powers_of(group):
        standing = sheet_powers.cost_words(user_among(scene, group, power), power, scene.round)
        is_on = power.option and holders_of(group, power)[0].sheet.is_on(power)
        offers.append(PowerOffer(power, standing, is_on))
    is_aimed = any(offer.power.needs_targets for offer in offers)
    candidates = [
        Candidate(
            Option(value_of(creature), creature.name, creature.health),
            is_ally=side_of(creature) == side_of(first),
            is_user=creature is first,
            is_worth_harming=is_worth_harming(creature),
        )
        for creature in (in_reach(scene) if is_aimed else [])
    ]
    return PowerMenu(tuple(offers), tuple(candidates), first.is_npc)
