"""The usual skills, and the ability that each is made with."""

import re

from bot.rules.parsing.tidying import MAX_LINE, fold

# In the order of the abilities on a sheet.
_BY_ABILITY = (
    "Climb, Jump, Swim",
    "Balance, Drive, Escape Artist, Hide, Move Silently, Open Lock, Pick Pocket, Pilot, Ride, "
    "Sleight of Hand, Tumble, Use Rope",
    "Concentration",
    "Alchemy, Appraise, Computer Use, Craft, Decipher Script, Demolitions, Disable Device, Forgery, "
    "Investigate, Knowledge, Navigate, Read Lips, Repair, Research, Scry, Search, Spellcraft, Tinkering",
    "Gamble, Gambling, Heal, Innuendo, Intuit Direction, Listen, Profession, Sense Motive, Spot, Survival, "
    "Treat Injury, Wilderness Lore",
    "Animal Empathy, Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform, "
    "Use Magic Device",
)
# Those that Pathfinder and the fifth edition add, which come with their stat blocks.
_OF_LATER_BOOKS = (
    "Athletics",
    "Acrobatics, Fly, Stealth",
    "",
    "Arcana, History, Investigation, Linguistics, Nature, Religion",
    "Animal Handling, Insight, Medicine, Perception",
    "Deception, Intimidation, Performance, Persuasion",
)
KEY_ABILITY: dict[str, int] = {
    skill: ability
    for by_ability in (_BY_ABILITY, _OF_LATER_BOOKS)
    for ability, skills in enumerate(by_ability)
    for skill in filter(None, skills.split(", "))
}
_BY_KEY = {fold(skill): ability for skill, ability in KEY_ABILITY.items()}
GRAPPLE, INITIATIVE = "Grapple", "Initiative"
FIRST_AID_DC = 15
_FIRST_AID = frozenset(map(fold, ("Heal", "Treat Injury")))
_OPPOSITES = {
    fold(skill): tuple(answers.split(", "))
    for skill, answers in {
        "Bluff": "Sense Motive",
        "Deception": "Insight",
        "Disguise": "Spot",
        "Escape Artist": "Use Rope",
        "Hide": "Spot, Search",
        "Insight": "Deception",
        "Intimidate": "Will, Sense Motive",
        "Listen": "Move Silently",
        "Move Silently": "Listen",
        "Perception": "Stealth, Hide",
        "Pick Pocket": "Spot",
        "Search": "Hide, Sleight of Hand",
        "Sense Motive": "Bluff",
        "Sleight of Hand": "Spot",
        "Spot": "Hide, Disguise, Sleight of Hand",
        "Stealth": "Perception, Spot",
        "Use Rope": "Escape Artist",
    }.items()
}
_WITH_A_FIELD = re.compile(r"\s*(knowledge|craft|perform|profession)\b", re.IGNORECASE)


def key_ability(name: str) -> int | None:
    """Return the index in ABILITIES of a usual skill's ability, or None for any other name."""
    family = _WITH_A_FIELD.match(name)
    return _BY_KEY.get(fold(family[1] if family else name[:MAX_LINE]))


def opposites_of(name: str | None) -> tuple[str, ...]:
    """Return the skills that answer this one in an opposed check, the likeliest first and itself last."""
    return (*_OPPOSITES.get(fold(name), ()), name) if name else ()


def is_first_aid(name: str | None) -> bool:
    """Whether a check with this skill can make the dying stable."""
    return name is not None and fold(name) in _FIRST_AID
