"""Making a character: from six dealt cards, by the 54-card point buy, or from an existing sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.game.core import drafts
from bot.game.core.events import Shown, Who
from bot.game.core.scene import Scene
from bot.game.creatures.player_characters import CharacterEvent, enrol, require_room, unused_name
from bot.game.creatures.sheet_views import SheetView
from bot.rules.cards import Card
from bot.rules.characters import (
    ABILITIES,
    CARDS_TO_SPEND,
    HIGHEST_FROM_CARDS,
    LOWEST_BOUGHT,
    Sheet,
    cards_left_after,
    extra_points,
    random_score,
    total_cost,
)
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.hands import Hand, best_hand
from bot.rules.parsing.tidying import fold, free_name
from bot.store import character_rows
from bot.store.prompts import Prompt, Prompts

# Each costs exactly the 54 cards.
SPREADS = {
    "All-rounder": (12, 12, 12, 12, 12, 12),
    "Gunslinger": (10, 16, 12, 10, 12, 8),
    "Brawler": (16, 12, 14, 8, 8, 8),
    "Scout": (10, 14, 12, 10, 14, 8),
    "Tinkerer": (8, 12, 10, 16, 12, 10),
    "Gambler": (8, 12, 10, 12, 10, 16),
}


class CreationMethod(StrEnum):
    RANDOM = "random"
    CARDS = "cards"
    MANUAL = "manual"


@dataclass(frozen=True)
class CharacterDraft:
    """A character being made: a random one if it has cards, and otherwise a point buy."""

    name: str
    owner_name: str
    base: tuple[int, ...]  # the scores bought, or the values of the cards placed so far
    cards: tuple[Card, ...] = ()
    hand: Hand | None = None
    points: int = 0
    placed: tuple[int, ...] = ()  # for each ability in turn, the index of its card
    raised: tuple[int, ...] = (0,) * 6
    focus: int = 0  # the ability that the point buy's menu sets
    warned: bool = False
    renamed: bool = field(default=False, kw_only=True)  # its name was taken while it was being made

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(score + extra for score, extra in zip(self.base, self.raised, strict=False))

    @property
    def points_left(self) -> int:
        return self.points - sum(self.raised)

    @property
    def can_raise(self) -> bool:
        return self.points_left > 0 and any(score < HIGHEST_FROM_CARDS for score in self.scores)

    @property
    def cards_left(self) -> int:
        return CARDS_TO_SPEND - total_cost(self.base)


DRAFTS = Prompts("character", CharacterDraft)
Making = Prompt[CharacterDraft] | Shown[Prompt[CharacterDraft] | SheetView]


@dataclass(frozen=True)
class CreationBegun(CharacterEvent):
    hand: Hand | None  # none for a point buy


def _new_sheet(scores: tuple[int | None, ...]) -> Sheet:
    return Sheet(scores, attack=None)


def create(scene: Scene, name: str, method: CreationMethod, scores: Mapping[int, int | None]) -> Making:
    caller, name = scene.caller, unused_name(scene, name)
    require_room(scene, caller.user_id)
    if method is CreationMethod.MANUAL:
        sheet = _new_sheet(tuple(scores.get(index, 10) for index in range(len(ABILITIES))))
        return enrol(scene, caller.user_id, caller.name, name, sheet)
    if method is CreationMethod.CARDS:
        draft = bought(
            CharacterDraft(name, caller.name, (LOWEST_BOUGHT,) * 6), {i: s or 0 for i, s in scores.items()}
        )
        if scores and not draft.cards_left:
            return enrol(scene, caller.user_id, caller.name, name, _new_sheet(draft.base))
        draft = replace(draft, warned=len(scores) == len(ABILITIES))
    elif scores:
        raise Invalid(
            "A random character's scores come from its cards. Leave them out, or use method:manual."
        )
    else:
        with scene.drawing_for(name, caller.user_id) as deck:
            cards = deck.deal(len(ABILITIES))
        hand = best_hand(cards)
        draft = CharacterDraft(name, caller.name, (), cards, hand, extra_points(cards))

    for other in DRAFTS.at_table(scene.db, scene.table.id):
        if other.owner_id == caller.user_id and fold(other.state.name) == fold(name):
            DRAFTS.delete(scene.db, other.id)
    begun = CreationBegun(scene.me, Who(name, caller.user_id), draft.hand)
    return Shown(begun, drafts.begin(scene, DRAFTS, caller.user_id, draft))


def own_draft(scene: Scene, draft_id: int, step: int) -> Prompt[CharacterDraft]:
    return drafts.resume(scene, DRAFTS, draft_id, step)


def revise(
    scene: Scene, draft_id: int, step: int, change: Callable[[CharacterDraft], CharacterDraft]
) -> Prompt[CharacterDraft]:
    prompt = own_draft(scene, draft_id, step)
    return DRAFTS.advance(scene.db, prompt, replace(change(prompt.state), warned=False))


def with_card_placed(draft: CharacterDraft, index: int) -> CharacterDraft:
    """Give this card to the next ability. The last card places itself."""
    if index in draft.placed:
        raise Stale("That card has been placed already.")
    placed = (*draft.placed, index)
    rest = tuple(other for other in range(len(draft.cards)) if other not in placed)
    return _laid_out(draft, placed + rest if len(rest) == 1 else placed)


def with_rest_in_order(draft: CharacterDraft) -> CharacterDraft:
    return _laid_out(draft, (*draft.placed, *(i for i in range(len(draft.cards)) if i not in draft.placed)))


def cleared(draft: CharacterDraft) -> CharacterDraft:
    return replace(_laid_out(draft, ()), raised=(0,) * 6)


def _laid_out(draft: CharacterDraft, placed: tuple[int, ...]) -> CharacterDraft:
    return replace(draft, placed=placed, base=tuple(random_score(draft.cards[index]) for index in placed))


def with_point_on(draft: CharacterDraft, ability: int) -> CharacterDraft:
    if not draft.points_left:
        raise Illegal("All the extra points are spent.")
    if draft.scores[ability] >= HIGHEST_FROM_CARDS:
        raise Illegal(
            f"{ABILITIES[ability]} is at {HIGHEST_FROM_CARDS}, and no score from cards passes that."
        )
    return replace(draft, raised=tuple(extra + (i == ability) for i, extra in enumerate(draft.raised)))


def bought(draft: CharacterDraft, scores: Mapping[int, int]) -> CharacterDraft:
    base = tuple(scores.get(index, score) for index, score in enumerate(draft.base))
    cards_left_after(base)
    return replace(draft, base=base)


def with_score(draft: CharacterDraft, score: int) -> CharacterDraft:
    return replace(bought(draft, {draft.focus: score}), focus=(draft.focus + 1) % len(ABILITIES))


def with_spread(draft: CharacterDraft, name: str) -> CharacterDraft:
    return bought(draft, dict(enumerate(SPREADS[name])))


def focused_on(draft: CharacterDraft, ability: int) -> CharacterDraft:
    return replace(draft, focus=ability)


def keep(scene: Scene, draft_id: int, step: int) -> Making:
    prompt = own_draft(scene, draft_id, step)
    draft, note = prompt.state, ""
    if draft.cards:
        if len(draft.placed) < len(ABILITIES) or draft.can_raise:
            raise Illegal("Place all six cards and spend the extra points first.")
        note = f"Dealt {' '.join(card.code for card in draft.cards)}."
    elif draft.cards_left and not draft.warned:
        return DRAFTS.advance(scene.db, prompt, replace(draft, warned=True))
    name = free_name(draft.name, (tag.name for tag in character_rows.tags(scene.db, scene.campaign.id)))
    if name != draft.name:
        return DRAFTS.advance(scene.db, prompt, replace(draft, name=name, renamed=True))
    DRAFTS.delete(scene.db, draft_id)
    return enrol(scene, prompt.owner_id, draft.owner_name, draft.name, _new_sheet(draft.scores), note)
