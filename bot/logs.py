"""Logging: one line an event, on standard error, and never the token."""

import logging
import re

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[\w.\-]+")
_LONGEST_LINE = 480


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and record.name == "discord.shard":
            # A failed reconnection is the network's doing, and comes every few seconds of an outage.
            cause = f"{record.getMessage()} ({type(record.exc_info[1]).__name__}: {record.exc_info[1]})"
            record = logging.makeLogRecord(vars(record) | {"msg": cause, "args": (), "exc_info": None})
        return self._redact(super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        # Discord's errors can be whole web pages. Redact first, or a token cut in two would be missed.
        return " ".join(self._redact(super().formatMessage(record)).split())[:_LONGEST_LINE]

    def _redact(self, text: str) -> str:
        text = _INTERACTION_TOKEN.sub(r"\1[token]", text)
        return text.replace(self._token, "[token]") if self._token else text


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    # The libraries stay at warnings whatever the level: below that they log whole messages, and live piles.
    logging.basicConfig(
        level=max(logging.getLevelNamesMapping()[level], logging.WARNING), handlers=[handler], force=True
    )
    logging.getLogger("bot").setLevel(level)
