"""What effects do to a creature's figures, and how harm lands on it."""

from dataclasses import replace
from random import Random

import pytest

from bot.rules import harm, modifiers
from bot.rules.characters import STRENGTH, Regrowth, Sheet
from bot.rules.conditions import MAX_CONDITIONS, Condition
from bot.rules.damage import DamageLine
from bot.rules.effects import effect_line
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target, full_attack, modifier_of
from bot.rules.fights.casting import PlayContext
from bot.rules.fights.fight import Mode, Setup
from bot.rules.fights.strikes import Order
from bot.rules.fights.volleys import make_volley
from bot.rules.harm import Lot
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS, read_effect
from bot.rules.parsing.weapon_lines import weapon_from
from bot.rules.terms import total_of
from bot.rules.weapons import D20Design, Weapon
from tests.rules.arena import ARMS, npc, pc
from tests.stacking import stacked

PAIR, THREE_OF_A_KIND = "9H 9C 2D 4D KS", "9H 9C 9D 4D KS"
KNIFE = Weapon("Knife", D20Design(DamageLine(1, 6, 1, 19, 2), melee=True))


def under(*lines, **figures):
    """Return a sheet with a condition for each line."""
    conditions = [Condition(f"c{place}", effect=read_effect(line)) for place, line in enumerate(lines)]
    return Sheet(**{"hp": 100, "attack": None, **figures}, conditions=tuple(conditions))


def strike(attacker, weapon, victim, cards, mode=Mode.SINGLE):
    order = Order(pc(1, attacker), weapon, mode, Setup())
    deck = stacked(cards)
    (made,) = make_volley([order], [Target(npc(2, victim))], PlayContext(lambda _: deck, Random(1))).strikes
    return made


@pytest.mark.parametrize(
    ("ours", "theirs", "cards", "damage"),
    [
        ((), (), THREE_OF_A_KIND, 12),
        (("+3d6 damage",), (), THREE_OF_A_KIND, 21),
        (("+3d6 damage",), (), "KH KC KD 4D 2S", 24 + 9),
        (("+6 damage",), (), PAIR, 10),
        (("+6 damage",), (), THREE_OF_A_KIND, 12),
        (("+5 ranged damage, +1d6 ranged damage",), (), PAIR, 4),
        (("-2 damage",), (), PAIR, 2),
        (("-9 damage",), (), PAIR, 1),
        (("+3d6 damage",), ("DR 5/silver",), PAIR, 8),
        (("+3d6 damage",), ("DR 5", "DR 10"), PAIR, 3),
        (("+2d6 fire damage",), ("DR 10",), PAIR, 6),
        (("+2d6 fire damage",), ("resist fire 5",), PAIR, 4 + 1),
        (("+1d6 fire damage", "+1d6 fire damage"), ("resist fire 5",), PAIR, 4 + 1),
        (("+2d6 fire damage",), ("immune fire", "vulnerable fire"), PAIR, 4),
        (("+2d6 fire damage",), ("vulnerable fire, resist fire 5",), PAIR, 4 + 4),
        (("+2d6 holy damage",), ("resist holy damage 2, resist fire 9",), PAIR, 4 + 4),
    ],
)
def test_the_damage_of_a_hit(ours, theirs, cards, damage):
    assert strike(under(*ours), KNIFE, under(*theirs), cards).total == damage


def test_extra_dice_count_once_however_many_bullets_land_and_not_on_a_miss():
    gun = ARMS["Gatling pistol"]
    assert strike(under("+2d6 damage"), gun, under(), "QH QC 2D 4D 9S", Mode.BURST).total == 3 * 3 + 6
    assert strike(under("+2d6 damage"), gun, under(), "QH 7C 2D 4D 9S", Mode.BURST).total == 0


def test_a_touch_attack_meets_the_touch_ac_and_its_fire_passes_damage_reduction():
    ray, _ = weapon_from("ranged touch 2d6 fire")
    assert strike(under(), ray, under("DR 5", ac=25), PAIR).total == 6
    assert strike(under(), ray, under(ac=25, touch=15), PAIR).total == 0


def test_a_score_moves_every_figure_that_it_feeds_but_hit_points():
    sheet = under(
        "+4 Strength, -4 Dexterity, +2 Constitution", attack=7, ac=18, reflex=5, skills={"Climb": 9}
    )
    moved = {
        name: total_of(modifiers.check_terms(sheet, name))
        for name in ("Climb", "Grapple", "Strength", "Reflex", "Hide", "Fortitude", "Concentration", "Will")
    }
    assert list(moved.values()) == [2, 2, 2, -2, -2, 1, 1, 0]
    assert [modifier_of(sheet, full_attack(sheet, weapon)[0]) for weapon in (KNIFE, ARMS["Bow"])] == [9, 5]
    assert total_of(modifiers.damage_terms(sheet, melee=True)) == 2
    assert total_of(modifiers.initiative_terms(sheet)) == -2
    assert (Target(npc(1, sheet)).armour(melee=True)[0], sheet.full_hp) == (16, 100)


