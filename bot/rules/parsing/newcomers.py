"""Who is being added to a fight: "3 goblins", "Goblin x3" or "Al, Bea, Cy"."""

import re
from collections.abc import Callable

from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.plurals import singulars
from bot.rules.parsing.tidying import MAX_LIST, QUOTE_MARKS, plain_figures, quoted, read_name, tidy

MAX_NEWCOMERS = 50

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_COUNTS = {word: count for count, word in enumerate(_COUNTING.split(), 1)} | {
    "a pair of": 2,
    "a dozen": 12,
    "a": 1,
    "an": 1,
}
_FIGURES = r"\d{1,9}"
_COUNTED = re.compile(rf"({_FIGURES}|{'|'.join(_COUNTS)}) (.+)", re.IGNORECASE)
_TIMES_BEFORE = re.compile(rf"(?P<count>{_FIGURES}) ?(?:[xX*] |× ?)(?P<name>.+)")
_TIMES_AFTER = re.compile(rf"(?P<name>.+?)(?: \(?(?:x ?|X)| ?\(?[×*] ?)(?P<count>{_FIGURES})\)?")
_DICE = re.compile(r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)? ", re.IGNORECASE)
# The word that takes the plural: the last, or the one before "of" in "hounds of hell".
_HEAD = re.compile(r"([^\W\d_]+)(?=[ -](?:of|at|in|on|with|from)[ -]| ?\(|\.?$)", re.IGNORECASE)
_MARK = f"[{QUOTE_MARKS}]"
_QUOTED = re.compile(rf"{_MARK}(.+){_MARK}")
# Only the separators are captured. Quotes and brackets are matched so as to pass over those inside.
_SEPARATOR = re.compile(
    rf"(?<!\w){_MARK}.{{1,60}}?{_MARK}(?!\w)|\([^()]{{0,60}}\)|, ?[js]r\b"
    r"|([,，、;；] ?(?:and |& )?| and | & )",
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"#?[0-9]+(?: ?[-–] ?[0-9]+| to [0-9]+)?")
_RANGE = re.compile(r"(.+) 1(?: ?[-–] ?| to )([0-9]{1,9})")
_KEEP_WHOLE = "Put quotes around it if it is one name"


def read_newcomers(
    text: str, is_known: Callable[[str], bool] = lambda name: False
) -> list[tuple[str, int | None]]:
    """Return each name, with how many if that was typed. Quotes around a name keep it as it is.

    A name that `is_known` leaves no doubt: "3 Troll" is three, and "Troll and Ogre" is two.
    """
    if len(text) > MAX_LIST:
        raise Invalid(f"A list of names can be at most {MAX_LIST:,} characters long.")
    line = "; ".join(filter(None, map(tidy, text.splitlines())))
    parts, separators = _split(line)
    if len(parts) > MAX_NEWCOMERS:
        raise Invalid(f"A list can hold at most {MAX_NEWCOMERS} names. Try 3 goblins, 2 wolves.")
    if any(map(_NUMBERS.fullmatch, parts[1:])):
        raise Ambiguous(f"{quoted(line)} has a number with no name. {_KEEP_WHOLE}, or say how many: 3 thugs.")
    found = [_newcomer(part, is_known) for part in parts or [""]]
    if (
        len(parts) == 2
        and not any(count for _, count in found)
        and not all(map(is_known, parts))
        and _may_be_one(parts[0], parts[1], separators[0])
    ):
        first, second = (name for name, _ in found)
        raise Ambiguous(f"Is {quoted(line)} one or two? {_KEEP_WHOLE}, or type {first}; {second} for two.")
    within("The number added at once", sum(count or 1 for _, count in found), 1, MAX_NEWCOMERS)
    return found


def _split(line: str) -> tuple[list[str], list[str]]:
    """Return the parts of a list, and the separators between them."""
    cuts = [found for found in _SEPARATOR.finditer(line) if found[1]]
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(line)]
    parts = [line[start:end].strip() for start, end in zip(starts, ends, strict=True)]
    return list(filter(None, parts)), [plain_figures(cut[1]).strip() for cut in cuts]


def _may_be_one(first: str, second: str, separator: str) -> bool:
    """Return whether two parts may be one name, like "Smith and Wesson" or "Wolf, dire"."""
    if separator.startswith(";") or _QUOTED.fullmatch(first) or first[-1].isdigit():
        return False
    is_epithet = (first[0].isupper() and not second[0].isupper()) or second.startswith("The ")
    return is_epithet or not separator.startswith(",")


def _newcomer(part: str, is_known: Callable[[str], bool]) -> tuple[str, int | None]:
    if is_known(part):
        return read_name(part), None
    if whole := _QUOTED.fullmatch(part):
        return read_name(whole[1]), None
    if times := _TIMES_BEFORE.fullmatch(part) or _TIMES_AFTER.fullmatch(part):
        return _several(times["name"], int(times["count"]))
    if (run := _RANGE.fullmatch(part)) and _singular(run[1]):
        return _several(run[1], int(run[2]))
    if _DICE.match(part):
        raise Ambiguous(f"{quoted(part)} starts with dice. {_KEEP_WHOLE}, or say how many: 3 goblins.")
    if counted := _COUNTED.fullmatch(part):
        number, name = counted.groups()
        count = int(number) if number.isdecimal() else _COUNTS.get(number.lower())
        if number.lower() == "twenty" and name.split()[0].lower() in _COUNTS:
            raise Ambiguous(f"I can't count {quoted(part)}. {_KEEP_WHOLE}, or use figures: 25 orcs.")
        if count == 1:
            is_count = not number[0].isupper() or name.islower()  # "one goblin", but not "One Eye"
        else:
            is_count = bool(
                _singular(name) or _QUOTED.fullmatch(name) or (number.isdecimal() and name.islower())
            )
        if count is not None and (is_count or is_known(name)):
            return _several(name, count)
        # "Three Finger Jack" is plainly a name, but "3 Goblin" may be either.
        if number.isdecimal() and int(number) <= MAX_NEWCOMERS:
            raise Ambiguous(f"Is {quoted(part)} one or {count}? {_KEEP_WHOLE}, or type {name} x{count}.")
    return read_name(part), None


def _several(name: str, count: int) -> tuple[str, int]:
    within("The number added at once", count, 1, MAX_NEWCOMERS)
    if whole := _QUOTED.fullmatch(name):
        return read_name(whole[1]), count
    if count > 1:
        name = _singular(name) or name
    return read_name(name[0].upper() + name[1:]), count


def _singular(name: str) -> str | None:
    """Return the name in the singular, or None if it is no plural."""
    head = _HEAD.search(name)
    if head is None or not (singles := singulars(head[1].lower())):
        return None
    # The letters that stay keep their case.
    single = singles[0].upper() if head[1].isupper() else singles[0]
    cased = "".join(old if old.lower() == new else new for old, new in zip(head[1], single, strict=False))
    return name[: head.start()] + cased + single[len(cased) :] + name[head.end() :].removesuffix(".")
