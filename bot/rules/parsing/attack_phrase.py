"""One attack as it is printed: "2 claws +8 melee (1d4+2 plus grab)", or "+8 melee (1d4+2, 2 claws)"."""

import re
from dataclasses import dataclass, replace

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.damage_text import DICE, DamageText, harms_hit_points, read_damage, read_flat_damage
from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import MAX_NAME, quoted

MAX_PHRASE = 300
MAX_SHOTS = 1000

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# One attack bonus, or several: "+9/+4".
_RUN = r"[-+] ?\d{1,3}(?>(?: ?/ ?(?:[-+] ?\d{1,3}|\d\d?(?= ?(?:melee|ranged))))*)"
_BONUSES = re.compile(rf"{_RUN}(?!\d|\.\d| ?d ?[\d%]| ?\+ ?$| ?\+ ?\d*d\d| ?- ?20\b)", re.IGNORECASE)
_SAYS_IT_HITS = re.compile(rf"[ {HIDDEN}]*(?:melee|ranged|touch|to hit|attack)\b", re.IGNORECASE)
_ENDS_A_BONUS = re.compile(
    rf" ?(?:$|[{HIDDEN}(,;:]|(?:against|vs|each|\d*d\d+|x\d(?= ?[{HIDDEN}(]))\b)", re.IGNORECASE
)
_BONUSES_AFTER_DICE = re.compile(
    rf"(?<![\dd])({_RUN}) (?:to hit|hit|attack|atk)\b"
    rf"|(?:(?<=, )|(?<=[-+]\d )|(?<=[-+]\d\d ))({_RUN})(?= (?:melee|ranged))"
    rf"|\b(?:to hit|attack(?: bonus)?|atk|(?=melee|ranged)\w+)[ :]*({_RUN})(?!\d| ?d ?\d)",
    re.IGNORECASE,
)
_BROKEN_RUN = re.compile(r"(?i)[-+] ?\d+ ?/ ?(?:[-+](?! ?\d)|(?=\(|melee|ranged))")
# Other ways to print one attack, each brought to the usual one.
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in (
        (rf"(\(\d*d\d[^()]*\)) ({_RUN} (?:melee|ranged)(?: touch)?)$", r"\2 \1"),
        # +9 melee/+4
        (r"(?<=\d) (melee|ranged) ?((?>(?:/ ?[-+]\d+ ?)+))(?:\1 ?)?(?!melee|ranged)", r"\2 \1 "),
        # +5 melee (1d4, claw) x2
        (r", ([a-z][a-z ]*)\) ?x(\d)$", r", \2 \1)"),
        # Claw x2 +5 x2 (1d4)
        (rf"^(.*?)(?: x(\d))?((?: \([^()]*\))? {_RUN}) x(\d)(?= ?\(\d*d)", r"\4 \1\3"),
        (rf"^([^()]*?) x(\d)((?: \([^()]*\))? {_RUN}(?: melee| ranged)? ?\(\d*d)", r"\2 \1\3"),
    )
]
# In a book's brackets, "1d6+2/4" has lost the x of its multiplier.
_BARE_MULTIPLIER = re.compile(r"^(\d*d\d+(?:[-+]\d+)?/)(?=[2-4](?:$|,| plus))")
# In "(1 plus 1d6 fire)" the dice are extra, and the attack's own damage is flat.
_FLAT_THEN_DICE = re.compile(r"(?i)[a-z ]*\(\d{1,3}(?: [a-z]+){0,2} plus \d*d\d")
_REACH = re.compile(r"\b(?:melee|ranged)\b|(?<=\d)(?:melee|ranged)\b", re.IGNORECASE)
_TOUCH = re.compile(r"(?i)(?<!ghost[ -])\btouch\b")
_NONLETHAL = re.compile(r"(?i)^[^,]*?(?<!plus )\b(?:non-?lethal|subdual)")
_SHOTS = re.compile(
    r"(?<![\d+d/-])(?<![-+] )(\d++)[ -]?(?:shots?\b|rounds?\b|box\b|cyl\b\.?|int\.)"
    r"|\b(?:ammo|shots|capacity)[ :]*(\d++)",
    re.IGNORECASE,
)
_LASTS = re.compile(
    r"(?i)\b(?:for|plus|and|lasts|every|after|(?:stun|daze|paraly|sleep|blind)[a-z]*)\b[^,;]*$"
)
_COUNT = re.compile(
    rf"(?:up to )?(\d{{1,3}}|{'|'.join(_NUMBERS)}) "
    r"(?!(?:gauge|ga|bore|mm|inch|pounder|cal\w*|shot|lb|ft|handed)\b)(?=[^\W\d]|\+\d)",
    re.IGNORECASE | re.ASCII,
)
_ENDS_IN_A_PLURAL = re.compile(r"(?i)(?:s|teeth|feet|ae|i)(?: \(.*| of .*| [-+]\d)?$")
_COUNT_AFTER = re.compile(r"(?i) ?\(x?(\d)\)$")
_COUNT_AMONG_DICE = re.compile(r"(?i) \(x(\d)\)(?=,)")
_FILLER = re.compile(
    r"(?i)\b(?:melee|ranged|touch|to hit|weapon attack|attacks?|atk|damage|dmg|each|one target|hit: ?\d+)\b"
)
_NO_PART_OF_A_NAME = re.compile(
    r"""(?ix) \b(?:(?:melee|ranged)(?:\ weapon)?(?:\ attack)?|damage|dmg|atk|attack(?=:|\ ?$))\b:?
    | \b(?:crit(?:ical)?s?|threat)\b[ :]*(?:\d++\b(?!\ ?-))? | (?<![\d.])1\d\ ?-\ ?20\b | (?<![a-z])x\ ?\d++
    | (?:^|\ )[-+]?\d++\ ?(?:\+|plus)\ ?$"""
)
_PRICE = re.compile(r"(?i)\b\d[\d,]* ?[gsc]p\b|\$\d[\d.,]*|\brange:? \d+(?: ft\b)?")
_NOT_A_NAME = re.compile(r"(?i)[-+]?\d*d\d|crit|x\d|range\b|dc\b|plus\b|[-\d/ ]+(?:$|ft|x\d|shots)")
_PLURALS = (("ooves", "oof"), ("nives", "nife"), ("taves", "taff"), ("ches", "ch"), ("shes", "sh"))


