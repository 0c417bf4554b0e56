"""A name as its words, and how closely what was typed fits one."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from bot.rules.parsing.plurals import singulars

# A sign or a bracket stays on its number: "Sword +1" and "Guard (1)" are not the first of their kind.
_WORD = re.compile(r"(?:[(\[+]|(?<= )-)?[0-9]+|[^\s0-9#.,!?_()\[\]&+-]+|[&+]")
_PADDING = re.compile(r"^(?:@|(?:the|an?) (?=[^0-9]))|\b(?:no\.?|number) ?(?=[0-9])")
_SMALL_WORDS = frozenset(("the", "a", "an", "of", "and"))


class Fit(IntEnum):
    """From the closest to the loosest."""

    SAME_WORDS = 1  # "the goblin", "Thug #2"
    PLURAL = 2  # "Wolves" for Wolf
    SOME_WORDS = 3  # "Doc" for Doc Vesper
    SOME_PLURAL = 4  # "Wolves" for Dire Wolf


@dataclass(frozen=True)
class Wording:
    words: tuple[str, ...]
    numbers: tuple[str, ...]
    is_counted: bool = False  # a number comes first, and "2 thugs" is not Thug 2

    @classmethod
    def of(cls, plain: str) -> "Wording":
        """From lower-case text in which every quote mark is an apostrophe."""
        found = (word.strip("'") for word in _WORD.findall(_PADDING.sub("", plain.strip("' "))))
        parts = ["and" if word == "&" else word for word in found if word]
        return cls(
            tuple(part for part in parts if not part[-1].isdigit()),
            tuple(part for part in parts if part[-1].isdigit()),
            any(part[-1].isdigit() for part in parts[:1]),
        )

    @cached_property
    def _joined(self) -> str:
        return "".join(self.words)

    @cached_property
    def _singles(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(singulars, self.words))

    @cached_property
    def _roots(self) -> frozenset[str]:
        return frozenset((self._joined, *self.words)).union(*self._singles) - _SMALL_WORDS - {""}

    def is_plural_of(self, name: "Wording") -> bool:
        return any(
            word not in name.words and not name._roots.isdisjoint(singles)
            for word, singles in zip(self.words, self._singles, strict=True)
        )

    def fit(self, name: "Wording") -> Fit | None:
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
