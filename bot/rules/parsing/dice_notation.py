"""Plain dice as people type them: 2d6+1, d%, 4d6 drop lowest, (2d6+1)×100, 8d6/2, 6x4d6k3."""

import re
import unicodedata
from dataclasses import dataclass, replace

from bot.rules.dice import MAX_REPEATS, Formula, Pool
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.tidying import MAX_LINE, normal, quoted, tidy

MAX_NUMBER = 1_000_000

_EXAMPLES = "Try 2d6+1, d%, 4d6 drop lowest or 3d6x10."
_DIVIDE_LAST = "Only a whole roll can be divided, by one number at its end, as in 8d6/2 or (8d6+4)/2."
_WORDS = {"plus": "+", "minus": "-", "times": "*", "one": "1", "two": "2", "three": "3", "four": "4"}
_WORD = re.compile(rf"(?<![a-z])(?:{'|'.join(_WORDS)})(?![a-z])")
_LEAD = re.compile(r"^[/!]?r(?:oll)? ")
_ASIDE = re.compile(r", ?(?=keep|drop)|\( ?((?:keep|drop)[a-z0-9 ]*?) ?\)")  # "4d6 (drop lowest)"
_END = "highest|high|best|lowest|low|worst|h|l"

_INLINE = re.compile(r"\[\[(.*)\]\]")
_COMMENT = re.compile(r"(?is)(.*?d.*?)[#＃](.*)")  # the # of 6#4d6 comes before any dice
_REPEATS = re.compile(r"([0-9]+)(?: ?[x#] ?(?=[0-9]* ?d)| (?=[0-9]+ ?d))")

_DIGIT_DICE = re.compile(r"d ?(6{2,3})(?![0-9])")
_DICE = re.compile(r"([0-9]*) ?d ?(%|[0-9]+)")
# A bare d drops dice where it hugs them, as in 4d6d2, or where it can be no die, as in "3d10 d1".
# "4d6 d4" may be a sum that lost its plus.
_CHOICE = re.compile(
    r"(?P<verb>keep|drop|k|d(?=[hl])|(?<! )d(?=[0-9])|d(?=1(?![0-9]))|-(?= ?[0-9]*[hl])|(?=best|worst))"
    r"(?: the)? ?"
    rf"(?P<end>{_END})? ?(?P<count>[0-9]+)?(?(end)| ?(?P<late_end>{_END})?)(?: ?di(?:ce|e))?"
)
_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+")
_SIGN = re.compile(r"\+ ?-|[+-]")
_TIMES = re.compile("[x*]")
_DIVIDED = re.compile("[/÷]")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r"\)")


def split_comment(text: str) -> tuple[str, str]:
    """Return the dice of "1d20+5 # Ada attacks", and the comment, which may be empty."""
    found = _COMMENT.fullmatch(text)
    return (found[1], found[2].strip()) if found else (text, "")


def read_dice(text: str) -> Formula:
    try:
        return _read(text)
    except Ambiguous:
        raise
    except Invalid as refusal:
        raise Invalid(f"{refusal} {_EXAMPLES}") from None


def _read(text: str) -> Formula:
    line = normal(text, "A roll")
    # Normalising would drop the ² of 2d6², or run a ① into the number before it.
    if odd := [sign for sign in text if unicodedata.category(sign) == "No"]:
        raise Invalid(f"I can't read {quoted(odd[0])} in a roll.")
    line = _LEAD.sub("", line.rstrip(". ").strip('`"“” '))
    if inline := _INLINE.fullmatch(line):
        line = inline[1]
    line = _ASIDE.sub(r" \1", line)
    parser = _DiceParser(tidy(_WORD.sub(lambda word: f" {_WORDS[word[0]]} ", line)))
    repeats = parser.repeats()
    whole = parser.sum()
    divisor = parser.divisor(whole)
    if parser.rest:
        raise parser.stuck()
    if not whole.pools:
        raise Invalid(f"There are no dice in {quoted(text)}.")
    written = whole.text if divisor == 1 else f"{whole.text}/{divisor}"
    if len(written) > MAX_LINE:
        raise Invalid(f"Written out in full, a roll can be at most {MAX_LINE} characters long.")
    return Formula(written, whole.pools, whole.bonus, divisor=divisor, repeats=repeats)


@dataclass(frozen=True)
class _Part:
    """A piece of a formula, multiplied out, with its tidied text."""

    text: str
    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    is_open_sum: bool = False  # has it several terms, and no brackets round them?

    def times(self, factor: int, text: str) -> "_Part":
        pools = tuple(replace(pool, times=pool.times * factor) for pool in self.pools)
        return _Part(text, pools, self.bonus * factor)


