"""Powers played with stacked decks: each example line, and then each kind of cost."""

from dataclasses import replace
from random import Random

import pytest

from bot.rules.characters import Counter, Sheet
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target
from bot.rules.fights.casting import PlayContext, cast, settle
from bot.rules.fights.costs import can_pay, pay, switched, uses_left
from bot.rules.fights.fight import Mode, Setup
from bot.rules.fights.strikes import Order
from bot.rules.fights.volleys import make_volley
from bot.rules.house import HouseRules, Saving
from bot.rules.parsing.power_lines import read_power
from bot.rules.weapons import D20Design, Weapon
from tests.rules.arena import begun, give, has, npc, pc, turns
from tests.stacking import stacked

MISS, PAIR, TWO_PAIR, TRIPS = "7H 6C 2H 4H JS", "9H 9C 2D 4D KS", "9H 9C 4C 4D KS", "QS QH QD 2C 5S"
FIREBALL = "Fireball: 5d6 fire, Reflex 17 half, 2/day"
RAY = "Scorching ray: ranged touch, 4d6 fire, costs 2 Grit"
AXE = Weapon("Axe", D20Design(DamageLine(1, 8), melee=True, to_hit=5))
BOW = Weapon("Bow", D20Design(DamageLine(1, 8), to_hit=1))
SWORD = Weapon("Sword", D20Design(DamageLine(1, 6, 1, 19), melee=True))
BITE = Weapon("Bite", D20Design(DamageLine(1, 4), melee=True))
BLACKJACK = HouseRules(saves=Saving.BLACKJACK)


def sheet_with(*lines, **figures):
    return Sheet(hp=40, powers=tuple(map(read_power, lines)), **figures)


def context(cards, **settings):
    deck = stacked(cards)
    return PlayContext(lambda creature: deck, Random(1), **settings)


def use(line, target, cards="2C", user=None, **settings):
    return cast(user or pc(9), read_power(line), target, context(cards, **settings))


@pytest.mark.parametrize(
    ("line", "cards", "wounds"),
    [
        (FIREBALL, TWO_PAIR, 15),
        (FIREBALL, TRIPS, 7),
        (FIREBALL, "AS", 15),
        (FIREBALL, "KH 2C 4D 7S 9S", 7),
        ("Magic missile: 3d4+3 force, costs Slots", "AS", 9),
        (RAY, MISS, 0),
        (RAY, PAIR, 12),
        (RAY, "KH 2C 4D 7S 9S", 24),
        ("Dart: ranged touch, 1d6 acid", TWO_PAIR, 6),
        ("Breath: 6d8 cold, Reflex 19 half, every 1d4 rounds", PAIR, 24),
        ("Breath: 6d8 cold, Reflex 19 half, every 1d4 rounds", TRIPS, 12),
        ("Inflict: touch, 1d8+5 damage, Will 14 half", f"{PAIR} {TRIPS}", 4),
    ],
)
def test_damage(line, cards, wounds):
    target = npc(1, sheet_with())
    use(line, target, cards)
    assert target.sheet.wounds == wounds


@pytest.mark.parametrize(
    ("trait", "line", "cards", "wounds"),
    [
        ("evasion", FIREBALL, TRIPS, 0),
        ("evasion", FIREBALL, PAIR, 15),
        ("resist fire 5", FIREBALL, TRIPS, 2),
        ("vulnerable fire", FIREBALL, PAIR, 22),
        ("immune fire", FIREBALL, PAIR, 0),
        ("immune fireball", FIREBALL, PAIR, 0),
        ("DR 5/silver", "Crush: 8 damage", PAIR, 8),
        ("+10 AC", "Spear: attack, 8 damage", PAIR, 0),
        ("+2 Reflex", FIREBALL, "QS QH 2C 5S 7D QD", 7),
    ],
)
def test_defences(trait, line, cards, wounds):
    target = npc(1, sheet_with(f"Gift: always, {trait}"))
    use(line, target, cards)
    assert target.sheet.wounds == wounds


