"""Who regained what from a rest."""

from collections.abc import Sequence

from bot.game.core.events import theirs
from bot.game.creatures.resting import Rested, Sleeper
from bot.rules.characters import Health
from bot.ui.people import names_of
from bot.ui.results import tells
from bot.ui.text import count

_MOST_NAMED = 5


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _gains(one: Sleeper) -> list[str]:
    rest = one.rest
    gains = [f"regained {count(rest.healed, 'hit point')}"] if rest.healed else []
    gains += [f"lost {rest.nonlethal_healed} nonlethal damage"] if rest.nonlethal_healed else []
    lists = {
        "is no longer": rest.ended,
        "reloaded": rest.reloaded,
        "refilled": [f"{term.name} +{term.amount:,}" for term in rest.refilled],
    }
    return gains + [
        f"{verb} {theirs(_some(names), one.who.user_id, stand_in='something')}"
        for verb, names in lists.items()
        if names
    ]


def _line(one: Sleeper) -> str:
    why_not = []
    if one.rest.cannot_heal:
        dying = one.rest.sheet.state is Health.DYING
        why_not = ["can't heal by rest until made stable" if dying else "is past healing"]
    return f"{one.who} ({one.health}) {'; '.join(why_not + _gains(one))}."


@tells(Rested)
def _rested(event: Rested) -> str:
    well = [one for one in event.sleepers if not (_gains(one) or one.rest.cannot_heal)]
    lines = [f"{event.by} called {count(event.days, 'day')} of rest."]
    lines += [f"In a fight, so did not rest: {names_of(event.fighting)}."] if event.fighting else []
    lines += [_line(one) for one in event.sleepers if one not in well]
    lines += [f"Nothing to regain: {names_of([one.who for one in well])}."] if well else []
    return "\n".join(lines)
