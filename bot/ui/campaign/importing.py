"""The preview of an import, and what came in."""

from bot.game.campaign.export_format import Campaign, Contents, Summary
from bot.game.campaign.importing import Imported, Preview
from bot.ui.campaign.house_rules import rule_lines
from bot.ui.campaign.linking import channels_words
from bot.ui.look import Look
from bot.ui.reply import DANGER, RED, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap


def _summary_of(campaign: Campaign | Summary) -> Summary:
    return campaign if isinstance(campaign, Summary) else Contents.of(campaign).summary


def contents_of(campaign: Campaign | Summary) -> str:
    held = _summary_of(campaign)
    return (
        f"characters {held.characters:,}, weapons {held.weapons:,}, "
        f"saved NPCs {held.npcs:,}, history entries {held.history:,}"
    )


@shows(Preview)
def preview(found: Preview, look: Look) -> Reply:
    held = _summary_of(found.campaign)
    lines = [
        f"The file holds: {contents_of(held)}.",
        *rule_lines(found.campaign.settings),
        "",
        f"It **replaces** everything here but the GMs: characters {found.characters_here:,}, weapons "
        f"{found.weapons_here:,}, the saved NPCs and the history. The deck gets a fresh shuffle.",
    ]
    if found.channels:
        lines.append(f"It also replaces them for {channels_words(found.channels)}, which stay linked.")
    if linked := held.from_linked:
        lines.append(
            f"Of its history, {linked:,} came from linked channels. Players see those only while that "
            "channel is linked here and they can read it."
        )
    number = found.upload_id
    row = [button("Import", Tap.IMPORT.id(number), DANGER), button("Cancel", Tap.CANCEL_IMPORT.id(number))]
    return Reply([embed("Import this table?", "\n".join(lines), colour=RED)], [row], private=True)


@tells(Imported)
def _imported(event: Imported) -> str:
    return f"{event.by} imported a table: {contents_of(event.campaign)}."
