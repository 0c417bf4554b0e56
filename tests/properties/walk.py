"""One seed's evening: a quick set-up, then random play with /undo judged along the way."""

import sqlite3
from random import Random

from tests.properties import words
from tests.properties.confirming import Confirmations
from tests.properties.player import Move, Player
from tests.properties.replies import confirm, is_bare, items_of, said
from tests.properties.room import Room
from tests.properties.state import QUESTIONS, rows_in, undoable, without_new_tables
from tests.properties.turn_taking import TurnJudge
from tests.properties.undoing import Action, Ledger


class Walk:
    def __init__(self, game, seed, **manner):
        game.rng.seed(seed)
        self.rng = Random(seed)
        self.db = sqlite3.connect(game.settings.database_path, isolation_level=None)
        self.room = Room(game, self.db)
        self.player = Player(self.room, self.rng, **manner)
        self.ledger = Ledger()
        self.confirmations = Confirmations(game)
        self.turns = TurnJudge(game, self.db)
        self.story, self.undo_faults = [], []
        self.tried, self.succeeded = [], []
        self._rows = self._version = None

    def rows(self):
        (version,) = self.db.execute("PRAGMA data_version").fetchone()
        if version != self._version:
            self._rows, self._version = rows_in(self.db), version
            self.room.note_names(self._rows)
        return self._rows

    def _last_entry(self):
        return self.db.execute("SELECT max(id) FROM entries").fetchone()

    def _tell(self, move, result):
        text = said(result)
        self.story.append(f"{move}\n      → {' / '.join(text.splitlines())[:150]}")
        assert result.acknowledged and "went wrong" not in text, "\n".join(self.story)
        self.turns.judge(move.name)

    async def act(self, move):
        """Play a move, and return it as an action if it stored anything."""
        before, entry, version = self.rows(), self._last_entry(), self._version
        result = await move.play()
        self._tell(move, result)
        self.player.note(move, result)
        if move.name == "privacy forget-me" and not is_bare(result):
            # Forgetting has a judge of its own, at the end of the walk.
            self.player.withheld.add(items_of(result.response._message)[0]["custom_id"])
        after, logged = self.rows(), self._last_entry() != entry
        self.confirmations.judge(move, before, after)
        worked = logged or after != before or not is_bare(result)
        self.tried.append(move.name)
        self.succeeded += [move.name] if worked else []
        if not worked or version == self._version:
            return None
        answered = any(
            key[0] == "prompts" and before[key]["kind"] in QUESTIONS for key in {*before} - {*after}
        )
        action = Action(move, len(self.story), undoable(before), undoable(after), logged)
        action.confirmed = answered and move.name.startswith("tap ") and action.needs_undo
        if action.confirmed or move.name == "tap move-fight":
            # What came before may have been deleted, or have moved to another channel.
            self.ledger.drop()
        self.ledger.add(action)
        return action

    async def undo(self, place, at_once=False):
        before = undoable(self.rows())
        result = await self.room.judge.slash(place, "undo")
        self._tell(Move("undo", self.room.judge, place, "", None), result)
        self.tried.append("undo")
        self.succeeded += ["undo"] if said(result).startswith("Undone") else []
        after = without_new_tables(undoable(self.rows()), before)
        if fault := self.ledger.judge(place, result, before, after, at_once):
            self.undo_faults.append(fault)

    async def run(self, who, command, /, at=None, **options):
        await self.act(self.player.command(who, at or self.room.channel, command, **options))

    async def _character(self, who):
        name = self.room.new_name(who)
        await self.run(who, "character create", name=name, method="manual", constitution=16)

    async def set_up(self, *, fight=False):
        room, pick, sometimes = self.room, self.rng.choice, self.player.sometimes
        await room.game.env.settle()
        await room.seat_gms()
        if sometimes(0.4):
            await confirm(room.game, room.gm, await room.gm.slash(room.second, "table link", to=room.channel))
            assert self.db.execute("SELECT 1 FROM tables WHERE campaign_id").fetchone()
        for who in (room.ann, room.ben):
            await self._character(who)
        await self.run(room.ann, "weapon equip", weapon=pick(["Gatling gun", "Dynamite", "Revolver"]))
        await self.run(room.ben, "weapon forge", attacks=pick(["AS", "AD", "7C"]))
        if sometimes(0.12):
            room.game.rng.tops.append("2S 9D")  # a jam
            await self.run(room.ann, "attack", ac="10", reliability=2)
        if sometimes(0.25):
            await self.run(room.gm, "table settings", ammunition="counted", dying="bleed")
            await self.run(room.ann, "attack", ac="10")
        if sometimes(0.15):
            await self.run(room.ann, "counter", name="Chips", set=3)
            await self.run(room.ann, "character show")
        if sometimes(0.7):
            await self.give_powers(room.ann)
            await self.give_powers(room.ben)
        if sometimes(0.4):
            await self.run(room.gm, "table settings", saves="blackjack")
        if fight or sometimes(0.85):
            await self._start_a_fight(dealt=fight or sometimes(0.9))
        if sometimes(0.2):
            await self.run(room.ann, "check", using="Bluff", against=f"<@{room.ben.id}>")
        if sometimes(0.04):
            await self._open_a_long_list()

    async def give_powers(self, who, at=None, **options):
        """A player's powers can be traced by name, but for those whose effects stay on others' sheets."""
        for clauses in self.rng.sample(words.POWERS, 3):
            is_traced = who is not self.room.gm and clauses not in words.LASTING_POWERS
            name = self.room.new_name(who if is_traced else None)
            await self.run(who, "power add", at, line=f"{name}: {clauses}", **options)

    async def _start_a_fight(self, dealt):
        room, run, sometimes = self.room, self.run, self.player.sometimes
        await run(room.gm, "initiative start")
        (thread,) = room.places_with_fights()
        for who in (room.ann, room.ben, *([room.cat] if sometimes(0.3) else [])):
            await run(who, "initiative join", thread)
        thugs = {"count": 26 if sometimes(0.03) else self.rng.randint(1, 3), "group": sometimes(0.4)}
        await run(room.gm, "initiative add", thread, name="Thug", weapon="Gatling gun", keep=True, **thugs)
        if sometimes(0.35):
            await run(room.gm, "initiative add", thread, name="Sniper", weapon="Musket", hidden=True)
            await self.give_powers(room.gm, thread, **{"as": "Sniper"})
        if sometimes(0.4):
            await self.give_powers(room.gm, thread, **{"as": "Thug"})
        if dealt:
            await run(room.gm, "initiative deal", thread)

    async def _open_a_long_list(self):
        room, kind = self.room, self.rng.choice(["character", "weapon", "npc"])
        for number in range(13):
            if kind == "character":
                await self._character(room.dan)
            elif kind == "weapon":
                await self.run(room.dan, "weapon add", name=f"Spare {number}", stats="1d6")
            else:
                await self.run(room.gm, "npc save", name=f"Extra {number}")
        await self.run(room.gm, f"{kind} list")

    async def play(self, steps):
        for _ in range(steps):
            await self.step(await self.player.choose())

    async def step(self, move):
        """Play a move, and now and then undo it."""
        if move.name == "undo" and (move.who is self.room.gm or not self.player.careless()):
            await self._undo_several()
            return
        action = await self.act(move)
        if action is None:
            return
        if move.name == "undo":
            self.ledger.drop()  # by a player who has been made a GM
        elif action.needs_undo and (action.confirmed or self.player.sometimes(0.35)):
            await self.undo(move.place, at_once=True)
        elif self.player.sometimes(0.06):
            await self._undo_several()
        if action.confirmed:
            self.ledger.drop()
            if any(key[0] == "tables" for key, *_ in action.changes):
                await self.room.seat_gms()

    async def _undo_several(self):
        """Newest first across all channels, or else in one channel with no regard for the others."""
        in_order = self.player.sometimes(0.5)
        for _ in range(self.rng.randint(2, 4)):
            places = [place for place in self.room.places() if self.ledger.has_work(place)]
            if places:
                await self.undo(self.ledger.latest_place() if in_order else self.rng.choice(places))
