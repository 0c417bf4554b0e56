"""The manual's tables and examples stay in step with the rules."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from bot.rules.cards import DECK
from bot.rules.effects import Does, effect_line
from bot.rules.forge import keyword_of
from bot.rules.hands import RANK_NAMES, rank_of
from bot.rules.house import AS_WRITTEN
from bot.rules.parsing.card_names import read_card
from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.dice_notation import read_dice, split_comment
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS, read_effect
from bot.rules.parsing.power_lines import read_power
from bot.rules.parsing.sheets import read_scores, read_skill_line
from bot.rules.parsing.target_lists import read_armoured, read_unit, split_list
from bot.rules.weapons import BUILT_IN

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"
D20, REFERENCE = MANUAL.with_name("d20.md"), MANUAL.with_name("reference.md")
PAGES = [MANUAL.parent.with_name("README.md"), *MANUAL.parent.glob("*.md")]
READERS = {
    "A card": read_card,
    "A DC or AC": read_dc,
    "Targets with an AC": lambda text: [read_armoured(part) for part in split_list(text)],
    "Targets with a save": lambda text: [read_unit(part) for part in split_list(text)],
    "Scores": read_scores,
    "Skills": read_skill_line,
    "Dice, in `/roll`": lambda text: read_dice(split_comment(text)[0]),
    "The best three of four dice": read_dice,
    "Six separate rolls": read_dice,
}


def table(heading, page=MANUAL):
    """The cells of the table whose heading row starts so."""
    text = page.read_text(encoding="utf-8")
    rows = text[text.index(f"\n| {heading} |") :].strip().split("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def weapon_row(weapon):
    design = weapon.design
    notes = [kind for kind in ("melee", "burst", "blast", "thrown") if getattr(design, kind)]
    if design.to_hit:
        notes.append(f"{design.to_hit:+} to hit")
    if design.reliability:
        notes.append(f"reliability {design.reliability}")
    return [weapon.name, f"`{design.line}`", str(design.shots or ""), ", ".join(notes)]


def test_built_in_weapons():
    assert table("Weapon", D20) == [weapon_row(weapon) for weapon in BUILT_IN]


def test_hands():
    rows = table("Rank")
    assert [name for _, name, _, _ in rows] == list(RANK_NAMES[1:])
    for rank, name, dc, example in rows:
        assert rank_of([read_card(card) for card in example.replace("joker", "LJ").split()]) == int(rank)
        assert read_dc(name) == int(dc)


def test_keywords():
    listed = {read_card(card): keyword for card, keyword, _ in table("Card")}
    assert listed == {card: keyword_of(card) for card in DECK if keyword_of(card)}


def test_house_rules_with_the_default_first():
    expected = []
    for setting in fields(AS_WRITTEN):
        default = getattr(AS_WRITTEN, setting.name)
        expected.append([f"`{setting.name.replace('_', '-')}`", f"`{default}`"])
        expected += [["", f"`{value}`"] for value in setting.type if value is not default]
    assert [row[:2] for row in table("Setting")] == expected


@pytest.mark.parametrize("kind", READERS)
def test_every_typed_example_can_be_read(kind):
    examples = re.findall("`(.+?)`", dict(table("For", REFERENCE))[kind])
    assert examples
    assert all(map(READERS[kind], examples))


def test_built_in_conditions():
    listed = {name: re.findall("`(.+?)`", effect) for name, effect in table("Condition", D20)}
    assert listed == {
        name: [effect_line(condition.effect)] for name, condition in BUILT_IN_CONDITIONS.items()
    }


def test_the_clauses_of_effects_can_be_read_and_show_every_kind():
    examples = [text for clauses, _ in table("Clause", D20) for text in re.findall("`(.+?)`", clauses)]
    assert {clause.does for text in examples for clause in read_effect(text)} == set(Does)


def test_the_players_page_has_the_right_hand_for_each_dc():
    text = MANUAL.with_name("playing.md").read_text("utf-8")
    dcs, hands = (re.search(rf"\| {row} \| (.*) \|", text)[1].split(" | ") for row in ("DC", "You need"))
    assert [read_dc(hand) for hand in hands] == [int(dc) for dc in dcs]


def test_every_example_power_can_be_read():
    """They stand in a block of their own, under "Powers" in a sheet's text, or in a command."""
    texts = [page.read_text("utf-8") for page in PAGES]
    lines = re.search(r"(?s)## Powers.*?```\n(.*?)```", D20.read_text("utf-8"))[1].splitlines()
    for text in texts:
        for block in re.findall(r"(?s)\nPowers\n(.*?)\n\n", text):
            lines += block.splitlines()
        lines += re.findall(r"`(?:/power add (?:as:\w+ )?line:)([^`]+: [^`]+)`", text)
        lines += re.findall(r"`([A-Z][a-z ]+: [^`]+/day)`", text)
    assert len(lines) > 14
    for line in lines:
        assert read_power(line).name == line.partition(":")[0]


def test_each_clause_of_a_power_sets_the_part_that_it_is_listed_under():
    fields_of = {
        "When": {"always", "option", "on_hit"},
        "Whom": {"on_self", "targets", "area"},
        "Attack": {"attack"},
        "Save": {"save"},
        "Outcomes": {"damage", "heals", "temporary_hp", "conditions", "ends", "effect", "note"},
        "Time": {"rounds"},
        "Cost": {"per_day", "counter", "every"},
    }
    shown, part = {part: set() for part in fields_of}, None
    for heading, clauses, _ in table("Part", D20):
        part = heading or part
        outcome = {"Outcomes": ", self", "Save": ", 2d6 cold"}.get(part, ", -1 AC")
        for clause in re.findall("`(.+?)`", clauses):
            power = read_power(f"Example: {clause}{outcome}")
            fields_set = {name for name in fields_of[part] if getattr(power, name)}
            assert fields_set, clause
            shown[part] |= fields_set
    assert shown == fields_of
