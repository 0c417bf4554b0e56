"""Logging: one line an event, on standard error, and never the token."""

import logging
import re

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[\w.\-]+")


class _Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    # The libraries stay at warnings whatever the level: below that they log whole messages, and live piles.
    logging.basicConfig(
        level=max(logging.getLevelNamesMapping()[level], logging.WARNING), handlers=[handler], force=True
    )
    logging.getLogger("bot").setLevel(level)
