"""Effects and conditions in plain words."""

import re
from collections.abc import Sequence

from bot.rules.conditions import Condition
from bot.rules.effects import RANGED, VEILED, Clause, Does, Effect
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.ui.text import count, signed

_ON_TESTS = (Does.ATTACKS, Does.SAVES, Does.CHECKS, Does.INITIATIVE)


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def effect_words(effect: Effect, *, veiled: bool = False) -> str:
    """Describe an effect, as in "−2 on attacks and saves; −2 AC". `veiled` hides an NPC's defences."""
    parts = ["no action on their turn"] if Clause(Does.LOSES_TURN) in effect else []
    tests: dict[int, list[str]] = {}
    for clause in effect:
        if clause.does in _ON_TESTS:
            tests.setdefault(clause.amount, []).append(str(clause).partition(" ")[2])
    parts += [f"{signed(amount)} on {listed(names)}" for amount, names in tests.items()]
    others = [clause for clause in effect if clause.does not in (*_ON_TESTS, Does.LOSES_TURN)]
    return "; ".join(
        [*parts, *(_clause_words(clause, veiled and clause.does in VEILED) for clause in others)]
    )


def _clause_words(clause: Clause, veiled: bool) -> str:
    amount, of = clause.amount, clause.of
    figure = "" if veiled else f" {amount}"
    match clause.does:
        case Does.AC if of == RANGED:
            return f"{signed(amount)} AC against ranged attacks"
        case Does.DAMAGE | Does.EXTRA_DICE:
            return re.sub("^-", "−", f"{clause} on each hit")
        case Does.HURTS:
            return f"{amount} {f'{of} ' if of else ''}damage as each of their turns starts"
        case Does.HEALS:
            return (
                f"{'hit points' if veiled else count(amount, 'hit point')} back as each of their turns starts"
            )
        case Does.REGENERATES:
            return f"regenerates{figure} each turn" + (f", unless stopped by {of}" if of else "")
        case Does.REDUCTION:
            return f"damage reduction{figure}" + (f"/{of}" if of and not veiled else "")
        case Does.RESIST:
            return f"resists {of}{figure}" if amount else f"takes half from {of}"
        case Does.IMMUNE | Does.VULNERABLE:
            return f"{clause.does} to {of}"
        case _:
            return re.sub("^-", "−", str(clause))


def length_words(condition: Condition) -> str:
    """Say how long it lasts, to follow its name: " for 2 rounds", or nothing if it lasts until removed."""
    if condition.rounds:
        return f" for {count(condition.rounds, 'round')}"
    return " until a rest" if condition.until_rest else ""


def is_a_state(name: str) -> bool:
    """Whether "Ada is …" reads right with this name, as with "prone" and not with "cover" or "Bless"."""
    word = name.lower()
    return (word in BUILT_IN_CONDITIONS and word != "cover") or bool(re.fullmatch(r"[a-z-]{2,}[^e]ed", word))


def bearing_words(name: str, bearers: int = 1, *, ended: bool = False) -> str:
    """Return "is prone" or "have cover"; or "is no longer prone"."""
    if is_a_state(name):
        return f"{'is' if bearers == 1 else 'are'} {'no longer ' if ended else ''}{name}"
    return f"{'no longer ' if ended else ''}{'has' if bearers == 1 else 'have'} {name}"
