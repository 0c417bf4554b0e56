"""Passing the turn, putting it off, and going back."""

from copy import deepcopy
from dataclasses import asdict, replace
from random import Random

import pytest

from bot.rules.characters import Sheet
from bot.rules.conditions import Condition
from bot.rules.deck import Deck
from bot.rules.errors import Illegal
from bot.rules.fights.back import go_back
from bot.rules.fights.fight import TURNS_REMEMBERED, Fight
from bot.rules.fights.forecast import forecast
from bot.rules.fights.passing import LostTurn
from bot.rules.fights.sides import SideKind, last_standing, sides
from bot.rules.fights.turn_order import current, is_stuck, order, up_next
from bot.rules.fights.turns import attack_from_hiding, delay, pass_turn, refocus, step_in
from bot.rules.fights.upkeep import end_fight
from bot.rules.harm import Lot, afflict, give_temporary, land, set_hp
from bot.rules.house import AS_WRITTEN, Dying, HouseRules
from bot.rules.parsing.effect_lines import read_effect
from tests.rules.arena import ARMS, HIGH, begun, give, has, npc, pc, turns, up
from tests.stacking import stacked

BLEED = HouseRules(dying=Dying.BLEED)


def test_a_condition_lasts_through_the_next_real_turn():
    fight = begun(npc(1), sniper := npc(2, hidden=True), npc(3))
    give(sniper, "shaken", 1)
    attack_from_hiding(fight, sniper)
    give(sniper, "prone", 1)
    assert [(end.combatant_id, end.condition.name) for end in pass_turn(fight).ended] == [
        (sniper.id, "shaken")
    ]
    assert turns(fight, 2) == [1, 2] and has(sniper) == {"prone": 1}
    assert pass_turn(fight).ended[0].condition.name == "prone"


def test_a_held_turn_is_not_a_second_one():
    fight = begun(npc(1), sniper := npc(2, hidden=True), npc(3))
    assert turns(fight, 1) == [3] and sniper.holding
    pass_turn(fight)
    attack_from_hiding(fight, sniper)
    assert turns(fight, 3) == [3, 1, 2]


def test_a_hidden_npc_loses_its_turn_to_a_stun():
    fight = begun(npc(1), sniper := give(npc(2, hidden=True), "stunned", 1))
    assert pass_turn(fight).ended[0].hidden and not sniper.holding and not has(sniper)


def test_burning_can_take_the_turn_and_the_last_one_standing():
    fight = begun(first := npc(1), give(npc(2, Sheet(hp=3)), "burning"))
    give(first, "burning")
    passed = pass_turn(fight)
    assert [(burn.combatant_id, burn.fell) for burn in passed.burns] == [(2, True), (1, False)]
    assert [pass_turn(fight).up for _ in range(3)] == [[first], [first], []]


def test_a_lost_turn_passes_by_itself():
    fight = begun(npc(1), dazed := give(npc(2), "dazed", 2), npc(3))
    assert up_next(fight, redealt=False).id == 3
    passed = pass_turn(fight)
    assert (up(fight), passed.lost, has(dazed)) == (3, [LostTurn(2, "dazed")], {"dazed": 1})
    assert turns(fight, 4) == [1, 3, 1, 2]


def test_a_whole_round_in_which_nobody_can_act_waits():
    fight = begun(first := npc(1), second := npc(2))
    give(first, "dazed")
    give(second, "dazed", 5)
    for round_ in (2, 3):
        passed = pass_turn(fight)
        assert (fight.round, up(fight), is_stuck(fight)) == (round_, 1, False)
        assert passed.lost == [LostTurn(2, "dazed")]
    for act in (delay, lambda fight: refocus(fight, current(fight))):
        with pytest.raises(Illegal, match="dazed"):
            act(fight)
    go_back(fight)
    assert (fight.round, up(fight), has(second)) == (2, 1, {"dazed": 4})


def test_rounds_pass_for_those_who_are_down():
    fight = begun(npc(1), down := give(pc(2, Sheet(hp=10, wounds=12)), "stunned", 1))
    pass_turn(fight)
    set_hp(down, 5)
    assert not has(down) and turns(fight, 1) == [2]


def test_rounds_pass_for_a_hidden_npc_that_never_strikes():
    fight = begun(npc(1), sniper := give(npc(2, hidden=True), "shaken", 2))
    turns(fight, 3)
    assert not has(sniper) and sniper.holding


def test_going_back_over_a_delay_gives_back_a_refocus():
    fight = begun(npc(1), npc(2), last := npc(3))
    turns(fight, 2)
    refocus(fight, current(fight))
    assert turns(fight, 1) == [3]
    delay(fight)
    step_in(fight, last)
    go_back(fight)
    assert up(fight) == 3 and turns(fight, 2) == [1, 2]


