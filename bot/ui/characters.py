"""Character sheets, and the lists of characters and saved NPCs."""

from collections.abc import Sequence

from bot.play.characters import SheetView
from bot.play.npcs import figures_words
from bot.rules.characters import ABILITIES, character_state
from bot.rules.checks import needed_rank
from bot.store.characters import Character
from bot.store.npcs import Npc
from bot.ui.checks import draw_words
from bot.ui.look import Look, rank_words
from bot.ui.pages import paged
from bot.ui.reply import Reply, embed
from bot.ui.taps import Tap
from bot.ui.text import fit, safe, short, signed


def _bonus(name: str, bonus: int) -> str:
    return f"{name} **{signed(bonus)}** · {draw_words(bonus)}"


def sheet(view: SheetView, look: Look) -> Reply:
    character, figures = view.character, view.character.sheet
    state = character_state(figures.hp_left)
    to_hit = rank_words(needed_rank(figures.armour_class, look.house.rounding))
    lines = [
        *([safe(view.note), ""] if view.note else []),
        f"Hit points **{figures.hp_left}/{figures.full_hp}**" + (f" · {state}" if state else ""),
        f"AC **{figures.armour_class}** · hit by {to_hit}",
        _bonus("Attack", figures.attack),
        _bonus("Initiative", figures.initiative_bonus),
        f"Weapon **{safe(view.equipped)}**" if view.equipped else "No weapon yet: `/weapon equip`",
        "",
        *(_bonus(f"{name} {figures.scores[i]},", figures.modifier(i)) for i, name in enumerate(ABILITIES)),
        "",
        *(_bonus(name, bonus) for name, bonus in figures.saves.items()),
        *([""] if figures.skills else []),
    ]
    text = fit(
        lines + [_bonus(short(name, n), bonus) for name, bonus in figures.skills.items()] for n in (30, 16)
    )
    return Reply([embed(character.name, text, author=f"Played by {character.owner_name}")])


def characters(found: Sequence[Character], page: int) -> Reply:
    def line(one: Character) -> str:
        figures = f"{one.sheet.hp_left}/{one.sheet.full_hp} HP, AC {one.sheet.armour_class}"
        return f"**{safe(one.name)}** · {safe(one.owner_name)}{' (in use)' if one.active else ''} · {figures}"

    return paged("Characters", found, line, Tap.CHARACTERS, page, "None yet. Try `/character create`.")


def npcs(found: Sequence[Npc], page: int) -> Reply:
    def line(npc: Npc) -> str:
        return f"**{safe(npc.name)}** · {safe(figures_words(npc))}"

    return paged("Saved NPCs", found, line, Tap.NPCS, page, "None yet. Try `/npc save`.")
