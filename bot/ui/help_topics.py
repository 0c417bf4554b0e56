"""The rules and the commands, a screen at a time. It follows the table's house rules."""

from collections.abc import Callable

from bot.game.campaign.next_steps import Stage, Standing
from bot.game.core.options import Option
from bot.rules.checks import highest_dc
from bot.rules.damage import DamageLine, damage_for
from bot.rules.hands import RANK_NAMES
from bot.rules.house import HouseRules
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.ui.campaign.settings_messages import RULE_WORDS
from bot.ui.card_style import CardStyle
from bot.ui.fights.dice_shot import KEYWORD_RULES
from bot.ui.reply import Reply, embed, menu
from bot.ui.taps import Tap
from bot.ui.text import safe, sentence


def _rule(value: str) -> str:
    return f"At this table, {RULE_WORDS[value]}."


def _start(house: HouseRules) -> str:
    return """**How the cards work.** You draw a poker hand in place of a d20: five cards, and one more \
for each full +2. DC 10 needs a pair, DC 15 two pair, and DC 20 three of a kind. As your first card, \
the king of hearts or diamonds always succeeds, and the ace of spades or clubs always fails. Try it:
`/check dc:15 bonus:4`"""


_FOR_PLAYERS = {
    Stage.NO_FIGHT: "**Fight.** When the GM starts one, tap **Join** in its thread.",
    Stage.ELSEWHERE: "**A fight is on.** `/initiative show` leads to it; tap **Join** there.",
    Stage.TO_JOIN: "**Join the fight.** Tap **Join** on the pinned tracker, or `/initiative join`",
    Stage.TO_DEAL: "**You are in the fight.** It starts when the GM taps **Deal**.",
    Stage.WAITING: "**You are in the fight.** You are pinged when your turn comes, unless you are down.",
    Stage.IDLE: "**It is your turn,** but a condition takes it. Tap **Next**.",
    Stage.UP: "**It is your turn.** Pick a target from the menu, or a power under **More…**. "
    "Then tap **Next**. `/initiative show` brings the controls back.",
}
_FOR_GMS = _FOR_PLAYERS | {
    Stage.NO_FIGHT: "**Start a fight.**\n`/initiative start name:High Noon`",
    Stage.ELSEWHERE: "**A fight is on.** `/initiative show` leads to it.",
    Stage.TO_DEAL: "**Add enemies,** let the players join, then tap **Deal**.\n"
    "`/initiative add name:Bandit count:3 weapon:Revolver`",
    Stage.WAITING: "**A player is up.** You can act for them with the turn's controls. "
    "`/initiative end` ends the fight.",
}


def _steps(where: Standing) -> list[str]:
    """Return what this person can do next, the most pressing first."""
    steps = []
    if where.is_gm:
        steps.append("**Call for a check** from everyone.\n`/ask using:Spot dc:15`")
    elif where.character is None:
        steps.append("**Make a character.**\n`/character create name:Ada method:random`")
    elif not where.armed:
        steps.append(f"**Give {safe(where.character)} a weapon.**\n`/weapon equip weapon:Revolver`")
    else:
        steps.append(f"**Play {safe(where.character)}.** Skills work untrained.\n`/check using:Spot dc:15`")
    if not where.has_gm:
        return [*steps, "**This table has no GM.** Whoever will run its fights takes the seat: `/table gm`"]
    fight = (_FOR_GMS if where.is_gm else _FOR_PLAYERS)[where.stage]
    is_pressing = (
        where.is_gm or where.stage is Stage.UP or (where.character and where.stage is not Stage.NO_FIGHT)
    )
    return [fight, *steps] if is_pressing else [*steps, fight]


def _checks(house: HouseRules) -> str:
    return f"""Draw five cards, and one more for each full +2. Each full −5 lowers your hand one rank. \
You succeed if your best five reach the hand that the DC asks for. {_rule(house.rounding)}

**Your first card can settle it.** The king of hearts or diamonds, or the little joker, \
is a natural 20 and succeeds. The ace of spades or clubs, or the big joker, is a natural 1 and fails. \
Any later joker is wild.

**A gizmo** also malfunctions if the first card is a spade or a club up to its reliability.

`/check dc:two pair bonus:3`
`/check using:Dexterity secret:True`"""


def _skills(house: HouseRules) -> str:
    return """Anyone can use a skill untrained, at its ability's modifier. \
A figure on your sheet replaces that, and conditions are added for you.
`/check using:Listen dc:15`

**In an opposed check** the other side picks a skill, and the better hand wins.
`/check using:Bluff against:Bo`

**First aid** makes the dying stable, at DC 15.
`/check using:Heal against:Bo`

**Again,** under anyone's check, makes the same check with your own sheet.

**Plain dice** never touch the deck.
`/roll dice:2d6+1`"""


def _hands(house: HouseRules) -> str:
    ladder = "\n".join(
        f"{sentence(name)}: up to DC {highest_dc(rank, house.rounding)}"
        for rank, name in enumerate(RANK_NAMES)
        if rank
    )
    return f"""{ladder}

The best five cards count. Aces are low, but may top a straight.

`/odds dc:15` shows what a DC really asks."""


