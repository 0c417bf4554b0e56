"""The powers that a forecast uses, and the averages that it chooses them by."""

from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from bot.rules.characters import Counter, Sheet
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.fights.casting import PlayContext, cast
from bot.rules.fights.forecast import Danger, forecast
from bot.rules.house import AS_WRITTEN, Ammunition, HouseRules, Saving
from bot.rules.odds.power_damage import average_power_damage
from bot.rules.parsing.power_lines import read_power
from bot.rules.weapons import D20Design, Weapon
from tests.rules.arena import ARMS, begun, give, npc, pc

HARMLESS = Weapon("Glare", D20Design(None))
SURE_FIVE = Weapon("Swarm", D20Design(DamageLine(1, 2, 4), always_hits=True))


def having(*lines, **figures):
    return Sheet(powers=tuple(map(read_power, lines)), **figures)


def played(sheet, *enemies, weapon=SURE_FIVE, house=AS_WRITTEN, fights=5):
    """Forecast one character, who is up, against NPCs with these sheets who do no harm."""
    npcs = [npc(number, enemy, weapon=HARMLESS) for number, enemy in enumerate(enemies, 2)]
    return forecast(begun(pc(1, sheet, weapon=weapon), *npcs), Random(1), house, fights)


def unused(odds):
    return [power.name for power in odds.unused]


@pytest.mark.parametrize(
    ("line", "rounds", "left"),
    [
        ("Bolt: 4 fire", 12, ["Bolt"]),
        ("Bolt: 5 fire", 12, ["Bolt"]),
        ("Bolt: 6 fire", 10, []),
        ("Bolt: 20 fire", 3, []),
        ("Bolt: 20 fire, 2/day", 6, []),
        ("Bolt: 20 fire, costs 2 Slots", 9, []),
        ("Bolt: 20 fire, costs Mana", 12, ["Bolt"]),
        ("Bolt: 20 fire, every 4 rounds", 6, []),
        ("Bolt: 20 cold", 12, ["Bolt"]),
        ("Bolt: self, 20 fire", 12, ["Bolt"]),
        ("Hold: Will 30 negates, held", 12, ["Hold"]),
        ("Rage: option, +5 damage", 12, ["Rage"]),
        ("Might: always, +5 damage", 6, []),
        ("Flame: on hit, 5 fire", 6, []),
        ("Venom: on hit with bite, 5 acid", 12, ["Venom"]),
    ],
)
def test_a_power_is_used_while_it_is_paid_for_and_averages_more(line, rounds, left):
    odds = played(having(line, counters={"Slots": Counter(3)}), having("Fur: always, immune cold", hp=60))
    assert (odds.rounds_between, unused(odds)) == ((rounds, rounds), left)


@pytest.mark.parametrize(
    ("whom", "rounds"), [("1 target", 12), ("2 targets", 6), ("area", 4), ("6 targets", 2)]
)
def test_it_reaches_as_many_as_its_line_allows_and_three_in_an_area(whom, rounds):
    odds = played(having(f"Bolt: {whom}, 6 fire"), *[Sheet(hp=6)] * 12)
    assert odds.rounds_between == (rounds, rounds)


def test_an_area_is_worth_using_only_on_a_crowd_and_is_paid_for_once():
    caster = having("Spray: area, 2 fire, 1/day")
    assert unused(played(caster, *[Sheet(hp=2)] * 2)) == ["Spray"]
    assert played(caster, *[Sheet(hp=2)] * 3).rounds_between == (1, 1)


def test_the_best_of_several_is_chosen():
    odds = played(having("Spark: 6 fire", "Bolt: 30 fire", "Flame: 10 fire"), Sheet(hp=60))
    assert (odds.rounds, unused(odds)) == (2, ["Spark", "Flame"])


def test_the_rule_for_saves_changes_the_choice():
    # At +2 against DC 17, a hand passes 21% of the time and blackjack 87%.
    caster, enemy = having("Bolt: 10 fire, Will 17 negates"), Sheet(hp=20, will=2)
    assert unused(played(caster, enemy)) == []
    assert unused(played(caster, enemy, house=HouseRules(saves=Saving.BLACKJACK))) == ["Bolt"]


