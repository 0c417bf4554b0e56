"""Between what an action takes and returns today, and what it did in version 1.0.0."""

import re
from dataclasses import dataclass, replace

from bot.game.campaign.export_format import Campaign
from bot.game.campaign.gms import GmList, SeatsChanged
from bot.game.cards.asks import Answered
from bot.game.cards.secrets import Revealed
from bot.game.core import undo
from bot.game.core.actors import find_character
from bot.game.core.events import Draw, Event, Notice, Shown, unmarked
from bot.game.core.scene import Scene
from bot.game.creatures import characters
from bot.game.creatures.editing import Edited
from bot.game.fights.joining import Added
from bot.game.fights.start_and_end import Recap, Started
from bot.game.fights.turns import InitiativeDealt, TurnBegan
from bot.released.npcs import Npc
from bot.rules.creatures import Creature
from bot.store.saved_npcs import SavedNpc
from bot.store.tables import Gms
from bot.ui.fights.joining import gm_words
from bot.ui.look import Look
from bot.ui.results import message_for, sentence_of

_ESCAPES = re.compile(r"\\(.)|[\u2068\u2069]")  # what bot.ui.text.safe adds


@dataclass(frozen=True)
class Arrival:
    news: str
    figures: str  # for the GM alone


@dataclass(frozen=True)
class Seating:
    gms: Gms
    change: str | None


@dataclass(frozen=True)
class Undone:
    notice: Notice
    ask_id: int | None = None  # it waits again for the answers that were taken back
    message_id: int | None = None  # that showed the action


def words_of(event: Event) -> str:
    return unmarked(sentence_of(event))[0]


def _notice(scene: Scene, event: Event) -> Notice:
    """Its message says more than its sentence in the history does."""
    reply = message_for(event, Look(scene.house, {}))
    shown = "\n".join(one.description or "" for one in reply.embeds)
    text = _ESCAPES.sub(lambda found: found[1] or "", shown)
    return Notice(text or words_of(event), scene.secret or reply.private)


def as_today(argument: object) -> object:
    if isinstance(argument, Campaign):
        return replace(argument, npcs=[*map(as_today, argument.npcs)])  # type: ignore[list-item]
    return argument.creature if isinstance(argument, Npc) else argument


def as_released(scene: Scene, result: object) -> object:
    match result:
        case Shown():
            return as_released(scene, result.view)
        case Answered():
            return result.ask
        case Revealed(outcome=Answered() as answered):
            return replace(result, outcome=answered.ask)  # type: ignore[arg-type]
        case Draw() | Revealed() | Started() | Recap():
            return result
        case TurnBegan() | InitiativeDealt():
            return None
        case Added():
            return Arrival(words_of(result), gm_words(result))
        case SeatsChanged():
            return Seating(scene.campaign.gms, words_of(result))
        case GmList():
            return Seating(scene.campaign.gms, None)
        case Edited():
            character = find_character(scene, (result.new_name or result.who).name)
            return characters.view(scene, character, f"Edited by {result.by.name}.")
        case undo.Undone():
            notice = Notice(words_of(result), scene.secret)
            return Undone(notice, message_id=result.message[1] if result.message else None)
        case undo.NotUndone():
            advice = " Use /undo again for whatever came before it." * result.has_earlier
            return Undone(Notice(f"That can't be undone: {result.entry.summary}{advice}", private=True))
        case Event():
            return _notice(scene, result)
        case Creature():
            return Npc.of(result)
        case SavedNpc():
            return Npc.of(result.creature)
        case [SavedNpc(), *_]:
            return [as_released(scene, one) for one in result]
    return result
