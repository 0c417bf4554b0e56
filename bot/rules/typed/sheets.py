"""A character's scores and skills, typed on one line."""

import re

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.typed.text import MAX_LIST, normal, quoted, read_name, tidy

_SCORES_EXAMPLE = "Try six scores in order, 10 16 12 10 12 8, or name them: Str 10, Dex 16."
_SKILL = re.compile(
    r"(?P<name>.+?)[ :=(]*(?:(?P<sign>[-+−–—])? ?(?P<bonus>\d{1,4})|(?<=[ :=])(?:none|remove))\)?",
    re.IGNORECASE,
)


def read_scores(text: str) -> dict[int, int]:
    """Scores by the index of their ability."""
    # Stat blocks print the modifier after the score: "Str 14 (+2)".
    line = re.sub(r"\( ?[-+]? ?[0-9]+ ?\)", " ", normal(text, "A line of scores"))
    words, numbers = re.findall(r"[^\W\d_]+", line), [int(n) for n in re.findall("[0-9]+", line)]
    if re.search(r"(?:^|[ ,])-[0-9]|[0-9][.][0-9]", line):
        raise Invalid(f"Scores are whole numbers above zero. {_SCORES_EXAMPLE}")
    if not numbers or len(numbers) != (len(words) or len(ABILITIES)):
        raise Invalid(f"I can't read {quoted(text)} as scores. {_SCORES_EXAMPLE}")
    abilities = [_ability(word) for word in words] or range(len(ABILITIES))
    if len(set(abilities)) < len(numbers):
        raise Ambiguous(f"{quoted(text)} gives one ability twice. {_SCORES_EXAMPLE}")
    return dict(zip(abilities, numbers, strict=True))


def _ability(word: str) -> int:
    for index, ability in enumerate(ABILITIES):
        if len(word) >= 3 and ability.lower().startswith(word):
            return index
    raise Invalid(f"{quoted(word)} is not an ability. {_SCORES_EXAMPLE}")


def read_skills(text: str) -> dict[str, int | None]:
    """Bonuses by skill. None takes the skill off the sheet."""
    normal(text, "A list of skills", MAX_LIST)
    skills: dict[str, int | None] = {}
    for part in filter(None, map(tidy, re.split(r"[,;\n，]", text))):
        match = _SKILL.fullmatch(part[:100])
        if match is None or len(part) > 100 or not match["name"].strip("+-−–— 0123456789"):
            raise Invalid(f"I can't read {quoted(part)} as a skill. Try Ride +4, Spot -1, Climb none.")
        sign = 1 if match["sign"] in (None, "+") else -1
        name = read_name(match["name"], "A skill's name", MAX_SKILL_NAME)
        skills[name] = sign * int(match["bonus"]) if match["bonus"] else None
    return skills
