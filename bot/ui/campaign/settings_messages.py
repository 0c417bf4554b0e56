"""The messages about a table's GMs and its house rules."""

from collections.abc import Sequence

from bot.game.campaign.gms import GmList, SeatRequest, SeatsChanged
from bot.game.campaign.house_rules import RulesChanged, SettingsView
from bot.game.core.events import Who, unmarked
from bot.rules.house import AS_WRITTEN, RULES, HouseRules
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle
from bot.ui.reply import PRIMARY, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import safe

_GMS_TITLE = "This table's GMs"
_NO_GM = "There is no GM. `/table gm` takes the seat."


def gms_words(people: Sequence[Who], role_ids: Sequence[int]) -> str:
    # In an embed, a person's mention shows as a bare id to whoever has not met them. A role's never does.
    names = [safe(person.name) for person in people]
    return ", ".join(names + [f"<@&{role_id}>" for role_id in role_ids])


@shows(GmList)
def _listed(gms: GmList, style: CardStyle) -> Reply:
    return Reply([embed(_GMS_TITLE, gms_words(gms.people, gms.roles) or _NO_GM)], private=True)


@shows(SeatRequest)
def _request(prompt: Prompt[SeatRequest], style: CardStyle) -> Reply:
    text = (
        f"**{safe(prompt.state.by.name)}** asks to be the GM. A GM can change or delete anything here, "
        "your characters included.\n"
        "One other player with a character or a weapon here must agree, or someone with Manage Channels."
    )
    agree = button("Agree", Tap.GRANT_SEAT.id(prompt.id), PRIMARY)
    return Reply([embed("This table has no GM", text)], [[agree]])


@tells(SeatsChanged)
def _seats_sentence(event: SeatsChanged) -> str:
    changes = []
    if event.took_seat:
        changes.append(f"{event.by} is now the GM.")
    if event.added:
        changes.append(f"{event.by} made {event.added} a GM.")
    if event.removed:
        changes.append(f"{event.by} removed {event.removed} as a GM.")
    return " ".join(changes)


@shows(SeatsChanged)
def _seats_changed(event: SeatsChanged, style: CardStyle) -> Reply:
    text = safe(unmarked(_seats_sentence(event))[0])
    if event.none_left:
        text += f"\n{_NO_GM}"
    return Reply([embed(_GMS_TITLE, text)])


RULE_WORDS: dict[str, str] = {
    value: words for rule in RULES.values() for value, words in rule["meanings"].items()
}


def rule_lines(house: HouseRules, changed: tuple[str, ...] = ()) -> list[str]:
    """Return a line for each house rule, with its value and what that means."""
    lines = []
    for name, value in vars(house).items():
        mark = ""
        if name in changed:
            mark = " (changed)"
        elif value == getattr(AS_WRITTEN, name):
            mark = " (default)"
        lines.append(f"**{name.replace('_', '-')}: {value}**{mark} · {RULE_WORDS[value]}")
    return lines


@shows(SettingsView)
def _house_rules(view: SettingsView, style: CardStyle) -> Reply:
    title = "House rules changed" if view.changed else "House rules"
    return Reply([embed(title, "\n".join(rule_lines(view.house, view.changed)))], private=not view.changed)


@tells(RulesChanged)
def _changed(event: RulesChanged) -> str:
    listed = ", ".join(f"{name.replace('_', '-')} to {value}" for name, value in event.values.items())
    return f"{event.by} set {listed}."
