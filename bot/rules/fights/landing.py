"""Making a resolved volley happen, at once or when it is revealed."""

from dataclasses import dataclass

from bot.rules.copies import changed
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


def worn(weapon: Weapon, strike: Strike) -> Weapon:
    """The weapon after this strike of it. `land` does this for an NPC's own, but not for a character's."""
    if not (strike.shots or strike.breaks):
        return weapon
    return changed(weapon, spent=weapon.spent + strike.shots, broken=weapon.broken or strike.breaks)


def land(fight: Fight, volley: Volley) -> Landing:
    """Whoever has left the fight since it was resolved is passed over."""
    health, fell, burns = [], list[int](), list[Burn]()
    in_turn, out_of_turn, ambush = False, False, False
    for strike in volley.strikes:
        attacker = fight.with_id(strike.attacker_id)
        if attacker:
            if attacker.hidden or attacker.holding:
                ambush = True
                burns += attack_from_hiding(fight, attacker)
            if is_up(fight, attacker):
                in_turn = True
                if attacker.id not in fight.fired:
                    fight.fired.append(attacker.id)
            elif fight.round and not (ambush or volley.continued):
                out_of_turn = True
            if (strike.shots or strike.breaks) and (own := carried(attacker, strike.weapon)):
                put_back(attacker, worn(own, strike))
        health.append(_wound(fight, attacker, strike, fell))
    if in_turn:
        fight.last_mode, fight.last_targets = volley.mode, list(volley.target_ids)
        fight.attacks_made += not volley.continued
    if fight.unfinished or volley.unfinished:
        done = {part.attacker_id for part in (*volley.strikes, *volley.unfinished, *volley.stops)}
        fight.unfinished = [rest for rest in fight.unfinished if rest.attacker_id not in done]
        fight.unfinished += volley.unfinished
    return Landing(tuple(health), tuple(fell), tuple(burns), out_of_turn)


def _wound(
    fight: Fight, attacker: Combatant | None, strike: Strike, fell: list[int]
) -> tuple[str | None, ...]:
    health = []
    for harm in strike.harms:
        one, amount = fight.with_id(harm.combatant_id), harm.amount
        if attacker:
            attacker.damage_dealt += amount
        if one and one.hidden:
            for member in fight.with_slot(one.slot):
                member.hidden = False
        if one and amount:
            was_out = one.is_out
            one.hurt(amount, nonlethal=strike.nonlethal)
            if not was_out and one.is_out:
                fell.append(one.id)
        health.append(one.health if one else None)
    return tuple(health)
