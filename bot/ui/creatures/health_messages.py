"""The messages for hit points and conditions that were changed by hand."""

from bot.game.creatures.condition_changes import Bearing, ConditionGiven, ConditionRemoved
from bot.game.creatures.hit_points import HitPointChange, HitPointsChanged, How
from bot.rules.creatures import Tag
from bot.rules.effects import Does
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.parsing.matching import closest
from bot.ui.card_style import CardStyle
from bot.ui.effect_words import bearing_words, effect_words, length_words
from bot.ui.fights.harm_words import Taken
from bot.ui.people import left_out_words, names_of
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells
from bot.ui.text import count


def _bearing_words(bearing: Bearing) -> str:
    condition, bearers = bearing.condition, bearing.bearers
    words = f"{names_of(bearers)} {bearing_words(condition.name, len(bearers))}{length_words(condition)}"
    if condition.effect:
        veiled = any(who.user_id is None and not who.hidden for who in bearers)
        words += f": {effect_words(condition.effect, veiled=veiled)}"
    return f"{words}."


@tells(ConditionGiven)
def _given(event: ConditionGiven) -> str:
    sentences = list(map(_bearing_words, event.bearings))
    if event.immune:
        sentences.append(f"Immune, so not changed: {names_of(event.immune)}.")
    return " ".join([*sentences, left_out_words(event.left_out)]).strip()


@shows(ConditionGiven)
def _given_message(event: ConditionGiven, style: CardStyle) -> Reply:
    lines, given = [_given(event)], event.given
    if any(bearing.renewed for bearing in event.bearings):
        lines.append(
            "It was there already, so the longer time holds, and figures that were not given again stay. "
            "To shorten it, remove it first."
        )
    if event.bearings and not any(bearing.condition.effect for bearing in event.bearings):
        lines.append(
            "That is a label, and changes no figure. An option such as effect:-2 attacks gives it some."
        )
        for near in closest(given.name.lower(), BUILT_IN_CONDITIONS, 0.8):
            lines[-1] += f" If you meant {near}, use /undo and give that name."
    by_turns = any(clause.does in (Does.HURTS, Does.HEALS, Does.REGENERATES) for clause in given.effect)
    if not event.in_fight and (given.rounds or by_turns):
        lines.append("Turns and rounds pass only in a fight.")
    reply = said("\n".join(lines))
    on_an_npc = any(who.user_id is None for bearing in event.bearings for who in bearing.bearers)
    if (
        on_an_npc
        and not event.is_secret
        and effect_words(given.effect) != effect_words(given.effect, veiled=True)
    ):
        # Anyone can open a public command and read what was typed in it, so the private reply goes first.
        reply.aside = said(f"{given.name}: {effect_words(given.effect)}.", private=True)
    return reply


@tells(ConditionRemoved)
def _removed(event: ConditionRemoved) -> str:
    return f"{names_of(event.bearers)} {bearing_words(event.name, len(event.bearers), ended=True)}."


def _deed_words(how: How, change: HitPointChange) -> str:
    is_npc = change.who.user_id is None
    if change.harm:
        taken = Taken(Tag(change.who.name, change.who.user_id), change.harm)
        kind = " ".join(
            filter(None, ["nonlethal" if change.harm.nonlethal else None, change.harm.lots[0].type, "damage"])
        )
        return f"{'was hit for' if taken.is_veiled else 'took'} {taken.amount} {kind}{taken.stopped_words}"
    if how is How.TEMPORARY:
        if not change.gained:
            return "has more temporary hit points already, and they do not add up"
        return f"gained {'temporary hit points' if is_npc else count(change.gained, 'temporary hit point')}"
    if is_npc:
        return "healed"  # what an NPC regained would tell the table how much it had lost
    regained = [str(change.gained)] if change.gained or not change.eased else []
    if change.eased:
        regained.append(f"{change.eased} nonlethal")
    return f"healed {' and '.join(regained)}"


def _change_line(how: How, change: HitPointChange, *, with_health: bool) -> str:
    by = f" (by {change.by})" if change.by else ""
    if how is How.SET:
        if with_health:
            return f"{change.who} is now {change.health}{by}."
        return f"{change.who} had their hit points set{by}: {change.health}."
    outcome = " and went down" if change.felled else " and is stable" if change.steadied else ""
    return f"{change.who} {_deed_words(how, change)}{f': {change.health}' if with_health else outcome}{by}."


@shows(HitPointsChanged)
def _hit_points_changed(event: HitPointsChanged, style: CardStyle) -> Reply:
    lines = [_change_line(event.how, change, with_health=True) for change in event.changes]
    npcs = [change for change in event.changes if change.who.user_id is None]
    # Anyone can open a public command and read the number that was typed in it.
    private = event.how is How.SET and bool(npcs)
    reply = said("\n".join([*lines, left_out_words(event.left_out)]).strip(), private=private)
    if npcs and event.how in (How.HEAL, How.TEMPORARY) and not event.is_secret:
        what = "hit point" if event.how is How.HEAL else "temporary hit point"
        gains = [f"{change.who} gained {count(change.gained, what)}." for change in npcs]
        reply.aside = said("\n".join(gains), private=True)
    return reply


@tells(HitPointsChanged)
def _hit_points_told(event: HitPointsChanged) -> str:
    return "\n".join(_change_line(event.how, change, with_health=False) for change in event.changes)
