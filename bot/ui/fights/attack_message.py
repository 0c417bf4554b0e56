"""The result of an attack, a blast or a suppression, by one shooter or by a group."""

from collections.abc import Iterable, Iterator, Sequence

from bot.game.core.actors import Bonus
from bot.game.fights.attacks import AttackReport
from bot.rules.checks import Check
from bot.rules.d20_attacks import Attack, Exposure, Suppression
from bot.rules.fights.fight import Mode
from bot.rules.fights.strikes import Impact, Strike
from bot.rules.shooting import Shot
from bot.ui.card_style import CardStyle, hand_line
from bot.ui.cards.check_messages import colour_of, hand_words, made_words, margin_words, working
from bot.ui.fights import attack_working, dice_shot
from bot.ui.fights.attack_sentences import asides
from bot.ui.fights.harm_words import (
    Taken,
    by_target,
    damage_words,
    health_words,
    taken_in,
    total_words,
    veil_words,
)
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.results import shows
from bot.ui.text import count, fit, safe, short, small_print

_NAME_LENGTHS = (50, 24, 12)
_MOST_IN_FULL = 4  # attacks that each get a heading and their own working


@shows(AttackReport)
def attack_message(report: AttackReport, style: CardStyle) -> Reply:
    strikes = report.volley.strikes
    first = strikes[0]
    result, colour = first.result, GREEN if any(map(_did_hit, strikes)) else RED
    versions: Iterable[list[str]]
    if len(strikes) > 1:
        title, versions = _volley_title(strikes), _volley(report, style)
    elif isinstance(result, Shot):
        title = dice_shot.title(result, total_words([first]))
        versions = (dice_shot.lines(first, result, length) for length in _NAME_LENGTHS)
    elif isinstance(result, Suppression):
        title = _suppression_title(result)
        versions = (_suppression(report, result, style, length) for length in _NAME_LENGTHS)
    else:
        title, colour = _attack_title(first, result), colour_of(result.check)
        versions = (_attack(report, result, style, length) for length in _NAME_LENGTHS)
    text = fit(_with_asides(versions, list(asides(report))))
    return Reply([embed(title, text, author=_heading(report), colour=colour)], revealable=True)


def _heading(report: AttackReport) -> str:
    """Return who attacked whom, as in "Ada · Revolver → Bandit"."""
    first, *others = report.volley.strikes
    heading = f"{report.credit} · {first.weapon if others else first.blow}"
    names = list(dict.fromkeys(impact.target.name for impact in report.volley.impacts if impact.target.name))
    if names:
        heading += f" → {names[0] if len(names) == 1 else count(len(names), 'target')}"
    return heading


def _with_asides(versions: Iterable[list[str]], also: list[str]) -> Iterator[list[str]]:
    """Put the asides into each version, before its small print."""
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
    return any(impact.hits for impact in strike.impacts)


def _why_words(check: Check) -> str:
    if check.malfunction:
        return f": {check.malfunction} malfunction"
    return ": natural 1" if check.natural == 1 else ""


def _attack_title(strike: Strike, attack: Attack) -> str:
    is_blast, hurt = strike.mode is Mode.BLAST, taken_in(strike)
    if not attack.check.success:
        return ("Blast fails" if is_blast else "Miss") + _why_words(attack.check)
    verdict = "Blast" if is_blast else "Hit"
    if attack.damage is None:
        return verdict
    if len(hurt) == 1:
        return f"{verdict} for {total_words([strike])}"
    each = attack.total + sum(extra.dice.total for extra in strike.extras)
    title = f"Blast for {damage_words(each, nonlethal=any(taken.harm.nonlethal for taken in hurt))}"
    if hurt:
        title += " each"
    if any(taken.harm.stopped for taken in hurt):
        title += veil_words(hurt) or ", some of it stopped"
    return title


