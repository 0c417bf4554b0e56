"""An attack's hand against what it needed, and its arithmetic."""

from bot.game.fights.attack_record import Strike
from bot.rules.attacks import Attack
from bot.rules.checks import Check
from bot.rules.damage import Damage, DamageLine
from bot.rules.fights.fight import Mode
from bot.rules.fights.strikes import Harm
from bot.rules.house import Doubling
from bot.ui.cards.checks import draw_words, hand_lines, idle_words, need_words, sum_words, working
from bot.ui.look import Look
from bot.ui.text import count, safe, signed


def is_area(strike: Strike) -> bool:
    return strike.mode in (Mode.BLAST, Mode.SUPPRESS)


def shows_need(strike: Strike) -> bool:
    return is_area(strike) or not strike.hides_ac


def need_of(strike: Strike, check: Check) -> str:
    return need_words(check, "DC" if is_area(strike) else "AC")


def made_lines(strike: Strike, check: Check, look: Look) -> list[str]:
    """The cards, and what they made against what was needed."""
    return hand_lines(check, look, "DC" if is_area(strike) else None if strike.hides_ac else "AC")


def bonus_words(strike: Strike, check: Check) -> str:
    if not strike.bonus.terms:
        return ""
    idle = idle_words(strike.bonus)
    return f"{sum_words(strike.bonus)}: {draw_words(check.modifier)}" + f" ({idle})" * bool(idle)


def armour_words(harm: Harm) -> str:
    return ", ".join(f"{safe(term.name)} {signed(term.amount)} AC" for term in harm.ac_terms)


def test_parts(strike: Strike, check: Check, look: Look) -> list[str]:
    armour = [] if is_area(strike) or check.hand is None else [*map(armour_words, strike.harms)]
    return working(check, strike.bonus, look, margin=shows_need(strike)) + armour


def line_words(strike: Strike, line: DamageLine, damage: Damage) -> str:
    flat = f" {signed(line.bonus)[0]} {abs(line.bonus)}" if line.bonus else ""
    strength = f" (Strength {signed(strike.strength)} included)" if strike.strength else ""
    floor = ", at least" if damage.raised_to_one else " ="
    return f"{line}{strength}, dice at half: {line.dice} × {damage.half_die}{flat}{floor} {damage.plain}"


def _sum_words(damage: Damage) -> str:
    words = str(damage.plain)
    if damage.over:
        words += f" + {count(damage.over, 'rank')} × {damage.per_rank} = {damage.uncapped}"
    if damage.doubled is Doubling.BEFORE_CAP:
        words += f", doubled to {2 * damage.uncapped}"
        return words + (f", capped at {damage.cap}" if damage.total < 2 * damage.uncapped else "")
    words += f", capped at {damage.cap}" if damage.cap < damage.uncapped else ""
    return words + (f", doubled to {damage.total}" if damage.doubled else "")


def damage_parts(strike: Strike, attack: Attack) -> list[str]:
    damage = attack.damage
    if damage is None or strike.line is None:
        return []
    # The ranks over would give a hidden AC away, and so would there being none.
    parts = [line_words(strike, strike.line, damage) if shows_need(strike) else str(strike.line)]
    if (damage.over or damage.doubled) and shows_need(strike):
        parts.append(_sum_words(damage))
    if attack.burst:
        bullets = f"{damage.total} × {count(attack.bullets, 'bullet')} = {attack.total}"
        parts.append(f"burst, {attack.check.cards[0].name} first: {bullets}")
    return parts
