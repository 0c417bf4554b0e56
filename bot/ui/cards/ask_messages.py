"""The one message that collects everyone's answers to /ask."""

from typing import Any

import discord

from bot.game.cards.asks import Answer, Answered, Ask, Kind
from bot.game.core.events import Who, unmarked
from bot.rules.blackjack import Ending
from bot.rules.checks import best_first
from bot.ui.card_style import CardStyle
from bot.ui.cards.blackjack_messages import save_words
from bot.ui.cards.check_messages import hand_words, idle_words, made_words, sum_words
from bot.ui.fights.harm_words import health_words
from bot.ui.people import left_out_words
from bot.ui.reply import BLUE, GREY, PRIMARY, Reply, button, embed, in_rows
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import fit, safe, sentence, short, signed, small_print

_MOST_BUTTONS = 20  # more appear as these are used


def _outcome(one: Answer) -> str:
    if one.check:
        result = hand_words(one.check)
        if one.check.dc is None and not one.check.natural:
            result += f" (DC {one.check.highest_dc})"
    elif one.save:
        score = "bust, 0" if one.save.ending is Ending.BUST else str(one.save.score)
        result = f"{score}{signed(one.save.bonus)} = {one.save.result}" if one.save.bonus else score
    else:
        return "to draw"
    if not one.is_settled:
        return f"{result} so far"
    verdict = (
        ""
        if one.success is None or (one.check and one.check.dc is None)
        else ": passes"
        if one.success
        else ": fails"
    )
    harm = f", takes {one.wound.amount}{health_words(one.wound)}" if one.wound else ""
    return result + verdict + harm


def _merit(one: Answer) -> tuple[int, ...]:
    """A sort key: the best first, and those yet to finish last."""
    if not one.is_settled:
        return (2,)
    return best_first(one.check) if one.check else (0, -one.save.result if one.save else 0)


def _place(one: Answer, state: Ask) -> str:
    """With no DC, hands are ranked. Those that tie share a place."""
    if state.dc is not None or not one.is_settled or len(state.answers) < 2:
        return ""
    merit = _merit(one)
    place = 1 + sum(_merit(other) < merit for other in state.answers)
    return f"{place}{'th' if place // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')} "


def _working(state: Ask) -> list[str]:
    """For those whose bonus is more than one figure off the sheet."""
    sums: dict[str, list[str]] = {}
    for one in state.answers:
        if any(term.name not in (state.using, "bonus") for term in one.bonus.terms):
            idle = idle_words(one.bonus) if state.kind is Kind.CHECK else ""
            sums.setdefault(sum_words(one.bonus) + f" ({idle})" * bool(idle), []).append(safe(one.name))
    return [line for words, names in sums.items() for line in small_print(f"{', '.join(names)}: {words}")]


def _line(one: Answer, style: CardStyle, with_cards: bool, name_length: int) -> str:
    drawn = one.check or one.save
    # Whoever is deciding to hit or stand must see their cards, however large the crowd.
    cards = f"{style.cards(drawn.cards)} " if drawn and (with_cards or not one.is_settled) else ""
    bonus = f" ({signed(one.bonus.total)})" if one.bonus.total and not one.save else ""
    return (
        f"**{short(one.name, name_length)}**{bonus}{' (by a GM)' if one.by_gm else ''} {cards}{_outcome(one)}"
    )


def _buttons(state: Ask) -> list[discord.ui.Button[Any]]:
    buttons = []
    for seat, one in enumerate(state.answers):
        if one.hand_id:
            buttons.append(button(f"Hit: {one.name}", Tap.HIT.id(one.hand_id, one.step), PRIMARY))
            buttons.append(button(f"Stand: {one.name}", Tap.STAND.id(one.hand_id, one.step)))
        elif not one.is_settled:
            buttons.append(button(one.name, Tap.ANSWER.id(state.id, seat), PRIMARY))
    return buttons[:_MOST_BUTTONS]


@shows(Ask)
def ask(state: Ask, style: CardStyle) -> Reply:
    waiting = len(state.waiting)
    head = []
    if state.damage is not None:
        head.append(
            f"{state.damage} damage to those who fail, {'none' if state.spared else 'half'} to the rest"
        )
    head += [safe(unmarked(left_out_words(state.left_out))[0])] if state.left_out else []
    if state.using and any(one.bonus.unknown_skill for one in state.answers):
        head += small_print(f"{safe(state.using)} is no skill I know, so it is +0 unless it is on the sheet")
    if state.dc is None:
        in_order = sorted(state.answers, key=_merit)
        crowded = sorted(in_order, key=lambda one: one.is_settled)
    else:
        in_order = list(state.answers)
        crowded = sorted(in_order, key=lambda one: (one.is_settled, one.user_id is None))
    places = {id(one): _place(one, state) for one in in_order}
    working = _working(state)
    layouts = [(in_order, True, 50, working), (crowded, False, 50, working)]
    layouts += [(crowded, False, length, []) for length in (50, 24, 12)]
    versions = (
        head + [places[id(one)] + _line(one, style, cards, length) for one in answers] + foot
        for answers, cards, length, foot in layouts
    )
    title = sentence(subject_of(state))
    if waiting:
        title += f": waiting for {waiting}"
    elif state.dc:
        title += f": {sum(bool(one.success) for one in state.answers)} of {len(state.answers)} pass"
    reply = Reply([embed(title, fit(versions), author=state.label, colour=BLUE if waiting else GREY)])
    reply.revealable = reply.stands_alone = True
    if waiting:
        reply.rows = [
            *in_rows(_buttons(state)),
            [button("GM: draw for the rest", Tap.ANSWER_REST.id(state.id))],
        ]
    return reply


@shows(Answered)
def _answered(event: Answered, style: CardStyle) -> Reply:
    return ask(event.ask, style)


def subject_of(state: Ask) -> str:
    """Such as "a DC 15 Reflex save"."""
    words = [
        f"DC {state.dc}" if state.dc else None,
        state.using,
        "check" if state.kind is Kind.CHECK else "save",
    ]
    subject = " ".join(filter(None, words))
    return f"{'an' if subject[0] in 'AEIOU' else 'a'} {subject}"


@tells(Answered)
def _told(event: Answered) -> str:
    subject = subject_of(event.ask)
    lines = [f"{event.by} asked for {subject}." if event.is_call else f"For {subject}:"]
    for one in event.drawn:
        if one.check:
            verdict = "drew" if event.ask.dc is None else "passed with" if one.success else "failed with"
            did = f"{verdict} {made_words(one.check)}"
        else:
            did = save_words(one.save) if one.save else ""
        harm = f"; {one.wound.amount} damage{', and went down' * one.wound.felled}" if one.wound else ""
        lines.append(f"{Who(one.name, one.user_id)}{f' (by {event.by})' * one.by_gm} {did}{harm}.")
    return " ".join(lines)