@pytest.mark.parametrize(("card", "hp", "stable"), [("KS", -1, True), ("LJ", -1, True), ("BJ", -2, False)])
def test_bleeding(card, hp, stable):
    fight = begun(npc(1), npc(2), dying := pc(3, Sheet(hp=10, wounds=11)))
    pass_turn(fight, BLEED, lambda _: pytest.fail("no card is needed yet"))
    passed = pass_turn(fight, BLEED, lambda _: stacked(card))
    assert (passed.up[0].id, dying.hp, dying.sheet.stable, len(passed.bleeds)) == (1, hp, stable, 1)


def test_stepping_in_keeps_the_new_place_and_burns_once():
    fight = begun(first := give(give(npc(1), "burning"), "shaken", 1), second := npc(2), npc(3), npc(4))
    delay(fight)
    delay(fight)
    step_in(fight, second)
    step_in(fight, first)
    assert turns(fight, 2) == [2, 1] and first.hp == 7 and "shaken" in has(first)
    assert turns(fight, 5) == [4, 3, 2, 1, 4]
    with pytest.raises(Illegal, match="not delaying"):
        step_in(fight, first)


def test_a_delay_ends_at_the_old_place_or_with_a_new_deal():
    fight = begun(npc(1), second := npc(2), npc(3))
    pass_turn(fight)
    delay(fight)
    assert turns(fight, 1) == [1] and second.is_delaying
    assert turns(fight, 1) == [2] and not second.is_delaying
    delay(fight)
    assert turns(fight, 1, AS_WRITTEN, None, lambda: None) == [1] and not second.is_delaying


@pytest.mark.parametrize("seed", range(20))
def test_going_back_restores_everything_and_no_one_acts_twice(seed):
    rng = Random(seed)
    deck = Deck.fresh(rng)
    fight = begun(pc(1, Sheet(hp=999)), pc(2), npc(3), npc(4, slot=3), npc(5, hidden=True), npc(6))
    acted = set()

    def state():
        figures = asdict(deepcopy(fight))
        for combatant in figures["combatants"]:
            combatant["first_round"], combatant["sheet"]["conditions"] = (
                0,
                sorted(map(str, combatant["sheet"]["conditions"])),
            )
        return figures | {"past": None}

    for _ in range(30):
        one, name = rng.choice(fight.combatants), rng.choice(["burning", "dazed", "prone"])
        if name not in has(one):
            give(one, name, rng.randint(1, 3))
        if one.is_delaying and not one.loses_turn:
            step_in(fight, one)
        move = delay if current(fight).acting and rng.random() < 0.3 else pass_turn
        if move is pass_turn and current(fight).acting:
            assert (fight.round, up(fight)) not in acted
            acted.add((fight.round, up(fight)))
        if is_stuck(fight):  # as after any action
            move(fight, BLEED, lambda _: deck)
            continue
        before = state()
        move(fight, BLEED, lambda _: deck)
        go_back(fight)
        assert state() == before
        move(fight, BLEED, lambda _: deck)
    assert len(fight.past) == TURNS_REMEMBERED


@pytest.mark.parametrize("remembered", [True, False])
def test_back_never_lands_on_a_latecomer(remembered):
    fight = begun(npc(1), npc(2))
    fight.combatants.append(late := npc(3))
    late.hand = HIGH
    with pytest.raises(Illegal, match="no earlier turn"):
        go_back(fight)
    assert turns(fight, 2) == [2, 3]
    fight.combatants.append(npc(4))
    if not remembered:
        fight.past.clear()
    go_back(fight)
    assert (fight.round, up(fight)) == (1, 2)


