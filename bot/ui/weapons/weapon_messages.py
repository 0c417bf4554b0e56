"""A weapon's sheet, the list of weapons, and what was done to one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.game.core.events import theirs
from bot.game.weapons.armoury import (
    NpcWeaponEdited,
    WeaponEdited,
    WeaponEquipped,
    WeaponEvent,
    WeaponGained,
    WeaponGiven,
    WeaponRemoved,
    WeaponRepaired,
    WeaponView,
)
from bot.game.weapons.weapon_suggestions import damage_words, weapon_words
from bot.rules.cards import JACK, value_letter
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.effects import MELEE, RANGED
from bot.rules.fights.aim import Swing, extras_for, full_attack, line_for, modifier_of
from bot.rules.fights.ammunition import is_thrown
from bot.rules.forge import Build, Stat, keyword_of
from bot.rules.house import Ammunition, Doubling
from bot.rules.printed_attacks import as_totals
from bot.rules.weapons import FLAGS, D20Design, Weapon, flags_of
from bot.store.weapon_rows import OwnedWeapon
from bot.ui.card_style import CardStyle
from bot.ui.fights.dice_shot import KEYWORD_RULES
from bot.ui.people import weapon_of
from bot.ui.reply import BLUE, RED, Reply, Row, button, embed, paged
from bot.ui.results import said, sentence_of, shows, tells
from bot.ui.taps import Tap, WeaponTap
from bot.ui.text import clip, count, fit, safe, safe_prose, sentence, signed

_UNITS = {Stat.RANGE: "″", Stat.RADIUS: "″", Stat.HIT: "+", Stat.RELIABILITY: "+"}


def _basic_reason(stat: Stat, n: int) -> str:
    return {
        Stat.ATTACKS: f"{count(n, 'card')} of one suit",
        Stat.DAMAGE: f"1 + {count(n, 'spade')}",
        Stat.RANGE: f"2 + 2 × {count(n, 'suit')}",
        Stat.HIT: f"5 − {count(n, 'club')}" + (", at least 1" if n > 4 else ""),
        Stat.RADIUS: count(n, "diamond"),
        Stat.RELIABILITY: f"5 − {count(n, 'heart')}" + (", at least 1" if n > 4 else ""),
    }[stat]


def build_lines(build: Build, style: CardStyle) -> list[str]:
    lines = []
    for stat in Stat:
        unit, card = _UNITS.get(stat, ""), build.slots.get(stat)
        why = f"basic {build.basic[stat]}{unit} ({_basic_reason(stat, build.counted[stat])})"
        if card:
            face = "keyword from" if keyword_of(card) in build.keywords else "no keyword from"
            why += f", {'replaced by' if card.value < JACK else face} {style.cards([card])}"
        lines.append(f"**{stat.title()} {build.final[stat]}{unit}** · {why}")
    lines += [f"**{keyword}:** {KEYWORD_RULES[keyword]}" for keyword in build.keywords]
    if build.never_hits:
        lines.append("⚠️ It can never hit: no d6 rolls that high.")
    if build.always_breaks:
        lines.append("⚠️ It always breaks: no d6 rolls that high.")
    return lines


def full_attack_words(sheet: Sheet, weapon: Weapon) -> list[str]:
    """Describe each different attack that a weapon draws for this sheet, as in "Claw +8/+8 (1d4+2 20/x2)"."""

    def effect(swing: Swing) -> tuple[str, str]:
        design = replace(swing.design, line=line_for(sheet, swing.design)[0])
        return swing.name, ", ".join(filter(None, (damage_words(design), design.note)))

    words = []
    for (name, does), swings in groupby(full_attack(sheet, weapon), effect):
        bonuses = "/".join(signed(net_modifier(modifier_of(sheet, swing))) for swing in swings)
        words.append(f"{name} {bonuses} ({does})")
    return words


def _reach(design: D20Design) -> str:
    return MELEE if design.melee else RANGED


def _reach_rows(weapon: Weapon) -> list[Row]:
    """Return the button that makes a player's d20 weapon melee if it is ranged, or the other way."""
    design = weapon.design
    if weapon.id is None or not isinstance(design, D20Design):
        return []
    label = f"Make it {RANGED if design.melee else MELEE}"
    return [[button(label, WeaponTap.REACH.id(weapon.id, int(not design.melee)))]]


