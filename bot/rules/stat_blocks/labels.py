"""The labels of every form of stat block, each under the one name that the reader knows it by."""

import re

from bot.rules.parsing.matching import closest

HIT_DICE = "Hit Dice"
HP = "Hit Points"
INITIATIVE = "Initiative"
AC = "Armor Class"
BASE_ATTACK = "Base Attack"
ATTACK = "Attack"
FULL_ATTACK = "Full Attack"
MELEE = "Melee"
RANGED = "Ranged"
DAMAGE = "Damage"
SAVES = "Saves"
SCORES = "Abilities"
SKILLS = "Skills"
LEVEL = "Level"
DR = "Damage Reduction"
NAME = "Name"
TYPE = "Type"
CR = "Challenge Rating"
QUALITIES = "Special Qualities"
SPECIAL_ATTACKS = "Special Attacks"
GRAPPLE = "Grapple"
IMMUNE = "Immune"
RESIST = "Resist"
WEAKNESSES = "Weaknesses"
STATISTICS = "Statistics"
OTHER_FIGURES = "Other figures"

REACHES = (MELEE, RANGED)
LISTED = (ATTACK, FULL_ATTACK)
ATTACKS = (*LISTED, *REACHES)
SPELL_LISTS = ("Spell-Like Abilities", "Spells Known", "Spells Prepared")
# What follows these is prose. Tactics stand among the rows, and the other sections after them.
TACTICS = ("Tactics", "Before Combat", "During Combat", "Morale", "Base Statistics")
SECTIONS = ("Tactics", "Special Abilities", "Description", "Combat", "Background")
COMMON_WORDS = ("Description", "Combat", "Background")
_ABILITY_TAG = re.compile(r" \((?:Ex|Su|Sp|Ps)\b[^()]*\)(?: \(\d+\))?$")

_BONUS = r"(?:[-+]\s?){0,2}\d"
_NUMBER = r"\d"
_NOT_A_CONJUNCTION = r"(?!(?:touch\s?)?(?:[(,;]|$|or\b|and\b)|weapons?\b|attacks?\b|options\b)"
_AN_ATTACK = rf"{_NOT_A_CONJUNCTION}(?:-(?!\d)|none|[^;:]{{0,90}}?(?:[-+]\s?\d|\dd\d))"

# A figure's spellings, and what must follow for one to be a label when it has no colon.
FIGURES = {
    FULL_ATTACK: (r"full[- ]?(?:attacks?|atks?|att)", _AN_ATTACK),
    BASE_ATTACK: (r"base (?:attack|atk)\.?(?: bonus)?(?: ?/ ?gr[a-z]*)?|bab(?:/gr[a-z]*)?", r"[-+\d]"),
    HIT_DICE: (r"hit dic?e|hd", r"\(?\d"),
    HP: (r"(?:total |max(?:imum)? )?(?:hit points|hps?)", _NUMBER),
    INITIATIVE: (r"initiative(?: modifier| bonus)?|init", _BONUS),
    AC: (r"armou?r class|ac|defen[sc]e|def", _NUMBER),
    ATTACK: (r"attacks?|atks?", _AN_ATTACK),
    MELEE: ("melee", _AN_ATTACK),
    RANGED: ("ranged", _AN_ATTACK),
    DR: (r"(?:damage|dam\.?|dmg\.?) red(?:uction|uc)?|dr|d/r", _NUMBER),
    DAMAGE: ("damage|dmg", r"[a-z\s]{0,30}\dd\d"),
    SAVES: (r"saving throws|saves?|sv", r"(?:fort|ref|will|(?:str|dex|con|int|wis|cha)[a-z]*\s[-+\d])"),
    SCORES: (r"abilit(?:ies|y scores)|attributes", r"str"),
    SKILLS: (r"skills(?: (?:and|&) feats)?|skills/feats", r"(?:-|[^;:]{0,70}?\d)"),
}
# These need no label, since they begin with the name of their first figure.
UNLABELLED = {
    SAVES: r"(?:fort(?:itude)?|ref(?:lex)?|will)\b(?:\ssave)?\.?:?\s?(?:[-+]\s?\d|\d|-[,;])",
    SCORES: r"str(?:ength)?\b\.?:?\s?(?:[-+]?\d|-|n/a)[^a-z\n]{0,12}(?:\([^()]{1,30}\))?[,;]?\s?dex"
    r"|str(?:ength)?\b[^\n]{1,30}?\sdex(?:terity)?\s\d{1,3}[^\n]{0,12}?\scon",
}
_SPELT_AS_NAMED = """Speed, Senses, Aura, Feats, Languages, Environment, Organization, Treasure, Alignment,
Advancement, Level Adjustment, Climate/Terrain, Defensive Abilities, Spell-Like Abilities,
Spells Known, Spells Prepared, Psi-Like Abilities, Combat Gear, Other Gear, Gear, Possessions, Equipment,
Occupation, Talents, Allegiances, Action Points, Reputation, XP, CMB, CMD, SR, Space, Reach, Offense, Defense,
Ecology, Tactics, Statistics, Special Abilities, Special Actions, Base Statistics, During Combat,
Before Combat, Morale, Description, Combat, Background, Condition Immunities, Proficiency Bonus"""
# The spellings of labels whose rows are only kept as text.
TEXTS = {
    "Space/Reach": r"(?:space|face) ?/ ?reach|fs",
    SPECIAL_ATTACKS: r"special attacks?|sa",
    QUALITIES: r"special qualit[a-z]*|sq",
    CR: r"challenge rating|challenge(?=:|\s[\d-])|cr",
    "Attack Options": r"(?:attack|atk) options",
    GRAPPLE: r"grapple(?: check)?|grap|grp",
    WEAKNESSES: r"weakness(?:es)?|(?:damage )?vulnerabilities",
    IMMUNE: r"immune|(?:damage )?immunities",
    RESIST: r"resist|(?:damage )?resistances|damage resistance(?=\s[a-z])",
    "Massive Damage": r"mas",
    **{name: name for name in re.split(r",\s", _SPELT_AS_NAMED)},
    "Speed": r"speed|spd",
    "Alignment": r"alignment|al",
    "Action Points": r"action points|ap",
    "Reputation": r"reputation|rep",
}
# Too common as words to be labels without a colon.
WITH_COLON = {NAME: "name", TYPE: r"size ?/ ?type|size and type|type", LEVEL: r"(?:character )?level"}


def spaced(spelling: str) -> str:
    """Return a label's pattern with a line break allowed wherever it has a space."""
    return spelling.replace("[- ]", r"[-\s]").replace(" ", r"\s")


def nearest_label(printed: str) -> str:
    """Return the known label that a printed one misspells, or else the printed one."""
    known = [name for name in (*FIGURES, *TEXTS) if len(name) > 5]
    near = closest(printed.title(), known, likeness=0.87)
    return near[0] if near else re.sub(r"\s", " ", printed)


def ability_name(label: str) -> str | None:
    """Return the "Poison" of "Poison (Ex)", or None if the label is not an ability's."""
    tag = _ABILITY_TAG.search(label)
    return label[: tag.start()] if tag else None


def opens_prose(label: str) -> bool:
    return label in (*TACTICS, *SECTIONS, OTHER_FIGURES) or ability_name(label) is not None
