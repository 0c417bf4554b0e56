"""Who joins a fight, who leaves it, and who comes out of hiding."""

import itertools
from dataclasses import dataclass

from bot.play import npcs, roster
from bot.play.actors import Credit, find_character, of_character, outside_fight
from bot.play.arms import free_name
from bot.play.npcs import Figures
from bot.play.scene import Notice, Scene, copy_figures
from bot.play.turns import Control, deal_to, fight_for
from bot.rules.errors import Illegal, Stale
from bot.rules.fight import MAX_COMBATANTS, Combatant, Fight
from bot.rules.typed.text import MAX_NAME, fold


@dataclass(frozen=True)
class Arrival:
    news: str
    figures: str  # for the GM alone


def _names(combatants: list[Combatant]) -> str:
    names = [one.name for one in combatants]
    if len(names) > 2 and len({roster.stem_of(name) for name in names}) == 1 and names[0] != names[-1]:
        numbers = [name.rpartition(" ")[2] for name in names]
        if all(map(str.isdigit, numbers)) and int(numbers[-1]) - int(numbers[0]) == len(names) - 1:
            return f"{names[0]} to {numbers[-1]}"
    return ", ".join(names)


def _seat(scene: Scene, fight: Fight, newcomers: list[Combatant]) -> str:
    """Add them, deal them in if the fight has begun, and say what a lone hand was."""
    if len(fight.combatants) + len(newcomers) > MAX_COMBATANTS:
        raise Illegal(
            f"A fight holds at most {MAX_COMBATANTS} combatants. The GM can /initiative remove some."
        )
    fight.combatants += newcomers
    # A visible name never gives way to a hidden one: the gap in the numbers would show.
    for one in fight.combatants:
        if one.hidden and any(fold(other.name) == fold(one.name) for other in newcomers if other is not one):
            one.name = free_name(
                roster.stem_of(one.name), [o.name for o in fight.combatants] + [roster.stem_of(one.name)]
            )
    if not fight.round:
        return ""
    deal_to(scene, newcomers)
    hand = newcomers[0].hand
    return f" with {hand.name}" if hand and newcomers[0].slot == newcomers[-1].slot else ""


def join(scene: Scene, control: Control | None = None, bonus: int = 0, name: str | None = None) -> Notice:
    fight = fight_for(scene, control)
    actor = outside_fight(scene) if name is None else of_character(scene, find_character(scene, name))
    holder, character = actor.need_holder(), actor.character
    scene.require_owner(holder.owner_id, f"{holder.owner_name}'s character")
    sheetless = [one for one in fight.combatants if one.user_id == holder.owner_id and not one.character_id]
    if actor.combatant or (sheetless and character is None):
        raise Stale(f"{actor.name} is in this fight already.")

    # Someone who joined before making a character keeps their place.
    one = (
        sheetless[0]
        if sheetless
        else Combatant(fight.take_id(), "", fight.next_id - 1, user_id=holder.owner_id)
    )
    one.name = free_name(actor.name, (other.name for other in fight.visible if other is not one))
    one.initiative = one.typed_bonus = bonus
    if character:
        one.character_id = character.id
        copy_figures(one, character.sheet)
    scene.people[holder.owner_id].add(one.name)
    hand = "" if sheetless else _seat(scene, fight, [one])
    return scene.announce(
        "fight", f"{Credit(one.name, actor.credit.by)} joined the fight{hand}.", undoable=True
    )


def add(
    scene: Scene,
    name: str,
    figures: Figures,
    *,
    count: int = 1,
    hidden: bool = False,
    group: bool = False,
    keep: bool = False,
) -> Arrival:
    fight = scene.need_fight()
    (scene.require_gm if hidden else scene.require_charge)("add NPCs")
    npc = npcs.build(scene, name, figures)
    if keep:
        npcs.keep(scene, npc)
    taken = {fold(one.name) for one in (fight.combatants if hidden else fight.visible)}
    stem = npc.name[: MAX_NAME - 3].rstrip()
    numbered = (f"{stem} {number}" for number in itertools.count(2 if fold(npc.name) in taken else 1))
    alone = count == 1 and not taken & {fold(npc.name), fold(f"{stem} 1")}
    names = [npc.name] if alone else itertools.islice((n for n in numbered if fold(n) not in taken), count)

    first_id = fight.next_id
    newcomers = []
    for free in names:
        one = Combatant(fight.take_id(), free, fight.next_id - 1, hidden=hidden, weapon=npc.weapon)
        one.initiative, one.ac, one.attack, one.saves = npc.initiative, npc.ac, npc.attack, npc.saves
        one.hp = one.full_hp = npc.hp
        if group and count > 1:
            one.slot, one.group = first_id, npc.name
        newcomers.append(one)
    scene.secret = hidden
    lurking = [(one, one.name) for one in fight.combatants if one.hidden]
    joined = (
        f"{_names(newcomers)} joined the fight{_seat(scene, fight, newcomers)}{', hidden' if hidden else ''}."
    )
    scene.log("fight", joined, undoable=True)
    notes = [f"{npc.name}: {npcs.figures_words(npc)}", *(["Saved for later."] if keep else [])]
    notes += [f"The hidden {was} is now {one.name}." for one, was in lurking if one.name != was]
    return Arrival(joined, " ".join(notes))


def remove(scene: Scene, names: str) -> Notice:
    fight = scene.need_fight()
    leaving = roster.find_all(scene, names)
    if any(one.user_id != scene.caller.user_id for one in leaving):
        scene.require_charge("remove other combatants")
    roster.keep_hidden(scene, leaving)
    fight.combatants = [one for one in fight.combatants if one not in leaving]
    return scene.announce("fight", f"{_names(leaving)} left the fight.", undoable=True)


def reveal(scene: Scene, names: str) -> Notice:
    fight = scene.need_fight()
    scene.require_gm("do that")
    slots = {one.slot for one in roster.find_all(scene, names) if one.hidden}
    if not slots:
        raise Illegal("No one by that name is hidden. Pick one from the list.")
    shown = [one for one in fight.combatants if one.slot in slots]
    for one in shown:
        one.hidden = False
    return scene.announce("fight", f"{_names(shown)} came out of hiding.", undoable=True)
