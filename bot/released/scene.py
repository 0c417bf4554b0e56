"""A play wrote its own entry, and listed its own consequences. Now it returns an event, and they follow."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.game.core import actors, scene
from bot.game.core.events import Draw, Event, Notice, quoting, theirs, unmarked
from bot.released.combatants import attack_of
from bot.released.extending import extends
from bot.released.undos import Effects
from bot.rules.characters import Sheet
from bot.store import characters, tables
from bot.store.characters import Character
from bot.store.codec import encode
from bot.store.fights import StoredFight
from bot.store.log import Entry
from bot.store.tables import Table
from bot.ui.results import sentence_of, tells


@dataclass(frozen=True)
class Logged(Event):
    """An entry that a caller worded for itself."""

    kind: str  # type: ignore[misc]
    sentence: str
    undoable: bool

    @property
    def only_cards(self) -> bool:
        return not self.undoable


@tells(Logged)
def _as_worded(event: Logged) -> str:
    return event.sentence


def lines_of(befell: Iterable[Event]) -> list[str]:
    return [unmarked(sentence_of(event))[0].removesuffix(".") for event in befell]


def note(where: scene.Scene, event: Event) -> None:
    """As before, the latest thing that a play logs is its entry."""
    vars(where).update(happened=event, entry=None)


def event_in(where: Any) -> Event | None:
    if entry := where.entry:
        return Logged(entry.kind, _marked(where, entry.summary), where.undoable)
    happened: Event | None = vars(where).get("happened")
    return happened


def _marked(where: Any, summary: str) -> str:
    """Forget-me goes by marks, so each name that the scene knows of gets one."""
    owners = defaultdict(set, {where.caller.name: {where.caller.user_id}})
    known = [(one.name, one.owner_id) for one in characters.tags(where.db, where.campaign.id)]
    known += [(one.name, one.user_id) for one in (where.fight.combatants if where.fight else ())]
    known += [(name, user_id) for user_id, names in where.people.items() for name in names]
    for name, user_id in known:
        owners[name].add(user_id)
    marks = {name: theirs(name, *user_ids) for name, user_ids in owners.items() if name} | where.quoted
    choices = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda name: marks.get(name[0], ""), summary)


@extends(scene.Scene)
class _Scene(scene.Scene):
    entry: Entry | None = None
    undoable = False
    # Undo and redrawing go by the rows that changed, so what a play notes in the next four is not needed.
    began_turn = False

    @cached_property
    def effects(self) -> Effects:
        return Effects()

    @cached_property
    def other_fights(self) -> set[int]:
        return set()

    @cached_property
    def retired(self) -> list[StoredFight]:
        return []

    @cached_property
    def people(self) -> defaultdict[int, set[str]]:
        return defaultdict(set)

    @cached_property
    def quoted(self) -> dict[str, str]:
        return {}

    @property
    def ended_conditions(self) -> list[str]:
        return lines_of(self.between_turns)

    def change_table(self, table: Table) -> None:
        self.table = table
        self.campaign = table if table.id == self.campaign.id else self.campaign
        tables.save(self.db, table)

    def new_entry(self, kind: str, summary: str, outcome: object = None) -> Entry:
        caller = self.caller
        entry = Entry(caller.at, caller.user_id, caller.name, kind, summary, caller.place)
        entry.outcome = None if outcome is None else encode(outcome)
        return entry

    def log(self, kind: str, summary: str, outcome: object = None, *, undoable: bool = False) -> None:
        if isinstance(outcome, Draw):  # the log must keep it whole, for Reveal
            note(self, outcome)
        else:
            self.entry, self.undoable = self.new_entry(kind, summary, outcome), undoable

    def quote(self, entry: Entry) -> str:
        self.quoted[entry.summary] = quoting(entry)
        return entry.summary

    def credit_words(self, user_id: int | None) -> str:
        return "" if user_id in (None, self.caller.user_id) else f" (by {self.caller.name})"

    def announce(self, kind: str, text: str, *, undoable: bool = False) -> Notice:
        self.log(kind, text, undoable=undoable)
        return Notice(text, private=self.secret)

    def save_sheet(self, character: Character, sheet: Sheet) -> Character:
        return self.save_character(replace(character, sheet=sheet))


@extends(actors.Actor)
class _Actor(actors.Actor):
    @property
    def attack(self) -> int:
        return attack_of(self.sheet, self.combatant.weapon if self.combatant else None)