def _endless_words(weapon: Weapon, style: CardStyle) -> list[str]:
    """Return a line for a ranged weapon that never runs out at a table that counts shots."""
    design = weapon.design
    if style.house.ammunition is Ammunition.FREE or not isinstance(design, D20Design):
        return []
    if design.melee or design.shots:
        return []
    return ["It has no count of shots, so it never runs out. /weapon edit shots:6 gives it one."]


def _traits(design: D20Design) -> list[str]:
    traits = []
    if (design.to_hit or design.printed) and not design.always_hits:
        traits.append(f"{signed(design.to_hit)} to hit{' in all' if design.printed else ''}")
    adds_strength = design.adds_strength and not design.printed
    traits.append(f"{_reach(design)}{', adds Strength' if adds_strength else ''}")
    return traits + [flag.in_full for flag in flags_of(design)]


def _shots_line(weapon: Weapon, shots: int, style: CardStyle) -> str:
    left = f"**{weapon.shots_in_it:,}**"
    line = f"{left} left" if is_thrown(weapon) else f"{left} of {count(shots, 'shot')} left"
    return line + (" (not counted at this table)" if style.house.ammunition is Ammunition.FREE else "")


def _d20_lines(view: WeaponView, design: D20Design, style: CardStyle) -> list[str]:
    weapon = view.weapon
    lines = [" · ".join([f"**{safe(sentence(damage_words(design)))}**", *_traits(design)])]
    if view.line != design.line:
        lines.append(f"In these hands: {view.line}")
    if design.shots:
        lines.append(_shots_line(weapon, design.shots, style))
    if design.note:
        lines.append(f"On a hit: {safe(design.note)}")
    swings = full_attack(view.sheet, weapon)
    if len(swings) > 1:
        lines.append(f"Full attack: {safe(clip(' and '.join(full_attack_words(view.sheet, weapon)), 1000))}")
    elif not design.always_hits:
        lines.append(f"Attacks at **{signed(net_modifier(modifier_of(view.sheet, swings[0])))}**")
    for damage in view.ladder:
        capped = damage.total == damage.cap
        lines.append(f"{count(damage.over, 'rank')} over: **{damage.total}**{' (the cap)' if capped else ''}")
    before = style.house.natural_20 is Doubling.BEFORE_CAP
    if view.ladder:
        lines.append("A natural 20 doubles it" + (", up to the cap" if before else ""))
    if extras := extras_for(view.sheet, design):
        added = " and ".join(
            safe(str(replace(extra.dice, dice=0, sides=0, flat=extra.dice.total))) for extra in extras
        )
        lines.append(f"Extra dice then add {added}")
    if design.reliability:
        cards = "ace" if design.reliability == 1 else f"A to {value_letter(design.reliability)}"
        lines.append(f"Malfunctions if the first card is a black {cards}, or the big joker")
    else:
        lines.append("Never malfunctions")
    lines += map(safe_prose, _endless_words(weapon, style))
    if design.printed:
        lines.append("-# Its figures are totals, which move with base attack and scores.")
    return lines


@shows(WeaponView)
def weapon_sheet(view: WeaponView, style: CardStyle) -> Reply:
    weapon, design = view.weapon, as_totals(view.weapon, view.sheet).design
    if isinstance(design, Build):
        lines = [style.cards(design.slots.values()), *build_lines(design, style)]
    else:
        lines = _d20_lines(view, design, style)
    if weapon.broken:
        lines.append("**Broken** until `/weapon repair`")
    if view.note:
        lines.append(safe(view.note))
    lines += [f"⚠️ {safe(remark)}" for remark in view.remarks]
    author = view.holder and view.holder + (" · equipped" if view.equipped else "")
    made = embed(weapon.name, fit([lines]), author=author, colour=RED if weapon.broken else BLUE)
    return Reply([made], _reach_rows(weapon) if view.is_new else [], private=view.private)


