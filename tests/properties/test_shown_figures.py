"""After random play, every figure that a sheet, a menu or /odds shows is the one that the next draw uses.

The figures are read off the messages, and the draws from the log. The judge draws in secret, which changes
nothing at the table.
"""

import os
import re
from contextlib import closing

import pytest

from bot.game.cards.check_actions import CheckReport
from bot.game.fights.attacks import AttackReport
from bot.rules.characters import ABILITIES
from bot.store import fights
from bot.store.codec import decode
from tests.game import text_of
from tests.properties.replies import is_bare, items_of, tap_name
from tests.properties.walk import Walk

SEEDS = max(3, int(os.environ.get("HIGHCARD_SEEDS", "6")) // 2)
_KINDS = {
    "check",
    "menu",
    "suggestion",
    "odds",
    "attack",
    "full attack odds",
    "AC",
    "Touch",
    "flat-footed",
    "initiative",
}
_EFFECTS = [
    "+4 Strength, -2 AC",
    "-6 Dexterity, +2 saves",
    "+2 attacks, +3 damage, extra attack",
    "-2 checks, +4 Will, +1d6 fire damage",
    "-4 melee attacks, +4 AC against ranged",
    "flat-footed, +5 Ride",
]
_WEAPONS = [
    "Sabre",
    "Dragoon revolver",
    "Axe +7/+2 melee (1d8+3/x3)",
    "2 claws +4 melee (1d4) and bite +2 melee (1d6)",
]
_NAMES = {name[:3]: name for name in ABILITIES} | {
    "Fort": "Fortitude",
    "Ref": "Reflex",
    "Will": "Will",
    "Grapple": "Grapple",
}
_ATTACK = re.compile(
    r"(?:(\d+) × [^(]*?)?([-+]\d+(?:/[-+]\d+)*) (?:melee|ranged)(?: touch)? \((\d+d\d+(?:[-+]\d+)?)"
)


def plain(message):
    return text_of(message).replace("−", "-")


class Judge:
    def __init__(self, walk, place):
        self.walk, self.place = walk, place
        self.compared = set()

    async def run(self, command, **options):
        return await self.walk.room.game.run(self.walk.room.judge, command, at=self.place, **options)

    async def draw(self, shape, command, **options):
        """Return the draw, or None if it was refused, as it is for someone who is down."""
        if is_bare(await self.run(command, secret=True, **options)):
            return None
        (outcome,) = self.walk.db.execute("SELECT outcome FROM entries ORDER BY id DESC").fetchone()
        return decode(shape, outcome)

    def agree(self, kind, shown, drawn):
        assert shown == drawn, "\n".join([*self.walk.story, f"{kind}: {shown} was shown, and {drawn} drawn"])
        self.compared.add(kind)

    async def compare(self, name):
        sheet = await self.run("npc show" if name == "Ogre" else "character show", name=name)
        if not is_bare(sheet):
            self.initiative(name, sheet)
            await self.checks(name, sheet)
            await self.attacks(name, sheet)
            await self.armour(name, sheet)

    async def checks(self, name, sheet):
        text = plain(sheet)
        shown = {
            full: int(re.search(rf"\b{short} (?:\S+ )??([-+]\d+)", text)[1]) for short, full in _NAMES.items()
        }
        menus = [item for item in items_of(sheet.response._message) if tap_name(item) == "sheet-roll"]
        offered = {choice["value"]: choice["label"] for menu in menus for choice in menu["options"]}
        for using in self.walk.rng.sample(sorted(shown | offered), 4):
            if report := await self.draw(CheckReport, "check", using=using, as_=name):
                drawn = report.check.modifier
                if using in shown:
                    self.agree("check", shown[using], drawn)
                if using in offered:
                    self.agree("menu", int(offered[using].split()[-1].replace("−", "-")), drawn)
                hints = await self.walk.room.judge.autocomplete(
                    self.place, "check", "using", using, **{"as": name}
                )
                hint = next(hint["name"] for hint in hints if hint["value"] == using)
                self.agree("suggestion", int(re.search(r"[-+]\d+$", hint)[0]), drawn)
                odds = plain(await self.run("odds", using=using, as_=name))
                self.agree("odds", int(re.search(r"Odds at ([-+]\d+)", odds)[1]), drawn)

    async def attacks(self, name, sheet):
        line = re.search(r"In hand: (.*)", plain(sheet))[1].partition("; alone")[0]
        shown = [
            (int(bonus), dice)
            for times, bonuses, dice in _ATTACK.findall(line)
            for bonus in bonuses.split("/") * int(times or 1)
        ]
        report = shown and await self.draw(AttackReport, "attack", ac="100", full=True, as_=name)
        if not report or report.volley.stops or line.endswith("…"):
            return
        strikes = report.volley.strikes
        drawn = [(strike.result.check.modifier, str(strike.line).split()[0]) for strike in strikes]
        # A full attack whose target fell is taken up where it left off.
        self.agree("attack", shown[-len(drawn) :] if report.volley.continued else shown, drawn)
        odds = plain(await self.run("odds", dc="15", weapon=strikes[0].weapon, as_=name))
        bonuses = re.search(r"Full attack at ([-+/\d]+)", odds) or re.search(r" at ([-+]\d+) against", odds)
        self.agree(
            "full attack odds", [int(bonus) for bonus in bonuses[1].split("/")], [bonus for bonus, _ in shown]
        )

    async def armour(self, name, sheet):
        text = plain(sheet)
        await self._probe(name, "AC", text)
        await self._probe(name, "Touch", text)
        # It is last, since it changes the sheet.
        if not is_bare(await self.run("condition", name="flat-footed", who=name)):
            await self._probe(name, "flat-footed", text)
            await self.run("condition", name="flat-footed", who=name, remove=True)

    async def _probe(self, name, label, text):
        acs = re.search(rf"(?m)(?:^|· ){label} ([\d/]+)", text)[1].split("/")
        for reach, ac in (("melee", acs[0]), ("ranged", acs[-1])):
            weapon = f"Probe +0 {reach} {'touch' if label == 'Touch' else ''} (1d4)"
            if report := await self.draw(AttackReport, "attack", target=name, weapon=weapon, as_="Prober"):
                self.agree(label, int(ac), report.volley.strikes[0].result.check.dc)

    def initiative(self, name, sheet):
        """A deal can't be made in secret, so this takes the modifier that the fight would deal with."""
        stored = fights.in_channel(self.walk.db, self.place.id)
        for combatant in stored.state.combatants if stored else ():
            if combatant.name == name and not combatant.typed_bonus:
                self.agree(
                    "initiative",
                    int(re.search(r"Initiative ([-+]\d+)", plain(sheet))[1]),
                    combatant.initiative,
                )


async def complicate(walk, place, name):
    room, pick = walk.room, walk.rng.choice
    for number in range(2):
        await walk.run(room.judge, "condition", place, name=f"Hex {number}", who=name, effect=pick(_EFFECTS))
    await walk.run(room.judge, "power add", place, line=f"Gift: always, {pick(_EFFECTS)}", **{"as": name})
    await walk.run(room.judge, "power add", place, line=f"Stance: option, {pick(_EFFECTS)}", **{"as": name})
    await walk.run(room.judge, "power use", place, name="Stance", **{"as": name})
    await walk.run(room.judge, "weapon equip", place, weapon=pick(_WEAPONS), **{"as": name})
    subject = "character" if name.startswith("Zy") else "npc"
    figures = {"base-attack": pick([0, 6, 11]), "dexterity": pick([7, 16]), "skills": "Ride +3"}
    await walk.run(room.judge, f"{subject} edit", place, name=name, **figures)


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_what_is_shown_is_what_is_drawn(game, seed, monkeypatch):
    monkeypatch.setattr("bot.relay.simulations.SAMPLES", 100)
    walk = Walk(game, seed)
    with closing(walk.db):
        await walk.set_up(fight=True)
        (place,) = walk.room.places_with_fights()
        judge = Judge(walk, place)
        await walk.run(walk.room.judge, "initiative add", place, name="Prober", hp=999)
        await walk.run(walk.room.judge, "initiative add", place, name="Ogre", hp=999)
        names = [name for (name,) in walk.db.execute("SELECT name FROM characters")] + ["Ogre"]
        # Once before any play, which may end the fight, so that every kind of figure is compared.
        await complicate(walk, place, names[0])
        await judge.compare(names[0])
        assert judge.compared == _KINDS
        for name in walk.rng.choices(names, k=4):
            await complicate(walk, place, name)
            for _ in range(6):
                await walk.act(await walk.player.choose())
            await judge.compare(name)
