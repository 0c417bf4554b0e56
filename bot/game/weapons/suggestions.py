"""What autocomplete offers for a weapon. It shows no more than the caller may know."""

from bot.game.core.actors import find_actor
from bot.game.core.options import MAX_OPTIONS, Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.errors import Refusal
from bot.rules.forge import Build
from bot.rules.typed.text import containing, fold
from bot.rules.typed.weapon import read_damage_line
from bot.rules.weapons import BUILT_IN, Weapon
from bot.store import weapons


def weapon_words(weapon: Weapon) -> str:
    design = weapon.design
    return ("built from cards" if isinstance(design, Build) else str(design.line)) + (
        ", broken" if weapon.broken else ""
    )


def models(scene: Scene, text: str) -> list[Option]:
    """Built-in weapons, or the typed line read back."""
    found = among(text, (Option(model.name, model.name, weapon_words(model)) for model in BUILT_IN))
    try:
        return found or as_options([str(read_damage_line(text))])
    except Refusal:
        return []


def weapons_of(scene: Scene, text: str, actor: str | None, *, anyones: bool = False) -> list[Option]:
    """The actor's own weapons, then the built-in ones, then (for a GM, or just to look) everyone else's."""
    own = finding.own_weapons(scene, find_actor(scene, actor))
    mine = containing(text, sorted(own, key=lambda one: not one.equipped), lambda one: one.name)[:MAX_OPTIONS]
    found = [Option(one.name, one.name, weapon_words(one.weapon)) for one in mine]
    taken = {fold(one.name) for one in own}
    found += [option for option in models(scene, text) if fold(option.name) not in taken]
    if (anyones or scene.is_gm) and len(found) < MAX_OPTIONS:
        ids = {one.id for one in own}
        others = (one for one in weapons.at_table(scene.db, scene.campaign.id) if one.id not in ids)
        found += among(text, as_options(map(finding.label_of, others)))
    return found