@dataclass(frozen=True)
class AttackPhrase:
    """What one printed attack says. A figure that it does not give is None or empty."""

    name: str | None
    count: int
    bonuses: tuple[int, ...]
    melee: bool | None
    touch: bool
    nonlethal: bool
    shots: int | None
    damage: DamageText


def find_bonuses(text: str) -> re.Match[str] | None:
    """Find the attack bonuses: not the +1 of "+1 sword", the -47 of "AK-47" or the +2 of "1d8+2"."""
    bare = outside_brackets(text)
    dice = DICE.search(bare)
    any_dice = DICE.search(text)
    likely = None
    for found in _BONUSES.finditer(bare):
        before = bare[: found.start()]
        if dice and found.start() > dice.start():
            break
        if _SAYS_IT_HITS.match(bare, found.end()):
            return found
        is_dash = found[0][0] == "-" and (before[-1:].isalnum() or found[0][1] == " ")
        is_after_dice = any_dice and found.start() > any_dice.start()
        if not is_dash and not is_after_dice and _ENDS_A_BONUS.match(bare, found.end()):
            likely = found
    return likely


def read_phrase(text: str) -> AttackPhrase:
    """Read the text of one attack, or refuse it."""
    if len(text) > MAX_PHRASE:
        raise Invalid(f"An attack can be at most {MAX_PHRASE} characters long.")
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    if _BROKEN_RUN.search(outside_brackets(text)):
        raise Invalid("An attack bonus is missing after the slash.")
    found = find_bonuses(text)
    start = found.end() if found else 0
    dice = DICE.search(text, start)
    if found and _FLAT_THEN_DICE.match(text, start):
        dice = None
    # The phrase is cut into its name, its bonuses, what lies between those and the dice, and the body.
    # With no dice, what an attack does is in its brackets.
    effect = dice.start() if dice else (text + "(").index("(", start)
    name = text[: found.start() if found else effect]
    between = text[start:effect] if found else ""
    body = text[effect:]
    bonuses = found[0] if found else ""
    if any(
        _SAYS_IT_HITS.match(between, other.end()) for other in _BONUSES.finditer(outside_brackets(between))
    ):
        raise Ambiguous("That has two attacks with no “and” or “or” between them.")
    reach = _REACH.search(outside_brackets(text)) or _REACH.search(text)

    body, after = _close_brackets(text[start:effect], body, from_book=bool(found))
    if found and "(" in between:
        body = _BARE_MULTIPLIER.sub(r"\1x", body)
    if not found and (later := _BONUSES_AFTER_DICE.search(body)):
        bonuses = later[later.lastindex or 0]
        body = f"{body[: later.start()]} , {body[later.end() :]}"
    shots, (name, body, after) = _take_shots(name, body, after)
    if found and not says_something(_NO_PART_OF_A_NAME.sub("", name)):
        name, body = _name_in_brackets(body.rstrip(", "), between)
        between = between.replace(name, "")

    if dice and harms_hit_points(body, from_book=bool(found) and "(" in between):
        damage = read_damage(between if found else text[:effect], _REACH.sub(" ", body))
        between = _NO_PART_OF_A_NAME.sub(" ", between)
    elif not DICE.search(body) and re.search(r"(?i)\dd\b|d\d|^\(\d+ ?[-+/] ?\d", body):
        raise Invalid(f"I can't find any dice in {quoted(body)}.")
    else:
        outer, bracket, inner = between.rpartition("(") if dice else (between, "", "")
        between = outer if bracket or not dice else inner
        note = trimmed((inner if bracket else "") + body)
        note = re.sub(r"^0(?=$| plus)", "0 damage", note)
        damage = read_flat_damage(note) or DamageText(None, notes=(note,) if note else ())

    count, name, dropped = _read_name(name)
    extra = [
        trimmed(re.sub(r"\bplus\b|[()]", " ", _FILLER.sub(" ", between))),
        trimmed(_REACH.sub("", after)),
    ]
    passed_over = (*filter(says_something, dropped + extra), *damage.passed_over)
    return AttackPhrase(
        name=name or None,
        count=count,
        bonuses=tuple(int(bonus) for bonus in bonuses.replace(" ", "").split("/") if bonus),
        melee=reach[0].lower() == "melee" if reach else None,
        touch=_TOUCH.search(text[:effect]) is not None,
        nonlethal=_NONLETHAL.search(body.partition(" plus ")[0]) is not None,
        shots=shots,
        damage=replace(damage, passed_over=passed_over),
    )


