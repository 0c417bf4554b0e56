"""Effects and powers as people type them, and as a sheet prints them."""

import random

import pytest

from bot.rules.effects import MAX_CLAUSES, Clause, DiceSum, Does, effect_line
from bot.rules.errors import Refusal
from bot.rules.parsing.effect_lines import (
    BUILT_IN_CONDITIONS,
    EXAMPLES,
    MAX_EFFECT_LINE,
    condition_called,
    read_effect,
    read_named_type,
)
from bot.rules.parsing.power_lines import read_power
from bot.rules.powers import Power, PowerAttack, PowerSave

SPELLINGS = {
    "+1 attacks": [
        *("+1 to attack rolls", "＋１ ATTACKS", "\ufeff+1 attacks\r\n", "+ 1 attack.", "attacks +1"),
        *("+1 to hit", '"+1 attacks"', "`+1 attacks`", "+1 morale bonus on attack rolls", "+1attacks"),
    ],
    "-2 AC": ["−2 ac", "AC: -2", "–2 penalty to armor class", "AC -2,"],
    "+4 AC against ranged": ["+4 AC vs. ranged attacks"],
    "+2 Fortitude": ["+2 fort saves"],
    "+2 Reflex, +2 Will": ["+2 reflex and will saves", "+2 Ref; +2 Will", "+2 Reflex\r\n+2 Will"],
    "+2 melee attacks, +2 melee damage": ["+2 melee attack and damage rolls"],
    "+2 Knowledge (law, old)": ["+2 knowledge (law, old) checks"],
    "+4 Strength": ["Str +4", "+4 enhancement bonus to STR"],
    "-3 Strength": ["1d6 Strength", "1d6 points of Str damage", "-1d6 Strength"],
    "+2 damage": ["+2 extra damage", "+2 more dmg", "+2 bonus damage"],
    "+3d6 damage": ["+3d6 extra damage", "+3d6 sneak attack damage", "+3 D6 precision damage"],
    "+1d6 electricity damage": ["+d6 lightning"],
    "+2d6 holy damage": ["+2d6 Holy Damage"],
    "DR 5": ["DR 5/—", "damage reduction 5"],
    "DR 10/+1": ["dr 10 / +1"],
    "resist fire 10": ["fire resistance 10", "Resist 10 fire"],
    "immune paralysed": ["immune to paralysis", "immune paralyzed"],
    "3 fire damage a turn": ["1d6 fire per round", "takes 3 fire damage each turn"],
    "heals 2 a turn": ["fast healing 2"],
    "regenerates 5 except fire or acid": [
        "regeneration 5 (fire or acid)",
        "regenerates 5 (except fire, acid)",
    ],
}
POWERS = {
    "Fireball: 5d6 fire, Reflex 17 half, 2/day": {
        "area": True,
        "damage": (DiceSum(dice=5, sides=6, type="fire"),),
        "save": PowerSave("Reflex", 17, half=True),
        "per_day": 2,
    },
    "Magic missile: 3d4+3 force, costs Slots": {
        "damage": (DiceSum(dice=3, sides=4, flat=3, type="force"),),
        "counter": "Slots",
    },
    "Scorching ray: ranged touch, 4d6 fire, costs 2 Grit": {
        "attack": PowerAttack.RANGED_TOUCH,
        "damage": (DiceSum(dice=4, sides=6, type="fire"),),
        "counter": "Grit",
        "price": 2,
    },
    "Hold person: Will 16 negates, held, 5 rounds": {
        "save": PowerSave("Will", 16, half=False),
        "conditions": ("held",),
        "rounds": 5,
    },
    "Cure: heals 1d8+5, ends sickened, 3/day": {
        "heals": DiceSum(dice=1, sides=8, flat=5),
        "ends": ("sickened",),
        "per_day": 3,
    },
    "Aid: +1 attacks, 9 temporary hp, 5 minutes": {
        "effect": (Clause(Does.ATTACKS, amount=1),),
        "temporary_hp": DiceSum(flat=9),
        "rounds": 50,
    },
    "Bless: area, +1 attacks, 5 minutes": {
        "area": True,
        "effect": (Clause(Does.ATTACKS, amount=1),),
        "rounds": 50,
    },
    "Potion: heals 2d8+3, costs Potions": {"heals": DiceSum(dice=2, sides=8, flat=3), "counter": "Potions"},
    "Rage: self, +4 Strength, +2 Will, -2 AC, 7 rounds, 1/day": {
        "on_self": True,
        "effect": (
            Clause(Does.SCORE, amount=4, of="Strength"),
            Clause(Does.SAVES, amount=2, of="Will"),
            Clause(Does.AC, amount=-2),
        ),
        "rounds": 7,
        "per_day": 1,
    },
    "Breath: 6d8 cold, Reflex 19 half, every 1d4 rounds": {
        "area": True,
        "damage": (DiceSum(dice=6, sides=8, type="cold"),),
        "save": PowerSave("Reflex", 19, half=True),
        "every": 2,
    },
    "Power attack: option, -5 melee attacks, +5 melee damage": {
        "option": True,
        "effect": (Clause(Does.ATTACKS, amount=-5, of="melee"), Clause(Does.DAMAGE, amount=5, of="melee")),
    },
    "Sneak attack: option, +3d6 damage": {
        "option": True,
        "effect": (Clause(Does.EXTRA_DICE, dice=DiceSum(dice=3, sides=6)),),
    },
    "Venom: on hit with bite, Fortitude 14 negates, -3 Strength, 1 hour": {
        "on_hit": True,
        "with_weapon": "bite",
        "save": PowerSave("Fortitude", 14, half=False),
        "effect": (Clause(Does.SCORE, amount=-3, of="Strength"),),
        "rounds": 600,
    },
    "Troll blood: always, regenerates 5 except fire or acid": {
        "always": True,
        "effect": (Clause(Does.REGENERATES, amount=5, of="fire or acid"),),
    },
    'Speak with dead: 1/day, "three questions"': {"per_day": 1, "note": "three questions"},
}
POWER_CLAUSES = sorted({clause for line in POWERS for clause in line.partition(": ")[2].split(", ")})
EFFECT_CLAUSES = [*EXAMPLES, *(text for texts in SPELLINGS.values() for text in texts)]
PIECES = [
    *"019d+-–/.,;:()*x \"“'\n\t²½ſİß\0\ud800",
    *(" and ", " or ", " for ", " damage", " a turn", "immune ", "costs ", "ends ", "DR 5/", "1d6", "9" * 9),
    *(" resistance", "on hit with ", "Knowledge (", " 5 rounds", "regenerates 1 except ", " bonus to "),
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_is_printed_as_it_is_typed(example):
    assert effect_line(read_effect(example)) == example


@pytest.mark.parametrize(("text", "line"), [(text, line) for line in SPELLINGS for text in SPELLINGS[line]])
def test_spellings_of_effects(text, line):
    assert effect_line(read_effect(text)) == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("+1 attacks, +10 Hdie", "“+10 Hdie”. Try something like +10 Hide"),
        ("6 damage", "Type +6 damage for more on each hit, or 6 damage a turn"),
        ("+2d6 holy", "needs the word, as in +2d6 holy damage"),
        ("attack +5", "like +1 attacks"),
        ("+1d6 fier damage", "Did you mean fire?"),
        ("immune fier", "Did you mean immune fire?"),
        ("shaken", "as in name:shaken"),
        ("+1 attacks, +2 to hit", "about the same thing"),
        ("+101d6 damage", "from 1 to 100"),
        (" , ", "needs a clause"),
        ("evasion," * (MAX_CLAUSES + 1), "at most 20 clauses"),
        ("x" * (MAX_EFFECT_LINE + 1), "at most 500 characters"),
    ],
)
def test_a_refused_effect_names_the_cause(text, words):
    with pytest.raises(Refusal) as refusal:
        read_effect(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        *("+2 saves against poison", "+2 Will vs fear", "+2 crit damage", "+1d6 Strength damage"),
        *("immune fire and +2 AC", "DR 5/silver and +2 AC", "immune fire for 5 rounds", "immune to"),
        *("immune Strength damage", "+1d6 fire or cold", "+2 Knowledge and so forth", "+2 touch AC"),
        *("resist fire 10 and cold 5", "2 nonlethal damage a turn", "+1 attacks -2 AC", "-2 fire damage"),
    ],
)
def test_what_the_grammar_cannot_say_is_never_guessed_at(text):
    with pytest.raises(Refusal) as refusal:
        read_effect(text)
    assert f"“{text}”" in str(refusal.value)


