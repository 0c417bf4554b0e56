"""One creature in a fight."""

from dataclasses import dataclass, field, replace

from bot.rules.characters import MAX_HP, Sheet
from bot.rules.checks import net_modifier
from bot.rules.creatures import PLAIN_NPC
from bot.rules.initiative import InitiativeHand
from bot.rules.weapons import Weapon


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
    spent_round: int = 0  # the round whose turn it took early, from hiding
    hand: InitiativeHand | None = None
    earlier_hand: InitiativeHand | None = None  # so that going back over a new deal draws nothing
    first_in: list[int] = field(default_factory=list)  # the rounds it refocused for
    damage_dealt: int = 0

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
        hp = self.sheet.hp_left
        return (hp <= 0 if self.user_id is None else hp < 0) or self.sheet.is_knocked_out

    @property
    def health(self) -> str:
        """What everyone may know: a player's numbers, but only a word for an NPC."""
        if not self.is_npc:
            state = self.sheet.state
            return f"{self.hp}/{self.full_hp} HP".replace("-", "−") + (f", {state}" if state else "")
        if self.is_out:
            return "out" if self.hp <= 0 else "knocked out"
        left = self.hp - self.sheet.nonlethal
        if left >= self.full_hp:
            return "unhurt"
        return "hurt" if left * 2 > self.full_hp else "badly hurt"

    def set_hp(self, hp: int) -> None:
        """Any healing makes the dying stable and removes as much nonlethal damage. New damage ends that."""
        sheet = self.sheet
        gain = hp - sheet.hp_left
        if gain:
            left = max(0 if self.is_npc else -MAX_HP, min(hp, sheet.full_hp))
            self.sheet = replace(
                sheet,
                wounds=sheet.full_hp - left,
                nonlethal=max(sheet.nonlethal - max(gain, 0), 0),
                stable=gain > 0 and left < 0,
            )


_FROM_THE_CHARACTER = frozenset({"name", "sheet", "player_user_id"})
