"""The messages for counters and for a rest."""

from collections.abc import Sequence

from bot.game.core.events import theirs
from bot.game.creatures.counting import CounterChange, CountersChanged, CountersView
from bot.game.creatures.resting import Rested, Sleeper
from bot.rules.characters import Health
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_figures import count_words
from bot.ui.people import left_out_words, names_of
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells
from bot.ui.text import count


def _change(tally: CounterChange) -> str:
    before, after = tally.before, tally.after
    if after is None:
        return f"{tally.name} removed" + (f" (it was {count_words(before)})" if before else "")
    notes = [] if before else ["a new counter"]
    if after.refills != bool(before and before.refills):
        notes.append("refills with rest" if after.refills else "no longer refills")
    if tally.over:
        notes.append(f"{tally.over:,} more did not fit")
    was = f"{count_words(before)} → " if before and count_words(before) != count_words(after) else ""
    return f"{tally.name} {was}{count_words(after)}" + (f" ({', '.join(notes)})" if notes else "")


@tells(CountersChanged)
def _counted(event: CountersChanged) -> str:
    def line(tally: CounterChange) -> str:
        owners = {tally.who.user_id, event.by.user_id}
        if tally.who.user_id is None and not event.is_secret:
            return f"{tally.who}: {'no change' if tally.why_not else 'changed'}."
        if tally.why_not:
            return f"No change: {tally.who} {theirs(tally.why_not, *owners, stand_in='was passed over')}."
        return f"{tally.who}: {theirs(_change(tally), *owners, stand_in='a counter changed')}."

    for_another = not event.is_secret and any(tally.who.user_id != event.by.user_id for tally in event.counts)
    closing = [left_out_words(event.left_out), f"By {event.by}." if for_another else ""]
    return "\n".join(filter(None, [*map(line, event.counts), *closing]))


@shows(CountersView)
def _counts(view: CountersView, style: CardStyle) -> Reply:
    def line(tally: CounterChange) -> str:
        if tally.after is None:
            return f"{tally.who} has no {tally.name}. Start it with set."
        refills = ", refills with rest" if tally.after.refills else ""
        return f"{tally.who}: {tally.name} {count_words(tally.after)}{refills}."

    return said("\n".join(map(line, view.counts)), private=True)


_MOST_NAMED = 5


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _gains(sleeper: Sleeper) -> list[str]:
    rest = sleeper.rest
    gains = [f"regained {count(rest.healed, 'hit point')}"] if rest.healed else []
    if rest.nonlethal_healed:
        gains.append(f"lost {rest.nonlethal_healed} nonlethal damage")
    lists = {
        "is no longer": rest.ended,
        "reloaded": rest.reloaded,
        "refilled": [f"{term.name} +{term.amount:,}" for term in rest.refilled],
    }
    return gains + [
        f"{verb} {theirs(_some(names), sleeper.who.user_id, stand_in='something')}"
        for verb, names in lists.items()
        if names
    ]


def _sleeper_line(sleeper: Sleeper) -> str:
    why_not = []
    if sleeper.rest.cannot_heal:
        dying = sleeper.rest.sheet.state is Health.DYING
        why_not = ["can't heal by rest until made stable" if dying else "is past healing"]
    return f"{sleeper.who} ({sleeper.health}) {'; '.join(why_not + _gains(sleeper))}."


@tells(Rested)
def _rested(event: Rested) -> str:
    well = [sleeper for sleeper in event.sleepers if not (_gains(sleeper) or sleeper.rest.cannot_heal)]
    lines = [f"{event.by} called {count(event.days, 'day')} of rest."]
    if event.fighting:
        lines.append(f"In a fight, so did not rest: {names_of(event.fighting)}.")
    lines += [_sleeper_line(sleeper) for sleeper in event.sleepers if sleeper not in well]
    if well:
        lines.append(f"Nothing to regain: {names_of([sleeper.who for sleeper in well])}.")
    return "\n".join(lines)
