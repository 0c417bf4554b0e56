"""What the random player types. A command or an option that is not named here is still played."""

GENERIC = ["Wolf", "Lantern", "Thug", "2", "10", "dust storm"]
_WEAPONS = ["Revolver", "Gatling gun", "Dynamite", "Sabre", "2d6"]
_CARDS = ["7C", "JH", "KD", "2D", "QC", "AS", "9S", "4H", "10D", "5S"]
_ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
# Between them, every kind of test, outcome and cost. Each is a line without its name.
LASTING_POWERS = [
    "area, +1 attacks, 4 temporary hp, 5 minutes",
    "on hit, Fortitude 14 negates, -3 Strength, 1 hour",
]
POWERS = [
    *LASTING_POWERS,
    "2d6 fire, Reflex 14 half, 3/day",
    "Will 16 negates, held, 1 round",
    "ranged touch, 1d6 acid, Fortitude 14 negates, sickened, 2 rounds, every 2 rounds",
    "heals 1d8+5, ends sickened, costs Chips",
    "self, +4 Strength, -2 AC, 2 rounds, 2/day",
    '3/day, "three questions"',
    "option, -2 attacks, extra attack",
    "option, +1d6 fire damage, 2/day",
    "always, regenerates 2 except fire, +1 saves",
]
BY_OPTION = {
    **dict.fromkeys(["dc", "ac"], ("5", "10", "12", "trips")),
    **dict.fromkeys(["weapon", "stats"], _WEAPONS),
    **dict.fromkeys(["attacks", "damage", "range", "hit", "radius", "reliability"], _CARDS),
    **dict.fromkeys(["who", "targets"], ("everyone", "players", "all NPCs")),
    "using": ("dex", "Will"),
    "scores": ("12 12 12 12 12 12", "10 14 12 10 12 8"),
    "skills": ("Ride +2", "Spot -1, Ride +4"),
    "text": (
        "Mine Ghoul: CR 2; HD 2d12; hp 13; Init +2; AC 12; Atk 2 claws +3 melee (1d4+1) and bite +1 melee "
        "(1d6 plus disease) or rock +2 ranged (1d4); SQ DR 2/silver; SV Fort +0, Ref +2, Will +5; "
        "Str 13, Dex 15, Con —, Int 13, Wis 14, Cha 12. Skills: Hide +7, Spot +7.",
    ),
    "dice": ("2d6+1", "4d6kh3", "d%"),
    "since": ("yesterday", "last week"),
    "auto": ("AC", "Reflex"),
}
# For a player who is careless.
ODD = [
    "Wolf 2",
    "Wolves",
    "everyone",
    "me",
    "Wolf, Thug",
    "Nobody",
    "13",
    " ",
    "?",
    "100",
    "Str 9",
    "Ride none",
]

# Options that name a character anew. Each gets a name that nobody types again, so that it can be traced.
NEW_NAMES = {("character create", "name"), ("character edit", "rename"), ("character import", "name")}

# A command seldom works without one option from each of these groups. None is to give none of them.
USUAL = {
    "ask": [("dc",), ("damage", "kind")],
    "attack": [("target",)],
    "blast": [("targets",)],
    "character create": [("scores", *_ABILITIES, *[None] * 20)],
    "character edit": [("hp", "ac", "attack", "skills", "rename", "dexterity")],
    "condition": [("who",)],
    "character import": [("text",), ("name",)],
    "counter": [("set", "add")],
    "npc edit": [("hp", "ac", "attack", "dr")],
    "npc import": [("text",)],
    "weapon edit": [("stats", "shots", "rename")],
    "power use": [("targets", "targets", "targets", None), ("bonus", *[None] * 20)],
    "hp": [("who",), ("damage", "heal", "set")],
    "weapon forge": [("attacks",)],
    "weapon give": [("to", "player")],
    "weapon shoot": [("targets",)],
}

# How often a command is typed, where the rest have 1.
WEIGHTS = {
    **dict.fromkeys(["attack", "hp", "ask", "power use"], 4),
    "power add": 2,
    **dict.fromkeys(["condition", "character edit", "character create", "initiative add", "weapon equip"], 2),
    **dict.fromkeys(["blackjack-save", "check"], 2),
    **dict.fromkeys(["initiative end", "initiative start", "initiative deal", "table import"], 0.5),
    **dict.fromkeys(["help", "odds", "table doctor", "history luck", "history export", "table export"], 0.2),
    **dict.fromkeys(["table delete", "privacy forget-me"], 0.15),
}
