"""The messages for hit points and conditions that were changed by hand."""

from bot.game.creatures.condition_changes import ConditionChanged
from bot.game.creatures.hit_points import HitPointChange, HitPointsChanged
from bot.rules.conditions import EFFECTS, Effect
from bot.rules.parsing.matching import closest
from bot.ui.card_style import CardStyle
from bot.ui.people import left_out_words, names_of
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells
from bot.ui.text import count, signed


def effect_words(effect: Effect) -> str:
    """Such as "−2 on attacks and saves; −2 AC"."""
    tests = {
        "attacks": effect.attacks,
        "melee attacks": effect.melee_attacks,
        "saves": effect.saves,
        "Reflex": effect.reflex,
        "checks": effect.checks,
    }
    parts = ["no action on their turn"] if effect.loses_turn else []
    for amount in dict.fromkeys(filter(None, tests.values())):
        *others, last = [name for name, figure in tests.items() if figure == amount]
        parts.append(f"{signed(amount)} on {', '.join(others)}{' and ' if others else ''}{last}")
    armour = {
        "AC": effect.ac,
        "AC against melee": effect.melee_ac,
        "AC against ranged attacks": effect.ranged_ac,
    }
    parts += [f"{signed(amount)} {name}" for name, amount in armour.items() if amount]
    if effect.damage:
        did = f"{effect.damage} damage" if effect.damage > 0 else f"{count(-effect.damage, 'hit point')} back"
        parts.append(f"{did} as each of their turns starts")
    return "; ".join(parts)


@tells(ConditionChanged)
def _changed(event: ConditionChanged) -> str:
    condition = event.condition
    state = f"no longer {condition.name}" if event.removed else condition.name
    if not event.removed:
        state += f" for {count(condition.rounds, 'round')}" if condition.rounds else ""
        state += f": {effect_words(condition.effect)}" if condition.effect else ""
    verb = "is" if len(event.bearers) == 1 else "are"
    return f"{names_of(event.bearers)} {verb} {state}. {left_out_words(event.left_out)}".strip()


@shows(ConditionChanged)
def _shown(event: ConditionChanged, style: CardStyle) -> Reply:
    lines, effect = [_changed(event)], event.condition.effect
    if not event.removed:
        if effect is None:
            lines.append("That is a label, and changes no figure. Options such as attacks:-2 give it some.")
            for near in closest(event.condition.name.lower(), EFFECTS, 0.8):
                lines[-1] += f" If you meant {near}, use /undo and give that name."
        if not event.in_fight and (event.condition.rounds or (effect and effect.damage)):
            lines.append("Turns and rounds pass only in a fight.")
    return said("\n".join(lines))


def _change_line(how: str, change: HitPointChange, *, with_health: bool) -> str:
    by = f" (by {change.by})" if change.by else ""
    if how == "set":
        return f"{change.who} {'is now' if with_health else 'was set to'} {change.health}{by}."
    if how != "heal":
        did = f"took {change.amount} {'nonlethal damage' if how == 'nonlethal' else 'damage'}"
    elif change.who.user_id is None:
        did = "healed"  # what an NPC regained would tell the table how much it had lost
    else:
        regained = [str(change.amount)] if change.amount or not change.eased else []
        did = "healed " + " and ".join(regained + ([f"{change.eased} nonlethal"] if change.eased else []))
    outcome = " and went down" if change.felled else " and is stable" if change.steadied else ""
    return f"{change.who} {did}{f': {change.health}' if with_health else outcome}{by}."


@shows(HitPointsChanged)
def _hit_points_changed(event: HitPointsChanged, style: CardStyle) -> Reply:
    lines = [_change_line(event.how, change, with_health=True) for change in event.changes]
    # Anyone can open a public command and read the number that was typed in it.
    private = event.how == "set" and any(change.who.user_id is None for change in event.changes)
    return said("\n".join([*lines, left_out_words(event.left_out)]).strip(), private=private)


@tells(HitPointsChanged)
def _hit_points_told(event: HitPointsChanged) -> str:
    return "\n".join(_change_line(event.how, change, with_health=False) for change in event.changes)
