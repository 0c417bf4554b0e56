"""Noticing a wish for secrecy that was typed into another option's text."""

import re

from bot.rules.parsing.tidying import plain_lower

_KEYED = re.compile(
    r"\b(?:secret|hidden|private|whisper|ephemeral)(?: ?[:=] ?(?:true|yes|y|on|1)?| true| yes)[\W_]*$"
    r"|\b(?:secret|hidden|private|whisper|ephemeral) ?[:=] ?(?:true|yes)\b"
    r"|(?:[(\[]|(?<!\S)--?)(?:secret|hidden|private)[)\]]?$"
    r"|\b(?:secretly|privately|in private)\W*$"
)
_DETERMINERS = ("a", "an", "the", "his", "her", "its", "their", "my", "our", "your", "this", "that")


def asks_for_secrecy(text: str, option: str) -> bool:
    """Return whether a text seems to have run on into `option`, which is "secret" or "hidden".

    "Pick his pocket secret" and "Sneak private=True" do. "Find the secret" and "Secret doors" do not.
    """
    line = plain_lower(text)
    words = re.findall(r"[\w']+", line)
    if words[-1:] == [option]:
        before = words[-2] if len(words) > 1 else ""
        if before not in _DETERMINERS and not before.endswith("'s"):
            return True
    return bool(_KEYED.search(line))
