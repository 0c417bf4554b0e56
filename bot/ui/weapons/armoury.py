"""Weapon sheets of both kinds, a weapon being built, and the armoury's list."""

from collections.abc import Sequence

from bot.game.weapons.armoury import Equipped, Given, Got, Removed, Repaired, WeaponEvent, WeaponView
from bot.game.weapons.suggestions import weapon_words
from bot.rules.cards import JACK, value_letter
from bot.rules.forge import Build, Stat
from bot.rules.house import Doubling
from bot.rules.weapons import D20Design
from bot.store.weapons import OwnedWeapon
from bot.ui.fights.shots import KEYWORD_RULES
from bot.ui.look import Look
from bot.ui.pages import paged
from bot.ui.people import weapon_of
from bot.ui.reply import BLUE, RED, Reply, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count, safe, signed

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


def build_lines(build: Build, look: Look) -> list[str]:
    lines = []
    for stat in Stat:
        unit, card = _UNITS.get(stat, ""), build.slots.get(stat)
        why = f"basic {build.basic[stat]}{unit} ({_basic_reason(stat, build.counted[stat])})"
        if card:
            why += f", {'replaced by' if card.value < JACK else 'keyword from'} {look.cards([card])}"
        lines.append(f"**{stat.title()} {build.final[stat]}{unit}** · {why}")
    lines += [f"**{keyword}:** {KEYWORD_RULES[keyword]}" for keyword in build.keywords]
    lines += ["⚠️ It can never hit: no d6 rolls that high."] if build.never_hits else []
    lines += ["⚠️ It always breaks: no d6 rolls that high."] if build.always_breaks else []
    return lines


def _d20_lines(view: WeaponView, design: D20Design, look: Look) -> list[str]:
    traits = ([f"{signed(design.to_hit)} to hit"] if design.to_hit else []) + (
        ["bursts and suppresses"] if design.burst else []
    )
    traits += (["blasts"] if design.blast else []) + (["melee, adds Strength"] if design.melee else [])
    lines = [" · ".join([f"**{design.line or 'No damage'}**", *traits])]
    lines += [f"In these hands: {view.line}"] if view.line != design.line else []
    for damage in view.ladder:
        capped = damage.total == damage.cap
        lines.append(f"{count(damage.over, 'rank')} over: **{damage.total}**{' (the cap)' if capped else ''}")
    before = look.house.natural_20 is Doubling.BEFORE_CAP
    lines.append("A natural 20 doubles it" + (", up to the cap" if before else ""))
    if design.reliability:
        cards = "ace" if design.reliability == 1 else f"A to {value_letter(design.reliability)}"
        lines.append(f"Malfunctions if the first card is a black {cards}, or the big joker")
    else:
        lines.append("Never malfunctions")
    return lines


@shows(WeaponView)
def sheet(view: WeaponView, look: Look) -> Reply:
    weapon, design = view.weapon, view.weapon.design
    if isinstance(design, Build):
        lines = [look.cards(design.slots.values()), *build_lines(design, look)]
    else:
        lines = _d20_lines(view, design, look)
    lines += (["**Broken** until `/weapon repair`"] if weapon.broken else []) + (
        [safe(view.note)] if view.note else []
    )
    author = view.holder and view.holder + (" · equipped" if view.equipped else "")
    return Reply([embed(weapon.name, "\n".join(lines), author=author, colour=RED if weapon.broken else BLUE)])


def weapons(found: Sequence[OwnedWeapon], page: int) -> Reply:
    def line(one: OwnedWeapon) -> str:
        holder = safe(one.holder.name) + (" (equipped)" if one.equipped else "")
        return f"**{safe(one.name)}** · {holder} · {weapon_words(one.weapon)}"

    return paged(
        "Weapons", found, line, Tap.WEAPONS, page, "None yet. Try `/weapon equip` or `/weapon draw`."
    )


_DEEDS: dict[type, str] = {Got: "got", Equipped: "equipped", Repaired: "repaired", Removed: "removed"}


@tells(*_DEEDS)
def _handled(event: WeaponEvent) -> str:
    is_own = (event.credit.who, event.credit.user_id) == (event.holder.name, event.holder.user_id)
    whose = "" if is_own else f"{event.holder}'s "
    return f"{event.credit.marked} {_DEEDS[type(event)]} {whose}{weapon_of(event.holder, event.weapon)}."


@tells(Given)
def _given(event: Given) -> str:
    giver, weapon = event.giver, weapon_of(event.giver or event.holder, event.weapon)
    renamed = f" It is now called {weapon_of(event.holder, event.new_name)}." * (
        event.new_name != event.weapon
    )
    if giver is None:
        return f"{event.credit.marked} made a new {weapon} for {event.holder}.{renamed}"
    whose = "" if giver.name == event.credit.who else f"{giver}'s "
    return f"{event.credit.marked} gave {whose}{weapon} to {event.holder}.{renamed}"
