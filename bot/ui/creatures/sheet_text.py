"""The one sheet, for characters and NPCs alike."""

from collections.abc import Sequence

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME, MAX_SKILLS, Counter, Health, Sheet
from bot.rules.checks import needed_rank, net_modifier
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE
from bot.ui.card_style import CardStyle, rank_words
from bot.ui.cards.check_messages import draw_words
from bot.ui.text import ROOM, count, fit, short, signed, size

# Discord stops formatting a message that has too much markup, and each escape counts.
_MOST_ESCAPES = 70
# How long a name and how long a list may be, from the whole sheet down to the barest.
_SQUEEZES = ((MAX_SKILL_NAME, MAX_SKILLS), (24, MAX_SKILLS), (16, MAX_SKILLS), (16, 20), (12, 8), (8, 2))
_SHORT_SAVES = ("Fort", "Ref", "Will")


def score_words(score: int | None) -> str:
    return "—" if score is None else str(score)


def count_words(counter: Counter) -> str:
    """Such as "3" or "3/5"."""
    most = "" if counter.most is None else f"/{counter.most:,}"
    return f"{counter.count:,}{most}".replace("-", "−")


def dr_words(sheet: Sheet) -> str:
    return f"{sheet.dr}/{sheet.dr_passed_by}" if sheet.dr and sheet.dr_passed_by else str(sheet.dr)


def armour_save_words(sheet: Sheet) -> str:
    return "none" if sheet.armour_save == NO_SAVE else f"{sheet.armour_save}+"


def sheet_lines(sheet: Sheet, style: CardStyle, room: int = ROOM, *, is_npc: bool = False) -> list[str]:
    """Markup that fits `room`. Long names are cut before any list is."""
    for longest, most in _SQUEEZES:
        text = "\n".join([*_figures(sheet, style, longest, is_npc), *_lists(sheet, longest, most)])
        if size(text) <= room and text.count("\\") <= _MOST_ESCAPES:
            break
    return fit([text.split("\n")], room).split("\n")


def _figures(sheet: Sheet, style: CardStyle, longest: int, is_npc: bool) -> list[str]:
    health = [f"Hit points **{sheet.hp_left}/{sheet.full_hp}**"]
    health += [f"{sheet.nonlethal} nonlethal"] if sheet.nonlethal else []
    state = Health.OUT if is_npc and sheet.hp_left <= 0 else sheet.state
    health += [state] if state else []
    armour = [f"Damage reduction **{short(dr_words(sheet), longest + 4)}**"] if sheet.dr else []
    armour += [f"Armour save **{armour_save_words(sheet)}**"] if sheet.armour_save != DEFAULT_SAVE else []
    to_hit = rank_words(needed_rank(sheet.armour_class, style.house.rounding))
    scores = [
        f"{name[:3]} {score_words(sheet.scores[ability])} **{signed(sheet.modifier(ability))}**"
        for ability, name in enumerate(ABILITIES)
    ]
    saves = zip(_SHORT_SAVES, sheet.saves.values(), strict=True)
    return [
        f"Level **{sheet.level}**"
        + (f" · base attack {signed(sheet.base_attack)}" if sheet.base_attack else ""),
        " · ".join(health),
        f"AC **{sheet.armour_class}** · hit by {to_hit}",
        *armour,
        *_attacks(sheet),
        f"Initiative **{signed(sheet.initiative_bonus)}** · {_cards(sheet.initiative_bonus)}",
        "",
        " · ".join(scores[:3]),
        " · ".join(scores[3:]),
        " · ".join(f"{name} **{signed(bonus)}**" for name, bonus in saves),
    ]


def _cards(bonus: int) -> str:
    return draw_words(net_modifier(bonus))


def _attacks(sheet: Sheet) -> list[str]:
    melee, ranged = (sheet.attack_bonus(melee=melee) for melee in (True, False))
    bonuses = {"Attack": melee} if melee == ranged else {"Melee": melee, "Ranged": ranged}
    several = f" · {sheet.attacks_a_turn} attacks" if sheet.attacks_a_turn > 1 else ""
    return [f"{name} **{signed(bonus)}** · {_cards(bonus)}{several}" for name, bonus in bonuses.items()]


def _lists(sheet: Sheet, longest: int, most: int) -> list[str]:
    lists = {
        "Skills": [f"{short(name, longest)} {signed(bonus)}" for name, bonus in sheet.skills.items()],
        "Conditions": [
            short(condition.name, longest)
            + (f" ({count(condition.rounds, 'round')})" if condition.rounds else "")
            for condition in sheet.conditions
        ],
        "Counters": [
            f"{short(name, longest)} {count_words(counter)}" for name, counter in sheet.counters.items()
        ],
    }
    lines = [f"**{title}** {_listed(entries, most)}" for title, entries in lists.items() if entries]
    return ["", *lines] if lines else []


def _listed(entries: Sequence[str], most: int) -> str:
    return " · ".join(entries[:most]) + (f" · and {len(entries) - most} more" if len(entries) > most else "")
