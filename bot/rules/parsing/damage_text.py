"""What a book prints as an attack's damage: its figures, sorted from the riders and asides among them."""

import re
from dataclasses import dataclass, replace

from bot.rules.damage import DamageLine, flat_line
from bot.rules.effects import MAX_CLAUSES, DiceSum
from bot.rules.errors import within
from bot.rules.parsing.damage_figures import read_figures
from bot.rules.parsing.effect_lines import read_named_type, read_sum
from bot.rules.parsing.printed import says_something, trimmed

USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


_DICE = r"(?:(?<!\d)\d++\ ?|(?<![a-z\d]))d\ ?(?:\d++|%)"
_ROLL = rf"{_DICE}(?:\ ?[-+]\ ?\d++(?!\ ?d\ ?\d|\ ?-\ ?20))?"
DICE = _pattern(_DICE)
_ABILITY = r"""(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?
    |cha(?:risma)?|ability)\b(?!\.?\ (?:bonus|mod))"""
_OF = r"\ ?(?:points?\ (?:of\ )?)?(?:(?:temporary|permanent|temp\.?)\ )?"
_NOT_HIT_POINTS = (
    rf"{_OF}(?:{_ABILITY}|(?:negative\ )?levels?\b|(?:rounds?|minutes?|hours?|days?|bleed|sanity)\b)"
)
_SOMETIMES = r"""(?:\ [a-z]++){0,2}?\ (?:against|vs|versus|when|while|if|on\ (?:a\ )?(?:crit|charge)[a-z]*
    |per\ (?:round|turn|level)|raging|charging)\b"""
_CRITICAL = r"(?:(?:crit|threat)[a-z]*+[ :.]*+(?:range|on|x|\d)|\d++\ ?-\ ?20\b|x\ ?\d)"
# A rider runs to the next comma or figure, and takes its own brackets with it: "poison (DC 14)".
_TO_ITS_END = rf"(?>(?:\([^()]*+\)|(?![/ (]{_CRITICAL}|\ ?(?:plus|and|\+)\ ?(?:\d|d\d))[^,;()])*)"
_JOIN = r"(?:\b(?:plus|and)\b|[,;&])\ ?"

_HARMS_NO_HIT_POINTS = _pattern(rf"{_ROLL}{_NOT_HIT_POINTS}")
_WITH_STRENGTH = rf"{_DICE}\ ?[-+]\ ?\d++\ ?(?:str|dex)[a-z]*+(?!\ (?:damage|drain))"
_STRENGTH_ADDED = _pattern(_WITH_STRENGTH)
_FIRST_ROLL = _pattern(rf"{_ROLL}(?!{_OF}{_ABILITY}\ (?:damage|drain))|{_DICE}")
# A table of weapons gives the dice for a Small wielder, and then for a Medium one.
_SMALL_AND_MEDIUM = _pattern(r"(\d{1,2})d(\d{1,2})(?:/\d++d\d++)?\ (?=(\d{1,2})d(\d{1,2})\b)")
# A double weapon prints both of its ends: "1d8/1d6", "x3/x4".
_OTHER_END = _pattern(rf"^\ ?/\ ?{_ROLL}")
_OTHER_MULTIPLIER = _pattern(r"(?<=x\d)\ ?/\ ?x\d")
_OFF_HAND = _pattern(rf",\ ?({_ROLL}(?>(?:\ ?/\ ?(?:\d++\ ?-\ ?20|x\d))*))(?=\ ?$|\ plus\b)")
# What a hit does besides its damage: "plus poison", "plus 1d4 Con", "+2 against undead".
_RIDER = _pattern(
    rf"""(?:
          (?:{_JOIN}|\+\ ?+(?!{_WITH_STRENGTH}))(?={_ROLL}(?:{_NOT_HIT_POINTS}|{_SOMETIMES}))
        | {_JOIN}(?={_ROLL}\ (?:poison|disease|sneak|skirmish))
        | {_JOIN}(?=\d++(?:{_NOT_HIT_POINTS}|{_SOMETIMES}))(?!\d++\ (?:rounds?\b|int\.))
        | \+\ ?(?=\d++{_OF}{_ABILITY}\ (?:damage|drain))
        | (?<![(\d])(?=[-+]\ ?\d++{_SOMETIMES})
        | (?=\bor\ (?:{_DICE}|(?!20\b)\d))
        | (?:\b(?:plus|and)\ |\+\ ?)(?=[a-z])(?!d\ ?[\d%]|{_CRITICAL})
          (?!(?:{_ABILITY}(?!\ (?:damage|drain))|(?:str|dex|mod|modifier|prof|level|bonus|half|one|two|three
              |four|five|six|seven|eight|nine|ten)\b(?!-|\ (?:damage|drain|negative))))
          (?!(?:slashing|piercing|bludgeoning)\b)
    )(?P<rider>[-+]?(?:or\ )?(?>(?:{_ROLL})?){_TO_ITS_END})"""
)
_ENERGIES = """fire|cold|acid|electricity|electrical|electric|lightning|sonic|force|holy|unholy|negative
    |positive|energy|necrotic|radiant|thunder|psychic|concussion|heat|steam"""
