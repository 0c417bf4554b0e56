"""What autocomplete offers for a creature. It shows no more than the caller may know."""

from bot.game.core import roster
from bot.game.core.options import MAX_OPTIONS, Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.creatures import lending, npc_sheets, npcs
from bot.rules.conditions import EFFECTS
from bot.rules.parsing.matching import containing
from bot.rules.parsing.name_lists import stem_of
from bot.rules.parsing.tidying import fold
from bot.store import characters

_COMMON_LABELS = ("deafened", "frightened")
_USUAL_COUNTERS = ("Fate chips", "Dollars", "Experience")


def character_names(scene: Scene, text: str, *, own: bool = False) -> list[Option]:
    mine = scene.caller.user_id
    tags = sorted(characters.tags(scene.db, scene.campaign.id), key=lambda tag: not tag.is_played_by(mine))
    allowed = (tag for tag in tags if not own or scene.is_gm or tag.is_played_by(mine))
    return among(text, (Option(tag.name, tag.name, tag.owner_name) for tag in allowed))


def actors(scene: Scene, text: str) -> list[Option]:
    combatants = roster.roster(scene) if scene.fight and scene.is_gm else []
    sheetless = as_options(one.name for one in combatants if not one.character_id)
    return among(text, sheetless) + character_names(scene, text, own=True)


def combatants(scene: Scene, text: str, *, several: bool = True, hidden: bool = False) -> list[Option]:
    """Completes the last name of a list. With `hidden`, a GM's list has hidden NPCs too."""
    known = [one for one in roster.roster(scene) if hidden or not one.hidden]
    earlier, _, last = text.rpartition(",") if several else ("", "", text)
    chosen = {fold(name) for name in earlier.split(",")}
    known.sort(key=lambda one: (one.is_out, one.is_npc == scene.is_gm))
    label = roster.labeller(known)
    options = [Option(label(one), label(one), one.health) for one in known if fold(one.name) not in chosen]
    if several and not earlier and len(known) > 1:
        stems = [stem_of(one.name) for one in known if stem_of(one.name) != one.name]
        options += [
            Option(stem, stem, "all of them") for stem in dict.fromkeys(stems) if stems.count(stem) > 1
        ]
        options += as_options(roster.CROWDS if scene.fight else roster.CROWDS[:1])
    prefix = f"{earlier}, " if earlier else ""
    return [Option(prefix + one.value, prefix + one.name, one.detail) for one in among(last, options)]


def hidden_npcs(scene: Scene, text: str) -> list[Option]:
    return among(text, as_options(one.name for one in roster.roster(scene) if one.hidden))


def conditions(scene: Scene, text: str) -> list[Option]:
    in_play = (condition.name for one in roster.roster(scene) for condition in one.sheet.conditions)
    names = [*in_play, *EFFECTS, *_COMMON_LABELS]
    return among(text, as_options({fold(name): name for name in names}.values()))


def own_npcs(scene: Scene, text: str) -> list[Option]:
    found = containing(text, npcs.saved(scene), lambda npc: npc.name)[:MAX_OPTIONS]
    sheets = ((npc.name, npc.creature.sheet) for npc in found)
    return [Option(name, name, f"{sheet.full_hp} HP, AC {sheet.armour_class}") for name, sheet in sheets]


def saved_npcs(scene: Scene, text: str) -> list[Option]:
    """All that can be added by name: the table's own, and then the bestiary's."""
    own = own_npcs(scene, text)
    taken = {fold(option.value) for option in own}
    others = (Option(name, name, "bestiary") for name in npcs.bestiary_names() if fold(name) not in taken)
    return own + among(text, others)


def any_npcs(scene: Scene, text: str, *, several: bool = False) -> list[Option]:
    """Those in the fight whose figures the caller may see, and then what more can be made from."""
    here = npc_sheets.in_view(scene)
    label = roster.labeller(here)
    options = [Option(label(one), label(one), "in this fight") for one in here]
    if several:
        stems = [stem_of(one.name) for one in here if not one.hidden]
        many = (f"all {stem}" for stem in dict.fromkeys(stems) if stems.count(stem) > 1)
        options = [Option(name, name, "in this fight") for name in many] + options
    taken = {fold(option.value) for option in options}
    rest = saved_npcs(scene, text) if npc_sheets.is_in_charge(scene) else []
    return among(text, options) + [option for option in rest if fold(option.value) not in taken]


def counter_names(scene: Scene, text: str) -> list[Option]:
    """The caller's own first."""
    user_id = scene.caller.user_id
    known = [one for one in roster.roster(scene) if not one.is_npc or scene.knows_of(one)]
    known.sort(key=lambda one: not one.is_played_by(user_id))
    names: dict[str, str] = {}
    for name in (*(name for one in known for name in one.sheet.counters), *_USUAL_COUNTERS):
        names.setdefault(fold(name), name)
    return among(text, as_options(names.values()))


def on_loan(scene: Scene, text: str) -> list[Option]:
    return among(
        text, (Option(t.name, t.name, t.owner_name) for t in lending.loans_of(scene, anyones=scene.is_gm))
    )
