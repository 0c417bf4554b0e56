"""Damage lines, as stat blocks print them and people type them."""

from dataclasses import replace

import pytest

from bot.rules.damage import DamageLine
from bot.rules.effects import DiceSum
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.weapon_lines import WeaponLine, has_dice, read_weapon_line, weapon_from
from bot.rules.weapons import BUILT_IN, D20Design, Weapon

SPELLINGS = {
    "1d8 20/x2": [
        *("d8", "1 D 8", "１ｄ８", "1d8²", "Sword1d8", "Longsword - 1d8", "1d8 - slashing", "1d8 20"),
        *("Colt .45 1d8", "M1911 1d8", "Winchester '73: 1d8", "2nd barrel 1d8", ".30-06 rifle d8"),
        *("1d8 plus poison (DC 14)", "1d8, range 30/120", "1d8 15 ft.", "1d8 (20-ft. radius)", "1d8 60'"),
        *("1d8, 6 shots", "1d8, ammo 15", "1d8, attack +5", "1d8 +5 to hit", "Surplus axe 1d8 two-handed"),
        *("1d8 - two-handed", "2 claws +5 melee (1d8)", "+1 sword 1d8", "Range 30 1d8", ".32-20 rifle 1d8"),
    ],
    "1d8+2 20/x2": [
        *(
            "1d8 + 2",
            "1d8 plus 2",
            "1d8➕2",
            "１ｄ８＋２",
            "2+1d8",
            "Sabre 2 + d8",
            "1d8+3-1",
            "1d8 slashing +2",
        ),
        *("1d8+1d4", "`1d8+2`", "**1d8+2**", "1d8+2 melee", "1d8+2 20 ft"),
        "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage.",
    ],
    "1d8+6 20/x2": ["1d8+1d6 + 3 Str", "Sword +2 1d8+6 Str", "1d8+2d6 per shot", "1d8, 30 ft. +6"],
    "1d8 19-20/x2": [
        "1d8 (crit on a 19 or 20)",
        "Bite +5 melee (1d8) (19-20/x2)",
        "1d8 piercing or slashing (19-20)",
    ],
    "1d8-2 20/x2": ["1d8−2", "1d8 – 2", "1d8 minus 2", "1d8+-2", "-2+1d8", "1d8-1d4"],
    "1d8+2 19-20/x2": [
        *("1d8+2/19–20", "1d8+2 19 - 20", "1d8+2 (19-20/×2)", "1d8+2 19-20x2", "1d8+2 19-20/2", "1d8+2 19"),
        *("1d8+2 crit 19", "1d8+2 crit 19+", "1d8+2 crits on a 19 or 20", "1d8+2, threat range 19 to 20"),
        *("1d8+2 19/20", "1d8+2 19~20", "1d8+2 - 19-20/x2", "1d8+2 19-20/2x", "1d8 19-20 +2"),
        *("Longsword +5 melee (1d8+2/19–20)", "+1 longsword +7/+2 melee (1d8+2/19-20)", "19-20/x2 1d8+2"),
        *("Critical: 19-20; Damage: 1d8+2", "Revolver · 1d8+2 19-20/x2", "1d8+2 19-20/x2 100 ft. 4 lb. P"),
        *("Damage 1d8+2, Critical 19–20/×2, Range increment 80 ft.", "1d8+2 range 19-20"),
    ],
    "1d8+2 20/x3": [
        *("1d8+2x3", "1d8+2 X 3", "1d8+2 ✖️3", "1d8+2*3", "1d8+2 3x", "1d8+2 critx3", "1d8+2 times 3"),
        *("1d8+2 20/x3", "1d8+2 20x3", "1d8+2 - x3", "x3 crit, 1d8+2", "1d8+2/×3 plus trip"),
    ],
    "1d8+4 19-20/x2": ["mwk longsword +9 (1d8+4/19–20 plus 1d6 fire)"],
    "2d6 20/x2": ["Revolver 2 d6", "2d6 20 Ballistic 40 ft. 6 cyl. 3 lb.", "Double-barrel 2d6"],
    "2d6+19 20/x2": ["2d6+19", "2d6 + 19/20"],
    "2d6-20 20/x2": ["2d6-20"],
    "1d100 20/x2": ["d%", "1d100"],
    "1d2-1000 2-20/x1": ["1d2-1000 2-20/x1", "1d2-1000 2/x1"],
    "100d100+1000 20/x10": ["100d100+1,000 x10", "100 d 100 + 1000 x 10"],
}


