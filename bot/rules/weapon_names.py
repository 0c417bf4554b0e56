"""What a weapon's name says of it, where its figures are silent."""

import re
from dataclasses import replace

from bot.rules.weapons import BUILT_IN, D20Design

_GUNS = (
    r"\w*gun|pistol|revolver|rifle|carbine|musket|derringer|pepperbox|blunderbuss|arquebus|flintlock|cannon"
    r"|\w*shooter|peacemaker|colt|winchester|remington|gatling"
)
_MISSILES = (
    r"\w*bow|arrow|bolt|sling|javelin|dart|shuriken|bolas|boomerang|net|lasso|rock|ray|web|spit"
    r"|dynamite|grenade|bomb"
)
_HAND_WEAPONS = (
    r"\w*sword|\w*axe?|\w*club|\w*hammer|\w*spear|\w*staff|\w*knife|knives|\w*blade|dagger|dirk|stiletto"
    r"|bowie|sab(?:re|er)|cutlass|rapier|scimitar|falchion|katana|kukri|kama|sai|machete|razor|cleaver"
    r"|hatchet|tomahawk|pick|mace|maul|morning ?star|flail|sap|baton|cudgel|cane|bat|crowbar|shovel|chain"
    r"|nunchaku|whip|lance|pike|halberd|glaive|guisarme|ranseur|trident|pitchfork|scythe|sickle|bayonet"
    r"|butt|gauntlet|knuckle|fist|punch|kick|elbow|unarmed|bite|claw|slam|gore|talon|tentacle"
)
_KIND = re.compile(rf"(?i)\b(?:(?P<melee>{_HAND_WEAPONS})|(?P<gun>{_GUNS})|{_MISSILES})s?\b")
_THROWN = re.compile(r"(?i)\bthrow(?:n|ing)\b")


def _kind(name: str) -> re.Match[str] | None:
    """Find the word that says what it is: the "butt" of "rifle butt", or the "sword" of "sword of rays"."""
    head = re.split(r"(?i) of | with |\(", name)[0]
    found = list(_KIND.finditer(head)) or list(_KIND.finditer(name))
    return found[-1] if found else None


def is_melee_by_name(name: str) -> bool | None:
    """Return True for a knife, False for a bow or a throwing knife, and None if the name does not say."""
    if _THROWN.search(name):
        return False
    found = _kind(name)
    return bool(found["melee"]) if found else None


def is_uncounted_gun(name: str, design: D20Design) -> bool:
    """Whether this is a gun that would never run out, for want of a count of shots."""
    found = _kind(name)
    return bool(found and found["gun"]) and not design.melee and design.shots is None


def enhancement(name: str) -> int:
    """Return the +2 of "+2 longsword" or "Longsword +2", or 1 for a masterwork weapon."""
    if found := re.search(r"^\+([1-9])\b|\+([1-9])$", name):
        return int(found[1] or found[2])
    return 1 if re.search(r"(?i)\b(?:masterwork|mwk)\b", name) else 0


def like_built_in(name: str, design: D20Design) -> D20Design:
    """Give a ranged weapon the shots and the ways of firing of the built-in one in its name.

    No stat block says that a revolver holds six, or that dynamite is a blast.
    """
    models = [model for model in BUILT_IN if re.search(rf"(?i)\b{model.name}s?\b", name)]
    if design.melee or not models:
        return design
    like = max(models, key=lambda model: len(model.name)).design
    assert isinstance(like, D20Design)
    shots = design.shots or like.shots
    return replace(design, burst=like.burst, blast=like.blast, thrown=like.thrown, shots=shots)
