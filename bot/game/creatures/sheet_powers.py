"""The powers on a creature's sheet: finding one, adding one, and taking one off."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import Credit, credit_for, find_actor, find_checker
from bot.game.core.events import Event, Who
from bot.game.core.options import Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid, Refusal
from bot.rules.everyday_powers import EVERYDAY_LINES, everyday_power
from bot.rules.fights.casting import follows, power_modifier
from bot.rules.fights.costs import counter_of, uses_left, waits_until
from bot.rules.parsing.matching import named, pick
from bot.rules.parsing.name_lists import stem_of
from bot.rules.parsing.power_lines import is_a_power_line, read_power
from bot.rules.parsing.tidying import DETAIL, MAX_LIST, fold, plain_figures, tidy
from bot.rules.powers import MAX_POWERS, Power
from bot.rules.text_edits import with_new_powers


@dataclass(frozen=True)
class PowerEvent(Event):
    kind: ClassVar = "power"

    credit: Credit
    who: Who
    power: Power

    @property
    def is_secret(self) -> bool:
        """What an NPC can do is the GM's to tell."""
        return self.who.user_id is None


@dataclass(frozen=True)
class PowerAdded(PowerEvent):
    replaced: bool
    modifier: int  # of its attack, as the sheet now stands
    lacks_counter: bool
    lacks_weapon: bool  # none of its weapons is the one that this follows


class PowerRemoved(PowerEvent):
    pass


def power_name(power: Power) -> str:
    return power.name


def find_power(creature: Creature, text: str) -> Power:
    if not creature.sheet.powers:
        raise Invalid(f"{creature.name} has no powers yet. Try /power add line:Cure: heals 1d8+5, 3/day.")
    return pick(
        text, creature.sheet.powers, power_name, "power", "Pick one from the list, or add it with /power add."
    )


def find_options(creature: Creature, text: str) -> list[Power]:
    """Read a list of the creature's options, with commas between."""
    parts = [part.partition(DETAIL)[0] for part in _split_names(text)]
    found = list(dict.fromkeys(find_power(creature, part) for part in parts))
    for power in found:
        if not power.option:
            how = "Use it with /power use." if power.is_used else "It counts without being named."
            raise Invalid(f"{power.name} is not an option for an attack. {how}")
    return found


def _split_names(text: str) -> list[str]:
    if len(text) > MAX_LIST:
        raise Invalid(f"A list can be at most {MAX_LIST:,} characters long.")
    parts = [part for part in re.split("[,;]", plain_figures(text)) if tidy(part)]
    if not parts:
        raise Invalid("That names no option. Try with:Power attack, Sneak attack.")
    return parts


def known_skills(scene: Scene) -> list[str]:
    return [skill for creature in roster.roster(scene) for skill in creature.sheet.skills]


def has_sheet(creature: Creature) -> bool:
    """Return whether it is more than a person who has no character."""
    return bool(creature.combatant_id or creature.character_id or creature.is_npc)


def _owners(scene: Scene, actor_name: str | None) -> tuple[Credit, list[Creature]]:
    """Find whose powers are meant. The name that several NPCs share, such as "Outlaw", means them all."""
    kin = [
        creature
        for creature in (roster.roster(scene) if scene.fight and actor_name else [])
        if creature.is_npc and fold(stem_of(creature.name)) == fold(actor_name or "")
    ]
    # As in any list, the name means hidden ones only when none is in view.
    kin = [member for member in kin if not member.hidden] or kin
    if len(kin) > 1:
        for member in kin:
            scene.require_owner(member.user_id, member.name, member.player_user_id)
        return credit_for(scene, f"{stem_of(kin[0].name)} ×{len(kin)}", None), kin
    actor = find_checker(scene, actor_name)
    if not has_sheet(actor.creature):
        raise Invalid(
            "A power goes on a sheet, and you have no character here. Try /character create, or add as."
        )
    return actor.credit, [actor.creature]


