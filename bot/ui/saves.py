"""A blackjack save."""

from bot.play.saves import SaveReport
from bot.rules.blackjack import MAX_CARDS, Ending, Save
from bot.ui.checks import sum_words
from bot.ui.look import Look
from bot.ui.reply import BLUE, GREEN, PRIMARY, RED, Reply, button, embed
from bot.ui.taps import Tap
from bot.ui.text import count, signed


def _score_words(save: Save) -> str:
    return {
        Ending.BUST: f"Bust at {save.total} scores 0",
        Ending.FIVE_CARDS: "Five cards without a bust score 20",
        Ending.BLACKJACK: "A two-card 21 scores 30",
        Ending.STOOD: f"Stood on {save.total}",
        None: f"Standing now scores {save.total}",
    }[save.ending]


def save(report: SaveReport, look: Look) -> Reply:
    hand, author = report.save, f"{report.credit} · blackjack save"
    lines = [look.cards(hand.cards), _score_words(hand)]
    if report.bonus.terms:
        sign = signed(hand.bonus)[0]
        lines.append(f"{sum_words(report.bonus)}: {hand.score} {sign} {abs(hand.bonus)} = {hand.result}")
    if hand.dc is not None:
        margin = "enough" if hand.success else f"{hand.dc - hand.result} short"
        lines.append(f"{'Needed' if hand.ending else 'Needs'} {hand.dc}: {margin}")

    if hand.ending is None:
        lines.append(f"{count(MAX_CARDS - len(hand.cards), 'hit')} left")
        numbers = (report.hand_id, report.step)
        row = [button("Hit", Tap.HIT.id(*numbers), PRIMARY), button("Stand", Tap.STAND.id(*numbers))]
        return Reply([embed(f"{hand.total}: hit or stand?", "\n".join(lines), author=author)], [row])
    if hand.dc is None:
        title, colour = f"Save of {hand.result}", BLUE
    else:
        title = f"{'Success' if hand.success else 'Failure'}: {hand.result} against DC {hand.dc}"
        colour = GREEN if hand.success else RED
    return Reply([embed(title, "\n".join(lines), author=author, colour=colour)], revealable=True)
