"""Making each command that a message names into a mention, which can be tapped."""

import copy
import re
from collections.abc import Mapping

import discord

from bot.ui.text import PIECES, pieces, size

_MESSAGE, _DESCRIPTION, _FIELD, _ALL_EMBEDS = 2000, 4096, 1024, 6000
_NAME = r"[a-z][a-z-]*(?![\w\u2060-])"
_SLASH = re.compile(r"/(?<![^\s(*`]/)[a-z]")  # a quick look, which "7/12 HP" does not pass
_TOKEN = re.compile(
    r"\\.|```.*?```"  # users' slashes are escaped, and a code block is there to be copied
    r"|`(?P<example>[^`]+)`"
    rf"|(?<![^\s(*])(?P<words>/{_NAME}(?: {_NAME})?)",
    re.DOTALL,
)


class Mentions:
    def __init__(self) -> None:
        self._of: dict[str, str] = {}

    def learn(self, ids: Mapping[str, int]) -> None:
        """Each command's whole name, such as "deck show", and the id that it goes by."""
        self._of = {f"/{name}": f"</{name}:{command_id}>" for name, command_id in ids.items()}

    def _replace(self, token: re.Match[str]) -> str:
        words = (token["example"] or token["words"] or "").split(" ")
        for length in (2, 1):
            if mention := self._of.get(" ".join(words[:length])):
                rest = " ".join(words[length:])
                return mention + (f" `{rest}`" if token["example"] else f" {rest}") * bool(rest)
        return token[0]

    def in_text(self, text: str, room: int = _MESSAGE) -> str:
        """A text with no room for its mentions stays as it is."""
        if not _SLASH.search(text):
            return text
        linked = _TOKEN.sub(self._replace, text)
        return linked if size(linked) <= room and pieces(linked) <= PIECES else text

    def in_embeds(self, embeds: list[discord.Embed]) -> list[discord.Embed]:
        """Discord draws mentions in descriptions and field values alone. The embeds given are not changed."""
        if not any(_SLASH.search(text) for one in embeds for text in _bodies(one)):
            return embeds
        spare = _ALL_EMBEDS - sum(size(text) for one in embeds for text in (*_bodies(one), *_headings(one)))

        def linked(text: str, limit: int) -> str:
            nonlocal spare
            made = self.in_text(text, min(limit, size(text) + spare))
            spare -= size(made) - size(text)
            return made

        copies = [copy.deepcopy(one.to_dict()) for one in embeds]
        for data in copies:
            if "description" in data:
                data["description"] = linked(data["description"], _DESCRIPTION)
            for field in data.get("fields", ()):
                field["value"] = linked(field["value"], _FIELD)
        return [discord.Embed.from_dict(data) for data in copies]


def _bodies(one: discord.Embed) -> list[str]:
    return [one.description or "", *(field.value or "" for field in one.fields)]


def _headings(one: discord.Embed) -> list[str]:
    return [
        text or "" for text in (one.title, one.author.name, one.footer.text, *(f.name for f in one.fields))
    ]


# A process serves one application, so its commands have one set of ids.
MENTIONS = Mentions()
