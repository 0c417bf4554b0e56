"""Character sheets, and the list of characters."""

from collections.abc import Sequence

from bot.game.creatures.characters import Chose, Deleted, Made, SheetView
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.checks import needed_rank
from bot.store.characters import Character
from bot.ui.cards.checks import draw_words
from bot.ui.look import Look, rank_words
from bot.ui.pages import paged
from bot.ui.reply import Reply, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import fit, safe, short, signed


def _bonus(name: str, bonus: int) -> str:
    return f"{name} **{signed(bonus)}** · {draw_words(bonus)}"


def _attack_lines(figures: Sheet) -> list[str]:
    melee, ranged = (figures.attack_bonus(melee=melee) for melee in (True, False))
    return (
        [_bonus("Attack", melee)] if melee == ranged else [_bonus("Melee", melee), _bonus("Ranged", ranged)]
    )


@shows(SheetView)
def sheet(view: SheetView, look: Look) -> Reply:
    character, figures = view.character, view.character.sheet
    state = figures.state
    to_hit = rank_words(needed_rank(figures.armour_class, look.house.rounding))
    lines = [
        *([safe(view.note), ""] if view.note else []),
        f"Hit points **{figures.hp_left}/{figures.full_hp}**" + (f" · {state}" if state else ""),
        f"AC **{figures.armour_class}** · hit by {to_hit}",
        *_attack_lines(figures),
        _bonus("Initiative", figures.initiative_bonus),
        f"Weapon **{safe(view.equipped)}**" if view.equipped else "No weapon yet: `/weapon equip`",
        "",
        *(_bonus(f"{name} {figures.scores[i]},", figures.modifier(i)) for i, name in enumerate(ABILITIES)),
        "",
        *(_bonus(name, bonus) for name, bonus in figures.saves.items()),
        *([""] if figures.skills else []),
    ]
    in_full = [_bonus(safe(name), bonus) for name, bonus in figures.skills.items()]
    brief = (
        [", ".join(f"{short(name, n)} {signed(bonus)}" for name, bonus in figures.skills.items())]
        for n in (50, 16)
    )
    text = fit(lines + skills for skills in (in_full, *brief))
    return Reply([embed(character.name, text, author=f"Played by {character.owner_name}")])


def characters(found: Sequence[Character], page: int) -> Reply:
    def line(one: Character) -> str:
        figures = f"{one.sheet.hp_left}/{one.sheet.full_hp} HP, AC {one.sheet.armour_class}"
        return f"**{safe(one.name)}** · {safe(one.owner_name)}{' (in use)' if one.active else ''} · {figures}"

    return paged("Characters", found, line, Tap.CHARACTERS, page, "None yet. Try `/character create`.")


def _scores_words(scores: Sequence[int | None]) -> str:
    return " ".join("—" if score is None else str(score) for score in scores)


@tells(Made)
def _made(event: Made) -> str:
    return f"{event.by} made {event.who}: {_scores_words(event.scores)}."


@tells(Chose)
def _chose(event: Chose) -> str:
    return f"{event.by} now plays {event.who}."


@tells(Deleted)
def _deleted(event: Deleted) -> str:
    return f"{event.by} deleted {event.who}."
