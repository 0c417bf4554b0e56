"""The messages for exporting and importing a campaign, and the question before any deletion."""

from bot.game.campaign.deletions import DeletionQuestion
from bot.game.campaign.export_format import Summary
from bot.game.campaign.exporting import Export
from bot.game.campaign.holdings import Holdings
from bot.game.campaign.importing import Imported, Upload
from bot.game.campaign.privacy import NotAtHome
from bot.store.prompts import Prompt
from bot.ui.campaign.settings_messages import rule_lines
from bot.ui.card_style import CardStyle
from bot.ui.reply import DANGER, GREY, RED, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import channels_words, safe_prose

_LEFT_OUT_OF_A_FILE = (
    "A file leaves out the GMs, links between channels, fights in progress, open hands and asks, "
    "half-made characters and weapons, and undo."
)


def _entries(number: int) -> str:
    return f"{number:,} history {'entry' if number == 1 else 'entries'}"


@shows(Export)
def _export(file: Export, style: CardStyle) -> Reply:
    text = f"This table, and {_entries(file.entries)}."
    if file.channels:
        text = (
            f"The {'' if file.withheld else 'whole '}campaign, with the history and shuffles of "
            f"{channels_words(file.channels)} too: {_entries(file.entries)}."
        )
    text += f" It holds secrets, so share it with care. {_LEFT_OUT_OF_A_FILE}"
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


def _contents_words(summary: Summary) -> str:
    return (
        f"characters {summary.characters:,}, weapons {summary.weapons:,}, "
        f"saved NPCs {summary.npcs:,}, history entries {summary.history:,}"
    )


def _holdings_words(holdings: Holdings) -> str:
    parts = [
        f"characters {holdings.characters:,}",
        f"weapons {holdings.weapons:,}",
        f"saved NPCs {holdings.npcs:,}",
    ]
    unfinished = {
        "fights": holdings.fights,
        "open hands": holdings.open_hands,
        "open asks": holdings.asks,
        "half-made characters and weapons": holdings.drafts,
    }
    parts += [f"{name} {number:,}" for name, number in unfinished.items() if number]
    return ", ".join(parts)


@shows(Upload)
def _preview(prompt: Prompt[Upload], style: CardStyle) -> Reply:
    file = prompt.state
    assert file.replaces, "a preview is worked out afresh before it is shown"
    lines = [
        f"The file holds: {_contents_words(file.summary)}.",
        *rule_lines(file.summary.settings),
        "",
        f"It **replaces** everything here but the GMs: {_holdings_words(file.replaces)}, the house rules "
        "and the history. The deck gets a fresh shuffle.",
    ]
    if file.channels:
        lines.append(f"It also replaces them for {channels_words(file.channels)}, which stay linked.")
    if file.summary.from_linked:
        lines.append(
            f"Of its history, {file.summary.from_linked:,} came from linked channels. Players see those "
            "only while that channel is linked here and they can read it."
        )
    row = [
        button("Import", Tap.IMPORT.id(prompt.id, prompt.step), DANGER),
        button("Cancel", Tap.CANCEL_IMPORT.id(prompt.id)),
    ]
    return Reply([embed("Import this table?", "\n".join(lines), colour=RED)], [row], private=True)


@tells(Imported)
def _imported(event: Imported) -> str:
    return f"{event.by} imported a table: {_contents_words(event.campaign)}."


@shows(DeletionQuestion)
def _deletion_question(prompt: Prompt[DeletionQuestion], style: CardStyle) -> Reply:
    row = [
        button("Delete", Tap.CONFIRM.id(prompt.id, prompt.step), DANGER),
        button("Cancel", Tap.DECLINE.id(prompt.id)),
    ]
    text = safe_prose(prompt.state.text)
    if prompt.state.holdings:
        text += f"\nIt holds: {_holdings_words(prompt.state.holdings)}."
    if prompt.state.channels:
        text += f"\nThe whole campaign goes, with the tables of {channels_words(prompt.state.channels)}."
    if prompt.state.holdings:
        text += f"\n**No copy is kept.** To have one, run /table export first. {_LEFT_OUT_OF_A_FILE}"
    return Reply([embed("Are you sure?", text, colour=RED)], [row], private=True)


@shows(NotAtHome)
def _not_at_home(refusal: NotAtHome, style: CardStyle) -> Reply:
    return Reply([embed(None, f"Its home is <#{refusal.home_id}>.", colour=GREY)])
