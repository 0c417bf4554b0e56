"""What autocomplete offers. It shows no more than the caller may know."""

from collections.abc import Iterable

from bot.play import arms, roster
from bot.play.actors import bonuses_of, find_actor
from bot.play.controls import MAX_OPTIONS, Option
from bot.play.dealer import FINGERPRINT_DIGITS
from bot.play.scene import Scene
from bot.rules.characters import Sheet
from bot.rules.checks import DC_PER_RANK, needed_rank
from bot.rules.errors import Refusal
from bot.rules.forge import Build
from bot.rules.hands import RANK_NAMES
from bot.rules.typed.dc import find_dc
from bot.rules.typed.text import containing, fold
from bot.rules.typed.weapon import read_damage_line
from bot.rules.weapons import BUILT_IN, Weapon
from bot.store import characters, decks, npcs, weapons

_COMMON_CONDITIONS = ("blinded", "dazed", "deafened", "entangled", "frightened", "prone", "shaken", "stunned")


def _among(text: str, options: Iterable[Option]) -> list[Option]:
    return containing(text, options, lambda option: option.name)


def _plain(names: Iterable[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def dcs(scene: Scene, text: str) -> list[Option]:
    hands = [Option(name, name, f"DC {rank * DC_PER_RANK}") for rank, name in enumerate(RANK_NAMES) if rank]
    if dc := find_dc(text):
        rank = needed_rank(dc, scene.house.rounding)
        needs = f"needs {RANK_NAMES[rank]}" if rank < len(RANK_NAMES) else "needs a natural 20"
        return [Option(str(dc), str(dc), needs), *_among(text, hands)]
    return _among(text, hands)


def weapon_words(weapon: Weapon) -> str:
    design = weapon.design
    return ("built from cards" if isinstance(design, Build) else str(design.line)) + (
        ", broken" if weapon.broken else ""
    )


def models(scene: Scene, text: str) -> list[Option]:
    """Built-in weapons, or the typed line read back."""
    found = _among(text, (Option(model.name, model.name, weapon_words(model)) for model in BUILT_IN))
    try:
        return found or _plain([str(read_damage_line(text))])
    except Refusal:
        return []


def weapons_of(scene: Scene, text: str, actor: str | None, *, anyones: bool = False) -> list[Option]:
    """The actor's own weapons, then the built-in ones, then (for a GM, or just to look) everyone else's."""
    own = arms.own_weapons(scene, find_actor(scene, actor))
    mine = containing(text, sorted(own, key=lambda one: not one.equipped), lambda one: one.name)[:MAX_OPTIONS]
    found = [Option(one.name, one.name, weapon_words(one.weapon)) for one in mine]
    taken = {fold(one.name) for one in own}
    found += [option for option in models(scene, text) if fold(option.name) not in taken]
    if (anyones or scene.is_gm) and len(found) < MAX_OPTIONS:
        ids = {one.id for one in own}
        others = (one for one in weapons.at_table(scene.db, scene.table.id) if one.id not in ids)
        found += _among(text, _plain(map(arms.label_of, others)))
    return found


def usings(scene: Scene, text: str, actor: str | None) -> list[Option]:
    who = find_actor(scene, actor)
    bonuses = bonuses_of(who.character.sheet if who.character else None, who.combatant)
    return _among(text, (Option(name, name, f"{bonus:+}") for name, bonus in bonuses.items()))


def anyones_usings(scene: Scene, text: str) -> list[Option]:
    skills = (name for one in characters.at_table(scene.db, scene.table.id) for name in one.sheet.skills)
    return _among(text, _plain({fold(name): name for name in [*Sheet().bonuses, *skills]}.values()))


def character_names(scene: Scene, text: str, *, own: bool = False) -> list[Option]:
    mine = scene.caller.user_id
    tags = sorted(characters.tags(scene.db, scene.table.id), key=lambda tag: tag.owner_id != mine)
    allowed = (tag for tag in tags if not own or scene.is_gm or tag.owner_id == mine)
    return _among(text, (Option(tag.name, tag.name, tag.owner_name) for tag in allowed))


def actors(scene: Scene, text: str) -> list[Option]:
    combatants = scene.fight.combatants if scene.fight and scene.is_gm else []
    sheetless = _plain(one.name for one in combatants if not one.character_id)
    return _among(text, sheetless) + character_names(scene, text, own=True)


def combatants(scene: Scene, text: str, *, several: bool = True, hidden: bool = False) -> list[Option]:
    """Completes the last name of a list. With `hidden`, a GM's list has hidden NPCs too."""
    known = [one for one in roster.roster(scene) if hidden or not one.hidden]
    earlier, _, last = text.rpartition(",") if several else ("", "", text)
    chosen = {fold(name) for name in earlier.split(",")}
    known.sort(key=lambda one: (one.is_out, one.is_npc == scene.is_gm))
    options = [Option(one.name, one.name, one.health) for one in known if fold(one.name) not in chosen]
    if several and not earlier and len(known) > 1:
        stems = [roster.stem_of(one.name) for one in known if roster.stem_of(one.name) != one.name]
        options += [
            Option(stem, stem, "all of them") for stem in dict.fromkeys(stems) if stems.count(stem) > 1
        ]
        options += _plain(roster.CROWDS if scene.fight else roster.CROWDS[:1])
    prefix = f"{earlier}, " if earlier else ""
    return [Option(prefix + one.value, prefix + one.name, one.detail) for one in _among(last, options)]


def hidden_npcs(scene: Scene, text: str) -> list[Option]:
    return _among(text, _plain(one.name for one in roster.roster(scene) if one.hidden))


def conditions(scene: Scene, text: str) -> list[Option]:
    in_play = (condition.name for one in roster.roster(scene) for condition in one.conditions)
    return _among(text, _plain(dict.fromkeys([*in_play, *_COMMON_CONDITIONS])))


def saved_npcs(scene: Scene, text: str) -> list[Option]:
    scene.require_charge("see the saved NPCs")
    saved = npcs.at_table(scene.db, scene.table.id)
    return _among(text, (Option(npc.name, npc.name, f"{npc.hp} HP, AC {npc.ac}") for npc in saved))


def shuffles(scene: Scene, text: str) -> list[Option]:
    retired = decks.lately_retired(scene.db, scene.table.id, MAX_OPTIONS)
    starts = ((one.fingerprint[:FINGERPRINT_DIGITS], one.drawn) for one in retired)
    return _among(text, (Option(start, start, f"{drawn} cards drawn") for start, drawn in starts))
