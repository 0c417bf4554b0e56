"""Messages for the results that only the released functions give."""

from collections.abc import Sequence

from bot.game.creatures.characters import SheetView
from bot.game.creatures.creation import Draft
from bot.released.results import Seating
from bot.rules.blackjack import Save
from bot.rules.house import AS_WRITTEN
from bot.store.log import Entry
from bot.store.prompts import Prompt
from bot.store.slices import at_once
from bot.ui.campaign.history_files import writing
from bot.ui.cards import blackjack
from bot.ui.look import Look
from bot.ui.reply import Reply, embed
from bot.ui.results import message_for
from bot.ui.text import safe


def making(result: Prompt[Draft] | SheetView, look: Look) -> Reply:
    return message_for(result, look)


def seating(seats: Seating, look: Look) -> Reply:
    names = [f"<@{user}>" for user in seats.gms.users] + [f"<@&{role}>" for role in seats.gms.roles]
    lines = [safe(seats.change) if seats.change else ", ".join(names)]
    lines += [] if names else ["There is no GM. Whoever runs `/table gm` next is."]
    return Reply([embed("This table's GMs", "\n".join(lines))], private=not seats.change)


def save_words(save: Save) -> str:
    return blackjack.save_words(save)


def history_file(newest_first: Sequence[Entry], file_format: str) -> Reply:
    return message_for(at_once(writing(newest_first, file_format)), Look(AS_WRITTEN, {}))
