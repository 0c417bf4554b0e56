"""What autocomplete offers for a creature. It shows no more than the caller may know."""

from bot.game.core import roster
from bot.game.core.actors import known_npcs
from bot.game.core.options import MAX_OPTIONS, Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.creatures import npc_sheets, npcs, player_characters
from bot.rules import bestiary
from bot.rules.effects import DAMAGE_TYPES
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.parsing.matching import containing
from bot.rules.parsing.name_lists import stem_of
from bot.rules.parsing.tidying import fold
from bot.store import character_rows

_USUAL_COUNTERS = ("Fate chips", "Dollars", "Experience")


def character_names(scene: Scene, text: str, *, own: bool = False) -> list[Option]:
    mine = scene.caller.user_id
    tags = sorted(
        character_rows.tags(scene.db, scene.campaign.id), key=lambda tag: not tag.is_played_by(mine)
    )
    allowed = (tag for tag in tags if not own or scene.is_gm or tag.is_played_by(mine))
    return among(text, (Option(tag.name, tag.name, tag.owner_name) for tag in allowed))


def actors(scene: Scene, text: str) -> list[Option]:
    combatants = roster.roster(scene) if scene.fight and scene.is_gm else []
    sheetless = as_options(creature.name for creature in combatants if not creature.character_id)
    return among(text, sheetless) + character_names(scene, text, own=True)


def combatants(scene: Scene, text: str, *, several: bool = True, hidden: bool = False) -> list[Option]:
    """Complete the last name of a list. With `hidden`, a GM's list has hidden NPCs too."""
    known = [creature for creature in roster.roster(scene) if hidden or not creature.hidden]
    earlier, _, last = text.rpartition(",") if several else ("", "", text)
    chosen = {fold(name) for name in earlier.split(",")}
    known.sort(key=lambda creature: (creature.is_out, creature.is_npc == scene.is_gm))
    label = roster.labeller(known)
    options = [
        Option(label(creature), label(creature), creature.health)
        for creature in known
        if fold(creature.name) not in chosen
    ]
    if several and not earlier and len(known) > 1:
        stems = [stem_of(creature.name) for creature in known if stem_of(creature.name) != creature.name]
        options += [
            Option(stem, stem, "all of them") for stem in dict.fromkeys(stems) if stems.count(stem) > 1
        ]
        options += as_options(roster.CROWDS if scene.fight else roster.CROWDS[:1])
    prefix = f"{earlier}, " if earlier else ""
    return [
        Option(prefix + option.value, prefix + option.name, option.detail) for option in among(last, options)
    ]


def hidden_npcs(scene: Scene, text: str) -> list[Option]:
    return among(text, as_options(npc.name for npc in roster.roster(scene) if npc.hidden))


def conditions(scene: Scene, text: str) -> list[Option]:
    in_play = (condition.name for creature in roster.roster(scene) for condition in creature.sheet.conditions)
    names = [*in_play, *BUILT_IN_CONDITIONS]
    return among(text, as_options({fold(name): name for name in names}.values()))


def own_npcs(scene: Scene, text: str) -> list[Option]:
    found = containing(text, npcs.saved(scene), lambda npc: npc.name)[:MAX_OPTIONS]
    sheets = ((npc.name, npc.creature.sheet) for npc in found)
    return [Option(name, name, f"{sheet.full_hp} HP, AC {sheet.armour_class}") for name, sheet in sheets]


def saved_npcs(scene: Scene, text: str) -> list[Option]:
    """Offer the NPCs that can be added by name: the table's own, and then the bestiary's."""
    own = own_npcs(scene, text)
    taken = {fold(option.value) for option in own}
    others = (Option(name, name, "bestiary") for name in bestiary.names() if fold(name) not in taken)
    return own + among(text, others)


def any_npcs(scene: Scene, text: str, *, several: bool = False) -> list[Option]:
    """Offer the NPCs in the fight whose figures the caller may see, then saved and bestiary ones."""
    here = npc_sheets.in_view(scene)
    label = roster.labeller(here)
    options = [Option(label(npc), label(npc), "in this fight") for npc in here]
    if several:
        stems = [stem_of(npc.name) for npc in here if not npc.hidden]
        many = (f"all {stem}" for stem in dict.fromkeys(stems) if stems.count(stem) > 1)
        options = [Option(name, name, "in this fight") for name in many] + options
    taken = {fold(option.value) for option in options}
    rest = saved_npcs(scene, text) if npc_sheets.is_in_charge(scene) else []
    return among(text, options) + [option for option in rest if fold(option.value) not in taken]


def counter_names(scene: Scene, text: str) -> list[Option]:
    """Offer the names of counters in use, the caller's own first."""
    user_id = scene.caller.user_id
    known = [creature for creature in roster.roster(scene) if not creature.is_npc or scene.knows_of(creature)]
    known.sort(key=lambda creature: not creature.is_played_by(user_id))
    names: dict[str, str] = {}
    for name in (*(name for creature in known for name in creature.sheet.counters), *_USUAL_COUNTERS):
        names.setdefault(fold(name), name)
    return among(text, as_options(names.values()))


def on_loan(scene: Scene, text: str) -> list[Option]:
    return among(
        text,
        (
            Option(tag.name, tag.name, tag.owner_name)
            for tag in player_characters.loans_of(scene, anyones=scene.is_gm)
        ),
    )


def damage_types(scene: Scene, text: str) -> list[Option]:
    return among(text, as_options(DAMAGE_TYPES))


def _saved_outside_a_fight(scene: Scene, text: str) -> list[Option]:
    saved = [] if scene.fight else known_npcs(scene)
    return among(text, (Option(npc.name, npc.name, "saved NPC") for npc in saved))


def checkers(scene: Scene, text: str) -> list[Option]:
    """Offer those whom the caller may make a check as."""
    return actors(scene, text) + _saved_outside_a_fight(scene, text)


def rivals(scene: Scene, text: str) -> list[Option]:
    """Offer those who can oppose a check. Saved NPCs are offered only to whoever may list them."""
    return combatants(scene, text, several=False, hidden=True) + _saved_outside_a_fight(scene, text)
