"""A creature's figures and weapons in words. Each bonus comes from the function that a draw calls."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.game.core.actors import bonus_on
from bot.rules.characters import ABILITIES, Counter, Sheet
from bot.rules.checks import needed_rank, net_modifier
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.effects import Clause, Does
from bot.rules.fights.aim import Swing, Target, extras_for, full_attack, line_for, modifier_of
from bot.rules.modifiers import initiative_terms, reduction, score_now
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.rules.skills import GRAPPLE
from bot.rules.terms import total_of
from bot.rules.weapons import D20Design, Weapon, flags_of
from bot.ui.card_style import CardStyle, rank_words
from bot.ui.cards.check_messages import draw_words
from bot.ui.text import count, short, signed

_SHORT_SAVES = {"Fortitude": "Fort", "Reflex": "Ref", "Will": "Will"}
_BEFORE_THE_BRACKET = ("touch", "always_hits")  # where a book prints these flags


def score_words(score: int | None) -> str:
    return "—" if score is None else str(score)


def count_words(counter: Counter) -> str:
    """Return a counter's count, as in "3" or "3/5"."""
    most = "" if counter.most is None else f"/{counter.most:,}"
    return f"{counter.count:,}{most}".replace("-", "−")


def dr_words(sheet: Sheet) -> str:
    return f"{sheet.dr}/{sheet.dr_passed_by}" if sheet.dr and sheet.dr_passed_by else str(sheet.dr)


def armour_save_words(sheet: Sheet) -> str:
    return "none" if sheet.armour_save == NO_SAVE else f"{sheet.armour_save}+"


def check_bonus(sheet: Sheet, name: str) -> int:
    """Return the modifier that a check or save of this name would draw with."""
    return bonus_on(sheet, name, 0).total


def figure_lines(creature: Creature, style: CardStyle) -> list[str]:
    """Return the markup for all but a creature's weapons and lists. Each line fits a phone."""
    sheet = creature.sheet
    level = f"Level {sheet.level}"
    if sheet.base_attack:
        level += f" · base attack {signed(sheet.base_attack)}"
    health = [f"Hit points **{sheet.hp_left}/{sheet.full_hp}**".replace("-", "−")]
    if sheet.temporary_hp:
        health.append(f"{sheet.temporary_hp} temporary")
    if sheet.nonlethal:
        health.append(f"{sheet.nonlethal} nonlethal")
    if creature.state:
        health.append(creature.state)
    scores = [
        f"{name[:3]} {score_words(score_now(sheet, ability))} **{signed(check_bonus(sheet, name))}**"
        for ability, name in enumerate(ABILITIES)
    ]
    saves = [f"{label} **{signed(check_bonus(sheet, name))}**" for name, label in _SHORT_SAVES.items()]
    initiative = net_modifier(sheet.initiative_bonus, total_of(initiative_terms(sheet)))
    return [
        level,
        " · ".join(health),
        *_armour_lines(creature, style),
        f"Initiative **{signed(initiative)}** · {draw_words(initiative)}",
        f"Grapple **{signed(check_bonus(sheet, GRAPPLE))}**",
        " · ".join(saves),
        " · ".join(scores[:3]),
        " · ".join(scores[3:]),
    ]


def _armour_lines(creature: Creature, style: CardStyle) -> list[str]:
    sheet = creature.sheet
    caught = Condition("flat-footed", effect=(Clause(Does.FLAT_FOOTED),))
    unready = replace(creature, sheet=replace(sheet, conditions=(*sheet.conditions, caught)))
    usual = _acs(creature)
    if len(usual) == 1:
        remark = f"hit by {rank_words(needed_rank(usual[0], style.house.rounding))}"
    else:
        remark = "melee/ranged"
    ac, touch, flat_footed = (
        "/".join(map(str, acs)) for acs in (usual, _acs(creature, touch=True), _acs(unready))
    )
    lines = [f"AC **{ac}** · {remark}", f"Touch **{touch}** · flat-footed **{flat_footed}**"]
    if dr := reduction(sheet):
        lines.append(f"Damage reduction **{short(dr_words(sheet), 24) if dr == sheet.dr else dr}**")
    if sheet.armour_save != DEFAULT_SAVE:
        lines.append(f"Armour save **{armour_save_words(sheet)}**")
    return lines


def _acs(creature: Creature, *, touch: bool = False) -> list[int]:
    """Return the AC that an attack meets, or if they differ, those of a melee and a ranged one."""
    melee, _ = Target(creature).armour(melee=True, touch=touch)
    ranged, _ = Target(creature).armour(melee=False, touch=touch)
    return [melee] if melee == ranged else [melee, ranged]


def attack_words(sheet: Sheet, weapon: Weapon) -> str:
    """Describe in plain text a weapon's full attack in these hands, and its single one if that differs."""
    design = weapon.design
    broken = ", out of action" if weapon.broken else ""
    if not isinstance(design, D20Design):
        return f"{weapon.name}, built from cards{broken}"
    swings = full_attack(sheet, weapon)
    runs = [_run_words(sheet, list(run), weapon.spent) for _, run in groupby(swings, _likeness)]
    words = " and ".join(runs)
    if replace(design, iterates=True) != replace(swings[0].design, iterates=True):
        words += f"; alone, {_run_words(sheet, [Swing(weapon.name, design)], weapon.spent)}"
    return words + broken


def _likeness(swing: Swing) -> tuple[str, D20Design]:
    """Return a key that is equal for attacks that differ only in their bonus."""
    return swing.name, replace(swing.design, to_hit=0, iterates=True)


def _run_words(sheet: Sheet, swings: Sequence[Swing], spent: int) -> str:
    """Describe like attacks as a book does: "2 × Claw +8 melee (1d4)", or "Axe +8/+3 melee (1d8 20/x3)"."""
    name, design = swings[0].name, swings[0].design
    bonuses = [net_modifier(modifier_of(sheet, swing)) for swing in swings]
    line, extras = line_for(sheet, design)[0], extras_for(sheet, design)
    parts = []
    if line:
        dice = str(line).removesuffix(" 20/x2")
        parts.append(f"{dice} {design.damage_type}" if design.damage_type else dice)
    elif not (design.note or extras):
        parts.append("no damage")
    parts += [f"plus {extra.dice}" for extra in extras]
    parts += [flag.word for flag in flags_of(design) if flag.field not in _BEFORE_THE_BRACKET]
    if design.note:
        parts.append(design.note)
    if design.shots:
        left = f"{max(design.shots - spent, 0)} of " if spent else ""
        parts.append(left + count(design.shots, "shot"))
    if len(bonuses) > 1 and len(set(bonuses)) == 1:
        name, bonuses = f"{len(bonuses)} × {name}", bonuses[:1]
    reach = "melee" if design.melee else "ranged"
    if design.touch:
        reach += " touch"
    to_hit = "always hits," if design.always_hits else "/".join(map(signed, bonuses))
    return f"{name} {to_hit} {reach} ({', '.join(parts)})"
