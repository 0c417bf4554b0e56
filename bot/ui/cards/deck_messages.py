"""The deck, loose cards, and the proof of a shuffle."""

from bot.game.cards.table_deck import DeckView, DrawnCards, LooseCards, Proof, Shuffled
from bot.game.core.dealer import FINGERPRINT_DIGITS
from bot.game.core.options import Option
from bot.rules.cards import Suit
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply, embed, menu
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import clip, count, fit, safe, short


@shows(DeckView)
def deck(view: DeckView, style: CardStyle) -> Reply:
    lines = [f"**{count(len(view.discards), 'discard')}**" if view.discards else "No discards."]
    for suit in (*Suit, None):
        cards = [card for card in view.discards if card.suit is suit]
        cards.sort(key=lambda card: card.value)
        if cards:
            lines.append(f"{suit.name.title() if suit else 'Jokers'}: {style.cards(cards)}")
    if view.open_hands:
        lines.append("**Open blackjack hands**")
        lines += [f"{short(hand.credit.who, 30)}: {style.cards(hand.save.cards)}" for hand in view.open_hands]
    if view.fingerprint is None:
        lines.append("This deck is shuffled at its first draw, or by `/deck shuffle`.")
    if view.was_restored:
        lines.append("The bot was restored from a backup, so this deck is shuffled at its next draw.")
    reply = Reply([embed(f"{count(view.cards_left, 'card')} left", "\n".join(lines))])
    if view.fingerprint:
        reply.embeds[0].set_footer(text=f"shuffle {view.fingerprint[:FINGERPRINT_DIGITS]}")
    if view.open_hands:
        hands = (
            Option(str(hand.hand_id), hand.credit.who, f"holds {hand.save.total}") for hand in view.open_hands
        )
        reply.rows = [menu("Play out an open hand…", Tap.FINISH_HAND.id(), hands)]
    return reply


@shows(LooseCards)
def loose(report: LooseCards, style: CardStyle) -> Reply:
    title = f"Drew {count(len(report.cards), 'card')}"
    return Reply([embed(title, style.large(report.cards), author=str(report.credit))], revealable=True)


def _draw_line(draw: DrawnCards, summary_length: int) -> str:
    last = draw.first + len(draw.cards) - 1
    where = f"{draw.first}–{last}" if last > draw.first else str(last)
    what = draw.entry.summary.replace("\n", " ") if draw.entry else "(deleted from the history)"
    return f"`{where}: {' '.join(card.code for card in draw.cards)}` {clip(safe(what), summary_length)}"


@shows(Proof)
def proof(found: Proof, style: CardStyle) -> Reply:
    shuffle = found.shuffle
    head = [
        "The salt, then the cards from the top. Run this anywhere:",
        f"```\nprintf '%s' '{shuffle.line}' | sha256sum\n```",
        f"It prints `{shuffle.fingerprint}`, which starts with the digits that were under each result.",
        "**Who drew what**" if found.draws else "No cards were drawn from it.",
    ]
    text = fit(head + [_draw_line(draw, length) for draw in found.draws] for length in (200, 90, 40))
    return Reply([embed(f"Shuffle {shuffle.fingerprint[:FINGERPRINT_DIGITS]}", text)], private=found.private)


@tells(LooseCards)
def _drew(event: LooseCards) -> str:
    return f"{event.credit.marked} drew {count(len(event.cards), 'loose card')}."


@tells(Shuffled)
def _shuffled(event: Shuffled) -> str:
    open_hands = " Open blackjack hands stay out." if event.hands_stay_out else ""
    return f"{event.by} shuffled the deck.{open_hands}"
