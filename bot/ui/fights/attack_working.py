"""An attack's hand against what it needed, and its arithmetic."""

from bot.game.core.actors import Bonus
from bot.game.fights.attacks import AttackReport
from bot.rules.checks import Check
from bot.rules.d20_attacks import Attack
from bot.rules.damage import Damage, DamageLine
from bot.rules.fights.strikes import Impact, Strike
from bot.rules.house import Doubling
from bot.ui.card_style import CardStyle
from bot.ui.cards.check_messages import draw_words, hand_lines, idle_words, need_words, sum_words, working
from bot.ui.text import count, safe, signed

ALWAYS_HITS = "always hits"


def hides_ac_of(report: AttackReport, impact: Impact) -> bool:
    """Return whether the table may not see this target's AC. One that was typed is always shown."""
    is_an_npc = impact.target.combatant_id is not None and impact.target.user_id is None
    return report.hides_ac and is_an_npc and not impact.typed_ac


def shows_need(report: AttackReport, strike: Strike) -> bool:
    """Whether the table may see the hand that this attack needed."""
    return strike.mode.is_area or not any(hides_ac_of(report, impact) for impact in strike.impacts)


def need_of(strike: Strike, check: Check) -> str:
    return need_words(check, "DC" if strike.mode.is_area else "AC")


def made_lines(report: AttackReport, strike: Strike, check: Check, style: CardStyle) -> list[str]:
    """The cards, and what they made against what was needed."""
    if not check.cards:
        return [f"It {ALWAYS_HITS}"]
    if not shows_need(report, strike):
        return hand_lines(check, style, None)
    return hand_lines(check, style, "DC" if strike.mode.is_area else "AC")


def modifier_words(strike: Strike, check: Check) -> str:
    if not strike.terms:
        return ""
    bonus = Bonus.of(*strike.terms)
    words, idle = f"{sum_words(bonus)}: {draw_words(check.modifier)}", idle_words(bonus)
    return f"{words} ({idle})" if idle else words


def armour_words(impact: Impact) -> str:
    return ", ".join(f"{safe(term.name)} {signed(term.amount)} AC" for term in impact.ac_terms)


def test_parts(report: AttackReport, strike: Strike, check: Check, style: CardStyle) -> list[str]:
    if not check.cards:
        return []
    parts = working(check, Bonus.of(*strike.terms), style, margin=shows_need(report, strike))
    if check.hand and not strike.mode.is_area:
        parts += map(armour_words, strike.impacts)
    return parts


def line_words(strike: Strike, line: DamageLine, damage: Damage) -> str:
    flat = f" {signed(line.bonus)[0]} {abs(line.bonus)}" if line.bonus else ""
    own = ", ".join(f"{safe(term.name)} {signed(term.amount)}" for term in strike.damage_terms)
    strength = f" ({own} included)" if own else ""
    if not line.dice:
        return f"{line}{strength}" + (", at least 1" if damage.raised_to_one else "")
    floor = ", at least" if damage.raised_to_one else " ="
    return f"{line}{strength}, dice at half: {line.dice} × {damage.half_die}{flat}{floor} {damage.plain}"


def damage_sum_words(damage: Damage) -> str:
    words = str(damage.plain)
    if damage.over and damage.per_rank:
        words += f" + {count(damage.over, 'rank')} × {damage.per_rank} = {damage.uncapped}"
    if damage.doubled is Doubling.BEFORE_CAP:
        words += f", doubled to {2 * damage.uncapped}"
        return words + (f", capped at {damage.cap}" if damage.total < 2 * damage.uncapped else "")
    if damage.cap < damage.uncapped:
        words += f", capped at {damage.cap}"
    return f"{words}, doubled to {damage.total}" if damage.doubled else words


def damage_parts(report: AttackReport, strike: Strike, attack: Attack) -> list[str]:
    damage = attack.damage
    if damage is None or strike.line is None:
        return []
    # The ranks over would give a hidden AC away, and so would there being none.
    parts = [str(strike.line)]
    if shows_need(report, strike):
        parts = [line_words(strike, strike.line, damage)]
        if (damage.over and damage.per_rank) or damage.doubled:
            parts.append(f"then {damage_sum_words(damage)}")  # or "= 5 · 5 + …" reads as a product
    if attack.burst:
        bullets = f"{damage.total} × {count(attack.bullets, 'bullet')} = {attack.total}"
        parts.append(f"burst, {attack.check.cards[0].name} first: {bullets}")
    return parts + extra_parts(strike)


def extra_parts(strike: Strike) -> list[str]:
    """Describe each set of extra dice, as in "plus 3d6 (Sneak attack): 9"."""
    parts = []
    for extra in strike.extras:
        source = f" ({safe(extra.source)})" if extra.source else ""
        total = f": {extra.dice.total}" if extra.dice.dice else ""
        parts.append(f"plus {safe(str(extra.dice))}{source}{total}")
    return parts
