"""A power as it is typed: "Fireball: 5d6 fire, Reflex 17 half, 2/day"."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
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
_ON_A_PASS = r"(?:(?: for| or)? \(?(?P<result>half|halves|negates?|none|partial|1[/⁄]2)(?: damage)?\)?)?"
_FIFTH_EDITION_SAVES = {
    "con": "Fortitude",
    "constitution": "Fortitude",
    "dex": "Reflex",
    "dexterity": "Reflex",
    "wis": "Will",
    "wisdom": "Will",
}
_SHAPE = (
    r"(?P<size>\d{1,4}[- ]?(?:ft\.?|feet|foot|')[- ]?)?"
    r"(?:radius[- ])?(?:radius|cone|line|burst|spread|sphere|cube)"
)
_SHORT_UNITS = {"rd": "round", "rnd": "round", "min": "minute", "hr": "hour"}
_WORDS = {
    "always": r"always|trait|passive",
    "option": r"option(?:al)?|toggle",
    "on_self": r"(?:on )?self|personal",
    "area": r"area|aoe|any number(?: of targets)?|(?:all )?(?:allies|enemies)",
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
        raise Invalid(f"A power is a name, a colon, and what it does. {_with_a_colon(text, skills)}")
    if "," in name or not name.strip(QUOTE_MARKS + " "):
        raise Invalid(f"{quoted(name)} can't be a power's name: give a word or two with no comma. {_EXAMPLE}")
    notes = [tidy_name(note) for note in _NOTE.findall(rest)]
    power = Power(
        read_name(name, "A power's name", MAX_POWER_NAME), note="; ".join(filter(None, notes)) or None
    )
    parts = split_clauses(_NOTE.sub(",", rest), "A power")
    open_save = None  # one that does not say what passing it does
    for part in parts:
        if (found := _read_part(part, skills)) is None:
            raise unreadable(part, _EXAMPLES, partial(_read_part, skills=skills))
        if found.pop("is_open", False):
            open_save = part
        power = _with(power, found, part)
    # With no damage to halve, a save can only negate.
    if open_save and power.save and power.damage:
        raise _unsaid_result(open_save, power.save)
    if _is_a_friendly_touch(power):
        power = replace(power, attack=None)
    if power.save and power.save.name == "Reflex" and power.save.half and power.is_used and not power.on_self:
        power = replace(power, area=power.area or not (power.targets or power.attack))
    if _is_passive(power) and power.conditions == (Does.FLAT_FOOTED,):
        # It is the name of a clause too, and a trait holds no conditions.
        power = replace(power, conditions=(), effect=(*power.effect, Clause(Does.FLAT_FOOTED)))
    power = replace(power, effect=once_each(power.effect)).checked()
    _require_sense(power)
    _require_one_reading(power, parts)
    _require_room(power)
    return power


def _with_a_colon(text: str, skills: Collection[str]) -> str:
    """Return advice for a line with no colon: the same line with one, if that can be read."""
    found = re.fullmatch(r"([^:,]+?)(?: - (.+)| ?\((.+)\)|,? ([-+]?\d.*))", tidy(plain_figures(text)))
    if found:
        line = f"{found[1]}: {found[2] or found[3] or found[4]}"
        with suppress(Invalid):
            return f"Try {read_power(line, skills)}."
    return _EXAMPLE


def _unsaid_result(part: str, save: PowerSave) -> Ambiguous:
    test = f"{save.name} {save.dc}"
    return Ambiguous(f"Say what passing {quoted(part)} does: {test} half, or {test} negates.")


def _is_a_friendly_touch(power: Power) -> bool:
    """Whether "touch" is only the range of a spell that helps, for which no one draws an attack."""
    is_plain_touch = power.attack is PowerAttack.TOUCH and power.attack_bonus is None
    has_outcome = power.heals or power.temporary_hp or power.ends or power.conditions or power.effect
    return is_plain_touch and bool(has_outcome) and not replace(power, attack=None).is_harmful


def _with(power: Power, found: dict[str, Any], part: str) -> Power:
    """Return the power with these fields added. `part` is the text that gave them."""
    for key, value in found.items():
        before = getattr(power, key)
        if key in ("conditions", "ends"):
            value = tuple(dict.fromkeys(before + value))
        elif isinstance(value, tuple):
            value = before + value
        elif key == "note" and before:
            value = f"{before}; {value}"
        elif key in _WHAT and (before or (_WHAT[key] == "cost" and power.has_cost)):
            raise Ambiguous(f"A power has one {_WHAT[key]}, and {quoted(part)} is a second. Keep one.")
        power = replace(power, **{key: value})
    return power


def _read_part(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    """Return the fields that the text between two commas gives. "held for 5 rounds" is two clauses."""
    lasting = re.fullmatch(r"(?i)(.+) for (.+)", part)
    if lasting and (duration := _duration(plain_lower(lasting[2]))):
        found = _save_or_else(lasting[1], skills) or _read_clause(lasting[1], skills)
        return None if found is None or "rounds" in found else found | duration
    # After a condition, the "for" is often left out.
    lasting = re.fullmatch(rf"(.+?) ({SUM} ?[a-z]+)", plain_lower(part))
    if lasting and (duration := _duration(lasting[2])):
        found = _save_or_else(lasting[1], skills) or _outcome(lasting[1])
        if found and "conditions" in found:
            return found | duration
    return _save_or_else(part, skills) or _read_clause(part, skills)


def _save_or_else(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    """Read "Will DC 15 or be stunned": a save that negates, and what failing it does."""
    found = re.fullmatch(r"(.+?) or (?:be |become |falls? |takes? )?(.+)", plain_lower(part))
    test = _save(found[1]) if found else None
    if found is None or test is None or not test.pop("is_open"):
        return None
    outcome = _outcome(found[2]) or _effect(found[2], skills)
    return test | outcome if outcome else None


def _read_clause(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    text = plain_lower(part)
    if re.fullmatch(r"at[- ]will", text):
        return {}
    for key, pattern in _WORDS.items():
        if re.fullmatch(pattern, text):
            return {key: True}
    if found := _when_and_whom(text) or _test(text) or _cost(part, text) or _duration(text) or _outcome(text):
        return found
    return _effect(part, skills)


def _effect(part: str, skills: Collection[str]) -> dict[str, Any] | None:
    is_more_dice = re.fullmatch(rf"\+ ?{SUM}", plain_lower(part)) and "d" in part.lower()
    clauses = read_clauses(f"{part} damage" if is_more_dice else part, skills)
    return {"effect": tuple(clauses)} if clauses else None


def _when_and_whom(text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(r"on[- ](?:an? )?hits?(?: with (?:an? |the |its )?(.+))?", text):
        if found[1] and re.search(r" or |/", found[1]):
            raise Ambiguous(
                f"{quoted(text)} names more than one weapon. Give each its own power, or say only on hit."
            )
        return {"on_hit": True, "with_weapon": found[1]}
    if found := re.fullmatch(_SHAPE, text):
        # The bot keeps no map, so the size is for the GM.
        return {"area": True, "note": text} if found["size"] else {"area": True}
    if found := re.fullmatch(r"(?:up to )?(\d{1,3}|one) (?:targets?|creatures?)", text):
        return {
            "targets": within(
                "The number of targets", 1 if found[1] == "one" else int(found[1]), 1, MAX_POWER_TARGETS
            )
        }
    return None


def _test(text: str) -> dict[str, Any] | None:
    pattern = r"(?:(melee|ranged) )?(?:(touch)(?: attack)?|(?:spell )?attack):? ?([-+] ?\d{1,3})?"
    if found := re.fullmatch(pattern, text):
        if found[1] == "ranged":
            attack = PowerAttack.RANGED_TOUCH if found[2] else PowerAttack.RANGED
        else:
            attack = PowerAttack.TOUCH if found[2] else PowerAttack.MELEE
        return {"attack": attack, "attack_bonus": int(found[3].replace(" ", "")) if found[3] else None}
    return _save(text)


def _save(text: str) -> dict[str, Any] | None:
    """Read a save. It is marked `is_open` if it does not say what passing it does."""
    for pattern in (f"{_SAVE} {_DC}{_ON_A_PASS}", f"{_DC} {_SAVE}{_ON_A_PASS}", f"{_SAVE}{_ON_A_PASS} {_DC}"):
        found = re.fullmatch(pattern, text)
        if found is None:
            continue
        name = save_called(found["save"])
        # "Dex 14" alone is a score.
        if name is None and (found["result"] or re.search("sav|dc", text)):
            name = _FIFTH_EDITION_SAVES.get(found["save"])
        if name:
            result = found["result"] or ""
            save = PowerSave(name, int(found["dc"]), half=result.startswith(("hal", "1")))
            if result == "partial":
                raise _unsaid_result(text, save)
            return {"save": save, "is_open": not result}
    return None


def _cost(part: str, text: str) -> dict[str, Any] | None:
    if found := re.fullmatch(
        r"(?:(\d{1,3})(?: times| uses?|x)?|(once|twice|thrice)) ?(?:/ ?|(?:a|per|each) )(?:day|long rest)",
        text,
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
    found = re.fullmatch(rf"(?:for |lasts )?({SUM}|an?|one) ?(round|rn?d|minute|min|hour|hr|day)s?", text)
    if found is None:
        return None
    number = 1 if found[1] in ("a", "an", "one") else read_sum(found[1]).total
    return {"rounds": number * ROUNDS_IN[_SHORT_UNITS.get(found[2], found[2])]}


def _outcome(text: str) -> dict[str, Any] | None:
    healing = (
        rf"(?:heal(?:s|ing)?|cures?|restores?|regains?) ({SUM})(?: hp| hit points?)?|({SUM}) (?:healing|heal)"
    )
    if found := re.fullmatch(healing, text):
        return {"heals": read_sum(found[1] or found[2])}
    if found := re.fullmatch(rf"\+?({SUM}) temp(?:orary|\.)? (?:hp|hit points?)", text):
        return {"temporary_hp": read_sum(found[1])}
    if (found := re.fullmatch(r"(?:ends|removes) (.+)", text)) and is_a_name(found[1]):
        return {"ends": tuple(map(_condition_name, listed(found[1])))}
    parts = re.split(r" (?:and|plus|&) ", text)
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


def _require_one_reading(power: Power, parts: list[str]) -> None:
    """Refuse a line that can be played, but most likely not as its writer meant it."""
    is_tested = power.attack or power.save or power.on_hit
    for dice in parts:
        if re.fullmatch(SUM, plain_lower(dice)) and not is_tested:
            raise Ambiguous(
                f"Say what {quoted(dice)} is: {dice} damage, heals {dice}, "
                f"or for more on each hit, option, +{dice} damage."
            )

    if (power.attack or power.on_hit or power.damage) and not power.on_self:
        _require_no_gift(power)

    says_whom = power.on_self or power.area or power.targets
    acts_at_once = power.damage or power.heals or power.temporary_hp or power.conditions or power.ends
    helps = any(not clause.is_harmful for clause in power.effect)
    if power.is_used and helps and not (power.rounds or says_whom or is_tested or acts_at_once):
        raise Ambiguous(
            f"Say when {power.name} counts. Add always for a feat, option for one that is switched "
            "on and off, or a time for a spell, such as 5 minutes."
        )


def _require_no_gift(power: Power) -> None:
    """Refuse a power that strikes its target, and would give them what was meant for its user."""
    whom = f"would go to the target of {power.name}, and not to its user"
    if power.heals or power.temporary_hp:
        if not (power.on_hit or replace(power, attack=None).is_harmful):
            raise Invalid(f"{power.name} only helps, so it needs no attack. Leave that out.")
        gift = f"heals {power.heals}" if power.heals else f"{power.temporary_hp} temporary hp"
        raise Ambiguous(f"{quoted(gift)} {whom}. Make it a second power with self, or a note in quotes.")
    for clause in power.effect:
        if clause.does is Does.ATTACKS and clause.amount > 0:
            raise Ambiguous(
                f"{quoted(str(clause))} {whom}. For the power's own attack, "
                f"try attack {clause.amount:+} or ranged attack {clause.amount:+}."
            )
        if clause.does in (Does.DAMAGE, Does.EXTRA_DICE) and not clause.is_harmful:
            raise Ambiguous(
                f"{quoted(str(clause))} {whom}. Leave out the + to deal it to them, "
                f"or for more on each weapon hit, try {power.name}: option, {clause}."
            )


def _require_room(power: Power) -> None:
    """Refuse a power whose line, as a sheet prints it, would be too long to read back."""
    if len(str(power)) > MAX_EFFECT_LINE or len(power.clauses) > MAX_CLAUSES:
        raise Invalid(
            f"Written out in full, a power can have at most {MAX_CLAUSES} clauses and {MAX_EFFECT_LINE} "
            f"characters. Make two powers of {power.name}."
        )