def test_a_skill_of_the_tables_own_is_known_from_its_sheets():
    assert effect_line(read_effect("+2 dowsing", ["Dowsing"])) == "+2 Dowsing"
    with pytest.raises(Refusal):
        read_effect("+2 dowsing")


def test_names_of_types_and_conditions():
    assert [read_named_type(text) for text in (" FIRE ", "Lightning", "holy damage")] == [
        "fire",
        "electricity",
        "holy",
    ]
    names = ("stun", "Blind", "paralyzed", "flat footed", "hexed")
    assert list(map(condition_called, names)) == ["stunned", "blinded", "paralysed", "flat-footed", None]
    assert BUILT_IN_CONDITIONS["surprised"].rounds == 1


@pytest.mark.parametrize("line", POWERS)
def test_each_example_of_a_power(line):
    power = read_power(line)
    assert power == Power(line.partition(":")[0], **POWERS[line])
    assert read_power(str(power)) == power


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("5D6 Fire; DC 17 Reflex save for half.", "area, 5d6 fire damage, Reflex 17 half"),
        ("2 targets, 5d6, Reflex half DC 17", "2 targets, 5d6 damage, Reflex 17 half"),
        ("1d6 fire plus 1d6 cold, at will", "1d6 fire damage, 1d6 cold damage"),
        ("attack +5, 1d6 Con damage, recharge 5–6", "attack +5, -3 Constitution, every 3 rounds"),
        ("immune fire for 5 rounds", "immune fire, 5 rounds"),
        ("DR 5/magic FOR 1 minute", "DR 5/magic, 1 minute"),
        ("stun and prone, stunned, 1d4 rounds", "stunned, prone, 2 rounds"),
        ("ends sickened and hexed", "ends sickened, ends hexed"),
        ("touch, heals 1d8+5", "heals 1d8+5"),
        ("touch, +2 AC, 5 mins", "+2 AC, 5 minutes"),
        ("touch, -2 AC", "touch, -2 AC"),
        ("1d8+5 healing, 1/long rest", "heals 1d8+5, 1/day"),
        ("restores 2d4+2 hit points", "heals 2d4+2"),
        ("Will DC 15 or be paralyzed for 5 rds", "Will 15 negates, paralysed, 5 rounds"),
        ("on hit, Fort DC 14 or stunned 1 round", "on hit, Fortitude 14 negates, stunned, 1 round"),
        ("Fort 14 or take 3d6 cold", "3d6 cold damage, Fortitude 14 negates"),
        ("on hit, Fort 14, 1d6 Con", "on hit, Fortitude 14 negates, -3 Constitution"),
        ("8d6 fire, Dex save DC 15 ½", "area, 8d6 fire damage, Reflex 15 half"),
        ('20-ft. radius, entangled, "vines"', 'area, entangled, "vines; 20-ft. radius"'),
        ("cone, stunned & blinded", "area, stunned, blinded"),
        ("allies, +1 attacks, 1 hr", "area, +1 attacks, 1 hour"),
        ("ranged spell attack +7, 1d10", "ranged attack +7, 1d10 damage"),
        ("option, +3d6", "option, +3d6 damage"),
        ("on hit, self, heals 3", "on hit, self, heals 3"),
        ("1 target, +4 Strength", "1 target, +4 Strength"),
        ("always, flat footed", "always, flat-footed"),
        ("heals 1, costs 1 9 lives", "heals 1, costs 1 9 lives"),
        ("“ask, and: listen”, twice a day", '2/day, "ask, and: listen"'),
    ],
)
def test_spellings_of_powers(text, line):
    assert str(read_power(f"Trick: {text}")) == f"Trick: {line}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6 holy", "2d6 holy damage"),
        ("1d6, Reflex 17", "Reflex 17 half, or Reflex 17 negates"),
        ("1d6, 1/day, costs Slots", "one cost, and “costs Slots” is a second"),
        ("on hit with bite, on hit with claw, 1d6", "“on hit with claw” is a second"),
        ("on hit with bite or claw, 1d6", "more than one weapon"),
        ("1d8+5", "1d8+5 damage, heals 1d8+5, or"),
        ("touch +5, heals 4", "needs no attack"),
        ("+1 AC", "Say when Trick counts"),
        ("-2 attacks, +4 damage, 2/day", "Say when Trick counts"),
        ("touch, 2d6 damage, heals 2d6", "“heals 2d6” would go to the target"),
        ("on hit, 5 temporary hp", "would go to the target"),
        ("+7 to hit, 2d10 fire", "try attack +7 or ranged attack +7"),
        ("on hit, +1d6 fire", "Trick: option, +1d6 fire damage"),
        ("Will 14 partial, shaken", "Will 14 half, or Will 14 negates"),
        ("1d6/level fire", "Work it out for your level"),
        ("5d6 fire, Reflex half", "needs its DC"),
        ("5d6 fire, Reflex 17, half", "no comma between"),
        ("heals 5, 50 charges", "costs Charges"),
        ("heals 5, 1/encounter", "every 10 rounds"),
        ("2d8+5 hp", "heals 9 or 9 temporary hp"),
        ("1d4+1 force x3", "Add the dice up"),
        ("5d6 fire, range 400 ft", "a note in quotes"),
        ("1d8 negative energy", "1d8 negative damage"),
        ("-5 to hit/+10 damage", "“-5 to hit, +10 damage”"),
        ("melee touch 5d6 fire", "“melee touch, 5d6 fire”"),
        ("+1 saves vs fear", "The nearest that works is “+1 saves”"),
        ("Dex 14", "“Dex 14”"),
        ("20% miss chance", "put it in quotes"),
        ("5d6 fier", "like 5d6 fire"),
        ("hled", "like held"),
        ("2/day", "does nothing yet"),
        ("always, option, +1 AC", "no option"),
        ("always, +1 AC, 1/day", "has no cost"),
        ("option, 1d6 fire", "holds only effects"),
        ("on hit, touch, 1d6", "needs no attack"),
        ("self, area, +1 AC", "one of self, area"),
        ("self, touch, 1d6", "attacks themself"),
        ("Will 12 half, shaken", "needs damage to halve"),
        ("1d6 fire, 3 rounds", "Nothing in Trick lasts"),
        (f"area, 1/day, {' and '.join(['1d6'] * 19)}", "Make two powers"),
    ],
)
def test_a_refused_power_names_the_cause(text, words):
    with pytest.raises(Refusal) as refusal:
        read_power(f"Trick: {text}")
    assert words in str(refusal.value)


