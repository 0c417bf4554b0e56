"""The one message that collects everyone's answers to /ask."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.game.cards.asks import Answer, Answered, Ask, AskKind
from bot.game.core.events import Who, unmarked
from bot.rules.blackjack import Ending
from bot.rules.checks import best_first
from bot.rules.creatures import Tag
from bot.rules.fights.casting import Aftermath
from bot.ui.card_style import CardStyle
from bot.ui.cards.blackjack_messages import save_words
from bot.ui.cards.check_messages import hand_words, idle_words, made_words, sum_words
from bot.ui.fights.harm_words import Taken, health_words
from bot.ui.people import left_out_words
from bot.ui.power_words import aftermath_parts, stake_words
from bot.ui.reply import BLUE, GREY, PRIMARY, Reply, button, embed, in_rows
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import fit, safe, sentence, short, signed, small_print

_MOST_BUTTONS = 20  # more appear as these are used


def _shown_bonus(answer: Answer) -> int:
    """Return the bonus to print. An NPC's is not for the players to see."""
    return answer.bonus.total if answer.user_id else 0


def _outcome(answer: Answer, state: Ask) -> str:
    check, save = answer.check, answer.save
    if check:
        words = hand_words(check)
        if check.dc is None and not check.natural:
            words += f" (DC {check.highest_dc})"
    elif save:
        words = "bust, 0" if save.ending is Ending.BUST else str(save.score)
        if _shown_bonus(answer):
            words += f"{signed(save.bonus)} = {save.result}"
    else:
        return "did not draw" if state.closed else "to draw"
    if not answer.is_settled:
        return f"{words} so far"
    if answer.success is not None and not (check and check.dc is None):
        words += ": passes" if answer.success else ": fails"
    if answer.wound:
        taken = Taken(Tag(answer.name, answer.user_id), answer.wound)
        verb = "is hit for" if taken.is_veiled else "takes"
        words += f", {verb} {taken.amount}{_stopped_words(answer, taken)}{health_words(answer.wound)}"
    if answer.aftermath:
        words += safe("".join(f", {part}" for part in _aftermath_parts(answer, answer.aftermath)))
    return words


def _aftermath_parts(answer: Answer, aftermath: Aftermath) -> list[str]:
    parts = aftermath_parts(Tag(answer.name, answer.user_id), aftermath)
    return [*parts, aftermath.health] if aftermath.harm else parts


def _stopped_words(answer: Answer, taken: Taken) -> str:
    return " (evasion)" if answer.evaded else taken.stopped_words


def _merit(answer: Answer) -> tuple[int, ...]:
    """A sort key: the best first, and those yet to finish last."""
    if not answer.is_settled:
        return (2,)
    return best_first(answer.check) if answer.check else (0, -answer.save.result if answer.save else 0)


def _ordinal(number: int) -> str:
    if number // 10 == 1:
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _place(answer: Answer, state: Ask) -> str:
    """Return "1st " and so on where there is no DC, and hands are ranked. Those that tie share a place."""
    if state.dc is not None or not answer.is_settled or len(state.answers) < 2:
        return ""
    merit = _merit(answer)
    better = sum(_merit(other) < merit for other in state.answers)
    return f"{_ordinal(better + 1)} "


def _working(state: Ask) -> list[str]:
    """Return small print for each bonus that is more than one figure off the sheet, with whose it is."""
    names_by_sum: dict[str, list[str]] = {}
    for answer in state.answers:
        if not answer.user_id or all(term.name in (state.using, "bonus") for term in answer.bonus.terms):
            continue
        words = sum_words(answer.bonus)
        if state.kind is AskKind.CHECK and (idle := idle_words(answer.bonus)):
            words += f" ({idle})"
        names_by_sum.setdefault(words, []).append(safe(answer.name))
    lines = []
    for words, names in names_by_sum.items():
        lines += small_print(f"{', '.join(names)}: {words}")
    return lines


def _line(answer: Answer, state: Ask, style: CardStyle, *, with_cards: bool, name_length: int) -> str:
    parts = [f"**{short(answer.name, name_length)}**"]
    if _shown_bonus(answer) and not answer.save:
        parts.append(f"({signed(answer.bonus.total)})")
    if answer.by_gm:
        parts.append("(by a GM)")
    drawn = answer.check or answer.save
    # Whoever is deciding to hit or stand must see their cards, however large the crowd.
    if drawn and (with_cards or not answer.is_settled):
        parts.append(style.hand(drawn.cards, answer.check.hand if answer.check else None))
    return " ".join([*parts, _outcome(answer, state)])


