"""Attacks, blasts and suppression, by one shooter or by a group."""

from collections import Counter
from dataclasses import replace

from bot.game.core.roster import Wound
from bot.game.fights.attacks import Gunfire, Strike
from bot.rules.attacks import Attack, Exposure, Suppression
from bot.rules.damage import Damage, DamageLine
from bot.rules.fights.fight import Mode
from bot.rules.hands import RANK_NAMES
from bot.rules.house import Doubling
from bot.rules.shooting import Shot
from bot.ui.cards.checks import colour_of, hand_words, made_words, margin_words, need_words, test_lines
from bot.ui.fights import shots
from bot.ui.look import Look, hand_line
from bot.ui.people import weapon_of
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.results import shows, tells
from bot.ui.text import count, fit, safe, short, signed

_NAME_LENGTHS = (50, 24, 12)


@shows(Gunfire)
def gunfire(report: Gunfire, look: Look) -> Reply:
    first = report.strikes[0]
    names = list(dict.fromkeys(wound.name for one in report.strikes for wound in one.wounds if wound.name))
    aimed_at = f" → {names[0] if len(names) == 1 else count(len(names), 'target')}" if names else ""
    author = f"{report.credit} · {first.weapon}{aimed_at}"
    result, colour = first.result, GREEN if report.total else RED
    if len(report.strikes) > 1:
        hits = sum(any(wound.amount for wound in one.wounds) for one in report.strikes)
        title = f"{hits} of {len(report.strikes)} hit for {report.total} damage" if hits else "All miss"
        layouts = [(True, 50), *((False, n) for n in _NAME_LENGTHS)]
        versions = (_group(report, look, *layout) for layout in layouts)
    elif isinstance(result, Shot):
        title, versions = (
            shots.title(result),
            (shots.lines(replace(first, stopped=False), result, n) for n in _NAME_LENGTHS),
        )
    elif isinstance(result, Suppression):
        title = _suppression_title(result)
        versions = (_suppression(first, result, look, n) for n in _NAME_LENGTHS)
    else:
        title, colour = _attack_title(first, result), colour_of(result.check)
        versions = (_attack(first, result, look, n) for n in _NAME_LENGTHS)
    late = [f"*{mark}*" for mark in _marks(first)]
    if len(report.strikes) == 1 and first.stopped:
        pending = [f"**{safe(first.weapon)} breaks when revealed**"]
        late += pending if report.pending else [] if report.too_late else shots.stopped_lines(first)
    if report.total and (report.too_late or report.outside_fight):
        why = "Revealed after its turn" if report.too_late else "Outside a fight"
        late += [f"*{why}, so no hit points changed. `/hp` applies the damage.*"]
    return Reply(
        [embed(title, fit(lines + late for lines in versions), author=author, colour=colour)], revealable=True
    )


def _attack_title(strike: Strike, attack: Attack) -> str:
    blast, check = strike.mode is Mode.BLAST, attack.check
    if check.success:
        each = " each" if len(strike.wounds) > 1 else ""
        return f"{'Blast' if blast else 'Hit'} for {attack.total} damage{each}"
    why = (
        f": {check.malfunction} malfunction"
        if check.malfunction
        else (": natural 1" if check.natural else "")
    )
    return ("Blast fails" if blast else "Miss") + why


def _line_words(strike: Strike, line: DamageLine, damage: Damage) -> str:
    flat = f" {signed(line.bonus)[0]} {abs(line.bonus)}" if line.bonus else ""
    strength = f" (Strength {signed(strike.strength)} included)" if strike.strength else ""
    floor = ", at least" if damage.raised_to_one else " ="
    return f"{line}{strength}, dice at half: {line.dice} × {damage.half_die}{flat}{floor} {damage.plain}"


def _sum_words(damage: Damage) -> str:
    words = str(damage.plain)
    if damage.over:
        words += f" + {count(damage.over, 'rank')} × {damage.per_rank} = {damage.uncapped}"
    if damage.doubled is Doubling.BEFORE_CAP:
        words += f", doubled to {2 * damage.uncapped}"
        return words + (f", capped at {damage.cap}" if damage.total < 2 * damage.uncapped else "")
    words += f", capped at {damage.cap}" if damage.cap < damage.uncapped else ""
    return words + (f", doubled to {damage.total}" if damage.doubled else "")


def _attack(strike: Strike, attack: Attack, look: Look, name_length: int) -> list[str]:
    lines = test_lines(attack.check, strike.bonus, look, "DC" if strike.mode is Mode.BLAST else "AC")
    if (damage := attack.damage) and strike.line:
        lines.append(_line_words(strike, strike.line, damage))
        if damage.over or damage.doubled:
            lines.append(_sum_words(damage))
        if attack.burst:
            first = attack.check.cards[0].name
            lines.append(
                f"Burst, {first} first: {damage.total} × {count(attack.bullets, 'bullet')} = {attack.total}"
            )
        if strike.mode is Mode.BLAST:
            lines += [shots.wound_line(wound, name_length) for wound in strike.wounds]
        else:
            lines += [
                f"**{safe(wound.name)}** is now {wound.health}" for wound in strike.wounds if wound.health
            ]
    return lines


