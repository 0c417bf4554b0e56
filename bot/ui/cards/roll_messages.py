"""A roll of plain dice."""

from bot.game.cards.rolls import Rolled
from bot.game.core.events import theirs
from bot.rules.dice import Throw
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


@shows(Rolled)
def rolled(event: Rolled, style: CardStyle) -> Reply:
    roll = event.roll
    parts = [_share(throw) for throw in roll.throws]
    if roll.bonus:
        parts.append(signed(roll.bonus))
    added = " ".join(f"{part[0]} {part[1:]}" for part in parts).removeprefix("+ ")
    working = small_print(f"{added} = {roll.total}" if added != str(roll.total) else "")
    text = fit(
        [*(f"{throw.pool}: {_faces(throw, dropped)}" for throw in roll.throws), *working]
        for dropped in ("~~{}~~", "({})")
    )
    title = f"{clip(roll.text, _FORMULA_IN_TITLE)} = {roll.total}"
    return Reply([embed(title, text, author=f"{event.credit} · {event.label or 'roll'}")], revealable=True)


@tells(Rolled)
def _told(event: Rolled) -> str:
    roll = event.roll
    about = theirs(f" ({event.label})", event.credit.user_id, stand_in="") if event.label else ""
    faces = "; ".join(_faces(throw, "({})") for throw in roll.throws)
    return f"{event.credit.marked} rolled {roll.total} on {roll.text}{about}: {faces}."
