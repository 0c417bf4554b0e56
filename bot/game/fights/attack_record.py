"""The record of an action's attacks, and landing it: at once, or when a secret one is revealed."""

from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

from bot.game.core.actors import Bonus, Credit, holder_for
from bot.game.core.events import Draw, Who
from bot.game.core.roster import Wound
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.rules.attacks import Attack, Suppression
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal
from bot.rules.fights import landing, strikes
from bot.rules.fights.fight import Fight, Mode, Repeat, Setup, Unfinished
from bot.rules.fights.order import is_up
from bot.rules.fights.strikes import Harm
from bot.rules.fights.volleys import Stop, Volley
from bot.rules.parsing.matching import named
from bot.rules.shooting import Shot
from bot.rules.weapons import Weapon
from bot.store import fights, weapons
from bot.store.log import Weight


@dataclass(frozen=True)
class Source:
    """Whose weapon it was, so that a secret strike can land later."""

    character_id: int | None
    combatant_id: int | None
    weapon_id: int | None
    npc_weapon: bool
    built_in: Weapon | None

    @property
    def is_kept(self) -> bool:
        """A typed line is no one's, so it neither breaks nor runs out."""
        return bool(self.weapon_id or self.npc_weapon or self.built_in)


@dataclass(frozen=True)
class Strike:
    """The rules' strike, with the names and the owners that it needs in the log."""

    who: str
    weapon: str
    line: DamageLine | None
    strength: int  # the part of the line's flat bonus that is the attacker's
    mode: Mode
    bonus: Bonus
    result: Attack | Suppression | Shot
    wounds: tuple[Wound, ...]  # one for each target, hurt or not
    source: Source
    stopped: bool  # the weapon broke
    _: KW_ONLY
    user_id: int | None = None
    out_of_turn: bool = False
    beyond_weapon: bool = False  # a burst, blast or suppression with a weapon that is not made for it
    blow: str | None = None  # the claw or bite of a stat block's full attack
    harms: tuple[Harm, ...] = ()  # the working of each wound; format 1 has none
    nonlethal: bool = False
    note: str | None = None
    shots: int = 0
    shots_left: int | None = None
    hides_ac: bool = False

    @property
    def attacker(self) -> Who:
        return Who(self.who, self.user_id)

    @property
    def struck(self) -> list[tuple[Wound, Harm]]:
        harms = self.harms or [
            Harm(place, wound.combatant_id, None, (), int(wound.amount > 0), wound.amount, 0)
            for place, wound in enumerate(self.wounds)
        ]
        return list(zip(self.wounds, harms, strict=True))

    def by_the_rules(self) -> strikes.Strike:
        # Landing wears down the attacker's own weapon of this name, so one that it borrowed has none.
        own = self.weapon if self.source.npc_weapon else ""
        harms = tuple(replace(harm, combatant_id=wound.combatant_id) for wound, harm in self.struck)
        return strikes.Strike(
            *(self.source.combatant_id or 0, own, own, 0, self.mode, (), self.line, self.strength),
            *(self.result, harms, self.nonlethal, self.note, self.shots),
        )


@dataclass(frozen=True)
class Lost:
    """Attacks that someone could not make."""

    who: Who
    stop: Stop


