"""The form for a stat block, and its preview."""

from dataclasses import replace

from bot.game.core.options import Option
from bot.game.creatures.pasting import Paste
from bot.rules.creatures import Creature, Transcript
from bot.rules.house import Ammunition
from bot.rules.weapon_names import is_uncounted_gun
from bot.rules.weapons import D20Design
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_messages import in_whole
from bot.ui.reply import DANGER, PRIMARY, Reply, Row, button, embed, menu
from bot.ui.results import shows
from bot.ui.taps import PasteTap

_CUT_SHORT = "The last box that you used was full, so the end may be missing. Paste the rest in the next."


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

    read = paste.found[paste.chosen]
    account = [*_on_keeping(paste, creature.name), *(doubts_of(read) or ["Every figure was read."])]
    account += _endless_guns(creature, style)
    source = f"Preview of {'a character' if paste.as_character else 'an NPC'} · nothing is saved yet"
    reply = in_whole(
        creature,
        style,
        byline=source,
        account=account,
        heading="Before you keep it",
        text_only=read.text_only,
    )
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


def doubts_of(read: Transcript) -> list[str]:
    """Return a line for each thing in a pasted block that did not come across as it was printed."""
    lines = [f"Could not read: {text}." for text in read.unread]
    lines += [f"Warning: {text}" for text in read.warnings]
    if read.missing:
        lines.append(f"Missing: {'; '.join(read.missing)}.")
    return lines


def _endless_guns(creature: Creature, style: CardStyle) -> list[str]:
    """Return a line for each gun that would never run out, at a table that counts shots."""
    if style.house.ammunition is Ammunition.FREE:
        return []
    return [
        f"{weapon.name} has no count of shots, so it never runs out. Add one, as in (1d8, 6 shots)."
        for weapon in creature.weapons
        if isinstance(weapon.design, D20Design) and is_uncounted_gun(weapon.name, weapon.design)
    ]
