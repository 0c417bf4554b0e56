"""A counter changed, or looked at."""

from bot.game.core.events import theirs
from bot.game.creatures.counters import Count, Counted, Counts
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet import count_words
from bot.ui.people import left_out_words
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells


def _change(one: Count) -> str:
    before, after = one.before, one.after
    if after is None:
        return f"{one.name} removed" + (f" (it was {count_words(before)})" if before else "")
    notes = [] if before else ["a new counter"]
    if after.refills != bool(before and before.refills):
        notes.append("refills with rest" if after.refills else "no longer refills")
    if one.over:
        notes.append(f"{one.over:,} more did not fit")
    was = f"{count_words(before)} → " if before and count_words(before) != count_words(after) else ""
    return f"{one.name} {was}{count_words(after)}" + (f" ({', '.join(notes)})" if notes else "")


@tells(Counted)
def _counted(event: Counted) -> str:
    def line(one: Count) -> str:
        owners = {one.who.user_id, event.by.user_id}
        if one.who.user_id is None and not event.is_secret:
            return f"{one.who}: {'no change' if one.why_not else 'changed'}."
        if one.why_not:
            return f"No change: {one.who} {theirs(one.why_not, *owners, stand_in='was passed over')}."
        return f"{one.who}: {theirs(_change(one), *owners, stand_in='a counter changed')}."

    for_another = not event.is_secret and any(one.who.user_id != event.by.user_id for one in event.counts)
    closing = [left_out_words(event.left_out), f"By {event.by}." if for_another else ""]
    return "\n".join(filter(None, [*map(line, event.counts), *closing]))


@shows(Counts)
def _counts(view: Counts, style: CardStyle) -> Reply:
    def line(one: Count) -> str:
        if one.after is None:
            return f"{one.who} has no {one.name}. Start it with set."
        return f"{one.who}: {one.name} {count_words(one.after)}{', refills with rest' * one.after.refills}."

    return said("\n".join(map(line, view.counts)), private=True)
