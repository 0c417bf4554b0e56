"""An opposed check: the call, and then both hands."""

from bot.game.cards.opposed import CalledOff, Challenge, Challenged, Contest
from bot.game.core.actors import Bonus, Credit
from bot.game.core.events import theirs
from bot.game.core.options import as_options
from bot.rules.checks import Opposed
from bot.ui.card_style import CardStyle
from bot.ui.cards.check_messages import draw_words, hand_lines, lack_words, made_words, sum_words, working
from bot.ui.reply import GREY, PRIMARY, Reply, button, embed, menu
from bot.ui.results import shows, tells
from bot.ui.taps import OpposedTap
from bot.ui.text import safe, small_print


@shows(Challenge)
def challenge(state: Challenge, style: CardStyle) -> Reply:
    bonus = state.bonus
    usual, *others = state.offers
    whose = "Their player or a GM" if state.rival.user_id else "A GM"
    who_picks = "Only you see this, so pick" if state.secret else f"{whose} picks"
    lines = [f"{who_picks} what {safe(state.rival.name)} answers with. Nothing is drawn until then."]
    lines += small_print(f"{sum_words(bonus)}: {draw_words(bonus.total)}" if bonus.terms else "")
    lines += small_print(lack_words(bonus))
    title = f"{bonus.using or 'A check'} against {state.rival.name}"
    made = embed(title, "\n".join(lines), author=f"{state.credit} · {state.label or 'opposed check'}")
    buttons = [
        button(usual, OpposedTap.USUAL.id(state.id), PRIMARY),
        button("Other…", OpposedTap.OTHER.id(state.id)),
        button("Decline", OpposedTap.DECLINE.id(state.id)),
    ]
    return Reply(
        [made], [buttons, menu("Or answer with…", OpposedTap.PICKED.id(state.id), as_options(others))]
    )


@shows(Challenged)
def _called(event: Challenged, style: CardStyle) -> Reply:
    reply = challenge(event.challenge, style)
    if event.ping:
        reply.call_on(event.ping, "this is yours to answer.")
    return reply


def _why(result: Opposed) -> str:
    """Say what decided a contest, where the hands' ranks do not show that."""
    first, second = result.first, result.second
    if result.winner is None or first.natural != second.natural or first.rank != second.rank:
        return ""
    if first.hand and second.hand and first.hand.rank != second.hand.rank:
        return "Equal ranks, so the better hand before its penalty wins"
    if first.hand and second.hand and first.hand.values != second.hand.values:
        return "Equal ranks, so the higher cards win"
    return "Equal hands, so the higher modifier wins"


@shows(Contest)
def _contest(event: Contest, style: CardStyle) -> Reply:
    result = event.result
    lines = []
    for credit, bonus, check in zip(event.credits, event.bonuses, (result.first, result.second), strict=True):
        lines.append(f"**{safe(str(credit))}**" + (f" · {safe(bonus.using)}" if bonus.using else ""))
        lines += hand_lines(check, style, against=None)
        lines += small_print(*working(check, bonus, style, margin=False))
        lines += small_print(lack_words(bonus))
    if why := _why(result):
        lines.append(why)
    author = f"{event.credits[0].who} against {event.credits[1].who}"
    if event.label and event.label.user_id:
        author += f" · {event.label.name}"
    if result.winner is None:
        made = embed("A tie", "\n".join(lines), author=author, colour=GREY)
    else:
        made = embed(f"{event.credits[result.winner].who} wins", "\n".join(lines), author=author)
    return Reply([made], revealable=True, stands_alone=True)


def _using(credit: Credit, bonus: Bonus) -> str:
    words = f" ({bonus.using})" if bonus.using else ""
    return theirs(words, credit.by_user_id or credit.user_id, stand_in="") if bonus.unknown_skill else words


@tells(Challenged)
def _challenged(event: Challenged) -> str:
    state = event.challenge
    return f"{state.credit.marked} called a check{_using(state.credit, state.bonus)} against {state.rival}."


@tells(CalledOff)
def _called_off(event: CalledOff) -> str:
    if event.withdrawn:
        return f"{event.challenger} withdrew a check against {event.rival.marked}. Nothing was drawn."
    return f"{event.rival.marked} declined a check against {event.challenger}. Nothing was drawn."


@tells(Contest)
def _contested(event: Contest) -> str:
    result = event.result
    sides = [
        f"{credit.marked}{_using(credit, bonus)} at {bonus.total:+} with {made_words(check)}"
        for credit, bonus, check in zip(
            event.credits, event.bonuses, (result.first, result.second), strict=True
        )
    ]
    if result.winner is None:
        return f"An opposed check was tied: {sides[0]}, and {sides[1]}."
    return f"{sides[result.winner]} won an opposed check against {sides[1 - result.winner]}."
