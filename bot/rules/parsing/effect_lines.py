"""An effect as it is typed, such as "-2 attacks, +1d6 fire damage", and the built-in conditions."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.rules.characters import ABILITIES
from bot.rules.conditions import MAX_CONDITION_NAME, Condition
from bot.rules.effects import DAMAGE_TYPES, MAX_CLAUSES, Clause, DiceSum, Does, Effect
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.clause_advice import Reader, nearest, other_way
from bot.rules.parsing.matching import closest, named
from bot.rules.parsing.tidying import (
    QUOTE_MARKS,
    fold,
    normal,
    plain_figures,
    plain_lower,
    quoted,
    read_name,
    tidy,
)
from bot.rules.skills import GRAPPLE, KEY_ABILITY

MAX_EFFECT_LINE = 500
# The pieces of a clause, in the lower case and single spaces that `normal` leaves.
SUM = r"(?:(?:\d{1,3} ?)?d\d{1,3}(?: ?[-+] ?\d{1,4})?|\d{1,4})"
_SIGNED = rf"(?P<sign>[-+]) ?(?P<sum>{SUM})"
_TYPE = r"(?P<type>[^\W\d][\w' -]{0,40}?)"
_EACH_TURN = r" ?(?:/ ?|(?:an?|per|each|every) )(?:turn|round)"
_OTHER_SPELLINGS = {
    "lightning": "electricity",
    "electric": "electricity",
    "electrical": "electricity",
    "thunder": "sonic",
}
_SAVES = {"fort": "Fortitude", "fortitude": "Fortitude", "ref": "Reflex", "reflex": "Reflex", "will": "Will"}
_ABILITIES = {word.lower(): ability for ability in ABILITIES for word in (ability, ability[:3])}
# These come before "damage" without being a type of it.
_NO_TYPES = {
    *_ABILITIES,
    *("melee", "ranged", "weapon", "attack", "spell", "crit", "critical", "nonlethal", "temporary"),
    *("half", "double", "no", "all", "any", "extra", "more", "less", "additional", "bonus"),
}
_SKILL_WITH_FIELD = r"(?:knowledge|craft|perform|profession) ?\([^()]{1,40}\)"
_FIXED = {
    Does.EXTRA_ATTACK: r"(?:an? |one |1 )?extra attack",
    Does.EVASION: r"evasion",
    Does.LOSES_TURN: r"loses? (?:an? |its |their |the |his |her )?turns?",
    Does.FLAT_FOOTED: r"flat[- ]?footed",
}
_REACH = r"(?:(?P<reach>melee|ranged) )?"
_FIGURES = {
    Does.ATTACKS: rf"{_REACH}(?:attacks?(?: rolls?)?|hit|to[- ]hit)",
    Does.DAMAGE: (
        rf"(?:extra |more |additional )?{_REACH}(?:weapon |sneak (?:attack )?|precision )?"
        r"(?:damage|dmg)(?: rolls?)?"
    ),
    Does.AC: (
        r"(?:ac|armou?r class|defen[cs]e)"
        r"(?: (?:against|vs\.?|versus) (?P<reach>melee|ranged)(?: attacks?)?)?"
    ),
    Does.SAVES: r"saves?|saving throws?",
    Does.CHECKS: r"(?:skill |ability )?checks?",
    Does.INITIATIVE: r"init(?:iative)?(?: checks?)?",
}
_WITH_A_WEAPON = {Does.ATTACKS, Does.DAMAGE, Does.EXTRA_DICE}
EXAMPLES = (
    "+1 attacks",
    "-4 melee attacks",
    "-2 AC",
    "+4 AC against ranged",
    "+2 saves",
    "+4 Will",
    "-2 checks",
    "+10 Hide",
    "+4 initiative",
    "+4 Strength",
    "+6 damage",
    "+1d6 fire damage",
    "extra attack",
    "DR 5/silver",
    "resist fire 10",
    "immune fire",
    "vulnerable cold",
    "evasion",
    "3 fire damage a turn",
    "heals 5 a turn",
    "regenerates 5 except fire or acid",
    "loses turn",
    "flat-footed",
)


def read_effect(text: str, skills: Collection[str] = ()) -> Effect:
    """Read clauses with commas between. `skills` are any that are known besides the usual ones."""
    parts = split_clauses(text.strip(QUOTE_MARKS + " "), "An effect")
    if not parts:
        raise Invalid("An effect needs a clause, such as -2 attacks.")
    clauses: list[Clause] = []
    for part in parts:
        if (found := read_clauses(part, skills)) is None:
            raise unreadable(part, EXAMPLES, partial(read_clauses, skills=skills))
        clauses += found
    return once_each(clauses)


def split_clauses(text: str, what: str) -> list[str]:
    """Cut text at its commas, but not at one in brackets, as in "Knowledge (law, old)"."""
    if len(text) > MAX_EFFECT_LINE:
        raise Invalid(f"{what} can be at most {MAX_EFFECT_LINE} characters long.")
    pieces = re.findall(r"(?:\([^();\r\n]{0,40}\)|[^,;\r\n])+", plain_figures(text))
    parts = [re.sub(r"(?i)^and ", "", tidy(piece).strip(" .`*")) for piece in pieces]
    parts = [part for part in parts if part]
    if len(parts) > MAX_CLAUSES:
        raise Invalid(f"{what} can have at most {MAX_CLAUSES} clauses.")
    return parts


def once_each(clauses: Sequence[Clause]) -> Effect:
    seen: dict[object, Clause] = {}
    for clause in clauses:
        if (first := seen.setdefault(clause.subject, clause)) is not clause:
            raise Ambiguous(
                f"{quoted(str(first))} and {quoted(str(clause))} are about the same thing. Keep one."
            )
    within("The number of clauses", len(clauses), 0, MAX_CLAUSES)
    return tuple(clauses)


def unreadable(part: str, examples: Sequence[str], read: Reader) -> Invalid:
    """Return the refusal of a clause, with the nearest that can be read."""
    plain = plain_lower(part)
    in_a_power = examples is not EXAMPLES
    if re.search(r"\btemp(?:orary)? (?:hp|hit points?)$", plain) and not in_a_power:
        return Invalid(f"{quoted(part)} is not an effect. Give temporary hit points with /hp temporary:9.")
    types = "|".join(DAMAGE_TYPES)
    if found := re.fullmatch(rf"({SUM}(?: (?:{types}))?) (?:damage|dmg)|({SUM} (?:{types}))", plain):
        typed = f"{found[1] or found[2]} damage"
        return Ambiguous(
            f"{quoted(part)} can be read two ways. Type +{typed} for more on each hit, "
            f"or {typed} a turn for harm to its bearer."
        )
    if condition_called(plain):
        return Invalid(f"{quoted(part)} is a condition of its own. Give it as the name, as in name:{plain}.")
    advice = other_way(plain) if in_a_power else None
    if not advice and (found := re.fullmatch(rf"(\+?{SUM}) ([^\W\d]+)(?: energy)?", plain)):
        after_a_figure = [example.split()[1].lower() for example in examples if example.count(" ") == 1]
        is_a_slip = closest(found[2], [*after_a_figure, *DAMAGE_TYPES], 0.75)
        if "d" in found[1] and not is_a_slip:
            advice = f"A type of your own needs the word, as in {found[1]} {found[2]} damage."
    advice = advice or nearest(plain, examples, read, allows_notes=in_a_power)
    return Invalid(f"I can't read {quoted(part)}. {advice}")


def read_sum(text: str, damage_type: str | None = None) -> DiceSum:
    """Read text that SUM has matched."""
    found = re.fullmatch(r"(?:(\d*)d(\d+))?([-+]?\d+)?", text.replace(" ", ""))
    assert found is not None
    dice = int(found[1] or 1) if found[2] else 0
    if found[2]:
        within("The number of dice", dice, 1, 100)
    return DiceSum(dice=dice, sides=int(found[2] or 0), flat=int(found[3] or 0), type=damage_type)


def read_type(text: str) -> str | None:
    """Return a type of damage: a known one, or any word followed by "damage". None for anything else."""
    word = re.sub(r" (?:damage|dmg)$", "", text)
    if (known := _OTHER_SPELLINGS.get(word, word)) in DAMAGE_TYPES:
        return known
    if word == text or word in _NO_TYPES or not re.fullmatch(r"[^\W\d_]{2,30}", word):
        return None
    if near := closest(word, [*DAMAGE_TYPES, "melee", "ranged"], 0.75 if len(word) < 5 else 0.85):
        raise Invalid(f"I don't know {quoted(word)} damage. Did you mean {near[0]}?")
    return word


def read_named_type(text: str) -> str:
    """Read an option that can only be a type of damage. Any word will do, but for a slip."""
    word = re.sub(r" damage$", "", normal(text, "A type of damage"))
    if (found := read_type(f"{word} damage")) is None:
        raise Invalid(f"{quoted(text)} is not a type of damage. Try one word, such as fire.")
    return found


def save_called(word: str) -> str | None:
    return _SAVES.get(word)


def read_clauses(part: str, skills: Collection[str] = ()) -> list[Clause] | None:
    """Read the text between two commas, or return None. "-2 attacks and saves" is two clauses."""
    text = plain_lower(part)
    for does, pattern in _FIXED.items():
        if re.fullmatch(pattern, text):
            return [Clause(does)]
    return _each_turn(text) or _defence(text) or _ability_damage(text) or _signed(text, skills)


def _each_turn(text: str) -> list[Clause] | None:
    if found := re.fullmatch(
        rf"heals? (?P<sum>{SUM})(?: hp| hit points?)?{_EACH_TURN}|fast healing (?P<fast>{SUM})", text
    ):
        return [Clause(Does.HEALS, amount=read_sum(found["sum"] or found["fast"]).total)]
    pattern = (
        rf"regenerat(?:es?|ion) (?P<sum>{SUM})(?:{_EACH_TURN})?"
        r"(?: (?:\(?except |\(?unless |\()(?P<types>[^()]+)\)?)?"
    )
    if found := re.fullmatch(pattern, text):
        types = _types(found["types"]) if found["types"] else []
        if types is None:
            return None
        return [Clause(Does.REGENERATES, amount=read_sum(found["sum"]).total, of=" or ".join(types) or None)]
    if found := re.fullmatch(rf"(?:takes )?(?P<sum>{SUM}) {_TYPE}{_EACH_TURN}", text):
        damage_type = read_type(found["type"])
        if damage_type or found["type"] in ("damage", "dmg"):
            return [Clause(Does.HURTS, amount=read_sum(found["sum"]).total, of=damage_type)]
    return None


def listed(text: str) -> list[str]:
    """Cut "fire or acid", "attacks and saves" or "Spot/Listen" into its parts."""
    return re.split(r"(?i),? (?:and|or|&) | ?/ ?|, ", text)


def is_a_name(text: str) -> bool:
    """Whether free text can be a name, and has not run on into a figure or a duration."""
    return re.search(r"(?i)(?:^| )[-+] ?\d|\b\d*d\d|\d (?:round|turn|minute|hour|day)s?\b", text) is None


def _types(text: str) -> list[str] | None:
    types = [read_type(word) for word in listed(text)]
    return None if None in types else [damage_type for damage_type in types if damage_type]


def _defence(text: str) -> list[Clause] | None:
    if found := re.fullmatch(r"(?:dr|damage reduction):? ?(\d{1,3})(?: ?/ ?(.{1,60}))?", text):
        passed_by = (found[2] or "").strip("- ")
        # The "+1" of "DR 10/+1" is a kind of weapon.
        if not is_a_name(re.sub(r"^\+\d\b", "", passed_by)):
            return None
        return [Clause(Does.REDUCTION, amount=int(found[1]), of=passed_by or None)]
    # "fire resistance 10" is "resistance fire 10".
    text = re.sub(r"^(.+?) (resistance|immunity|vulnerability)\b", r"\2 \1", text)
    found = re.fullmatch(
        r"(resist|immun|vulnerab)[a-z]*:?(?: to| against)?(?: (\d{1,3}))? (.+?)(?: (\d{1,3}))?", text
    )
    if found is None or (found[2] and found[4]):
        return None
    amount = found[2] or found[4]
    if found[1] == "immun":
        names = [_immunity(word) for word in listed(found[3])]
        return None if amount or None in names else [Clause(Does.IMMUNE, of=name) for name in names]
    if (types := _types(found[3])) is None or (amount and (found[1] == "vulnerab" or not int(amount))):
        return None
    does = Does.RESIST if found[1] == "resist" else Does.VULNERABLE
    return [Clause(does, amount=int(amount or 0), of=damage_type) for damage_type in types]


def _immunity(word: str) -> str | None:
    """Read what something is immune to. Any name may be a power's, so only a likely slip is refused."""
    damage_type = read_type(word)
    if known := condition_called(damage_type or word) or damage_type:
        return known
    if not is_a_name(word) or re.search(r"^(?:to|against|)$|\b(?:damage|dmg|\d+)$", word):
        return None
    if near := closest(word, [*DAMAGE_TYPES, *_CONDITIONS], 0.75 if len(word) < 6 else 0.85):
        raise Invalid(f"I don't know {quoted(word)}. Did you mean immune {near[0]}?")
    return read_name(word, "What it is immune to", MAX_CONDITION_NAME)