def _keep(scene: Scene, creature: Creature, powers: Sequence[Power]) -> None:
    sheet = with_new_powers(creature.sheet, powers)
    daily = {power.name for power in powers if power.per_day}
    uses = {name: used for name, used in sheet.uses.items() if name in daily}
    creature.sheet = replace(sheet, uses=uses).checked()
    # The scene saves characters and combatants by itself, but not a saved NPC.
    if creature.is_npc and creature.combatant_id is None:
        npcs.keep(scene, creature)


def _put(scene: Scene, creature: Creature, power: Power) -> bool:
    """Put a power on a sheet, and return whether it took the place of one of that name."""
    namesakes = named(power.name, creature.sheet.powers, power_name)
    if not namesakes and len(creature.sheet.powers) >= MAX_POWERS:
        raise Illegal(
            f"{creature.name} has {MAX_POWERS} powers, which is the limit. Make room with /power remove."
        )
    powers = [power if other in namesakes else other for other in creature.sheet.powers]
    _keep(scene, creature, powers if namesakes else [*powers, power])
    return bool(namesakes)


def add(scene: Scene, line: str, actor_name: str | None) -> PowerAdded:
    """Save a power, in the place of any of that name. An everyday one can be given by its name alone."""
    credit, owners = _owners(scene, actor_name)
    creature = owners[0]
    if is_a_power_line(line) or re.search(r"\d", line):
        power = read_power(line, [*creature.sheet.skills, *known_skills(scene)])
    else:
        power = everyday_power(line)
    replaced = [_put(scene, owner, power) for owner in owners]
    attacks = [blow.name for weapon in creature.weapons for blow in weapon.blows]
    attacks += [weapon.name for weapon in creature.weapons]
    return PowerAdded(
        credit,
        roster.who_is(creature),
        power,
        replaced=any(replaced),
        modifier=power_modifier(creature.sheet, power),
        lacks_counter=bool(power.counter) and counter_of(creature.sheet, power) is None,
        lacks_weapon=bool(power.with_weapon) and not any(follows(power, name) for name in attacks),
    )


def remove(scene: Scene, text: str, actor_name: str | None) -> PowerRemoved:
    credit, owners = _owners(scene, actor_name)
    power = find_power(owners[0], text)
    for owner in owners:
        _keep(scene, owner, [other for other in owner.sheet.powers if fold(other.name) != fold(power.name)])
    return PowerRemoved(credit, roster.who_is(owners[0]), power)


def cost_words(creature: Creature, power: Power, round_: int) -> str:
    """Say briefly how a power stands, for a menu: "1 of 2 left", "on", "ready in round 3"."""
    parts = [("on" if creature.sheet.is_on(power) else "off")] if power.option else []
    left = uses_left(creature.sheet, power)
    if left is not None:
        parts.append(f"{left} of {power.per_day} left" if power.per_day else f"{left} left")
    if ready_in := waits_until(creature, power, round_):
        parts.append(f"ready in round {ready_in}")
    return ", ".join(parts)


def everyday_lines(scene: Scene, text: str) -> list[Option]:
    """Offer the everyday lines. What has been typed comes first once it can be read, so that
    it can be picked.
    """
    found = among(text, as_options(EVERYDAY_LINES.values()))
    with suppress(Refusal):
        read_power(text)
        return [Option(tidy(text), tidy(text)), *(option for option in found if option.value != tidy(text))]
    return found


def power_names(scene: Scene, text: str, actor_name: str | None, *, usable: bool = False) -> list[Option]:
    if usable:
        creature = find_actor(scene, actor_name, attacking=True).creature
    else:
        _, (creature, *_) = _owners(scene, actor_name)
    powers = [power for power in creature.sheet.powers if power.is_used or power.option or not usable]
    return among(
        text, (Option(power.name, power.name, cost_words(creature, power, scene.round)) for power in powers)
    )


def option_names(scene: Scene, text: str, actor_name: str | None) -> list[Option]:
    """Complete the last name of a list of options."""
    earlier, _, last = text.rpartition(",")
    chosen = {fold(name) for name in earlier.split(",")}
    powers = find_actor(scene, actor_name, attacking=True).sheet.powers
    names = [power.name for power in powers if power.option and fold(power.name) not in chosen]
    prefix = f"{earlier}, " if earlier else ""
    return as_options(prefix + option.value for option in among(last, as_options(names)))
