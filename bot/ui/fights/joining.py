"""Who joined a fight, left it or came out of hiding."""

from bot.game.fights.joining import Added, CameOut, Joined, Left
from bot.ui.card_style import CardStyle
from bot.ui.creatures.npc_messages import figures_words
from bot.ui.people import names_of
from bot.ui.reply import Reply
from bot.ui.results import said, shows, tells


def _hand_words(hand: str | None) -> str:
    return f" with {hand}" if hand else ""


@tells(Joined)
def _joined(event: Joined) -> str:
    return f"{event.credit.marked} joined the fight{_hand_words(event.hand)}."


@tells(Added)
def arrival_words(event: Added) -> str:
    hidden = ", hidden" if event.is_secret else ""
    squad = f", in {event.player}'s squad" if event.player else ""
    return f"{names_of(event.newcomers)} joined the fight{_hand_words(event.hand)}{hidden}{squad}."


def gm_words(event: Added) -> str:
    counts = event.counts or (1,) * len(event.models)
    notes = [
        f"{f'{count} × ' * (count > 1)}{npc.name}: {figures_words(npc)}"
        for npc, count in zip(event.models, counts, strict=True)
    ]
    notes += event.remarks
    notes += ["Saved for later."] if event.kept else []
    return " ".join([*notes, *(f"The hidden {was} is now {now}." for was, now in event.renamed)])


@shows(Added)
def _added(event: Added, style: CardStyle) -> Reply:
    if event.is_secret:
        return said(f"{arrival_words(event)} {gm_words(event)}")
    # Anyone can open a public command and read the hit points typed in it, so the private reply goes first.
    reply = said(arrival_words(event))
    if event.player:
        reply.ping = event.player.user_id
        reply.content = (
            f"<@{reply.ping}>, these are yours to play. My squad, on the tracker, has their figures."
        )
    reply.aside = said(gm_words(event), private=True)
    return reply


@tells(Left)
def _left(event: Left) -> str:
    return f"{names_of(event.leavers)} left the fight."


@tells(CameOut)
def _came_out(event: CameOut) -> str:
    return f"{names_of(event.shown)} came out of hiding."
