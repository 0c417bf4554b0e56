"""A condition put on or taken off."""

from bot.game.creatures.conditions import ConditionChanged
from bot.ui.people import left_out_words, names_of
from bot.ui.results import tells
from bot.ui.text import count


@tells(ConditionChanged)
def _changed(event: ConditionChanged) -> str:
    name, rounds = event.condition.name, event.condition.rounds
    state = (
        f"no longer {name}" if event.removed else name + (f" for {count(rounds, 'round')}" if rounds else "")
    )
    verb = "is" if len(event.bearers) == 1 else "are"
    return f"{names_of(event.bearers)} {verb} {state}. {left_out_words(event.left_out)}".strip()
