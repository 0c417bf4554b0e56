"""Hit points and conditions, changed by hand."""

from bot.play import roster
from bot.play.actors import find_actor
from bot.play.scene import Notice, Scene
from bot.rules.errors import Illegal, Invalid
from bot.rules.fight import MAX_CONDITION_NAME, MAX_CONDITIONS, Combatant
from bot.rules.turns import lasting
from bot.rules.typed.text import fold, read_name, unknown


def _patients(scene: Scene, names: str | None) -> list[Combatant]:
    if names is None:
        own = find_actor(scene, None)
        if own.combatant:
            return [own.combatant]
        if scene.fight or own.character is None:
            raise Invalid("Who is this for? Add a name, such as who:Ada.")
        return [roster.stand_in(own.character)]
    chosen = roster.find_all(scene, names)
    for one in chosen:
        scene.require_owner(one.user_id, one.name)
    roster.keep_hidden(scene, chosen)
    return chosen


def change_hp(
    scene: Scene, names: str | None, damage: int | None, heal: int | None, to: int | None
) -> Notice:
    if [damage, heal, to].count(None) != 2:
        raise Invalid("Give exactly one of damage, heal and set, such as /hp who:Ada damage:4.")
    chosen = _patients(scene, names)
    lines = []
    for one in chosen:
        if to is not None and to > one.full_hp:
            if one.character_id:
                raise Illegal(
                    f"{one.name} has {one.full_hp} hit points in all. Raise that with /character edit hp."
                )
            one.full_hp = to
        roster.set_hp(scene, one, one.hp - (damage or 0) + (heal or 0) if to is None else to)
        did = (
            "is now"
            if to is not None
            else f"took {damage} damage:"
            if damage is not None
            else f"healed {heal}:"
        )
        lines.append(f"{one.name} {did} {one.health}{scene.credit_words(one.user_id)}.")
    notice = scene.announce("hp", "\n".join(lines), undoable=True)
    # Anyone can open a public command and read the number that was typed in it.
    return Notice(notice.text, notice.private or (to is not None and any(one.is_npc for one in chosen)))


def change_condition(scene: Scene, names: str | None, name: str, rounds: int | None, remove: bool) -> Notice:
    fight = scene.need_fight()
    name = read_name(name, "A condition", MAX_CONDITION_NAME)
    chosen = _patients(scene, names)
    if remove:
        had = [condition.name for one in chosen for condition in one.conditions]
        chosen = [one for one in chosen if any(fold(c.name) == fold(name) for c in one.conditions)]
        if not chosen:
            raise unknown(name, "condition", had, "The tracker shows who has which.")
    for one in chosen:
        one.conditions = [condition for condition in one.conditions if fold(condition.name) != fold(name)]
        if not remove:
            if len(one.conditions) >= MAX_CONDITIONS:
                raise Illegal(
                    f"{one.name} has {MAX_CONDITIONS} conditions, which is the limit. Remove one first."
                )
            one.conditions.append(lasting(fight, one, name, rounds))
    length = f" for {rounds} round{'s' if rounds != 1 else ''}" if rounds and not remove else ""
    state = f"{'is' if len(chosen) == 1 else 'are'} {'no longer ' if remove else ''}{name}{length}"
    return scene.announce("condition", f"{', '.join(one.name for one in chosen)} {state}.", undoable=True)
