"""Python before 3.11.5 matches a possessive group wrongly (CPython issues 100061 and 106052).

An atomic group around the repeat means the same, and is safe. So is a possessive repeat of one character.
"""

import ast
import re
from pathlib import Path

import pytest

from bot.rules.damage import DamageLine
from bot.rules.errors import Invalid
from bot.rules.parsing.weapon_lines import read_weapon_line

ROOT = Path(__file__).parents[2]
FOLDERS = ("benchmarks", "bot", "cogs", "scripts", "standin", "tests")
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{\d*,?\d*\})\+")


def strings_in(source):
    """Yield each string literal with its line. Whatever an f-string fills in counts as a group."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            parts = [part.value if isinstance(part, ast.Constant) else "()" for part in node.values]
            yield node.lineno, "".join(parts)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.lineno, node.value


def lines_with_possessive_groups(source):
    return sorted({line for line, text in strings_in(source) if POSSESSIVE_GROUP.search(text)})


def test_no_pattern_has_a_possessive_group():
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    assert ROOT / "bot/rules/parsing/damage_text.py" in paths
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        for line in lines_with_possessive_groups(path.read_text("utf-8"))
    ]
    assert found == [], "Put the repeat in an atomic group: (?>(?:...)*)"


@pytest.mark.parametrize("repeat", ["*", "+", "?", "{2,}", "{1,3}"])
def test_the_search_tells_a_possessive_group_from_its_safe_forms(repeat):
    for unsafe in ('r"(?:ab)REPEAT+"', 'rf"{GROUP}REPEAT+"', 'r"(?:ab)" r"REPEAT+"'):
        filled = repeat.replace("{", "{{").replace("}", "}}") if unsafe.startswith("rf") else repeat
        assert lines_with_possessive_groups(unsafe.replace("REPEAT", filled)) == [1]
    for safe in ('r"(?>(?:ab)REPEAT)"', r'r"\dREPEAT+"', r'r"\)REPEAT+"'):
        assert lines_with_possessive_groups(safe.replace("REPEAT", repeat)) == []


def test_a_threat_range_after_a_rider_counts():
    weapon = read_weapon_line("rapier +7 (1d6+2 plus poison/18-20)")
    assert (weapon.damage, weapon.note) == (DamageLine(1, 6, 2, 18, 2), "poison")


def test_a_run_of_bonuses_that_breaks_off_is_refused():
    with pytest.raises(Invalid, match="bonus is missing after the slash"):
        read_weapon_line("Sword +5/+ melee (1d8)")
