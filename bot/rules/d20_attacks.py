"""Attacks, blasts and suppression with a d20 weapon."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.cards import Card
from bot.rules.checks import Check, make_check, needed_rank
from bot.rules.damage import Damage, DamageLine, bullets_landed, damage_for
from bot.rules.deck import Deck
from bot.rules.hands import HAND_SIZE, Hand, best_hand
from bot.rules.house import AS_WRITTEN, HouseRules

AREA_DC = 10  # for a blast or a suppression, unless one is given


@dataclass(frozen=True)
class Attack:
    """Also a blast, which is the same test against a number, with its damage dealt to everyone named."""

    check: Check
    burst: bool
    bullets: int
    damage: Damage | None
    total: int


@dataclass(frozen=True)
class Exposure:
    """How one target fared under suppression."""

    ac: int
    needed: int
    damage: Damage | None

    @property
    def total(self) -> int:
        return self.damage.total if self.damage else 0


@dataclass(frozen=True)
class Suppression:
    check: Check
    volley: tuple[Card, ...]
    volley_hand: Hand | None
    exposures: tuple[Exposure, ...]


def make_attack(
    deck: Deck,
    line: DamageLine | None,
    modifier: int,
    ac: int,
    *,
    burst: bool = False,
    reliability: int | None = None,
    house: HouseRules = AS_WRITTEN,
) -> Attack:
    check = make_check(deck, modifier, ac, reliability, house)
    if not check.success:
        return Attack(check, burst, bullets=0, damage=None, total=0)
    if line is None:  # such as a grab, which only has a note
        return Attack(check, burst=False, bullets=1, damage=None, total=0)
    bullets = bullets_landed(check.cards[0]) if burst else 1
    damage = damage_for(line, check.over, natural_20=check.natural == 20, house=house)
    return Attack(check, burst, bullets, damage, damage.total * bullets)


def sure_hit(line: DamageLine | None, house: HouseRules = AS_WRITTEN) -> Attack:
    """Return a plain hit for which no card is drawn."""
    check = Check(
        cards=(),
        modifier=0,
        reliability=None,
        natural=None,
        hand=None,
        rank=0,
        dc=None,
        needed=0,
        highest_dc=0,
        success=True,
        over=0,
        malfunction=None,
    )
    damage = damage_for(line, 0, house=house) if line else None
    return Attack(check, burst=False, bullets=1, damage=damage, total=damage.total if damage else 0)


def suppress(
    deck: Deck,
    line: DamageLine,
    modifier: int,
    acs: Sequence[int],
    *,
    dc: int = AREA_DC,
    reliability: int | None = None,
    house: HouseRules = AS_WRITTEN,
) -> Suppression:
    check = make_check(deck, modifier, dc, reliability, house)
    volley = deck.deal(HAND_SIZE) if check.success else ()
    hand = best_hand(volley) if volley else None
    exposures = []
    for ac in acs:
        needed = needed_rank(ac, house.rounding)
        over = (hand.rank if hand else 0) - needed
        exposures.append(Exposure(ac, needed, damage_for(line, over, house=house) if over >= 0 else None))
    return Suppression(check, volley, hand, tuple(exposures))