def weapons(found: Sequence[tuple[OwnedWeapon, Sheet]], page: int) -> Reply:
    def line(entry: tuple[OwnedWeapon, Sheet]) -> str:
        owned, holders_sheet = entry
        holder = safe(owned.holder.name) + (" (equipped)" if owned.equipped else "")
        return (
            f"**{safe(owned.name)}** · {holder} · "
            f"{safe(clip(weapon_words(owned.weapon, holders_sheet), 150))}"
        )

    return paged(
        "Weapons", found, line, Tap.WEAPONS, page, "None yet. Try `/weapon equip` or `/weapon draw`."
    )


_DEEDS: dict[type, str] = {
    WeaponGained: "got",
    WeaponEquipped: "equipped",
    WeaponRemoved: "removed",
}


def whose(event: WeaponEvent) -> str:
    is_own = (event.credit.who, event.credit.user_id) == (event.holder.name, event.holder.user_id)
    return "" if is_own else f"{event.holder}'s "


@tells(*_DEEDS)
def _handled(event: WeaponEvent) -> str:
    return (
        f"{event.credit.marked} {_DEEDS[type(event)]} {whose(event)}{weapon_of(event.holder, event.weapon)}."
    )


@tells(WeaponRepaired)
def _repaired(event: WeaponRepaired) -> str:
    words = f"{event.credit.marked} repaired {whose(event)}{weapon_of(event.holder, event.weapon)}."
    return f"{words} That takes a turn's attack." if event.took_attack else words


@shows(WeaponEquipped, WeaponGiven, WeaponEdited, NpcWeaponEdited)
def with_remarks(event: WeaponEvent, style: CardStyle) -> Reply:
    lines, made = [sentence_of(event)], event.made
    if made and isinstance(made.design, D20Design):
        lines += [f"It is a {_reach(made.design)} weapon.", *_endless_words(made, style)]
    reply = said("\n".join([*lines, *(f"⚠️ {remark}" for remark in event.remarks)]))
    reply.rows = _reach_rows(made) if made else []
    return reply


@tells(WeaponGiven)
def _given(event: WeaponGiven) -> str:
    giver, weapon = event.giver, weapon_of(event.giver or event.holder, event.weapon)
    renamed = ""
    if event.new_name != event.weapon:
        renamed = f" It is now called {weapon_of(event.holder, event.new_name)}."
    if giver is None:
        return f"{event.credit.marked} made a new {weapon} for {event.holder}.{renamed}"
    from_whom = "" if giver.name == event.credit.who else f"{giver}'s "
    return f"{event.credit.marked} gave {from_whom}{weapon} to {event.holder}.{renamed}"


def _figures(weapon: Weapon, sheet: Sheet, user_id: int | None) -> dict[str, str]:
    figures = {"name": theirs(weapon.name, user_id, stand_in="a name")}
    design = as_totals(weapon, sheet).design
    if not isinstance(design, D20Design):
        return figures
    marks = {flag.word: getattr(design, flag.field) for flag in FLAGS}
    marks |= {"melee": design.melee, "figures are totals": design.printed}
    attacks = full_attack_words(sheet, weapon) if weapon.blows else []
    return figures | {
        "damage": damage_words(design),
        "to-hit": f"{design.to_hit:+}",
        "reliability": str(design.reliability or "none"),
        "shots": str(design.shots or "unlimited"),
        "shots left": str(weapon.shots_in_it) if design.shots else "unlimited",
        **{label: "yes" if mark else "no" for label, mark in marks.items()},
        "note": theirs(design.note or "", user_id, stand_in="a note") or "none",
        "full attack": theirs("; ".join(attacks), user_id, stand_in="several") or "none",
    }


@tells(WeaponEdited, NpcWeaponEdited)
def _edited(event: WeaponEdited) -> str:
    before = _figures(event.before, event.sheet, event.holder.user_id)
    after = _figures(event.after, event.sheet, event.holder.user_id)
    changed = [label for label in after if before[label] != after[label]]
    if "shots" in changed and all(figures["shots"] == figures["shots left"] for figures in (before, after)):
        changed.remove("shots left")
    if changed[:1] == ["name"] and "full attack" in changed and event.before.design == event.after.design:
        changed.remove("full attack")
    changes = "; ".join(f"{label} {before[label]} → {after[label]}" for label in changed)
    weapon = weapon_of(event.holder, event.weapon)
    return f"{event.credit.marked} changed {whose(event)}{weapon}: {changes or 'its later attacks'}."
