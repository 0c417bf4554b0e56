"""A creature: a character or an NPC, in a fight or out of one."""

from dataclasses import KW_ONLY, dataclass, field, replace

from bot.rules.characters import BASE_AC, BASE_HP, MAX_PRINTED, Health, Regrowth, Sheet
from bot.rules.effects import Does
from bot.rules.errors import within
from bot.rules.parsing.tidying import fold
from bot.rules.weapons import FISTS, D20Design, Weapon, each_attack, is_printed

MAX_SPARES = 20
PLAIN_NPC = Sheet(hp=BASE_HP, ac=BASE_AC, attack=0)


@dataclass
class Creature:
    name: str
    sheet: Sheet = PLAIN_NPC
    weapon: Weapon | None = None  # in hand
    spares: tuple[Weapon, ...] = ()
    _: KW_ONLY
    user_id: int | None = None  # whose character it is; none for an NPC
    character_id: int | None = None  # none for an NPC, or a player who has made no character
    player_user_id: int | None = None  # who plays it instead: a squad's player, or a borrower
    hidden: bool = False  # an NPC in a fight that only the GMs know of

    def stored(self) -> dict[str, object]:
        """Return the fields that are kept of a saved NPC."""
        return {"name": self.name, "sheet": self.sheet, "weapon": self.weapon, "spares": self.spares}

    @property
    def combatant_id(self) -> int | None:
        """Its id in the fight, if it is in one."""
        return None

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
    def state(self) -> Health | None:
        """How it stands, or None if it is up and about."""
        return Health.OUT if self.is_npc and self.hp <= 0 else self.sheet.state

    @property
    def is_down(self) -> bool:
        """Out, or disabled: no longer holding up its side."""
        return self.sheet.is_down

    @property
    def is_out(self) -> bool:
        """Unable to act. A character at 0 hit points is only disabled, and still can."""
        return self.sheet.is_down and (self.is_npc or self.sheet.state is not Health.DISABLED)

    @property
    def is_dying(self) -> bool:
        return self.state is Health.DYING

    @property
    def loses_turn(self) -> bool:
        return Does.LOSES_TURN in self.sheet.effects

    @property
    def regenerates(self) -> bool:
        """It will go on healing by itself, even if it is out."""
        if Does.REGENERATES not in self.sheet.effects:
            return False
        return self.sheet.regrowth is not Regrowth.ENDED and self.state is not Health.DEAD

    @property
    def health(self) -> str:
        """What everyone may know: a player's numbers, but only a word for an NPC."""
        state, nonlethal = self.state, self.sheet.nonlethal
        if self.is_npc:
            if state:
                return state.value
            left = self.hp - nonlethal
            if left >= self.full_hp:
                return "unhurt"
            return "hurt" if left * 2 > self.full_hp else "badly hurt"
        words = f"{self.hp}/{self.full_hp} HP".replace("-", "−")
        if temporary := self.sheet.temporary_hp:
            words += f", {temporary} temporary"
        if nonlethal:
            words += f", {nonlethal} nonlethal"
        return f"{words}, {state}" if state else words

    @property
    def in_hand(self) -> Weapon:
        return self.weapon or FISTS

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """All that it carries, the one in hand first."""
        return (self.weapon, *self.spares) if self.weapon else self.spares

    def copy_of(self, name: str, weapon_id: int | None = None) -> Weapon | None:
        """Return its own copy of a weapon: a player's is known by its id, and an NPC's by its name."""
        for weapon in self.weapons:
            if weapon.id == weapon_id and (weapon_id or weapon.name == name):
                return weapon
        return None

    def change_weapon(self, old: Weapon, new: Weapon) -> None:
        """Put `new` in the place of one that it carries."""
        own = self.copy_of(old.name, old.id)
        new = replace(new, id=old.id)
        if own is self.weapon:
            self.weapon = new
        else:
            self.spares = tuple(new if spare is own else spare for spare in self.spares)

    def drop(self, weapon: Weapon) -> None:
        own = self.copy_of(weapon.name, weapon.id)
        if own is self.weapon:
            self.weapon = None
        self.spares = tuple(spare for spare in self.spares if spare is not own)

    def take_up(self, weapon: Weapon) -> None:
        """Take one of its weapons in hand. What it held becomes a spare, unless that was its fists."""
        self.drop(weapon)
        if self.weapon and (self.weapon.id or self.weapon != FISTS):
            self.spares = (self.weapon, *self.spares)
        self.weapon = weapon

    def armed_with(self, weapon: Weapon) -> "Creature":
        """Return a copy with this weapon in hand.

        What it held stays as a spare if that was a printed attack, or if this was one of its spares.
        """
        stays = is_printed(self.in_hand.design) or weapon in self.spares
        kept = self.weapons if stays else self.spares
        others = tuple(other for other in kept if fold(other.name) != fold(weapon.name))
        return replace(self, weapon=weapon, spares=others[:MAX_SPARES])

    def attacking_at(self, bonus: int) -> "Creature":
        """Return it with this attack bonus. A book's attack in hand takes it, and the rest move too."""
        sheet = replace(self.sheet, attack=bonus)
        held = self.in_hand.design
        shift = bonus - self.sheet.attack_bonus(melee=held.melee) - held.to_hit if is_printed(held) else 0

        def moved(design: D20Design) -> D20Design:
            total = self.sheet.attack_bonus(melee=design.melee) + design.to_hit + shift
            return replace(
                design, to_hit=within("An attack's bonus", total, -MAX_PRINTED, MAX_PRINTED) - bonus
            )

        first, *rest = (
            each_attack(weapon, moved) if is_printed(weapon.design) else weapon
            for weapon in (self.in_hand, *self.spares)
        )
        return replace(self, sheet=sheet, weapon=first, spares=tuple(rest))


@dataclass(frozen=True)
class Tag:
    """Who a creature was, in a record that outlives the action."""

    name: str
    user_id: int | None = None
    combatant_id: int | None = None

    @classmethod
    def of(cls, creature: Creature) -> "Tag":
        return cls(creature.name, creature.user_id, creature.combatant_id)


@dataclass(frozen=True)
class Transcript:
    """A stat block as it would be kept, and all that did not come across as it was printed."""

    creature: Creature  # with an empty name, if the block has none
    missing: tuple[str, ...] = ()  # each with what stands in for it
    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    text_only: tuple[str, ...] = field(default=(), kw_only=True)  # abilities that are left to the GM