def _ability_damage(text: str) -> list[Clause] | None:
    """Read damage that lowers an ability score, such as "1d6 Strength" or "2 Con damage"."""
    found = re.fullmatch(rf"({SUM}) (?:points? of )?([a-z]+)( damage| drain)?", text)
    if found and found[2] in _ABILITIES and (found[3] or "d" in found[1]):
        return [Clause(Does.SCORE, amount=-read_sum(found[1]).total, of=_ABILITIES[found[2]])]
    return None


def _signed(text: str, skills: Collection[str]) -> list[Clause] | None:
    """Read "+1 attacks", "+1 morale bonus on attacks and saves" or "AC +2"."""
    filler = r"(?:(?:[a-z]+ )?(?:bonus|penalty) (?:to|on) |bonus |penalty |to |on |in )?(?:all )?"
    found = re.fullmatch(rf"{_SIGNED} ?{filler}(?P<what>[^\W\d].*)", text)
    found = found or re.fullmatch(rf"(?P<what>[^\W\d][^-+]*?):? ?{_SIGNED}", text)
    # "attack +5" is always a power's test.
    if found is None or re.match(r"(?:melee |ranged )?attack:? ?[-+]", text):
        return None
    figure = read_sum(found["sum"])
    if whole := _modifier(found["what"], found["sign"], figure, skills):
        return [whole]
    clauses: list[Clause] = []
    for what in listed(found["what"]):
        clause = _modifier(what, found["sign"], figure, skills)
        # "+1d6 fire or cold" does not say how much of each.
        if clause is None or (clause.dice and clause.dice.type):
            return None
        # In "+2 melee attacks and damage", the damage is melee too.
        if clauses and clause.of is None and {clause.does, clauses[-1].does} <= _WITH_A_WEAPON:
            clause = replace(clause, of=clauses[-1].of)
        clauses.append(clause)
    return clauses


