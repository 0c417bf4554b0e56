"""A character's sheet, the list of characters, and who plays which."""

from collections.abc import Sequence

from bot.game.creatures.player_characters import (
    CharacterChosen,
    CharacterDeleted,
    CharacterLent,
    CharacterMade,
    CharacterReturned,
    ListedCharacter,
    SheetView,
)
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_controls import controls
from bot.ui.creatures.sheet_text import score_words, sheet_lines
from bot.ui.reply import Reply, embed, paged
from bot.ui.results import said, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import ROOM, clip, safe, size


@shows(SheetView)
def sheet(view: SheetView, style: CardStyle) -> Reply:
    character = view.character
    above = [clip(safe(view.note), ROOM // 3), ""] if view.note else []
    below = [f"**Weapon** {safe(view.equipped)}" if view.equipped else "No weapon yet: `/weapon equip`"]
    if view.borrower_name:
        below.append(f"Lent to {safe(view.borrower_name)}")
    room = ROOM - size("\n".join([*above, "", *below])) - 1
    text = "\n".join([*above, *sheet_lines(character.sheet, style, room), "", *below])
    return Reply([embed(character.name, text, author=f"Played by {character.owner_name}")], controls(view))


def characters(found: Sequence[ListedCharacter], page: int) -> Reply:
    def line(listed: ListedCharacter) -> str:
        character, sheet = listed.character, listed.character.sheet
        figures = f"{sheet.hp_left}/{sheet.full_hp} HP, AC {sheet.armour_class}"
        use = " (in use)" if character.active else ""
        if listed.borrower_name:
            use = f" (lent to {safe(listed.borrower_name)})"
        return f"**{safe(character.name)}** · {safe(character.owner_name)}{use} · {figures}"

    return paged("Characters", found, line, Tap.CHARACTERS, page, "None yet. Try `/character create`.")


def _scores_words(scores: Sequence[int | None]) -> str:
    return " ".join(map(score_words, scores))


@tells(CharacterMade)
def _made(event: CharacterMade) -> str:
    return f"{event.by} made {event.who}: {_scores_words(event.scores)}."


@tells(CharacterChosen)
def _chose(event: CharacterChosen) -> str:
    return f"{event.by} now plays {event.who}."


@tells(CharacterDeleted)
def _deleted(event: CharacterDeleted) -> str:
    return f"{event.by} deleted {event.who}."


@tells(CharacterLent)
def _lent(event: CharacterLent) -> str:
    ending = ", which ends the earlier loan" if event.was_lent else ""
    return f"{event.by} lent {event.who} to {event.to}{ending}."


@shows(CharacterLent)
def _lending(event: CharacterLent, style: CardStyle) -> Reply:
    how = (
        f"can switch to {event.who} with /character use" if event.plays_another else f"now plays {event.who}"
    )
    return said(f"{_lent(event)}\n{event.to} {how}. Either player ends the loan with /character reclaim.")


@tells(CharacterReturned)
def _returned(event: CharacterReturned) -> str:
    if event.by.user_id == event.owner.user_id:
        return f"{event.by} took {event.who} back."
    return f"{event.by} handed {event.who} back to {event.owner}."
