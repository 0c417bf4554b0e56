"""Whom a name means here: a fight's combatants, or else the campaign's characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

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
    """Whom a list names, with as text whatever names no one, and whom a word such as "everyone" left out."""

    parts: list[Creature | str]
    left_out: tuple[Who, ...] = ()

    @property
    def found(self) -> list[Creature]:
        return [one for one in self.parts if isinstance(one, Creature)]


def who_is(one: Creature) -> Who:
    return Who(one.name, one.user_id, one.hidden)


def roster(scene: Scene) -> list[Creature]:
    """Everyone the caller may know of."""
    if fight := scene.fight:
        return [one for one in fight.combatants if not one.hidden or scene.knows_of(one)]
    return [scene.creature_of(one) for one in character_rows.in_campaign(scene.db, scene.campaign.id)]


def in_play(scene: Scene, one: Creature) -> bool:
    """Outside a fight, a player's spare characters are not."""
    character = None if scene.fight else scene.character(one.character_id)
    return character is None or character.active or character.borrower_user_id is not None


def is_standing(one: Creature) -> bool:
    return not one.is_out


def is_living(one: Creature) -> bool:
    return one.state is not Health.DEAD


def labeller(known: Sequence[Creature]) -> Callable[[Creature], str]:
    """Each one's name, or "hidden Bandit" where a plain "Bandit" could mean someone in view."""
    in_view = {fold(name) for one in known if not one.hidden for name in (one.name, stem_of(one.name))}
    return lambda one: f"hidden {one.name}" if one.hidden and fold(one.name) in in_view else one.name


def read(
    text: str,
    known: Sequence[Creature],
    reaches: Callable[[Creature], bool] = is_standing,
    scene: Scene | None = None,
) -> Chosen:
    """A word for many takes in only those that `reaches` allows. A name of one's own always counts."""
    label = labeller(known)
    parts: list[Creature | str] = []
    passed: list[Creature] = []
    for mention in read_mentions(text, known, label):
        _refuse_if_unclear(mention, known, label)
        meant = _meant_by(mention, known, scene)
        if meant is None:
            parts.append(mention.text)
            continue
        is_many = mention.is_kin or mention.crowd not in (None, Crowd.ME)
        for one in meant:
            into = passed if is_many and not reaches(one) else parts
            if one not in into:
                into.append(one)
    if not parts:
        raise Invalid("That names no one who is still standing. Pick from the list, or type Ada, Bandit 2.")
    return Chosen(parts, tuple(who_is(one) for one in passed if one not in parts))


def _refuse_if_unclear(
    mention: Mention[Creature], known: Sequence[Creature], label: Callable[[Creature], str]
) -> None:
    if mention.is_kin:
        for one in known:
            if label(one) != one.name and fold(one.name) == fold(mention.text):
                raise Ambiguous(
                    f"Which do you mean? Type “{label(one)}” for the hidden one, "
                    f"or “all {one.name}” for the rest."
                )
    elif same := [one for one in mention.kin if fold(label(one)) == fold(label(mention.things[0]))]:
        raise which(mention.text, [label(one) for one in (*mention.things, *same)])


def _present(known: Sequence[Creature], scene: Scene | None) -> list[Creature]:
    return [one for one in known if not one.hidden and (scene is None or in_play(scene, one))]


def _meant_by(
    mention: Mention[Creature], known: Sequence[Creature], scene: Scene | None
) -> list[Creature] | None:
    if mention.things:
        return [one for one in mention.things if not one.hidden] or list(mention.things)
    present = _present(known, scene)
    if user_id := mention.user_id or (scene and mention.crowd is Crowd.ME and scene.caller.user_id):
        return [one for one in present if one.is_played_by(user_id)] or None
    if mention.crowd in (None, Crowd.ME):
        return None
    return [
        one
        for one in present
        if mention.crowd in (Crowd.EVERYONE, Crowd.NPCS if one.is_npc else Crowd.PLAYERS)
    ]


def no_such(text: str, known: Sequence[Creature]) -> Invalid:
    return unknown(text, "one", [one.name for one in known], "Pick a name from the list.")


def choose(scene: Scene, text: str, reaches: Callable[[Creature], bool] = is_standing) -> Chosen:
    """Every part of the list must name someone."""
    known = roster(scene)
    chosen = read(text, known, reaches, scene)
    for part in chosen.parts:
        if isinstance(part, str):
            raise no_such(part, known)
    return chosen


def everyone(scene: Scene, reaches: Callable[[Creature], bool] = is_standing) -> Chosen:
    present = _present(roster(scene), scene)
    return Chosen(
        [one for one in present if reaches(one)], tuple(who_is(one) for one in present if not reaches(one))
    )


def find_all(scene: Scene, text: str) -> list[Creature]:
    return choose(scene, text).found


def keep_hidden(scene: Scene, chosen: Sequence[Creature]) -> None:
    """What is done to a hidden NPC is secret, so it can't share an action with someone in view."""
    if len({one.hidden for one in chosen}) > 1:
        raise Illegal("That names both hidden and visible combatants. Do it for each kind in turn.")


def refuse_hidden(scene: Scene, chosen: Sequence[Creature]) -> None:
    for one in chosen:
        if one.hidden and not scene.secret:
            raise Illegal(
                f"{one.name} is hidden, and this would show it. Use /initiative reveal first, or /hp."
            )
