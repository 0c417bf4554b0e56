"""Two weapons side by side. A phone shows about 30 characters of a code block in an embed."""

from collections.abc import Sequence

from bot.game.weapons.comparing import ACS, SAVES, AcrossAcs, AcrossSaves, BuildComparison, D20Comparison
from bot.rules.odds import LONGEST_LIFE
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_figures import attack_words
from bot.ui.reply import Reply, embed
from bot.ui.results import shows
from bot.ui.text import clip, safe, signed

ONE_TARGET = "Radius and Bladed reach other units, and are not counted."
_SAME = 1e-9


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{100 * chance:.1f}%".replace("100.0", "100")


def save_words(save: int) -> str:
    return "no save" if save == NO_SAVE else f"a {save}+ save"


def block(lines: Sequence[str]) -> str:
    return "```\n" + "\n".join(line.rstrip() for line in lines) + "\n```"


def _verdict(sides: Sequence[AcrossAcs | AcrossSaves], defence: str, each: str) -> str:
    first, second = sides
    leads = [a - b for a, b in zip(first.averages, second.averages, strict=True)]
    ahead, behind = max(leads) > _SAME, min(leads) < -_SAME
    if ahead == behind:
        return f"Which deals more depends on the {defence}" if ahead else f"They deal the same damage {each}"
    return f"{first.weapon.name + ' (A)' if ahead else second.weapon.name + ' (B)'} deals more {each}"


def _damage(amount: float) -> str:
    return f"{amount:6.{2 if amount < 99 else 0}f}"


@shows(D20Comparison)
def _d20(found: D20Comparison, style: CardStyle) -> Reply:
    lines = [
        f"**{letter}:** {safe(clip(attack_words(found.sheet, side.weapon), 600))}"
        for letter, side in zip("AB", found.sides, strict=True)
    ]
    if found.bonus:
        lines.append(f"Each attack has a bonus of {signed(found.bonus)} besides.")
    rows = [f"{'':2}{'Hits':^13}{'Damage':^14}", f"AC{'A':>6}{'B':>7}{'A':>7}{'B':>7}"]
    for ac in ACS:
        a, b = (side.odds[ac] for side in found.sides)
        hits = f"{percent(a.any_hit):>6}{percent(b.any_hit):>7}"
        rows.append(f"{ac}{hits} {_damage(a.average_damage)} {_damage(b.average_damage)}")
    lines += [block(rows), *map(safe, found.remarks)]
    for side in found.sides:
        if side.odds[ACS[0]].runs_dry:
            lines.append(f"{safe(side.weapon.name)} runs out of shots part-way, which is counted.")
    lines.append(
        "-# For a whole full attack, each hand from a fresh deck: the chance of at least one hit, "
        "and the average damage with misses as 0."
    )
    verdict = _verdict(found.sides, "AC", "a turn")
    return Reply([embed(verdict, "\n".join(lines), author=f"In {found.actor}'s hands")], private=True)


@shows(BuildComparison)
def _built(found: BuildComparison, style: CardStyle) -> Reply:
    a, b = found.sides
    lines = [
        f"**{letter}:** {safe(side.weapon.name)} {style.cards(side.build.slots.values())}"
        for letter, side in zip("AB", found.sides, strict=True)
    ]
    rows = [("Damage a shot", "A", "B")]
    for save in SAVES:
        label = "No save" if save == NO_SAVE else f"Save {save}+"
        rows.append((label, f"{a.worths[save].average:.2f}", f"{b.worths[save].average:.2f}"))
    usual_a, usual_b = a.worths[DEFAULT_SAVE], b.worths[DEFAULT_SAVE]
    rows += [
        ("", "", ""),
        ("Breaks", percent(usual_a.breaks), percent(usual_b.breaks)),
        ("Shots in life", f"{usual_a.shots:.1f}", f"{usual_b.shots:.1f}"),
        (f"Life dmg, {DEFAULT_SAVE}+", f"{usual_a.lifetime:.1f}", f"{usual_b.lifetime:.1f}"),
        ("Range", f"{a.build.reach}″", f"{b.build.reach}″"),
        ("Radius", f"{a.build.spread}″", f"{b.build.spread}″"),
    ]
    lines.append(block([f"{label:13}{left:>7}{right:>7}" for label, left, right in rows]))
    lines.append(
        f"-# Exact averages against one target. {ONE_TARGET} "
        f"A life lasts until it breaks, or {LONGEST_LIFE} shots."
    )
    return Reply([embed(_verdict(found.sides, "save", "a shot"), "\n".join(lines))], private=True)
