"""The usual skills, and the ability that each is made with."""

import re

from bot.rules.typed.text import MAX_LINE, fold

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
KEY_ABILITY: dict[str, int] = {
    skill: ability for ability, skills in enumerate(_BY_ABILITY) for skill in skills.split(", ")
}
_BY_KEY = {fold(skill): ability for skill, ability in KEY_ABILITY.items()}
_WITH_A_FIELD = re.compile(r"\s*(knowledge|craft|perform|profession)\b", re.IGNORECASE)


def key_ability(name: str) -> int | None:
    """The place among the abilities of the one that a skill goes by, if the skill is a usual one."""
    family = _WITH_A_FIELD.match(name)
    return _BY_KEY.get(fold(family[1] if family else name[:MAX_LINE]))
