"""One transaction at one table: what has been loaded, and what is waiting to be saved."""

from collections import defaultdict
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from random import Random

from bot.play.caller import Caller
from bot.play.dealer import Dealer
from bot.rules.characters import Sheet
from bot.rules.checks import Check, cards_for, net_modifier
from bot.rules.deck import Deck, Reason
from bot.rules.errors import Illegal, NotYours
from bot.rules.fight import Combatant, Fight
from bot.rules.house import HouseRules, Shuffling
from bot.rules.typed.text import named
from bot.store import characters, decks, fights, tables
from bot.store.codec import encode
from bot.store.database import Tx
from bot.store.fights import StoredFight
from bot.store.log import Entry, Viewer
from bot.store.prompts import Prompt
from bot.store.tables import Table
from bot.store.undos import Effects


@dataclass(frozen=True)
class Notice:
    """A result that is only a plain sentence or two."""

    text: str
    private: bool = False


class Scene:
    def __init__(self, db: Tx, caller: Caller, chance: Random, table: Table) -> None:
        self.db, self.caller, self.chance, self.table = db, caller, chance, table
        self.secret = False  # the log entry is for the caller and GMs, and any cards come from a fresh deck
        self.dealer: Dealer | None = None
        self.entry: Entry | None = None
        self.undoable = False
        self.effects = Effects()
        self.prompt: Prompt[object] | None = None  # the one whose message shows the result
        self.luck: list[list[int]] = []
        self.people: defaultdict[int, set[str]] = defaultdict(set)  # names the entry may hold
        self.quoted: dict[str, list[str]] = {}  # everyone in another entry that this one repeats
        self.stored_fight: StoredFight | None = None
        self.stood_at_first: list[int] = []
        self.other_fights: set[int] = set()  # whose trackers this action leaves behind
        self.retired: list[StoredFight] = []  # fights as they were before they ended or moved
        self.began_turn = False
        self.used_controls = False
        self.wants_controls = False
        self.ended_conditions: list[str] = []
        self._sought_fight = False

    @property
    def house(self) -> HouseRules:
        return self.table.house

    def change_table(self, table: Table) -> None:
        self.table = table
        tables.save(self.db, table)

    @property
    def is_gm(self) -> bool:
        gms, caller = self.table.gms, self.caller
        return (
            caller.guild_id is None
            or caller.user_id in gms.users
            or not caller.role_ids.isdisjoint(gms.roles)
        )

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.table.id, self.caller.user_id, self.is_gm)

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            advice = "" if self.table.gms else " This table has none yet: run /table gm to take the seat."
            raise NotYours(f"Only a GM can {deed}.{advice}")

    def require_charge(self, deed: str) -> None:
        """For what anyone may do until the table has a GM."""
        if self.table.gms:
            self.require_gm(deed)

    def require_owner(self, owner_id: int | None, whose: str) -> None:
        if owner_id != self.caller.user_id and not self.is_gm:
            raise NotYours(f"That is {whose}. Only {'their player or ' if owner_id else ''}a GM can do this.")

    def take_deck(self, *, open_hand: bool = False, screen: int | None = None) -> Dealer:
        """The deck for this action. `screen` is the shuffle that an open secret hand was dealt from."""
        if self.dealer is None:
            if self.secret:
                stored = decks.load(self.db, screen) if screen else None
            else:
                stored = decks.live(self.db, self.table.id)
            self.dealer = Dealer(self.db, self.table.id, self.chance, stored, self.secret)
            if stored and not open_hand and self.house.shuffle is Shuffling.ALWAYS:
                self.dealer.deck.reshuffle(Reason.ALWAYS)
        return self.dealer

    def drawing_for(self, name: str) -> AbstractContextManager[Deck]:
        return self.take_deck().drawing_for(name)

    def note_luck(self, check: Check) -> None:
        dealt = check.hand.rank if check.hand else 0
        self.luck.append([cards_for(check.modifier), check.reliability or 0, dealt, check.natural or 0])

    def new_entry(self, kind: str, summary: str, outcome: object = None) -> Entry:
        caller = self.caller
        entry = Entry(caller.at, caller.user_id, caller.name, kind, summary, caller.place)
        entry.outcome = None if outcome is None else encode(outcome)
        return entry

    def log(self, kind: str, summary: str, outcome: object = None, *, undoable: bool = False) -> None:
        self.entry = self.new_entry(kind, summary, outcome)
        self.undoable = undoable

    def quote(self, entry: Entry) -> str:
        self.quoted = entry.others | {str(entry.user_id): [entry.user_name or "someone"]}
        return entry.summary

    def credit_words(self, user_id: int | None) -> str:
        """Names the GM who acts for a player."""
        return "" if user_id in (None, self.caller.user_id) else f" (by {self.caller.name})"

    def announce(self, kind: str, text: str, *, undoable: bool = False) -> Notice:
        self.log(kind, text, undoable=undoable)
        return Notice(text, private=self.secret)

    @property
    def fight(self) -> Fight | None:
        """The fight in this channel or thread."""
        if not self._sought_fight:
            self.enter(fights.in_channel(self.db, self.caller.channel_id))
        return self.stored_fight.state if self.stored_fight else None

    def need_fight(self) -> Fight:
        if (fight := self.fight) is None:
            raise Illegal(
                "There is no fight here. Use this in a fight's thread; /initiative start opens one."
            )
        return fight

    @property
    def fight_id(self) -> int | None:
        return self.stored_fight.id if self.fight and self.stored_fight else None

    def enter(self, stored: StoredFight | None) -> None:
        self.stored_fight, self._sought_fight = stored, True
        if stored is None:
            return
        ids = [one.character_id for one in stored.state.combatants if one.character_id]
        by_id = {character.id: character for character in characters.with_ids(self.db, ids)}
        for one in stored.state.combatants:
            if character := by_id.get(one.character_id or 0):
                copy_figures(one, character.sheet)
                if one.name != character.name and not named(character.name, stored.state.combatants, _name):
                    self.people[character.owner_id].add(one.name)
                    one.name = character.name
            else:
                one.character_id = None
            if one.user_id:
                self.people[one.user_id].add(one.name)
        self.stood_at_first = [one.id for one in stored.state.standing]

    def save_sheet(self, character: characters.Character, sheet: Sheet) -> characters.Character:
        character = replace(character, sheet=sheet)
        characters.save(self.db, character)
        self.other_fights.update(fights.revise_those_with(self.db, self.table.id, character.id))
        return character


def _name(one: Combatant) -> str:
    return one.name


def copy_figures(one: Combatant, sheet: Sheet) -> None:
    one.hp, one.full_hp, one.ac, one.attack = sheet.hp_left, sheet.full_hp, sheet.armour_class, sheet.attack
    one.initiative = net_modifier(sheet.initiative_bonus, one.typed_bonus)
