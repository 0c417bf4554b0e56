"""What /undo did, or why it did nothing."""

from bot.game.core.undo import NotUndone, Undone
from bot.store.steps import Bar
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells
from bot.ui.text import clip, safe

_BARS = {
    Bar.CARDS: "it only drew or showed cards or dice",
    Bar.CONFIRMED: "it was confirmed first",
    Bar.UNRECORDED: "it was played before the bot's upgrade, and too little of it was kept",
}


@tells(Undone)
def _told(event: Undone) -> str:
    words = f"Undone: {event.sentence}"
    return f"{words} Its cards stay spent." if event.drew_cards else words


@shows(Undone)
def _undone(event: Undone, style: CardStyle) -> Reply:
    # On lines of their own, the later parts of an action would read as things that this undo did.
    taken_back = " ".join(_told(event).splitlines())
    lines = [taken_back, *(f"{who} is now {health}." for who, health in event.standing)]
    if event.no_one_is_up:
        lines.append("No one is up. /initiative next goes on.")
    return said("\n".join(lines))


@shows(NotUndone)
def _refused(result: NotUndone, style: CardStyle) -> Reply:
    why = _BARS[result.bar] if result.bar else "a later action changed the same figure"
    lines = [f"That can't be undone, because {why}: {clip(safe(result.entry.summary), 600)}"]
    if result.later:
        lines.append(f"The later action: {clip(safe(result.later.summary), 600)}")
    if result.elsewhere:
        lines.append(f"Use /undo in <#{result.elsewhere}> first.")
    if result.has_earlier:
        lines.append("Use /undo again for whatever came before it.")
    return Reply(content="\n".join(lines), private=True)