def test_scores_stop_at_1_and_a_missing_one_stays_missing():
    sheet = under("-30 Strength")
    assert modifiers.score_now(sheet, STRENGTH) == 1
    assert total_of(modifiers.attack_terms(sheet, melee=True)) == -5
    assert modifiers.attack_terms(replace(sheet, scores=(None,) * 6), melee=True) == ()


def test_saves_checks_and_skills_each_take_their_own_clauses():
    sheet = under("+2 saves, +4 Will, -1 checks, +10 Hide, +3 Knowledge")
    names = ("Will", "Reflex", "Hide", "Spot", "Knowledge (law)", None)
    assert [total_of(modifiers.check_terms(sheet, name)) for name in names] == [6, 2, 9, -1, 2, -1]


@pytest.mark.parametrize(
    ("lines", "melee", "touch", "ac"),
    [
        ((), True, False, 17),
        ((), True, True, 13),
        (("flat-footed",), True, False, 14),
        (("flat-footed",), True, True, 10),
        (("flat-footed", "+4 Dexterity"), True, False, 14),
        (("flat-footed", "-8 Dexterity"), True, False, 13),
        (("+4 AC against ranged", "-2 AC"), True, False, 15),
        (("+4 AC against ranged", "-2 AC"), False, True, 15),
    ],
)
def test_the_three_acs(lines, melee, touch, ac):
    sheet = under(*lines, scores=(10, 16, 10, 10, 10, 10), ac=17)
    assert Target(npc(1, sheet)).armour(melee=melee, touch=touch)[0] == ac


def test_an_extra_attack_is_at_the_highest_bonus():
    sheet = under("extra attack", base_attack=6)
    assert [modifier_of(sheet, swing) for swing in full_attack(sheet, KNIFE)] == [6, 6, 1]


def test_a_passed_save_halves_before_defences_and_evasion_is_only_for_reflex():
    lots = [Lot(15, type="fire")]
    sheet = under("resist fire 5, DR 9")
    assert harm.weigh(sheet, harm.after_passing(sheet, lots, "Reflex")).amount == 2
    assert harm.weigh(sheet, [Lot(15)]).amount == 15
    assert harm.after_passing(under("evasion"), lots, "Reflex") == []
    assert harm.after_passing(under("evasion"), lots, "Will") == [Lot(7, type="fire")]


def test_temporary_hit_points_go_first_and_the_higher_figure_holds():
    ada = pc(1, under())
    assert [harm.give_temporary(ada, amount) for amount in (5, 9, 3)] == [True, True, False]
    assert harm.land(ada, [Lot(4)], nonlethal=True).absorbed == 4
    assert harm.land(ada, [Lot(8)]).absorbed == 5
    assert (ada.hp, ada.sheet.nonlethal, ada.sheet.temporary_hp) == (97, 0, 0)


def test_temporary_hit_points_end_with_the_condition_that_gave_them():
    ada = pc(1, under())
    harm.afflict(ada, Condition("Aid", 3))
    harm.give_temporary(ada, 9, "Aid")
    harm.land(ada, [Lot(2)])
    assert ada.sheet.temporary_hp == 7
    harm.relieve(ada, "aid")
    assert (ada.sheet.temporary_hp, ada.hp) == (0, 100)


@pytest.mark.parametrize(
    ("lots", "regrowth"),
    [
        ([Lot(200)], Regrowth.GOES_ON),
        ([Lot(5, type="cold")], Regrowth.GOES_ON),
        ([Lot(3, type="acid")], Regrowth.GOES_ON),
        ([Lot(5, type="fire")], Regrowth.PAUSED),
        ([Lot(100, type="fire")], Regrowth.ENDED),
        ([Lot(200), Lot(1, type="fire")], Regrowth.ENDED),
    ],
)
def test_what_stops_regeneration(lots, regrowth):
    troll = npc(1, under("regenerates 5 except fire or acid, resist acid 5"))
    for lot in lots:
        harm.land(troll, [lot])
    assert troll.sheet.regrowth is regrowth
    assert troll.regenerates == (regrowth is not Regrowth.ENDED)


def test_immunity_stops_a_condition_or_a_power_by_any_of_its_names():
    elf = pc(1, under("immune sleep, immune Hold person"))
    assert harm.afflict(elf, BUILT_IN_CONDITIONS["asleep"]) is None
    assert [modifiers.is_immune(elf.sheet, name) for name in ("Sleep", "hold Person", "held")] == [
        True,
        True,
        False,
    ]


def test_one_name_never_stacks_with_itself():
    ada = pc(1, under())
    harm.afflict(ada, Condition("hexed", 5, effect=read_effect("-2 attacks, -1 saves")))
    borne = harm.afflict(ada, Condition("Hexed", 1, effect=read_effect("-1 AC, -3 saves")))
    assert ada.sheet.conditions == (borne,)
    assert (borne.rounds, effect_line(borne.effect)) == (5, "-2 attacks, -3 saves, -1 AC")
    assert harm.afflict(ada, Condition("hexed")).rounds is None


def test_the_limit_on_conditions_still_lets_one_be_renewed():
    ada = pc(1, under(*["+1 AC"] * MAX_CONDITIONS))
    assert harm.afflict(ada, Condition("c0", 2))
    with pytest.raises(Illegal, match="which is the limit"):
        harm.afflict(ada, Condition("another"))