def _attacks(house: HouseRules) -> str:
    example = DamageLine(2, 6, 1, 19, 2)
    damage = damage_for(example, 0, house=house)
    return f"""An attack is a check against AC. No dice are rolled: each die deals half its sides, \
and each rank over the AC adds more, up to a cap.

{example} deals {damage.plain}, +{damage.per_rank} a rank over, up to {damage.cap}.
{_rule(house.dice)} {sentence(RULE_WORDS[house.natural_20])}.

**Burst:** a first card of A–7 lands one bullet, 8–J two, Q–K three.
**Blast:** one check, and everyone named takes the damage.
**Suppress:** pass a check, then five new cards meet each target's AC.

`/attack weapon:2d6+1 19-20/x2 ac:13`
`/blast weapon:Dynamite dc:10 targets:Bandits`
`/suppress weapon:Gatling gun targets:10, 15`"""


def _saves(house: HouseRules) -> str:
    return """A quick save is a hand of blackjack: two cards, then up to three hits.

A bust scores 0.
Five cards score 20.
A two-card 21 scores 30.
Anything else scores its total.

Add your bonus, and reach the DC. The little joker is a 10, the big one an ace.

`/blackjack-save dc:18 using:Reflex`
`/blackjack-save dc:18 auto:True`"""


def _characters(house: HouseRules) -> str:
    return """**Deal one.** Place six cards, each worth its value + 4, and add a point for each rank \
of the hand that they make.
`/character create name:Cass method:random`

**Buy one.** Scores start at 3, and you spend 54 cards: one a point up to 12, and then two.
`/character create name:Doc method:cards`

**Paste one** from a stat block with `/character import`.

**Play from the sheet,** whose menus make checks and use powers. **Edit as text** changes anything.
`/character show`
`/character edit hp:14 skills:Ride +4`

Your character's bonuses are added for you. If you have several, `/character use` switches."""


def _weapons(house: HouseRules) -> str:
    return """Take a built-in weapon, or save your own. Your attacks use the one that you have equipped.
`/weapon equip weapon:Sabre`
`/weapon add name:Old Faithful stats:1d10+2 19-20/x3`

**Change it,** or hand it over.
`/weapon edit weapon:Sabre stats:plus 1d6 fire`
`/weapon give weapon:Old Faithful to:Bo`

**See which is better.**
`/weapon compare first:Shotgun second:Carbine`

A major or catastrophic malfunction breaks a weapon until you tap **Repair**."""


def _powers(house: HouseRules) -> str:
    return f"""A spell, a feat or a potion is one line on your sheet. Common ones need only their names.
`/power add line:Fireball`
`/power add line:Cure: heals 1d8+5, 3/day`

**To use one,** pick it under **More…** on your turn, or on your sheet. Or type it:
`/power use name:Cure targets:Bo`

**A line can say**
When: always, option, on hit
Whom: self, 3 targets, area
The test: ranged touch, Reflex 17 half, Will 16 negates
What happens: 5d6 fire, heals 9, held, +1 attacks, "a note for the GM"
How long: 5 rounds, 1 hour
The cost: 2/day, costs Slots, every 3 rounds

Dice count as half their sides, so 5d6 is 15. {_rule(house.saves)}"""


def _forge(house: HouseRules) -> str:
    return """A weapon can be built from 1 to 6 cards, and fired with d6s. The suits set its six stats. \
A number card replaces the stat of its slot; a face card adds a keyword.

Roll Attacks dice. Each at Hit or more is a hit; each failed save (4+ unless given) costs Damage. \
A die below Reliability breaks the weapon.

`/weapon draw cards:3`
`/weapon forge attacks:7C hit:JH range:3D`
`/weapon shoot targets:Bandit 1 distance:3`"""


def _keywords(house: HouseRules) -> str:
    cards = [f"{face}{suit}\ufe0e" for suit in "♥♠♣♦" for face in "JQK"]
    return "\n".join(
        f"{card} **{name}:** {rule}" for card, (name, rule) in zip(cards, KEYWORD_RULES.items(), strict=True)
    )


def _fights(house: HouseRules) -> str:
    return f"""Tap **Join** on the pinned tracker. The best hand goes first. {_rule(house.initiative)}

On your turn, pick a target from the menu, and then tap **Next**. **More…** has your powers, \
your other weapons and modifiers. It also lets you **Delay**, or **Refocus**, which gives up this turn \
to go first next round.

At 0 hit points you are disabled, below that you are dying, and at −10 you are dead. \
Any healing stops you dying.

`/initiative show` brings the controls back.
`/condition name:prone`"""


