"""Weapon sheets of both kinds, a weapon being built, and the armoury's list."""

from collections.abc import Sequence
from itertools import groupby

from bot.game.weapons.armoury import Equipped, Given, Got, Removed, Repaired, WeaponEvent, WeaponView
from bot.game.weapons.suggestions import weapon_words
from bot.rules.cards import JACK, value_letter
from bot.rules.forge import Build, Stat, keyword_of
from bot.rules.house import Ammunition, Doubling
from bot.rules.weapons import D20Design, Weapon
from bot.store.weapons import OwnedWeapon
from bot.ui.card_style import CardStyle
from bot.ui.fights.dice_shot import KEYWORD_RULES
from bot.ui.people import weapon_of
from bot.ui.reply import BLUE, RED, Reply, embed, paged
from bot.ui.results import said, sentence_of, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import clip, count, fit, safe, signed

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
    lines += ["⚠️ It can never hit: no d6 rolls that high."] if build.never_hits else []
    lines += ["⚠️ It always breaks: no d6 rolls that high."] if build.always_breaks else []
    return lines


def full_attack_words(weapon: Weapon) -> list[str]:
    """Such as "Claw +8/+8 (1d4+2 20/x2)", for each different attack."""
    words = []
    for (name, line, note), blows in groupby(
        weapon.blows, lambda blow: (blow.name, blow.design.line, blow.design.note)
    ):
        bonuses = "/".join(signed(blow.design.to_hit) for blow in blows)
        effect = ", ".join(map(str, filter(None, (line, note)))) or "no damage"
        words.append(f"{name} {bonuses} ({effect})")
    return words


def _traits(design: D20Design) -> list[str]:
    traits = {
        f"{signed(design.to_hit)} to hit{' in all' * design.printed}": design.to_hit or design.printed,
        "bursts and suppresses": design.burst,
        "blasts": design.blast,
        "melee" if design.printed or not design.line else "melee, adds Strength": design.melee,
        "thrown": design.thrown,
        "nonlethal": design.nonlethal,
        "ignores damage reduction": design.ignores_dr,
    }
    return [words for words, has in traits.items() if has]


def _shots_line(weapon: Weapon, shots: int, thrown: bool, style: CardStyle) -> str:
    left = max(shots - weapon.spent, 0)
    line = f"**{left:,}** left" if thrown else f"**{left:,}** of {count(shots, 'shot')} left"
    return line + (" (not counted at this table)" if style.house.ammunition is Ammunition.FREE else "")


def _d20_lines(view: WeaponView, design: D20Design, style: CardStyle) -> list[str]:
    weapon = view.weapon
    lines = [" · ".join([f"**{design.line or 'No damage'}**", *_traits(design)])]
    lines += [f"In these hands: {view.line}"] if view.line != design.line else []
    lines += [_shots_line(weapon, design.shots, design.thrown, style)] if design.shots else []
    lines += [f"On a hit: {safe(design.note)}"] if design.note else []
    if weapon.blows:
        lines.append(f"Full attack: {safe(clip(' and '.join(full_attack_words(weapon)), 1000))}")
    for damage in view.ladder:
        capped = damage.total == damage.cap
        lines.append(f"{count(damage.over, 'rank')} over: **{damage.total}**{' (the cap)' if capped else ''}")
    before = style.house.natural_20 is Doubling.BEFORE_CAP
    lines += ["A natural 20 doubles it" + (", up to the cap" if before else "")] if view.ladder else []
    if design.reliability:
        cards = "ace" if design.reliability == 1 else f"A to {value_letter(design.reliability)}"
        lines.append(f"Malfunctions if the first card is a black {cards}, or the big joker")
    else:
        lines.append("Never malfunctions")
    lines += ["-# Its figures are totals: no attack bonus or Strength is added."] if design.printed else []
    return lines


@shows(WeaponView)
def sheet(view: WeaponView, style: CardStyle) -> Reply:
    weapon, design = view.weapon, view.weapon.design
    if isinstance(design, Build):
        lines = [style.cards(design.slots.values()), *build_lines(design, style)]
    else:
        lines = _d20_lines(view, design, style)
    lines += (["**Broken** until `/weapon repair`"] if weapon.broken else []) + (
        [safe(view.note)] if view.note else []
    )
    lines += [f"⚠️ {safe(remark)}" for remark in view.remarks]
    author = view.holder and view.holder + (" · equipped" if view.equipped else "")
    made = embed(weapon.name, fit([lines]), author=author, colour=RED if weapon.broken else BLUE)
    return Reply([made], private=view.private)


def weapons(found: Sequence[OwnedWeapon], page: int) -> Reply:
    def line(one: OwnedWeapon) -> str:
        holder = safe(one.holder.name) + (" (equipped)" if one.equipped else "")
        return f"**{safe(one.name)}** · {holder} · {weapon_words(one.weapon)}"

    return paged(
        "Weapons", found, line, Tap.WEAPONS, page, "None yet. Try `/weapon equip` or `/weapon draw`."
    )


_DEEDS: dict[type, str] = {Got: "got", Equipped: "equipped", Repaired: "repaired", Removed: "removed"}


def whose(event: WeaponEvent) -> str:
    is_own = (event.credit.who, event.credit.user_id) == (event.holder.name, event.holder.user_id)
    return "" if is_own else f"{event.holder}'s "


@tells(*_DEEDS)
def _handled(event: WeaponEvent) -> str:
    return (
        f"{event.credit.marked} {_DEEDS[type(event)]} {whose(event)}{weapon_of(event.holder, event.weapon)}."
    )


@shows(Equipped, Given)
def with_remarks(event: WeaponEvent, style: CardStyle) -> Reply:
    return said("\n".join([sentence_of(event), *(f"⚠️ {remark}" for remark in event.remarks)]))


@tells(Given)
def _given(event: Given) -> str:
    giver, weapon = event.giver, weapon_of(event.giver or event.holder, event.weapon)
    renamed = f" It is now called {weapon_of(event.holder, event.new_name)}." * (
        event.new_name != event.weapon
    )
    if giver is None:
        return f"{event.credit.marked} made a new {weapon} for {event.holder}.{renamed}"
    from_whom = "" if giver.name == event.credit.who else f"{giver}'s "
    return f"{event.credit.marked} gave {from_whom}{weapon} to {event.holder}.{renamed}"
