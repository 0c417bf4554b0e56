"""A secret draw, shown to the table."""

from bot.play.asks import Ask
from bot.play.checks import CheckReport
from bot.play.deck import LooseCards
from bot.play.saves import SaveReport
from bot.play.secrets import Revealed
from bot.play.strikes import Gunfire
from bot.ui import asks, checks, deck, gunfire, saves
from bot.ui.framing import fingerprint_words
from bot.ui.look import Look
from bot.ui.reply import Reply


def revealed(secret: Revealed, look: Look) -> Reply:
    match secret.outcome:
        case CheckReport():
            reply = checks.check(secret.outcome, look)
        case Gunfire():
            reply = gunfire.gunfire(secret.outcome, look)
        case SaveReport():
            reply = saves.save(secret.outcome, look)
        case LooseCards():
            reply = deck.loose(secret.outcome, look)
        case Ask():
            reply = asks.ask(secret.outcome, look)
    shuffles = f" · {fingerprint_words(secret.fingerprints)}" if secret.fingerprints else ""
    reply.embeds[0].set_footer(text=f"Drawn in secret, now revealed{shuffles}")
    return reply
