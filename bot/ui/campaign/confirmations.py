"""The question before a deletion."""

from bot.game.campaign.confirmations import Question
from bot.store.prompts import Prompt
from bot.ui.campaign.exporting import LEFT_OUT_OF_A_FILE
from bot.ui.campaign.importing import holdings_words
from bot.ui.campaign.linking import channels_words
from bot.ui.look import Look
from bot.ui.reply import DANGER, RED, Reply, button, embed
from bot.ui.results import shows
from bot.ui.taps import Tap
from bot.ui.text import safe_prose


@shows(Question)
def question(prompt: Prompt[Question], look: Look) -> Reply:
    row = [
        button("Delete", Tap.CONFIRM.id(prompt.id, prompt.step), DANGER),
        button("Cancel", Tap.DECLINE.id(prompt.id)),
    ]
    text = safe_prose(prompt.state.text)
    if prompt.state.holdings:
        text += f"\nIt holds: {holdings_words(prompt.state.holdings)}."
    if prompt.state.channels:
        text += f"\nThe whole campaign goes, with the tables of {channels_words(prompt.state.channels)}."
    if prompt.state.holdings:
        text += f"\n**No copy is kept.** To have one, run /table export first. {LEFT_OUT_OF_A_FILE}"
    return Reply([embed("Are you sure?", text, colour=RED)], [row], private=True)
