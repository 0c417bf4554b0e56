"""Steps of play that the game no longer takes by these names."""

from dataclasses import replace

from bot.game.cards.asks import ASKS, Ask
from bot.game.cards.blackjack import SaveReport
from bot.game.cards.checks import CheckReport
from bot.game.cards.deck import LooseCards
from bot.game.core import roster
from bot.game.core import undo as undoing
from bot.game.core.actors import Credit
from bot.game.core.roster import Wound
from bot.game.core.scene import Scene
from bot.game.fights import turns
from bot.game.fights.attack_record import Gunfire
from bot.game.weapons import finding
from bot.game.weapons.armoury import Repaired, who_holds
from bot.game.weapons.finding import Held
from bot.released.action import served
from bot.released.results import Undone, words_of
from bot.released.scene import note
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.order import current
from bot.store import steps
from bot.store.characters import Character

Outcome = CheckReport | Gunfire | SaveReport | LooseCards | Ask


def take_empty_seat(scene: Scene) -> bool:
    return scene.take_empty_seat()


def stand_in(character: Character) -> Combatant:
    one = Combatant(character.id, character.name, character.id, character.sheet)
    one.user_id, one.character_id = character.owner_id, character.id
    return one


def read_list(text: str, known: list[Combatant]) -> list[Combatant | str]:
    return roster.read(text, known).parts


def _save(scene: Scene, one: Combatant) -> None:
    """A stand-in that the scene did not make is not one that it would save."""
    if character := scene.character(one.character_id):
        scene.save_character(replace(character, sheet=one.sheet))


def set_hp(scene: Scene, one: Combatant, hp: int) -> None:
    one.set_hp(hp)
    _save(scene, one)


def hurt(scene: Scene, one: Combatant, amount: int) -> Wound:
    wound = roster.hurt(scene, one, amount)
    _save(scene, one)
    return wound


def mend(scene: Scene, who: str, broken: list[Held]) -> Repaired:
    for held in broken:
        finding.set_broken(scene, held, False)
    owned = broken[0].owned
    holder = who_holds(owned.holder) if owned else scene.me
    return Repaired(Credit(who, user_id=holder.user_id), holder, broken[0].weapon.name)


def note_rearming(scene: Scene, owner_id: int) -> None:
    slot = current(scene.fight) if scene.fight else None
    scene.wants_controls |= slot is not None and slot.members[0].user_id == owner_id


def pass_turn(scene: Scene) -> str:
    began = turns.pass_turn(scene)
    note(scene, began)
    return words_of(began)


def take_back(scene: Scene, ask_id: int | None, seats: list[int]) -> bool:
    """Undo these seats' answers, or with none the ask itself. True if it now waits for them again."""
    prompt = ASKS.load(scene.db, scene.table.id, ask_id)
    if prompt and seats:
        answers = tuple(
            replace(one, by_gm=False, check=None, save=None, wound=None) if seat in seats else one
            for seat, one in enumerate(prompt.state.answers)
        )
        ASKS.advance(scene.db, prompt, replace(prompt.state, answers=answers))
    elif prompt:
        ASKS.delete(scene.db, prompt.id)
    return bool(prompt and seats)


def undo(scene: Scene) -> Undone:
    step = steps.latest(scene.db, scene.campaign.id, scene.caller.channel_id)
    undone: Undone = served(undoing.undo)(scene)
    went_back = step.changes if step and not undone.notice.private else []
    rows = (change.row_id for change in went_back if change.sql_table == "prompts")
    return replace(undone, ask_id=next((i for i in rows if ASKS.load(scene.db, scene.table.id, i)), None))
