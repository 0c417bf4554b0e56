"""The lines that are typed for a sheet: scores, AC, skills, and which figures follow from the others."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME
from bot.rules.checks import MAX_DC
from bot.rules.errors import Ambiguous, Invalid, within
from bot.rules.parsing.matching import named
from bot.rules.parsing.printed import as_printed, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import MAX_LINE, MAX_LIST, fold, normal, quoted, read_name, tidy

_SCORES_EXAMPLE = "Try six scores in order, 10 16 12 10 12 8, or name them: Str 10, Dex 16."
SAVES = ("fortitude", "reflex", "will")
_SKILLS_EXAMPLE = "Try Ride +4, Spot -1, Climb none."

# Stat blocks print the modifier after the score: "Str 14 (+2)", "Str 14 +2".
_MODIFIER = re.compile(r"(?<=[-0-9])(?: ?[(\[] ?[-+]? ?[0-9]+ ?[)\]]|[ /][-+][0-9]+(?= ?(?:[,;a-z]|$)))")
_SCORE_FILLER = re.compile(r"\b(?:abilities|ability|scores?|stats|and)\b")
# A dash between two things only joins them, as in "Str-14" or "10-16-12".
_SIGNED = re.compile(r"\+ ?[0-9]|(?<![0-9a-z])-[0-9]")

_NO_SCORE = re.compile(r"(?<![0-9-])-++(?! ?[0-9])|(?<!\S)-++(?= )|\b(?:none|n/a)\b|ø")

# "Hide +4 (+8 in forests)": a sheet holds only the everyday bonus.
_CIRCUMSTANCE = re.compile(r"(?<=[0-9]) ?(?:\((?>(?:[^()]|\([^()]*+\))*)\)|(?:or|/) ?[-+][0-9]++(?! ?[A-Z]))")
_BETWEEN_SKILLS = re.compile(r"[,;\n]|(?<=[0-9])\.(?![0-9])")
# These are part of the totals before them already.
_RACIAL = re.compile(r"(?is)\(?\bracial (?:modifiers?|bonus).*")
_SAVE = re.compile(r"(?i)(?:(?:saves?|sv):? )?(fort(?:itude)?|ref(?:lex)?|will)\.?(?: save)?", re.ASCII)
_AC_LABEL = r"(?:ac|armou?r class|defen[sc]e|def)"
_OTHER_AC = re.compile(r"(?i)(?:touch|flat-? ?footed):? [0-9]+")
_AC = re.compile(rf"(?i)(?:{_AC_LABEL}\b[ :=.]*|ac)?([0-9]{{1,4}})(?![0-9]|[.,][0-9]| ?d[0-9]| ?[-+] ?[0-9])")
_AFTER_BONUS = re.compile(r"(?i)(?<=\S)( ?[-+] ?[0-9]+|(?<=\bac) [0-9]+) (?:and |& )?(?=[^\W\d_])")
_NAME_FIRST = re.compile(r"(?P<name>.+?)(?: ?[:=(]| - |(?<![0-9])) ?(?P<bonus>[-+]? ?[0-9]{1,4})\)?")
_BONUS_FIRST = re.compile(r"(?P<bonus>[-+] ?[0-9]{1,4}) (?:to |in )?(?P<name>.+)")


@dataclass(frozen=True)
class SkillLine:
    skills: dict[str, int | None]  # None takes the skill off the sheet
    saves: dict[str, int | None]  # by "fortitude", "reflex" and "will"
    ac: int | None
    passed_over: tuple[str, ...]


def read_scores(text: str) -> dict[int, int]:
    """Return the scores in the text, by the index of their ability."""
    return _scores(normal(text, "A line of scores"), text)


def read_scores_or_none(text: str) -> dict[int, int | None]:
    """Read scores as `read_scores` does, but take a dash, as in "Con —", for a score of None."""
    line = normal(text, "A line of scores")
    try:
        return dict(_scores(line, text))
    except Invalid:
        # Only now is a dash a score: in "Str - 14" it merely joins.
        line = _MODIFIER.sub(" ", line)
        if re.search(r"(?<![0-9])0+(?![0-9])", line):
            raise
        joined = re.sub(r"(?<=[a-z]) - (?=[0-9])", " ", line)
        return {index: score or None for index, score in _scores(_NO_SCORE.sub(" 0 ", joined), text).items()}


def _scores(line: str, text: str) -> dict[int, int]:
    """Read scores from a normalised `line`. `text` is what was typed, for a refusal to quote."""
    line = _SCORE_FILLER.sub(" ", _MODIFIER.sub(" ", line))
    words = re.findall(r"[^\W\d_]+", line)
    numbers = [int(digits) for digits in re.findall("[0-9]+", line)]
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


def read_ac(text: str) -> int:
    """Return the first figure of "16 (+2 Dex, +4 armor), touch 12" or "Defense 15"."""
    return split_ac(tidy(as_printed(text, "An AC", MAX_LINE)))[0]


def split_ac(line: str) -> tuple[int, str]:
    """Return the AC that a line starts with, and what is printed after it."""
    found = _AC.match(line)
    if found is None:
        raise Invalid(f"I can't read {quoted(line)} as an AC. Try 15, or Defense 15.")
    return within("AC", int(found[1]), 1, MAX_DC), line[found.end() :]


def read_skill_line(text: str) -> SkillLine:
    """Read skills, and any saves and AC among them. An entry with no bonus is passed over."""
    entries, passed_over = split_skills(as_printed(text, "A list of skills", MAX_LIST))
    figures: list[tuple[str, int | None]] = []
    for entry in entries:
        if _OTHER_AC.fullmatch(entry) or not (has_bonus(entry) or entry.lower().endswith(("none", "remove"))):
            passed_over.append(entry)
            continue
        name, bonus = read_skill(entry)
        if any(fold(name).rstrip(".") in (fold(ability), fold(ability)[:3]) for ability in ABILITIES):
            raise Invalid(f"{quoted(name)} is an ability, not a skill. Set its score instead, as in Str 16.")
        if save := _SAVE.fullmatch(name):
            name = next(full for full in SAVES if full[0] == save[1][0].lower())
        elif re.fullmatch(f"(?i){_AC_LABEL}", name):
            if bonus is None or re.search("[-+]", entry):
                raise Invalid("Give the AC itself, with no sign, as in AC 15.")
            name, bonus = "ac", within("AC", bonus, 1, MAX_DC)
        figures.append((name, bonus))
    if not figures:
        raise Invalid(f"I can't read {quoted(text)} as a skill and its bonus. {_SKILLS_EXAMPLE}")
    skills = _once_each(figures)
    saves = {save: skills.pop(save) for save in SAVES if save in skills}
    ac = skills.pop("ac", None)
    return SkillLine(skills, saves, ac, tuple(passed_over))


def split_skills(line: str) -> tuple[list[str], list[str]]:
    """Return the entries of a printed list of skills, and the remarks among them."""
    line = re.sub(r"(?i)^skills\b:?", "", line.replace("\t", " "))
    racial = [trimmed(found[0]) for found in _RACIAL.finditer(line)]
    line = _RACIAL.sub("", line)
    circumstances = [trimmed(found[0]) for found in _CIRCUMSTANCE.finditer(line)]
    line = _CIRCUMSTANCE.sub(",", line)
    cuts = [found.start() for found in _BETWEEN_SKILLS.finditer(outside_brackets(line))]
    parts = (tidy(line[start + 1 : end]) for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True))
    # A signed bonus ends a skill even with no comma after it.
    entries = []
    for part in parts:
        entries += _AFTER_BONUS.sub("\\1\n", part.removeprefix("and ")).split("\n")
    return [entry.rstrip(".*") for entry in entries if says_something(entry)], circumstances + racial


def has_bonus(entry: str) -> bool:
    """Return whether a skill's entry has a bonus. The 2 of "Speak Language (any 2)" is not one."""
    return bool(re.search("[0-9]", outside_brackets(entry)) or re.search(r"\([-+]? ?[0-9]+\)$", entry))


