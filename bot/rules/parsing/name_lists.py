"""Who a list of names means: "Ada, the goblin and Thugs 1-3"."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.matching import best_matches, named, which, wording_of
from bot.rules.parsing.plurals import singulars
from bot.rules.parsing.target_lists import split_list
from bot.rules.parsing.tidying import DETAIL, MAX_LINE, fold, quoted, unquoted

T = TypeVar("T")

MAX_PARTS = 100
LOWEST_LIKELY_AC = 5  # "Bandit 2" is far more often a name
_MOST_COMMAS_IN_A_NAME = 3


class Crowd(StrEnum):
    EVERYONE = "everyone"
    PLAYERS = "all players"
    NPCS = "all NPCs"
    ME = "me"


_CROWDS = {
    word: crowd
    for crowd, words in {
        Crowd.EVERYONE: "everyone everybody all",
        Crowd.PLAYERS: "players player pcs pc party playercharacters",
        Crowd.NPCS: "npcs npc enemies enemy foes foe",
        Crowd.ME: "me myself",
    }.items()
    for word in words.split()
}
_ONLY_WITH_ALL = ("player", "pc", "npc", "enemy", "foe")  # "every enemy" is a crowd; "the enemy" may be one
_ALL = re.compile(r"(?:all|every|each|both|(?:the )?(?:whole|entire))(?: of)? ", re.IGNORECASE)
_AND = re.compile(r" and | ?& ?", re.IGNORECASE)
_USER = re.compile(r"<@!?([0-9]{1,20})>")
_TO = r" ?(?:-|\.\.+|…|to|through|thru) ?"
_NUMBER = r"#?[0-9]{1,9}"
_RUN = re.compile(rf"({_NUMBER}(?:(?:{_TO}| ?[/&] ?| ){_NUMBER})*)\.?", re.IGNORECASE)
_NUMBERED = re.compile(rf"(.*?[^\W\d_][.)]?) ?{_RUN.pattern}", re.IGNORECASE)
_SPAN = re.compile(rf"([0-9]+)((?:{_TO}#?[0-9]+)*)", re.IGNORECASE)
_SAID_TWICE = re.compile(rf"^(.+?) ({_NUMBER}{_TO})\1 ", re.IGNORECASE)  # "Thug 1 to Thug 3"
_RANGE_AND_MORE = re.compile(rf"(\D+?) ?{_NUMBER}{_TO}{_NUMBER}[ :=(]", re.IGNORECASE)
_NUMBER_AND_FIGURE = re.compile(rf"{_NUMBER}[ :=(]+(?:(?:ac|save|sv) ?)?[0-9]", re.IGNORECASE)
_FIGURE_LABEL = re.compile(r"\b(?:[ad]\.?c\.?|tn|class|saves?|sv|on|vs\.?)$", re.IGNORECASE)


@dataclass(frozen=True)
class Mention(Generic[T]):
    """What one part of a typed list means: some things, a crowd, a Discord user, or nothing known."""

    text: str
    things: tuple[T, ...] = ()  # one, unless `is_kin`
    is_kin: bool = False  # a family, by its stem
    crowd: Crowd | None = None
    user_id: int | None = None
    kin: tuple[T, ...] = ()  # others that the name could also mean, as "Bandit" could Bandit 1 to 3

    @property
    def is_unknown(self) -> bool:
        return not self.things and self.crowd is None and self.user_id is None


def stem_of(name: str) -> str:
    """Return a name without its number: "Bandit" for "Bandit 3"."""
    return re.sub(r" [0-9]+$", "", name)


def read_mentions(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[Mention[T]]:
    """Return what each part of a list means. Only unknown parts repeat, as "10, 10" is two targets."""
    return _MentionReader(list(things), name_of).read(text)


def _numbers(run: str) -> Iterator[int]:
    """Yield each number in a run such as "1-3 & 5"."""
    for span in _SPAN.finditer(run):
        ends = [int(end) for end in re.findall("[0-9]+", span[0])]
        yield from range(min(ends), max(ends) + 1)


def _and_key(text: str) -> str:
    return fold(text.replace("&", "and"))


def _no_one_numbered(stem: str, number: int, run: str) -> Ambiguous:
    was_typed = number in map(int, re.findall("[0-9]+", run))
    advice = f"If {number} is an AC, type AC {number}" if was_typed else f"Give a range without {number}"
    return Ambiguous(f"No one here is called {quoted(f'{stem} {number}')}. {advice}.")


class _MentionReader(Generic[T]):
    """Reads one list against the things that it may name.

    A stem is a name without its number, a family is the things that share a stem, and a run is the
    numbers typed after a stem, such as the "1-3" of "Thugs 1-3".
    """

    def __init__(self, things: list[T], name_of: Callable[[T], str]) -> None:
        self.things = things
        self.name_of = name_of
        self.with_commas = [thing for thing in things if "," in fold(name_of(thing))]
        self.with_and = [_and_key(name) for name in map(name_of, things) if _AND.search(name)]
        self.families: dict[str, list[T]] = {}
        for thing in things:
            self.families.setdefault(fold(self._stem(thing)), []).append(thing)
        self.stems = [self._stem(family[0]) for family in self.families.values()]
        self.meanings: dict[str, Mention[T]] = {}
        self.counted: set[tuple[str, int]] = set()

    def _stem(self, thing: T) -> str:
        return stem_of(self.name_of(thing))

    def read(self, text: str) -> list[Mention[T]]:
        # What follows a picked name's detail may be more names, typed after it.
        added = text.rpartition(DETAIL)[2].split(",")[1:MAX_PARTS] if DETAIL in text else []
        if (whole := self._exact_mention(text, self.things)) and all(
            self._mention(part.strip()).is_unknown for part in added
        ):
            return [whole]
        found: list[Mention[T]] = []
        seen = set()
        for mention in self._mentions(self._parts(text)):
            key = (tuple(map(id, mention.things)), mention.is_kin, mention.crowd, mention.user_id)
            if mention.is_unknown or key not in seen:
                seen.add(key)
                found.append(mention)
        if not found:
            raise Invalid("That names no one. Pick from the list, or type Ada, Bandit 2.")
        return found

    def _parts(self, text: str) -> list[str]:
        """Cut the list into one part for each name, keeping whole any known name that has commas."""
        rest = split_list(re.sub(r">\s*<@", ">,<@", text))
        if sum(len(_AND.split(part)) for part in rest) > MAX_PARTS:
            raise Invalid(f"A list can hold at most {MAX_PARTS} names. Try everyone, or Bandits.")
        parts = []
        while rest:
            lengths = range(min(len(rest), _MOST_COMMAS_IN_A_NAME + 1), 1, -1)
            # The most parts that together are one name with commas in it.
            length = next(
                (
                    count
                    for count in lengths
                    if self._exact_mention(", ".join(rest[:count]), self.with_commas)
                ),
                1,
            )
            parts += self._pieces(", ".join(rest[:length]))
            del rest[:length]
        return parts

    def _pieces(self, part: str) -> list[str]:
        """Cut a part at each "and".

        "Ada and Bo" is two, but "Smith and Wesson" is one unless someone here is called either.
        """
        first, *others = _AND.split(part)
        if not others or self._exact_mention(part, self.things):
            return [part]
        pieces = [first]
        for piece in others:
            joined = f"{pieces[-1]} and {piece}"
            apart = _and_key(f"{pieces[-1]},{piece}")
            if any(name in _and_key(joined) and name not in apart for name in self.with_and):
                pieces[-1] = joined
            else:
                pieces.append(piece)
        names = [found[1] if (found := _NUMBERED.fullmatch(piece)) else piece for piece in pieces]
        is_list = len(pieces) > 1 and any(self._is_known(name) for name in names)
        return list(filter(None, pieces)) if is_list else [part]

    def _is_known(self, name: str) -> bool:
        return bool(_USER.fullmatch(name) or self._crowd(name) or self._stems(_ALL.sub("", name, count=1)))

    def _mentions(self, parts: list[str]) -> Iterator[Mention[T]]:
        stem = None  # of the numbered name that a bare number would carry on from
        for part in parts:
            short = len(part) <= MAX_LINE
            numbered = _NUMBERED.fullmatch(_SAID_TWICE.sub(r"\1 \2", part)) if short else None
            if numbered and _FIGURE_LABEL.search(numbered[1]):
                numbered = None
            exact = self._exact_mention(part, self.things)
            if not exact and stem and (run := _RUN.fullmatch(part)):
                yield from self._numbered_mentions(stem, run[1])
            elif not exact and numbered and (stem := self._stem_of_run(numbered[1], numbered[2])):
                yield from self._numbered_mentions(stem, numbered[2])
            else:
                mention = self._mention(part)
                if mention.is_unknown and short:
                    self._refuse_run_with_figure(part, is_in_a_run=bool(stem))
                stem = numbered and self._stem_to_carry(mention, numbered[1], numbered[2])
                yield mention

    def _refuse_run_with_figure(self, part: str, is_in_a_run: bool) -> None:
        """Refuse "Thugs 1-3 AC 13", which would otherwise be one stranger called Thugs 1-3."""
        ranged = _RANGE_AND_MORE.match(part)
        if (ranged and self._stems(ranged[1])) or (is_in_a_run and _NUMBER_AND_FIGURE.match(part)):
            raise Ambiguous(
                f"I can't tell who {quoted(part)} means. Give the names alone, as in Thugs 1-3, "
                "or each with its figure: Thug 1 AC 13, Thug 2 AC 13."
            )

    def _stem_to_carry(self, mention: Mention[T], name: str, run: str) -> str | None:
        """Return the stem to which a bare number after this part belongs, as the 2 of "Thug 1, 2" does."""
        if mention.things:
            return self._stem(mention.things[0])
        if not re.fullmatch(_NUMBER, run):
            return None
        stem = self._only_stem(name)
        is_numbered = stem and any(
            self.name_of(thing) != self._stem(thing) for thing in self.families[fold(stem)]
        )
        if is_numbered or int(run.lstrip("#")) < LOWEST_LIKELY_AC:
            return stem or name
        return None

    def _stem_of_run(self, name: str, run: str) -> str | None:
        """Return the stem that a run of several numbers belongs to.

        Return None if there is only one number, or if the second is an AC, as in "Bandit 2 13".
        """
        figures = [int(figure) for figure in re.findall("[0-9]+", run)]
        if len(figures) == 1:
            return None
        stem = self._only_stem(_ALL.sub("", name, count=1))
        is_plural = any(map(singulars, wording_of(name).words[-1:])) and fold(name) != fold(stem or "")
        if not is_plural and re.fullmatch(rf"{_NUMBER} [0-9]+", run):
            if stem and all(self._member(stem, figure) for figure in figures):
                first, second = figures
                raise Ambiguous(
                    f"{quoted(f'{name} {run}')} can be read two ways. "
                    f"Type {stem} {first}, {second} for both, or {stem} {first} AC {second}."
                )
            return None
        if not (stem or is_plural) and re.fullmatch(rf"{_NUMBER} ?- ?[0-9]+", run):
            return None if figures[1] >= LOWEST_LIKELY_AC else name
        return stem or name

    def _numbered_mentions(self, stem: str, run: str) -> Iterator[Mention[T]]:
        # One at a time, so that "1-999999999" stops at the first gap.
        for number in _numbers(run):
            if (stem, number) not in self.counted:
                self.counted.add((stem, number))
                if not (found := self._member(stem, number)):
                    raise _no_one_numbered(stem, number, run)
                yield self._with_kin(self.name_of(found[0]), found)

    def _member(self, stem: str, number: int) -> list[T]:
        """Return those of a family with this number. A lone "Goblin" counts as number 1."""
        family = self.families.get(fold(stem), [])
        if number == 1 and len(family) == 1 and self.name_of(family[0]) == self._stem(family[0]):
            return family
        return named(f"{stem} {number}", family, self.name_of)

    def _exact_mention(self, text: str, among: list[T]) -> Mention[T] | None:
        found = named(text, among, self.name_of) if among else []
        # Names match whatever their spaces and dashes, but "Thug 1-3" is not Thug 13.
        if found and DETAIL not in text:
            count = len(wording_of(text).numbers)
            found = [thing for thing in found if len(wording_of(self.name_of(thing)).numbers) >= count]
        return self._with_kin(text, found) if found else None

    def _with_kin(self, text: str, found: list[T]) -> Mention[T]:
        """Return a mention of the first thing found, with the others that its name could also mean."""
        family = self.families.get(fold(self.name_of(found[0])), found)
        others = {id(thing): thing for thing in (*found, *family) if thing is not found[0]}
        return Mention(text, (found[0],), kin=tuple(others.values()))

    def _mention(self, text: str) -> Mention[T]:
        if text not in self.meanings:
            self.meanings[text] = self._exact_mention(text, self.things) or self._loose_mention(text)
        return self.meanings[text]

    def _loose_mention(self, text: str) -> Mention[T]:
        """Read text that is nobody's exact name as a user, a crowd, a family or the closest fit."""
        if len(text) > MAX_LINE:
            return Mention(text)
        if user := _USER.fullmatch(text):
            return Mention(text, user_id=int(user[1]))
        if crowd := self._crowd(text):
            return Mention(text, crowd=crowd)
        name = unquoted(text)
        if every := _ALL.match(name):
            name = name[every.end() :]
        if stem := self._only_stem(name):
            found = self.families[fold(stem)]
            if (
                every
                or fold(stem) in self._stem_keys(name)
                or wording_of(name).is_plural_of(wording_of(stem))
            ):
                return Mention(text, tuple(found), is_kin=True)
            found = named(stem, found, self.name_of) or found
        else:
            count = len(wording_of(text).numbers)
            fits = best_matches(text, self.things, self.name_of)
            found = [thing for thing in fits if count <= max(len(wording_of(self.name_of(thing)).numbers), 1)]
        names = list(dict.fromkeys(map(self.name_of, found)))
        if len(names) > 1:
            raise which(text, names)
        return self._with_kin(text, found) if found else Mention(text)

    def _crowd(self, text: str) -> Crowd | None:
        name = unquoted(text)
        every = _ALL.match(name)
        wording = wording_of(name[every.end() :] if every else name)
        word = "".join(wording.words)
        if wording.numbers or (word in _ONLY_WITH_ALL and not every):
            return None
        return _CROWDS.get(word) or _CROWDS.get(word.removeprefix("all"))

    def _stem_keys(self, name: str) -> list[str]:
        key = fold(name.rstrip(". "))
        return [spelling for spelling in (key, key.removesuffix("s")) if spelling in self.families]

    def _stems(self, name: str) -> list[str]:
        """Return the stems that a name could mean."""
        if keys := self._stem_keys(name):
            return [self._stem(self.families[keys[0]][0])]
        return [] if name.rstrip(". ")[-1:].isdigit() else best_matches(name, self.stems, str)

    def _only_stem(self, name: str) -> str | None:
        """Return the stem that a name means, or None. A name that could mean several is refused."""
        stems = self._stems(name)
        if len(stems) > 1:
            raise which(name, stems)
        return stems[0] if stems else None