@pytest.mark.parametrize(("text", "line"), [(text, line) for line in SPELLINGS for text in SPELLINGS[line]])
def test_spellings(text, line):
    assert has_dice(text)
    assert str(read_weapon_line(text).damage) == line


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("1d8 (1d10)", Ambiguous, "two sets of dice"),
        ("1d8 x3/x4", Ambiguous, "more than one"),
        ("1d8 18-20 19-20", Ambiguous, "more than one"),
        ("1d8+219-20", Ambiguous, "runs into the threat"),
        ("1d8+3x", Ambiguous, "runs into the multiplier"),
        ("1d8 3", Ambiguous, "what the 3 is"),
        ("1d8 crit 3", Ambiguous, "what the 3 is"),
        ("2d6 16 gauge", Ambiguous, "what the 16 is"),
        ("crit 3, 1d8", Ambiguous, "what the 3 is"),
        ("Claw x3 1d6", Ambiguous, "how many"),
        ("Mk2 d6", Ambiguous, "part of the name"),
        ("1d6/2", Ambiguous, "what the 2 is"),
        ("4d6kh3", Ambiguous, "what the 3 is"),
        ("1d8 reliability 3", Ambiguous, "what the 3 is"),
        ("Colt 45 d8", Ambiguous, "part of the name"),
        ("Sword +2 d8", Ambiguous, "part of the name"),
        ("1d8+Str", Invalid, "in digits"),
        ("1d8 plus two", Invalid, "in digits"),
        ("1d8+", Invalid, "missing"),
        ("1d8 18-19", Invalid, "ends at 20"),
        ("1d8+1.5", Invalid, "whole"),
        ("1d8.5", Invalid, "whole"),
        ("1.5d6", Invalid, "whole"),
        ("½d6", Invalid, "whole"),
        ("-1d6", Invalid, "whole"),
        ("2x1d6", Invalid, "whole"),
        ("1,001d6", Invalid, "whole"),
        ("101d6", Invalid, "number of dice"),
        ("1d1", Invalid, "sides"),
        ("1d8+1d101", Invalid, "sides"),
        ("1d8+1001", Invalid, "flat bonus"),
        ("1d8 1-20", Invalid, "threat number"),
        ("1d8 x11", Invalid, "multiplier"),
        ("", Invalid, "any dice"),
    ],
)
def test_a_refusal_gives_the_cause_and_an_example(text, kind, cause):
    with pytest.raises(kind, match=f"{cause}.*Try 2d6") as refusal:
        read_weapon_line(text)
    assert type(refusal.value) is kind


@pytest.mark.parametrize("name", ["Revolver", "Sword 2", "Old 45", "Winchester 1873"])
def test_a_name_is_not_dice(name):
    assert not has_dice(name)


@pytest.mark.parametrize(
    ("text", "line", "rest"),
    [
        (
            "Sting +9 melee (1d6+4) or net +7 ranged",
            "1d6+4 20/x2",
            {"name": "Sting", "bonuses": (9,), "melee": True, "passed_over": ("net +7 ranged",)},
        ),
        ("1d12+6/×3 (+8 when raging)", "1d12+6 20/x3", {"passed_over": ("+8 when raging",)}),
        (
            "Service pistol 2d6 20 Ballistic 30 ft. S 15 box Lic (+1)",
            "2d6 20/x2",
            {"name": "Service pistol", "shots": 15, "passed_over": ("30 ft", "Lic (+1)")},
        ),
        ("1d6 plus 1d4 Constitution drain", "1d6 20/x2", {"note": "1d4 Constitution drain"}),
        ("1d6 + 1d4+1 Con", "1d6 20/x2", {"note": "1d4+1 Con"}),
        ("1d8+1 +2 against undead", "1d8+1 20/x2", {"note": "+2 against undead"}),
        ("1d8 or 1d10+3", "1d8 20/x2", {"note": "or 1d10+3"}),
        ("1d6 and stuns for 2 rounds", "1d6 20/x2", {"note": "stuns for 2 rounds"}),
        ("Axe +4/−1 melee (1d8/x3)", "1d8 20/x3", {"name": "Axe", "bonuses": (4, -1), "melee": True}),
        ("1d8+2 +5 melee", "1d8+2 20/x2", {"bonuses": (5,), "melee": True}),
        ("Rifle 2d8, +1 to hit, 7 shots", "2d8 20/x2", {"name": "Rifle", "bonuses": (1,), "shots": 7}),
        ("touch +7 (attach)", None, {"name": "Touch", "bonuses": (7,), "touch": True, "note": "attach"}),
        ("2 hooves 1d4 nonlethal", "1d4 20/x2", {"name": "Hoof", "count": 2, "nonlethal": True}),
        ("12 gauge shotgun 2d8", "2d8 20/x2", {"name": "12 gauge shotgun"}),
        ("Staff 1d6+2/1d6+1", "1d6+2 20/x2", {"name": "Staff", "passed_over": ("1d6+1",)}),
        (
            "Cutlass\t12 gp\t1d6\t1d8\t19–20/×2\t—\t3 lb.\tSlashing",
            "1d8 19-20/x2",
            {"name": "Cutlass", "passed_over": ("12 gp", "1d6 (Small)", "3 lb")},
        ),
    ],
)
def test_lines_from_books(text, line, rest):
    weapon = read_weapon_line(text)
    assert replace(weapon, damage=weapon.damage and str(weapon.damage)) == WeaponLine(
        **{"name": None, "damage": line, **rest}
    )


def test_an_unusual_die_is_kept_with_a_warning():
    weapon = read_weapon_line("1d63")
    assert weapon.damage == DamageLine(1, 63)
    assert "d63 is no usual die" in weapon.warnings[0]


