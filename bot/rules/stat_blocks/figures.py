"""Reading each figure from its row. What a row says beyond its figure is kept as text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, islice

from bot.rules.characters import ABILITIES, MAX_HP, MAX_PRINTED, MAX_SCORE, MAX_SKILL_NAME, MAX_SKILLS
from bot.rules.checks import MAX_DC
from bot.rules.errors import Invalid
from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.sheets import has_bonus, read_skill, split_ac, split_skills
from bot.rules.parsing.tidying import fold, quoted
from bot.rules.stat_blocks import labels

SAVES = ("Fortitude", "Reflex", "Will")
MAX_LEVEL = 100
MAX_REDUCTION = 100
_MOST_MENTIONS = 5

_WHOLE = r"(?!\d|\.\d|\s?d\d)"
_BONUS = re.compile(r"(?:\+ ?(?=[-+]))?((?:[-+] ?)?\d{1,3})(?!\d|\.\d| ?d\d)")
_POINTS = r"(\d,\d{3}|\d{1,5})"
_HP_AFTER_DICE = re.compile(
    rf"(?i)(?<![\d,.+d-]){_POINTS} ?(?:hps?|hit points)\b|\((?:hp:? ?)?{_POINTS}\)(?=[ ;,.]*$)"
)
_HP_ALONE = re.compile(rf"{_POINTS}(?!\d|\.\d| ?d\d| ?[-+] ?\d)")
_OF_FULL = re.compile(rf" ?(?:/|of|out of) ?{_POINTS}(?![\d/]| ?d\d| ?HD)")
_HIT_DICE = re.compile(r"(?i)(?<![\d/⁄])(\d{1,3})([/⁄]\d)?\)? ?d\d")
_COUNTED_DICE = re.compile(r"(?i)(?<![\d/])(\d{1,3}) ?HD\b")
_COUNT_ALONE = re.compile(r"(\d{1,3})(?=$|[ ;,]++(?!d|hp))")
REDUCTION = re.compile(
    r"(?i)\b(?:(?:damage|dam\.?|dmg\.?) (?:reduction|resistance)|DR)"
    r"(?![a-z]|\. [a-z]| (?!of )[a-z]{3})(?: of)?[:,]? ?\(?"
)
_REDUCES_BY = re.compile(r"(\d{1,3})(?!\d|\.\d| ?d\d) ?(?:/ ?([^,;.()]{0,60}))?")
_OTHER_ACS = {
    "touch": re.compile(r"(?i)\btouch\b"),
    "flat-footed": re.compile(r"(?i)\bflat[- ]{0,2}foot(?:ed)?\b"),
}
_OTHER_AC_FIGURE = re.compile(r"(?i)(?: ac| defen[sc]e)?[ :]*(-?\d{1,3})\b")
_OTHER_AC_ALONE = re.compile(
    r"(?i)[,;]? ?\b(?:touch|flat[- ]{0,2}foot(?:ed)?)(?: ac| defen[sc]e)?[ :]*-?\d{1,3}(?=$|[,;.)]| \()"
)
_MODIFIER_OF_A_SCORE = re.compile(r"(?<=\d) ?\([-+]?\d{1,2}\)")
_ENTRY = re.compile(r"[^,;]++[,;]?")
_GRAPPLE_IN_CMB = re.compile(r"([-+]\d{1,3}) (?:to |when )?grappl")
_ROWS_WITH_REDUCTION = (
    labels.DR,
    labels.QUALITIES,
    labels.HP,
    labels.HIT_DICE,
    labels.AC,
    labels.SAVES,
    "Defensive Abilities",
    "Defense",
    labels.IMMUNE,
    labels.RESIST,
    "SR",
    labels.SPECIAL_ATTACKS,
    labels.WEAKNESSES,
    "Aura",
)


def _named_figure(name: str, figure: str) -> re.Pattern[str]:
    short = {"Fortitude": "fort?", "Charisma": "cha|chr"}.get(name, name[:3])
    none = r"-++(?! ?\d)|n/a|none|ø"
    return re.compile(
        rf"(?i)(?<![a-z])(?:{name}|{short})(?: save)?(?![a-z])[ .:]*(?:({figure}){_WHOLE}|{none})"
    )


_SAVES = [_named_figure(name, r"(?:[-+] ?)?\d{1,3}") for name in SAVES]
_MODIFIERS = [_named_figure(name, r"[-+]\d{1,2}|0") for name in ABILITIES]
_SCORES = [_named_figure(name, r"\d{1,3}") for name in ABILITIES]


@dataclass(frozen=True)
class Unread:
    """Text that should have given a figure, and could not be read."""

    figure: str
    text: str


@dataclass
class BlockReading:
    """One creature's rows, and what has been kept, missed or doubted so far in reading them."""

    rows: dict[str, str]
    kept: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def lacks(self, figure: str, text: str) -> None:
        """Note a figure as unread if there was text for it, and as missing if there was none."""
        if says_something(text):
            self.unread.append(Unread(figure, text))
        else:
            self.missing.append(figure)

    def keep(self, label: str, text: str) -> None:
        """Add text to what is kept for the GM under this label."""
        text = trimmed(text)
        if says_something(text):
            self.kept[label] = f"{self.kept[label]}; {text}" if label in self.kept else text

    def row(self, label: str) -> str:
        return self.rows.get(label, "")