class _DiceParser:
    """Reads a sum of products from left to right. A factor is dice, a number or a bracketed sum."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._at = 0

    @property
    def rest(self) -> str:
        return self._line[self._at :].strip()

    def stuck(self) -> Invalid:
        """Return the refusal for a line that cannot be read past this point."""
        if _DICE.match(self.rest):
            return Invalid(f"There is no + before {quoted(self.rest)}.")
        if _DIVIDED.match(self.rest):
            return Invalid(_DIVIDE_LAST)
        if self.rest:
            return Invalid(f"I can't read {quoted(self.rest)} in that roll.")
        return Invalid("That roll stops short." if self._line else "Which dice?")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the pattern here, after any space, and move past it if it matches."""
        start = self._at + 1 if self._line.startswith(" ", self._at) else self._at
        found = pattern.match(self._line, start)
        if found:
            self._at = found.end()
        return found

    def repeats(self) -> int:
        """Read the 6 of "6x4d6" or "6 4d6"."""
        found = self._take(_REPEATS)
        if found and int(found[1]) > MAX_REPEATS:
            raise Ambiguous(
                f"A number before the dice asks for that many rolls, and the limit is {MAX_REPEATS}. "
                "To multiply one roll, put the multiplier last, as in 3d6x100."
            )
        return int(found[1]) if found else 1

    def divisor(self, whole: _Part) -> int:
        """Read the "/2" that may end a roll."""
        if not self._take(_DIVIDED):
            return 1
        digits = self._take(_NUMBER)
        if digits is None or self.rest or whole.is_open_sum:
            raise Invalid(_DIVIDE_LAST)
        return within("A divisor", int(digits[0].replace(",", "")), 1, MAX_NUMBER)

    def sum(self) -> _Part:
        whole = _Part("")
        while (sign := self._take(_SIGN)) or not whole.text:
            minus = sign is not None and "-" in sign[0]
            plus = "+" if whole.text else ""
            before = whole.text + ("-" if minus else plus)
            term = self._product(follows_dice=bool(whole.pools))
            term = term.times(-1 if minus else 1, before + term.text)
            whole = _Part(
                term.text, whole.pools + term.pools, whole.bonus + term.bonus, is_open_sum=bool(whole.text)
            )
        return whole

    def _product(self, *, follows_dice: bool) -> _Part:
        part = self._factor()
        while sign := self._take(_TIMES):
            other = self._factor()
            if part.pools and other.pools:
                raise Invalid("Dice can be multiplied only by a number.")
            if other.pools and sign[0] == "x":
                raise Ambiguous(
                    "That could mean several rolls, or one roll multiplied. For several, start with the "
                    "number, as in 6x3d6+1. To multiply, put the multiplier last, as in 3d6x10."
                )
            if follows_dice and not part.pools and not other.pools:
                # Books print 1d4+1×10 for (1d4+1)×10, which is not what arithmetic makes of it.
                raise Ambiguous(
                    "I can't tell whether that multiplies the dice too. "
                    "Use brackets, as in (1d4+1)x10 or 1d4+(1x10)."
                )
            scaled, factor = (other, part) if other.pools else (part, other)
            within("A multiplier", factor.bonus, 1, MAX_NUMBER)
            part = scaled.times(factor.bonus, f"{scaled.text}×{factor.text}")
        return part

    def _factor(self) -> _Part:
        if digit_dice := self._take(_DIGIT_DICE):
            places = reversed(range(len(digit_dice[1])))
            return _Part(f"d{digit_dice[1]}", tuple(Pool(1, 6, keep=1, times=10**place) for place in places))
        if dice := self._take(_DICE):
            pool = self._pool(int(dice[1] or 1), 100 if dice[2] in ("%", "00") else int(dice[2]))
            return _Part(str(pool), (pool,))
        if digits := self._take(_NUMBER):
            number = within("A number", int(digits[0].replace(",", "")), 0, MAX_NUMBER)
            return _Part(str(number), bonus=number)
        if self._take(_OPEN):
            inner = self.sum()
            if self._take(_CLOSE):
                return replace(inner, text=f"({inner.text})")
        raise self.stuck()

    def _pool(self, count: int, sides: int) -> Pool:
        """Return these dice, with any "keep" or "drop" that follows them."""
        pool = Pool(count, sides, keep=count)
        choice = self._take(_CHOICE)
        if choice is None:
            return pool
        end = choice["end"] or choice["late_end"]
        drops = choice["verb"].startswith(("d", "-"))
        if not end and not choice["count"]:
            raise Invalid("Say which dice to keep or drop.")
        number = int(choice["count"] or 1)
        low = end[0] in "lw" if end else drops
        if not drops:
            return replace(pool, keep=number, lowest=low)
        if number >= count:
            raise Invalid(f"Dropping {number:,} of {pool} leaves no dice.")
        return replace(pool, keep=count - number, lowest=not low)