_TYPE = rf"(?:points?\ of\ )?(?P<type>{_ENERGIES})\b(?!\ iron)"
# Extra dice have a type or a "plus". With neither, as in "1d8+1d6", they are part of the line.
_EXTRA = _pattern(rf"(?:{_JOIN}|\+\ ?)(?P<typed>{_ROLL}|\d++)\ {_TYPE}|\bplus\ ?(?P<untyped>{_ROLL})")
_OWN_TYPE = _pattern(rf"\ {_TYPE}(?=\ ?(?:$|[^a-z\ ]|(?:damage|dmg|energy|touch|plus|and|or|x\d)\b))")
_KINDS_OF_DAMAGE = _pattern(
    rf"""\b(?:{_ENERGIES}|slashing|piercing|bludgeoning|ballistic|damage|dmg|points?|of|crit|an?|and|or
    |nonlethal|subdual|[a-z])\b"""
)
# Damage with no dice: the 1 of "1 plus poison" or "1 fire", and not of "1 negative level".
_FLAT = _pattern(
    rf"""(?:flat\ )?(\d{{1,3}}+)(?!{_NOT_HIT_POINTS})(?=$|,|\ (?:points?\ of\ )?
    (?:plus|and|damage|slashing|piercing|bludgeoning|nonlethal|subdual|{_ENERGIES})\b)"""
)
_BRACKETS = _pattern(r"\(([^()]*+)\)")
_ONLY_FIGURES = _pattern(
    rf"(?>(?:[-+/,:\ x]|\d++|d(?=\ ?\d)|crit[a-z]*+|threat|range(?=\ 1\d-20)|plus|{_ENERGIES}|damage"
    r"|times|to|on|or|an?(?=\ \d)|~)+)"
)
# Figures that books print beside the damage, and that have no bearing on it.
_ASIDES = _pattern(
    r"""
      (?<![a-z])(?<!threat\ )(?:range|rng|reach)(?:\ inc[a-z.]*)?[ :]*\d++(?>(?:/\d++)*)
      (?!\ ?-\ ?20|\ ?d\ ?\d)(?:\ ?(?:'|(?:ft|feet)\b))?
    | (?<![\d+-])\d++(?>(?:[/.]\d++)*)[ -]?lbs?\b\.?\ \d++(?![-\d]|\ ?[dx/])  # a weight, then a purchase DC
    | (?<![\d+-])\d++(?>(?:[/.]\d++)*)[ -]?(?:'|(?:ft|feet|foot|yds?|yards?|lbs?|gp|sp)\b)
      (?:\.?\ 1(?=\ |$))?
    | (?<![a-z])(?:dc|weight|cost|rof)[ :]*\$?\d++
    | \$\d++(?:\.\d++)?
    | \b(?:lic|res|mil|ill)\ ?\(\+\d\)
    """
)


@dataclass(frozen=True)
class DamageText:
    line: DamageLine | None
    off_hand: DamageLine | None = None  # the second of "1d6+2, 1d6+1"
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    extras: tuple[DiceSum, ...] = ()
    type: str | None = None  # of the line itself, as in "2d6 fire"


