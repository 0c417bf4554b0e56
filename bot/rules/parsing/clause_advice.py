"""What to type in place of a clause that cannot be read."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from bot.rules.errors import Refusal
from bot.rules.parsing.tidying import quoted

Reader = Callable[[str], object]  # returns None, or refuses, where it cannot read a clause

_MOST_WORDS = 8  # every way of shortening a clause is read, so a longer one is not tried
_FIGURE = re.compile(r"\d*d\d+(?: ?[-+] ?\d+)?|\d+")
_A_SLIP, _ALIKE = 0.8, 0.75
# What books often print and a power says in another way. The first that fits is given.
_OTHER_WAYS = (
    (
        r"(?:/ ?|\bper |\+ ?)(?:caster )?(?:level|lvl|cl)\b",
        "Work it out for your level, as in 5d6 fire or 5 rounds.",
    ),
    (
        r"^(?:fort(?:itude)?|ref(?:lex)?|will|dex|con|wis)\b\D*$",
        "A save needs its DC, as in Reflex 17 half or Will 16 negates.",
    ),
    (
        r"^(?:half|negates)$",
        "It goes with its save, with no comma between, as in Reflex 17 half.",
    ),
    (
        r"\b(?:charges?|uses?|doses?|slots?)$",
        "For what is counted, try 3/day, or costs Charges with a counter of that name.",
    ),
    (
        r"(?:/ ?|\b(?:per|an?) )(?:short rest|encounter|fight|combat|hour|week)$",
        "Try 1/day, every 10 rounds, or costs Uses with a counter of that name.",
    ),
    (
        r"^\+?[\dd +]+ (?:hp|hit points?)$",
        "Try heals 9 or 9 temporary hp. Full hit points are a figure on the sheet.",
    ),
    (
        r"^\d+ ?x |\bx ?\d+$|^\d+ (?:missiles|rays|bolts|darts|beams)$",
        "Add the dice up, as in 3d4+3 force, or spread them with 3 targets.",
    ),
    (
        r"^(?:range |(?:close|medium|long) range$)|^\d+[- ]?(?:ft|feet|foot|')$",
        'Range is for the GM to judge, so make it a note in quotes, as in "range 30 ft".',
    ),
)


def other_way(plain: str) -> str | None:
    """Return how a power says this, if it is one of the things that books often print."""
    return next((advice for pattern, advice in _OTHER_WAYS if re.search(pattern, plain)), None)


def nearest(plain: str, examples: Sequence[str], read: Reader, *, allows_notes: bool) -> str:
    """Return advice with the nearest text that can be read, in the typed words where they will do."""
    for first, second in _halves(plain):
        if first != second and _reads(read, first) and _reads(read, second):
            return f"If that is two clauses, put a comma between them: {quoted(f'{first}, {second}')}."

    example = max(examples, key=lambda example: _likeness(example, plain))
    likeness = _likeness(example, plain)
    if likeness < _A_SLIP:
        for shorter in _shortenings(plain):
            if _reads(read, shorter):
                rest = " Put the rest in quotes, as a note for the GM." if allows_notes else ""
                return f"The nearest that works is {quoted(shorter)}.{rest}"
    if likeness < _ALIKE and allows_notes:
        return (
            "Say what it does in figures, as in -2 attacks, or put it in quotes, as a note for the GM. "
            "/help lists the clauses, under powers."
        )
    return f"Try something like {example}."


def _reads(read: Reader, text: str) -> bool:
    try:
        return read(text) is not None
    except Refusal:
        return False


def _likeness(example: str, plain: str) -> float:
    ours, theirs = (_FIGURE.sub("0", text) for text in (example.lower(), plain))
    return SequenceMatcher(None, ours, theirs).ratio()


def _halves(plain: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut the text in two, at a space, a slash or an "and"."""
    if len(plain.split()) <= _MOST_WORDS:
        for joint in re.finditer(r" (?:and|&|\+) | ?/ ?| ", plain):
            yield plain[: joint.start()], plain[joint.end() :]


def _shortenings(plain: str) -> Iterator[str]:
    """Yield the text less one run of its words, the longest first. Its figures all stay."""
    words = plain.split()
    if len(words) > _MOST_WORDS:
        return
    figures = _FIGURE.findall(plain)
    for dropped in range(1, len(words)):
        for start in reversed(range(len(words) - dropped + 1)):
            shorter = " ".join(words[:start] + words[start + dropped :])
            # Dice alone would be damage, whatever the words after them said.
            if _FIGURE.findall(shorter) == figures and not _FIGURE.fullmatch(shorter.lstrip("+")):
                yield shorter
