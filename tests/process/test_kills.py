"""SIGKILL at random moments. For a soak: HIGHCARD_KILLS=200 scripts/test tests/process/test_kills.py -s"""

import asyncio
import itertools
import json
import os
import random
import signal
import sqlite3
from collections import Counter
from contextlib import closing

from standin.process import until
from tests.process.audit import audit
from tests.process.rig import ANN, BEN, GM, control, said

KILLS = int(os.environ.get("HIGHCARD_KILLS", 4))
FULL_HP = 9999


class Crowd:
    """People who play without pause, and carry on after a restart with the buttons that they have."""

    def __init__(self, rig, rng):
        self.rig, self.rng, self.exchanges, self.hands = rig, rng, [], {}

    async def note(self, exchange):
        self.exchanges.append(exchange)
        return await said(exchange)

    async def draw(self, table):
        while True:
            secret = self.rng.random() < 0.2
            await self.note(self.rig.send(ANN, "check", table, bonus=self.rng.randint(0, 4), secret=secret))
            await self.note(self.rig.send(BEN, "deck draw", table, count=self.rng.randint(1, 10)))

    async def blackjack(self, who, table):
        while True:
            hand = self.hands.get((who, table))
            if hand and hand.controls:
                move = control(hand, self.rng.choice(("hit", "stand")))
                played = await self.note(self.rig.discord.tap(who, hand, move))
            else:
                played = await self.note(self.rig.send(who, "blackjack-save", table, dc="15"))
            self.hands[who, table] = played.shown[0]

    async def downtime(self, table):
        while True:
            await self.note(self.rig.send(ANN, "counter", table, name="Dollars", add=1))
            await self.note(self.rig.send(ANN, "roll", table, dice="4d6kh3"))
            await self.note(self.rig.send(GM, "rest", table))
            await self.note(self.rig.send(GM, "condition", table, who="Ada", name="shaken", rounds=2))
            await self.note(self.rig.send(GM, "counter", table, name="Dollars", add=1, who="Ada"))
            await self.note(self.rig.send(GM, "undo", table))
            called = (
                await self.note(self.rig.send(BEN, "check", table, using="Bluff", against="Ada"))
            ).shown[0]
            await self.note(self.rig.discord.tap(ANN, called, called.controls[0]["custom_id"]))

    async def fight(self, thread):
        while True:
            await self.note(self.rig.send(GM, "attack", thread, as_="Bandit", target="Barn"))
            await self.note(self.rig.send(GM, "attack", thread, as_="Bear", target="Barn", full=True))
            await self.note(self.rig.send(GM, "hp", thread, who="Post", damage=1))
            await self.note(
                self.rig.send(GM, "power use", thread, name="Hail", targets="Shed, Well", as_="Bear")
            )
            turn = (await self.note(self.rig.send(GM, "initiative next", thread))).shown[-1]
            if turn.controls:
                await self.note(self.rig.discord.tap(GM, turn, control(turn, "next")))


def wounds_match_the_log(path):
    with closing(sqlite3.connect(path)) as db:
        for table, state in db.execute("SELECT table_id, state FROM fights").fetchall():
            post = next(
                combatant for combatant in json.loads(state)["combatants"] if combatant["name"] == "Post"
            )
            blows = db.execute("SELECT count(*) FROM entries WHERE table_id = ? AND kind = 'hp'", [table])
            assert post["sheet"]["wounds"] == min(blows.fetchone()[0], FULL_HP)


def powers_match_the_log(path):
    """A power's cost, its damage to every target and its entry are saved together or not at all."""
    with closing(sqlite3.connect(path)) as db:
        for table, state in db.execute("SELECT table_id, state FROM fights").fetchall():
            sheets = {combatant["name"]: combatant["sheet"] for combatant in json.loads(state)["combatants"]}
            used = "SELECT count(*) FROM entries WHERE table_id = ? AND summary LIKE '% used Hail %'"
            (uses,) = db.execute(used, [table]).fetchone()
            assert sheets["Bear"].get("uses", {}).get("Hail", 0) == uses
            # Each takes 2, or 1 on a passed save.
            assert all(uses <= sheets[name]["wounds"] <= 2 * uses for name in ("Shed", "Well"))


