"""Making each command that a message names into a mention, which can be tapped."""

import copy
import re
from collections.abc import Mapping

import discord

from bot.ui.text import PIECES, pieces, size

# Discord's limits, in characters.
_MESSAGE = 2000
_DESCRIPTION = 4096
_FIELD = 1024
_ALL_EMBEDS = 6000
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
        self._by_name: dict[str, str] = {}

    def learn(self, ids: Mapping[str, int]) -> None:
        """Note the id of each command, by its whole name, such as "deck show"."""
        self._by_name = {f"/{name}": f"</{name}:{command_id}>" for name, command_id in ids.items()}

    def _replace(self, token: re.Match[str]) -> str:
        words = (token["example"] or token["words"] or "").split(" ")
        for length in (2, 1):
            if mention := self._by_name.get(" ".join(words[:length])):
                rest = " ".join(words[length:])
                if not rest:
                    return mention
                return f"{mention} `{rest}`" if token["example"] else f"{mention} {rest}"
        return token[0]

    def in_text(self, text: str, room: int = _MESSAGE) -> str:
        """Return the text with its commands as mentions, or as it is if those would not fit."""
        if not _SLASH.search(text):
            return text
        linked = _TOKEN.sub(self._replace, text)
        return linked if size(linked) <= room and pieces(linked) <= PIECES else text

    def in_embeds(self, embeds: list[discord.Embed]) -> list[discord.Embed]:
        """Return copies with mentions in their descriptions and field values, where Discord draws them."""
        if not any(_SLASH.search(text) for embed in embeds for text in _bodies(embed)):
            return embeds
        spare = _ALL_EMBEDS - sum(
            size(text) for embed in embeds for text in (*_bodies(embed), *_headings(embed))
        )

        def linked(text: str, limit: int) -> str:
            nonlocal spare
            made = self.in_text(text, min(limit, size(text) + spare))
            spare -= size(made) - size(text)
            return made

        copies = [copy.deepcopy(embed.to_dict()) for embed in embeds]
        for data in copies:
            if "description" in data:
                data["description"] = linked(data["description"], _DESCRIPTION)
            for field in data.get("fields", ()):
                field["value"] = linked(field["value"], _FIELD)
        return [discord.Embed.from_dict(data) for data in copies]


def _bodies(embed: discord.Embed) -> list[str]:
    return [embed.description or "", *(field.value or "" for field in embed.fields)]


def _headings(embed: discord.Embed) -> list[str]:
    texts = [embed.title, embed.author.name, embed.footer.text, *(field.name for field in embed.fields)]
    return [text or "" for text in texts]


# A process serves one application, so its commands have one set of ids.
MENTIONS = Mentions()