def without_entries(text: str, is_a_figure: Callable[[str], object]) -> str:
    """Return a row without the entries that are only figures of the sheet, which an edit would outdate."""
    entries = (text[found.start() : found.end()] for found in _ENTRY.finditer(outside_brackets(text)))
    return "".join(entry for entry in entries if not is_a_figure(entry.strip(" ,;.")))


def is_only_a_figure(label: str, text: str) -> bool:
    """Return whether a row that is otherwise kept as text says no more than a figure that was read."""
    if label in (labels.GRAPPLE, "CMB"):
        return _BONUS.fullmatch(text.rstrip(".")) is not None
    return any(name.fullmatch(label) for name in _OTHER_ACS.values()) and text.rstrip(".").isdigit()


def hit_points(reading: BlockReading) -> tuple[int | None, int]:
    """Return the full hit points, and the wounds of a sheet that says "9/18"."""
    dice = reading.row(labels.HIT_DICE)
    points = reading.row(labels.HP)
    found = _HP_ALONE.match(points) or _HP_AFTER_DICE.search(points or dice)
    full = left = _points(found) if found else 0
    if found and found.re is _HP_ALONE:
        of_full = _OF_FULL.match(points, found.end())
        if of_full and left <= _points(of_full):
            full, found = _points(of_full), of_full
        rest = points[found.end() :]
        reading.keep(labels.HP, rest)
        if re.match(r"(?:,|/| ?or| and) ?\d", rest):
            reading.warnings.append(f"Of the hit points {quoted(points)}, the first figure is used.")
    if 1 <= full <= MAX_HP:
        return full, full - left
    reading.lacks("hit points", points or dice)
    return None, 0


def _points(found: re.Match[str]) -> int:
    return int((found[1] or found[2]).replace(",", ""))


def level(reading: BlockReading) -> int | None:
    """Return the printed level, or else the count of hit dice, where a part of one counts as one."""
    reading.keep(labels.HIT_DICE, reading.row(labels.HIT_DICE))
    for label in (labels.LEVEL, labels.HIT_DICE, labels.HP):
        text = reading.row(label).partition(").")[0]
        if counted := _COUNTED_DICE.search(text) or (label != labels.HP and _COUNT_ALONE.match(text)):
            total = int(counted[1])
        else:
            first = re.split(r"(?i)hp|\bor\b|\);", text)[0]
            total = sum(1 if part else int(count) for count, part in _HIT_DICE.findall(first))
        if 1 <= total <= MAX_LEVEL:
            return total
    return None


def armour_class(reading: BlockReading) -> int | None:
    text = reading.row(labels.AC)
    try:
        ac, rest = split_ac(text)
    except Invalid:
        reading.lacks("AC", text)
        return None
    reading.keep(labels.AC, _OTHER_AC_ALONE.sub("", rest))
    return ac


def other_ac(reading: BlockReading, name: str) -> int | None:
    """Return the touch or the flat-footed AC, where one is printed."""
    text = reading.row(labels.AC)
    text += "".join(f" {label} {row}" for label, row in reading.rows.items() if _OTHER_ACS[name].match(label))
    found = _OTHER_ACS[name].search(text)
    figure = _OTHER_AC_FIGURE.match(text, found.end()) if found else None
    # A colossal creature's touch AC may be 0 or less.
    if figure and (name == "touch" or int(figure[1]) > 0) and abs(int(figure[1])) <= MAX_DC:
        return int(figure[1])
    if found and re.match(r"[ :]*-?\d", text[found.end() :]):
        reading.lacks(f"{name} AC", text[found.start() :][:30])
    return None


def grapple(reading: BlockReading) -> int | None:
    """Return the grapple bonus: from its own row or from Pathfinder's CMB."""
    if manoeuvres := reading.row("CMB"):
        found = _GRAPPLE_IN_CMB.search(manoeuvres) or _BONUS.match(manoeuvres)
    else:
        found = _BONUS.match(reading.row(labels.GRAPPLE))
    return int(found[1].replace(" ", "")) if found else None


def bonus(reading: BlockReading, label: str) -> int | None:
    """Return the bonus that this label's row starts with."""
    text = reading.row(label)
    found = _BONUS.match(text)
    if found is None:
        reading.lacks(label.lower(), text)
        return None
    further = text[found.end() :].lstrip().startswith("/")
    reading.keep(label, text if further else text[found.end() :])
    return int(found[1].replace(" ", ""))


