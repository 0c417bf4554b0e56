"""Typed targets: combatants by name, and anyone else by their figures."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.game.core import roster
from bot.game.core.actors import Actor
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.rules.characters import BASE_AC
from bot.rules.errors import Ambiguous, Illegal, Invalid
from bot.rules.fights.combatant import Combatant
from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.matching import best_matches, named, which
from bot.rules.parsing.name_lists import LOWEST_LIKELY_AC, stem_of
from bot.rules.parsing.targets import MAX_TARGETS, TypedTarget, read_armoured, read_head_count, read_unit
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.rules.shooting import DEFAULT_SAVE
from bot.store import fights
from bot.store.fights import StoredFight

_ENDS_IN_A_BARE_NUMBER = re.compile(r"(?i)(?<![ad]c) [0-9]+\.?$")


@dataclass(frozen=True)
class Target:
    name: str
    ac: int = BASE_AC
    save: int = DEFAULT_SAVE
    combatant_id: int | None = None  # set if damage is to be applied
    is_known: bool = False  # a combatant, or one of the table's characters
    user_id: int | None = field(default=None, kw_only=True)
    creature: Combatant | None = field(default=None, kw_only=True)  # for its conditions and damage reduction

    @classmethod
    def of(cls, one: Combatant) -> "Target":
        return cls(one.name, one.ac, one.sheet.armour_save, one.id, True, user_id=one.user_id, creature=one)


def _read(
    scene: Scene,
    actor: Actor,
    text: str,
    read_other: Callable[[str], TypedTarget],
    limit: int = MAX_TARGETS,
) -> list[tuple[str, int | None, Combatant | None]]:
    """Each target's name, its typed figure if any, and who it is if it is known here."""
    known = roster.roster(scene)
    stems = {fold(stem_of(one.name)) for one in known if stem_of(one.name) != one.name}
    parts = roster.read(text, known, scene=scene).parts
    if len(parts) > limit:
        raise Invalid(f"That is more than {limit} targets, which is the limit here.")
    has_names = any(isinstance(part, str) and not part.isdigit() for part in parts)
    elsewhere = fights.at_table(scene.db, scene.table.id) if has_names and scene.fight is None else []
    found: list[tuple[str, int | None, Combatant | None]] = []
    for part in parts:
        if isinstance(part, Combatant):
            found.append((part.name, None, part))
            continue
        _refuse_if_fighting_elsewhere(part, elsewhere)
        try:
            typed = read_other(part)
        except Invalid:
            if scene.fight and not any(map(str.isdigit, part)):
                raise roster.no_such(part, known) from None
            raise
        same = (best_matches if scene.fight else named)(typed.name or "", known, lambda one: one.name)
        if len(same) > 1:
            raise which(part, [one.name for one in same])
        if scene.fight and typed.name and not same:
            if typed.figure is None:
                raise roster.no_such(part, known)
            if fold(typed.name) in stems:
                raise Ambiguous(
                    f"No one in this fight is called {quoted(part)}. Pick a name from the list, or give "
                    "a figure alone, such as 13, for someone who is not in it."
                )
        if read_other is read_armoured:
            _refuse_doubtful_ac(part, typed, same[0] if same and scene.fight else None)
        name = same[0].name if same else typed.name or f"Target {len(found) + 1}"
        found.append((name, typed.figure, same[0] if same else None))

    combatants = [one for _, _, one in found if one and scene.fight]
    roster.refuse_hidden(scene, combatants)
    if combatants and actor.combatant is None and not scene.is_gm:
        raise Illegal(f"{actor.name} is not in this fight. Tap Join on the tracker first.")
    return found


