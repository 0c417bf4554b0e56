"""A blackjack save."""

from bot.game.cards.blackjack_saves import HandStillOpen, SaveReport
from bot.rules.blackjack import MAX_CARDS, Ending, Save
from bot.ui.card_style import CardStyle
from bot.ui.cards.check_messages import lack_words, sum_words
from bot.ui.reply import BLUE, GREEN, PRIMARY, RED, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count, small_print


def _score_words(save: Save) -> str:
    return {
        Ending.BUST: f"Bust at {save.total} scores 0",
        Ending.FIVE_CARDS: "Five cards without a bust score 20",
        Ending.BLACKJACK: "A two-card 21 scores 30",
        Ending.STOOD: f"Stood on {save.total}",
        None: f"Standing now scores {save.total}",
    }[save.ending]


@shows(SaveReport)
def save(report: SaveReport, style: CardStyle) -> Reply:
    hand = report.save
    author = f"{report.credit} · blackjack save"
    sum_of = f"{hand.score} {'−' if hand.bonus < 0 else '+'} {abs(hand.bonus)} = {hand.result}"
    made = _score_words(hand) + (f", for {hand.result} in all" if hand.bonus else "")
    lines = [style.large(hand.cards), made + ("" if hand.dc is None else f", against DC {hand.dc}")]
    lines += small_print(
        f"{sum_words(report.bonus)}: {sum_of}" if report.bonus.terms else "",
        "" if hand.dc is None or hand.success else f"{hand.dc - hand.result} short",
        "" if hand.ending else f"{count(MAX_CARDS - len(hand.cards), 'hit')} left",
    )
    lines += small_print(lack_words(report.bonus))

    if hand.ending is None:
        numbers = (report.hand_id, report.step)
        row = [button("Hit", Tap.HIT.id(*numbers), PRIMARY), button("Stand", Tap.STAND.id(*numbers))]
        return Reply([embed(f"{hand.total}: hit or stand?", "\n".join(lines), author=author)], [row])
    if hand.dc is None:
        title, colour = f"Save of {hand.result}", BLUE
    else:
        title = f"{'Success' if hand.success else 'Failure'}: {hand.result} against DC {hand.dc}"
        colour = GREEN if hand.success else RED
    return Reply([embed(title, "\n".join(lines), author=author, colour=colour)], revealable=True)


@shows(HandStillOpen)
def _still_open(refusal: HandStillOpen, style: CardStyle) -> Reply:
    return save(refusal.hand, style)


def save_words(hand: Save) -> str:
    """Say what a hand came to, for the history, such as "made 17, passing DC 15"."""
    if hand.ending is None:
        return f"holds {hand.total}"
    verdict = "" if hand.dc is None else f", {'passing' if hand.success else 'failing'} DC {hand.dc}"
    return f"{'busted for' if hand.ending is Ending.BUST else 'made'} {hand.result}{verdict}"


@tells(SaveReport)
def _saved(report: SaveReport) -> str:
    return f"{report.credit.marked} {save_words(report.save)} in a blackjack save at {report.bonus.total:+}."
