"""A campaign as a file, going out."""

from bot.game.campaign.exporting import Export
from bot.ui.campaign.linking import channels_words
from bot.ui.look import Look
from bot.ui.reply import Reply
from bot.ui.results import shows

LEFT_OUT_OF_A_FILE = (
    "A file leaves out the GMs, links between channels, fights in progress, open hands and asks, "
    "half-made characters and weapons, and undo."
)


def _entries(number: int) -> str:
    return f"{number:,} history {'entry' if number == 1 else 'entries'}"


@shows(Export)
def export(file: Export, look: Look) -> Reply:
    text = f"This table, and {_entries(file.entries)}."
    if file.channels:
        text = (
            f"The {'' if file.withheld else 'whole '}campaign, with the history and shuffles of "
            f"{channels_words(file.channels)} too: {_entries(file.entries)}."
        )
    text += f" It holds secrets, so share it with care. {LEFT_OUT_OF_A_FILE}"
    if file.older:
        text += (
            f" **Older history did not fit and is left out**: {_entries(file.older)}, with their shuffles."
        )
    if file.oversized:
        text += f" **Left out as past an import's limits**: {_entries(file.oversized)}."
    if file.withheld:
        text += (
            " **Left out, as you took an empty seat**: earlier secrets, saved NPCs and history of channels"
            " that you can't read. Anyone with Manage Channels can lift that, by naming you with /table gm."
        )
    if not file.complete:
        text += " The host's `highcard backup` keeps everything."
    return Reply(content=text, file=(file.filename, file.data), private=True)
