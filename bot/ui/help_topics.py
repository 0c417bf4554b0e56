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
    return """Poker hands take the place of the d20. Try one:
`/check dc:15 bonus:4`"""


_FOR_PLAYERS = {
    Stage.NO_FIGHT: "**Fight.** When the GM starts one, tap **Join** in its thread.",
    Stage.ELSEWHERE: "**A fight is on.** `/initiative show` leads to it; tap **Join** there.",
    Stage.TO_JOIN: "**Join the fight.** Tap **Join** on the pinned tracker, or `/initiative join`",
    Stage.TO_DEAL: "**You are in the fight.** It starts when the GM taps **Deal**.",
    Stage.WAITING: "**You are in the fight.** You are pinged when your turn comes, unless you are down.",
    Stage.IDLE: "**It is your turn,** but a condition takes it. Tap **Next**.",
    Stage.UP: "**It is your turn.** Pick a target from the menu, then tap **Next**. "
    "`/initiative show` brings the controls back.",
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
    return f"""Draw 5 cards, plus 1 for each full +2. Each full −5 lowers your hand one rank. \
Reach the DC's hand and you succeed.

**The first card**
Black ace or big joker: natural 1, a failure.
Red king or little joker: natural 20, a success.
Any later joker is wild.

**Gizmos** with reliability R malfunction on any black first card up to R.

{_rule(house.rounding)}

`/check dc:two pair bonus:3`
`/check using:Dexterity secret:True`"""


def _skills(house: HouseRules) -> str:
    return """Anyone can use a d20 or Western skill untrained, at its ability's modifier. \
A figure on the sheet replaces that, and conditions are added for you.
`/check using:Listen dc:15`

**Opposed:** the other side picks a skill, then the better hand wins.
`/check using:Bluff against:Ada`

**First aid:** DC 15 makes the dying stable.
`/check using:Heal against:Ada`

**Again,** under a check, makes the same one with your own sheet.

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
`/blast weapon:Dynamite dc:10 targets:Ada, Bo`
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
    return """**random:** six cards, each worth its value + 4, and an extra point for each rank of the hand.
**cards:** start at 3, and spend 54 cards: 1 a point up to 12, then 2, up to 18.
**manual:** copy a sheet you have.

`/character create name:Ada method:cards scores:10 16 12 10 12 8`
`/character edit hp:14 attack:3 skills:Ride +4`
`/character import` reads a pasted stat block.
`/character show` is a sheet that you can play from, and edit as text.
`/character use`, `list`, `delete`

Your character's bonuses are added for you. A GM acts for anyone with `as`."""


def _weapons(house: HouseRules) -> str:
    return """Take a built-in weapon, or save your own. `/attack` then uses the one you have equipped.

`/weapon equip weapon:Sabre`
`/weapon add name:Old Faithful stats:1d10+2 19-20/x3`
`/weapon compare first:Shotgun second:Carbine`
`/weapon show`, `edit`, `list`, `give`, `remove`

A major or catastrophic malfunction breaks that one weapon until `/weapon repair`."""


def _forge(house: HouseRules) -> str:
    return """A weapon can be built from 1 to 6 cards, and fired with d6s. The suits set its six stats. \
A number card replaces the stat of its slot; a face card adds a keyword.

Roll Attacks dice. Each at Hit or more is a hit; each failed save (4+ unless given) costs Damage. \
A die below Reliability breaks the weapon.

`/weapon draw cards:3`
`/weapon forge attacks:7C hit:JH range:3D`
`/weapon shoot targets:Ada, Guard 5+ distance:3`"""


def _keywords(house: HouseRules) -> str:
    cards = [f"{face}{suit}\ufe0e" for suit in "♥♠♣♦" for face in "JQK"]
    return "\n".join(
        f"{card} **{name}:** {rule}" for card, (name, rule) in zip(cards, KEYWORD_RULES.items(), strict=True)
    )


def _fights(house: HouseRules) -> str:
    return f"""Tap **Join** on the pinned tracker. The best hand goes first. {_rule(house.initiative)}

On your turn, pick a target from the menu, then tap **Next**. **More…** has the rest, such as \
**Delay**, and **Refocus**: give up this turn to go first next round.

At 0 hit points you are disabled, from −1 dying, at −10 dead.

`/initiative show` brings the controls back.
`/hp heal:3`
`/condition name:prone`"""


def _gm(house: HouseRules) -> str:
    return """`/initiative start name:High Noon`
`/initiative add name:Bandit count:6 hp:7 ac:10 weapon:Revolver group:True`
Then tap **Deal**. Add `hidden:True` for an NPC that only you see, under **GM view**.

`/ask kind:blackjack using:Reflex dc:15 damage:9`
`/hp who:Bandit 2 damage:4`
`/condition who:Ada name:stunned rounds:1`
`/undo`
`/initiative odds` forecasts who wins; add `against:3 Timber Wolves` to plan a fight.
`/initiative back`, `remove`, `reveal`, `end`

`/npc import` reads a pasted stat block.
`/npc save` keeps an NPC for next week."""


def _conditions(house: HouseRules) -> str:
    names = ", ".join(BUILT_IN_CONDITIONS)
    return f"""These change the figures by themselves, and show in a result's working: {names}.

`/condition name:shaken who:Ada rounds:2`
`/condition name:shaken remove:True`
With no rounds, it lasts until it is removed.

**Your own** is a label, unless you give it an effect.
`/condition name:blessed effect:+1 attacks, +1 saves`
Others: +4 Strength, +1d6 fire damage, extra attack, DR 5, resist cold 10, evasion, 3 damage a turn.

`/hp damage:8 type:fire` meets resistance.
`/hp temporary:9` gives hit points that go first."""


def _campaign(house: HouseRules) -> str:
    return """`/counter name:Dollars add:5` counts money, fate chips or experience.
`/rest` is a night's healing and reloading, called by the GM.
`/character level` opens one form for a new level.
`/character lend` hands your character to a friend.
`/history recap` tells what you missed.
`/table link` makes this channel part of another's campaign."""


def _deck(house: HouseRules) -> str:
    return f"""One deck of 54 serves a channel and its public threads. {_rule(house.shuffle)}

The digits under each result are the shuffle's fingerprint. Once that shuffle is retired, \
`/deck verify` shows its whole order, so you can check that it was fixed all along.

`/deck show`, `shuffle`, `draw`
`/history show`, `export`, `luck`
`/odds dc:15 bonus:4`"""


def _table(house: HouseRules) -> str:
    return """`/table gm` takes the GM's seat, or names others.
`/table settings` shows the house rules; `preset:tuned` softens the roughest.
`/table settings cards:text` suits screen readers.
`/table doctor` lists missing permissions.
`/table export` and `import` move a campaign.
`/table delete` erases the table.
`/privacy forget-me` erases you from every table."""


TOPICS: dict[str, tuple[str, Callable[[HouseRules], str]]] = {
    "start": ("Getting started", _start),
    "checks": ("Checks", _checks),
    "skills": ("Skills and dice", _skills),
    "hands": ("Hands and DCs", _hands),
    "attacks": ("Attacks and damage", _attacks),
    "saves": ("Blackjack saves", _saves),
    "characters": ("Characters", _characters),
    "weapons": ("Weapons", _weapons),
    "forge": ("Weapons built from cards", _forge),
    "keywords": ("Weapon keywords", _keywords),
    "fights": ("Fights", _fights),
    "gm": ("Running a fight", _gm),
    "conditions": ("Conditions", _conditions),
    "campaign": ("Between fights", _campaign),
    "deck": ("The deck and the history", _deck),
    "table": ("House rules and your data", _table),
}


def topic(name: str, style: CardStyle, where: Standing) -> Reply:
    """Show a topic. The first one says what this person can do next, and only a newcomer gets its text."""
    title, write = TOPICS.get(name, TOPICS["start"])
    parts = [write(style.house)]
    if write is _start:
        is_newcomer = where.stage is Stage.NO_FIGHT and not where.character
        parts = parts + _steps(where) if is_newcomer else _steps(where)
    options = [Option(key, heading) for key, (heading, _) in TOPICS.items()]
    more = menu("More help…", Tap.HELP.id(), options)
    return Reply([embed(title, "\n\n".join(parts))], [more], private=True)
