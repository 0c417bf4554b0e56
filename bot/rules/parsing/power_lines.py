"""A power as it is typed: "Fireball: 5d6 fire, Reflex 17 half, 2/day"."""

import re
from collections.abc import Collection
from dataclasses import replace
from math import ceil
from typing import Any

from bot.rules.characters import MAX_COUNTER_NAME
from bot.rules.conditions import MAX_CONDITION_NAME
from bot.rules.effects import MAX_FIGURE
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.effect_lines import (
    BUILT_IN_CONDITIONS,
    EXAMPLES,
    MAX_EFFECT_LINE,
    SUM,
    condition_called,
    once_each,
    read_clauses,
    read_sum,
    read_type,
    save_called,
    split_clauses,
    unreadable,
)
from bot.rules.parsing.tidying import (
    QUOTE_MARKS,
    plain_figures,
    plain_lower,
    quoted,
    read_name,
    tidy,
    tidy_name,
)
from bot.rules.powers import (
    MAX_POWER_NAME,
    MAX_POWER_TARGETS,
    MAX_USES,
    ROUNDS_A_MINUTE,
    ROUNDS_IN,
    Power,
    PowerAttack,
    PowerSave,
)

_EXAMPLE = "Try Fireball: 5d6 fire, Reflex 17 half, 2/day."
_EXAMPLES = (
    *EXAMPLES,
    *BUILT_IN_CONDITIONS,
    "always",
    "option",
    "on hit",
    "on hit with bite",
    "self",
    "3 targets",
    "area",
    "attack +5",
    "touch",
    "ranged touch",
    "Reflex 17 half",
    "Will 16 negates",
    "Fortitude 14 negates",
    "5d6 fire",
    "2d6 holy damage",
    "heals 1d8+5",
    "9 temporary hp",
    "ends sickened",
    "5 rounds",
    "5 minutes",
    "2/day",
    "costs Slots",
    "costs 2 Grit",
    "every 3 rounds",
    "recharge 5-6",
)
_NOTE = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]')
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_SAVE = r"(?P<save>[a-z]+)(?: save| saving throw)?"
_DC = r"(?:dc ?)?(?P<dc>\d{1,3})"
_ON_A_PASS = r"(?:(?: for| or)? \(?(?P<result>half|halves|negates?|none|partial)(?: damage)?\)?)?"
_WORDS = {
    "always": r"always|trait|passive",
    "option": r"option(?:al)?|toggle",
    "on_self": r"(?:on )?self|personal",
    "area": r"area|any number(?: of targets)?",
}
_WHAT = {
    "attack": "attack",
    "save": "save",
    "rounds": "duration",
    "heals": "healing",
    "temporary_hp": "figure for temporary hit points",
    "targets": "number of targets",
    "per_day": "cost",
    "counter": "cost",
    "every": "cost",
}


def is_a_power_line(text: str) -> bool:
    """Whether the text gives clauses, and not just a name."""
    return ":" in plain_figures(text)


def read_power(text: str, skills: Collection[str] = ()) -> Power:
    """Read a whole line, or refuse it. `skills` are any that are known besides the usual ones."""
    if len(text) > MAX_EFFECT_LINE:
        raise Invalid(f"A power can be at most {MAX_EFFECT_LINE} characters long.")
    name, colon, rest = text.replace("：", ":").partition(":")
    if not colon or not tidy(name):
        raise Invalid(f"A power is a name, a colon, and what it does. {_EXAMPLE}")
    if "," in name or not name.strip(QUOTE_MARKS + " "):
        raise Invalid(f"{quoted(name)} can't be a power's name: give a word or two with no comma. {_EXAMPLE}")
    notes = [tidy_name(note) for note in _NOTE.findall(rest)]
    power = Power(
        read_name(name, "A power's name", MAX_POWER_NAME), note="; ".join(filter(None, notes)) or None
    )
    for part in split_clauses(_NOTE.sub(",", rest), "A power"):
        if (found := _read_part(part, skills)) is None:
            raise unreadable(part, _EXAMPLES)
        power = _with(power, found, part)
    if power.save and power.save.name == "Reflex" and power.save.half and power.is_used and not power.on_self:
        power = replace(power, area=power.area or not (power.targets or power.attack))
    _require_sense(power)
    return replace(power, effect=once_each(power.effect)).checked()


def _with(power: Power, found: dict[str, Any], part: str) -> Power:
    for key, value in found.items():
        before = getattr(power, key)
        if isinstance(value, tuple):
            power = replace(power, **{key: before + value})
        elif key in _WHAT and (before or (_WHAT[key] == "cost" and power.has_cost)):
            raise Ambiguous(f"A power has one {_WHAT[key]}, and {quoted(part)} is a second. Keep one.")
        else:
            power = replace(power, **{key: value})
    return power


