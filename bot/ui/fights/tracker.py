"""The tracker, and the other messages about a whole fight."""

from collections.abc import Sequence

from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.tracker import Elsewhere, Tracker
from bot.ui.card_style import CardStyle
from bot.ui.fights.order import order_text
from bot.ui.reply import GOLD, PRIMARY, Reply, button, embed, in_rows, menu
from bot.ui.results import shows
from bot.ui.taps import DelayTap, SquadTap, Tap
from bot.ui.text import ROOM, clip, fit, safe, short

_MOST_AMBUSH_MENUS = 5


def _body(tracker: Tracker, style: CardStyle, room: int) -> str:
    if not tracker.rows:
        return "Players tap Join. The GM adds NPCs with `/initiative add`, then taps Deal."
    return order_text(tracker, style, room)


def _no_one(tracker: Tracker) -> str:
    return (
        "no one is standing" if all(row.is_out for row in tracker.rows) else "no one is up (/initiative next)"
    )


def summary(tracker: Tracker, style: CardStyle, room: int = ROOM) -> Reply:
    up = tracker.up
    title = (
        f"Round {tracker.round}: " + (f"{up} is up" if up else _no_one(tracker))
        if tracker.round
        else "Waiting for the deal"
    )
    author = tracker.name + (" · GM's view" if tracker.for_gm else "")
    return Reply([embed(title, _body(tracker, style, room), author=author, colour=GOLD)])


def pinned(tracker: Tracker, style: CardStyle, room: int = ROOM) -> Reply:
    reply = summary(tracker, style, room)
    buttons = [button("Join", Tap.JOIN.id(tracker.fight_id), PRIMARY)]
    buttons += [button("Deal", Tap.DEAL.id(tracker.fight_id))] if not tracker.round else []
    if any(row.delaying for row in tracker.rows):
        buttons.append(button("Step in", DelayTap.STEP_IN.id(tracker.fight_id)))
    buttons += [button("My squad", SquadTap.MY_SQUAD.id(tracker.fight_id))] if tracker.has_squads else []
    reply.rows = [[*buttons, button("GM view", Tap.GM_VIEW.id(tracker.fight_id))]]
    return reply


def gm_view(tracker: Tracker, style: CardStyle) -> Reply:
    reply = summary(tracker, style)
    reply.private = True
    reply.rows = _ambushes(tracker, only_holding=False).rows
    return reply


@shows(Tracker)
def _as_asked_for(tracker: Tracker, style: CardStyle) -> Reply:
    return gm_view(tracker, style) if tracker.for_gm else summary(tracker, style)


def cue(tracker: Tracker) -> Reply:
    """Tells the GM, alone, that a hidden NPC's turn has come up."""
    names = ", ".join(short(one.name, 24) for one in tracker.lurkers if one.holding)
    reply = _ambushes(tracker, only_holding=True)
    reply.content = (
        f"Lying in wait, and holding a turn: {clip(names, 1500)}. Attacking reveals them; or just play on."
    )
    return reply


def _ambushes(tracker: Tracker, *, only_holding: bool) -> Reply:
    ready = [one for one in tracker.lurkers if one.targets and (one.holding or not only_holding)]
    rows = [
        menu(f"{one.name} attacks…", Tap.AMBUSH.id(tracker.fight_id, one.slot), one.targets[:MAX_OPTIONS])
        for one in ready[:_MOST_AMBUSH_MENUS]
    ]
    return Reply(rows=rows, private=True)


def shown(result: Tracker | Sequence[Elsewhere], style: CardStyle) -> Reply:
    if isinstance(result, Tracker):
        return summary(result, style) if result.round else pinned(result, style)
    lines = [
        f"**{short(one.name, 40)}**, round {one.round}: "
        + (f"<#{one.channel_id}>" if one.channel_id else "has no thread")
        for one in result
    ]
    moves = [button(f"Move here: {one.name}", Tap.MOVE_FIGHT.id(one.fight_id)) for one in result]
    return Reply([embed("Fights at this table", fit([lines]))], in_rows(moves), private=True)


def locked(tracker: Tracker, thread_id: int) -> Reply:
    text = f"<#{thread_id}> is locked, but its fight is safe. Unlock the thread, or a GM can move the fight."
    return Reply(content=text, rows=[[button("Move here", Tap.MOVE_FIGHT.id(tracker.fight_id))]])


def put_away(name: str) -> Reply:
    return Reply(content=f"**{safe(name)}** is no longer being fought here.")
