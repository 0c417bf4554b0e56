"""Hit points, changed by hand."""

from bot.game.creatures.hit_points import Changed, HitPoints
from bot.ui.card_style import CardStyle
from bot.ui.people import left_out_words
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells


def _line(how: str, one: Changed, *, with_health: bool) -> str:
    by = f" (by {one.by})" if one.by else ""
    if how == "set":
        return f"{one.who} {'is now' if with_health else 'was set to'} {one.health}{by}."
    if how != "heal":
        did = f"took {one.amount} {'nonlethal damage' if how == 'nonlethal' else 'damage'}"
    elif one.who.user_id is None:
        did = "healed"  # what an NPC regained would tell the table how much it had lost
    else:
        regained = [str(one.amount)] if one.amount or not one.eased else []
        did = "healed " + " and ".join(regained + ([f"{one.eased} nonlethal"] if one.eased else []))
    outcome = " and went down" if one.felled else " and is stable" if one.steadied else ""
    return f"{one.who} {did}{f': {one.health}' if with_health else outcome}{by}."


@shows(HitPoints)
def _changed(event: HitPoints, style: CardStyle) -> Reply:
    lines = [_line(event.how, one, with_health=True) for one in event.changes]
    # Anyone can open a public command and read the number that was typed in it.
    private = event.how == "set" and any(one.who.user_id is None for one in event.changes)
    return said("\n".join([*lines, left_out_words(event.left_out)]).strip(), private=private)


@tells(HitPoints)
def _told(event: HitPoints) -> str:
    return "\n".join(_line(event.how, one, with_health=False) for one in event.changes)
