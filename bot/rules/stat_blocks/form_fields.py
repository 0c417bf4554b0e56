"""A long text in a form, each of whose fields holds only so much."""

import re
from collections.abc import Iterable

FIELD_ROOM = 4000  # Discord's limit, past which it drops the rest of a paste

# Inside a line, a cut must not leave words that would pass for a label at the start of the next.
_SAFE_SPACE = re.compile(r" (?![^:]{0,60}:)")


def join_fields(fields: Iterable[str]) -> str:
    """Return the text of a form's fields. A full field runs straight on into the next."""
    return "".join(field if len(field) >= FIELD_ROOM else f"{field}\n" for field in fields).strip()


def split_fields(text: str) -> list[str]:
    """Cut a text into fields, between its lines where it can."""
    fields = []
    while len(text) >= FIELD_ROOM:
        cut = text.rfind("\n", 0, FIELD_ROOM)
        if cut <= 0:
            spaces = (space.start() for space in _SAFE_SPACE.finditer(text, 1))
            cut = max((place for place in spaces if place < FIELD_ROOM), default=FIELD_ROOM)
        fields.append(text[:cut])
        text = text[cut:].lstrip()
    return [*fields, text]