def _modifier(what: str, sign: str, figure: DiceSum, skills: Collection[str]) -> Clause | None:
    amount = -figure.total if sign == "-" else figure.total
    for does, pattern in _FIGURES.items():
        if found := re.fullmatch(pattern, what):
            reach = found.groupdict().get("reach")
            if does is Does.DAMAGE and figure.dice and sign == "+":
                return Clause(Does.EXTRA_DICE, of=reach, dice=figure)
            return Clause(does, amount=amount, of=reach)
    name = re.sub(r" (?:saves?|saving throws?)$", "", what)
    if save := save_called(name):
        return Clause(Does.SAVES, amount=amount, of=save)
    if what in _ABILITIES:
        return Clause(Does.SCORE, amount=amount, of=_ABILITIES[what])
    name = re.sub(r" checks?$", "", what)
    if known := named(name, [*skills, *KEY_ABILITY, GRAPPLE, *ABILITIES], str):
        return Clause(Does.CHECKS, amount=amount, of=known[0]) if known[0] not in ABILITIES else None
    if re.fullmatch(_SKILL_WITH_FIELD, name):
        return Clause(Does.CHECKS, amount=amount, of=name.capitalize())
    found = re.fullmatch(f"{_REACH}(?P<type>.+)", what)
    if found and sign == "+" and (damage_type := read_type(found["type"])):
        return Clause(Does.EXTRA_DICE, of=found["reach"], dice=replace(figure, type=damage_type))
    return None


