"""Stat blocks of our own in every form, each with the figures that it should give."""


def hit(to_hit, dice, sides, bonus=0, threat=20, multiplier=2):
    names = ("to_hit", "dice", "sides", "bonus", "threat", "multiplier")
    return dict(zip(names, (to_hit, dice, sides, bonus, threat, multiplier), strict=True))


def block(name, text, figures, saves, scores, skills, full_attack, damage_reduction=0):
    want = dict(zip(("hp", "ac", "initiative"), figures, strict=True))
    want |= {"saves": saves, "scores": scores, "skills": skills, "full_attack": full_attack}
    return {"name": name, "text": text, "want": want | {"damage_reduction": damage_reduction}}


ROWS = block(
    "Mesa Lurker",
    """Mesa Lurker
Large Magical Beast (Earth)
Hit Dice:\t6d10+18 plus 1d8+3 (58 hp)
Initiative:\t–1
Speed:\t30 ft. (6 squares), burrow 15 ft.
Armor Class:\t17 (–1 size, –1 Dex, +9 natural), touch 8, flat-footed 17
Base Attack/Grapple:\t+7/+16
Attack:\tPincer +11 melee (1d8+5/19–20) or spit +5 ranged touch (1d4 Dexterity damage)
Full Attack:\t2 pincers +11 melee (1d8+5/19–20) and sting +6 melee* (1d6+2 plus 1d4 acid plus poison); \
or spit +5 ranged touch (1d4 Dexterity damage)
Space/Reach:\t10 ft./5 ft.
Special Attacks:\tPoison, improved grab
Special Qualities:\tTremorsense 40 ft., damage reduction 5/silver or magic, scent
Saves:\tFort +10 (+14 against thirst), Ref +4, Will +3*
Abilities:\tStr 21, Dex 8, Con 17, Int —, Wis 13, Cha 5
Skills:\tHide –2* (+6 in sand), Knowledge (architecture and engineering) +1, Move Silently +4
Feats:\tIron Will, Power Attack, Improved Initiative
Environment:\tWarm deserts
Challenge Rating:\t5
Level Adjustment:\t—""",
    (58, 17, -1),
    [10, 4, 3],
    [21, 8, 17, None, 13, 5],
    {"Hide": -2, "Knowledge (architecture and engineering)": 1, "Move Silently": 4},
    [hit(11, 1, 8, 5, 19), hit(11, 1, 8, 5, 19), hit(6, 1, 6, 2)],
    5,
)
OLDER_ROWS = block(
    "Gulch Howler",
    """Gulch Howler
Medium-Size Beast
Hit Dice: 3d10+3 (19 hp)
Initiative: +2 (Dex)
Speed: 40 ft.
AC: 14 (+2 Dex, +2 natural)
Attacks: 2 claws +5 melee, bite +0 melee
Damage: Claw 1d4+3, bite 1d6+1 and fever
Face/Reach: 5 ft. by 5 ft./5 ft.
Special Qualities: Scent, damage reduction 10/+1
Saves: Fort +4, Ref +5, Will +2
Abilities: Str 16, Dex 15, Con 13, Int 3, Wis 12, Cha 7
Skills: Listen +6, Wilderness Lore +2*
Climate/Terrain: Any hill""",
    (19, 14, 2),
    [4, 5, 2],
    [16, 15, 13, 3, 12, 7],
    {"Listen": 6, "Wilderness Lore": 2},
    [hit(5, 1, 4, 3), hit(5, 1, 4, 3), hit(0, 1, 6, 1)],
    10,
)
ADVENTURE = block(
    "Hob Tarrow",
    "Hob Tarrow, male human War4/Rog3: CR 6; Medium-size humanoid; HD 4d8+4 plus 3d6+3; hp 38; Init +6; "
    "Spd 30 ft.; AC 15 (touch 12, flat-footed 13); Atk +8/+3 melee (1d8+3/19–20, +1 longsword), "
    "+8/+3 ranged (1d6/×3, shortbow); SA sneak attack +2d6; SQ evasion; AL NE; SV Fort +6, Ref +6, Will +1; "
    "Str 14, Dex 15, Con 12, Int 10, Wis 9, Cha 11.\n"
    "Skills and Feats: Climb +7, Ride +8, Spot –1; Improved Initiative, Power Attack, Iron Will.\n"
    "Possessions: +1 longsword, shortbow, 20 arrows, 12 gp.",
    (38, 15, 6),
    [6, 6, 1],
    [14, 15, 12, 10, 9, 11],
    {"Climb": 7, "Ride": 8, "Spot": -1},
    [hit(8, 1, 8, 3, 19), hit(3, 1, 8, 3, 19)],
)
WESTERN = block(
    "Ma Pruitt",
    "Ma Pruitt: CR 2; Medium undead; HD 3d12; hp 20; Init –1; Spd 20 ft.; AC 11 (–1 Dex, +2 natural); "
    "Atk +4 melee (1d4+2, 2 claws) and –1 melee (1d6+1 and rot, bite) or +0 ranged (2d6, Colt .45); "
    "SQ Undead, DR 3/—; AL CE; SV Fort +1, Ref +0, Will +4; Str 15, Dex 8, Con —, Int 9, Wis 12, Cha 13. "
    "Skills: Intimidate +6, Shootin' +2.",
    (20, 11, -1),
    [1, 0, 4],
    [15, 8, None, 9, 12, 13],
    {"Intimidate": 6, "Shootin'": 2},
    [hit(4, 1, 4, 2), hit(4, 1, 4, 2), hit(-1, 1, 6, 1)],
    3,
)
MODERN = block(
    "Rail Detective",
    "Rail Detective: CR 4; Medium-size human; HD 2d8+2 plus 2d6+2; hp 20; Mas 13; Init +2; "
    "Spd 30 ft.; Defense 16, touch 15, flat-footed 14 (+2 Dex, +3 class, +1 coat); BAB +2; Grap +3; "
    "Atk +4 ranged (2d6, service pistol) or +3 melee (1d6+1/19–20, baton); "
    "Full Atk +2/+2 ranged (2d6, service pistol) or +3 melee (1d6+1/19–20, baton); FS 5 ft. by 5 ft.; "
    "Reach 5 ft.; AL the railroad; SV Fort +2, Ref +4, Will +3; AP 2; Rep +1; "
    "Str 12, Dex 15, Con 13, Int 11, Wis 14, Cha 9.\n"
    "Skills: Drive +5, Investigate +6, Read/Write Language (English), Speak Language (English), Spot +7.\n"
    "Feats: Point Blank Shot, Exotic Melee Weapon Proficiency (whip).",
    (20, 16, 2),
    [2, 4, 3],
    [12, 15, 13, 11, 14, 9],
    {"Drive": 5, "Investigate": 6, "Spot": 7},
    [hit(2, 2, 6), hit(2, 2, 6)],
)
HEADED = block(
    "Cinder Hound",
    """Cinder Hound CR 4
XP 1,200
NE Medium outsider (fire)
Init +7; Senses darkvision 60 ft., scent; Perception +9
DEFENSE
AC 17, touch 13, flat-footed 14 (+3 Dex, +4 natural)
hp 42 (5d10+15); fast healing 2
Fort +7, Ref +7, Will +2; +4 vs. fear
DR 5/cold iron; Immune fire; SR 15
OFFENSE
Speed 40 ft.
Melee bite +8 (1d8+3/19–20 plus 1d6 fire and trip), 2 claws +8 (1d4+3)
Ranged ember +8 touch (2d4 fire)
Special Attacks breath weapon (15-ft. cone, 3d6 fire, Reflex DC 15 half)
STATISTICS
Str 17, Dex 16, Con 16, Int 5, Wis 13, Cha 8
Base Atk +5; CMB +8; CMD 21 (25 vs. trip)
Feats Improved Initiative, Power Attack, Run
Skills Perception +9, Stealth +11 (+15 in smoke), Survival +9; Racial Modifiers +4 Stealth in smoke
Languages Ignan (cannot speak)
SPECIAL ABILITIES
Ash Pup (Su) Once a day it coughs up a pup with AC 12, hp 4 and DR 1/—.""",
    (42, 17, 7),
    [7, 7, 2],
    [17, 16, 16, 5, 13, 8],
    {"Perception": 9, "Stealth": 11, "Survival": 9},
    [hit(8, 1, 8, 3, 19), hit(8, 1, 4, 3), hit(8, 1, 4, 3)],
    5,
)
WITH_TACTICS = block(
    "Big Orla",
    """Big Orla CR 5
XP 1,600
Female human barbarian 6
CN Medium humanoid (human)
Init +1; Senses Perception +8
Defense
AC 14, touch 9, flat-footed 13 (+5 armor, +1 Dex, –2 rage)
hp 74 (6d12+30)
Fort +9, Ref +3, Will +5
Offense
Speed 40 ft.
Melee mwk greataxe +12/+7 (1d12+7/×3) or
dagger +11/+6 (1d4+5/19–20)
Tactics
During Combat She charges whoever is loudest.
Base Statistics When calm, her figures are AC 16, touch 11; hp 62; Fort +7, Will +3; \
Melee mwk greataxe +10/+5 (1d12+4/×3); Str 16, Dex 12, Con 14; Skills Climb +7.
Statistics
Str 20, Dex 12, Con 18, Int 8, Wis 12, Cha 10
Base Atk +6; CMB +11; CMD 20
Skills Climb +9, Perception +8
Gear breastplate, mwk greataxe""",
    (74, 14, 1),
    [9, 3, 5],
    [20, 12, 18, 8, 12, 10],
    {"Climb": 9, "Perception": 8},
    [hit(12, 1, 12, 7, 20, 3), hit(7, 1, 12, 7, 20, 3)],
)
LATE_EDITION = block(
    "Gear Warden",
    """Gear Warden CR 3
LN Large construct
Init +0; Senses darkvision 60 ft.; Listen +0, Spot +4
AC 18, touch 9, flat-footed 18
(–1 size, +9 natural)
hp 52 (4 HD); DR 5/adamantine
Fort +1, Ref +1, Will +1
Speed 20 ft. (4 squares)
Melee 2 slams +7 each (1d8+5) and
gore +2 (1d6+2)
Space 10 ft.; Reach 10 ft.
Base Atk +3; Grp +12
Atk Options Power Attack
Abilities Str 20, Dex 10, Con —, Int —, Wis 11, Cha 1
Skills Spot +4""",
    (52, 18, 0),
    [1, 1, 1],
    [20, 10, None, None, 11, 1],
    {"Spot": 4},
    [hit(7, 1, 8, 5), hit(7, 1, 8, 5), hit(2, 1, 6, 2)],
    5,
)
FIFTH_2014 = block(
    "Canyon Owlbear",
    """Canyon Owlbear
Large monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 40 ft.
STR\tDEX\tCON\tINT\tWIS\tCHA
18 (+4)\t12 (+1)\t15 (+2)\t3 (−4)\t9 (−1)\t7 (−2)
Saving Throws Str +6, Con +4
Skills Perception +3
Damage Resistances cold; slashing from nonmagical attacks
Damage Immunities thunder
Senses darkvision 60 ft., passive Perception 13
Languages —
Challenge 3 (700 XP)
Dust Sense. It feels any step within 30 feet.
Actions
Multiattack. It makes two attacks: one with its beak and one with its claws.
Claws. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) slashing damage.
Beak. Melee Weapon Attack: +6 to hit, reach 5 ft., one creature. Hit: 8 (1d8 + 4) piercing damage.""",
    (45, 13, 1),
    [4, 1, -1],
    [18, 12, 15, 3, 9, 7],
    {"Perception": 3},
    [hit(6, 1, 8, 4), hit(6, 2, 6, 4)],
)
FIFTH_2024 = block(
    "Kiln Drake",
    """Kiln Drake
Large Dragon, Chaotic Neutral
AC 16 Initiative +3 (13)
HP 68 (8d10 + 24)
Speed 30 ft., Fly 60 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 19 +4 +4 Dex 10 +0 +3 Con 17 +3 +3
Int 8 −1 −1 Wis 9 −1 −1 Cha 13 +1 +1
Skills Stealth +3
Vulnerabilities Cold
Immunities Fire; Frightened, Paralyzed
Senses Darkvision 60 ft.; Passive Perception 9
Languages Draconic
CR 5 (XP 1,800; PB +3)
Traits
Dust Sense. It feels any step within 30 feet.
Actions
Multiattack. The drake makes two Rend attacks.
Rend. Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6 + 4) Slashing damage.
Kiln Breath (Recharge 5–6). Dexterity Saving Throw: DC 14, each creature in a 30-foot Cone. \
Failure: 21 (6d6) Fire damage. Success: Half damage.""",
    (68, 16, 3),
    [3, 3, -1],
    [19, 10, 17, 8, 9, 13],
    {"Stealth": 3},
    [hit(7, 2, 6, 4), hit(7, 2, 6, 4)],
)
BLOCKS = [
    *(ROWS, OLDER_ROWS, ADVENTURE, WESTERN, MODERN),
    *(HEADED, WITH_TACTICS, LATE_EDITION, FIFTH_2014, FIFTH_2024),
]


