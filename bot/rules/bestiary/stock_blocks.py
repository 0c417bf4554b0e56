"""Creatures for a weird Western, sized for cards.

AC 6 to 10 needs a pair and AC 11 to 15 needs two, so most stop at 10 and none passes 15.
Attack bonuses are mostly even, since a hand gains a card for each full +2.
No name is one bare word, so that a GM's quick "Bandit" or "Wolf" never means one of these.
"""

CREATURES = {
    # Townsfolk
    "Dry-Goods Clerk": """Medium humanoid; HD 1d6; hp 4; Init +0; Spd 30 ft.; AC 9; BAB +0;
        Atk yardstick +0 melee (1d3) or derringer +0 ranged (1d4/19-20, 2 shots);
        SQ knows who owes what; SV Fort +0, Ref +0, Will +1; Str 9, Dex 10, Con 10, Int 12, Wis 12, Cha 11.
        Skills: Appraise +4, Diplomacy +2, Sense Motive +2.""",
    "Saloon Keeper": """Medium humanoid; HD 2d6+2; hp 9; Init +0; Spd 30 ft.; AC 10; BAB +1;
        Atk bung mallet +2 melee (1d6+1) or scattergun +2 ranged (2d6, 2 shots);
        SQ has heard every rumour twice; SV Fort +2, Ref +0, Will +2;
        Str 12, Dex 10, Con 13, Int 10, Wis 13, Cha 13.
        Skills: Gather Information +6, Listen +4, Sense Motive +4.""",
    "Town Blacksmith": """Medium humanoid; HD 2d8+4; hp 13; Init +0; Spd 30 ft.; AC 10; BAB +1;
        Atk sledge +2 melee (1d8+3/x3); SV Fort +4, Ref +0, Will +1;
        Str 17, Dex 10, Con 15, Int 10, Wis 11, Cha 9. Skills: Craft (ironwork) +8, Tinkering +2.""",
    "Country Doctor": """Medium humanoid; HD 3d6; hp 8; Init +1; Spd 30 ft.; AC 10; BAB +1;
        Atk bone saw +0 melee (1d4/19-20) or ether rag +2 melee touch (Fortitude DC 10 or dazed for a round);
        SV Fort +1, Ref +1, Will +4; Str 9, Dex 12, Con 10, Int 15, Wis 14, Cha 10.
        Skills: Heal +8, Knowledge (nature) +4, Search +4.""",
    "Circuit Preacher": """Medium humanoid; HD 3d8; hp 12; Init +0; Spd 30 ft.; AC 10; BAB +2;
        Atk hickory staff +2 melee (1d6+1);
        SA sermon (once a day, each creature he chooses makes a DC 10 Will save or is shaken for 3 rounds);
        Spells Prepared (CL 3rd) 1st—bless, cure light wounds (2);
        SV Fort +2, Ref +1, Will +6; Str 12, Dex 10, Con 11, Int 11, Wis 16, Cha 15.
        Skills: Diplomacy +6, Heal +4, Knowledge (religion) +6.""",
    "Old Prospector": """Medium humanoid; HD 2d8+2; hp 10; Init +0; Spd 25 ft.; AC 9; BAB +1;
        Atk pickaxe +2 melee (1d6+1/x4) or dynamite +0 ranged (3d6/x3, 2 shots);
        SV Fort +4, Ref +0, Will +2; Str 12, Dex 9, Con 14, Int 10, Wis 13, Cha 7.
        Skills: Demolitions +4, Search +4, Survival +6.""",
    "Riverboat Cardsharp": """Medium humanoid; HD 3d6; hp 10; Init +4; Spd 30 ft.; AC 10; BAB +2;
        Atk sleeve derringer +4 ranged (1d4+1/19-20/x3, 2 shots) or boot knife +2 melee (1d4/19-20);
        SV Fort +1, Ref +4, Will +2; Str 9, Dex 15, Con 10, Int 13, Wis 12, Cha 16.
        Skills: Bluff +8, Gambling +8, Sense Motive +4, Sleight of Hand +6.""",
    # Gunfighters
    "Barroom Brawler": """Medium humanoid; HD 2d8+2; hp 11; Init +0; Spd 30 ft.; AC 8; BAB +1;
        Atk fist +4 melee (1d4+2 nonlethal) or chair leg +2 melee (1d6+2);
        SV Fort +4, Ref +0, Will -1; Str 15, Dex 9, Con 13, Int 8, Wis 8, Cha 9. Skills: Intimidate +2.""",
    "Cattle Rustler": """Medium humanoid; HD 1d8+1; hp 6; Init +1; Spd 30 ft.; AC 10; BAB +1;
        Atk worn revolver +2 ranged (1d8, 6 shots) or knife +2 melee (1d4+1/19-20)
        or lariat +2 ranged touch (Reflex DC 15 or entangled for 2 rounds); SV Fort +2, Ref +1, Will +0;
        Str 12, Dex 12, Con 12, Int 9, Wis 10, Cha 9. Skills: Handle Animal +4, Ride +4, Use Rope +4.""",
    "Road Agent": """Medium humanoid; HD 2d8+2; hp 10; Init +2; Spd 30 ft.; AC 10; BAB +2;
        Atk carbine +4 ranged (1d8+1/x3, 7 shots) or rifle butt +2 melee (1d6);
        SV Fort +2, Ref +2, Will +0; Str 11, Dex 14, Con 12, Int 10, Wis 10, Cha 11.
        Skills: Hide +4, Intimidate +4, Ride +4.""",
    "Green Deputy": """Medium humanoid; HD 1d10+1; hp 8; Init +1; Spd 30 ft.; AC 10; BAB +1;
        Atk revolver +2 ranged (1d8+1/19-20, 6 shots) or pistol butt +2 melee (1d4+1 nonlethal);
        SV Fort +2, Ref +1, Will +0; Str 12, Dex 12, Con 12, Int 10, Wis 9, Cha 11.
        Skills: Ride +2, Spot +2.""",
    "Cavalry Trooper": """Medium humanoid; HD 2d10+2; hp 13; Init +1; Spd 30 ft.; AC 10; BAB +2;
        Atk carbine +4 ranged (1d8+2/x3, 7 shots) or sabre +4 melee (1d8+1/18-20);
        SV Fort +4, Ref +1, Will +1; Str 13, Dex 13, Con 13, Int 10, Wis 10, Cha 9.
        Skills: Ride +6, Spot +2, Survival +2.""",
    "Ridge Marksman": """Medium humanoid; HD 3d8; hp 12; Init +2; Spd 30 ft.; AC 10; BAB +3;
        Atk buffalo rifle +6 ranged (1d12+2/x3, 1 shot) or skinning knife +2 melee (1d4/19-20);
        SA sneak attack +2d6; SQ starts a fight in cover; SV Fort +2, Ref +4, Will +2;
        Str 10, Dex 16, Con 11, Int 11, Wis 14, Cha 8. Skills: Hide +8, Move Silently +4, Spot +8.""",
    "Bounty Hunter": """Medium humanoid; HD 4d10+4; hp 22; Init +2; Spd 30 ft.; AC 10; BAB +4;
        Atk repeating rifle +6 ranged (1d10+2/19-20, 15 shots) or sap +6 melee (1d6+2 nonlethal);
        SV Fort +4, Ref +4, Will +2; Str 14, Dex 14, Con 13, Int 11, Wis 14, Cha 9.
        Skills: Gather Information +4, Ride +6, Spot +6, Survival +8.""",
    "Two-Gun Killer": """Medium humanoid; HD 5d8; hp 18; Init +6; Spd 30 ft.; AC 13; BAB +4;
        Atk navy revolver +8 ranged (1d6+1/19-20/x3, 12 shots);
        Full Atk 2 navy revolvers +6 ranged (1d6+1/19-20/x3, 12 shots); SQ evasion;
        SV Fort +2, Ref +6, Will +2; Str 10, Dex 18, Con 11, Int 10, Wis 11, Cha 14.
        Skills: Intimidate +6, Sleight of Hand +6, Spot +4.""",
    "Territorial Marshal": """Medium humanoid; HD 6d10+6; hp 30; Init +4; Spd 30 ft.; AC 12; BAB +6;
        Atk army revolver +8 ranged (1d10+1, 6 shots) or fist +8 melee (1d4+2 nonlethal);
        Full Atk army revolver +8/+3 ranged (1d10+1, 6 shots) or fist +8/+3 melee (1d4+2 nonlethal);
        SV Fort +6, Ref +4, Will +6; Str 14, Dex 14, Con 13, Int 12, Wis 15, Cha 14.
        Skills: Intimidate +8, Ride +6, Sense Motive +8, Spot +6.""",
    # Animals
    "Starving Coyote": """Small animal; HD 1d8; hp 4; Init +2; Spd 40 ft.; AC 10; BAB +0;
        Atk bite +2 melee (1d4); SQ scent, runs once it is hurt; SV Fort +2, Ref +4, Will +1;
        Str 9, Dex 15, Con 11, Int 2, Wis 13, Cha 7. Skills: Hide +4, Listen +6.""",
    "Timber Wolf": """Medium animal; HD 2d8+2; hp 11; Init +2; Spd 50 ft.; AC 10; BAB +1;
        Atk bite +4 melee (1d6+1 plus trip); SA trip (Reflex DC 10, or prone for 1 round); SQ scent;
        SV Fort +4, Ref +4, Will +1;
        Str 14, Dex 14, Con 13, Int 2, Wis 13, Cha 8. Skills: Listen +6, Move Silently +4, Survival +4.""",
    "Diamondback Rattler": """Tiny animal; HD 1d4; hp 2; Init +4; Spd 15 ft.; AC 12; BAB +0;
        Atk bite +4 melee (1d2 plus poison); SA poison (Fortitude DC 15, or sickened for a day);
        SV Fort +1, Ref +4, Will +0; Str 4, Dex 16, Con 10, Int 1, Wis 11, Cha 3. Skills: Hide +10.""",
    "Canyon Cougar": """Medium animal; HD 3d8+3; hp 15; Init +4; Spd 40 ft., climb 20 ft.; AC 12; BAB +2;
        Atk bite +6 melee (1d6+2); Full Atk bite +6 melee (1d6+2) and 2 claws +2 melee (1d4);
        SA makes its full attack after a leap; SV Fort +4, Ref +6, Will +1;
        Str 15, Dex 18, Con 13, Int 2, Wis 12, Cha 7. Skills: Climb +8, Hide +8, Move Silently +8.""",
    "Silvertip Grizzly": """Large animal; HD 5d8+15; hp 38; Init +0; Spd 40 ft.; AC 9; BAB +3;
        Atk paw +6 melee (1d8+3); Full Atk 2 paws +6 melee (1d8+3) and bite +2 melee (1d10+1);
        SQ damage reduction 1/-, scent; SV Fort +8, Ref +2, Will +2;
        Str 23, Dex 10, Con 17, Int 2, Wis 12, Cha 7. Skills: Listen +4, Swim +6.""",
    "Longhorn Steer": """Large animal; HD 3d8+6; hp 20; Init +0; Spd 40 ft.; AC 5; BAB +2;
        Atk horns +4 melee (1d8+3);
        SA stampede (a 30-ft. line, once a day, Reflex DC 10, or 6 damage and prone for 1 round);
        SV Fort +6, Ref +1, Will +0; Str 19, Dex 9, Con 15, Int 1, Wis 10, Cha 4. Skills: Listen +2.""",
    "Wild Mustang": """Large animal; HD 3d8+3; hp 16; Init +2; Spd 60 ft.; AC 9; BAB +2;
        Atk hoof +2 melee (1d4+1); Full Atk 2 hooves +0 melee (1d4+1); SV Fort +4, Ref +4, Will +2;
        Str 15, Dex 14, Con 13, Int 2, Wis 13, Cha 8. Skills: Jump +6, Listen +6, Spot +4.""",
    # Horrors
    "Boot Hill Shambler": """Medium undead; HD 2d12; hp 13; Init -2; Spd 20 ft.; AC 5; BAB +1;
        Atk grasp +2 melee (1d6+1); SQ damage reduction 2/fire, immune to poison and sleep,
        walks toward whoever buried it;
        SV Fort +2, Ref -2, Will +2; Str 13, Dex 6, Con —, Int —, Wis 9, Cha 2.""",
    "Gallows Revenant": """Medium undead; HD 5d12; hp 28; Init +2; Spd 30 ft.; AC 10; BAB +4;
        Atk noose +6 melee (1d6+2 plus choke) or rusted revolver +4 ranged (1d8+1/19-20, 6 shots);
        SA choke (Reflex DC 10, or entangled for 2 rounds);
        SQ damage reduction 3/hemp or fire, immune to poison and sleep,
        rises each dusk until its judge is dead;
        SV Fort +4, Ref +2, Will +6; Str 16, Dex 12, Con —, Int 10, Wis 13, Cha 15.
        Skills: Intimidate +8, Move Silently +6, Survival +6.""",
    "Dry-Well Wailer": """Medium undead; HD 3d12; hp 14; Init +2; Spd fly 30 ft.; AC 12; BAB +2;
        Atk parching touch +4 melee touch (1d6 plus thirst);
        SA thirst (Fortitude DC 10, or sickened for 1 hour),
        wail (within 30 ft., every 3 rounds, Will DC 10, or shaken for 2 rounds);
        SQ damage reduction 2/water, immune to poison and sleep; SV Fort +0, Ref +4, Will +4;
        Str —, Dex 15, Con —, Int 8, Wis 12, Cha 16. Skills: Hide +6, Listen +6.""",
    "Barbwire Tumbleweed": """Small plant; HD 1d8+1; hp 6; Init +2; Spd 40 ft.; AC 10; BAB +0;
        Atk barbs +2 melee (1d4+1 plus snag); SA snag (Reflex DC 10, or entangled for 1 round);
        SQ damage reduction 2/fire or blades, vulnerable to fire, rolls upwind;
        SV Fort +2, Ref +2, Will +0; Str 8, Dex 15, Con 12, Int —, Wis 8, Cha 1. Skills: Hide +4.""",
    "Moon-Mad Drover": """Medium monstrous humanoid; HD 4d10+8; hp 26; Init +4; Spd 40 ft.; AC 10; BAB +4;
        Atk bite +6 melee (1d8+2); Full Atk bite +6 melee (1d8+2) and 2 claws +4 melee (1d4+1);
        SQ damage reduction 4/silver, fast healing 1, scent, remembers nothing by morning;
        SV Fort +6, Ref +4, Will +1;
        Str 17, Dex 15, Con 15, Int 7, Wis 11, Cha 8. Skills: Jump +8, Listen +6, Survival +6.""",
    "Lode Gnawer": """Huge aberration; HD 7d8+21; hp 52; Init -1; Spd 20 ft., burrow 20 ft.; AC 5; BAB +5;
        Atk maw +6 melee (1d12+3); Full Atk maw +6 melee (1d12+3) and 2 feelers +2 melee (1d4 plus coil);
        SA coil (Reflex DC 10, or entangled for 1 round);
        SQ damage reduction 3/dynamite, blind, feels footsteps within 60 ft.; SV Fort +8, Ref +0, Will +2;
        Str 24, Dex 7, Con 17, Int 2, Wis 11, Cha 3. Skills: Listen +8.""",
    # A machine
    "Steam Strikebreaker": """Large construct; HD 5d10+10; hp 36; Init -2; Spd 20 ft.; AC 8; BAB +3;
        Atk piston fist +6 melee (1d10+3) or crank gun +2 ranged (1d8, 30 shots);
        Full Atk 2 piston fists +4 melee (1d10+3) or crank gun +2/+2/+2 ranged (1d8, 30 shots);
        SA scalding steam (15-ft. cone, every 4 rounds, 2d6 fire, Reflex DC 10 half),
        its boiler bursts when it falls (within 10 ft., Reflex DC 10 or 6 damage);
        SQ damage reduction 3/dynamite, immune to poison and sleep, fire resistance 5;
        SV Fort +4, Ref -2, Will +0;
        Str 21, Dex 6, Con —, Int —, Wis 10, Cha 1.""",
}
