"""Lists of targets, such as "10, 15" or "Bandit 13, Guard two pair"."""

import re
from dataclasses import dataclass

from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.hands import RANK_NAMES
from bot.rules.parsing.dc import find_dc
from bot.rules.parsing.tidying import MAX_LIST, fold, normal, plain_figures, quoted, read_name, tidy
from bot.rules.shooting import NO_SAVE

MAX_TARGETS = 25
_LONGEST_DC = 8  # words, as in "AC three of a kind or better"
_EXAMPLE = "Try 10, 15 or Bandit 13, Guard two pair."
_HANDS = "|".join(RANK_NAMES[1:])

# These part two targets only after a figure or a comma, since they can be in a name too.
_AND = re.compile(rf"(^|[0-9+)]|\b(?:{_HANDS})s?)(?:(?:^| )(?:and|&) | ?[/|] ?(?=[^\W\d]))", re.IGNORECASE)
# Where an AC may start without a space: "Bandit13", "Bandit-13", "Bandit:13", "Bandit(13)".
_SEAM = re.compile(r"(?<=[^\W\d_]{3})(?=[0-9]+$)|(?<=\w-)(?=[0-9]+$)|(?<=[:=])|(?=[(\[])")
_SEPARATORS = ":=@-, "
# What is left as the name of "10 pair", "pair flush" or "Bandit 13 Guard 15".
_NOT_ONE_NAME = re.compile(rf"^(?:[0-9 .+/-]+|{_HANDS})$|\S (?:[0-9]+|{_HANDS}) [^\W\d]", re.IGNORECASE)
_SAVE = re.compile(
    r"""(?P<name>.*?) [ :=(\[-]*+
    (?:
        \b(?:saves?|sv)(?:\ on)?[ :=]*(?P<labelled>[0-9]+)\ ?\+?
      | (?<![0-9.])(?P<plus>[0-9]+)\ ?\+(?:\ ?(?:save|sv))?
      | (?:^|(?<=[:=(\[])|(?<=[:=]\ ))(?P<set_off>[0-9]+)
      | \b(?:no\ save|save[ :=]*none)
    )[)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class TypedTarget:
    name: str | None
    figure: int | None  # an AC or a save number


def split_list(text: str) -> list[str]:
    plain = normal(text, "A list of targets", MAX_LIST)
    # Bare numbers need no commas.
    if re.fullmatch(r"[0-9+ ,/|]+", plain):
        return re.findall(r"[0-9+]+", re.sub(r"(?<=[0-9]) \+(?![0-9])", "+", plain))
    lines = map(tidy, re.split(r"[,;\n]", plain_figures(text)))
    parts = [part.strip() for line in lines for part in _AND.sub(r"\1,", line).split(",") if part.strip()]
    _refuse_numbered_pair(parts)
    return parts


def _refuse_numbered_pair(parts: list[str]) -> None:
    """Alone, "Bandit 2 pair" is two pair, but beside a Bandit 1 it may as well be Bandit 2's pair."""
    numbered = [found for part in parts if (found := re.match(r"(\D+) ([0-9])\b(.*)", part))]
    others = {fold(found[1]) for found in numbered if found[2] != "2"}
    for found in numbered:
        if fold(found[2] + found[3]) == "2pair" and fold(found[1]) in others:
            raise Ambiguous(
                f"{quoted(found[0])} can be read two ways. Use a colon: Bandit 2: pair, or Bandit: two pair."
            )


def read_armoured(text: str) -> TypedTarget:
    """Read a target with an AC: "13", "Bandit 13" or "Guard: two pair"."""
    normal(text, "A target")
    line = tidy(plain_figures(text)).removesuffix(".")
    if (ac := find_dc(line, "AC")) is not None:
        return TypedTarget(None, ac)
    words = _SEAM.sub(" ", line.replace(" - ", ": ")).split()
    # The longest reading wins, or "Guard straight flush" would be a flush.
    for start in range(max(len(words) - _LONGEST_DC, 1), len(words)):
        # In "Guard A pair", the capital is the guard's.
        if words[start] != "A" and (ac := find_dc(" ".join(words[start:]), "AC")) is not None:
            return TypedTarget(_one_name(" ".join(words[:start]), text), ac)
    raise Invalid(f"{quoted(text)} needs an AC. {_EXAMPLE}")


def _one_name(head: str, text: str) -> str:
    name = head.rstrip(_SEPARATORS)
    # A colon after the whole name vouches for it.
    vouched = head.endswith(":") and ":" not in name and not name.isdigit()
    if not vouched and _NOT_ONE_NAME.search(name):
        raise Ambiguous(
            f"{quoted(text)} looks like more than one target. Put commas between targets, "
            "or a colon after a name: Bandit 13, Unit 7 gunner: 15."
        )
    return read_name(name, "A target's name")


def read_unit(text: str) -> TypedTarget:
    """Read a target of d6s: "Guard", "5+", "Guard 5+" or "Guard save 5". "Bandit 2" is only a name."""
    normal(text, "A target")
    line = tidy(plain_figures(text))
    marked = _SAVE.fullmatch(line)
    name = marked["name"] if marked else line
    if re.search(r"[0-9] ?\+|\+ ?[0-9]", name):
        raise Ambiguous(f"I can't read {quoted(text)} as one target and its save. Try Guard 5+, Bandit 4+.")
    if marked is None:
        return TypedTarget(read_name(name, "A target's name"), None)
    save = int(marked["labelled"] or marked["plus"] or marked["set_off"] or NO_SAVE)
    if not 1 <= save <= NO_SAVE:
        raise Invalid(f"A save must be from 1 to 6, or {NO_SAVE} for none. Try Guard 5+.")
    return TypedTarget(read_name(name, "A target's name") if name else None, save)


def read_head_count(text: str) -> int | None:
    """Read a lone number as how many targets there are, or return None if the text is anything else."""
    plain = normal(text, "A list of targets", MAX_LIST)
    if not re.fullmatch(r"[0-9]{1,9}", plain):
        return None
    return within("The number of targets", int(plain), 0, MAX_TARGETS)
