"""Who joins a fight, who leaves it, and who comes out of hiding."""

import itertools
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import Credit, find_character, of_character, own_actor
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.game.creatures.npcs import NpcFigures
from bot.game.fights.taking_turns import Control, deal_to, fight_for
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Illegal, Stale
from bot.rules.fights.combatant import Combatant, Leader
from bot.rules.fights.fight import MAX_COMBATANTS, Fight
from bot.rules.fights.upkeep import set_begun
from bot.rules.parsing.matching import named
from bot.rules.parsing.name_lists import stem_of
from bot.rules.parsing.newcomers import read_newcomers
from bot.rules.parsing.tidying import MAX_NAME, fold, free_name, quoted

MAX_NPC_ATTACKS = 1000  # since a fight is read and written whole at every tap


@dataclass(frozen=True)
class Joined(Event):
    kind: ClassVar = "fight"

    credit: Credit
    hand: str | None  # dealt to a latecomer


@dataclass(frozen=True)
class NpcsAdded(Event):
    kind: ClassVar = "fight"

    newcomers: tuple[Who, ...]
    hand: str | None  # if they were dealt just one
    # The rest is for the GM alone.
    models: tuple[Creature, ...]
    kept: bool
    renamed: tuple[tuple[str, str], ...]  # hidden NPCs that gave up their names
    remarks: tuple[str, ...]  # on a typed weapon
    player: Who | None  # whose squad they join, which is no secret
    counts: tuple[int, ...]  # how many there are of each model


@dataclass(frozen=True)
class LeftFight(Event):
    kind: ClassVar = "fight"

    leavers: tuple[Who, ...]


@dataclass(frozen=True)
class CameOut(Event):
    kind: ClassVar = "fight"

    shown: tuple[Who, ...]


def _admit(scene: Scene, fight: Fight, newcomers: list[Combatant]) -> str | None:
    """Add newcomers, dealing them in if the fight has begun. Return their hand's name if they share one."""
    if len(fight.combatants) + len(newcomers) > MAX_COMBATANTS:
        raise Illegal(
            f"A fight holds at most {MAX_COMBATANTS} combatants. The GM can /initiative remove some."
        )
    armed = (combatant for combatant in (*fight.combatants, *newcomers) if combatant.is_npc)
    attacks = sum(1 + len(weapon.blows) for newcomer in armed for weapon in newcomer.weapons)
    if attacks > MAX_NPC_ATTACKS and newcomers[0].is_npc:
        raise Illegal(
            f"A fight's NPCs can have {MAX_NPC_ATTACKS:,} attacks among them, spare ones included, "
            f"and that would make {attacks:,}. Add fewer."
        )
    fight.combatants = sorted([*fight.combatants, *newcomers], key=lambda combatant: combatant.id)
    # A visible name never gives way to a hidden one: the gap in the numbers would show.
    for combatant in fight.combatants:
        if combatant.hidden and any(
            fold(other.name) == fold(combatant.name) for other in newcomers if other is not combatant
        ):
            combatant.name = free_name(
                stem_of(combatant.name),
                [*(other.name for other in fight.combatants), stem_of(combatant.name)],
            )
    if fight.round:
        deal_to(scene, [newcomer for newcomer in newcomers if newcomer.hand is None])
    hand = newcomers[0].hand
    return hand.name if hand and newcomers[0].slot == newcomers[-1].slot else None


def join(scene: Scene, control: Control | None = None, bonus: int = 0, name: str | None = None) -> Joined:
    fight = fight_for(scene, control)
    actor = own_actor(scene) if name is None else of_character(scene, find_character(scene, name))
    owner_id, character = actor.need_player(), scene.character(actor.creature.character_id)
    if character:
        scene.require_owner(owner_id, f"{character.owner_name}'s character", character.borrower_user_id)
    # Someone who joined before making a character keeps their place, and so does someone who left.
    theirs = [
        combatant
        for combatant in (*fight.combatants, *fight.departed)
        if combatant.user_id == owner_id and combatant.character_id in (None, actor.creature.character_id)
    ]
    if actor.combatant or (character is None and theirs and theirs[0] in fight.combatants):
        raise Stale(f"{actor.name} is in this fight already.")
    theirs.sort(key=lambda combatant: combatant.character_id is None)
    combatant = theirs[0] if theirs else Combatant(id=fight.next_id, slot=fight.take_id(), user_id=owner_id)
    combatant.name = free_name(actor.name, (other.name for other in fight.visible if other is not combatant))
    combatant.typed_bonus = bonus
    scene.seat(combatant, actor.creature)
    fight.departed = [other for other in fight.departed if other is not combatant]
    hand = None if combatant in fight.combatants else _admit(scene, fight, [combatant])
    return Joined(replace(actor.credit, who=combatant.name), hand)


