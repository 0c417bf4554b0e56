"""The form for a stat block, and its preview."""

from dataclasses import replace

import discord

from bot.game.core.options import Option
from bot.game.creatures.pasting import Paste
from bot.rules.creatures import Transcript
from bot.rules.parsing.tidying import MAX_NAME
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle
from bot.ui.creatures.stat_block import stat_block
from bot.ui.reply import DANGER, PRIMARY, Reply, Row, button, embed, menu
from bot.ui.results import shows
from bot.ui.taps import PasteTap

FORM_ROOM = 4000  # Discord's limit, past which it drops the rest of a paste
_CUT_SHORT = (
    f"The form holds {FORM_ROOM:,} characters and was full, so the end may be missing. "
    "The command's text option holds 6,000."
)


class _Form(discord.ui.Modal):
    """Its answer is routed by its id, like a tap, so it too outlives a restart."""

    def is_finished(self) -> bool:
        return True

    def ask_name(self, label: str, *, required: bool, default: str | None = None) -> None:
        name: discord.ui.TextInput[_Form] = discord.ui.TextInput(
            custom_id="name", required=required, default=default, max_length=2 * MAX_NAME
        )
        self.add_item(discord.ui.Label(text=label, component=name))


class PasteForm(_Form):
    def __init__(self, name: str | None, *, as_character: bool) -> None:
        title = "Paste a character" if as_character else "Paste an NPC"
        super().__init__(title=title, custom_id=PasteTap.PASTED.id(int(as_character)))
        text: discord.ui.TextInput[PasteForm] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph,
            placeholder="Bandit: hp 11; Init +1; AC 13; Atk revolver +3 ranged (1d8+1)",
            max_length=FORM_ROOM,
        )
        self.add_item(discord.ui.Label(text="The stat block", component=text))
        self.ask_name("A name, if not the block's own", required=False, default=name)


class NameForm(_Form):
    def __init__(self, paste_id: int, step: int) -> None:
        super().__init__(title="Name it", custom_id=PasteTap.NAMED.id(paste_id, step))
        self.ask_name("Its name", required=True)


def cut_short(paste: Paste) -> Paste:
    found = tuple(
        replace(transcript, warnings=(_CUT_SHORT, *transcript.warnings)) for transcript in paste.found
    )
    return replace(paste, found=found)


@shows(Paste)
def preview(prompt: Prompt[Paste], style: CardStyle) -> Reply:
    paste, numbers = prompt.state, (prompt.id, prompt.step)
    discard = button("Discard", PasteTap.DISCARD.id(prompt.id))
    options = [_option(index, transcript) for index, transcript in enumerate(paste.found)]
    rows: list[Row] = []
    if len(options) > 1:
        rows.append(menu("Which creature?", PasteTap.WHICH.id(*numbers), options))
    if paste.chosen is None or (creature := paste.creature) is None:
        text = f"That block has {len(options)} creatures side by side. Pick one. Nothing is saved yet."
        return Reply([embed("Which one?", text)], [*rows, [discard]], private=True)

    account = [*_on_keeping(paste, creature.name), *_account(paste.found[paste.chosen])]
    source = f"Preview of {'a character' if paste.as_character else 'an NPC'} · nothing is saved yet"
    reply = stat_block(creature, style, source=source, account=account, heading="Before you keep it")
    if creature.name and not paste.obstacle:
        keep = button("Keep", PasteTap.KEEP.id(*numbers), DANGER if paste.replaces else PRIMARY)
        buttons = [keep, button("Rename", PasteTap.NAME.id(*numbers))]
    else:
        buttons = [button("Name it", PasteTap.NAME.id(*numbers), PRIMARY)]
    reply.rows = [*rows, [*buttons, discard]]
    return reply


def _option(index: int, transcript: Transcript) -> Option:
    name, sheet = transcript.creature.name or f"Column {index + 1}", transcript.creature.sheet
    return Option(str(index), name, f"{sheet.full_hp} HP, AC {sheet.armour_class}")


def _on_keeping(paste: Paste, name: str) -> list[str]:
    if not name:
        return ["The block has no name. Tap Name it."]
    if paste.obstacle:
        return [paste.obstacle]
    if paste.replaces:
        return [f"Keep replaces the saved NPC {name}."]
    if paste.hides_bestiary:
        return [f"At this table it will be used in place of the bestiary's {name}."]
    return []


def _account(read: Transcript) -> list[str]:
    lines = [
        *(f"Could not read: {text}." for text in read.unread),
        *(f"Warning: {text}" for text in read.warnings),
        *([f"Missing: {'; '.join(read.missing)}."] if read.missing else []),
    ]
    return lines or ["Every figure was read."]