def _once_each(figures: list[tuple[str, int | None]]) -> dict[str, int | None]:
    """Return the figures by name, or refuse a name that is given twice."""
    seen: set[str] = set()
    for name, _ in figures:
        if fold(name) in seen:
            raise Ambiguous(f"{quoted(name)} is given twice. {_SKILLS_EXAMPLE}")
        seen.add(fold(name))
    return dict(figures)


def read_skill(entry: str) -> tuple[str, int | None]:
    """Return the name and bonus of one entry, such as "Ride +4". The bonus of "Ride none" is None."""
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
    if not re.search(r"[^\W\d_]", name) or re.search(r"(?<![\w.(])[0-9]|[-+]$|\([^)]*$", name):
        raise Invalid(f"I can't read {quoted(entry)} as a skill and its bonus. {_SKILLS_EXAMPLE}")
    name = re.sub(r"(?<=\w)\(", " (", name).replace("( ", "(").replace(" )", ")")
    return read_name(name, "A skill's name", MAX_SKILL_NAME), bonus


FOLLOWERS = (
    "hp",
    "ac",
    "touch",
    "flat_footed",
    "grapple",
    "attack",
    "initiative",
    *SAVES,
)  # as a Sheet names them
_FOLLOWER_WORDS = {
    r"hp|(?:full )?hit[- ]?points": ("hp",),
    r"touch(?: ac)?": ("touch",),
    r"flat[- ]?footed(?: ac)?": ("flat_footed",),
    r"grapple": ("grapple",),
    r"ac|armou?r[- ]?class|defen[sc]e": ("ac",),
    r"attacks?(?: bonus)?|atk": ("attack",),
    r"init(?:iative)?": ("initiative",),
    r"fort(?:itude)?(?: save)?": ("fortitude",),
    r"ref(?:lex)?(?: save)?": ("reflex",),
    r"will(?: save)?": ("will",),
    r"(?:all )?saves": SAVES,
    r"all|everything": FOLLOWERS,
}
_ANY_FOLLOWER = re.compile("|".join(rf"\b(?:{words})\b" for words in _FOLLOWER_WORDS))
_BETWEEN_FOLLOWERS = re.compile(r"\band\b|[ .&/+]")