def dollars_match_the_log(path):
    with closing(sqlite3.connect(path)) as db:
        for table, sheet in db.execute("SELECT table_id, sheet FROM characters").fetchall():
            paid = "SELECT count(*) FROM entries WHERE table_id = ? AND kind = 'counter' AND NOT undone"
            held = sum(counter["count"] for counter in json.loads(sheet)["counters"].values())
            assert held == db.execute(paid, [table]).fetchone()[0]


def kinds_logged(rig):
    return Counter(dict(rig.sql("SELECT kind, count(*) FROM entries GROUP BY kind")))


async def test_kills_lose_nothing_shown_and_leave_nothing_half_done(rig):
    rng, tables = random.Random(), rig.tables[:3]
    crowd, settings = Crowd(rig, rng), {"COMMANDS_PER_MINUTE": "1000000"}
    await rig.start(program="benchmarks.tapped_bot", **settings)
    threads = [(await rig.fight(table)).channel for table in tables[:2]]
    for thread, name in itertools.product(threads, ("Bandit", "Barn", "Post", "Shed", "Well")):
        await rig.run(GM, "initiative add", thread, name=name, hp=FULL_HP, weapon="revolver")
    for thread in threads:
        claws = "2 claws +6 melee (1d4) and bite +1 melee (1d6)"
        await rig.run(GM, "initiative add", thread, name="Bear", weapon=claws)
        await rig.run(GM, "power add", thread, line="Hail: 2 cold, Reflex 12 half, 999/day", as_="Bear")
        await rig.run(GM, "power add", thread, line="Venom: on hit, Fortitude 12 negates, -1 AC", as_="Bear")
    town = rig.tables[3]
    await rig.run(GM, "table gm", town)
    await rig.run(ANN, "character create", town, name="Ada", method="manual", scores="10 10 10 10 10 10")

    cut_short = 0
    for _ in range(KILLS):
        before = len(crowd.exchanges)
        plays = [*map(crowd.draw, tables), *map(crowd.fight, threads), crowd.downtime(town)]
        plays += itertools.starmap(crowd.blackjack, itertools.product((ANN, BEN), tables))
        tasks = [asyncio.create_task(play) for play in plays]
        await asyncio.sleep(0)
        await crowd.exchanges[-1].answered()
        # On a slow machine, every kill could come before the first turn is passed.
        await until(lambda: kinds_logged(rig).keys() >= {"save", "attack", "hp", "turn", "opposed", "undo"})
        await asyncio.sleep(rng.uniform(0, 0.4))
        assert await rig.bot.stop(signal.SIGKILL) == -signal.SIGKILL
        for task in tasks:
            task.cancel()
        endings = await asyncio.gather(*tasks, return_exceptions=True)
        assert all(isinstance(ending, asyncio.CancelledError) for ending in endings), endings

        with rig.wreckage() as copy:
            audit(copy, crowd.exchanges[before:])
            wounds_match_the_log(copy)
            powers_match_the_log(copy)
            dollars_match_the_log(copy)
        await rig.start(program="benchmarks.tapped_bot", **settings)
        unanswered = [exchange for exchange in crowd.exchanges[before:] if not exchange.shown]
        cut_short += sum(rig.drawn_by(exchange) is not None for exchange in unanswered)

    await rig.check()
    assert await rig.bot.stop() == 0
    audit(rig.path, crowd.exchanges)
    kinds = kinds_logged(rig)
    print(f"\n{KILLS} kills, {kinds.total()} entries {dict(kinds)}, {cut_short} saved but never shown")
