import pytest

from bot.rules.errors import Invalid
from bot.rules.parsing.weapon_lines import weapon_from


def test_a_line_with_its_own_bonuses_is_a_printed_full_attack():
    axe, remarks = weapon_from("Axe +4/−1 melee (1d8/x3)")
    assert (axe.name, axe.design.printed, axe.design.melee, remarks) == ("Axe", True, True, [])
    assert [(blow.design.to_hit, str(blow.design.line)) for blow in axe.blows] == [
        (4, "1d8 20/x3"),
        (-1, "1d8 20/x3"),
    ]


def test_and_joins_a_full_attack_and_what_follows_or_is_named():
    claws, remarks = weapon_from(
        "2 claws +8 melee (1d4+2) and bite +3 melee (1d6 plus poison) or web +7 ranged"
    )
    assert [(blow.name, blow.design.note) for blow in claws.blows] == [
        ("Claw", None),
        ("Claw", None),
        ("Bite", "poison"),
    ]
    assert "Passed over “Web”." in remarks


def test_a_known_weapon_with_an_extra_die_keeps_the_rest_of_its_design():
    gun, _ = weapon_from("gatling gun + 1d6")
    assert (gun.name, str(gun.design.line)) == ("Gatling gun + 1d6", "1d10+4 20/x2")
    assert (gun.design.burst, gun.design.reliability, gun.design.shots) == (True, 3, 40)


def test_bare_dice_are_named_for_their_line():
    weapon, remarks = weapon_from("1d63")
    assert (weapon.name, weapon.design.printed) == ("1d63 20/x2", False)
    assert "no usual die" in remarks[0]


def test_too_long_a_full_attack_is_refused():
    with pytest.raises(Invalid, match="at most 30"):
        weapon_from("40 claws +8 melee (1d4)")
