"""The unit of work: one transaction at one table, with each row loaded once."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from random import Random

from bot.game.core.caller import Caller
from bot.game.core.dealer import Dealer
from bot.game.core.events import Event, Who
from bot.game.core.seats import Seats
from bot.rules.characters import Sheet
from bot.rules.checks import Check, cards_for
from bot.rules.creatures import Creature
from bot.rules.deck import Deck, Reason
from bot.rules.errors import Illegal, NotYours
from bot.rules.fights.casting import PlayContext
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turn_order import DeckFor
from bot.rules.house import HouseRules, Shuffling
from bot.store import campaigns, character_rows, decks, fights, serials, tables, weapon_rows
from bot.store.character_rows import Character
from bot.store.codec import encode
from bot.store.database import Tx
from bot.store.fights import StoredFight
from bot.store.log import Viewer
from bot.store.prompts import Prompt
from bot.store.tables import Gms, Seat, Seizure, Table
from bot.store.weapon_rows import Holder


@dataclass
class _Owned:
    """A player's creature, whose sheet and weapons have rows of their own."""

    creature: Creature
    holder: Holder
    as_stored: Creature


class Scene(Seats):
    """All that one action may load and change. The deck, fights and prompts are the table's own.

    Everything else belongs to its campaign.
    """

    def __init__(self, db: Tx, caller: Caller, rng: Random, table: Table) -> None:
        self.db, self.caller, self.rng = db, caller, rng
        self.secret = False  # asked for in secret, so any cards come from a fresh deck
        self.prompt: Prompt[object] | None = None  # the one whose message shows the result
        self.opened: list[int] = []  # prompts that the action set off, each for a message of its own
        self.used_controls = False
        self.wants_controls = False  # asked to see them again
        self.between_turns: list[Event] = []  # what passing the turn set off, told with the action
        self.dealer: Dealer | None = None
        self.behind_screen: list[tuple[Event, Dealer]] = []  # deals that the action set off, for GMs alone
        self.luck: list[list[int]] = []
        self._load(table)

    def _load(self, table: Table) -> None:
        self.table = table
        self.campaign = (table.campaign_id and tables.load(self.db, table.campaign_id)) or table
        self._characters: dict[int, Character] = {}
        self._owned: dict[tuple[int, int | None], _Owned] = {}  # by owner and character
        self.stored_fight: StoredFight | None = None
        self._sought_fight = False
        self._fights_elsewhere: dict[int, StoredFight] = {}
        self.changed_characters: set[int] = set()

    def reload(self) -> None:
        """Drop whatever was loaded, after rows were rewritten directly."""
        self._load(tables.load(self.db, self.table.id) or self.table)

    def save(self) -> None:
        """Write back the fight, and every sheet and weapon that has changed."""
        for owned in self._owned.values():
            creature, before = owned.creature, owned.as_stored
            character = self.character(creature.character_id)
            if character and creature.sheet is not character.sheet:
                self.save_character(replace(character, sheet=creature.sheet))
            if creature.weapon is not before.weapon or creature.spares is not before.spares:
                weapon_rows.save_changes(self.db, self.campaign.id, owned.holder, before, creature)
                self._track(creature, owned.holder)
        for stored in (self.stored_fight, *self._fights_elsewhere.values()):
            if stored and (state := encode(stored.state)) != stored.as_loaded:
                fights.save(self.db, stored, state)
                stored.as_loaded = state

    @property
    def me(self) -> Who:
        return Who(self.caller.name, self.caller.user_id)

    @property
    def house(self) -> HouseRules:
        return self.campaign.house

    @property
    def campaign_tables(self) -> list[Table]:
        return [self.campaign, *campaigns.linked_to(self.db, self.campaign.id)]

    @property
    def viewer(self) -> Viewer:
        caller, channels = self.caller, self.campaign_tables
        readable = tuple(
            table.id for table in channels if table.id == self.table.id or caller.can_read(table.id)
        )
        return Viewer(
            self.campaign.id,
            caller.user_id,
            self.is_gm,
            veil=self.last_before_seat("entries"),
            closed=tuple(table.id for table in channels if table.id not in readable and not table.gone_at),
            readable=readable,
        )

    def change_campaign(self, campaign: Table) -> None:
        self.table = campaign if campaign.id == self.table.id else self.table
        self.campaign = campaign
        tables.save(self.db, campaign)

    def players_besides(self, user_id: int) -> set[int]:
        """Return everyone else who owns a character or a weapon in the campaign."""
        return campaigns.owners(self.db, self.campaign.id) - {user_id}

    @property
    def seat_needs_consent(self) -> bool:
        """Whether the GM's seat is empty, and the caller needs a player to agree before taking it."""
        if self.campaign.gms or self.is_trusted:
            return False
        return bool(self.players_besides(self.caller.user_id))

    def take_empty_seat(self) -> bool:
        """Make the caller the GM if there is none, and return whether that happened."""
        if self.campaign.gms:
            return False
        if self.seat_needs_consent:
            raise NotYours(
                "This table has players and no GM. Run /table gm by itself first, and one of them can agree."
            )
        self.seat_first_gm(self.caller.user_id, self.caller.name)
        return True

    def seat_first_gm(self, user_id: int, name: str) -> None:
        """Fill the empty seat. Earlier secrets stay hidden unless the caller manages the channel."""
        seizure = None if self.is_trusted else Seizure(self.caller.at, serials.last_ids(self.db))
        gms = Gms((user_id,), seats=(Seat(name, user_id),), seizure=seizure)
        self.change_campaign(replace(self.campaign, gms=gms))

    def character(self, character_id: int | None) -> Character | None:
        if character_id in self._characters:
            return self._characters[character_id]
        found = character_rows.load(self.db, character_id) if character_id else None
        return found and self.remember(found)

    def remember(self, character: Character) -> Character:
        return self._characters.setdefault(character.id, character)

    def save_character(self, character: Character) -> Character:
        character_rows.save(self.db, character)
        self._characters[character.id] = character
        self.changed_characters.add(character.id)
        if owned := self._owned.get((character.owner_id, character.id)):
            creature = owned.creature
            creature.name, creature.sheet = character.name, character.sheet
            creature.player_user_id = character.borrower_user_id
        return character

    def creature_of(self, character: Character) -> Creature:
        """Return its combatant in the fight here, or else a plain creature. Changes to it are saved."""
        self.remember(character)
        return self.creature_for(Holder.of_character(character))

    def creature_for(self, holder: Holder) -> Creature:
        """Return a character's creature, or that of a player who has made no character."""
        self._seek_fight()
        key = (holder.owner_id, holder.character_id)
        if key not in self._owned:
            creature = Creature(
                holder.name, Sheet(), user_id=holder.owner_id, character_id=holder.character_id
            )
            if character := self.character(holder.character_id):
                creature.sheet, creature.player_user_id = character.sheet, character.borrower_user_id
            self._track(creature, holder)
        return self._owned[key].creature

    def _track(self, creature: Creature, holder: Holder) -> None:
        weapon_rows.arm(self.db, self.campaign.id, holder, creature)
        as_stored = Creature(creature.name, creature.sheet, creature.weapon, creature.spares)
        self._owned[holder.owner_id, holder.character_id] = _Owned(creature, holder, as_stored)

    def seat(self, combatant: Combatant, creature: Creature) -> None:
        """Make this combatant stand for that player's creature from now on."""
        assert creature.user_id is not None
        self._owned = {key: owned for key, owned in self._owned.items() if owned.creature is not combatant}
        if creature.character_id:
            combatant.character_id, combatant.sheet = creature.character_id, creature.sheet
            combatant.player_user_id = creature.player_user_id
        self._track(combatant, self._owned[creature.user_id, creature.character_id].holder)

    def _seek_fight(self) -> None:
        if not self._sought_fight:
            self.enter(fights.in_channel(self.db, self.caller.channel_id))

    def enter(self, stored: StoredFight | None) -> None:
        """Make this the fight here."""
        self.stored_fight, self._sought_fight = stored, True
        if stored is None:
            return
        for combatant in stored.state.combatants:
            if combatant.user_id is None:
                continue
            holder = Holder.of_player(combatant.user_id, combatant.name)
            if combatant.character_id:
                character = self.remember(stored.characters[combatant.character_id])
                combatant.sheet = character.sheet
                holder = Holder.of_character(character)
            self._track(combatant, holder)

    @property
    def fight(self) -> Fight | None:
        """The fight in this channel or thread."""
        self._seek_fight()
        return self.stored_fight.state if self.stored_fight else None

    @property
    def round(self) -> int:
        """The round of the fight here, or 0 if none has been dealt."""
        return self.fight.round if self.fight else 0

    def need_fight(self) -> Fight:
        if (fight := self.fight) is None:
            raise Illegal(
                "There is no fight here. Use this in a fight's thread; /initiative start opens one."
            )
        return fight

    @property
    def fight_id(self) -> int | None:
        return self.stored_fight.id if self.fight and self.stored_fight else None

    def places_of(self, creature: Creature) -> list[tuple[Fight, Combatant]]:
        """Return the dealt fight that a creature is in, wherever in the campaign, with its combatant there.

        A character that is in none here may be in several. Changes to a fight are saved.
        """
        if isinstance(creature, Combatant):
            return [(self.fight, creature)] if self.fight and self.fight.round else []
        if creature.user_id is None:
            return []
        places = []
        for fight_id in fights.ids_in_campaign(self.db, self.campaign.id, creature.user_id):
            stored = self._fights_elsewhere.get(fight_id) or fights.load(self.db, fight_id)
            if stored is None or fight_id == self.fight_id or not stored.state.round:
                continue
            for combatant in stored.state.combatants:
                if (combatant.user_id, combatant.character_id) == (creature.user_id, creature.character_id):
                    self._fights_elsewhere[fight_id] = stored
                    places.append((stored.state, combatant))
        return places

    def knows_of(self, creature: Creature) -> bool:
        """Whether the caller may know that this creature is there, and an NPC's figures."""
        added_it = isinstance(creature, Combatant) and creature.gm_user_id == self.caller.user_id
        return self.is_gm and (added_it or self.is_gm_of("fights", self.fight_id or 0))

    def take_deck(self, *, open_hand: bool = False, screen: int | None = None) -> Dealer:
        """Return this action's dealer. `screen` is the shuffle that an open secret hand was dealt from."""
        if self.dealer is None:
            if self.secret:
                stored = decks.load(self.db, screen) if screen else None
            else:
                stored = decks.live(self.db, self.table.id)
            self.dealer = Dealer(self.db, self.table.id, self.rng, stored, self.secret)
            if stored and not open_hand and self.house.shuffle is Shuffling.ALWAYS:
                self.dealer.deck.reshuffle(Reason.ALWAYS)
        return self.dealer

    def drawing_for(self, name: str, user_id: int | None = None) -> AbstractContextManager[Deck]:
        return self.take_deck().drawing_for(name, user_id)

    @contextmanager
    def dealing(self) -> Iterator[DeckFor]:
        """Give the rules a way to ask for the deck. The log notes whose each hand is."""
        with ExitStack() as drawing:

            def deck_for(creature: Creature) -> Deck:
                drawing.close()
                return drawing.enter_context(self.drawing_for(creature.name, creature.user_id))

            yield deck_for

    @contextmanager
    def playing(self) -> Iterator[PlayContext]:
        """Give the rules all that an attack or a power is played with."""
        with self.dealing() as deck_for:
            # A secret attack can't ask anyone for a save.
            yield PlayContext(deck_for, self.rng, self.house, self.fight, asks_players=not self.secret)

    def note_luck(self, check: Check) -> None:
        dealt = check.hand.rank if check.hand else 0
        self.luck.append([cards_for(check.modifier), check.reliability or 0, dealt, check.natural or 0])
