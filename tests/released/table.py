"""A table that is played through the names of version 1.0.0 alone."""

import sqlite3
from random import Random

from bot.play import action, characters, combatants, fights, gms, turns
from bot.play.caller import Caller
from bot.play.npcs import Figures
from bot.rules.characters import Sheet
from bot.rules.house import AS_WRITTEN
from bot.store.database import Database
from bot.ui.look import Look

TABLE = 7
GM, ANN = Caller(1001, "Gwen", TABLE, TABLE, 1), Caller(1002, "Ann", TABLE, TABLE, 1)
LOOK = Look(AS_WRITTEN, {})


def words_in(reply):
    return " ".join(filter(None, [reply.content, *(f"{e.title} {e.description}" for e in reply.embeds)]))


class Table:
    def __init__(self, path):
        self.db, self.chance = sqlite3.connect(path), Random(4)
        self.db.execute("PRAGMA foreign_keys = ON")
        self.db.execute("PRAGMA synchronous = OFF")

    @classmethod
    async def new(cls, folder):
        database = Database(folder / "released.sqlite3")
        await database.open()
        await database.close()
        return cls(folder / "released.sqlite3")

    def done(self, caller, function, /, *arguments, **options):

        with self.db:
            self.db.execute("BEGIN")
            return action.act(self.db, caller, self.chance, lambda s: function(s, *arguments, **options))

    def play(self, caller, function, /, *arguments, **options):
        return self.done(caller, function, *arguments, **options).result

    def seat_ada(self):
        self.play(GM, gms.seat, None, None)
        return self.play(ANN, characters.enrol, ANN.user_id, "Ann", "Ada", Sheet(hp=20, attack=2)).character

    def begin_fight(self):
        """Ada goes first, and then the wolf."""
        self.play(GM, fights.start, "Ambush", here=True)
        self.play(ANN, combatants.join, bonus=40)
        self.play(GM, combatants.add, "Wolf", Figures(-10, hp=9))
        self.play(GM, turns.deal)

    @property
    def fight(self):
        return self.play(GM, lambda scene: scene.need_fight())

    @property
    def history(self):
        return [summary for (summary,) in self.db.execute("SELECT summary FROM entries ORDER BY id")]