def harms_hit_points(text: str, *, from_book: bool) -> bool:
    """Return whether the dice that `text` starts with are damage, and not ability drain or a duration.

    Outside a book, "1d8+2 Str" is damage: the player is saying where the 2 came from.
    """
    return not _HARMS_NO_HIT_POINTS.match(text) or bool(not from_book and _STRENGTH_ADDED.match(text))


def read_damage(label: str, text: str) -> DamageText:
    """Read an attack's damage, and sort what is printed with it into notes and text passed over.

    `text` starts at the dice. `label` is what came before them, which may hold a flat term or a critical.
    """
    notes: list[str] = []
    passed_over: list[str] = []

    if (row := _SMALL_AND_MEDIUM.match(text)) and int(row[1]) * int(row[2]) < int(row[3]) * int(row[4]):
        passed_over.append(f"{row[0].strip()} (Small)")
        text = text[row.end() :]
    first = _FIRST_ROLL.match(text)
    roll, rest = (first[0], text[first.end() :]) if first else ("", text)
    if _OTHER_END.match(rest):
        rest = _cut_out(_OTHER_END, rest, into=passed_over)
        rest = _cut_out(_OTHER_MULTIPLIER, rest, into=passed_over)
    off_hand = _OFF_HAND.search(rest)
    rest = _OFF_HAND.sub("", rest)
    rest = _cut_out(_RIDER, rest, into=notes, group="rider")
    rest = _cut_out(_ASIDES, rest, into=passed_over)

    def unless_figures(found: re.Match[str]) -> str:
        # A bare "(+2)" is a bonus only beside the dice.
        stray = re.fullmatch(r"[-+] ?\d+", found[1]) and rest[: found.start()].strip()
        if _ONLY_FIGURES.fullmatch(found[1]) and not stray:
            return found[0]
        passed_over.append(trimmed(found[1]))
        return " , "

    rest = _BRACKETS.sub(unless_figures, rest)
    own_type = _OWN_TYPE.match(rest)
    extras = tuple(map(_extra, _EXTRA.finditer(rest)))
    within("The number of sets of extra dice", len(extras), 0, MAX_CLAUSES)
    warnings = _odd_dice_warnings(roll + rest)
    rest = _EXTRA.sub(" ", rest)
    line, words = read_figures(label + roll + rest)
    leftover = re.sub(r"[-+./()]\B", " ", _KINDS_OF_DAMAGE.sub("", words))
    passed_over += [trimmed(piece) for piece in re.split(r"[,;]", leftover)]
    return DamageText(
        line=line,
        off_hand=read_figures(off_hand[1])[0] if off_hand else None,
        notes=tuple(filter(says_something, notes)),
        warnings=warnings,
        passed_over=tuple(filter(says_something, passed_over)),
        extras=extras,
        type=read_named_type(own_type["type"]) if own_type else None,
    )


def read_flat_damage(text: str) -> DamageText | None:
    """Read damage that has no dice, such as "1 plus poison". Return None for any other text."""
    flat = _FLAT.match(text)
    if flat is None or not int(flat[1]):
        return None
    # What follows the figure is read as it would be after dice.
    damage = read_damage("", f"1d2{text[flat.end() :]}")
    assert damage.line
    return replace(damage, line=flat_line(int(flat[1]) + damage.line.bonus))


def _extra(found: re.Match[str]) -> DiceSum:
    figures = (found["typed"] or found["untyped"]).lower().replace("%", "100")
    return read_sum(figures, read_named_type(found["type"]) if found["type"] else None)


def _cut_out(pattern: re.Pattern[str], text: str, *, into: list[str], group: int | str = 0) -> str:
    """Return the text with a comma in place of each match, and add what was matched to `into`."""
    into.extend(trimmed(found[group]) for found in pattern.finditer(text))
    return pattern.sub(" , ", text)


def _odd_dice_warnings(text: str) -> tuple[str, ...]:
    all_sides = (int(number) for number in re.findall(r"(?i)(?<![a-z])d ?(\d+)", text))
    return tuple(
        f"A d{sides} is no usual die. Is a footnote's number stuck to it?"
        for sides in all_sides
        if sides not in USUAL_DICE
    )
