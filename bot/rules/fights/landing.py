"""Making a resolved volley happen, at once or when it is revealed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.fights.ammunition import carried, put_back
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.order import is_up
from bot.rules.fights.strikes import Strike
from bot.rules.fights.turns import attack_from_hiding
from bot.rules.fights.upkeep import Burn
from bot.rules.fights.volleys import Volley
from bot.rules.weapons import Weapon


@dataclass(frozen=True)
class Landing:
    # For each strike, each target's health after it; none for a target that is not in the fight.
    health: tuple[tuple[str | None, ...], ...]
    fell: tuple[int, ...]  # those that it put out
    burns: tuple[Burn, ...]  # an ambush is the start of a turn
    out_of_turn: bool


@dataclass(slots=True)
class Toll:
    """The wounds and the wear of one strike, without the cards and the sums that led to them."""

    wounds: tuple[tuple[int, int], ...]  # for each of its harms that hit: which that is, and the amount
    nonlethal: bool
    weapon: str
    shots: int
    breaks: bool


def toll_of(strike: Strike) -> Toll | None:
    """None for a miss that cost nothing."""
    wounds = tuple([(place, harm.amount) for place, harm in enumerate(strike.harms) if harm.hits])
    if not (wounds or strike.shots or strike.breaks):
        return None
    return Toll(wounds, strike.nonlethal, strike.weapon, strike.shots, strike.breaks)


def worn(weapon: Weapon, strike: Strike | Toll) -> Weapon:
    """The weapon after this strike of it. `land` does this for an NPC's own, but not for a character's."""
    if not (strike.shots or strike.breaks):
        return weapon
    return replace(weapon, spent=weapon.spent + strike.shots, broken=weapon.broken or strike.breaks)


def land(fight: Fight, volley: Volley) -> Landing:
    """Whoever has left the fight since it was resolved is passed over."""
    attackers = [one for strike in volley.strikes if (one := fight.with_id(strike.attacker_id))]
    ambushers = [one for one in attackers if one.hidden or one.holding]
    burns = [burn for one in ambushers for burn in attack_from_hiding(fight, one)]
    up = [one.id for one in attackers if is_up(fight, one)]
    if up:
        fight.last_mode, fight.last_targets = volley.mode, list(volley.target_ids)
        fight.attacks_made += not volley.continued
        fight.fired = list(dict.fromkeys(fight.fired + up))
    done = {strike.attacker_id for strike in volley.strikes} | {stop.attacker_id for stop in volley.stops}
    done |= {rest.attacker_id for rest in volley.unfinished}
    fight.unfinished = [
        *(rest for rest in fight.unfinished if rest.attacker_id not in done),
        *volley.unfinished,
    ]

    health, fell = [], []
    for strike in volley.strikes:
        struck = [fight.with_id(harm.combatant_id) for harm in strike.harms]
        standing = [one for one in struck if one and not one.is_out]
        for one in filter(None, struck):
            for member in fight.with_slot(one.slot):
                member.hidden = False
        if toll := toll_of(strike):
            take_toll(toll, fight.with_id(strike.attacker_id), struck)
        fell += [one.id for one in dict.fromkeys(standing) if one.is_out]
        health.append(tuple(one.health if one else None for one in struck))
    out_of_turn = bool(fight.round and attackers and not (up or ambushers or volley.continued))
    return Landing(tuple(health), tuple(fell), tuple(burns), out_of_turn)


def take_toll(toll: Toll, attacker: Combatant | None, struck: Sequence[Combatant | None]) -> None:
    """`struck` has an entry for each of the strike's harms."""
    for place, amount in toll.wounds:
        if attacker:
            attacker.damage_dealt += amount
        if one := struck[place]:
            one.hurt(amount, nonlethal=toll.nonlethal)
    if (toll.shots or toll.breaks) and attacker and (own := carried(attacker, toll.weapon)):
        put_back(attacker, worn(own, toll))
