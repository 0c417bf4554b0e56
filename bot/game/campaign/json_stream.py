"""Reading a large JSON object a little at a time: each of its fields, and a list's items one by one."""

import codecs
import itertools
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

_PIECE = 2**16
_WINDOW = 2**20  # characters of one value, however it is spaced
_MOST_OPENED = 30_000  # lists and objects in it, which cost far more than their characters
_SPACE = re.compile(r"[ \t\n\r]*")
_decode = json.JSONDecoder().raw_decode


class Unreadable(Exception):
    """Its message is the rest of a sentence that begins “That file”."""


class NotAnObject(Exception):
    pass


class JsonPart(NamedTuple):
    key: str
    place: int | None  # in the field's list; none for the field itself, where a list counts as empty
    value: Any


def _unzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(wbits=31)
    try:
        for piece in pieces:
            yield inflater.decompress(piece, _PIECE)
            while inflater.unconsumed_tail and not inflater.eof:
                yield inflater.decompress(inflater.unconsumed_tail, _PIECE)
            if inflater.unused_data:
                break
        yield inflater.flush()
    except zlib.error:
        pass
    if inflater.unused_data or not inflater.eof:
        raise Unreadable("is gzipped but can't be unpacked")


def _opening(pieces: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Return at least the first four bytes, and all the pieces again from the start."""
    rest, start = iter(pieces), b""
    while len(start) < 4 and (piece := next(rest, None)) is not None:
        start += piece
    return start, itertools.chain([start], rest)


def text_of(pieces: Iterable[bytes], most_bytes: int) -> Iterator[str]:
    """Decode the bytes of JSON in any Unicode encoding, gzipped or not, a piece at a time."""
    start, pieces = _opening(pieces)
    if start.startswith(b"\x1f\x8b"):
        start, pieces = _opening(_unzipped(pieces))
    size = 0

    def counted(piece: bytes) -> bytes:
        nonlocal size
        size += len(piece)
        if size > most_bytes:
            raise Unreadable(f"is too large: it unpacks to over {most_bytes // 2**20} MiB")
        return piece

    return codecs.iterdecode(map(counted, pieces), json.detect_encoding(start))


class _Text:
    """A cursor in text that arrives in pieces. It holds only a window of it."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._has_more = True
        self._held = ""
        self._at = 0
        self._line, self._column = 1, 0  # where what is held begins

    def _place(self, at: int) -> tuple[int, int]:
        """Return the line and column in the whole text of an index in the window."""
        lines = self._held.count("\n", 0, at)
        if not lines:
            return self._line, self._column + at
        return self._line + lines, at - self._held.rfind("\n", 0, at) - 1

    def _hold(self, length: int) -> None:
        """Read on until the window has `length` characters past the cursor, or the text ends."""
        if not self._has_more or len(self._held) - self._at >= length:
            return
        self._line, self._column = self._place(self._at)
        self._held, self._at = self._held[self._at :], 0
        while self._has_more and len(self._held) < length:
            piece = next(self._pieces, None)
            self._held += piece or ""
            self._has_more = piece is not None

    def mistake(self, problem: str, at: int | None = None) -> Unreadable:
        line, column = self._place(self._at if at is None else at)
        return Unreadable(f"is not valid JSON ({problem} at line {line}, column {column + 1})")

    def skip_space(self) -> Iterator[None]:
        """Move past any spacing, with pauses in a long run of it."""
        while True:
            self._hold(_PIECE // 8)
            space = _SPACE.match(self._held, self._at)
            self._at = space.end() if space else self._at
            if not self._has_more or len(self._held) - self._at >= _PIECE // 8:
                return
            yield None

    @property
    def has_ended(self) -> bool:
        return self._at == len(self._held)

    def take(self, mark: str) -> bool:
        """Move past this one character if it comes next, and return whether it did."""
        found = self._held.startswith(mark, self._at)
        if found:
            self._at += 1
        return found

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise self.mistake(f"Expecting '{mark}'")

    def value(self) -> Any:
        """Read one JSON value, widening the window if it is cut off."""
        try:
            found, self._at = _decode(self._held, self._at)
            return found
        except json.JSONDecodeError as error:
            is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._held) - 16
            if not (is_cut and self._has_more):
                raise self.mistake(error.msg.removesuffix(" at"), error.pos) from None
        except RecursionError:
            raise Unreadable("is nested too deeply") from None
        except ValueError:
            raise Unreadable("holds a number too long to read") from None
        held = len(self._held) - self._at
        opened = sum(self._held.count(mark, self._at) for mark in "[{")
        if held >= _WINDOW or opened > _MOST_OPENED:
            raise Unreadable(f"holds a record that is too large, at line {self._place(self._at)[0]}")
        self._hold(min(2 * held, _WINDOW))
        return self.value()


def _members(text: _Text, closing: str) -> Iterator[int | None]:
    """Walk a list or an object. Yield each member's index with the cursor on it, and None as a pause."""
    yield from text.skip_space()
    if text.take(closing):
        return
    for number in itertools.count():
        yield number
        yield from text.skip_space()
        if text.take(closing):
            return
        text.expect(",")
        yield from text.skip_space()


def _field(text: _Text) -> Iterator[JsonPart | None]:
    if not isinstance(key := text.value(), str):
        raise text.mistake("Expecting a name in double quotes")
    yield from text.skip_space()
    text.expect(":")
    yield from text.skip_space()
    if not text.take("["):
        yield JsonPart(key, None, text.value())
        return
    yield JsonPart(key, None, [])
    for place in _members(text, "]"):
        yield None if place is None else JsonPart(key, place, text.value())


def parts_of(pieces: Iterable[str]) -> Iterator[JsonPart | None]:
    """Yield each field of a JSON object and each item of a field's list, with None as a pause."""
    text = _Text(pieces)
    yield from text.skip_space()
    if not text.take("{"):
        text.value()
        raise NotAnObject
    for number in _members(text, "}"):
        if number is None:
            yield None
        else:
            yield from _field(text)
    yield from text.skip_space()
    if not text.has_ended:
        raise text.mistake("Extra data")
