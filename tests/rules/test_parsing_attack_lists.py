"""Lines of attacks, with the oddities that books print."""

import pytest

from bot.rules.parsing.attack_lists import read_attacks


def told(attack):
    damage = str(attack.damage).replace(" 20/x2", "") if attack.damage else "-"
    damage += f" {attack.damage_type}" if attack.damage_type else ""
    damage += "".join(f" & {extra}" for extra in attack.extras)
    return f"{attack.name} {attack.to_hit} {damage}" + (f" [{attack.note}]" if attack.note else "")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2 mauls +9/+4 melee (2d6)", "Maul 9 2d6, Maul 4 2d6, Maul 9 2d6, Maul 4 2d6"),
        (
            "Club +5 melee (1d6), and bite+0 melee(1d4); or rock +2ranged (1d8)",
            "Club 5 1d6, Bite 0 1d4 | Rock 2 1d8",
        ),
        ("Bite +5 melee (1d6); tail -1 melee (1d3)", "Bite 5 1d6, Tail -1 1d3"),
        ("Bite +5 melee (1d6) Gore +3 melee (1d8)", "Bite 5 1d6, Gore 3 1d8"),
        ("+5 melee (1d8, sabre), +3 ranged (2d6, .44 revolver, 6 shots)", "Sabre 5 1d8 | .44 revolver 3 2d6"),
        ("+6 melee (1d4+4 (x2), claws)", "Claw 6 1d4+4, Claw 6 1d4+4"),
        ("dirk +5 melee or +7 ranged (1d4+1)", "Dirk 5 1d4+1 | Dirk 7 1d4+1"),
        (
            "+1 pike +5 (1d8+1) or +2 bow (+3 Str bonus) +3 (1d6)",
            "+1 pike 5 1d8+1 | +2 bow (+3 Str bonus) 3 1d6",
        ),
        ("3 dirks +5 melee (1d4+2, 1d4+1)", "Dirk 5 1d4+2, Dirk 5 1d4+1, Dirk 5 1d4+1"),
        ("Fist +9 melee (1d8 plus 2d6 cold or 2d6 fire)", "Fist 9 1d8 & 2d6 cold [or 2d6 fire]"),
        ("Fist +9 melee (1d6+1/19-20 plus 3d6)", "Fist 9 1d6+1 19-20/x2 & 3d6"),
        ("Fist +9 melee (1d8+1d6+1d4 lightning)", "Fist 9 1d8+3 & 1d4 electricity"),
        ("Flame +9 ranged (2d6+1 fire plus 1d6 holy/x3)", "Flame 9 2d6+1 20/x3 fire & 1d6 holy"),
        ("Pick +9 melee (1d6 cold iron)", "Pick 9 1d6"),
        (
            "Fist +9 melee (1d8 and 1 acid plus 2d6 against good)",
            "Fist 9 1d8 & 1 acid [2d6 against good]",
        ),
        ("bite +5 (1d6+3 plus grab/19-20)", "Bite 5 1d6+3 19-20/x2 [grab]"),
        ("Axe +5 melee (1d8 plus 1d6 on a critical hit)", "Axe 5 1d8 [1d6 on a critical hit]"),
        ("Sting +5 melee (1d4 plus poison (DC 12, 1d6 Con))", "Sting 5 1d4 [poison (DC 12, 1d6 Con)]"),
        ("Chill +3 melee touch (1d4+1 Wisdom drain)", "Chill 3 - [1d4+1 Wisdom drain]"),
        ("Tongue +3 melee touch (numb for 1d4 rounds)", "Tongue 3 - [numb for 1d4 rounds]"),
        ("Nip +5 melee (1 plus poison)", "Nip 5 flat 1 [poison]"),
        ("Bite (1d6+1) +5 melee", "Bite 5 1d6+1"),
        ("Swarm (2d6 plus itch)", "Swarm None 2d6 [itch]"),
    ],
)
def test_attack_lines(text, wanted):
    line = read_attacks(text)
    assert " | ".join(", ".join(map(told, attacks)) for attacks in line.full_attacks) == wanted
    assert line.unread == ()


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Slam +5 melee (1d6) or by weapon", "Passed over “or by weapon”"),
        ("Bite +5 (+7 raging) melee (1d6)", "Passed over “+7 raging”"),
        ("Bite +5 melee (1d6) 17", "Passed over “17”"),
        ("Bite +5 melee (1d63)", "no usual die"),
        ("Bite +5 (1d6)", "taken as melee"),
        ("Longbow +5 (1d6)", "taken as ranged"),
        ("Web +5 ranged", "No damage"),
        ("Bite (1d6)", "No attack bonus"),
    ],
)
def test_warnings(text, warning):
    ((attack,),) = read_attacks(text).full_attacks
    assert [warning in said for said in attack.warnings] == [True]


def test_an_attack_that_cannot_be_read_is_named_and_the_rest_are_kept():
    line = read_attacks("Bite +5 melee (1d6) and claw +3 melee (1d4 7) or spit +1 ranged (1d3)")
    assert [list(map(told, attacks)) for attacks in line.full_attacks] == [["Bite 5 1d6"], ["Spit 1 1d3"]]
    assert line.unread == ("claw +3 melee (1d4 7)",)
