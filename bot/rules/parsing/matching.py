"""Finding the things that a typed name means."""

import heapq
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import TypeVar

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.plurals import singulars
from bot.rules.parsing.tidying import (
    DETAIL,
    MAX_LINE,
    MAX_NAME,
    MOST_GROWTH,
    QUOTE_MARKS,
    fold,
    plain_lower,
    quoted,
    unquoted,
)

T = TypeVar("T")

_MOST_LISTED = 6
# Finding the nearest name takes time that grows as the cube of its length.
_COMPARED_NAMES = 6
_COMPARED_LETTERS = 24
_QUOTE = re.compile(f"[{QUOTE_MARKS}]")

# A sign or a bracket stays on its number: "Sword +1" and "Guard (1)" are not the first of their kind.
_WORD = re.compile(r"(?:[(\[+]|(?<= )-)?[0-9]+|[^\s0-9#.,!?_()\[\]&+-]+|[&+]")
_PADDING = re.compile(r"^(?:@|(?:the|an?) (?=[^0-9]))|\b(?:no\.?|number) ?(?=[0-9])")
_SMALL_WORDS = frozenset(("the", "a", "an", "of", "and"))


class Fit(IntEnum):
    """How closely typed words fit a name, from the closest to the loosest."""

    SAME_WORDS = 1  # "the goblin", "Thug #2"
    PLURAL = 2  # "Wolves" for Wolf
    SOME_WORDS = 3  # "Doc" for Doc Vesper
    SOME_PLURAL = 4  # "Wolves" for Dire Wolf


@dataclass(frozen=True)
class Wording:
    """A name cut into its words and its numbers."""

    words: tuple[str, ...]
    numbers: tuple[str, ...]
    is_counted: bool = False  # a number comes first, and "2 thugs" is not Thug 2

    @classmethod
    def of(cls, plain: str) -> "Wording":
        """Cut up lower-case text in which every quote mark is an apostrophe."""
        found = (word.strip("'") for word in _WORD.findall(_PADDING.sub("", plain.strip("' "))))
        parts = ["and" if word == "&" else word for word in found if word]
        return cls(
            words=tuple(part for part in parts if not part[-1].isdigit()),
            numbers=tuple(part for part in parts if part[-1].isdigit()),
            is_counted=bool(parts) and parts[0][-1].isdigit(),
        )

    @cached_property
    def _joined(self) -> str:
        return "".join(self.words)

    @cached_property
    def _singles(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(singulars, self.words))

    @cached_property
    def _roots(self) -> frozenset[str]:
        """The words and their singulars. Two names that share none of these cannot fit."""
        return frozenset((self._joined, *self.words)).union(*self._singles) - _SMALL_WORDS - {""}

    def is_plural_of(self, name: "Wording") -> bool:
        """Return whether one of these words is the plural of a word in the name."""
        return any(
            word not in name.words and not name._roots.isdisjoint(singles)
            for word, singles in zip(self.words, self._singles, strict=True)
        )

    def fit(self, name: "Wording") -> Fit | None:
        """Return how closely these typed words fit the name, or None if they do not."""
        if self.numbers != name.numbers or self.is_counted != name.is_counted:
            return None
        if self._roots.isdisjoint(name._roots):
            return None
        if self._joined == name._joined:
            return Fit.SAME_WORDS
        # Each search goes on from where the last one stopped, so the words must come in order.
        rest = iter(name.words)
        if all(word in rest for word in self.words):
            return Fit.SOME_WORDS
        forms = zip(name.words, name._singles, strict=True)
        if all(
            any(word == other or word in its_singles or other in singles for other, its_singles in forms)
            for word, singles in zip(self.words, self._singles, strict=True)
        ):
            return Fit.PLURAL if len(self.words) == len(name.words) else Fit.SOME_PLURAL
        return None


@lru_cache(maxsize=2048)
def wording_of(name: str) -> Wording:
    return Wording.of(plain_lower(_QUOTE.sub("'", name))[: MOST_GROWTH * MAX_NAME])


def _fold_quotes(name: str) -> str:
    return fold(_QUOTE.sub("'", name))


