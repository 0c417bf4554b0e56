"""The tracker, made to fit however crowded the fight is, and the other views of a whole fight."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.fight_views import FightElsewhere, SideName, Squad, SquadUnit, Tracker, TrackerRow
from bot.rules.fights.sides import SideKind
from bot.rules.hands import RANK_NAMES, best_hand
from bot.ui.card_style import CardStyle, card_text
from bot.ui.creatures.npc_messages import figures_words
from bot.ui.reply import GOLD, PRIMARY, Reply, button, embed, in_rows, menu
from bot.ui.results import shows
from bot.ui.taps import DelayTap, SquadTap, Tap
from bot.ui.text import ROOM, clip, count, fit, safe, short

# Discord stops drawing a text's markup somewhere past this many pieces, and shows the rest raw.
MOST_MARKUP = 100
# How long names and the list of conditions may be, as the fight gets more crowded.
_SQUEEZES = ((50, 400), (30, 60), (18, 24), (11, 0), (6, 0))


class _Cards(Enum):
    AS_AT_THE_TABLE = auto()
    PLAIN = auto()  # text, with no markup
    NONE = auto()


@dataclass(frozen=True)
class _Layout:
    cards: _Cards
    bold: bool
    name_length: int
    condition_length: int


def markup_in(text: str) -> int:
    """Count the emoji, escaped characters, and bold or struck spans."""
    bare, pieces = re.subn(r"\\.|<:\w+:\d+>", "", text)
    return pieces + (bare.count("**") + bare.count("~~")) // 2


def fit_markup(versions: Iterable[list[str]], room: int = ROOM) -> str:
    """Fit text as `fit` does, passing over any version with too much markup unless it is the last."""

    def lean() -> Iterator[list[str]]:
        lines: list[str] = []
        for lines in versions:
            if markup_in("\n".join(lines)) < MOST_MARKUP:
                yield lines
        yield lines

    return fit(lean(), room)


def _line(row: TrackerRow, style: CardStyle, layout: _Layout) -> str:
    name = short(row.name, layout.name_length)
    if row.is_up:
        name = f"▶ **{name}**"
    elif row.is_out or layout.bold:
        name = f"~~{name}~~" if row.is_out else f"**{name}**"
    parts = [name, row.health]
    if row.conditions:
        listed = clip(safe(", ".join(row.conditions)), layout.condition_length or 2)
        parts.append(listed if layout.condition_length else count(len(row.conditions), "condition"))
    marks = {
        "refocused": row.refocused,
        "refocusing": row.refocusing,
        "delaying": row.delaying,
        "stepping in": row.stepping_in,
    }
    line, hand = " · ".join([*parts, *(mark for mark, applies in marks.items() if applies)]), row.hand
    if hand is None:
        return line
    if layout.cards is _Cards.NONE:
        return f"{line} · {RANK_NAMES[hand.rank]}"
    if layout.cards is _Cards.PLAIN:
        cards = " ".join(map(card_text, hand.cards))
    else:
        cards = style.hand(hand.cards, best_hand(hand.cards))
    lowered = f", counts as {RANK_NAMES[hand.rank]}" if hand.rank < hand.dealt_rank else ""
    return f"{line}\n{cards} {RANK_NAMES[hand.dealt_rank]}{lowered}"


def order_text(tracker: Tracker, style: CardStyle, room: int) -> str:
    layouts = [_Layout(_Cards.NONE, bold, *squeeze) for squeeze in _SQUEEZES for bold in (True, False)]
    if tracker.with_cards:
        layouts[:0] = [
            _Layout(_Cards.AS_AT_THE_TABLE, True, *_SQUEEZES[0]),
            *(_Layout(_Cards.PLAIN, bold, *squeeze) for squeeze in _SQUEEZES[:3] for bold in (True, False)),
        ]
    return fit_markup(([_line(row, style, layout) for row in tracker.rows] for layout in layouts), room)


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
    if not tracker.round:
        buttons.append(button("Deal", Tap.DEAL.id(tracker.fight_id)))
    if any(row.delaying for row in tracker.rows):
        buttons.append(button("Step in", DelayTap.STEP_IN.id(tracker.fight_id)))
    if tracker.has_squads:
        buttons.append(button("My squad", SquadTap.MY_SQUAD.id(tracker.fight_id)))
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
    """Tell the GM alone that a hidden NPC's turn has come up."""
    names = ", ".join(short(lurker.name, 24) for lurker in tracker.lurkers if lurker.holding)
    reply = _ambushes(tracker, only_holding=True)
    reply.content = (
        f"Lying in wait, and holding a turn: {clip(names, 1500)}. Attacking reveals them; or just play on."
    )
    return reply


def _ambushes(tracker: Tracker, *, only_holding: bool) -> Reply:
    ready = [lurker for lurker in tracker.lurkers if lurker.targets and (lurker.holding or not only_holding)]
    rows = [
        menu(
            f"{lurker.name} attacks…",
            Tap.AMBUSH.id(tracker.fight_id, lurker.slot),
            lurker.targets[:MAX_OPTIONS],
        )
        for lurker in ready[:_MOST_AMBUSH_MENUS]
    ]
    return Reply(rows=rows, private=True)


def shown(result: Tracker | Sequence[FightElsewhere], style: CardStyle) -> Reply:
    if isinstance(result, Tracker):
        return summary(result, style) if result.round else pinned(result, style)
    lines = [
        f"**{short(fight.name, 40)}**, round {fight.round}: "
        + (f"<#{fight.channel_id}>" if fight.channel_id else "has no thread")
        for fight in result
    ]
    moves = [button(f"Move here: {fight.name}", Tap.MOVE_FIGHT.id(fight.fight_id)) for fight in result]
    return Reply([embed("Fights at this table", fit([lines]))], in_rows(moves), private=True)


def locked(tracker: Tracker, thread_id: int) -> Reply:
    text = f"<#{thread_id}> is locked, but its fight is safe. Unlock the thread, or a GM can move the fight."
    return Reply(content=text, rows=[[button("Move here", Tap.MOVE_FIGHT.id(tracker.fight_id))]])


def put_away(name: str) -> Reply:
    return Reply(content=f"**{safe(name)}** is no longer being fought here.")


def side_words(side: SideName) -> str:
    """Name a side, with the marks of a sentence."""
    if side.kind is SideKind.SQUAD:
        return f"{side.leader}'s squad" if side.leader else "a squad"
    return "the players" if side.kind is SideKind.PLAYERS else "the NPCs"


def _unit_line(unit: SquadUnit, length: int) -> str:
    sheet = unit.creature.sheet
    parts = [f"{sheet.hp_left}/{sheet.full_hp} HP", unit.health]
    if sheet.nonlethal:
        parts.append(f"{sheet.nonlethal} nonlethal")
    state = clip(safe(", ".join([*parts, *unit.conditions])), 4 * length)
    return f"**{short(unit.creature.name, length)}** · {state}"


def _lines(units: Sequence[SquadUnit], length: int) -> list[str]:
    """Return a squad's lines. Units that are alike share one line of figures, under the last of them."""
    figures = [figures_words(unit.creature) for unit in units]
    lines = []
    for unit, own, following in zip(units, figures, [*figures[1:], None], strict=True):
        lines += [_unit_line(unit, length), *([safe(own)] if own != following else [])]
    return lines


@shows(Squad)
def _squad(squad: Squad, style: CardStyle) -> Reply:
    text = fit(_lines(squad.units, length) for length in (50, 12))
    return Reply([embed("Your squad", text, colour=GOLD)], private=True)
