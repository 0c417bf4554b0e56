"""A creature in a fight."""

import copy
from dataclasses import dataclass, field

from bot.rules.checks import net_modifier
from bot.rules.creatures import Creature
from bot.rules.initiative_hands import InitiativeHand, InitiativeKey
from bot.rules.modifiers import initiative_terms
from bot.rules.terms import total_of

# A player's creature has rows of its own for these, so they are not stored with the fight.
_FROM_THE_CHARACTER = ("name", "sheet", "player_user_id")


@dataclass(frozen=True)
class Leader:
    """The player whom a squad is named for."""

    name: str
    user_id: int | None = None


@dataclass(eq=False, kw_only=True)
class Combatant(Creature):
    id: int
    slot: int  # shared by a group, and the order of joining
    name: str = ""
    group: str | None = None
    gm_user_id: int | None = None  # who added an NPC
    model: str | None = None  # the saved NPC, or creature of the bestiary, that it was made from
    typed_bonus: int = 0  # added to the sheet's initiative
    holding: bool = False  # its turn came up while it was hidden, and is not yet used
    spent_round: int = 0  # the round whose turn it took from hiding
    hand: InitiativeHand | None = None
    earlier_hand: InitiativeHand | None = None  # so that going back over a new deal draws nothing
    first_in: list[int] = field(default_factory=list)  # the rounds it refocused for
    damage_dealt: int = 0
    first_round: int = 0  # of its first turn, so that going back never gives a latecomer an earlier one
    delayed_in: int = 0  # the round in which it put off the turn that it has yet to take
    stepping_in: bool = False  # it has asked to take that turn next
    moved_to: InitiativeKey | None = (
        None  # where it stepped in, less the first figure, which is for refocusing
    )
    reloaded: bool = False  # or repaired, which took the attack of its present turn, or else of its next
    leader: Leader | None = None  # of a squad's unit
    ready_in: dict[str, int] = field(default_factory=dict)  # by power, the round of its next use

    # Two bandits with the same figures are still two bandits.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def copy(self) -> "Combatant":
        twin = copy.copy(self)
        twin.first_in = self.first_in[:]
        twin.ready_in = dict(self.ready_in)
        return twin

    def stored(self) -> dict[str, object]:
        """Return the fields that are kept with the fight."""
        if self.is_npc:
            return vars(self)
        fields = vars(self) | {"weapon": None, "spares": ()}
        if self.character_id:
            for name in _FROM_THE_CHARACTER:
                del fields[name]
        return fields

    @property
    def combatant_id(self) -> int:
        return self.id

    @property
    def initiative(self) -> int:
        return net_modifier(
            self.sheet.initiative_bonus, self.typed_bonus, total_of(initiative_terms(self.sheet))
        )

    @property
    def will_rise(self) -> bool:
        """Whether it is down for now, and regenerating."""
        return self.is_out and self.regenerates

    @property
    def is_beaten(self) -> bool:
        """Whether it no longer holds up its side."""
        return self.is_down and not self.regenerates

    @property
    def is_delaying(self) -> bool:
        """It may step in."""
        return bool(self.delayed_in) and not self.stepping_in and not self.is_out
