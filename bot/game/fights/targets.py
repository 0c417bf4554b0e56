"""Reading an attack's targets: combatants by name, and anyone else by their figures."""

import re
from collections.abc import Callable

from bot.game.core import roster
from bot.game.core.actors import Actor
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Illegal, Invalid
from bot.rules.fights.aim import Target
from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.matching import best_matches, named, which
from bot.rules.parsing.name_lists import LOWEST_LIKELY_AC, stem_of
from bot.rules.parsing.target_lists import MAX_TARGETS, TypedTarget, read_armoured, read_head_count, read_unit
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.store import fights
from bot.store.fights import StoredFight

_ENDS_IN_A_BARE_NUMBER = re.compile(r"(?i)(?<![ad]c) [0-9]+\.?$")


class TargetReader:
    """Turns the lists typed in one command into targets."""

    def __init__(self, scene: Scene, actor: Actor) -> None:
        self._scene, self._actor = scene, actor
        self._passed_over: dict[Who, None] = {}

    @property
    def left_out(self) -> tuple[Who, ...]:
        """Whom a word such as "everyone" passed over for being down."""
        return tuple(who for who in self._passed_over if not who.hidden)

    def one_with_armour(self, text: str | None, ac: str | None) -> Target:
        armour = None if ac is None else read_dc(ac, "AC")
        if text is None:
            if armour is None:
                raise Invalid(
                    "Who are you attacking? Give a target or an AC, such as ac:13 or target:Bandit 13."
                )
            return Target.stranger(ac=armour)
        first, *others = self.with_armour(text, armour)
        name = first.creature.name
        if others:
            raise Ambiguous(f"{quoted(text)} names more than one target. Pick one, such as {name}.")
        is_only_a_figure = name == "Target 1" and not first.creature.combatant_id
        return Target.stranger(ac=first.ac) if is_only_a_figure else first

    def with_armour(self, text: str, ac: int | None = None) -> list[Target]:
        """Read targets that need an AC. One given as `ac` holds for all of them."""

        def name_alone(part: str) -> TypedTarget:
            return TypedTarget(read_name(part, "A target's name"), ac)

        found = self._read(text, read_armoured if ac is None else name_alone)
        return [Target(creature, ac=ac or figure) for creature, figure in found]

    def units(
        self, text: str | None, save: int | None = None, limit: int = MAX_TARGETS, unnamed: str = "Target"
    ) -> list[Target]:
        """Read targets that need no AC: names, each with a save if it has its own, or just how many."""
        if text is None:
            return []
        if (count := read_head_count(text)) is not None:
            _require_within(count, limit)
            return [Target.stranger(f"{unnamed} {number + 1}", save=save) for number in range(count)]
        found = self._read(text, read_unit, limit, unnamed)
        return [Target(creature, save=figure or save) for creature, figure in found]

    def in_a_blast(self, text: str | None) -> list[Target]:
        if (
            text is not None
            and read_head_count(text) is None
            and re.search(r"(?:^|,) *[0-9]+ *(?:,|$)|\+", text)
        ):
            parts = roster.read(text, roster.roster(self._scene), scene=self._scene).parts
            if any(isinstance(part, str) for part in parts):
                raise Invalid(
                    "A blast is one test against its DC, so its targets have no ACs or saves. "
                    "Give names, as in targets:Ada, Bo, or how many, as in targets:2."
                )
        return self.units(text)

    def _read(
        self,
        text: str,
        read_other: Callable[[str], TypedTarget],
        limit: int = MAX_TARGETS,
        unnamed: str = "Target",
    ) -> list[tuple[Creature, int | None]]:
        """Return each target, with its typed figure if it has one."""
        scene, known = self._scene, roster.roster(self._scene)
        chosen = roster.read(text, known, scene=scene)
        _require_within(len(chosen.parts), limit)
        self._passed_over |= dict.fromkeys(chosen.left_out)
        has_names = any(isinstance(part, str) and not part.isdigit() for part in chosen.parts)
        elsewhere = fights.at_table(scene.db, scene.table.id) if has_names and scene.fight is None else []
        found: list[tuple[Creature, int | None]] = []
        for part in chosen.parts:
            if isinstance(part, Creature):
                found.append((part, None))
                continue
            _refuse_if_fighting_elsewhere(part, elsewhere)
            typed, creature = self._with_figure(part, known, read_other)
            found.append((creature or Creature(typed.name or f"{unnamed} {len(found) + 1}"), typed.figure))
        combatants = [creature for creature, _ in found if creature.combatant_id]
        roster.refuse_hidden(scene, combatants)
        if combatants and self._actor.combatant is None and not scene.is_gm:
            raise Illegal(f"{self._actor.name} is not in this fight. Tap Join on the tracker first.")
        return found

    def _with_figure(
        self, part: str, known: list[Creature], read_other: Callable[[str], TypedTarget]
    ) -> tuple[TypedTarget, Creature | None]:
        """Read a part that is more than a name, such as "Bandit AC 13", and find whom it names, if anyone."""
        in_fight = self._scene.fight is not None
        try:
            typed = read_other(part)
        except Invalid:
            if in_fight and not any(map(str.isdigit, part)):
                raise roster.no_such(part, known) from None
            raise
        match = best_matches if in_fight else named
        same = match(typed.name or "", known, lambda creature: creature.name)
        if len(same) > 1:
            raise which(part, [creature.name for creature in same])
        if in_fight and typed.name and not same:
            if typed.figure is None:
                raise roster.no_such(part, known)
            stems = {fold(stem_of(other.name)) for other in known if stem_of(other.name) != other.name}
            if fold(typed.name) in stems:
                raise Ambiguous(
                    f"No one in this fight is called {quoted(part)}. Pick a name from the list, or give "
                    "a figure alone, such as 13, for someone who is not in it."
                )
        creature = same[0] if same else None
        if read_other is read_armoured:
            _refuse_doubtful_ac(part, typed, creature if in_fight else None)
        return typed, creature


def _require_within(count: int, limit: int) -> None:
    if count > limit:
        raise Invalid(f"That is more than {limit} targets, which is the limit here.")


def _refuse_doubtful_ac(text: str, typed: TypedTarget, known: Creature | None) -> None:
    """Refuse a bare number that may be part of a name and not an AC, as in "Bandit 2"."""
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
    """Refuse a name from another thread's fight, where "Bandit 2" would be read as a bandit with AC 2."""
    if not text.isdigit():
        for stored in elsewhere:
            if found := named(text, stored.state.visible, lambda combatant: combatant.name):
                raise Ambiguous(f"{found[0].name} is in the fight {stored.state.name}. Attack in its thread.")
