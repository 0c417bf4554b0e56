"""The result of an attack, a blast or a suppression, by one shooter or by a group."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.game.fights.attack_record import Gunfire, Strike
from bot.rules.attacks import Attack, Exposure, Suppression
from bot.rules.checks import Check
from bot.rules.fights.fight import Mode
from bot.rules.fights.strikes import Harm
from bot.rules.shooting import Shot
from bot.ui.cards.checks import colour_of, hand_words, made_words, margin_words
from bot.ui.fights import asides, dice_shot, working
from bot.ui.fights.harm import Taken, by_target, taken_in, total_words, veil_words
from bot.ui.look import Look, hand_line
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.text import count, fit, safe, short, small_print

_NAME_LENGTHS = (50, 24, 12)
_MOST_IN_FULL = 4  # attacks that each get a heading and their own working


def gunfire(report: Gunfire, look: Look) -> Reply:
    first = report.strikes[0]
    names = list(dict.fromkeys(wound.name for one in report.strikes for wound in one.wounds if wound.name))
    aimed_at = f" → {names[0] if len(names) == 1 else count(len(names), 'target')}" if names else ""
    weapon = first.blow if first.blow and len(report.strikes) == 1 else first.weapon
    result, colour = first.result, GREEN if any(map(_did_hit, report.strikes)) else RED
    versions: Iterable[list[str]]
    if len(report.strikes) > 1:
        title, versions = _volley_title(report.strikes), _volley(report.strikes, look)
    elif isinstance(result, Shot):
        title = dice_shot.title(result, total_words([first]))
        versions = (dice_shot.lines(replace(first, stopped=False), result, n) for n in _NAME_LENGTHS)
    elif isinstance(result, Suppression):
        title = _suppression_title(result)
        versions = (_suppression(first, result, look, n) for n in _NAME_LENGTHS)
    else:
        title, colour = _attack_title(first, result), colour_of(result.check)
        versions = (_attack(first, result, look, n) for n in _NAME_LENGTHS)
    text = fit(_with_asides(versions, asides.lines(report)))
    author = f"{report.credit} · {weapon}{aimed_at}"
    return Reply([embed(title, text, author=author, colour=colour)], revealable=True)


def _with_asides(versions: Iterable[list[str]], also: list[str]) -> Iterator[list[str]]:
    """They go before the small print."""
    version: list[str] = []
    for version in versions:
        end = len(version)
        while end and version[end - 1].startswith("-# "):
            end -= 1
        yield [*version[:end], *also, *version[end:]]
    # The last resort may be cut short, so what must be said goes first.
    yield [*also, *version]


def _did_hit(strike: Strike) -> bool:
    if isinstance(strike.result, Attack):
        return strike.result.check.success
    if isinstance(strike.result, Shot):
        return bool(strike.result.salvo.hits or any(cut.salvo.hits for cut in strike.result.cuts))
    return any(harm.hits for _, harm in strike.struck)


def _why_words(check: Check) -> str:
    return f": {check.malfunction} malfunction" if check.malfunction else ": natural 1" * (check.natural == 1)


def _attack_title(strike: Strike, attack: Attack) -> str:
    blast, taken = strike.mode is Mode.BLAST, taken_in(strike)
    if not attack.check.success:
        return ("Blast fails" if blast else "Miss") + _why_words(attack.check)
    if attack.damage is None:
        return "Blast" if blast else "Hit"
    if len(taken) == 1:
        return f"{'Blast' if blast else 'Hit'} for {total_words([strike])}"
    stopped = veil_words(taken) or ", some of it stopped" * any(one.stopped for one in taken)
    return f"Blast for {attack.total} {'nonlethal ' * strike.nonlethal}damage{' each' * bool(taken)}{stopped}"


def _effect(one: Taken) -> list[str]:
    wound = one.wound
    if wound.health:
        was_out = wound.health == "out" and not wound.felled
        now = "now" if wound.amount and not was_out else "still"
        return [f"**{safe(wound.name)}** is {now} {wound.health}{one.stopped_words}"]
    return [one.line(_NAME_LENGTHS[0])] if one.stopped else []


def _attack(strike: Strike, attack: Attack, look: Look, name_length: int) -> list[str]:
    check = attack.check
    lines = working.made_lines(strike, check, look)
    for one in taken_in(strike) if attack.damage else ():
        lines += [one.line(name_length)] if strike.mode is Mode.BLAST else _effect(one)
    lines += small_print(*working.test_parts(strike, check, look))
    return lines + small_print(*working.damage_parts(strike, attack))


def _suppression_title(result: Suppression) -> str:
    if not result.check.success:
        return "Suppression fails" + _why_words(result.check)
    hit = sum(one.damage is not None for one in result.exposures)
    return f"Suppression hits {hit} of {len(result.exposures)}"


def _exposure(strike: Strike, one: Taken, harm: Harm, exposure: Exposure, rank: int, name_length: int) -> str:
    who, margin = f"**{short(one.wound.name, name_length)}**", ""
    if not strike.hides_ac or one.wound.user_id:
        who += f" ({', '.join(filter(None, [f'AC {exposure.ac}', working.armour_words(harm)]))})"
        margin = f"{margin_words(rank, exposure.needed)}, " if rank else ""
    health = dice_shot.health_words(one.wound) if exposure.damage else ""
    return f"{who}: {margin}{one.damage_words}{one.stopped_words}{health}"


def _suppression(strike: Strike, result: Suppression, look: Look, name_length: int) -> list[str]:
    check, hand = result.check, result.volley_hand
    lines = working.made_lines(strike, check, look)
    if hand:
        lines += [look.large(result.volley), f"The volley: {hand_line(hand)}"]
    for (wound, harm), exposure in zip(strike.struck, result.exposures, strict=True):
        one = Taken.of(strike, wound, harm)
        lines.append(_exposure(strike, one, harm, exposure, hand.rank if hand else 0, name_length))
    lines += small_print(*working.test_parts(strike, check, look))
    damage = next((one.damage for one in result.exposures if one.damage), None)
    if damage and strike.line:
        plain = working.line_words(strike, strike.line, damage)
        lines += small_print(f"{plain}, +{damage.per_rank} a rank over, up to {damage.cap}")
    return lines


def _volley_title(strikes: tuple[Strike, ...]) -> str:
    hits = sum(map(_did_hit, strikes))
    harmful = any(one.amount or one.stopped for one in by_target(strikes))
    return f"{hits} of {len(strikes)} hit" + f" for {total_words(strikes)}" * harmful if hits else "All miss"


def _volley(strikes: tuple[Strike, ...], look: Look) -> Iterator[list[str]]:
    """Several attacks: in full, then with a line each, then with their hands only named."""
    taken = by_target(strikes)
    several, spread = len({one.who for one in strikes}) > 1, len(taken) > 1
    mixed = any(one.blow for one in strikes)  # the blow that a weapon is named for has no name of its own

    def label(place: int, name_length: int) -> str:
        one = strikes[place]
        names = [one.who] * several + [one.blow or one.weapon] * mixed
        words = ", ".join(short(name, name_length) for name in names if name) or f"Attack {place + 1}"
        return words + (
            f" → {short(one.wounds[0].name, name_length)}" if spread and len(one.wounds) == 1 else ""
        )

    def effects(name_length: int) -> list[str]:
        return [one.line(name_length) for one in taken if one.amount or one.stopped]

    longest = _NAME_LENGTHS[0]
    if len(strikes) <= _MOST_IN_FULL and all(isinstance(one.result, Attack) for one in strikes):
        each = [line for n, one in enumerate(strikes) for line in _in_full(label(n, longest), one, look)]
        yield each + effects(longest)
    needs, small = _shared(strikes, spread)
    each = [_in_brief(label(place, longest), one, look) for place, one in enumerate(strikes)]
    yield each + needs + effects(longest) + small
    for length in _NAME_LENGTHS:
        # In a crowd, what it came to matters more than any one hand.
        each = [_in_brief(label(place, length), one, None) for place, one in enumerate(strikes)]
        yield needs + effects(length) + each + small


def _outcome(strike: Strike) -> str:
    taken = taken_in(strike)
    total = sum(one.amount for one in taken)
    harm = (
        f"**{total}**"
        if total or any(one.stopped for one in taken)
        else ("no damage" if isinstance(strike.result, Shot) else "hit")
        if _did_hit(strike)
        else "miss"
    )
    return harm + ", weapon broken" * strike.stopped


def _in_full(label: str, strike: Strike, look: Look) -> list[str]:
    attack = strike.result
    assert isinstance(attack, Attack)
    check = attack.check
    against = (
        f" against {working.need_of(strike, check)}" if check.hand and working.shows_need(strike) else ""
    )
    return [
        f"### {look.cards(check.cards)}",
        f"{label}: {made_words(check)}{against}, {_outcome(strike)}",
        *small_print(*working.test_parts(strike, check, look), *working.damage_parts(strike, attack)),
    ]


def _in_brief(label: str, strike: Strike, look: Look | None) -> str:
    result = strike.result
    if isinstance(result, Shot):
        return f"{label}: {dice_shot.in_brief(result)}, {_outcome(strike)}"
    how = f"{look.cards(result.check.cards)} {hand_words(result.check)}" if look else hand_words(result.check)
    if isinstance(result, Suppression) and result.volley_hand:
        how += f", then {result.volley_hand.name}"
    elif isinstance(result, Attack) and result.bullets > 1:
        how += f", {result.bullets} bullets"
    return f"{label}: {how}, {_outcome(strike)}"


def _shared(strikes: tuple[Strike, ...], spread: bool) -> tuple[list[str], list[str]]:
    """What the attacks needed, and their working, with each different one said once."""
    needs, parts = list[str](), list[str]()
    for one in strikes:
        if not isinstance(one.result, Shot):
            at = f" for {short(one.wounds[0].name, 24)}" if spread and not working.is_area(one) else ""
            needs += [working.need_of(one, one.result.check) + at] * working.shows_need(one)
            parts += [working.bonus_words(one, one.result.check), *map(working.armour_words, one.harms)]
            parts += [str(one.line)] if one.line else []
    needs, parts = list(dict.fromkeys(needs)), list(dict.fromkeys(filter(None, parts)))
    few = 0 < len(needs) <= _MOST_IN_FULL
    return [f"Needed {'; '.join(needs)}"] * few, small_print(*parts[: 2 * _MOST_IN_FULL])