_HELPLESS = "loses turn, flat-footed, -4 AC against melee"
_CONDITIONS = {
    "asleep": _HELPLESS,
    "blinded": "-4 attacks, -2 AC",
    "burning": "3 fire damage a turn",
    "cover": "+4 AC, +2 Reflex",
    "dazed": "loses turn",
    "entangled": "-2 attacks, -2 AC",
    "fatigued": "-2 Strength, -2 Dexterity",
    "flat-footed": "flat-footed",
    "frightened": "-2 attacks, -2 saves, -2 checks",
    "grappled": "-4 attacks, flat-footed",
    "held": _HELPLESS,
    "invisible": "+2 attacks, +4 AC",
    "paralysed": _HELPLESS,
    "prone": "-4 melee attacks, -4 AC against melee, +4 AC against ranged",
    "shaken": "-2 attacks, -2 saves, -2 checks",
    "sickened": "-2 attacks, -2 saves, -2 checks, -2 damage",
    "stunned": "loses turn, -2 AC",
    "surprised": "loses turn, flat-footed",
}
_OTHER_NAMES = {
    "stun": "stunned",
    "stunning": "stunned",
    "blind": "blinded",
    "blindness": "blinded",
    "paralyzed": "paralysed",
    "paralysis": "paralysed",
    "sleep": "asleep",
    "sleeping": "asleep",
    "surprise": "surprised",
    "fatigue": "fatigued",
}
BUILT_IN_CONDITIONS = {
    name: Condition(name, 1 if name == "surprised" else None, effect=read_effect(line))
    for name, line in _CONDITIONS.items()
}


def condition_called(text: str) -> str | None:
    """Return the built-in condition that this is a name for, if any."""
    found = named(text, _CONDITIONS, str)
    return found[0] if found else _OTHER_NAMES.get(fold(text))
