"""A table's house rules."""

from bot.game.campaign.house_rules import RulesChanged, SettingsView
from bot.rules.house import AS_WRITTEN, RULES, HouseRules
from bot.ui.look import Look
from bot.ui.reply import Reply, embed
from bot.ui.results import shows, tells

RULE_WORDS: dict[str, str] = {
    value: words for rule in RULES.values() for value, words in rule["meanings"].items()
}


def rule_lines(house: HouseRules, changed: tuple[str, ...] = ()) -> list[str]:
    return [
        f"**{name.replace('_', '-')}: {value}**"
        + (" (changed)" if name in changed else (" (default)" if value == vars(AS_WRITTEN)[name] else ""))
        + f" · {RULE_WORDS[value]}"
        for name, value in vars(house).items()
    ]


@shows(SettingsView)
def settings(view: SettingsView, look: Look) -> Reply:
    title = "House rules changed" if view.changed else "House rules"
    return Reply([embed(title, "\n".join(rule_lines(view.house, view.changed)))], private=not view.changed)


@tells(RulesChanged)
def _changed(event: RulesChanged) -> str:
    listed = ", ".join(f"{name.replace('_', '-')} to {value}" for name, value in event.values.items())
    return f"{event.by} set {listed}."
