"""A power as it is typed: "Fireball: 5d6 fire, Reflex 17 half, 2/day"."""

import re
from collections.abc import Collection
from dataclasses import replace
from math import ceil
from typing import Any

from bot.rules.characters import MAX_COUNTER_NAME
from bot.rules.conditions import MAX_CONDITION_NAME
from bot.rules.effects import MAX_CLAUSES, MAX_FIGURE, Clause, DiceSum, Does
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.effect_lines import (
    BUILT_IN_CONDITIONS,
    EXAMPLES,
    MAX_EFFECT_LINE,
    SUM,
    condition_called,
    is_a_name,
    listed,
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
    "on_hit": "“on hit”",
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
    if _is_passive(power) and power.conditions == (Does.FLAT_FOOTED,):
        # It is the name of a clause too, and a trait holds no conditions.
        power = replace(power, conditions=(), effect=(*power.effect, Clause(Does.FLAT_FOOTED)))
    power = replace(power, effect=once_each(power.effect)).checked()
    _require_sense(power)
    _require_room(power)
    return power


def _with(power: Power, found: dict[str, Any], part: str) -> Power:
    """Return the power with these fields added. `part` is the text that gave them."""
    for key, value in found.items():
        before = getattr(power, key)
        if key in ("conditions", "ends"):
            value = tuple(dict.fromkeys(before + value))
        elif isinstance(value, tuple):
            value = before + value
        elif key in _WHAT and (before or (_WHAT[key] == "cost" and power.has_cost)):
            raise Ambiguous(f"A power has one {_WHAT[key]}, and {quoted(part)} is a second. Keep one.")
        power = replace(power, **{key: value})
    return power


def _read_part(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    """Return the fields that the text between two commas gives. "held for 5 rounds" is two clauses."""
    lasting = re.fullmatch(r"(?i)(.+) for (.+)", part)
    if lasting and (duration := _duration(plain_lower(lasting[2]))):
        found = _read_clause(lasting[1], skills)
        return None if found is None or "rounds" in found else found | duration
    return _read_clause(part, skills)


def _read_clause(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    text = plain_lower(part)
    if re.fullmatch(r"at[- ]will", text):
        return {}
    for key, pattern in _WORDS.items():
        if re.fullmatch(pattern, text):
            return {key: True}
    if found := _when_and_whom(text) or _test(text) or _cost(part, text) or _duration(text) or _outcome(text):
        return found
    clauses = read_clauses(part, skills)
    return {"effect": tuple(clauses)} if clauses else None


def _when_and_whom(text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(r"on[- ](?:an? )?hits?(?: with (?:an? |the |its )?(.+))?", text):
        if found[1] and re.search(r" or |/", found[1]):
            raise Ambiguous(
                f"{quoted(text)} names more than one weapon. Give each its own power, or say only on hit."
            )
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
    if found := re.fullmatch(rf"(?:once )?every (?:({SUM}) )?rounds?", text):
        return {"every": read_sum(found[1] or "1").total}
    if found := re.fullmatch(r"recharges? \(?(?:([2-5]) ?- ?)?6\)?", text):
        # As many rounds as it takes on average to roll one of those faces.
        return {"every": ceil(6 / (7 - int(found[1] or 6)))}
    if found := re.fullmatch(r"(?i)costs? (?:(\d{1,4}) )?(.*[^\W\d].*)", part):
        price = within("A cost", int(found[1] or 1), 1, MAX_FIGURE)
        counter = read_name(found[2], "A counter's name", MAX_COUNTER_NAME)
        # Without its 1, "costs 1 9 lives" would be printed as a price of 9.
        needs_price = price > 1 or counter.split()[0].isdigit()
        return {"counter": counter, "price": price if needs_price else None}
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
    if (found := re.fullmatch(r"(?:ends|removes) (.+)", text)) and is_a_name(found[1]):
        return {"ends": tuple(map(_condition_name, listed(found[1])))}
    parts = re.split(r" (?:and|plus) ", text)
    if all(conditions := tuple(map(condition_called, parts))):
        return {"conditions": conditions}
    if all(damage := tuple(map(_damage, parts))):
        return {"damage": damage}
    return None


def _condition_name(text: str) -> str:
    return condition_called(text) or read_name(text, "A condition", MAX_CONDITION_NAME)


def _damage(text: str) -> DiceSum | None:
    """Read "5d6", "8 damage" or "2d6 fire". A bare number could be anything."""
    found = re.fullmatch(rf"({SUM})(?: ([^\W\d]\S*(?: damage| dmg)?))?", text)
    if found is None:
        return None
    figures, words = found.groups()
    damage_type = read_type(words) if words else None
    is_damage = damage_type or words in ("damage", "dmg") or (words is None and "d" in figures)
    return read_sum(figures, damage_type) if is_damage else None


def _is_passive(power: Power) -> bool:
    """Whether it is a trait or an option that only changes its owner's figures."""
    return power.always or (power.option and not power.on_hit)


def _require_sense(power: Power) -> None:
    """Refuse a line that has a clause which would do nothing, or two that contradict each other."""
    acts_at_once = power.damage or power.heals or power.temporary_hp or power.conditions or power.ends
    has_targets = power.area or power.targets
    if not (acts_at_once or power.effect or power.note):
        raise Invalid(f"{power.name} does nothing yet. Give it an outcome, or a note in quotes. {_EXAMPLE}")

    if power.always and (power.option or power.on_hit):
        raise Invalid("A power that is always on is no option, and follows no hit. Leave out one of them.")
    if power.always and power.has_cost:
        raise Invalid("What is always on has no cost. Leave it out, or make it an option.")
    if _is_passive(power) and (acts_at_once or power.attack or power.save or has_targets or power.rounds):
        raise Invalid(
            "A trait or an option holds only effects, as in Sneak attack: option, +3d6 damage. "
            "For damage, a save or a condition that follows a hit, add on hit."
        )
    if power.on_hit and (power.attack or has_targets):
        raise Invalid("What follows a hit needs no attack or targets of its own. Leave them out.")

    if (power.on_self and has_targets) or (power.area and power.targets):
        raise Invalid("Give one of self, area and a number of targets.")
    if power.on_self and power.attack:
        raise Invalid("No one attacks themself. Leave out self, or the attack.")
    if power.save and power.save.half and not power.damage:
        raise Invalid("A save for half needs damage to halve. Add some, as in 5d6 fire, or say negates.")
    if power.rounds and not (power.conditions or power.effect or power.temporary_hp or power.note):
        raise Invalid(f"Nothing in {power.name} lasts. For harm each turn, try 3 fire damage a turn.")


def _require_room(power: Power) -> None:
    """Refuse a power whose line, as a sheet prints it, would be too long to read back."""
    if len(str(power)) > MAX_EFFECT_LINE or len(power.clauses) > MAX_CLAUSES:
        raise Invalid(
            f"Written out in full, a power can have at most {MAX_CLAUSES} clauses and {MAX_EFFECT_LINE} "
            f"characters. Make two powers of {power.name}."
        )
