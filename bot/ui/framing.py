"""What goes round every result: the deck's footer, shuffles, the Reveal button, and the turn controls."""

from collections import Counter
from collections.abc import Sequence

from bot.game.action import Done
from bot.game.core.dealer import Dealt
from bot.game.core.events import DrawEvent
from bot.game.unattended import PromptDisplay
from bot.rules.deck import Reason
from bot.rules.errors import Refusal
from bot.ui.card_style import CardStyle
from bot.ui.fights import turn_controls
from bot.ui.reply import Reply, button
from bot.ui.results import has_message, message_for
from bot.ui.taps import CheckTap, Tap
from bot.ui.text import clip, count, safe_prose

_REASONS = {
    Reason.NEW: "a new deck",
    Reason.EMPTY: "the pile ran out",
    Reason.JOKER: "a joker showed (house rule)",
    Reason.ALWAYS: "before every action (house rule)",
    Reason.ASKED: "on request",
    Reason.RESTORED: "the bot was restored from a backup, and later play is lost",
}
_MOST_FINGERPRINTS = 2
TAKEN_BACK = "Taken back by /undo."


def refusal(error: Refusal, style: CardStyle) -> Reply:
    """Word a refusal. Some also show a way on, such as the hand that must be finished first."""
    reply = message_for(error, style) if has_message(error) else Reply()
    reply.content = clip(safe_prose(str(error)), 2000)
    reply.private = True
    return reply


def redrawn(prompt: PromptDisplay, style: CardStyle) -> Reply:
    """Draw a prompt's message afresh, after something done elsewhere has changed it."""
    reply = message_for(prompt.view, style)
    if prompt.dealt:
        _stamp(reply, prompt.dealt)
    return reply


def fault(reference: str) -> Reply:
    text = f"Something went wrong in the bot. /history show has all that was saved. Reference: {reference}"
    return Reply(content=text, private=True)


def fingerprint_words(fingerprints: Sequence[str]) -> str:
    """Name the shuffles that were drawn from. Of many, only the last can still vouch for a later draw."""
    if len(fingerprints) > _MOST_FINGERPRINTS:
        return f"shuffle {fingerprints[-1]} · after {count(len(fingerprints) - 1, 'other')}"
    return "shuffle " + " → ".join(fingerprints)


def _stamp(reply: Reply, dealt: Dealt) -> None:
    """Add the deck's footer, and a line for any shuffle, to a reply's first embed."""
    first = reply.embeds[0]
    deck = "Secret, from its own deck" if dealt.secret else f"{count(dealt.cards_left, 'card')} left"
    first.set_footer(text=f"{deck} · {fingerprint_words(dealt.fingerprints)}")
    if dealt.shuffled and not dealt.secret:
        reasons = [
            f"{_REASONS[reason]} (×{times})" if times > 1 else _REASONS[reason]
            for reason, times in Counter(dealt.shuffled).items()
        ]
        first.description = f"{first.description or ''}\n-# 🔀 Shuffled: {'; '.join(reasons)}.".strip()


def frame(reply: Reply, done: Done[object], page: int = 0) -> list[Reply]:
    """Return the messages to send for a result.

    The turn's controls get a message of their own if the reply is private, or may be edited later.
    """
    reply.private |= done.secret
    if reply.revealable and done.reveal_id:
        reply.rows.append([button("Reveal", Tap.REVEAL.id(done.reveal_id))])
    # A revealed check is in a later entry than its own, so only a fresh one can be repeated.
    if reply.repeatable and done.entry_id and not reply.private and isinstance(done.result, DrawEvent):
        reply.rows.append([button("Again", CheckTap.AGAIN.id(done.entry_id))])
    replies = [reply]
    if done.turn:
        if reply.private or reply.rows or reply.stands_alone:
            replies.append(Reply())
        turn_controls.add_to(replies[-1], done.turn, page)
    if done.dealt:
        _stamp(replies[-1] if reply.private else reply, done.dealt)
    return replies