def test_a_touch_attack_passes_armour():
    target = npc(1, sheet_with(ac=20))
    use(RAY, target, PAIR)
    assert target.sheet.wounds == 12


@pytest.mark.parametrize(("cards", "borne"), [(TWO_PAIR, {"held": 5}), (TRIPS, {})])
def test_hold_person(cards, borne):
    target = npc(1)
    use("Hold person: Will 16 negates, held, 5 rounds", target, cards)
    assert has(target) == borne


def test_a_save_for_half_stops_every_other_outcome():
    target = npc(1, sheet_with())
    use("Blast: 8 sonic, Fortitude 17 half, stunned, -2 AC", target, TRIPS)
    assert (target.sheet.wounds, has(target)) == (4, {})


@pytest.mark.parametrize(
    ("line", "healed", "left"),
    [
        ("Cure: heals 1d8+5, ends sickened, 3/day", 9, {}),
        ("Potion: heals 2d8+3, costs Potions", 11, {"sickened": None}),
    ],
)
def test_healing(line, healed, left):
    target = give(pc(1, sheet_with(wounds=20)), "sickened")
    use(line, target)
    assert (target.sheet.wounds, has(target)) == (20 - healed, left)


def test_the_dead_do_not_heal():
    target = pc(1, sheet_with(wounds=60))
    assert use("Cure: heals 30", target).aftermath.is_dead
    assert target.sheet.wounds == 60


def test_aid_gives_temporary_hit_points_that_end_with_it():
    target = pc(1, sheet_with())
    use("Aid: +1 attacks, 9 temporary hp, 5 minutes", target)
    assert (target.sheet.temporary_hp, has(target)) == (9, {"Aid": 50})
    use("Dispel: ends Aid", target)
    assert (target.sheet.temporary_hp, has(target)) == (0, {})


def test_bless_adds_one_to_attacks_however_often_it_is_cast():
    target = pc(1)
    for _ in range(2):
        use("Bless: area, +1 attacks, 5 minutes", target)
    assert use("Spear: attack +1, 1 damage", npc(2), PAIR, user=target).attack.check.modifier == 2


def test_rage_ends_as_its_users_turn_starts_seven_rounds_later():
    barbarian = pc(1, sheet_with())
    fight = begun(barbarian, npc(2))
    use("Rage: self, +4 Strength, +2 Will, -2 AC, 7 rounds, 1/day", barbarian, user=barbarian)
    assert Target(barbarian).armour(melee=True, touch=False)[0] == 8
    assert use("Fist: attack, 1 damage", npc(3), PAIR, user=barbarian).attack.check.modifier == 2
    turns(fight, 13)
    assert "Rage" in has(barbarian)
    turns(fight, 1)
    assert (fight.round, has(barbarian)) == (8, {})


def test_a_note_is_only_told():
    target = pc(1)
    before = target.sheet
    assert use('Speak with dead: 1/day, "three questions"', target).aftermath.note == "three questions"
    assert target.sheet == before


def strike(line, weapon, cards):
    """Attack with a power on the sheet, and switched on if it is an option. Return the strike
    and its target.
    """
    sheet = sheet_with(line)
    sheet = switched(sheet, sheet.powers[0], on=sheet.powers[0].option)
    target = npc(2, sheet_with())
    order = Order(pc(1, sheet), weapon, Mode.SINGLE, Setup())
    return make_volley([order], [Target(target)], context(cards)).strikes[0], target


@pytest.mark.parametrize(("weapon", "modifier", "wounds"), [(AXE, 0, 9), (BOW, 1, 4)])
def test_power_attack(weapon, modifier, wounds):
    made, target = strike("Power attack: option, -5 melee attacks, +5 melee damage", weapon, PAIR)
    assert (made.result.check.modifier, target.sheet.wounds) == (modifier, wounds)


def test_sneak_attack_is_added_after_the_cap():
    _, target = strike("Sneak attack: option, +3d6 damage", SWORD, TRIPS)
    assert target.sheet.wounds == 12 + 9