def read_following(text: str, skills: Collection[str] = ()) -> tuple[set[str], list[str]]:
    """Read a list such as "AC, Reflex, Ride" of what is to follow from a sheet's other figures again.

    Return those of FOLLOWERS that it names, and those of `skills`.
    """
    normal(text, "A list of figures", MAX_LINE)
    figures: set[str] = set()
    found: list[str] = []
    for part in re.split(r"[,;，、](?![^(]*\))", text):
        line = normal(part, "A list of figures")
        if skill := named(part, skills, str):
            found += skill
        elif _BETWEEN_FOLLOWERS.sub("", _ANY_FOLLOWER.sub("", line)):
            raise _not_a_follower(part)
        else:
            for word in _ANY_FOLLOWER.finditer(line):
                figures.update(_figures_called(word[0]))
    if not figures and not found:
        raise _not_a_follower(text)
    return figures, found


def _figures_called(word: str) -> tuple[str, ...]:
    return next(figures for spellings, figures in _FOLLOWER_WORDS.items() if re.fullmatch(spellings, word))


def _not_a_follower(text: str) -> Invalid:
    return Invalid(
        f"{quoted(text)} is not a figure that can follow from the others. Those are hit points, the ACs, "
        "attack, grapple, initiative, the saves and the skills on the sheet. Try auto:AC, Reflex."
    )
