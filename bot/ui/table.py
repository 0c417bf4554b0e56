"""A table's GMs, house rules, data and permissions."""

from collections.abc import Mapping, Sequence

from bot.play.confirmations import Question
from bot.play.exporting import Export
from bot.play.gms import Seating
from bot.play.importing import Preview, contents_of
from bot.play.settings import SettingsView
from bot.rules.house import AS_WRITTEN, Dealing, Dice, Doubling, Faces, HouseRules, Rounding, Shuffling
from bot.store.prompts import Prompt
from bot.ui.look import Look
from bot.ui.reply import DANGER, GREEN, RED, Reply, button, embed
from bot.ui.taps import Tap
from bot.ui.text import safe

RULE_WORDS: dict[str, str] = {
    Shuffling.EMPTY: "the deck is shuffled when the pile runs out",
    Shuffling.JOKER: "the deck is also shuffled after an action that showed a joker",
    Shuffling.ALWAYS: "the deck is shuffled before every action but a blackjack hit",
    Rounding.UP: "a DC between two hands rounds up, so 11 needs two pair",
    Rounding.NEAREST: "a DC between two hands goes to the nearer, so 12 needs a pair and 13 two pair",
    Rounding.DOWN: "a DC between two hands rounds down, so 14 needs a pair",
    Dice.WRITTEN: "ranks over and the cap count one die, however many the weapon has",
    Dice.SCALED: "ranks over and the cap count all the weapon's dice",
    Doubling.AFTER_CAP: "a natural 20 doubles damage after the cap",
    Doubling.BEFORE_CAP: "a natural 20 doubles damage, but not past the cap",
    Dealing.KEPT: "initiative hands are kept for the whole fight",
    Dealing.EACH_ROUND: "initiative is dealt again each round",
    Faces.EMOJI: "cards are shown as pictures",
    Faces.TEXT: "cards are shown as text, for screen readers",
}


def _rule_lines(house: HouseRules, changed: tuple[str, ...] = ()) -> list[str]:
    return [
        f"**{name.replace('_', '-')}: {value}**"
        + (" (changed)" if name in changed else (" (default)" if value == vars(AS_WRITTEN)[name] else ""))
        + f" · {RULE_WORDS[value]}"
        for name, value in vars(house).items()
    ]


def settings(view: SettingsView, look: Look) -> Reply:
    title = "House rules changed" if view.changed else "House rules"
    return Reply([embed(title, "\n".join(_rule_lines(view.house, view.changed)))], private=not view.changed)


def seating(seats: Seating, look: Look) -> Reply:
    # Mentions in an embed show names and ping no one.
    names = [f"<@{user}>" for user in seats.gms.users] + [f"<@&{role}>" for role in seats.gms.roles]
    lines = [safe(seats.change) if seats.change else ", ".join(names)]
    lines += ["There is no GM. Whoever runs `/table gm` next is."] if not names else []
    return Reply([embed("This table's GMs", "\n".join(lines))], private=not seats.change)


def question(prompt: Prompt[Question], look: Look) -> Reply:
    row = [button("Delete", Tap.CONFIRM.id(prompt.id), DANGER), button("Cancel", Tap.DECLINE.id(prompt.id))]
    return Reply([embed("Are you sure?", safe(prompt.state.text), colour=RED)], [row], private=True)


def export(file: Export, look: Look) -> Reply:
    text = f"This table, and {file.entries:,} history entries. It holds secrets, so share it with care."
    if not file.complete:
        text += (
            " **Older history did not fit and is left out**; the host's `highcard backup` keeps everything."
        )
    return Reply(content=text, file=(file.filename, file.data), private=True)


def preview(found: Preview, look: Look) -> Reply:
    lines = [
        f"The file holds: {contents_of(found.campaign)}.",
        *_rule_lines(found.campaign.settings),
        "",
        f"It **replaces** everything here but the GMs: characters {found.characters_here:,}, weapons "
        f"{found.weapons_here:,}, the saved NPCs and the history. The deck gets a fresh shuffle.",
    ]
    number = found.upload_id
    row = [button("Import", Tap.IMPORT.id(number), DANGER), button("Cancel", Tap.CANCEL_IMPORT.id(number))]
    return Reply([embed("Import this table?", "\n".join(lines), colour=RED)], [row], private=True)


def doctor(missing: Mapping[str, str], obstacles: Sequence[str] = (), notes: Sequence[str] = ()) -> Reply:
    lines = [f"**{name}**: {needed_for}" for name, needed_for in missing.items()]
    title, colour = "The bot has every permission it needs here", GREEN
    if missing:
        lines.append("\nGrant them to the bot's role in this channel's settings, under Permissions.")
        title, colour = "Missing permissions", RED
    elif obstacles:
        title, colour = "The bot can't post here", RED
    return Reply([embed(title, "\n".join([*lines, *obstacles, *notes]), colour=colour)], private=True)
