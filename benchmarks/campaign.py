"""A long campaign, really played: five players and a GM, with evenings of checks and fights."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from bot.game import action
from bot.game.campaign import exporting, gms, house_rules
from bot.game.campaign.exporting import Export
from bot.game.cards import check_actions
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.game.creatures import creation, hit_points
from bot.game.creatures.npcs import Figures
from bot.game.fights import joining, start_and_end, turns, typed_attacks
from bot.game.weapons import armoury
from bot.rules.errors import Refusal
from bot.rules.fights.fight import Setup
from bot.store import files, log
from bot.store.slices import at_once
from bot.ui.results import sentence_of
from standin.world import Channel, User

GM = User(284_617_930_552_418_307, "Marguerite", is_admin=True)
POSSE = {
    User(193_548_207_761_930_241, "tomasz_k"): ("Doc Vesper", "Revolver"),
    User(702_119_845_330_674_758, "Priya"): ("Ada Thorne", "Repeating rifle"),
    User(455_902_318_874_206_219, "BigRed77"): ("Ezekiel Crow", "Shotgun"),
    User(918_273_004_561_117_244, "Noor"): ("Calamity June", "Gatling pistol"),
    User(337_460_581_209_338_881, "sam (they)"): ("Little Elk", "Bow"),
}
_GANGS = ("Rustler", "Deputy", "Claim jumper", "Grey wolf", "Pinkerton", "Train robber")
_DEEDS = ("Climb", "Spot", "Bluff", "Ride", "Track", "Pick the lock of", "Search", "Sneak past", "Listen at")
_THINGS = ("the bank", "the ridge", "the sheriff", "the mine", "the stagecoach", "the back room", "the herd")
_DISCORD_EPOCH_MS, _START_MS, _WEEK_MS = 1_420_070_400_000, 1_735_750_000_000, 7 * 86_400_000


def connect(path: Path) -> closing[sqlite3.Connection]:
    """Only for building the file. The bot that is timed opens it with its own settings."""
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON; PRAGMA cache_size = -100000")
    return closing(db)


class _Group:
    def __init__(self, db: sqlite3.Connection, table: Channel) -> None:
        self._db, self._table, self._rng = db, table, Random(1)
        self._now, self._channel_id, self.entries = _START_MS, table.id, 0

    def _new_id(self) -> int:
        """As Discord makes them, but with every bit after the time left to chance."""
        return (self._now - _DISCORD_EPOCH_MS) << 22 | self._rng.getrandbits(22)

    def _caller(self, who: User) -> Caller:
        place = (self._table.id, self._channel_id, self._table.guild_id)
        return Caller(who.id, who.name, *place, manages_channel=who.is_admin, at=self._now // 1000)

    def look(self, play: Callable[[Scene], Any]) -> Any:
        return action.read(self._db, self._caller(GM), self._rng, play).result

    def act(self, who: User, play: Callable[..., object], **options: object) -> None:
        self._now += self._rng.randrange(2000, 60_000)
        done = action.act(self._db, self._caller(who), self._rng, partial(play, **options), sentence_of)
        if done.entry_id:
            log.link(self._db, [(self._new_id(), done.entry_id)])
            self.entries += 1

    def sit_down(self, shuffle: str | None) -> None:
        self.act(GM, gms.seat, add=None, remove=None)
        self.act(GM, house_rules.settings, preset=None, choices={"shuffle": shuffle})
        for who, (name, weapon) in POSSE.items():
            scores = dict(enumerate((10, 16, 18, 10, 12, 8)))
            self.act(who, creation.create, name=name, method=creation.Method.MANUAL, scores=scores)
            self.act(who, armoury.equip, text=weapon, actor_name=None)

    def play_a_scene(self) -> None:
        pick = self._rng.choice
        self._now += _WEEK_MS * (self._rng.random() < 0.2)
        for _ in range(self._rng.randrange(10, 40)):
            label = pick([None, f"{pick(_DEEDS)} {pick(_THINGS)}"])
            options = {"dc": str(pick((10, 12, 15, 20, 25))), "bonus": pick(range(-1, 9)), "label": label}
            self.act(pick(list(POSSE)), check_actions.check, secret=self._rng.random() < 0.03, **options)
        self._fight()

    def _fight(self) -> None:
        pick, self._channel_id = self._rng.choice, self._new_id()
        self.act(GM, start_and_end.start, name=f"Trouble at {pick(_THINGS)}", here=True)
        for who in POSSE:
            self.act(who, joining.join)
        figures = Figures(
            ac=str(pick((10, 12, 14))), hp=pick((8, 12, 20)), weapon=pick(("Revolver", "Knife"))
        )
        self.act(GM, joining.add, name=pick(_GANGS), figures=figures, count=pick((2, 3, 4, 5)))
        self.act(GM, turns.deal)
        for _ in range(60):
            user_id, name, enemies = self.look(_up)
            if not enemies:
                break
            who = next((one for one in POSSE if one.id == user_id), GM)
            actor_name = name if who is GM else None
            try:
                self.act(
                    who, typed_attacks.attack, setup=Setup(), target=pick(enemies), actor_name=actor_name
                )
            except Refusal:  # it has jammed
                self.act(who, armoury.repair, text=None, actor_name=actor_name)
            self.act(who, turns.next_turn)
        self.act(GM, start_and_end.end)
        self._channel_id = self._table.id
        names = ", ".join(name for name, _ in POSSE.values())
        self.act(GM, hit_points.change_hp, names=names, damage=None, heal=None, to=14)


def _up(scene: Scene) -> tuple[int | None, str, list[str]]:
    fight, slot = turns.whose_turn(scene, None)
    one = slot.able[0]
    enemies = [other.name for other in fight.standing if bool(other.user_id) != bool(one.user_id)]
    return one.user_id, one.name, enemies


def play(path: Path, table: Channel, entries: int, shuffle: str | None = None) -> Export:
    """To the end of the fight that passes this many entries. It gives the GM's export."""
    files.migrate(path)
    with connect(path) as db:
        db.execute("BEGIN")
        group = _Group(db, table)
        group.sit_down(shuffle)
        while group.entries < entries:
            group.play_a_scene()
        db.execute("COMMIT")
        file: Export = group.look(lambda scene: at_once(exporting.write(scene)))
        return file