def _heading(state: Ask) -> list[str]:
    lines = []
    if state.damage is not None:
        rest = "none" if state.spared else "half"
        kind = f"{safe(state.damage_type)} " if state.damage_type else ""
        lines.append(f"{state.damage} {kind}damage to those who fail, {rest} to the rest")
    # An attack's damage differs from one target to the next.
    if state.answers and (threat := state.answers[0].threat) and not threat.power.attack:
        lines.append(safe(stake_words(threat.power)))
    if state.left_out:
        lines.append(safe(unmarked(left_out_words(state.left_out))[0]))
    if state.using and any(answer.bonus.unknown_skill for answer in state.answers):
        lines += small_print(f"{safe(state.using)} is no skill I know, so it is +0 unless it is on the sheet")
    return lines


def _versions(state: Ask, style: CardStyle) -> Iterator[list[str]]:
    """Yield the message's lines in ever shorter forms. In those, whoever has yet to finish comes first."""
    if state.dc is None:
        in_order = sorted(state.answers, key=_merit)
        crowded = sorted(in_order, key=lambda answer: answer.is_settled)
    else:
        in_order = list(state.answers)
        crowded = sorted(in_order, key=lambda answer: (answer.is_settled, answer.user_id is None))

    def lines(answers: list[Answer], *, with_cards: bool, name_length: int) -> list[str]:
        return _heading(state) + [
            _place(answer, state)
            + _line(answer, state, style, with_cards=with_cards, name_length=name_length)
            for answer in answers
        ]

    yield lines(in_order, with_cards=True, name_length=50) + _working(state)
    yield lines(crowded, with_cards=False, name_length=50) + _working(state)
    for name_length in (50, 24, 12):
        yield lines(crowded, with_cards=False, name_length=name_length)


def _buttons(state: Ask) -> list[discord.ui.Button[Any]]:
    buttons = []
    for seat, answer in enumerate(state.answers):
        if answer.hand_id:
            buttons.append(button(f"Hit: {answer.name}", Tap.HIT.id(answer.hand_id, answer.step), PRIMARY))
            buttons.append(button(f"Stand: {answer.name}", Tap.STAND.id(answer.hand_id, answer.step)))
        elif not answer.is_settled:
            buttons.append(button(answer.name, Tap.ANSWER.id(state.id, seat), PRIMARY))
    return buttons[:_MOST_BUTTONS]


@shows(Ask)
def _ask(state: Ask, style: CardStyle) -> Reply:
    waiting = len(state.waiting)
    title = sentence(_subject_of(state))
    if waiting:
        title += f": waiting for {waiting}"
    elif state.closed:
        title += ": closed with its fight"
    elif state.dc:
        passed = [answer for answer in state.answers if answer.success]
        title += f": {len(passed)} of {len(state.answers)} pass"
    made = embed(title, fit(_versions(state, style)), author=state.label, colour=BLUE if waiting else GREY)
    reply = Reply([made], revealable=True, stands_alone=True)
    if waiting:
        the_rest = button("GM: draw for the rest", Tap.ANSWER_REST.id(state.id))
        reply.rows = [*in_rows(_buttons(state)), [the_rest]]
    return reply


@shows(Answered)
def _answered(event: Answered, style: CardStyle) -> Reply:
    return _ask(event.ask, style)


def _subject_of(state: Ask) -> str:
    """Name what is asked for, such as "a DC 15 Reflex save"."""
    words = [
        f"DC {state.dc}" if state.dc else None,
        state.using,
        "check" if state.kind is AskKind.CHECK else "save",
    ]
    subject = " ".join(filter(None, words))
    return f"{'an' if subject[0] in 'AEIOU' else 'a'} {subject}"


def _drawn_words(answer: Answer) -> str:
    if answer.save and not answer.user_id:
        verdict = {None: "", True: ", and passed", False: ", and failed"}[answer.success]
        return (
            "busted" + verdict if answer.save.ending is Ending.BUST else f"held {answer.save.score}{verdict}"
        )
    if answer.check is None:
        return save_words(answer.save) if answer.save else ""
    if answer.check.dc is None:
        return f"drew {made_words(answer.check)}"
    return f"{'passed' if answer.success else 'failed'} with {made_words(answer.check)}"


@tells(Answered)
def _told(event: Answered) -> str:
    subject = _subject_of(event.ask)
    sentences = [f"{event.by} asked for {subject}." if event.is_call else f"For {subject}:"]
    for answer in event.drawn:
        words = str(Who(answer.name, answer.user_id))
        if answer.by_gm:
            words += f" (by {event.by})"
        words += f" {_drawn_words(answer)}"
        if answer.wound:
            taken = Taken(Tag(answer.name, answer.user_id), answer.wound)
            words += f"; {taken.amount} damage{_stopped_words(answer, taken)}"
        if answer.aftermath and answer.aftermath.harm:
            words += f"; {Taken(Tag(answer.name, answer.user_id), answer.aftermath.harm).damage_words}"
        if answer.felled:
            words += ", and went down"
        sentences.append(f"{words}.")
    return " ".join(sentences)
