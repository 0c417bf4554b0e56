"""A roll of plain dice."""

from bot.game.cards.rolls import Rolled
from bot.game.core.events import theirs
from bot.rules.dice import Roll, Throw
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply, embed
from bot.ui.results import shows, tells
from bot.ui.text import clip, fit, signed, small_print

_FORMULA_IN_TITLE = 100  # so that the total is never cut off


def _faces(throw: Throw, dropped: str) -> str:
    """List a throw's faces. `dropped` is the format for one that does not count."""
    return " ".join(dropped.format(face.value) if face.dropped else str(face.value) for face in throw.faces)


def _share(throw: Throw) -> str:
    """Say what a throw adds to the total, such as "−4" or "+11 × 10"."""
    times = throw.pool.times
    subtotal = signed(throw.subtotal if times >= 0 else -throw.subtotal)
    return subtotal if abs(times) == 1 else f"{subtotal} × {abs(times)}"


def _all_faces(roll: Roll, dropped: str) -> str:
    return "; ".join(_faces(throw, dropped) for throw in roll.throws)


def _working(roll: Roll) -> list[str]:
    parts = [_share(throw) for throw in roll.throws]
    if roll.bonus:
        parts.append(signed(roll.bonus))
    added = " ".join(f"{part[0]} {part[1:]}" for part in parts).removeprefix("+ ")
    if roll.divisor > 1:
        dividend = f"({added})" if len(parts) > 1 else added
        return small_print(f"{dividend} ÷ {roll.divisor}, rounded down = {roll.total}")
    return small_print(f"{added} = {roll.total}" if added != str(roll.total) else "")


def _lines(event: Rolled, dropped: str) -> list[str]:
    if event.later_rolls:
        return [
            f"**{roll.total}** from {_all_faces(roll, dropped)}" for roll in (event.roll, *event.later_rolls)
        ]
    throws = [f"{throw.pool}: {_faces(throw, dropped)}" for throw in event.roll.throws]
    return throws + _working(event.roll)


@shows(Rolled)
def rolled(event: Rolled, style: CardStyle) -> Reply:
    formula = clip(event.roll.text, _FORMULA_IN_TITLE)
    if event.later_rolls:
        title = f"{1 + len(event.later_rolls)} rolls of {formula}"
    else:
        title = f"{formula} = {event.roll.total}"
    text = fit(_lines(event, dropped) for dropped in ("~~{}~~", "({})"))
    return Reply([embed(title, text, author=f"{event.credit} · {event.label or 'roll'}")], revealable=True)


@tells(Rolled)
def _told(event: Rolled) -> str:
    rolls = (event.roll, *event.later_rolls)
    about = theirs(f" ({event.label})", event.credit.user_id, stand_in="") if event.label else ""
    totals = ", ".join(str(roll.total) for roll in rolls)
    faces = " / ".join(_all_faces(roll, "({})") for roll in rolls)
    return f"{event.credit.marked} rolled {totals} on {event.roll.text}{about}: {faces}."