def saves(reading: BlockReading) -> list[int | None]:
    found = _each_named(reading, labels.SAVES, SAVES, _SAVES)
    reading.warnings += [f"It has no {SAVES[index]} save." for index in found if found[index] is None]
    return [found.get(index) for index in range(len(SAVES))]


def scores(reading: BlockReading) -> dict[int, int | None]:
    text = reading.row(labels.SCORES)
    modifiers = [found[1] for pattern in _MODIFIERS if (found := pattern.search(text)) and found[1]]
    if len(modifiers) == len(ABILITIES):
        reading.warnings.append("It gives modifiers, so each score is taken as 10 plus twice its modifier.")
        return {index: min(max(10 + 2 * int(bonus), 1), MAX_SCORE) for index, bonus in enumerate(modifiers)}
    return _printed_scores(reading)


def _printed_scores(reading: BlockReading) -> dict[int, int | None]:
    found = _each_named(reading, labels.SCORES, ABILITIES, _SCORES)
    for index, score in list(found.items()):
        if score is not None and not 1 <= score <= MAX_SCORE:
            reading.lacks(ABILITIES[index], str(found.pop(index)))
    return found


def _each_named(
    reading: BlockReading, label: str, names: tuple[str, ...], patterns: list[re.Pattern[str]]
) -> dict[int, int | None]:
    """Read a row of named figures, such as "Fort +2, Ref —". Return them by index, with None for a dash."""
    text = _MODIFIER_OF_A_SCORE.sub("", reading.row(label)) if label == labels.SCORES else reading.row(label)
    bare = rest = outside_brackets(text)
    figures: dict[int, int | None] = {}
    for index, pattern in enumerate(patterns):
        if found := pattern.search(bare):
            figures[index] = int(found[1].replace(" ", "")) if found[1] else None
            rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
    more = HIDDEN in rest or says_something(rest)
    for index, name in enumerate(names):
        if index not in figures:
            reading.lacks(name, text if more else "")
    if more:
        read = {found[0] for pattern in patterns if (found := pattern.search(bare))}
        reading.keep(label, without_entries(text, lambda entry: entry in read))
    return figures


def skills(reading: BlockReading) -> dict[str, int]:
    entries, remarks = split_skills(reading.row(labels.SKILLS))
    found: dict[str, tuple[str, int]] = {}
    for entry in chain.from_iterable(map(_each_field, entries)):
        if not has_bonus(entry):
            remarks.append(entry)
            continue
        try:
            name, figure = read_skill(entry)
        except Invalid:
            name, figure = "", None
        if figure is None or abs(figure) > MAX_PRINTED or len(found) >= MAX_SKILLS:
            reading.lacks("skills", entry)
            continue
        _, first_figure = found.setdefault(fold(name), (name, figure))
        if figure != first_figure:
            reading.lacks("skills", entry)
    if remarks:
        # A remark such as "+8 in forests" means nothing without its skill.
        read = {f"{name} {figure:+}" for name, figure in found.values()}
        reading.keep(labels.SKILLS, without_entries(reading.row(labels.SKILLS), lambda entry: entry in read))
    return dict(found.values())


def _each_field(entry: str) -> list[str]:
    """Return an entry of a list of skills, or one for each field if together they make too long a name."""
    found = re.fullmatch(r"([^()]++)\(([^()]++)\)( ?[-+]\d++)", entry)
    if found is None or found.start(3) <= MAX_SKILL_NAME:
        return [entry]
    return [f"{found[1]}({name}){found[3]}" for name in re.split(r", (?:and )?", found[2])]


def damage_reduction(reading: BlockReading) -> tuple[int, str]:
    """Return the damage reduction, and what passes it, such as "silver".

    One that is only mentioned in passing is noted as unread, and not used.
    """
    found: list[tuple[int, str]] = []
    for label, text in reading.rows.items():
        text = f"DR {text}" if label == labels.DR and says_something(text) else text
        bare = outside_brackets(text)
        for mention in islice(REDUCTION.finditer(text), _MOST_MENTIONS):
            figure = _REDUCES_BY.match(text, mention.end())
            its_own = label in _ROWS_WITH_REDUCTION and bare[mention.start()] != HIDDEN
            if re.search(r"(?i)(?:ignor|overcom|bypass)\w* $", text[: mention.start()][-20:]):
                continue
            if figure and its_own and int(figure[1]) <= MAX_REDUCTION:
                passes = trimmed(figure[2] or "")
                found.append((int(figure[1]), "" if passes.startswith("-") else passes))
                if says_something(text[figure.end() :]) and label == labels.DR:
                    reading.kept[label] = text
            elif not found and (figure or its_own):
                reading.lacks("damage reduction", text[mention.start() :][:80])
    if len(set(found)) > 1:
        reading.warnings.append("It has more than one damage reduction, and the first is used.")
    return found[0] if found else (0, "")
