"""Character sheets, and the list of characters."""

from collections.abc import Sequence

from bot.game.creatures.characters import Chose, Deleted, Made, SheetView
from bot.store.characters import Character
from bot.ui.creatures.sheet import score_words, sheet_lines
from bot.ui.creatures.sheet_controls import controls
from bot.ui.look import Look
from bot.ui.pages import paged
from bot.ui.reply import Reply, embed
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import ROOM, clip, safe, size


@shows(SheetView)
def sheet(view: SheetView, look: Look) -> Reply:
    character = view.character
    above = [clip(safe(view.note), ROOM // 3), ""] if view.note else []
    below = [f"**Weapon** {safe(view.equipped)}" if view.equipped else "No weapon yet: `/weapon equip`"]
    below += [f"Lent to <@{character.borrower_user_id}>"] if character.borrower_user_id else []
    room = ROOM - size("\n".join([*above, "", *below])) - 1
    text = "\n".join([*above, *sheet_lines(character.sheet, look, room), "", *below])
    return Reply([embed(character.name, text, author=f"Played by {character.owner_name}")], controls(view))


def characters(found: Sequence[Character], page: int) -> Reply:
    def line(one: Character) -> str:
        figures = f"{one.sheet.hp_left}/{one.sheet.full_hp} HP, AC {one.sheet.armour_class}"
        use = f" (lent to <@{one.borrower_user_id}>)" if one.borrower_user_id else " (in use)" * one.active
        return f"**{safe(one.name)}** · {safe(one.owner_name)}{use} · {figures}"

    return paged("Characters", found, line, Tap.CHARACTERS, page, "None yet. Try `/character create`.")


def _scores_words(scores: Sequence[int | None]) -> str:
    return " ".join(map(score_words, scores))


@tells(Made)
def _made(event: Made) -> str:
    return f"{event.by} made {event.who}: {_scores_words(event.scores)}."


@tells(Chose)
def _chose(event: Chose) -> str:
    return f"{event.by} now plays {event.who}."


@tells(Deleted)
def _deleted(event: Deleted) -> str:
    return f"{event.by} deleted {event.who}."
