"""What an edit changed."""

from bot.game.core.events import theirs
from bot.game.creatures.sheet_edits import CharacterEdited
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.parsing.tidying import quoted
from bot.ui.creatures.sheet_text import armour_save_words, dr_words, score_words
from bot.ui.results import tells
from bot.ui.text import signed

_MOST_PASSED_OVER = 10


def _figures(sheet: Sheet) -> dict[str, tuple[str, bool]]:
    """Each figure as it reads, and whether it follows from the others."""
    attacks = dict.fromkeys(signed(sheet.attack_bonus(melee=melee)) for melee in (True, False))
    set_saves = (sheet.fortitude, sheet.reflex, sheet.will)
    return {
        "level": (str(sheet.level), False),
        **{name: (score_words(score), False) for name, score in zip(ABILITIES, sheet.scores, strict=True)},
        "hit points": (f"{sheet.hp_left}/{sheet.full_hp}", sheet.hp is None),
        "nonlethal damage": (str(sheet.nonlethal), False),
        "AC": (str(sheet.armour_class), sheet.ac is None),
        "damage reduction": (dr_words(sheet), False),
        "armour save": (armour_save_words(sheet), False),
        "base attack": (signed(sheet.base_attack), False),
        "attack": ("/".join(attacks), sheet.attack is None),
        "initiative": (signed(sheet.initiative_bonus), sheet.initiative is None),
        **{
            name: (signed(bonus), given is None)
            for (name, bonus), given in zip(sheet.saves.items(), set_saves, strict=True)
        },
    }


def changes_words(before: Sheet, after: Sheet) -> list[str]:
    """Such as "AC 10 → 13". It is plain text, and skills' names in it are as they were typed."""
    words = []
    for (name, (was, followed)), (now, follows) in zip(
        _figures(before).items(), _figures(after).values(), strict=True
    ):
        if was != now:
            words.append(f"{name} {was} → {now}" + (" (follows again)" if follows and not followed else ""))
        elif follows != followed:
            words.append(f"{name} {now} ({'follows again' if follows else 'now fixed'})")
    for name in before.skills | after.skills:
        was, now = (
            signed(sheet.skills[name]) if name in sheet.skills else "none" for sheet in (before, after)
        )
        words += [f"{name} {was} → {now}"] if was != now else []
    return words


def passed_over_words(passed_over: tuple[str, ...] | list[str]) -> str:
    more = len(passed_over) - _MOST_PASSED_OVER
    listed = ", ".join(map(quoted, passed_over[:_MOST_PASSED_OVER])) + (
        f" and {more} more" if more > 0 else ""
    )
    return f"Passed over: {listed}." if passed_over else ""


@tells(CharacterEdited)
def _edited(event: CharacterEdited) -> str:
    before, after, owners = event.before, event.after, (event.who.user_id, event.by.user_id)
    changes = [f"now called {event.new_name}"] if event.new_name else []
    if figures := ", ".join(changes_words(before, after)):
        changes.append(theirs(figures, event.who.user_id, stand_in="some figures"))
    sentences = [f"{event.by} edited {event.who}: {', '.join(changes)}."]
    if before.base_attack != after.base_attack and before.attack == after.attack is not None:
        sentences.append("The attack bonus is a fixed total; /character edit auto:attack makes it follow.")
    if event.passed_over:
        sentences.append(theirs(passed_over_words(event.passed_over), *set(owners), stand_in=""))
    return " ".join(sentences)