@pytest.mark.parametrize("line", ["Zap - 5d6 fire, 2/day", "Zap (5d6 fire, 2/day)", "Zap 5d6 fire, 2/day"])
def test_a_line_with_no_colon_is_offered_back_with_one(line):
    with pytest.raises(Refusal, match="Try Zap: 5d6 fire damage, 2/day"):
        read_power(line)


def reads_back(text):
    """Read text as an effect and as a power. Return how many of the two took it, and then read back."""
    taken = 0
    for read, write, line in ((read_effect, effect_line, text), (read_power, str, f"Trick: {text}")):
        try:
            found = read(line)
        except Refusal as refusal:
            assert 0 < len(str(refusal).encode()) < 1000
            continue
        assert read(write(found)) == found, line
        taken += 1
    return taken


def some_clauses(rng):
    clauses = rng.choice([EFFECT_CLAUSES, POWER_CLAUSES, EFFECT_CLAUSES + POWER_CLAUSES])
    return ", ".join(rng.sample(clauses, rng.randint(1, 4)))


def test_any_mixture_of_clauses_reads_back():
    rng = random.Random(1)
    assert sum(reads_back(some_clauses(rng)) for _ in range(300)) > 200


@pytest.mark.parametrize("seed", range(2))
def test_mangled_lines_read_back_or_are_refused(seed):
    rng = random.Random(seed)
    taken = 0
    for _ in range(300):
        text = some_clauses(rng)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 3]) :]
        taken += reads_back(text)
    assert taken > 10


@pytest.mark.parametrize("start", ["", "+1 ", "immune ", "resist ", "1 a"])
def test_lines_of_one_piece_at_the_size_limit(start):
    """A pattern that backtracked without bound would hang here."""
    for piece in random.Random(start).sample(PIECES, 10):
        reads_back((start + piece * MAX_EFFECT_LINE)[: MAX_EFFECT_LINE - len("Trick: ")])
