"""A power in plain words, and what one did to a target."""

from bot.rules.blackjack import Ending
from bot.rules.conditions import Condition
from bot.rules.creatures import Tag
from bot.rules.fights.casting import Aftermath, Casting
from bot.rules.fights.costs import Payment
from bot.rules.harm import Lot, by_type
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.powers import Power, PowerSave, duration_words
from bot.ui.cards.check_messages import hand_words
from bot.ui.effect_words import bearing_words, effect_words, length_words, listed
from bot.ui.fights.harm_words import Taken
from bot.ui.text import count, safe, signed

_TIMES = {1: "once", 2: "twice"}


def outcome_parts(power: Power, *, veiled: bool = False) -> list[str]:
    """Say what a power does, with its dice halved. `veiled` leaves out the figures of an NPC's defences."""
    lots = by_type(Lot(dice.total, type=dice.type) for dice in power.damage)
    parts = (
        [listed([f"{lot.amount} {lot.type}" if lot.type else str(lot.amount) for lot in lots]) + " damage"]
        if lots
        else []
    )
    if power.heals:
        parts.append("heals" if veiled else f"heals {power.heals.total}")
    if power.temporary_hp:
        parts.append(
            "temporary hit points" if veiled else count(power.temporary_hp.total, "temporary hit point")
        )
    parts += [f"ends {name}" for name in power.ends]
    lasting = [*power.conditions, *([effect_words(power.effect, veiled=veiled)] if power.effect else [])]
    parts += lasting
    if power.rounds:
        length = f"for {duration_words(power.rounds)}"
    elif lasting and (power.is_used or power.on_hit):
        length = "until removed"
    else:
        return parts
    return [*parts[:-1], " ".join([*parts[-1:], length])]


def stake_words(power: Power) -> str:
    """Say what hangs on a save: "On a failure: 15 fire damage. On a pass: half the damage"."""
    note = [f"“{power.note}”"] if power.note else []
    failure = ", ".join([*outcome_parts(power, veiled=True), *note])
    passing = "half the damage" if power.save and power.save.half else "nothing"
    return f"On a failure: {failure}. On a pass: {passing}"


def save_words(save: PowerSave) -> str:
    return f"{save.name} {save.dc} {'for half' if save.half else 'negates'}"


def _when_and_whom(power: Power, modifier: int) -> list[str]:
    parts = ["always on"] if power.always else []
    if power.option:
        parts.append("an option for one attack" if power.has_cost else "an option, to switch on and off")
    if power.on_hit:
        parts.append(f"after a hit with {power.with_weapon}" if power.with_weapon else "after a hit")
    if power.on_self:
        parts.append("on its user")
    elif power.most_targets > 1:
        parts.append("any number of targets" if power.area else f"up to {power.targets} targets")
    if power.attack:
        reach = "melee" if power.attack.is_melee else "ranged"
        parts.append(f"a {reach} {'touch ' if power.attack.is_touch else ''}attack at {signed(modifier)}")
    return parts


def _cost_words(power: Power) -> str | None:
    if power.per_day:
        return f"{_TIMES.get(power.per_day, f'{power.per_day} times')} a day"
    if power.counter:
        return f"costs {power.price or 1} from {power.counter}"
    return f"once every {count(power.every, 'round')}" if power.every else None


def gist_of(power: Power) -> str:
    """Say briefly what a power does, for a menu."""
    parts = [*outcome_parts(power), save_words(power.save) if power.save else None, power.note]
    return ", ".join(filter(None, parts))


def power_words(power: Power, modifier: int = 0) -> str:
    """Say a power back: "15 fire damage; Reflex 17 for half; twice a day". `modifier` is its attack's."""
    parts = [
        *outcome_parts(power),
        save_words(power.save) if power.save else None,
        _cost_words(power),
        *_when_and_whom(power, modifier),
        f"“{power.note}”, for the GM to play" if power.note else None,
    ]
    return "; ".join(filter(None, parts))


def payment_words(payment: Payment) -> str:
    if payment.per_day:
        return f"{payment.left} of {payment.per_day} left today"
    if payment.counter:
        return f"{payment.counter}: {payment.left} left"
    return f"Ready again in round {payment.ready_in}" if payment.ready_in else ""


def _test_words(casting: Casting) -> list[str]:
    """Say how the attack and the save went: "pair, fails". An NPC's blackjack total would give
    its bonus away.
    """
    parts = []
    if casting.attack:
        parts.append(
            f"{hand_words(casting.attack.check)}, {'hit' if casting.attack.check.success else 'miss'}"
        )
    verdict = "saves" if casting.passed else "fails"
    if casting.save:
        parts.append(f"{hand_words(casting.save)}, {verdict}")
    elif hand := casting.blackjack:
        score = "bust" if hand.ending is Ending.BUST else f"{hand.score} before bonus"
        parts.append(f"{score}, {verdict}")
    elif casting.is_waiting:
        parts.append("has a save to play")
    return parts


def _given_words(target: Tag, given: Condition, *, with_effect: bool) -> str:
    """Say "held for 5 rounds". `with_effect` is for where no title says what the power does."""
    length = f" for {duration_words(given.rounds)}" if given.rounds else length_words(given)
    if with_effect and given.effect and given.name not in BUILT_IN_CONDITIONS:
        return effect_words(given.effect, veiled=not target.user_id) + length
    return bearing_words(given.name).removeprefix("is ") + length


def aftermath_parts(
    target: Tag, aftermath: Aftermath, *, with_amount: bool = True, with_effect: bool = False
) -> list[str]:
    """Say what a power did to its target, as far as the table may know, but not how it now stands."""
    parts = []
    if harm := aftermath.harm:
        taken = Taken(target, harm)
        if with_amount or not harm.dealt:
            parts.append(f"{taken.damage_words}{taken.stopped_words}")
        elif taken.stopped_words:
            parts.append(taken.stopped_words.strip(" ()"))
    if aftermath.is_dead:
        parts.append("past healing")
    if aftermath.healed == 0:
        parts.append("no wounds to heal")
    elif aftermath.healed:
        parts.append(f"heals {aftermath.healed}" if target.user_id else "heals")
    if aftermath.temporary_hp is not None:
        parts.append(
            "gains temporary hit points"
            if aftermath.temporary_hp
            else "keeps its higher temporary hit points"
        )
    parts += [bearing_words(name, ended=True).removeprefix("is ") for name in aftermath.ended]
    parts += [_given_words(target, given, with_effect=with_effect) for given in aftermath.given]
    parts += [f"immune to {name}" for name in aftermath.shrugged_off]
    return parts


def casting_words(casting: Casting) -> str:
    """Say all that happened to one target, for the history."""
    parts = _test_words(casting)
    if aftermath := casting.aftermath:
        parts += aftermath_parts(casting.target, aftermath)
        if aftermath.harm and aftermath.harm.felled:
            parts.append("went down")
    return ", ".join(parts) or "no change"


def casting_line(casting: Casting, label: str, *, with_amount: bool = True, with_effect: bool = False) -> str:
    """Return a target's line of markup, which starts with `label`: "Outlaw 1 · pair, fails · out"."""
    parts = _test_words(casting)
    if aftermath := casting.aftermath:
        done = aftermath_parts(casting.target, aftermath, with_amount=with_amount, with_effect=with_effect)
        parts.append(", ".join(done))
        if aftermath.harm or aftermath.healed is not None or aftermath.temporary_hp:
            parts.append(aftermath.health)
    return " · ".join([label, *(safe(part) for part in parts if part)])