def _suppression_title(result: Suppression) -> str:
    if not result.check.success:
        return "Suppression fails" + (
            f": {result.check.malfunction} malfunction" if result.check.malfunction else ""
        )
    hit = sum(one.damage is not None for one in result.exposures)
    return f"Suppression hits {hit} of {len(result.exposures)}"


def _exposure(wound: Wound, exposure: Exposure, rank: int, name_length: int) -> str:
    who = f"**{short(wound.name, name_length)}** (AC {exposure.ac})"
    if exposure.damage is None:
        return f"{who}: {margin_words(rank, exposure.needed) + ', ' if rank else ''}no damage"
    return f"{who}: {margin_words(rank, exposure.needed)}, {wound.amount} damage{shots.health_words(wound)}"


def _suppression(strike: Strike, result: Suppression, look: Look, name_length: int) -> list[str]:
    lines, hand = test_lines(result.check, strike.bonus, look), result.volley_hand
    if hand:
        lines += ["", f"The volley: {look.cards(result.volley)}", hand_line(hand)]
    damage = next((one.damage for one in result.exposures if one.damage), None)
    if damage and strike.line:
        lines.append(
            f"{_line_words(strike, strike.line, damage)}, +{damage.per_rank} a rank over, up to {damage.cap}"
        )
    targets = zip(strike.wounds, result.exposures, strict=True)
    lines += [_exposure(wound, one, hand.rank if hand else 0, name_length) for wound, one in targets]
    return lines


def _group(report: Gunfire, look: Look, with_cards: bool, name_length: int) -> list[str]:
    spread = len({wound.name for one in report.strikes for wound in one.wounds}) > 1
    lines = []
    for one in report.strikes:
        result, total = one.result, sum(wound.amount for wound in one.wounds)
        if isinstance(result, Shot):
            how = f"rolled {shots.dice_words(result.salvo.dice)}"
        else:
            how = hand_words(result.check)
            how = f"{look.cards(result.check.cards)} {how}" if with_cards else how
        if isinstance(result, Suppression) and result.volley_hand:
            how += f", then {result.volley_hand.name}"
        elif isinstance(result, Attack) and result.bullets > 1:
            how += f", {result.bullets} bullets"
        at = f" → {short(one.wounds[0].name, name_length)}" if spread and len(one.wounds) == 1 else ""
        harm = f"**{total}**" if total else "miss"
        lines.append(
            f"{short(one.who, name_length)}{at}: {how}, {harm}{', weapon broken' if one.stopped else ''}"
        )

    taken: Counter[str] = Counter()
    latest: dict[str, Wound] = {}
    for wound in (wound for one in report.strikes for wound in one.wounds):
        taken[wound.name] += wound.amount
        latest[wound.name] = wound
    totals = [
        shots.wound_line(Wound(name, taken[name], None, last.health), name_length)
        for name, last in latest.items()
    ]
    first = report.strikes[0]
    if isinstance(first.result, Attack) and not spread:
        totals.insert(
            0, f"Needed {need_words(first.result.check, 'DC' if first.mode is Mode.BLAST else 'AC')}"
        )
    # In a crowd, what it came to matters more than any one hand.
    return lines + totals if with_cards else totals + lines


_BEYOND = {Mode.BURST: "fire bursts", Mode.BLAST: "blast", Mode.SUPPRESS: "suppress"}
_VERBS = {Mode.BURST: "fired a burst with", Mode.BLAST: "blasted with", Mode.SUPPRESS: "suppressed with"}


def _marks(strike: Strike) -> list[str]:
    beyond = (
        [f"Beyond what the weapon does: it is not made to {_BEYOND[strike.mode]}"]
        if strike.beyond_weapon
        else []
    )
    return ["Made out of turn"] * strike.out_of_turn + beyond


def _how_words(strike: Strike) -> str:
    result = strike.result
    if isinstance(result, Shot):
        return "rolled " + " ".join(str(die.face) for die in result.salvo.dice)
    check, is_area = result.check, strike.mode in (Mode.BLAST, Mode.SUPPRESS)
    verdict = ("passed" if check.success else "failed") if is_area else "hit" if check.success else "missed"
    against = f"{'DC' if is_area else 'AC'} {check.dc}"
    words = f"at {signed(check.modifier)} against {against}: {made_words(check)}, {verdict}"
    if isinstance(result, Suppression) and result.volley_hand:
        words += f"; the volley was {RANK_NAMES[result.volley_hand.rank]}"
    return words


def _strike_words(strike: Strike, attacker: str) -> str:
    harm = [
        f"{wound.amount or 'no'} damage{f' to {wound.who}' if wound.name else ''}"
        + ", who went down" * wound.felled
        for wound in strike.wounds
    ]
    if not harm and isinstance(strike.result, Attack):
        harm = [f"{strike.result.total} damage"]
    deed = f"{_VERBS.get(strike.mode, 'attacked with')} {weapon_of(strike.attacker, strike.weapon)}"
    broke = " The weapon broke." if strike.stopped else ""
    deed += ", out of turn" * strike.out_of_turn
    return f"{attacker} {deed} ({_how_words(strike)}): {', '.join(harm)}.{broke}"


@tells(Gunfire)
def _told(report: Gunfire) -> str:
    first, *others = report.strikes
    words = [_strike_words(first, replace(report.credit, who=first.who).marked)]
    return " ".join([*words, *(_strike_words(one, str(one.attacker)) for one in others)])