def _close_brackets(before: str, body: str, *, from_book: bool) -> tuple[str, str]:
    """Split `body` at the bracket that `before` left open, into the damage and the text after it.

    What follows the bracket stays with the damage if it is more of it, such as a threat range.
    """
    end = outside_brackets(body).find(")")
    if "(" not in outside_brackets(before) or end < 0:
        return body, ""
    inside, after = body[:end], body[end + 1 :]
    if not from_book or re.match(r"(?i)[ ,/(]*(?:plus|and|crit|1\d ?- ?20|x ?\d|\+ ?\d*d\d)", after):
        return f"{inside} {after}".strip(), ""
    return inside, after


def _name_in_brackets(body: str, between: str) -> tuple[str, str]:
    """Find a name that is printed beside the dice, as in "+5 melee (1d6+2, club)".

    Return the name, or "" if there is none, and the body without it.
    """
    opening = 1 if body.startswith("(") else 0
    comma = opening + outside_brackets(body[opening:]).rfind(",")
    name = trimmed(body[comma + 1 :])
    if body[comma : comma + 1] != "," or _NOT_A_NAME.match(name):
        first = re.search(r"\(([^(),]+),? $", between)
        return (first[1] if first else ""), body
    if count := _COUNT_AMONG_DICE.search(body):
        if not _ENDS_IN_A_PLURAL.search(name):
            return name, body[:comma]  # the "(x3)" of one axe is its multiplier
        return f"{name} ({count[1]})", body[: count.start()]
    return name, body[:comma]


def _take_shots(*parts: str) -> tuple[int | None, list[str]]:
    """Return the first count of shots in these texts, such as "6 shots", and the texts without it."""
    for index, part in enumerate(parts):
        found = _SHOTS.search(part)
        # "Stuns for 2 rounds" is no ammunition.
        if found and not ("round" in found[0].lower() and _LASTS.search(part[: found.start()])):
            shots = int(found[1] or found[2])
            if not 1 <= shots <= MAX_SHOTS:
                raise Invalid(f"A weapon holds from 1 to {MAX_SHOTS:,} shots.")
            without = f"{part[: found.start()]} {part[found.end() :]}".replace("( )", "")
            return shots, [*parts[:index], without, *parts[index + 1 :]]
    return None, list(parts)


def _read_name(text: str) -> tuple[int, str, list[str]]:
    """Read "2 claws" or the like. Return how many, the name of one, and the text that was left out."""
    dropped = _PRICE.findall(text)
    count = 1
    if aside := re.match(r" ?\(([^()]*)\) (?=\w)", text):
        dropped.append(aside[1])
        text = text[aside.end() :]
    if after := _COUNT_AFTER.search(text.rstrip()):
        count = int(after[1])
        text = text[: after.start()]
    name = trimmed(trimmed(_NO_PART_OF_A_NAME.sub(" ", _PRICE.sub(" ", text))).rstrip("(+- "))
    if before := _COUNT.match(name):
        number = int(before[1]) if before[1].isdigit() else _NUMBERS.index(before[1].lower()) + 2
        # "45 Colt" is one gun, and "nine tails whip" is one whip.
        if (before[1].isdigit() and number <= 12) or _ENDS_IN_A_PLURAL.search(name):
            count = number
            name = name[before.end() :]
    if count < 1:
        raise Invalid("An attack is made at least once.")
    if count > 1:
        name = _singular(name)
    if len(name) > MAX_NAME:
        short = name.partition(" (")[0][:MAX_NAME].rstrip()
        dropped.append(trimmed(name[len(short) :]))
        name = short
    if not says_something(name):
        return count, "", dropped
    # The capital of a letter such as ß is two letters, which would make the name too long.
    return count, name[0].upper()[0] + name[1:], dropped


def _singular(name: str) -> str:
    for plural, singular in _PLURALS:
        if name.lower().endswith(plural):
            return name[: -len(plural)] + (singular.upper() if name.isupper() else singular)
    return re.sub(r"(?i)(?<!s)s$", "", name)
