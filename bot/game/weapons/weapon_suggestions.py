"""What autocomplete offers for a weapon. It shows no more than the caller may know."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.core.actors import find_actor
from bot.game.core.options import MAX_OPTIONS, Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.errors import Refusal
from bot.rules.fights.aim import extras_for, full_attack, line_for, modifier_of
from bot.rules.forge import Build
from bot.rules.parsing.matching import containing
from bot.rules.parsing.tidying import fold, tidy
from bot.rules.parsing.weapon_lines import weapon_from
from bot.rules.weapons import BUILT_IN, D20Design, Weapon
from bot.store import weapon_rows

_MOST_BONUSES = 5


def weapon_words(weapon: Weapon, sheet: Sheet | None = None) -> str:
    """Describe a weapon in brief. With a sheet, give the figures that it would draw in those hands."""
    design = weapon.design
    if isinstance(design, Build):
        words = ["built from cards"]
    elif sheet is None:
        words = [damage_words(design)]
    else:
        swings = full_attack(sheet, weapon)
        bonuses = [f"{net_modifier(modifier_of(sheet, swing)):+}" for swing in swings]
        first = swings[0].design
        extras = tuple(extra.dice for extra in extras_for(sheet, first))
        words = ["/".join(bonuses) if len(swings) <= _MOST_BONUSES else f"{len(swings)} attacks"]
        words.append(damage_words(replace(first, line=line_for(sheet, first)[0], extras=extras)))
        if design.shots and weapon.spent:
            words.append(f"{weapon.shots_in_it} left")
    return ", ".join(words + (["broken"] if weapon.broken else []))


def damage_words(design: D20Design) -> str:
    """Return "1d8+1 19-20/x2 plus 1d6 fire", or "no damage"."""
    line = [" ".join(filter(None, (str(design.line), design.damage_type)))] if design.line else []
    return " plus ".join([*line, *map(str, design.extras)]) or "no damage"


def models(scene: Scene, text: str, known: Sequence[Weapon] = BUILT_IN) -> list[Option]:
    """Offer the built-in weapons that match, or else the typed line if it can be read."""
    if found := among(text, (Option(model.name, model.name, weapon_words(model)) for model in BUILT_IN)):
        return found
    try:
        weapon, remarks = weapon_from(text, known)
    except Refusal:
        return []
    line = weapon.design.line if isinstance(weapon.design, D20Design) else None
    is_bare = not remarks and weapon == Weapon(str(line), D20Design(line))
    return as_options([weapon.name if is_bare else tidy(text)])


def weapons_of(scene: Scene, text: str, actor: str | None, *, anyones: bool = False) -> list[Option]:
    """Offer the actor's weapons, the built-in ones, then (to a GM, or with `anyones`) everyone else's."""
    creature = find_actor(scene, actor).creature
    own = creature.weapons
    matching = containing(text, own, lambda weapon: weapon.name)[:MAX_OPTIONS]
    found = [Option(weapon.name, weapon.name, weapon_words(weapon, creature.sheet)) for weapon in matching]
    taken = {fold(weapon.name) for weapon in own}
    offered = models(scene, text, finding.known_to(creature))
    found += [option for option in offered if fold(option.name) not in taken]
    if (anyones or scene.is_gm) and len(found) < MAX_OPTIONS:
        ids = {weapon.id for weapon in own}
        others = (tag for tag in weapon_rows.tags(scene.db, scene.campaign.id) if tag.id not in ids)
        found += among(text, as_options(map(finding.label_of, others)))
    return found


def givable(scene: Scene, text: str) -> list[Option]:
    """Offer a GM the weapons of fallen NPCs, and then any that the caller could give."""
    fallen = (
        label for label, found in finding.npc_weapons(scene).items() if found.owner and found.owner.is_out
    )
    return among(text, as_options(fallen)) + weapons_of(scene, text, None)
