"""Using a power, or switching an option. The command, a turn's menus and a sheet's all come here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.cards import asks
from bot.game.core import roster
from bot.game.core.actors import Credit, credit_for, credit_for_group, find_actor
from bot.game.core.events import Event, Who
from bot.game.core.roster import Chosen, who_is
from bot.game.core.scene import Scene
from bot.game.creatures import player_characters, sheet_powers
from bot.game.creatures.power_menus import (
    ENEMIES,
    NO_POWER,
    OWN_SIDE,
    THE_OPTIONS,
    PowerMenu,
    PowerPick,
    holders_of,
    in_reach,
    is_worth_harming,
    key_of,
    power_menu,
    powers_of,
    user_among,
    value_of,
)
from bot.game.creatures.sheet_play import own_character
from bot.game.creatures.sheet_views import SheetView
from bot.game.fights import attacks
from bot.rules.creatures import Creature
from bot.rules.effects import Does
from bot.rules.errors import Illegal, Invalid, NotYours, Stale
from bot.rules.fights.casting import Casting, cast
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import Payment, pay, require_payable, switched
from bot.rules.fights.turn_order import is_up
from bot.rules.fights.turns import attack_from_hiding
from bot.rules.house import EnemyAc
from bot.rules.modifiers import cause_of
from bot.rules.parsing.power_lines import is_a_power_line, read_power
from bot.rules.parsing.tidying import DETAIL
from bot.rules.powers import Power
from bot.store.log import Weight


@dataclass(frozen=True)
class PowerUsed(Event):
    kind: ClassVar = "power"

    credit: Credit
    user: Who
    power: Power
    castings: tuple[Casting, ...]
    payment: Payment
    hides_ac: bool
    out_of_turn: bool
    in_fight: bool
    left_out: tuple[Who, ...] = ()
    burns: tuple[attacks.Scorch, ...] = ()

    @property
    def weight(self) -> Weight:
        harms = [casting.harm for casting in self.castings]
        return Weight.NOTABLE if any(harm and harm.felled for harm in harms) else Weight.ORDINARY


@dataclass(frozen=True)
class OptionsSwitched(Event):
    kind: ClassVar = "power"

    credit: Credit
    who: Who
    on: tuple[Power, ...]
    off: tuple[Power, ...]


def _picked(group: Sequence[Creature], key: int) -> Power:
    for power in powers_of(group):
        if key_of(power) == key:
            return power
    raise Stale(f"{group[0].name} no longer has that power.")


def use_typed(
    scene: Scene, text: str, names: str | None, actor_name: str | None, bonus: int = 0
) -> PowerUsed | OptionsSwitched:
    """`text` is the name of a power on the sheet, or a whole line that is used once."""
    is_once = is_a_power_line(text.partition(DETAIL)[0])
    actor = find_actor(scene, actor_name, attacking=not is_once)
    user = actor.creature
    if is_once:
        power = read_power(text, sheet_powers.known_skills(scene))
        if power.per_day or power.every:
            raise Invalid(
                f"{power.name} is used just this once, so nothing would count its uses. "
                "Leave them out, or put it on the sheet with /power add."
            )
        if not power.is_used:
            raise Invalid(f"{power.name} is not used just once. Put it on the sheet with /power add.")
        if names is not None and power.needs_targets and not power.targets:
            # Its targets are typed with it, so it need not say how many it takes.
            power = replace(power, area=True)
    else:
        power = sheet_powers.find_power(user, text)
    if bonus and not power.attack:
        raise Invalid(f"A bonus is for a power's attack, and {power.name} makes none. Leave it out.")
    is_personal = power.option or power.on_self
    if is_personal and names is not None and roster.choose(scene, names, roster.anyone).found != [user]:
        raise Invalid(f"{power.name} is only for its user. Leave out targets.")
    if power.option:
        return switch(scene, [user], [power])
    if not power.is_used:
        raise Invalid(
            f"{power.name} needs no using: it {'follows each hit' if power.on_hit else 'is always on'}."
        )
    if names is None and power.needs_targets and (power.is_harmful or power.most_targets > 1):
        example = "the party" if not power.is_harmful else "Bandit 1"
        raise Invalid(f"Whom is {power.name} for? Add targets, such as targets:{example}.")
    if names is None and (power.needs_targets or power.on_self) and not sheet_powers.has_sheet(user):
        fix = "Add as, with a name" if power.on_self else "Add targets, such as targets:Ada"
        raise Invalid(f"You have no character here for {power.name} to work on. {fix}.")
    reaches = is_worth_harming if power.is_harmful else roster.is_living
    chosen = Chosen([user]) if names is None else roster.choose(scene, names, reaches)
    used = _use(scene, user, power, chosen.found, bonus)
    return replace(used, left_out=tuple(who for who in chosen.left_out if not who.hidden))


def require_ready(scene: Scene, group: Sequence[Creature], pick: PowerPick) -> None:
    """Refuse to show a power's targets if it can't be used just now."""
    if pick.key not in (NO_POWER, THE_OPTIONS):
        power = _picked(group, pick.key)
        _require_able(scene, user_among(scene, group, power), power)


def use_picked(
    scene: Scene, group: Sequence[Creature], key: int, values: Sequence[str] = ()
) -> PowerUsed | OptionsSwitched:
    """Use a power on the targets that were picked from a menu, or switch an option, or set them all."""
    menu = power_menu(scene, group)
    if key == THE_OPTIONS:
        changing = [offer.power for offer in menu.options if offer.is_on != (str(offer.key) in values)]
        if not changing:
            raise Illegal("Those are the options that were on already, so nothing changed.")
        return switch(scene, group, changing)
    power = _picked(group, key)
    if power.option:
        return switch(scene, group, [power])
    user = user_among(scene, group, power)
    targets = _picked_targets(scene, menu, power, values) if power.needs_targets else [user]
    return _use(scene, user, power, targets)


def show_on_sheet(scene: Scene, character_id: int, pick: PowerPick) -> SheetView:
    """Return the sheet with a power's targets in its first menu, or whatever else was picked."""
    character = own_character(scene, character_id)
    require_ready(scene, [scene.creature_of(character)], pick)
    return replace(player_characters.view(scene, character), pick=pick)


