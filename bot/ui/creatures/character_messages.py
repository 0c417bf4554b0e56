"""The list of characters, and who plays which."""

from collections.abc import Sequence

from bot.game.creatures.player_characters import (
    CharacterChosen,
    CharacterDeleted,
    CharacterLent,
    CharacterMade,
    CharacterReturned,
    ListedCharacter,
)
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_figures import score_words
from bot.ui.reply import Reply, paged
from bot.ui.results import said, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import safe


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
    where = " in every channel of this campaign" if event.is_linked else ""
    return f"{event.by} now plays {event.who}{where}."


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
