"""A character lent, and given back."""

from bot.game.creatures.lending import Lent, Returned
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells


@tells(Lent)
def _lent(event: Lent) -> str:
    return f"{event.by} lent {event.who} to {event.to}{', which ends the earlier loan' * event.was_lent}."


@shows(Lent)
def _lending(event: Lent, style: CardStyle) -> Reply:
    how = (
        f"can switch to {event.who} with /character use" if event.plays_another else f"now plays {event.who}"
    )
    return said(f"{_lent(event)}\n{event.to} {how}. Either player ends the loan with /character reclaim.")


@tells(Returned)
def _returned(event: Returned) -> str:
    if event.by.user_id == event.owner.user_id:
        return f"{event.by} took {event.who} back."
    return f"{event.by} handed {event.who} back to {event.owner}."
