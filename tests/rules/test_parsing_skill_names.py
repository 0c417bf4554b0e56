"""What a check is made with, typed alone or beside its DC."""

import pytest

from bot.rules.characters import ABILITIES, Sheet
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.dc import find_dc, read_dc, using_in_dc
from bot.rules.parsing.skill_names import read_using
from bot.rules.skills import key_ability

NAMES = [
    *Sheet().bonuses,
    *("Intimidate", "Concentration", "Spot", "Knowledge (arcana)", "Knowledge (law)", "Fortune telling"),
]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *[("int", "Intelligence"), ("Con.", "Constitution"), ("inti", "Intimidate"), ("wil", "Will")],
        *[("Will save", "Will"), ("Fort save", "Fortitude"), ("Reflex saving throw", "Reflex")],
        *[("Spot check", "Spot"), ("a Spot skill check", "Spot")],
        *[(text, "Knowledge (arcana)") for text in ("knowledge arcana", "know arc", "Knowledge: arcana")],
        *[(text, None) for text in ("in", "Sopt", "save", "", "Knowledge (history)")],
    ],
)
def test_using(text, name):
    assert read_using(text, NAMES) == name


def test_several_skills_fit():
    with pytest.raises(Ambiguous, match=r"arcana.*law"):
        read_using("knowledge", NAMES)


@pytest.mark.parametrize(
    ("text", "using"),
    [
        *[("Reflex DC 15", "Reflex"), ("DC 15 Will save", "Will"), ("Fort save (DC 15)", "Fort")],
        *[("DC two pair Spot check", "Spot"), ("Lasso check vs DC15", "Lasso"), ("DC 15, Will", "Will")],
        *[(text, None) for text in ("DC 15", "DC 15 save", "two pair", "DC fifteen", "DC 15 or better")],
    ],
)
def test_a_word_beside_the_dc(text, using):
    assert (read_dc(text), using_in_dc(text)) == (15, using)


@pytest.mark.parametrize(
    "text", ["DC 15 or 20", "DC 15 flush", "DC straight flsh", "Will +2 DC 15", "Will DC"]
)
def test_a_muddled_dc_is_refused(text):
    with pytest.raises(Invalid, match="can't read"):
        read_dc(text)


def test_a_name_before_a_figure_is_not_passed_over():
    assert find_dc("Bandit DC 15") is None
    with pytest.raises(Invalid):
        read_dc("Reflex DC 15", "AC")


def test_key_abilities():
    skills = ("Climb", "move silently", "Concentration", "Knowledge (law)", "Gambling", "Perform (banjo)")
    assert tuple(ABILITIES[key_ability(skill)] for skill in skills) == ABILITIES
    assert key_ability("Craftiness") is key_ability("Lasso") is None
