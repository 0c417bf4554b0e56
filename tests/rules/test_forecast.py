"""Forecasts, against duels that can be worked out exactly."""

import re
from dataclasses import asdict, replace
from math import sqrt
from pathlib import Path
from random import Random

import pytest

import bot.rules
from bot.rules.cards import from_codes
from bot.rules.characters import Sheet
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal
from bot.rules.fights.fight import Fight, Mode
from bot.rules.fights.forecast import Danger, Forecaster, forecast
from bot.rules.forge import Stat, forge
from bot.rules.house import Ammunition, Dealing, Dying, HouseRules, Shuffling
from bot.rules.weapons import D20Design, Weapon
from tests.rules.arena import ARMS, begun, give, npc, pc

CANNON = Weapon("Cannon", D20Design(DamageLine(1, 4, 50), shots=1))
HARMLESS = Weapon("Glare", D20Design(None))
ALWAYS = HouseRules(shuffle=Shuffling.ALWAYS)
HIT, FIGHTS = 51 / 54, 1500  # at AC 5, all but the three natural 1s hit
ROOT = Path(__file__).parents[2]


def near(chance):
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / FIGHTS))


def duel(weapon, sheet):
    return begun(pc(1, sheet, weapon=weapon), npc(2, sheet, weapon=weapon))


def test_the_first_to_hit_wins():
    fight = duel(CANNON, Sheet(ac=5))
    before, odds = asdict(fight), forecast(fight, Random(1), ALWAYS, fights=FIGHTS)
    assert odds.wins == near(1 / (2 - HIT)) and odds.rounds == 1 and asdict(fight) == before
    assert odds.fates[0].dead == odds.fates[0].down == pytest.approx(1 - odds.wins)
    fight.last_mode = Mode.SINGLE
    assert forecast(fight, Random(1), ALWAYS, fights=FIGHTS).wins == near(1 - 1 / (2 - HIT))


def test_a_duel_of_natural_20s_with_reloading():
    # Only a natural 20 hits, each shot costs two rounds, and 100 rounds is a draw.
    fight = duel(CANNON, Sheet(ac=100))
    odds = forecast(fight, Random(1), replace(ALWAYS, ammunition=Ammunition.COUNTED), fights=300)
    assert odds.wins == pytest.approx(1 / (2 - 3 / 54), abs=0.1)
    assert 9 <= odds.rounds <= 17  # half are over by the seventh exchange, in round 13


def test_a_duel_of_dice():
    # One die that hits on 5+, a save on 4+, and 1 damage; it never breaks.
    weapon = Weapon("Pistol", forge({Stat.HIT: from_codes("KH")[0]}))
    assert forecast(duel(weapon, Sheet(hp=1)), Random(1), fights=FIGHTS).wins == near(1 / (2 - 1 / 6))


def test_before_the_deal_an_even_duel_is_even():
    fight = Fight("F", [pc(1, Sheet(ac=5), weapon=CANNON), npc(2, Sheet(ac=5), weapon=CANNON)])
    odds = forecast(fight, Random(1), fights=FIGHTS)
    assert odds.wins == near(0.5) and odds.margin == pytest.approx(0.025, abs=0.003)


def test_a_draw_is_played_in_slices():
    forecaster = Forecaster(duel(HARMLESS, Sheet()), Random(1), fights=2)
    assert forecaster.run(10) and forecaster.played == 0
    with pytest.raises(Illegal, match="too long"):
        forecaster.result()
    while forecaster.run(10):
        pass
    odds = forecaster.result()
    assert (odds.fights, odds.draws, odds.rounds, odds.danger) == (2, 1, 100, Danger.DEADLY)


def test_burning_decides_a_fight_on_time():
    fight = begun(pc(1, weapon=HARMLESS), give(npc(2, weapon=HARMLESS), "burning"))
    odds = forecast(fight, Random(1), fights=3)
    assert (odds.wins, odds.rounds, odds.danger) == (1, 4, Danger.TRIVIAL)
    fight.combatants.pop()
    with pytest.raises(Illegal, match="two sides"):
        forecast(fight, Random(1))


@pytest.mark.parametrize("seed", range(25))
def test_any_fight_plays_to_an_end(seed):
    rng = Random(seed)
    house = HouseRules(
        shuffle=rng.choice(list(Shuffling)),
        initiative=rng.choice(list(Dealing)),
        dying=Dying.BLEED,
        ammunition=Ammunition.COUNTED,
    )
    everyone = [pc(1), pc(2), npc(3), npc(4, slot=3), npc(5, hidden=True), npc(6, player_user_id=9)]
    for combatant in everyone:
        combatant.sheet = Sheet(hp=rng.randint(4, 15), base_attack=rng.choice([0, 11]), dr=rng.randint(0, 2))
        combatant.weapon = rng.choice(list(ARMS.values()))
        give(combatant, rng.choice(["burning", "stunned", "prone"]), rng.choice([None, 2]))
    everyone[4].holding = rng.random() < 0.5
    odds = forecast(begun(*everyone), rng, house, fights=8)
    assert odds.draws + sum(side.wins for side in odds.sides) == 1
    assert all(fate.dead <= fate.down for fate in odds.fates)


def test_the_example_in_the_docs(capsys):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)[1]
    exec(code, {})
    assert len(code.splitlines()) <= 10
    assert re.fullmatch(r"full house, nines over fours\nAda wins \d+% ± \d%, .*\n", capsys.readouterr().out)


def test_every_offered_name_is_there():
    assert all(getattr(bot.rules, name) for name in bot.rules.__all__)


@pytest.mark.parametrize(("shots", "rounds"), [(3, 1), (2, 2)])
def test_a_burst_weapon_fires_bursts_while_it_has_the_shots(shots, rounds):
    # One bullet deals 52, or 104 on a natural 20. Nearly half of all bursts land two or more.
    gun = Weapon("Gun", D20Design(DamageLine(1, 4, 50), burst=True, shots=shots))
    fight = begun(pc(1, weapon=gun), npc(2, Sheet(hp=100, ac=5), weapon=HARMLESS))
    odds = forecast(fight, Random(1), replace(ALWAYS, ammunition=Ammunition.COUNTED), fights=400)
    assert odds.rounds_between[0] == rounds and odds.wins == 1