@pytest.mark.parametrize(
    ("weapon", "cards", "is_poisoned"),
    [
        (BITE, f"{PAIR} {MISS}", True),
        (BITE, f"{PAIR} {TRIPS}", False),
        (BITE, MISS, False),
        (SWORD, f"{PAIR} {MISS}", False),
    ],
)
def test_venom(weapon, cards, is_poisoned):
    _, target = strike("Venom: on hit with bite, Fortitude 14 negates, -3 Strength, 1 hour", weapon, cards)
    assert [condition.until_rest for condition in target.sheet.conditions] == [True] * is_poisoned


@pytest.mark.parametrize(("damage", "wounds"), [("cold", [15, 10]), ("acid", [20, 15])])
def test_troll_blood(damage, wounds):
    troll = npc(2, sheet_with("Troll blood: always, regenerates 5 except fire or acid"))
    fight = begun(pc(1), troll)
    use(f"Splash: 20 {damage}", troll)
    for expected in wounds:
        turns(fight, 2)
        assert troll.sheet.wounds == expected


def test_at_blackjack_an_npc_plays_at_once_and_a_player_is_waited_for():
    outlaw, player = npc(1, sheet_with()), pc(2, sheet_with())
    assert use(FIREBALL, outlaw, "10S 8H", house=BLACKJACK, asks_players=True).passed
    waiting = use(FIREBALL, player, house=BLACKJACK, asks_players=True)
    assert waiting.is_waiting and (outlaw.sheet.wounds, player.sheet.wounds) == (7, 0)
    settle(player, waiting.threat, passed=False)
    assert player.sheet.wounds == 15


def test_uses_a_day_run_out():
    wizard, power = pc(1, sheet_with(FIREBALL)), read_power(FIREBALL)
    assert [pay(wizard, power, 1).left for _ in range(2)] == [1, 0]
    with pytest.raises(Illegal, match="no uses of Fireball left"):
        pay(wizard, power, 1)


def test_a_counter_pays_only_in_full():
    wizard, power = pc(1, sheet_with(RAY, counters={"grit": Counter(3)})), read_power(RAY)
    assert uses_left(wizard.sheet, power) == 1
    assert pay(wizard, power, 1).left == 1
    with pytest.raises(Illegal, match="costs 2 grit, and N 1 has 1"):
        pay(wizard, power, 1)
    wizard.sheet = replace(wizard.sheet, counters={"Grit points": Counter(9)})
    with pytest.raises(Illegal, match="no such counter"):
        pay(wizard, power, 1)


@pytest.mark.parametrize(("cost", "ready_in"), [("every 1d4 rounds", 5), ("recharge 5-6", 6)])
def test_a_wait_is_counted_in_rounds(cost, ready_in):
    dragon, power = npc(1), read_power(f"Breath: 6d8 cold, {cost}")
    assert pay(dragon, power, 3).ready_in == ready_in
    assert not can_pay(dragon, power, ready_in - 1) and can_pay(dragon, power, ready_in)


def test_an_option_with_a_cost_is_paid_by_a_miss_too_and_switches_off():
    sheet = sheet_with("Smite: option, +5 damage, 2/day", options_on=("Smite",))
    paladin = pc(1, sheet)
    order = Order(paladin, paladin.in_hand, Mode.SINGLE, Setup())
    make_volley([order], [Target(npc(2))], context(MISS))
    assert (paladin.sheet.uses, paladin.sheet.options_on) == ({"Smite": 1}, ())


@pytest.mark.parametrize("clauses", ["+2 melee attacks, +5 melee damage", "on hit with axe, 2d6 fire"])
@pytest.mark.parametrize(("weapon", "after"), [(BOW, ({}, ("Smite",))), (AXE, ({"Smite": 1}, ()))])
def test_an_option_with_a_cost_waits_for_an_attack_that_it_can_change(clauses, weapon, after):
    paladin = pc(1, sheet_with(f"Smite: option, {clauses}, 2/day", options_on=("Smite",)))
    make_volley([Order(paladin, weapon, Mode.SINGLE, Setup())], [Target(npc(2))], context("AS"))
    assert (paladin.sheet.uses, paladin.sheet.options_on) == after
