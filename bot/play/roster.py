"""Who can be named here: a fight's combatants, or else the table's characters."""

import re
from dataclasses import dataclass, replace

from bot.play.scene import Scene, copy_figures
from bot.rules.errors import Illegal, Invalid
from bot.rules.fight import Combatant
from bot.rules.typed.targets import split_list
from bot.rules.typed.text import fold, named, unknown
from bot.store import characters

CROWDS = ("everyone", "all players", "all NPCs")
_PLAYERS = {"everyone", "all", "everybody", "players", "allplayers", "pcs", "allpcs", "party"}
_NPCS = {"everyone", "all", "everybody", "npcs", "allnpcs", "enemies"}
_MOST_COMMAS_IN_A_NAME = 3


@dataclass(frozen=True)
class Wound:
    name: str
    amount: int
    combatant_id: int | None = None
    health: str | None = None  # once it has been applied


def roster(scene: Scene) -> list[Combatant]:
    """Everyone the caller may know of."""
    if fight := scene.fight:
        return fight.combatants if scene.is_gm else fight.visible
    at_table = characters.at_table(scene.db, scene.table.id)
    for character in at_table:
        scene.people[character.owner_id].add(character.name)
    return [stand_in(character) for character in at_table]


def stand_in(character: characters.Character) -> Combatant:
    """A character outside any fight, in the shape that can be named and hurt."""
    one = Combatant(character.id, character.name, character.id, None, character.owner_id, character.id)
    copy_figures(one, character.sheet)
    return one


def stem_of(name: str) -> str:
    """ "Bandit" for "Bandit 3"."""
    return re.sub(r" [0-9]+$", "", name)


def _matching(text: str, known: list[Combatant]) -> list[Combatant] | None:
    if found := named(text, known, lambda one: one.name):
        return found[:1]
    if mention := re.fullmatch(r"<@!?([0-9]{1,20})>", text):
        return [one for one in known if one.user_id == int(mention[1])] or None
    key = fold(text[:200])
    if key in _PLAYERS or key in _NPCS:
        crowd = [one for one in known if key in (_NPCS if one.is_npc else _PLAYERS)]
        return [one for one in crowd if not one.hidden and not one.is_out]
    kin = [one for one in known if fold(stem_of(one.name)) in (key, key.removesuffix("s"))]
    if not kin:
        return None
    seen = [one for one in kin if not one.hidden] or kin
    return [one for one in seen if not one.is_out]


def read_list(text: str, known: list[Combatant]) -> list[Combatant | str]:
    """Each combatant named, once, and as text whatever names none."""
    parts = [text] if named(text, known, lambda one: one.name) else split_list(text)
    found: list[Combatant | str] = []
    while parts:
        for length in range(min(len(parts), _MOST_COMMAS_IN_A_NAME + 1), 0, -1):
            if (matched := _matching(", ".join(parts[:length]), known)) is not None:
                found += [one for one in matched if one not in found]
                del parts[:length]
                break
        else:
            part = parts.pop(0)
            pieces = re.split(" (?:and|&) ", part, flags=re.IGNORECASE)
            if len(pieces) > 1 and all(_matching(piece, known) for piece in pieces):
                parts[:0] = pieces
            else:
                found.append(part)
        if len(found) > len(known) + 100:
            break  # far past every limit, which the caller will name
    if not found:
        raise Invalid("That names no one who is still standing. Pick from the list, or type Ada, Bandit 2.")
    return found


def no_such(text: str, known: list[Combatant]) -> Invalid:
    return unknown(text, "one", [one.name for one in known], "Pick a name from the list.")


def find_all(scene: Scene, text: str) -> list[Combatant]:
    known = roster(scene)
    is_me = fold(text[:200]) == "me" and not named(text, known, lambda one: one.name)
    found = []
    for one in read_list(f"<@{scene.caller.user_id}>" if is_me else text, known):
        if isinstance(one, str):
            raise no_such(one, known)
        found.append(one)
    return found


def keep_hidden(scene: Scene, chosen: list[Combatant]) -> None:
    """Whatever is done to a hidden NPC is secret."""
    hidden = [one.hidden for one in chosen]
    if any(hidden) and not all(hidden):
        raise Illegal("That names both hidden and visible combatants. Do it for each kind in turn.")
    scene.secret = any(hidden)


def refuse_hidden(scene: Scene, chosen: list[Combatant]) -> None:
    for one in chosen:
        if one.hidden and not scene.secret:
            raise Illegal(
                f"{one.name} is hidden, and this would show it. Use /initiative reveal first, or /hp."
            )


def set_hp(scene: Scene, one: Combatant, hp: int) -> None:
    before = one.hp
    one.set_hp(hp)
    if one.hp != before and (character := characters.load(scene.db, one.character_id)):
        scene.save_sheet(character, replace(character.sheet, wounds=one.full_hp - one.hp))
        scene.effects.damage.append([character.id, before - one.hp])


def hurt(scene: Scene, one: Combatant, amount: int) -> Wound:
    set_hp(scene, one, one.hp - amount)
    return Wound(one.name, amount, one.id, one.health)
