"""The preview of an import, and what came in."""

from bot.game.campaign.export_format import Summary
from bot.game.campaign.holdings import Holdings
from bot.game.campaign.importing import Imported, Upload
from bot.store.prompts import Prompt
from bot.ui.campaign.house_rules import rule_lines
from bot.ui.campaign.linking import channels_words
from bot.ui.look import Look
from bot.ui.reply import DANGER, RED, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap


def _contents_words(summary: Summary) -> str:
    return (
        f"characters {summary.characters:,}, weapons {summary.weapons:,}, "
        f"saved NPCs {summary.npcs:,}, history entries {summary.history:,}"
    )


def holdings_words(holdings: Holdings) -> str:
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
def _preview(prompt: Prompt[Upload], look: Look) -> Reply:
    file = prompt.state
    assert file.replaces, "a preview is worked out afresh before it is shown"
    lines = [
        f"The file holds: {_contents_words(file.summary)}.",
        *rule_lines(file.summary.settings),
        "",
        f"It **replaces** everything here but the GMs: {holdings_words(file.replaces)}, the house rules "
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