def _effect(taken: Taken) -> list[str]:
    harm = taken.harm
    if not harm.health:
        return [taken.line(_NAME_LENGTHS[0])] if harm.stopped else []
    is_unchanged = not harm.amount or (harm.was_out and not taken.target.user_id)
    now = "still" if is_unchanged else "now"
    return [f"**{safe(taken.target.name)}** is {now} {harm.health}{taken.stopped_words}"]


def _attack(report: AttackReport, attack: Attack, style: CardStyle, name_length: int) -> list[str]:
    strike = report.volley.strikes[0]
    lines = attack_working.made_lines(report, strike, attack.check, style)
    if attack.damage:
        for taken in taken_in(strike):
            lines += [taken.line(name_length)] if strike.mode is Mode.BLAST else _effect(taken)
    lines += small_print(*attack_working.test_parts(report, strike, attack.check, style))
    return lines + small_print(*attack_working.damage_parts(report, strike, attack))


def _suppression_title(result: Suppression) -> str:
    if not result.check.success:
        return "Suppression fails" + _why_words(result.check)
    hit = sum(exposure.damage is not None for exposure in result.exposures)
    return f"Suppression hits {hit} of {len(result.exposures)}"


def _exposure(report: AttackReport, impact: Impact, exposure: Exposure, rank: int, name_length: int) -> str:
    who, margin = f"**{short(impact.target.name, name_length)}**", ""
    if not attack_working.hides_ac_of(report, impact):
        who += f" ({', '.join(filter(None, [f'AC {exposure.ac}', attack_working.armour_words(impact)]))})"
        margin = f"{margin_words(rank, exposure.needed)}, " if rank else ""
    taken = Taken(impact.target, impact.harm)
    health = health_words(impact.harm) if exposure.damage else ""
    return f"{who}: {margin}{taken.damage_words}{taken.stopped_words}{health}"


def _suppression(report: AttackReport, result: Suppression, style: CardStyle, name_length: int) -> list[str]:
    strike, hand = report.volley.strikes[0], result.volley_hand
    lines = attack_working.made_lines(report, strike, result.check, style)
    # Only the volley's ranks add damage, so the first hand's margin would mislead.
    lines += small_print(*working(result.check, Bonus.of(*strike.terms), style, margin=False))
    if hand:
        lines += [f"## {style.hand(result.volley, hand)}", f"The volley: {hand_line(hand)}"]
    for impact, exposure in zip(strike.impacts, result.exposures, strict=True):
        lines.append(_exposure(report, impact, exposure, hand.rank if hand else 0, name_length))
    damage = next((exposure.damage for exposure in result.exposures if exposure.damage), None)
    if damage and strike.line:
        plain = attack_working.line_words(strike, strike.line, damage)
        lines += small_print(
            f"{plain}, +{damage.per_rank} a rank over, up to {damage.cap}",
            *attack_working.extra_parts(strike),
        )
    return lines


def _volley_title(strikes: Sequence[Strike]) -> str:
    hits = sum(map(_did_hit, strikes))
    if not hits:
        return "All miss"
    title = f"{hits} of {len(strikes)} hit"
    is_harmful = any(taken.harm.dealt for taken in by_target(strikes))
    return f"{title} for {total_words(strikes)}" if is_harmful else title


def _labels(strikes: Sequence[Strike], name_length: int) -> list[str]:
    """Tell the attacks of a volley apart: by who made each, with what and at whom, where those differ."""
    by_several = len({strike.attacker for strike in strikes}) > 1
    with_several = any(strike.blow != strike.weapon for strike in strikes)
    at_several = len(by_target(strikes)) > 1
    labels = []
    for number, strike in enumerate(strikes, 1):
        names = [strike.attacker.name] if by_several else []
        if with_several:
            names.append(strike.blow)
        label = ", ".join(short(name, name_length) for name in names if name) or f"Attack {number}"
        if at_several and len(strike.impacts) == 1:
            label += f" → {short(strike.impacts[0].target.name, name_length)}"
        labels.append(label)
    return labels


