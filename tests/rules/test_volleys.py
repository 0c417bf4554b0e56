"""Resolving attacks, and landing them."""

from dataclasses import replace
from random import Random

import pytest

from bot.rules.cards import from_codes
from bot.rules.characters import Sheet
from bot.rules.creatures import Tag
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target
from bot.rules.fights.ammunition import give_up_attack, reloaded
from bot.rules.fights.back import go_back
from bot.rules.fights.casting import PlayContext
from bot.rules.fights.fight import Fight, Mode, Setup
from bot.rules.fights.strikes import Order
from bot.rules.fights.turns import pass_turn
from bot.rules.fights.volleys import Stop, Volley, Why, land_again, make_volley, note_volley
from bot.rules.forge import Stat, forge
from bot.rules.house import AS_WRITTEN, Ammunition, HouseRules
from bot.rules.modifiers import check_terms
from bot.rules.printed_attacks import fitted
from bot.rules.terms import Term, changes_hand
from bot.rules.weapons import Blow, D20Design, Weapon
from bot.store.codec import decode, encode
from tests.rules.arena import ARMS, begun, give, npc, pc, turns
from tests.stacking import Loaded, stacked

PAIR, OTHER_PAIR = "9H 9C 2D 4S 7C", "8H 8C 2H 4D JC"
COUNTED, FULL, PLAIN = HouseRules(ammunition=Ammunition.COUNTED), Setup(full=True), Setup()


def fire(attacker, weapon, targets, cards=PAIR, setup=PLAIN, mode=Mode.SINGLE, house=AS_WRITTEN, made=0):
    """One attacker's volley, with the wear on its own weapon."""
    weapon = ARMS[weapon] if isinstance(weapon, str) else weapon
    volley = fire_all([Order(attacker, weapon, mode, setup, made)], targets, stacked(cards), house)
    for strike in volley.strikes:
        attacker.weapon = attacker.weapon and strike.wear(attacker.weapon)
    return volley


def fire_all(orders, targets, deck, house=AS_WRITTEN):
    aimed = [target if isinstance(target, Target) else Target(target) for target in targets]
    return make_volley(orders, aimed, PlayContext(lambda _: deck, Random(1), house))


def note(fight, volley):
    return note_volley(fight, volley, Mode.SINGLE, [])


def orders_of(armed, mode, setup):
    return [Order(attacker, weapon, mode, setup) for attacker, weapon in armed]


def test_the_arithmetic_is_named():
    ada = give(pc(1, Sheet((16, 10, 10, 10, 10, 10), attack=None, base_attack=6)), "prone")
    foe = give(npc(2, Sheet(hp=99, ac=14)), "prone")
    first, second = fire(ada, "Knife", [foe], setup=Setup(full=True, modifier=-5)).strikes
    assert [(t.name, t.amount) for t in second.terms] == [
        ("attack", 9),
        ("further attack", -5),
        ("prone", -4),
        ("bonus", -5),
    ]
    (impact,) = first.impacts
    assert (first.result.check.dc, impact.ac_terms) == (10, (Term("prone", -4),))
    assert (first.damage_terms, impact.harm.amount) == ((Term("Strength", 3),), 5)
    assert foe.hp == 99 - first.total - second.total


def test_terms_for_checks_and_saves():
    sheet = give(give(pc(1), "cover"), "shaken").sheet
    assert check_terms(sheet, "Reflex") == (Term("cover", 2), Term("shaken", -2))
    assert check_terms(sheet, "Will") == check_terms(sheet, None) == (Term("shaken", -2),)
    assert changes_hand(-2, 0) and not changes_hand(-2, -2)


@pytest.mark.parametrize(("dr", "ignored", "total"), [(2, False, 3), (9, False, 0), (9, True, 9)])
def test_reduction_comes_off_each_bullet(dr, ignored, total):
    setup, foe = Setup(ignores_dr=ignored), npc(2, Sheet(dr=dr))
    assert fire(pc(1), "Gatling pistol", [foe], "QH QC 2D 4D 7S", setup, Mode.BURST).total == total


def test_the_rest_of_a_full_attack_goes_to_another_target():
    claw = D20Design(DamageLine(1, 4, 3), melee=True, to_hit=1, printed=True)
    grab = replace(claw, line=None, note="grabs")
    weapon = Weapon("Claws", claw, blows=(Blow("claw", claw), Blow("tail", grab)))
    fight = begun(bear := npc(1, Sheet((30,) * 6, attack=9)), npc(2, Sheet(hp=5)), other := npc(3))
    weapon = fitted(weapon, bear.sheet)
    volley = fire(bear, weapon, [fight.combatants[1]], setup=FULL)
    assert (volley.total, len(volley.strikes), volley.strikes[0].terms) == (5, 1, (Term("attack", 1),))
    note(fight, volley)
    assert [(impact.harm.felled, impact.harm.health) for impact in volley.impacts] == [(True, "out")]
    pass_turn(fight)
    go_back(fight)
    rest = replace(fire(bear, weapon, [other], setup=FULL, made=fight.unfinished[0].made), continued=True)
    assert [(strike.blow, strike.note) for strike in rest.strikes] == [("tail", "grabs")]
    note(fight, rest)
    assert (fight.unfinished, fight.attacks_made, other.hp, bear.damage_dealt) == ([], 1, 10, 5)


