"""A forecast that follows its precedents must play exactly as one that works every attack out."""

from dataclasses import replace
from random import Random

import pytest

from bot.rules import bestiary
from bot.rules.characters import Sheet
from bot.rules.conditions import EFFECTS
from bot.rules.fights import precedents
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import forecast
from bot.rules.house import RULES, Ammunition, HouseRules
from bot.rules.weapons import FISTS, Blow, Weapon
from tests.rules.arena import ARMS, give, npc, pc

CLAW = Blow("Claw", FISTS.design)
GUN = replace(ARMS["Gatling pistol"], spent=7)  # a burst, and then two single shots


def plays_alike(fight, house, monkeypatch):
    followed = forecast(fight, Random(1), house, fights=12)
    monkeypatch.setattr(precedents, "MAX_PAIRINGS", 0)
    return followed == forecast(fight, Random(1), house, fights=12)


def any_fight(rng):
    everyone = [pc(1), pc(2), pc(3), npc(4), npc(5, slot=4), npc(6, player_user_id=9)]
    sheets = [Sheet(hp=12), Sheet(hp=12, ac=5, dr=2), Sheet((16,) * 6, attack=None, base_attack=6)]
    weapons = rng.sample([*ARMS.values()], 3)
    for one in everyone:
        one.sheet, one.weapon = rng.choice(sheets), rng.choice(weapons)
        if rng.random() < 0.15:
            beast = bestiary.creature(rng.choice(bestiary.names()))
            one.sheet, one.weapon, one.spares = beast.sheet, beast.weapon, beast.spares
        if rng.random() < 0.4:
            give(one, rng.choice(list(EFFECTS)), rng.choice([None, 2]))
    return Fight("F", everyone)


@pytest.mark.parametrize("seed", range(40))
def test_precedents_change_nothing(seed, monkeypatch):
    rng = Random(seed)
    house = HouseRules(**{name: rng.choice(list(rule["meanings"])) for name, rule in RULES.items()})
    assert plays_alike(any_fight(rng), house, monkeypatch)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (FISTS, Weapon("Fists", ARMS["Sabre"].design)),
        (FISTS, replace(FISTS, blows=(CLAW, CLAW))),
        (ARMS["Musket"], replace(ARMS["Musket"], name="Old musket")),
        (GUN, GUN),
    ],
)
def test_attacks_that_differ_in_one_thing_are_kept_apart(one, other, monkeypatch):
    fight = Fight("F", [pc(1, Sheet(hp=30), weapon=one), npc(2, Sheet(hp=30), weapon=other)])
    assert plays_alike(fight, HouseRules(ammunition=Ammunition.COUNTED), monkeypatch)


def test_a_condition_that_wears_off_sets_no_precedent(monkeypatch):
    fight = Fight("F", [give(pc(1, Sheet(attack=4)), "blinded", 1), npc(2)])
    assert plays_alike(fight, HouseRules(), monkeypatch)


def test_few_attacks_are_worked_out(monkeypatch):
    resolve, calls = precedents.resolve, []
    monkeypatch.setattr(precedents, "resolve", lambda *args: calls.append(args) or resolve(*args))
    forecast(Fight("F", [pc(1), pc(2), npc(3), npc(4)]), Random(1), fights=100)
    assert 0 < len(calls) < 50  # of some 3,000