def test_dice_are_added_to_a_weapon_that_the_caller_knows():
    known = [Weapon("Old Bess 2", D20Design(DamageLine(2, 6, 1, 19, 3)))]
    design = weapon_from("Old Bess 2 plus 1d4+1", known)[0].design
    assert (design.line, design.extras) == (known[0].design.line, (DiceSum(dice=1, sides=4, flat=1),))
    with pytest.raises(Ambiguous, match="no weapon called “Revolver”"):
        weapon_from("Revolver + 1d6", known)


def test_only_an_attack_with_a_bonus_can_do_without_dice_of_damage():
    assert read_weapon_line("touch +7 (attach)").damage is None
    with pytest.raises(Invalid, match="any dice of damage"):
        read_weapon_line("1d6 Con")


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
    assert (gun.name, str(gun.design.line)) == ("Gatling gun + 1d6", "1d10+1 20/x2")
    assert gun.design.extras == (DiceSum(dice=1, sides=6),)
    assert (gun.design.burst, gun.design.reliability, gun.design.shots) == (True, 3, 40)


def test_bare_dice_are_named_for_their_line():
    weapon, remarks = weapon_from("1d63")
    assert (weapon.name, weapon.design.printed) == ("1d63 20/x2", False)
    assert "no usual die" in remarks[0]


def test_too_long_a_full_attack_is_refused():
    with pytest.raises(Invalid, match="at most 30"):
        weapon_from("40 claws +8 melee (1d4)")


@pytest.mark.parametrize(
    ("text", "name", "line", "extras"),
    [
        ("revolver+1d6", "Revolver + 1d6", "1d8+1 19-20/x2", ["1d6"]),
        ("Revolver + 1d6 + 2d6 fire", "Revolver + 1d6 + 2d6 fire", "1d8+1 19-20/x2", ["1d6", "2d6 fire"]),
        ("Bowie PLUS 3d6", "Bowie knife + 3d6", "1d6 19-20/x2", ["3d6"]),
        ("Knife + 2d6 sneak attack", "Knife + 2d6 sneak attack", "1d4 19-20/x2", ["2d6"]),
        ("Sabre + 6", "Sabre + 6", "1d8+6 18-20/x2", []),
        ("Sabre + 2 cold", "Sabre + 2 cold", "1d8 18-20/x2", ["2 cold"]),
        ("Axe +1 + 2d6", "Axe +1 + 2d6", "1d8+1 20/x2", ["2d6"]),
        ("Sabre +4 melee (1d10)", "Sabre", "1d10 20/x2", []),
        ("Sabre 2 + d8", "Sabre", "1d8+2 20/x2", []),
    ],
)
def test_what_is_added_to_a_known_weapon(text, name, line, extras):
    weapon, _ = weapon_from(text, [Weapon("Axe +1", D20Design(DamageLine(1, 8, 1))), *BUILT_IN])
    assert (weapon.name, str(weapon.design.line), list(map(str, weapon.design.extras))) == (
        name,
        line,
        extras,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Club + 6", "no weapon called “Club”"), ("rifle + 1d6", "could be “Repeating rifle” or")],
)
def test_an_addition_to_no_one_weapon_is_refused(text, cause):
    with pytest.raises(Ambiguous, match=cause):
        weapon_from(text)


@pytest.mark.parametrize(
    ("text", "melee"),
    [
        *((text, True) for text in ("Knife 1d4", "Rifle butt 1d6", "Sword of rays 1d8", "Bec 1d10 Slashing")),
        *((text, True) for text in ("Dagger 2 gp 1d3 1d4 19-20/x2 10 ft. 1 lb.", "1d8 melee", "touch 1d8")),
        *((text, False) for text in ("1d8", "Throwing axe 1d6", "Knife 1d4 ranged", "Stick of dynamite 3d6")),
        *((text, False) for text in ("Chakram 1d8 30 ft. Slashing", "Crossbow 1d8", "Shuriken +3 (1d2)")),
    ],
)
def test_melee_or_ranged(text, melee):
    assert weapon_from(text)[0].design.melee == melee


@pytest.mark.parametrize(
    ("text", "shots"),
    [
        *(("Colt Army revolver 1d10", 6), ("+1 derringer +5 ranged (1d4)", 2), ("Revolver 1d8, 5 shots", 5)),
        *(("Revolver butt 1d4", None), ("Rifle 1d10", None), ("Dynamite 2d6", 3)),
    ],
)
def test_a_gun_holds_what_the_built_in_one_does(text, shots):
    assert weapon_from(text)[0].design.shots == shots


@pytest.mark.parametrize(
    ("text", "touch", "damage_type"),
    [
        ("ranged touch 2d6 fire", True, "fire"),
        ("Flame 2d6 fire touch", True, "fire"),
        ("+1 ghost touch sword +7 (1d8+1)", False, None),
    ],
)
def test_touch_attacks_and_types(text, touch, damage_type):
    design = weapon_from(text)[0].design
    assert (design.touch, design.damage_type) == (touch, damage_type)
