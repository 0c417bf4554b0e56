"""Each name that the game no longer needs still does its job."""

from dataclasses import replace

import pytest

from bot.play import (
    actors,
    armoury,
    arms,
    characters,
    gms,
    health,
    privacy,
    roster,
    saves,
    scene,
    turns,
    undo,
)
from bot.rules import turns as order
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.fight import Combatant, Condition, Fight
from bot.rules.house import Rounding
from bot.store import characters as character_rows
from bot.store import log, npcs, people, saved_npcs, tables, undos, weapons
from bot.store.codec import decode, encode
from tests.released.table import ANN, GM, TABLE


def test_a_combatant_has_figures_of_its_own():
    one = Combatant(1, "Wolf", 1, None, None, None, 2, 0, 14, 5, 13, 3, 1)
    assert (one.initiative, one.ac, one.hp, one.full_hp, one.attack, one.saves) == (2, 14, 5, 13, 3, 1)
    assert one.health == "badly hurt" and actors.bonuses_of(None, one)["Will"] == 1
    one.hp = one.full_hp = 30
    one.conditions.append(Condition("prone"))
    one.conditions[0] = Condition("wet", 2, 3)
    again = decode(Fight, encode(Fight("Brawl", [replace(one, ac=15)]))).combatants[0]
    assert isinstance(again, Combatant)
    assert (again.health, again.hp, again.ac, again.conditions) == ("unhurt", 30, 15, [Condition("wet", 2)])
    again.conditions.remove(Condition("wet", 2))
    scene.copy_figures(one, Sheet(hp=12, wounds=2))
    assert (again.conditions, one.hp, one.full_hp) == ([], 10, 12)


def test_a_condition_lasts_through_its_bearers_turns(table):
    table.seat_ada()
    table.begin_fight()
    fight = table.fight
    wolf = fight.combatants[1]
    wet = order.lasting(fight, wolf, "wet", 2)
    assert (wet.last_round, order.lasting(fight, wolf, "lost", None).last_round) == (2, None)
    wolf.conditions.append(wet)
    seen = []
    while not (ended := order.advance(fight)):
        seen.append((order.rounds_left(fight, wolf, wet), order.rounds_left(fight, wolf, wolf.conditions[0])))
    assert seen == [(2, 2), (1, 1), (1, 1)]
    assert [(one.name, condition.name) for one, condition in ended] == [("Wolf", "wet")]


def test_a_play_can_word_its_own_entry_and_is_undone_and_forgotten(table):
    ada = table.seat_ada()

    def curse(where):
        where.save_sheet(ada, replace(ada.sheet, attack=-1))
        where.change_table(replace(where.table, house=replace(where.house, rounding=Rounding.DOWN)))
        where.effects.edited_character = ada.id
        where.other_fights.update(stored.id for stored in where.retired)
        return where.announce("curse", f"Ada{where.credit_words(ANN.user_id)} is cursed.", undoable=True)

    def state(where):
        return actors.find_actor(where, "Ada").attack, where.house.rounding

    cursed = table.done(GM, curse)
    assert cursed.result == scene.Notice("Ada (by Gwen) is cursed.")
    assert table.play(GM, state) == (-1, Rounding.DOWN)
    assert table.play(GM, undo.undo).notice.text == "Undone: Ada (by Gwen) is cursed."
    assert table.play(GM, state) == (2, Rounding.UP)
    entry = log.load(table.db, TABLE, cursed.entry_id)
    assert (entry.kind, entry.undone) == ("curse", True)
    table.play(GM, lambda where: where.log("echo", f"Again: {where.quote(entry)}"))
    table.play(ANN, privacy.forget)
    assert table.history[-1] == "Again: someone (by Gwen) is cursed."
    assert "Ada" not in " ".join(table.history)


def test_a_play_can_drop_the_result_of_a_step_that_drew_cards(table):
    table.seat_ada()
    table.begin_fight()

    def two_turns(where):
        return turns.pass_turn(where), turns.pass_turn(where)

    assert table.history[-1] == "Initiative was dealt. Round 1: Ada is up."
    assert table.play(GM, two_turns) == ("Round 1: Wolf is up.", "Round 2: Ada is up.")
    assert table.history[-1] == "Round 2: Ada is up."
    assert table.done(GM, arms.note_rearming, ANN.user_id).turn.name == "Ada"
    assert table.done(GM, arms.note_rearming, GM.user_id).turn is None
    known = table.fight.combatants
    assert roster.read_list("wolf, Nobody", known) == [known[1], "Nobody"]