def test_a_character_plays_out_a_blackjack_save_with_no_one_asked():
    fight = begun(npc(1, having("Breath: 99 fire, Reflex 17 half")), pc(2))
    odds = forecast(fight, Random(1), HouseRules(saves=Saving.BLACKJACK), 20)
    assert (odds.wins, odds.rounds, odds.fates[0].dead) == (0, 1, 1)


def test_an_option_that_is_on_is_played_until_it_cannot_be_paid_for():
    options = ("Smite: option, +10 damage, costs Slots", "Zeal: option, +20 damage, costs Slots")
    sheet = having(*options, options_on=("Smite", "Zeal"), counters={"Slots": Counter(1)})
    assert played(sheet, Sheet(hp=30)).rounds == 4
    spendthrift = replace(sheet, powers=(*sheet.powers, read_power("Bolt: 50 fire, costs Slots")))
    assert played(spendthrift, Sheet(hp=60)).rounds == 3


@pytest.mark.parametrize(("damage_type", "wins"), [("cold", 0), ("fire", 1)])
def test_a_feeble_power_keeps_a_fallen_troll_down(damage_type, wins):
    troll = npc(3, having("Troll blood: always, regenerates 2 except fire", hp=5), weapon=HARMLESS)
    caster = pc(2, having(f"Spark: 1 {damage_type}"), weapon=SURE_FIVE)
    assert forecast(begun(pc(1, weapon=SURE_FIVE), caster, troll), Random(1), fights=1).wins == wins


def test_whoever_loses_the_turn_uses_no_power():
    caster = give(pc(1, having("Bolt: 99 fire")), "stunned")
    assert unused(forecast(begun(npc(2), caster), Random(1), fights=3)) == ["Bolt"]


def test_a_repair_takes_the_turn_and_is_not_put_off_for_a_feeble_power():
    odds = played(having("Spark: 1 fire"), Sheet(hp=10), weapon=replace(SURE_FIVE, broken=True))
    assert (odds.rounds_between, unused(odds)) == ((3, 3), ["Spark"])
    empty, counted = replace(ARMS["Musket"], spent=1), HouseRules(ammunition=Ammunition.COUNTED)
    assert unused(played(having("Spark: 1 fire"), Sheet(ac=5), weapon=empty, house=counted)) == ["Spark"]


def test_whoever_was_already_down_does_not_set_the_danger():
    fallen = pc(2, having("Bolt: 9 fire", wounds=30))
    odds = forecast(begun(pc(1, weapon=SURE_FIVE), fallen, npc(3, weapon=HARMLESS)), Random(1), fights=3)
    assert (odds.danger, odds.fates[1].was_down, odds.unused) == (Danger.TRIVIAL, True, ())


@pytest.mark.parametrize("saves", Saving)
@pytest.mark.parametrize(
    "line",
    [
        "Fireball: 5d6 fire, Reflex 17 half",
        "Ray: ranged touch +4, 4d6 fire, 1d6 cold",
        "Sting: attack +2, 9 acid, Fortitude 14 negates",
        "Missile: 3d4+3 force",
    ],
)
def test_a_powers_average_is_what_casting_it_deals(line, saves):
    house, rng, power = HouseRules(saves=saves), Random(1), read_power(line)
    sheet = having("Hide: always, resist fire 4, vulnerable cold, +2 Reflex", hp=999, ac=12)
    play = PlayContext(lambda creature: Deck.fresh(rng), rng, house)
    dealt = []
    for _ in range(600):
        target = npc(2, sheet)
        cast(pc(1), power, target, play)
        dealt.append(target.sheet.wounds)
    average = average_power_damage(Sheet(hp=10), power, npc(2, sheet), house)
    assert average == pytest.approx(fmean(dealt), abs=3.5 * stdev(dealt) / len(dealt) ** 0.5)