# What some of them should give besides, on the creature that is kept.
ON_THE_SHEET = {
    "Mesa Lurker": {"touch": 8, "flat_footed": 17, "grapple": 16},
    "Hob Tarrow": {"touch": 12, "flat_footed": 13, "sneak": 2},
    "Rail Detective": {"touch": 15, "flat_footed": 14, "grapple": 3},
    "Cinder Hound": {"heals_a_turn": 2, "immune": ["fire"], "breath": {"dice": 3, "sides": 6, "dc": 15}},
    "Canyon Owlbear": {"resist": {"cold": 0}, "immune": ["sonic"]},
    "Kiln Drake": {"immune": ["fire"], "breath": {"dice": 6, "sides": 6, "dc": 14}},
}


def figures_of(read):
    """A StatBlock in the shape of `want`."""
    in_hand = read.full_attacks[0] if read.full_attacks else ()
    return {
        "hp": read.hp,
        "ac": read.ac,
        "initiative": read.initiative,
        "saves": [read.fortitude, read.reflex, read.will],
        "scores": [read.scores.get(index, "not given") for index in range(6)],
        "skills": read.skills,
        "full_attack": [{"to_hit": a.to_hit, **(vars(a.damage) if a.damage else {})} for a in in_hand],
        "damage_reduction": read.damage_reduction,
    }