def test_a_group_shares_targets_and_leaves_out_who_cannot_fire():
    gang = [(combatant, ARMS["Revolver"]) for combatant in (give(npc(1), "stunned"), npc(2), npc(3), npc(4))]
    targets, deck = [npc(5, Sheet(hp=1)), npc(6, Sheet(hp=1))], stacked(f"{PAIR} {OTHER_PAIR}")
    volley = fire_all(orders_of(gang, Mode.SPREAD, PLAIN), targets, deck)
    assert [(s.attacker.combatant_id, s.impacts[0].target.combatant_id) for s in volley.strikes] == [
        (2, 5),
        (3, 6),
    ]
    assert (
        volley.stops == (Stop(Tag("N 1", None, 1), Why.TURN_LOST, 1),)
        and volley.unfinished[0].attacker_id == 4
    )
    with pytest.raises(Illegal, match="stunned"):
        fire_all(orders_of(gang[:1], Mode.SINGLE, PLAIN), targets, deck)


def test_a_break_ends_the_full_attack():
    fight = begun(one := npc(1, Sheet(base_attack=6), weapon=ARMS["Musket"]), foe := npc(2))
    volley = fire(one, "Musket", [foe], "2S 9D", FULL)
    note(fight, volley)
    assert volley.stops == (Stop(Tag("N 1", None, 1), Why.BROKEN, 1),) and one.weapon.broken


def test_counted_shots_and_reloading():
    fight = begun(one := npc(1, Sheet(base_attack=11), weapon=ARMS["Derringer"]), npc(2))
    volley = fire(one, one.weapon, [Target.stranger(ac=10)], setup=FULL, house=COUNTED)
    note(fight, volley)
    assert volley.stops == (Stop(Tag("N 1", None, 1), Why.EMPTY, 1),) and one.weapon.spent == 2
    assert fire(one, one.weapon, [Target.stranger(ac=10)]).strikes[0].shots == 0
    with pytest.raises(Illegal, match="is empty"):
        fire(one, one.weapon, [Target.stranger(ac=10)], house=COUNTED)
    with pytest.raises(Illegal, match="has made it"):
        give_up_attack(fight, one, "reload")
    turns(fight, 2)
    give_up_attack(fight, one, "reload")
    one.weapon = reloaded(one.weapon, COUNTED)
    assert one.weapon.spent == 0
    with pytest.raises(Illegal, match="has reloaded"):
        fire(one, one.weapon, [Target.stranger(ac=10)], house=COUNTED)
    turns(fight, 2)
    assert fire(one, one.weapon, [Target.stranger(ac=10)], house=COUNTED).strikes[0].shots == 1
    with pytest.raises(Illegal, match=r"takes 6 shots.*5 left"):
        fire(one, replace(ARMS["Pepperbox"], spent=1), [], mode=Mode.SUPPRESS, house=COUNTED)


def test_areas_nonlethal_and_out_of_turn():
    fight = begun(first := npc(1), second := give(npc(2), "cover"), third := npc(3))
    swept = fire(third, "Gatling gun", [first, second], f"{PAIR} {OTHER_PAIR}", mode=Mode.SUPPRESS)
    assert [exposure.ac for exposure in swept.strikes[0].result.exposures] == [10, 14]
    assert [impact.harm.amount for impact in swept.impacts] == [6, 0]
    blast = fire(third, "Dynamite", [first, second], setup=Setup(nonlethal=True), mode=Mode.BLAST)
    note(fight, blast)
    assert fight.last_mode is None
    assert (second.hp, second.sheet.nonlethal) == (10, 9)


def test_a_card_built_weapon_meets_each_armour_save_and_needs_no_deck():
    weapon, dice = Weapon("Cutter", forge({Stat.HIT: from_codes("JH")[0]})), Loaded()
    dice.dice = [6, 4, 6, 4, 6]
    foe, beside = npc(2, Sheet(armour_save=5)), [Target(npc(3))]
    volley = make_volley(
        [Order(pc(1), weapon, Mode.SINGLE, FULL)],
        [Target(foe)],
        PlayContext(pytest.fail, dice),
        adjacent=beside,
    )
    assert [(impact.target.combatant_id, impact.harm.amount) for impact in volley.impacts] == [(2, 1), (3, 0)]


def test_a_secret_attack_is_stored_and_lands_later():
    fight = begun(npc(1), sniper := give(npc(2, hidden=True), "burning", 2), foe := npc(3))
    volley = fire(sniper, "Revolver", [foe.copy()])
    stored = decode(Volley, encode(volley))
    assert stored == volley and foe.hp == 10 and sniper.hidden
    note(fight, land_again(fight, stored))
    assert (foe.hp, sniper.hp, sniper.hidden) == (5, 7, False)
    pass_turn(fight)
    assert decode(Fight, encode(fight)).past == fight.past


def test_a_group_past_the_limit_of_attacks_is_refused_before_any_card_is_drawn():
    claw = D20Design(DamageLine(1, 4), melee=True, iterates=False)
    claws = Weapon("Claw", claw, blows=(Blow("Claw", claw),) * 30)
    pack, prey, deck = [(npc(n), claws) for n in range(1, 7)], [npc(9, Sheet(hp=9999))], stacked(PAIR)
    with pytest.raises(Illegal, match="180 attacks, and one action makes at most 150"):
        fire_all(orders_of(pack, Mode.SINGLE, FULL), prey, deck)
    assert deck.draw().code == "9H"
    deck.discard()
    assert len(fire_all(orders_of(pack, Mode.SINGLE, PLAIN), prey, deck).strikes) == 6
    give(pack[0][0], "stunned")
    assert len(fire_all(orders_of(pack, Mode.SINGLE, FULL), prey, deck).strikes) == 150