def _read_part(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    """Return the fields that the text between two commas gives."""
    text = plain_lower(part)
    for key, pattern in _WORDS.items():
        if re.fullmatch(pattern, text):
            return {key: True}
    if found := _when_and_whom(text) or _test(text) or _cost(part, text) or _duration(text) or _outcome(text):
        return found
    if clauses := read_clauses(part, skills):
        return {"effect": tuple(clauses)}
    # "held for 5 rounds" is two clauses.
    if lasting := re.fullmatch(r"(.+) for (\S+ (?:round|minute|hour|day)s?)", text):
        first, second = _read_part(lasting[1], skills), _duration(lasting[2])
        return first | second if first and second and "rounds" not in first else None
    return None


def _when_and_whom(text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(r"on[- ](?:an? )?hits?(?: with (?:an? |the |its )?(.+))?", text):
        return {"on_hit": True, "with_weapon": found[1]}
    if found := re.fullmatch(r"(?:up to )?(\d{1,3}|one) targets?", text):
        return {
            "targets": within(
                "The number of targets", 1 if found[1] == "one" else int(found[1]), 1, MAX_POWER_TARGETS
            )
        }
    return None


def _test(text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(r"(?:(melee|ranged) )?(?:(touch)(?: attack)?|attack):? ?([-+] ?\d{1,3})?", text):
        if found[1] == "ranged":
            attack = PowerAttack.RANGED_TOUCH if found[2] else PowerAttack.RANGED
        else:
            attack = PowerAttack.TOUCH if found[2] else PowerAttack.MELEE
        return {"attack": attack, "attack_bonus": int(found[3].replace(" ", "")) if found[3] else None}
    for pattern in (f"{_SAVE} {_DC}{_ON_A_PASS}", f"{_DC} {_SAVE}{_ON_A_PASS}", f"{_SAVE}{_ON_A_PASS} {_DC}"):
        found = re.fullmatch(pattern, text)
        if found and (save := save_called(found["save"])):
            if found["result"] in (None, "partial"):
                dc = found["dc"]
                raise Ambiguous(
                    f"Say what passing {quoted(text)} does: {save} {dc} half, or {save} {dc} negates."
                )
            return {"save": PowerSave(save, int(found["dc"]), half=found["result"].startswith("hal"))}
    return None


def _cost(part: str, text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(
        r"(?:(\d{1,3})(?: times| uses?|x)?|(once|twice|thrice)) ?(?:/ ?|(?:a|per|each) )day", text
    ):
        return {
            "per_day": within("The uses a day", int(found[1]) if found[1] else _TIMES[found[2]], 1, MAX_USES)
        }
    if found := re.fullmatch(rf"(?:once )?every ({SUM}) rounds?", text):
        return {"every": read_sum(found[1]).total}
    if found := re.fullmatch(r"recharges? \(?(?:([2-5]) ?- ?)?6\)?", text):
        # As many rounds as it takes on average to roll one of those faces.
        return {"every": ceil(6 / (7 - int(found[1] or 6)))}
    if found := re.fullmatch(r"(?i)costs? (?:(\d{1,4}) )?(.*[^\W\d].*)", part):
        price = within("A cost", int(found[1] or 1), 1, MAX_FIGURE)
        return {
            "counter": read_name(found[2], "A counter's name", MAX_COUNTER_NAME),
            "price": price if price > 1 else None,
        }
    return None


def _duration(text: str) -> dict[str, Any] | None:
    found = re.fullmatch(rf"(?:for |lasts )?({SUM}|an?|one) ?(round|minute|min|hour|day)s?", text)
    if found is None:
        return None
    number = 1 if found[1] in ("a", "an", "one") else read_sum(found[1]).total
    return {"rounds": number * ROUNDS_IN.get(found[2], ROUNDS_A_MINUTE)}


def _outcome(text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(rf"(?:heals?|cures?) ({SUM})(?: hp| hit points?)?", text):
        return {"heals": read_sum(found[1])}
    if found := re.fullmatch(rf"\+?({SUM}) temp(?:orary|\.)? (?:hp|hit points?)", text):
        return {"temporary_hp": read_sum(found[1])}
    if found := re.fullmatch(r"(?:ends|removes) (.+)", text):
        return {
            "ends": (condition_called(found[1]) or read_name(found[1], "A condition", MAX_CONDITION_NAME),)
        }
    if name := condition_called(text):
        return {"conditions": (name,)}
    if found := re.fullmatch(rf"({SUM})(?: ([^\W\d]\S*(?: damage| dmg)?))?", text):
        damage_type = read_type(found[2]) if found[2] else None
        if damage_type or found[2] in ("damage", "dmg") or (found[2] is None and "d" in found[1]):
            return {"damage": (read_sum(found[1], damage_type),)}
    return None


def _require_sense(power: Power) -> None:
    """Refuse a line that has a clause which would do nothing."""
    name = power.name
    does_something = power.damage or power.heals or power.temporary_hp or power.conditions or power.ends
    lasts = power.conditions or power.effect or power.temporary_hp or power.note
    has_targets = power.area or power.targets
    is_passive = power.always or (power.option and not power.on_hit)
    problems = {
        f"{name} does nothing yet. Give it an outcome, or a note in quotes. {_EXAMPLE}": not (
            does_something or power.effect or power.note
        ),
        "A power is always on, or an option, or follows a hit. Leave out always, or the other.": power.always
        and (power.option or power.on_hit),
        "A trait or an option holds only effects, as in Sneak attack: option, +3d6 damage. For "
        "damage, a save "
        "or a condition that follows a hit, add on hit.": is_passive
        and (does_something or power.attack or power.save or has_targets or power.rounds),
        "What is always on has no cost. Leave it out, or make it an option.": power.always and power.has_cost,
        "What follows a hit needs no attack or targets of its own. Leave them out.": power.on_hit
        and (power.attack or has_targets),
        "Give one of self, area and a number of targets.": sum(
            map(bool, (power.on_self, power.area, power.targets))
        )
        > 1,
        "A save for half needs damage to halve. Add some, as in 5d6 fire, or say negates.": power.save
        and power.save.half
        and not power.damage,
        f"Nothing in {name} lasts. For harm each turn, try 3 fire damage a turn.": power.rounds and not lasts,
    }
    for problem, applies in problems.items():
        if applies:
            raise Invalid(problem)
