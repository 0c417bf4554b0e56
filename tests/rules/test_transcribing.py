"""From a stat block to the creature that is kept."""

from bot.rules.characters import MAX_NOTES
from bot.rules.creatures import MAX_SPARES
from bot.rules.fights.aim import Swing, full_attack, modifier_of
from bot.rules.stat_blocks import read_stat_block, transcribe
from bot.rules.weapons import FISTS

START = "Beast: HD 2d8; hp 9; Init +1; AC 12; BAB +6; SV Fort +1, Ref +2, Will +3; "
SCORES = "; Str 18, Dex 14, Con 10, Int 2, Wis 10, Cha 4"


def read(rows):
    return transcribe(read_stat_block(START + rows + SCORES))


def bonuses(creature):
    """Each weapon's single attack, and its full attack if that is more."""
    found = {}
    for weapon in creature.weapons:
        full = [modifier_of(creature.sheet, swing) for swing in full_attack(creature.sheet, weapon)]
        found[weapon.name] = (
            modifier_of(creature.sheet, Swing(weapon.name, weapon.design)),
            full if len(full) > 1 else [],
        )
    return found


def test_each_alternative_is_a_weapon_with_its_single_and_its_full_attack():
    kept = read(
        "Atk bite +8 melee (1d8+4) or spit +5 ranged (1d3); "
        "Full Atk 2 claws +6 melee (1d4+2) and bite +4 melee (1d8+2) or spit +5 ranged (1d3)"
    )
    assert bonuses(kept.creature) == {"Bite": (8, [6, 6, 4]), "Spit": (5, [])}
    assert all(weapon.design.printed for weapon in kept.creature.weapons)
    assert (kept.missing, kept.unread, kept.warnings) == ((), (), ())


def test_no_single_attack_is_lost():
    kept = read(
        "Atk bite +8 melee (1d8) or claw +8 melee (1d4); Full Atk bite +8 melee (1d8) and claw +3 melee (1d4)"
    )
    assert bonuses(kept.creature) == {"Bite": (8, [8, 3]), "Claw": (8, [])}


def test_weapons_of_one_name_are_told_apart():
    kept = read(
        "Atk knife +4 melee (1d4) or knife +2 ranged (1d4) or knife +2 melee (1d4) and fist +2 melee (1d3)"
    )
    assert list(bonuses(kept.creature)) == ["Knife", "Knife (ranged)", "Knife and fist"]


def test_dynamite_is_a_blast_that_runs_out():
    design = read("Atk dynamite +0 ranged (3d6, 2 shots)").creature.weapon.design
    assert (design.blast, design.thrown, design.shots) == (True, True, 2)


def test_whatever_stands_in_is_named():
    kept = transcribe(read_stat_block("hp 9; Init +1; AC: lots; Str 10, Dex 14, Con —"))
    assert kept.creature.name == "" and kept.creature.weapon == FISTS
    assert kept.unread == ("AC “lots”, taken as 12",)
    assert kept.missing == (
        "attacks (taken as Fists)",
        "Fortitude, Will, base attack (taken as +0)",
        "Reflex (taken as +2)",
        "Intelligence, Wisdom, Charisma (taken as 10)",
        "level (taken as 1)",
    )
    assert kept.creature.sheet.notes["Not read"] == "lots"


def test_an_attack_with_no_bonus_says_what_it_gets():
    assert "Bite: It attacks at +0." in read("Atk bite (1d6)").warnings


def test_a_swarm_always_hits_and_a_touch_is_a_touch():
    kept = read("Atk swarm (1d6) or ray +2 ranged touch (1d6 cold)")
    swarm, ray = (weapon.design for weapon in kept.creature.weapons)
    assert (swarm.always_hits, swarm.touch, ray.always_hits, ray.touch) == (True, False, False, True)
    assert not any("+0" in warning or "bonus" in warning for warning in kept.warnings)


def test_a_pasted_gun_holds_what_the_built_in_one_does():
    assert read("Atk +4 ranged (1d8+1, revolver)").creature.weapon.design.shots == 6


def test_attacks_past_the_limit_are_named():
    singles, fulls = (
        " or ".join(f"{start}{letter}ing +1 melee (1d4)" for letter in "abcdefghijkl")
        for start in ("sw", "kr")
    )
    kept = read(f"Atk {singles}; Full Atk {fulls}")
    assert len(kept.creature.spares) == MAX_SPARES
    assert any("Left out: Swjing, Swking, Swling" in warning for warning in kept.warnings)


def test_text_past_the_limit_is_cut_with_a_warning():
    kept = read("Atk bite +1 melee (1d4); Skills Hide +1, " + "very " * 2300 + "odd +2, Speak Giant")
    assert sum(map(len, (*kept.creature.sheet.notes, *kept.creature.sheet.notes.values()))) == MAX_NOTES
    assert any("cut short" in warning for warning in kept.warnings)


def test_a_new_bonus_moves_every_printed_attack_as_far():
    creature = read("Atk axe +8/+3 melee (1d8) or bow +5 ranged (1d6)").creature
    assert bonuses(creature.attacking_at(10)) == {"Axe": (10, [10, 5]), "Bow": (7, [])}
