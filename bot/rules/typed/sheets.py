"""A character's scores and skills, typed on one line."""

import re

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.typed.text import MAX_LIST, fold, normal, plain_figures, quoted, read_name, tidy

_SCORES_EXAMPLE = "Try six scores in order, 10 16 12 10 12 8, or name them: Str 10, Dex 16."
_SKILLS_EXAMPLE = "Try Ride +4, Spot -1, Climb none."

# Stat blocks print the modifier after the score: "Str 14 (+2)", "Str 14 +2".
_MODIFIER = re.compile(r"(?<=[0-9])(?: ?[(\[] ?[-+]? ?[0-9]+ ?[)\]]|[ /][-+][0-9]+(?= ?(?:[,;a-z]|$)))")
_SCORE_FILLER = re.compile(r"\b(?:abilities|ability|scores?|stats|and)\b")
# A dash between two things only joins them, as in "Str-14" or "10-16-12".
_SIGNED = re.compile(r"\+ ?[0-9]|(?<![0-9a-z])-[0-9]")

# "Hide +4 (+8 in forests)": a sheet holds only the everyday bonus.
_CIRCUMSTANCE = re.compile(r"(?<=[0-9])\*? ?\([^()]*\)")
_BETWEEN_SKILLS = re.compile(r"[,;\n](?![^()]{0,30}\))")  # but not within "Craft (guns, locks)"
_AFTER_BONUS = re.compile(r"(?<=\S)( ?[-+][0-9]+) (?:and |& )?(?=[^\W\d_])")
_NAME_FIRST = re.compile(r"(?P<name>.+?)(?: ?[:=(]| - |(?<![0-9])) ?(?P<bonus>[-+]? ?[0-9]{1,4})\)?")
_BONUS_FIRST = re.compile(r"(?P<bonus>[-+] ?[0-9]{1,4}) (?:to |in )?(?P<name>.+)")


def read_scores(text: str) -> dict[int, int]:
    """Scores by the index of their ability."""
    line = _SCORE_FILLER.sub(" ", _MODIFIER.sub(" ", normal(text, "A line of scores")))
    words, numbers = re.findall(r"[^\W\d_]+", line), [int(n) for n in re.findall("[0-9]+", line)]
    if _SIGNED.search(line):
        raise Invalid(f"Give the scores themselves, with no sign, not their modifiers. {_SCORES_EXAMPLE}")
    if re.search(r"[0-9][.⁄][0-9]", line):
        raise Invalid(f"Scores are whole numbers. {_SCORES_EXAMPLE}")
    if not numbers or len(numbers) != (len(words) or len(ABILITIES)):
        raise Invalid(f"I can't read {quoted(text)} as scores. {_SCORES_EXAMPLE}")
    abilities = [_ability(word) for word in words] or range(len(ABILITIES))
    if len(set(abilities)) < len(numbers):
        raise Ambiguous(f"{quoted(text)} gives one ability twice. {_SCORES_EXAMPLE}")
    return dict(zip(abilities, numbers, strict=True))


def _ability(word: str) -> int:
    for index, ability in enumerate(ABILITIES):
        if len(word) >= 3 and ability.lower().startswith("cha" if word == "chr" else word):
            return index
    raise Invalid(f"{quoted(word)} is not an ability. {_SCORES_EXAMPLE}")


def read_skills(text: str) -> dict[str, int | None]:
    """Bonuses by skill. None takes the skill off the sheet."""
    normal(text, "A list of skills", MAX_LIST)
    line = re.sub(r"(?i)^\s*skills\b:?", "", plain_figures(text))
    skills: dict[str, int | None] = {}
    seen: set[str] = set()
    for part in map(tidy, _BETWEEN_SKILLS.split(_CIRCUMSTANCE.sub("", line))):
        # A signed bonus ends a skill even with no comma after it.
        for entry in filter(None, _AFTER_BONUS.sub("\\1\n", part.removeprefix("and ")).split("\n")):
            name, bonus = _read_skill(entry.rstrip(".*"))
            if fold(name) in seen:
                raise Ambiguous(f"{quoted(name)} is given twice. {_SKILLS_EXAMPLE}")
            seen.add(fold(name))
            skills[name] = bonus
    return skills


def _read_skill(entry: str) -> tuple[str, int | None]:
    normal(entry, "A skill")
    if re.search(r" - [0-9]+$", entry):
        raise Ambiguous(f"The dash in {quoted(entry)} may or may not be a minus. {_SKILLS_EXAMPLE}")
    if removed := re.fullmatch(r"(?i)(.+?)[ :=]+(?:none|remove)", entry):
        name, bonus = removed[1], None
    elif found := _BONUS_FIRST.fullmatch(entry) or _NAME_FIRST.fullmatch(entry):
        name, bonus = found["name"], int(found["bonus"].replace(" ", ""))
    else:
        name, bonus = "", None
    # A number left in the name is part of a bonus that was not understood, or of another skill's.
    if not re.search(r"[^\W\d_]", name) or re.search(r"(?<![\w.(])[0-9]|[-+]$", name):
        raise Invalid(f"I can't read {quoted(entry)} as a skill and its bonus. {_SKILLS_EXAMPLE}")
    return read_name(name, "A skill's name", MAX_SKILL_NAME), bonus
