"""What an edit changed."""

from bot.game.core.events import theirs
from bot.game.creatures.editing import Edited
from bot.rules.characters import ABILITIES, Sheet
from bot.ui.results import tells
from bot.ui.text import signed


def _figures(sheet: Sheet) -> dict[str, str]:
    scores = {
        name: "—" if score is None else str(score)
        for name, score in zip(ABILITIES, sheet.scores, strict=True)
    }
    attacks = dict.fromkeys(signed(sheet.attack_bonus(melee=melee)) for melee in (True, False))
    return {
        **scores,
        "hit points": f"{sheet.hp_left}/{sheet.full_hp}",
        "AC": str(sheet.armour_class),
        "attack": "/".join(attacks),
        "initiative": signed(sheet.initiative_bonus),
        **{name: signed(bonus) for name, bonus in (sheet.saves | sheet.skills).items()},
    }


def changes_words(before: Sheet, after: Sheet) -> list[str]:
    """Such as "AC 10 → 13"."""
    was, now = _figures(before), _figures(after)
    changed = (name for name in was | now if was.get(name) != now.get(name))
    return [f"{name} {was.get(name, 'none')} → {now.get(name, 'none')}" for name in changed]


@tells(Edited)
def _edited(event: Edited) -> str:
    changes = [f"now called {event.new_name}"] if event.new_name else []
    if figures := ", ".join(changes_words(event.before, event.after)):
        changes.append(theirs(figures, event.who.user_id, stand_in="some figures"))
    return f"{event.by} edited {event.who}: {', '.join(changes) or 'the same figures, now fixed'}."