def named(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Return the things with exactly this name, whatever its case, accents or spacing."""
    candidates = list(things)
    # A phone ends the text with a full stop after two spaces.
    spellings = [spelling[:MAX_LINE] for spelling in (text, text.rpartition(DETAIL)[0], text.rstrip(". "))]
    for wanted in dict.fromkeys((*spellings, *map(unquoted, spellings))):
        # The very marks typed come first, since two stored names may differ in nothing else.
        foldings: list[Callable[[str], str]] = [fold, _fold_quotes] if _QUOTE.search(wanted) else [fold]
        for key_of in foldings:
            key = key_of(wanted)
            if key and (found := [thing for thing in candidates if key_of(name_of(thing)) == key]):
                return found
    return []


def best_matches(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Return the things with exactly this name, or else those that its words fit most closely."""
    candidates = list(things)
    if (found := named(text, candidates, name_of)) or len(text) > MAX_LINE:
        return found
    typed = wording_of(text)
    names = [wording_of(name_of(thing)) for thing in candidates]
    fits = [typed.fit(name) for name in names]
    if typed.numbers == ("1",) and text.rstrip(". " + QUOTE_MARKS)[-1:].isdigit() and not any(fits):
        # "Goblin 1" is the Goblin, unless there are numbered ones that it could be a slip for.
        bare = Wording(typed.words, ())
        if not any(name.numbers and name.words == bare.words for name in names):
            fits = [bare.fit(name) for name in names]
    best = min(filter(None, fits), default=None)
    return [thing for thing, fit in zip(candidates, fits, strict=True) if fit and fit == best]


def closest(word: str, among: Iterable[str], likeness: float) -> list[str]:
    """Return a list of the one spelling most like this word, or an empty list.

    `likeness` is how alike they must be, from 0 to 1.
    """
    return get_close_matches(word, among, n=1, cutoff=likeness)


def _nearest(key: str, keys: Sequence[str]) -> str | None:
    """Return the first folded name that contains `key`, or else the one spelt most like it, or None."""
    if holding := next((other for other in keys if key in other), None):
        return holding
    start = key[:_COMPARED_LETTERS]
    pairs = {start[at : at + 2] for at in range(len(start))}
    by_start = {other[:_COMPARED_LETTERS]: other for other in keys}

    def rough_likeness(other: str) -> int:
        shared_pairs = sum(pair in other for pair in pairs)
        return 2 * shared_pairs - abs(len(other) - len(start))

    likely = heapq.nlargest(_COMPARED_NAMES, by_start, key=rough_likeness)
    return next((by_start[near] for near in closest(start, likely, likeness=0.7)), None)


def unknown(text: str, what: str, names: Iterable[str], hint: str = "") -> Invalid:
    """Return the refusal for a name that nothing has. It suggests the nearest name, or gives the hint."""
    by_key = {fold(name): name for name in names}
    key = fold(text[:MAX_NAME])
    near = key and _nearest(key, list(by_key))
    advice = f"Did you mean {quoted(by_key[near])}?" if near else hint
    return Invalid(f"There is no {what} called {quoted(text)} here. {advice}".strip())


def which(text: str, names: Sequence[str]) -> Ambiguous:
    """Return the refusal for a name that fits several things. It lists them."""
    listed = [quoted(name) for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        listed.append(f"{len(names) - _MOST_LISTED} more")
    return Ambiguous(f"{quoted(text)} could be {', '.join(listed[:-1])} or {listed[-1]}. Say which.")


def pick(text: str, things: Iterable[T], name_of: Callable[[T], str], what: str, hint: str = "") -> T:
    """Return the one thing that the text names, or refuse. `what` is its kind, such as "weapon"."""
    candidates = list(things)
    found = best_matches(text, candidates, name_of)
    if not found:
        raise unknown(text, what, map(name_of, candidates), hint)
    names = list(dict.fromkeys(map(name_of, found)))
    if len(names) > 1:
        raise which(text, names)
    if len(found) > 1:
        raise Ambiguous(f"More than one {what} is called {quoted(names[0])}. Pick one from the list.")
    return found[0]


def containing(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Return the things whose names contain what has been typed so far, for autocomplete."""
    key = fold(text[:MAX_LINE])
    return [thing for thing in things if key in fold(name_of(thing))]