def _volley(report: AttackReport, style: CardStyle) -> Iterator[list[str]]:
    """Lay out several attacks: in full, then with a line each, then with their hands only named."""
    strikes, longest = report.volley.strikes, _NAME_LENGTHS[0]
    hurt = [taken for taken in by_target(strikes) if taken.harm.dealt]
    labelled = list(zip(_labels(strikes, longest), strikes, strict=True))
    effects = [taken.line(longest) for taken in hurt]
    if len(strikes) <= _MOST_IN_FULL and all(isinstance(strike.result, Attack) for strike in strikes):
        yield [
            line for label, strike in labelled for line in _in_full(report, label, strike, style)
        ] + effects
    needs, small = _shared(report)
    yield [_in_brief(report, label, strike, style) for label, strike in labelled] + needs + effects + small
    for length in _NAME_LENGTHS:
        # In a crowd, what it came to matters more than any one hand.
        labelled = list(zip(_labels(strikes, length), strikes, strict=True))
        each = [_in_brief(report, label, strike, None) for label, strike in labelled]
        yield needs + [taken.line(length) for taken in hurt] + each + small


def _outcome(report: AttackReport, strike: Strike) -> str:
    if any(impact.harm.dealt for impact in strike.impacts):
        words = f"**{sum(taken.amount for taken in taken_in(strike))}**"
    elif not _did_hit(strike):
        words = "miss"
    else:
        words = "no damage" if isinstance(strike.result, Shot) else "hit"
    return f"{words}, weapon broken" if report.broke(strike) else words


def _in_full(report: AttackReport, label: str, strike: Strike, style: CardStyle) -> list[str]:
    attack = strike.result
    assert isinstance(attack, Attack)
    check, against = attack.check, ""
    if not check.cards:
        return [_in_brief(report, label, strike, None)]
    if check.hand and attack_working.shows_need(report, strike):
        against = f" against {attack_working.need_of(strike, check)}"
    parts = [
        *attack_working.test_parts(report, strike, check, style),
        *attack_working.damage_parts(report, strike, attack),
    ]
    return [
        f"### {style.hand(check.cards, check.hand)}",
        f"{label}: {made_words(check)}{against}, {_outcome(report, strike)}",
        *small_print(*parts),
    ]


def _in_brief(report: AttackReport, label: str, strike: Strike, style: CardStyle | None) -> str:
    result = strike.result
    if isinstance(result, Shot):
        return f"{label}: {dice_shot.in_brief(result)}, {_outcome(report, strike)}"
    if not result.check.cards:
        return f"{label}: {attack_working.ALWAYS_HITS}, {_outcome(report, strike)}"
    how = hand_words(result.check)
    if style:
        how = f"{style.hand(result.check.cards, result.check.hand)} {how}"
    if isinstance(result, Suppression) and result.volley_hand:
        how += f", then {result.volley_hand.name}"
    elif isinstance(result, Attack) and result.bullets > 1:
        how += f", {result.bullets} bullets"
    return f"{label}: {how}, {_outcome(report, strike)}"


def _shared(report: AttackReport) -> tuple[list[str], list[str]]:
    """Return what the attacks needed, and their working, with each different one said once."""
    strikes = report.volley.strikes
    at_several = len(by_target(strikes)) > 1
    needs: list[str] = []
    parts: list[str] = []
    for strike in strikes:
        if isinstance(strike.result, Shot) or not strike.result.check.cards:
            continue
        if attack_working.shows_need(report, strike):
            need = attack_working.need_of(strike, strike.result.check)
            if at_several and not strike.mode.is_area:
                need += f" for {short(strike.impacts[0].target.name, 24)}"
            needs.append(need)
        parts += [
            attack_working.modifier_words(strike, strike.result.check),
            *map(attack_working.armour_words, strike.impacts),
        ]
        if strike.line:
            parts += [str(strike.line), *attack_working.extra_parts(strike)]
    needs, parts = list(dict.fromkeys(needs)), list(dict.fromkeys(filter(None, parts)))
    needed = [f"Needed {'; '.join(needs)}"] if 0 < len(needs) <= _MOST_IN_FULL else []
    return needed, small_print(*parts[: 2 * _MOST_IN_FULL])
