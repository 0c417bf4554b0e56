"""The reminder to whoever is up, and the wait before it."""

from bot.game.fights.nudges import Nudge, Wait, WaitSet
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells
from bot.ui.text import count, safe


def _wait_words(wait: int) -> str:
    hours, minutes = divmod(wait, 60)
    return " ".join(count(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number)


@tells(WaitSet)
def _setting(wait: Wait | WaitSet) -> str:
    if not wait.minutes:
        return "No one is nudged in this fight."
    return f"Whoever is up is nudged once, after {_wait_words(wait.minutes)} with nothing done."


@shows(Wait)
def _as_it_is(wait: Wait, style: CardStyle) -> Reply:
    example = (
        "/initiative nudge hours:0 turns that off." if wait.minutes else "Try /initiative nudge hours:24."
    )
    return said(f"{_setting(wait)} {example}", private=True)


def reminder(nudge: Nudge) -> Reply:
    text = f"<@{nudge.user_id}>, it is still {safe(nudge.name)}'s turn, after {_wait_words(nudge.minutes)}."
    return Reply(content=text, ping=nudge.user_id)