def test_groups_of_one_name_are_told_apart_unless_one_is_hidden():
    fight = begun(*(npc(n, slot=(n + 1) // 2, group="N") for n in (1, 2, 3, 4)))
    assert [slot.name for slot in order(fight)] == ["N ×2 (1–2)", "N ×2 (3–4)"]
    for combatant in fight.combatants[2:]:
        combatant.hidden = True
    assert current(fight).name == "N ×2"


def test_sides():
    all_ = [npc(1), npc(2, player_user_id=7), pc(3, player_user_id=7), pc(4)]
    assert [(s.kind, len(s.members)) for s in sides(all_)] == [
        (SideKind.PLAYERS, 2),
        (SideKind.SQUAD, 1),
        (SideKind.NPCS, 1),
    ]
    set_hp(all_[2], 0)
    land(all_[3], [Lot(11)], nonlethal=True)
    assert last_standing(all_) is None
    set_hp(all_[0], 0)
    assert last_standing(all_).player_user_id == 7


def bearing(combatant, line, rounds=None, **fields):
    afflict(combatant, Condition(line[:30], rounds, effect=read_effect(line), **fields))
    return combatant


def test_what_a_creature_gives_itself_ends_as_its_turn_starts():
    fight = begun(first := npc(1), npc(2))
    bearing(first, "+4 AC", 1, self_given=True)
    delay(fight)
    step_in(fight, first)
    assert turns(fight, 2) == [1, 2] and has(first) == {"+4 AC": 1}
    assert turns(fight, 1) == [1] and not has(first)
    go_back(fight)
    assert has(first) == {"+4 AC": 1} and turns(fight, 1) == [1] and not has(first)


@pytest.mark.parametrize(
    ("patient", "line", "hp", "next_up"),
    [
        (npc(2, Sheet(hp=10, wounds=2, nonlethal=9)), "heals 2 a turn", 10, 2),
        (pc(2, Sheet(hp=10, wounds=15)), "heals 2 a turn", -3, 1),
        (pc(2, Sheet(hp=10, wounds=15)), "3 fire damage a turn", -8, 1),
        (npc(2, Sheet(hp=10, wounds=10)), "heals 2 a turn", 0, 1),
        (npc(2, Sheet(hp=10, wounds=10)), "regenerates 2", 2, 2),
        (pc(2, Sheet(hp=10, wounds=20)), "regenerates 2, heals 2 a turn", -10, 1),
        (npc(2, Sheet(hp=10, wounds=10)), "regenerates 5 except fire, 1 fire damage a turn", 0, 1),
        (
            npc(2, Sheet(hp=10)),
            "4 fire damage a turn, 4 cold damage a turn, vulnerable fire, immune cold",
            4,
            2,
        ),
    ],
)
def test_damage_and_healing_as_a_place_comes_up(patient, line, hp, next_up):
    fight = begun(npc(1), bearing(patient, line))
    before = patient.sheet
    assert (turns(fight, 1), patient.hp) == ([next_up], hp)
    go_back(fight)
    assert patient.sheet == before


def test_an_excepted_type_stops_regeneration_for_a_turn():
    fight = begun(npc(1), troll := bearing(npc(2, Sheet(hp=20)), "regenerates 5 except fire or acid"))
    land(troll, [Lot(8, type="acid")])
    pass_turn(fight)
    go_back(fight)
    turns(fight, 1)
    assert troll.hp == 12
    turns(fight, 2)
    assert troll.hp == 17


def test_the_turn_passes_to_someone_who_will_rise_when_everyone_is_down():
    fight = begun(first := npc(1), troll := bearing(npc(2), "regenerates 5"))
    for combatant in (first, troll):
        set_hp(combatant, 0)
    assert turns(fight, 1) == [2] and troll.hp == 5


@pytest.mark.parametrize("source", [None, "+1 attacks"])
def test_going_back_returns_temporary_hit_points(source):
    fight = begun(npc(1), aided := bearing(give(npc(2), "burning"), "+1 attacks", 1, self_given=True))
    give_temporary(aided, 5, source)
    before = aided.sheet
    pass_turn(fight)
    assert (aided.hp, aided.sheet.temporary_hp) == (10, 0 if source else 2)
    go_back(fight)
    assert aided.sheet == before


def test_the_end_of_a_fight_takes_only_what_ends_with_it():
    hero = bearing(bearing(pc(1), "+1 attacks", 10, ends_with_fight=True), "+1 AC", 10, begun=True)
    end_fight(hero)
    assert [(condition.name, condition.begun) for condition in hero.sheet.conditions] == [("+1 AC", False)]


def test_a_forecast_plays_regeneration():
    def wins(weapon):
        hero = pc(1, Sheet(hp=500, attack=20), weapon=ARMS["Revolver"])
        troll = bearing(npc(2, Sheet(hp=5, ac=5, attack=-20)), "regenerates 1 except fire")
        return forecast(Fight("F", [bearing(hero, weapon), troll], next_id=3), Random(1), fights=5).wins

    assert (wins("+1d6 fire damage"), wins("+1d6 cold damage")) == (1, 0)


def test_a_forecast_spends_a_turn_on_a_repair():
    def rounds(weapon):
        hero, rat = pc(1, Sheet(hp=500, attack=30), weapon=weapon), npc(2, Sheet(hp=1, ac=1, attack=-20))
        return forecast(begun(hero, rat), Random(1), fights=21).rounds

    assert (rounds(ARMS["Revolver"]), rounds(replace(ARMS["Revolver"], broken=True))) == (1, 2)
