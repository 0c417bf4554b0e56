"""Attacks, blasts and suppression, by one shooter or by a group."""

from collections import Counter

from bot.play.checks import hand_words
from bot.play.roster import Wound
from bot.play.strikes import Gunfire, Strike
from bot.rules.attacks import Attack, Exposure, Suppression
from bot.rules.damage import Damage, DamageLine
from bot.rules.fight import Mode
from bot.rules.house import Doubling
from bot.rules.shooting import Shot
from bot.ui import shots
from bot.ui.checks import colour_of, margin_words, need_words, test_lines
from bot.ui.look import Look, hand_line
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.text import count, fit, safe, short, signed

_NAME_LENGTHS = (50, 24, 12)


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
        title, versions = shots.title(result), (shots.lines(first, result, n) for n in _NAME_LENGTHS)
    elif isinstance(result, Suppression):
        title = _suppression_title(result)
        versions = (_suppression(first, result, look, n) for n in _NAME_LENGTHS)
    else:
        title, colour = _attack_title(first, result), colour_of(result.check)
        versions = (_attack(first, result, look, n) for n in _NAME_LENGTHS)
    late = []
    if report.total and (report.too_late or report.outside_fight):
        why = "Revealed after its turn" if report.too_late else "Outside a fight"
        late = [f"*{why}, so no hit points changed. `/hp` applies the damage.*"]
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
    return lines + shots.stopped_lines(strike)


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
    return lines + shots.stopped_lines(strike)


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
