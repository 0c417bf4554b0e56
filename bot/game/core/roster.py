"""Whom a name means here: a fight's combatants, or else the campaign's characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.rules.characters import Health
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Illegal, Invalid
from bot.rules.parsing.matching import unknown, which
from bot.rules.parsing.name_lists import Crowd, Mention, read_mentions, stem_of
from bot.rules.parsing.tidying import fold
from bot.store import character_rows

CROWDS = (Crowd.EVERYONE.value, Crowd.PLAYERS.value, Crowd.NPCS.value)


@dataclass(frozen=True)
class Chosen:
    """Whom a list names, and whom a word such as "everyone" left out. A part that names no one stays text."""

    parts: list[Creature | str]
    left_out: tuple[Who, ...] = ()

    @property
    def found(self) -> list[Creature]:
        return [creature for creature in self.parts if isinstance(creature, Creature)]


def who_is(creature: Creature) -> Who:
    return Who(creature.name, creature.user_id, creature.hidden)


def roster(scene: Scene) -> list[Creature]:
    """List everyone here whom the caller may know of."""
    if fight := scene.fight:
        return [creature for creature in fight.combatants if not creature.hidden or scene.knows_of(creature)]
    return [
        scene.creature_of(character) for character in character_rows.in_campaign(scene.db, scene.campaign.id)
    ]


def in_play(scene: Scene, creature: Creature) -> bool:
    """Return whether a creature is being played. Outside a fight, a player's spare characters are not."""
    character = None if scene.fight else scene.character(creature.character_id)
    return character is None or character.is_in_play


def is_standing(creature: Creature) -> bool:
    return not creature.is_out


def anyone(creature: Creature) -> bool:
    return True


def is_living(creature: Creature) -> bool:
    return creature.state is not Health.DEAD


def labeller(known: Sequence[Creature]) -> Callable[[Creature], str]:
    """Return a function that gives a creature's name, as "hidden Bandit" if a visible one shares it."""
    in_view = {
        fold(name)
        for creature in known
        if not creature.hidden
        for name in (creature.name, stem_of(creature.name))
    }
    return lambda creature: (
        f"hidden {creature.name}" if creature.hidden and fold(creature.name) in in_view else creature.name
    )


def read(
    text: str,
    known: Sequence[Creature],
    reaches: Callable[[Creature], bool] = is_standing,
    scene: Scene | None = None,
    *,
    everyone: Crowd = Crowd.EVERYONE,  # whom that word means
) -> Chosen:
    """Read a list of names. A word for many, such as "everyone", takes in only those `reaches` allows."""
    label = labeller(known)
    parts: list[Creature | str] = []
    passed: list[Creature] = []
    for mention in read_mentions(text, known, label):
        _refuse_if_unclear(mention, known, label)
        if mention.crowd is Crowd.EVERYONE:
            mention = replace(mention, crowd=everyone)
        meant = _meant_by(mention, known, scene)
        if meant is None:
            parts.append(mention.text)
            continue
        is_many = mention.is_kin or mention.crowd not in (None, Crowd.ME)
        for creature in meant:
            into = passed if is_many and not reaches(creature) else parts
            if creature not in into:
                into.append(creature)
    if not parts:
        raise Invalid("That names no one who is still standing. Pick from the list, or type Ada, Bandit 2.")
    return Chosen(parts, tuple(who_is(creature) for creature in passed if creature not in parts))


def _refuse_if_unclear(
    mention: Mention[Creature], known: Sequence[Creature], label: Callable[[Creature], str]
) -> None:
    if mention.is_kin:
        for creature in known:
            if label(creature) != creature.name and fold(creature.name) == fold(mention.text):
                raise Ambiguous(
                    f"Which do you mean? Type “{label(creature)}” for the hidden one, "
                    f"or “all {creature.name}” for the rest."
                )
    elif same := [
        creature for creature in mention.kin if fold(label(creature)) == fold(label(mention.things[0]))
    ]:
        raise which(mention.text, [label(creature) for creature in (*mention.things, *same)])


def _present(known: Sequence[Creature], scene: Scene | None) -> list[Creature]:
    return [
        creature for creature in known if not creature.hidden and (scene is None or in_play(scene, creature))
    ]


def _meant_by(
    mention: Mention[Creature], known: Sequence[Creature], scene: Scene | None
) -> list[Creature] | None:
    if mention.things:
        return [creature for creature in mention.things if not creature.hidden] or list(mention.things)
    present = _present(known, scene)
    if user_id := mention.user_id or (scene and mention.crowd is Crowd.ME and scene.caller.user_id):
        return [creature for creature in present if creature.is_played_by(user_id)] or None
    if mention.crowd in (None, Crowd.ME):
        return None
    return [
        creature
        for creature in present
        if mention.crowd in (Crowd.EVERYONE, Crowd.NPCS if creature.is_npc else Crowd.PLAYERS)
    ]


def no_such(text: str, known: Sequence[Creature]) -> Invalid:
    return unknown(text, "one", [creature.name for creature in known], "Pick a name from the list.")


def choose(
    scene: Scene,
    text: str,
    reaches: Callable[[Creature], bool] = is_standing,
    *,
    everyone: Crowd = Crowd.EVERYONE,
) -> Chosen:
    """Read a list of names, and refuse it unless every part names someone."""
    known = roster(scene)
    chosen = read(text, known, reaches, scene, everyone=everyone)
    for part in chosen.parts:
        if isinstance(part, str):
            raise no_such(part, known)
    return chosen


def everyone(scene: Scene, reaches: Callable[[Creature], bool] = is_standing) -> Chosen:
    present = _present(roster(scene), scene)
    return Chosen(
        [creature for creature in present if reaches(creature)],
        tuple(who_is(creature) for creature in present if not reaches(creature)),
    )


def find_all(scene: Scene, text: str) -> list[Creature]:
    return choose(scene, text).found


def keep_hidden(chosen: Sequence[Creature]) -> None:
    """Refuse a mix of hidden and visible combatants, since what is done to a hidden one is secret."""
    if len({creature.hidden for creature in chosen}) > 1:
        raise Illegal("That names both hidden and visible combatants. Do it for each kind in turn.")


def refuse_hidden(scene: Scene, chosen: Sequence[Creature]) -> None:
    """Refuse to name a hidden NPC in an action that the table will see."""
    for creature in chosen:
        if creature.hidden and not scene.secret:
            raise Illegal(
                f"{creature.name} is hidden, and this would show it. Use /initiative reveal first, or /hp."
            )
