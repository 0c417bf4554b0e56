"""One creature in a fight."""

from dataclasses import dataclass, field, replace

from bot.rules.characters import MAX_HP, Sheet
from bot.rules.checks import net_modifier
from bot.rules.conditions import taking_the_turn
from bot.rules.creatures import PLAIN_NPC
from bot.rules.initiative_hands import InitiativeHand, InitiativeKey
from bot.rules.weapons import Weapon


@dataclass(frozen=True)
class Leader:
    """The player whom a squad is named for."""

    name: str
    user_id: int | None = None


@dataclass(eq=False)
class Combatant:
    """A character's name, sheet and player are its own, and are not stored with the fight."""

    id: int
    name: str
    slot: int  # shared by a group, and the order of joining
    sheet: Sheet = PLAIN_NPC
    group: str | None = None
    user_id: int | None = None  # whose character it is; none for an NPC
    character_id: int | None = None
    player_user_id: int | None = None  # who plays it instead: a squad's player, or a borrower
    gm_user_id: int | None = None  # who added an NPC
    model: str | None = None  # the saved NPC, or creature of the bestiary, that it was made from
    typed_bonus: int = 0  # added to the sheet's initiative
    weapon: Weapon | None = None  # an NPC's own copy; a character's weapons are the campaign's
    spares: tuple[Weapon, ...] = ()
    hidden: bool = False
    holding: bool = False  # its turn came up while it was hidden, and is not yet used
    spent_round: int = 0  # the round whose turn it took from hiding
    hand: InitiativeHand | None = None
    earlier_hand: InitiativeHand | None = None  # so that going back over a new deal draws nothing
    first_in: list[int] = field(default_factory=list)  # the rounds it refocused for
    damage_dealt: int = 0
    first_round: int = 0  # of its first turn, so that going back never gives a latecomer an earlier one
    delayed_in: int = 0  # the round in which it put off the turn that it has yet to take
    stepping_in: bool = False  # it has asked to take that turn next
    # where it stepped in, less the first figure, which is for refocusing
    moved_to: InitiativeKey | None = None
    reloaded: bool = False  # which took the attack of its present turn, or else of its next
    leader: Leader | None = None  # of a squad's unit

    def copy(self) -> "Combatant":
        return replace(self, first_in=self.first_in[:])

    def stored(self) -> dict[str, object]:
        if self.character_id is None:
            return vars(self)
        return {key: value for key, value in vars(self).items() if key not in _FROM_THE_CHARACTER}

    @property
    def is_npc(self) -> bool:
        return self.user_id is None

    def is_played_by(self, user_id: int) -> bool:
        return user_id in (self.user_id, self.player_user_id)

    @property
    def hp(self) -> int:
        return self.sheet.hp_left

    @property
    def full_hp(self) -> int:
        return self.sheet.full_hp

    @property
    def ac(self) -> int:
        return self.sheet.armour_class

    @property
    def initiative(self) -> int:
        return net_modifier(self.sheet.initiative_bonus, self.typed_bonus)

    @property
    def is_out(self) -> bool:
        sheet = self.sheet  # as `is_out_after(0, 0)`, spelled out because every turn asks it often
        hp = (sheet.hp or sheet.full_hp) - sheet.wounds
        return sheet.nonlethal > hp or (hp == 0 and self.user_id is None)

    def is_out_after(self, damage: int, nonlethal: int) -> bool:
        sheet = self.sheet
        hp = sheet.full_hp - sheet.wounds - damage
        # A character at 0 is only disabled. Below that, even no nonlethal damage is more than is left.
        return sheet.nonlethal + nonlethal > hp or (hp == 0 and self.user_id is None)

    @property
    def is_down(self) -> bool:
        """Out, or disabled: no longer holding up its side."""
        sheet = self.sheet
        hp = (sheet.hp or sheet.full_hp) - sheet.wounds
        return hp <= 0 or sheet.nonlethal > hp

    @property
    def is_dying(self) -> bool:
        return self.user_id is not None and self.sheet.state == "dying"

    @property
    def loses_turn(self) -> bool:
        return taking_the_turn(self.sheet.conditions) is not None

    @property
    def is_delaying(self) -> bool:
        """It may step in."""
        return bool(self.delayed_in) and not self.stepping_in and not self.is_out

    @property
    def health(self) -> str:
        """What everyone may know: a player's numbers, but only a word for an NPC."""
        if not self.is_npc:
            sheet, points = self.sheet, f"{self.hp}/{self.full_hp} HP".replace("-", "−")
            return ", ".join(
                filter(None, [points, f"{sheet.nonlethal} nonlethal" if sheet.nonlethal else "", sheet.state])
            )
        if self.is_out:
            return "out" if self.hp <= 0 else "knocked out"
        left = self.hp - self.sheet.nonlethal
        if left >= self.full_hp:
            return "unhurt"
        return "hurt" if left * 2 > self.full_hp else "badly hurt"

    def set_hp(self, hp: int) -> None:
        self.hurt(self.hp - hp)

    def hurt(self, amount: int, *, nonlethal: bool = False) -> None:
        """Below 0, it heals.

        Any healing makes the dying stable and removes as much nonlethal damage. New damage ends that.
        """
        sheet = self.sheet
        if amount and not nonlethal:
            full = sheet.hp or sheet.full_hp
            left, least = full - sheet.wounds - amount, 0 if self.user_id is None else -MAX_HP
            left = full if left > full else least if left < least else left
            if amount > 0:
                self.sheet = replace(sheet, wounds=full - left, stable=False)
            else:
                bruises = max(sheet.nonlethal + amount, 0)
                self.sheet = replace(sheet, wounds=full - left, nonlethal=bruises, stable=left < 0)
        elif amount:
            self.sheet = replace(sheet, nonlethal=min(sheet.nonlethal + amount, 2 * MAX_HP))


_FROM_THE_CHARACTER = frozenset({"name", "sheet", "player_user_id"})