def add(
    scene: Scene,
    name: str,
    figures: NpcFigures,
    *,
    count: int = 1,
    hidden: bool = False,
    group: bool = False,
    keep: bool = False,
    player: Who | None = None,
) -> NpcsAdded:
    fight = scene.need_fight()
    if hidden:
        scene.require_gm("add NPCs")
    else:
        scene.require_charge("add NPCs")
    if player and hidden:
        raise Illegal(
            "Only GMs know of a hidden NPC, so a player can't have one. Leave out hidden or player."
        )
    wanted = [(name, None)] if npcs.is_model(scene, name) else read_newcomers(name)
    if count > 1 and any(number not in (None, count) for _, number in wanted):
        raise Ambiguous("The name and the count give different numbers. Try name:Goblin count:3.")
    models, counts, newcomers = [], [], list[Combatant]()
    # Before any is kept, when it would be a model itself.
    unknown = [(text, npcs.near_models(scene, text)) for text, _ in wanted if figures == NpcFigures()]
    for text, number in wanted:
        models.append(npc := npcs.build(scene, text, figures))
        if keep:
            npcs.keep(scene, npc)
        taken = [
            combatant.name for combatant in (*(fight.combatants if hidden else fight.visible), *newcomers)
        ]
        names, first_id = _numbered(npc.name, number or count, taken), fight.next_id
        counts.append(len(names))
        for free in names:
            combatant = _made_from(scene, fight, npc, free)
            combatant.hidden = hidden
            if player:
                combatant.player_user_id, combatant.leader = (
                    player.user_id,
                    Leader(player.name, player.user_id),
                )
            if group and len(names) > 1:
                combatant.slot, combatant.group = first_id, npc.name
            newcomers.append(combatant)
    lurking = [
        (combatant, combatant.name)
        for combatant in fight.combatants
        if combatant.hidden and scene.knows_of(combatant)
    ]
    hand = _admit(scene, fight, newcomers)
    renamed = tuple((was, combatant.name) for combatant, was in lurking if combatant.name != was)
    remarks = tuple(npcs.remarks(scene, figures)) + tuple(
        f"{quoted(text)} has plain figures. If you meant {' or '.join(near)}, use /undo and give that name."
        for text, near in unknown
        if near
    )
    return NpcsAdded(
        tuple(map(who_is, newcomers)), hand, tuple(models), keep, renamed, remarks, player, tuple(counts)
    )


def _numbered(name: str, count: int, others: list[str]) -> list[str]:
    """Return names for this many NPCs, numbered so that none is among `others`."""
    taken, stem = set(map(fold, others)), name[: MAX_NAME - 3].rstrip()
    if count == 1 and not taken & {fold(name), fold(f"{stem} 1")}:
        return [name]
    numbered = (f"{stem} {number}" for number in itertools.count(2 if fold(name) in taken else 1))
    return list(itertools.islice((free for free in numbered if fold(free) not in taken), count))


def _made_from(scene: Scene, fight: Fight, npc: Creature, name: str) -> Combatant:
    combatant_id = fight.take_id()
    return Combatant(
        id=combatant_id,
        slot=combatant_id,
        name=name,
        # A stat block's text stays with the model, since a fight is read and written whole at every tap.
        sheet=replace(npc.sheet, notes={}),
        weapon=npc.weapon,
        spares=npc.spares,
        model=npc.name,
        gm_user_id=scene.caller.user_id,
    )


def remove(scene: Scene, names: str) -> LeftFight:
    fight = scene.need_fight()
    chosen = roster.choose(scene, names, roster.anyone).found
    leaving = [combatant for combatant in chosen if isinstance(combatant, Combatant)]
    if not all(combatant.is_played_by(scene.caller.user_id) for combatant in leaving):
        scene.require_charge("remove other combatants")
    roster.keep_hidden(leaving)
    for combatant in leaving:
        combatant.stepping_in = False  # or on coming back it would hold up those who step in later
        set_begun(combatant, False)
    fight.combatants = [combatant for combatant in fight.combatants if combatant not in leaving]
    departed = [*fight.departed, *(combatant for combatant in leaving if not combatant.is_npc)][
        -MAX_COMBATANTS:
    ]
    fight.departed = sorted(departed, key=lambda combatant: combatant.id)
    return LeftFight(tuple(map(who_is, leaving)))


def reveal(scene: Scene, names: str) -> CameOut:
    fight = scene.need_fight()
    scene.require_gm("do that")
    hiding = [combatant for combatant in roster.roster(scene) if combatant.hidden]
    meant = named(names, hiding, lambda combatant: combatant.name) or roster.find_all(scene, names)
    slots = {combatant.slot for combatant in fight.combatants if combatant.hidden and combatant in meant}
    if not slots:
        raise Illegal("No one by that name is hidden. Pick one from the list.")
    shown = [combatant for combatant in fight.combatants if combatant.slot in slots]
    for combatant in shown:
        combatant.hidden = False
    return CameOut(tuple(map(who_is, shown)))
