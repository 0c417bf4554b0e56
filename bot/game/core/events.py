"""What an action says happened. Its privacy, its entry in the log and forget-me all follow from that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, is_dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from bot.store.codec import decode
from bot.store.log import SOMEONE, Entry, Span, Weight

if TYPE_CHECKING:
    from bot.game.core.scene import Scene

V_co = TypeVar("V_co", covariant=True)

# Control characters, which no typed name can hold.
_MARKED = re.compile("\x02([0-9,]+)\x03([^\x03]*)\x03([^\x04]*)\x04")
_NO_MARKS = str.maketrans("\x02\x03\x04", "   ")


def theirs(text: str, *user_ids: int | None, stand_in: str = SOMEONE) -> str:
    """Mark a part of a sentence as someone's, so that `stand_in` replaces it when they are forgotten."""
    owners = ",".join(str(user_id) for user_id in user_ids if user_id)
    return f"\x02{owners}\x03{stand_in}\x03{text}\x04" if owners and text else text


def unmarked(sentence: str) -> tuple[str, list[Span]]:
    """Return the sentence as people read it, and where its marks were."""
    text, spans, position = "", [], 0
    for mark in _MARKED.finditer(sentence):
        text += sentence[position : mark.start()]
        spans += [
            Span(int(user_id), len(text), len(text) + len(mark[3]), mark[2]) for user_id in mark[1].split(",")
        ]
        text, position = text + mark[3], mark.end()
    return text + sentence[position:], spans


def quoting(entry: Entry) -> str:
    """Return an entry's sentence with its marks, to be repeated in another."""
    summary = entry.summary.translate(_NO_MARKS)
    if entry.version == 1:
        return theirs(summary, entry.user_id, *map(int, entry.others), stand_in="an earlier action.")
    owners: dict[tuple[int, int, str], list[int]] = {}
    for span in entry.names:
        owners.setdefault(span[1:], []).append(span.user_id)
    for (start, end, stand_in), user_ids in sorted(owners.items(), reverse=True):
        summary = summary[:start] + theirs(summary[start:end], *user_ids, stand_in=stand_in) + summary[end:]
    return summary


@dataclass(frozen=True)
class Who:
    """A person, their character or an NPC. Put it into a sentence as it is, and it marks itself."""

    name: str
    user_id: int | None = None
    hidden: bool = False  # an NPC that only the GMs know of

    def __str__(self) -> str:
        return theirs(self.name, self.user_id)


class Undoing(Enum):
    CHANGES = auto()  # whatever it changed goes back
    CONFIRMED = auto()  # it asked first, and is final
    UNLISTED = auto()  # /undo does not count it as an action


class Event:
    """A frozen dataclass that an action returns. bot.ui has its sentence and its message."""

    kind: ClassVar[str]
    undoing: ClassVar[Undoing] = Undoing.CHANGES
    for_gms: ClassVar[bool] = False

    @property
    def weight(self) -> Weight:
        return Weight.ORDINARY

    @property
    def only_cards(self) -> bool:
        """Whether it only drew or showed cards. A check does more: /undo can strike out its verdict."""
        return False

    @property
    def repeats(self) -> int | None:
        """The id of an earlier entry that is undone along with this one."""
        return None

    @property
    def is_secret(self) -> bool:
        """Whether only GMs may see it, as when it names a hidden NPC."""
        return self.for_gms or _name_the_hidden(vars(self).values())


def _can_hold_names(shape: type) -> bool:
    return issubclass(shape, tuple | list) or (
        shape.__module__.startswith("bot.game") and is_dataclass(shape)
    )


def _name_the_hidden(values: Iterable[Any]) -> bool:
    for value in values:
        if not _can_hold_names(value.__class__):
            continue
        if isinstance(value, Who) and value.hidden:
            return True
        if _name_the_hidden(value if isinstance(value, tuple | list) else vars(value).values()):
            return True
    return False


class DrawEvent(Event):
    """A result of cards or dice. The log keeps it whole, so its fields are a stored format."""

    @staticmethod
    def kinds() -> dict[str, type["DrawEvent"]]:
        return {shape.kind: shape for shape in DrawEvent.__subclasses__()}

    @classmethod
    def of_entry(cls, entry: Entry) -> Self:
        return decode(cls, entry.outcome or "")

    def to_keep(self) -> Self:
        """Return it as the log is to keep it."""
        return self

    def revealed(self, scene: "Scene") -> Self:
        """Make a result that was drawn in secret take effect, and return it as it then stands."""
        return self


@dataclass(frozen=True)
class Shown(Generic[V_co]):
    """An event, and something else for its message to show, such as the sheet that it made."""

    event: Event
    view: V_co


@dataclass(frozen=True)
class Notice:
    """A sentence or two for the caller, where nothing happened that belongs in the log."""

    text: str
    private: bool = False