def _refuse_doubtful_ac(text: str, typed: TypedTarget, known: Combatant | None) -> None:
    """A bare number after a name may be part of the name, as in "Bandit 2"."""
    if not (typed.name and typed.figure and _ENDS_IN_A_BARE_NUMBER.search(text)) or ":" in text:
        return
    if known:
        raise Ambiguous(
            f"No one in this fight is called {quoted(text)}. For {known.name}, type just that; "
            f"to attack them at another AC, type {known.name} AC {typed.figure}."
        )
    if typed.figure < LOWEST_LIKELY_AC and not re.search("[0-9]", typed.name):
        raise Ambiguous(
            f"No one in a fight here is called {quoted(text)}. Give an AC too, as in {text}: 13. "
            f"If {typed.figure} is the AC, use ac:{typed.figure} or type {typed.name} AC {typed.figure}."
        )


def _refuse_if_fighting_elsewhere(text: str, elsewhere: list[StoredFight]) -> None:
    """Or "Bandit 2", typed beside the fight's thread, would be a bandit with AC 2."""
    if not text.isdigit():
        for stored in elsewhere:
            if found := named(text, stored.state.visible, lambda one: one.name):
                raise Ambiguous(f"{found[0].name} is in the fight {stored.state.name}. Attack in its thread.")


def _target(
    scene: Scene, name: str, one: Combatant | None, ac: int | None = None, save: int | None = None
) -> Target:
    """A figure that was typed takes the place of the creature's own."""
    own = Target.of(one) if one else Target(name)
    # Outside a fight a character lends its figures, but only its player or a GM changes its hit points.
    hurtable = own.combatant_id if scene.fight else None
    return replace(own, ac=ac or own.ac, save=save or own.save, combatant_id=hurtable)


def left_out(scene: Scene, *texts: str | None) -> tuple[Who, ...]:
    """Whom a word such as "everyone" passed over for being down."""
    lists = [text for text in texts if text and not text.strip().isdigit()]
    known = roster.roster(scene) if lists else []
    passed = (who for text in lists for who in roster.read(text, known, scene=scene).left_out)
    return tuple(dict.fromkeys(who for who in passed if not who.hidden))


def with_armour(scene: Scene, actor: Actor, text: str, ac: int | None = None) -> list[Target]:
    """Targets that need an AC. One given as `ac` holds for all of them."""
    read = read_armoured if ac is None else lambda part: TypedTarget(read_name(part, "A target's name"), ac)
    return [
        _target(scene, name, one, ac=ac or figure) for name, figure, one in _read(scene, actor, text, read)
    ]


def one_with_armour(scene: Scene, actor: Actor, text: str | None, ac: str | None) -> Target:
    armour = None if ac is None else read_dc(ac, "AC")
    if text is None:
        if armour is None:
            raise Invalid("Who are you attacking? Give a target or an AC, such as ac:13 or target:Bandit 13.")
        return Target("", armour)
    first, *others = with_armour(scene, actor, text, armour)
    if others:
        raise Ambiguous(f"{quoted(text)} names more than one target. Pick one, such as {first.name}.")
    return Target("", first.ac) if first.name == "Target 1" and not first.combatant_id else first


def units(
    scene: Scene, actor: Actor, text: str | None, save: int | None, limit: int = MAX_TARGETS
) -> list[Target]:
    """Targets that need no AC: names, each with a save if it has its own, or just how many."""
    if text is None:
        return []
    if (count := read_head_count(text)) is not None:
        if count > limit:
            raise Invalid(f"That is more than {limit} targets, which is the limit here.")
        return [Target(f"Target {number + 1}", save=save or DEFAULT_SAVE) for number in range(count)]
    return [
        _target(scene, name, one, save=figure or save)
        for name, figure, one in _read(scene, actor, text, read_unit, limit)
    ]


def caught(scene: Scene, actor: Actor, text: str | None) -> list[Target]:
    """Those in a blast: names, or just how many."""
    if text is not None and read_head_count(text) is None and re.search(r"(?:^|,) *[0-9]+ *(?:,|$)|\+", text):
        known = roster.roster(scene)
        if any(isinstance(part, str) for part in roster.read(text, known, scene=scene).parts):
            raise Invalid(
                "A blast is one test against its DC, so its targets have no ACs or saves. "
                "Give names, as in targets:Ada, Bo, or how many, as in targets:2."
            )
    return units(scene, actor, text, None)
