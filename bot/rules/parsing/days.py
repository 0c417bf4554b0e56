"""A day in the past, as people name one."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.tidying import normal, quoted

_EXAMPLE = "Try yesterday, Friday, 3 days ago, 20 December or 2026-12-20."
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_AGO = re.compile(r"(?:([0-9]{1,3})|an?|one|last) ?(d|days?|w|weeks?|months?|years?)(?: ago)?")
_DATE_FORMS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def read_day(text: str, today: date) -> date:
    words = normal(text, "A day").removeprefix("since ").strip(". ")
    day = _relative(words, today) or _dated(words, today)
    if day is None and re.fullmatch(r"[0-9]{1,2}[-/.][0-9]{1,2}(?:[-/.][0-9]{2,4})?", words):
        raise Ambiguous(f"{quoted(text)} could have the day or the month first. {_EXAMPLE}")
    if day is None:
        raise Invalid(f"I can't read {quoted(text)} as a day. {_EXAMPLE}")
    if day > today + timedelta(days=1):  # it may be tomorrow already where they live
        raise Invalid(f"{quoted(text)} has not come yet. {_EXAMPLE}")
    return day


def _relative(words: str, today: date) -> date | None:
    """Read "yesterday", "3 days ago" or "Friday". A weekday is the last one before today."""
    if words == "today":
        return today
    if words == "yesterday":
        return today - timedelta(days=1)
    if ago := _AGO.fullmatch(words):
        return today - timedelta(days=int(ago[1] or 1) * _DAYS_IN[ago[2][0]])
    name = words.removeprefix("last ")
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            return today - timedelta(days=(today.weekday() - number - 1) % 7 + 1)
    return None


def _dated(words: str, today: date) -> date | None:
    """Read a calendar date. One with no year is the latest that has come."""
    plain = " ".join(re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b|\bthe\b|[-/.,]", " ", words).split())
    readings = [(plain, form, True) for form in ("%Y %m %d", *_DATE_FORMS)]
    readings += [
        (f"{plain} {year}", form, False) for year in (today.year, today.year - 1) for form in _DATE_FORMS
    ]
    for line, form, has_year in readings:
        with suppress(ValueError):
            day = datetime.strptime(line, form).date()
            if has_year or day <= today + timedelta(days=1):
                return day
    return None