@dataclass(frozen=True)
class Gunfire(Draw):
    kind: ClassVar = "attack"

    credit: Credit
    strikes: tuple[Strike, ...]
    fight_id: int | None
    moment: tuple[int, ...]  # the round and turn it was fired in
    outside_fight: bool = False  # it names a character, whose hit points it leaves alone
    too_late: bool = False  # revealed after that turn, so it did nothing
    _: KW_ONLY
    pending: bool = False  # secret, so it has done nothing yet
    mode: Mode | None = None  # as it was asked for; a strike's own may differ
    setup: Setup = field(default_factory=Setup)
    target_ids: tuple[int, ...] = ()
    adjacent_ids: tuple[int, ...] = ()
    unfinished: tuple[Unfinished, ...] = ()
    lost: tuple[Lost, ...] = ()
    continued: bool = False  # the rest of an earlier one
    left_out: tuple[Who, ...] = ()
    remarks: tuple[str, ...] = ()  # on a typed weapon
    burns: tuple[Wound, ...] = ()  # what an ambusher's conditions dealt it, as its turn began

    @property
    def weight(self) -> Weight:
        natural = any(not isinstance(one.result, Shot) and one.result.check.natural for one in self.strikes)
        felled = any(wound.felled for one in self.strikes for wound in one.wounds)
        return Weight.NOTABLE if natural or felled else Weight.ORDINARY

    def revealed(self, scene: Scene) -> "Gunfire":
        # A player can't save a good hand up for a later turn.
        in_time = self.fight_id is None or scene.is_gm or self.moment == moment_of(scene)
        if self.fight_id not in (None, scene.fight_id) and fights.load(scene.db, self.fight_id or 0):
            raise Illegal("That attack was made in a fight elsewhere. Reveal it there.")
        shown = replace(self, pending=False, too_late=not in_time)
        return land(scene, shown) if in_time else shown

    @property
    def total(self) -> int:
        return sum(wound.amount for strike in self.strikes for wound in strike.wounds)

    def by_the_rules(self) -> Volley:
        struck = (wound.combatant_id for strike in self.strikes for wound in strike.wounds)
        return Volley(
            self.mode or self.strikes[0].mode,
            self.target_ids if self.mode else tuple(dict.fromkeys(filter(None, struck))),
            tuple(strike.by_the_rules() for strike in self.strikes),
            self.unfinished,
            tuple(one.stop for one in self.lost),
            self.continued,
        )


def moment_of(scene: Scene) -> tuple[int, ...]:
    return (scene.fight.round, *(scene.fight.turn or ())) if scene.fight else ()


def land(scene: Scene, gunfire: Gunfire) -> Gunfire:
    for strike in gunfire.strikes:
        _wear(scene, strike)
    fight = scene.fight if scene.fight_id == gunfire.fight_id else None
    return _land_in(fight, gunfire) if fight else gunfire


def _land_in(fight: Fight, gunfire: Gunfire) -> Gunfire:
    landed = landing.land(fight, gunfire.by_the_rules())
    attacker = fight.with_id(gunfire.strikes[0].source.combatant_id)
    if attacker and is_up(fight, attacker):
        fight.remember(Repeat(attacker.slot, gunfire.setup, gunfire.adjacent_ids))

    # From the last, since it is the last wound that someone took that put them down.
    fell, done = set(landed.fell), list[Strike]()
    for strike, healths in zip(reversed(gunfire.strikes), reversed(landed.health), strict=True):
        wounds = []
        for wound, health in zip(strike.wounds, healths, strict=True):
            felled = bool(wound.amount) and wound.combatant_id in fell
            fell -= {wound.combatant_id} if felled else set()
            wounds.append(replace(wound, health=health, felled=felled))
        done.insert(0, replace(strike, wounds=tuple(wounds)))
    burns = tuple(
        Wound(one.name, burn.amount, one.id, burn.health, user_id=one.user_id, felled=burn.fell)
        for burn in landed.burns
        if (one := fight.with_id(burn.combatant_id))
    )
    return replace(gunfire, strikes=tuple(done), burns=burns)


def _wear(scene: Scene, strike: Strike) -> None:
    """Spend a player's shots, or break their weapon. An NPC's own is in the fight, and the rules do it."""
    if not (strike.shots or strike.stopped):
        return
    source = strike.source
    owned = weapons.load(scene.db, source.weapon_id)
    if source.built_in:
        # A built-in weapon becomes its user's own copy, so that it is worn for them alone.
        attacker = scene.fight.with_id(source.combatant_id) if scene.fight else None
        user_id = strike.user_id or (attacker and attacker.user_id) or scene.caller.user_id
        holder = holder_for(scene.character(source.character_id), user_id, strike.who)
        if not strike.shots:
            finding.keep_broken_copy(scene, holder, source.built_in)
            return
        theirs = weapons.within_reach(scene.db, scene.campaign.id, holder)
        with suppress(Illegal):  # with no room for a copy, its shots go uncounted
            copies = named(source.built_in.name, theirs, lambda one: one.name)
            owned = copies[0] if copies else finding.receive(scene, holder, source.built_in)
    if owned:
        weapons.save(scene.db, owned.id, landing.worn(owned.weapon, strike.by_the_rules()))