def use_from_sheet(scene: Scene, character_id: int, key: int, values: Sequence[str] = ()) -> Event:
    creature = scene.creature_of(own_character(scene, character_id))
    return use_picked(scene, [creature], key, values)


def _picked_targets(scene: Scene, menu: PowerMenu, power: Power, values: Sequence[str]) -> list[Creature]:
    each: list[str] = []
    for value in values:
        if value in (OWN_SIDE, ENEMIES):
            each += [candidate.option.value for candidate in menu.side(power, allies=value == OWN_SIDE)]
        else:
            each.append(value)
    creatures = {value_of(creature): creature for creature in in_reach(scene)}
    if not each or any(value not in creatures for value in each):
        raise Stale("One of those targets is no longer here. Pick the power again.")
    return [creatures[value] for value in dict.fromkeys(each)]


def switch(scene: Scene, group: Sequence[Creature], options: Sequence[Power]) -> OptionsSwitched:
    """Turn each of these options on if it is off, and off if it is on."""
    first = group[0]
    on = tuple(option for option in options if not holders_of(group, option)[0].sheet.is_on(option))
    for member in group:
        for option in (option for option in options if option in member.sheet.powers):
            if option in on:
                require_payable(member, option, scene.round)
            member.sheet = switched(member.sheet, option, on=option in on)
    off = tuple(option for option in options if option not in on)
    if scene.fight and isinstance(first, Combatant):
        scene.used_controls |= is_up(scene.fight, first)
    switchers = [member for member in group if any(option in member.sheet.powers for option in options)]
    return OptionsSwitched(credit_for_group(scene, switchers), who_is(first), on, off)


def _require_able(scene: Scene, user: Creature, power: Power) -> None:
    if user.is_out:
        raise Illegal(f"{user.name} is down, and can't use a power until healed.")
    if cause := cause_of(user.sheet, Does.LOSES_TURN):
        raise Illegal(f"{user.name} can't use a power until a condition ends: {cause}.")
    require_payable(user, power, scene.round)


def _require_allowed(scene: Scene, user: Creature, power: Power, targets: Sequence[Creature]) -> None:
    if len(targets) > power.most_targets:
        most = "one target" if power.most_targets == 1 else f"at most {power.most_targets} targets"
        raise Invalid(
            f"{power.name} takes {most}, and that is {len(targets)}. Name fewer, such as {targets[0].name}."
        )
    others = [target for target in targets if target is not user]
    if scene.fight and others and user.combatant_id is None and not scene.is_gm:
        raise Illegal(f"{user.name} is not in this fight. Tap Join on the tracker first.")
    roster.refuse_hidden(scene, others)
    if power.is_harmful and not scene.fight and not scene.is_gm:
        for target in others:
            if not target.is_played_by(scene.caller.user_id):
                raise NotYours(f"Outside a fight, only {target.name}'s player or a GM can do that to them.")


def _use(
    scene: Scene, user: Creature, power: Power, targets: Sequence[Creature], bonus: int = 0
) -> PowerUsed:
    fight = scene.fight
    # What the hidden do among themselves stays hidden.
    scene.secret = user.hidden and all(target.hidden for target in targets)
    _require_able(scene, user, power)
    _require_allowed(scene, user, power, targets)
    out_of_turn = attacks.is_out_of_turn(scene, user)
    payment = pay(user, power, scene.round)
    if fight and isinstance(user, Combatant) and is_up(fight, user) and user.id not in fight.used_power:
        fight.used_power = [*fight.used_power, user.id]
    with scene.playing() as play:
        castings = [cast(user, power, target, play, bonus) for target in targets]
    for casting in castings:
        if casting.attack:
            scene.note_luck(casting.attack.check)
    asks.call_for_saves(scene, user, castings, targets)
    burns: tuple[attacks.Scorch, ...] = ()
    if fight and isinstance(user, Combatant):
        harms = [casting.harm for casting in castings]
        user.damage_dealt += sum(harm.amount for harm in harms if harm and not harm.was_out)
        if not scene.secret:
            burns = attacks.scorches_of(fight, attack_from_hiding(fight, user))
            scene.used_controls |= is_up(fight, user)
    return PowerUsed(
        credit_for(scene, user.name, user.user_id),
        who_is(user),
        power,
        tuple(castings),
        payment,
        hides_ac=scene.house.enemy_ac is EnemyAc.HIDDEN,
        out_of_turn=out_of_turn,
        in_fight=fight is not None,
        burns=burns,
    )