def test_a_turn_tells_which_conditions_ended(table):
    table.seat_ada()
    table.begin_fight()
    table.play(GM, health.change_condition, "Wolf", "wet", 1, False)
    table.play(GM, turns.next_turn)
    done = table.done(GM, lambda where: (turns.next_turn(where), where.ended_conditions)[1])
    assert (*done.result,) == done.turn.ended_conditions == ("Wolf is no longer wet",)


def test_a_limit_can_be_changed_at_its_old_path(table, monkeypatch):
    table.seat_ada()
    monkeypatch.setattr(characters, "MAX_CHARACTERS", 1)
    with pytest.raises(Illegal, match="limit of 1 "):
        table.play(GM, characters.enrol, GM.user_id, "Gwen", "Bo", Sheet())


def test_a_stand_in_is_hurt_and_a_weapon_mended(table):
    assert [table.play(one, gms.take_empty_seat) for one in (GM, ANN)] == [True, False]
    ada = table.seat_ada()
    stand_in = roster.stand_in(ada)
    table.play(GM, roster.set_hp, stand_in, 12)
    assert table.play(GM, roster.hurt, stand_in, 3).health == "9/20 HP"
    assert table.play(ANN, characters.show, None).character.sheet.hp_left == 9

    def in_hand(where):
        return arms.in_hand(where, actors.find_actor(where, None))

    table.play(ANN, armoury.equip, "Revolver", None)
    table.play(ANN, arms.set_broken, table.play(ANN, in_hand), True)
    assert (jammed := table.play(ANN, in_hand)).weapon.broken
    assert table.play(ANN, armoury.mend, "Ada", [jammed]).text == "Ada repaired Revolver."
    assert not table.play(ANN, in_hand).weapon.broken


def test_a_hand_in_words(table):
    table.seat_ada()
    report = table.play(ANN, saves.deal_hand, ANN.user_id, actors.Credit("Ada"), actors.Bonus.of(), None)
    assert saves.save_words(save=report.save) == "made 30"  # this seed deals a blackjack


def test_an_npc_that_is_read_and_saved_again_keeps_what_its_figures_cannot_hold(table):
    table.seat_ada()
    sheet = Sheet(hp=7, dr=5, fortitude=4, reflex=2, will=1)
    saved_npcs.save(table.db, TABLE, Creature("Golem", sheet), GM.user_id)
    (golem,) = npcs.at_table(table.db, TABLE)
    npcs.save(table.db, TABLE, replace(golem, hp=9))
    (stored,) = saved_npcs.at_table(table.db, TABLE)
    assert (stored.creature.sheet, stored.maker_user_id) == (replace(sheet, hp=9), GM.user_id)
    npcs.delete(table.db, TABLE, "Golem")
    assert npcs.at_table(table.db, TABLE) == []


def _take_off_and_put_back(table):
    with table.db:
        record = undos.pop(table.db, TABLE, TABLE)
        undos.push(table.db, TABLE, TABLE, record)
    return record


def test_an_undo_record_can_be_taken_off_and_put_back(table):
    ada = table.seat_ada()
    table.play(ANN, armoury.equip, "Revolver", None)
    table.play(ANN, armoury.add, "Pike", "1d8", {}, None)
    held = {one.name: one.id for one in weapons.at_table(table.db, TABLE)}
    table.begin_fight()
    table.play(ANN, armoury.equip, "Pike", None)
    assert _take_off_and_put_back(table).effects.switched_weapons == [[held["Revolver"], held["Pike"]]]
    table.play(ANN, characters.edit, None, characters.Edit(attack=5))
    assert _take_off_and_put_back(table).effects.sheet_before == ada.sheet
    table.play(GM, health.change_hp, "Ada, Wolf", 3, None, None)
    record = _take_off_and_put_back(table)
    assert record.effects == undos.Effects(damage=[[ada.id, 3]])
    assert decode(Fight, record.fight).combatants[1].hp == 9

    for _ in range(3):
        table.play(GM, undo.undo)
    assert [one.hp for one in table.fight.combatants] == [20, 9]
    assert character_rows.load(table.db, ada.id).sheet.attack == 2
    assert table.play(ANN, characters.show, None).equipped == "Revolver"
    assert undos.any_left(table.db, TABLE, TABLE)
    undos.clear(table.db, TABLE, TABLE)
    assert not undos.any_left(table.db, TABLE, TABLE) and undos.pop(table.db, TABLE, TABLE) is None


def test_a_person_is_erased(table):
    table.seat_ada()
    assert [people.tables_run_by(table.db, one.user_id) for one in (GM, ANN)] == [[TABLE], []]
    people.erase(table.db, ANN.user_id)
    assert character_rows.at_table(table.db, TABLE) == []
    assert tables.load(table.db, TABLE).gms.users == (GM.user_id,)