def _gm(house: HouseRules) -> str:
    return """**1. Open a fight.** The players tap **Join** in its thread.
`/initiative start name:High Noon`

**2. Add enemies** there, of your own or from the bestiary.
`/initiative add name:Bandit count:3 hp:8 weapon:Revolver`
`/initiative add name:Timber Wolf`

**3. See who is likely to win,** if you like, with `/initiative odds`.

**4. Tap Deal.** On an NPC's turn, pick a target or a power, and tap **Next**. \
**GM view** shows you their figures, and `/undo` takes back a slip.

**5. Finish** with `/initiative end`.

To use a monster from a book, paste it into `/npc import`. To try a fight out beforehand:
`/initiative odds against:3 Timber Wolves`"""


def _how(house: HouseRules) -> str:
    return """**Surprise one side?** Before you deal:
`/condition name:surprised who:the party`
**Give a bonus for flanking?**
`/attack as:Ada target:Bandit 1 bonus:2`
**Allow an attack of opportunity?** Attack out of turn.
`/attack as:Bandit 2 target:Ada`
**Run a grapple?** Oppose a check, and then give the condition.
`/check as:Bandit 2 using:Grapple against:Ada`
`/condition name:grappled who:Ada, Bandit 2`
**Give someone a spell?**
`/power add as:Bo line:Hold person`
**Spring a trap?**
`/power use name:Fire trap: 2d6 fire, Reflex 15 half targets:the party`
**Have everyone make a save?**
`/ask kind:blackjack using:Reflex dc:15 damage:8 who:the party`
**Run a mob in one turn?**
`/initiative add name:Thug count:6 group:True`
**Lay an ambush?**
`/initiative add name:Sniper hidden:True`
**Hand out loot?**
`/weapon give weapon:Revolver (Bandit 2) to:Bo`
**Run a game by post?** Buttons never expire, and this pings a slow player.
`/initiative nudge hours:24`"""


def _conditions(house: HouseRules) -> str:
    names = ", ".join(BUILT_IN_CONDITIONS)
    return f"""These are built in, and change the figures by themselves: {names}.

With no rounds, a condition lasts until it is removed.
`/condition name:shaken rounds:2`
`/condition name:shaken remove:True`

**One of your own** is only a label, unless you give it an effect.
`/condition name:blessed effect:+1 attacks, +1 saves`
Other effects: +4 Strength, +1d6 fire damage, extra attack, DR 5, resist cold 10, evasion, 3 damage a turn.

`/hp damage:8 type:fire` meets any resistance to fire.
`/hp temporary:9` gives hit points that are lost first."""


def _campaign(house: HouseRules) -> str:
    return """`/counter name:Dollars set:20` counts money, spell slots or experience.
`/rest`, which the GM calls, heals, reloads and brings back powers.
`/character level` opens one form for a new level.
`/character lend` lets a friend play your character.
`/history recap` tells you what you missed.
`/table link` makes this channel part of another's campaign."""


def _deck(house: HouseRules) -> str:
    return f"""One deck of 54 serves a channel and its public threads. {_rule(house.shuffle)}

`/deck show` lists the discards, and `/deck draw` turns loose cards.

The digits under each result are the shuffle's fingerprint. After `/deck shuffle`, \
`/deck verify` shows the old shuffle's whole order, so you can check that it was fixed all along.

`/history show` lists what has happened, and `/history luck` says whose cards have been good."""


def _table(house: HouseRules) -> str:
    return """`/table gm` takes the GM's seat, or names others.
`/table settings` shows the house rules.
`/table settings preset:tuned` softens the roughest of them.
`/table settings cards:text` suits screen readers.
`/table doctor` lists missing permissions.
`/table export` and `/table import` move a campaign.
`/table delete` erases the table, after asking.
`/privacy forget-me` erases you from every table, after asking."""


TOPICS: dict[str, tuple[str, Callable[[HouseRules], str]]] = {
    "start": ("Getting started", _start),
    "checks": ("Checks", _checks),
    "skills": ("Skills and dice", _skills),
    "hands": ("Hands and DCs", _hands),
    "attacks": ("Attacks and damage", _attacks),
    "saves": ("Blackjack saves", _saves),
    "characters": ("Characters", _characters),
    "weapons": ("Weapons", _weapons),
    "powers": ("Spells and other powers", _powers),
    "forge": ("Weapons built from cards", _forge),
    "keywords": ("Weapon keywords", _keywords),
    "fights": ("Fights", _fights),
    "gm": ("Running a fight", _gm),
    "how": ("How do I…? For GMs", _how),
    "conditions": ("Conditions", _conditions),
    "campaign": ("Between fights", _campaign),
    "deck": ("The deck and the history", _deck),
    "table": ("House rules and your data", _table),
}


def topic(name: str, style: CardStyle, where: Standing) -> Reply:
    """Show a topic. The first one says how the cards work, and what this person can do next."""
    title, write = TOPICS.get(name, TOPICS["start"])
    parts = [write(style.house)]
    if write is _start:
        is_newcomer = where.stage is Stage.NO_FIGHT and not where.character
        parts = parts + _steps(where) if is_newcomer else _steps(where) + parts
    options = [Option(key, heading) for key, (heading, _) in TOPICS.items()]
    more = menu("More help…", Tap.HELP.id(), options)
    return Reply([embed(title, "\n\n".join(parts))], [more], private=True)
