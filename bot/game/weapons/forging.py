"""Building a weapon from cards: named ones, or those dealt off the table's deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.core import drafts
from bot.game.core.actors import Actor, Credit, credit_for, find_keeper
from bot.game.core.dealer import Trail
from bot.game.core.events import DrawEvent, Shown
from bot.game.core.scene import Scene
from bot.game.weapons import armoury
from bot.game.weapons.armoury import WeaponView
from bot.rules.cards import Card
from bot.rules.forge import Build, Stat, forge, three_word_name
from bot.rules.house import Keywords
from bot.rules.odds import best_placement
from bot.rules.parsing.card_names import read_card
from bot.rules.parsing.tidying import read_name
from bot.rules.weapons import Weapon
from bot.store import log
from bot.store.codec import decode
from bot.store.prompts import Prompt, Prompts
from bot.store.weapon_rows import Holder


def forged(build: Build, name: str | None = None) -> Weapon:
    return Weapon(three_word_name(build) if name is None else read_name(name, "A weapon's name"), build)


def _published_only(scene: Scene) -> bool:
    return scene.house.keywords is Keywords.PUBLISHED


def forge_typed(
    scene: Scene, slots: Mapping[Stat, str | None], name: str | None, actor: str | None
) -> Shown[WeaponView]:
    cards = {stat: read_card(text) for stat, text in slots.items() if text is not None}
    build = forge(cards, published_only=_published_only(scene))
    return armoury.keep(scene, find_keeper(scene, actor), forged(build, name))


@dataclass(frozen=True)
class WeaponCards(DrawEvent):
    kind: ClassVar = "weapon-draw"

    credit: Credit
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class WeaponDraft:
    owner_name: str
    character_id: int | None
    dealt: tuple[Card, ...]  # replaced jokers included
    slots: dict[Stat, Card]
    picked: Card  # the one that the slot menu moves
    secret: bool
    published_only: bool = field(default=False, kw_only=True)
    is_best: bool = field(default=False, kw_only=True)  # as Best placement left it

    @property
    def weapon(self) -> Weapon:
        return forged(forge(self.slots, published_only=self.published_only))


DRAFTS = Prompts("weapon", WeaponDraft)


def draw(scene: Scene, count: int, actor_name: str | None, secret: bool) -> Shown[Prompt[WeaponDraft]]:
    actor = find_keeper(scene, actor_name)
    owner_id, scene.secret = actor.need_player(), secret
    cards: list[Card] = []
    with scene.drawing_for(actor.name, owner_id) as deck:
        while len(cards) < count:
            if not (card := deck.draw()).is_joker:
                cards.append(card)
        dealt = deck.discard()
    slots = dict(zip(Stat, cards, strict=False))
    draft = WeaponDraft(
        actor.name,
        actor.creature.character_id,
        dealt,
        slots,
        cards[0],
        secret,
        published_only=_published_only(scene),
    )
    return Shown(WeaponCards(actor.credit, dealt), drafts.begin(scene, DRAFTS, owner_id, draft))


def _resume(scene: Scene, draft_id: int, step: int) -> Prompt[WeaponDraft]:
    prompt = drafts.resume(scene, DRAFTS, draft_id, step)
    drawn = (
        log.load(scene.db, scene.campaign.id, decode(Trail, prompt.trail).entry_id) if prompt.trail else None
    )
    scene.secret = prompt.state.secret and (drawn is None or drawn.secret)
    return replace(prompt, state=replace(prompt.state, secret=scene.secret))


def pick(scene: Scene, draft_id: int, step: int, card: Card) -> Prompt[WeaponDraft]:
    prompt = _resume(scene, draft_id, step)
    return DRAFTS.advance(scene.db, prompt, replace(prompt.state, picked=card))


def place(scene: Scene, draft_id: int, step: int, stat: Stat) -> Prompt[WeaponDraft]:
    """Move the picked card to a slot, swapping it with any card there, and pick the next card."""
    prompt = _resume(scene, draft_id, step)
    draft = prompt.state
    home = next(slot for slot, card in draft.slots.items() if card is draft.picked)
    swap = {home: stat, stat: home}
    slots = {swap.get(slot, slot): card for slot, card in draft.slots.items()}
    cards = [card for card in draft.dealt if not card.is_joker]
    following = cards[(cards.index(draft.picked) + 1) % len(cards)]
    return DRAFTS.advance(scene.db, prompt, replace(draft, slots=slots, picked=following, is_best=False))


def find_best(scene: Scene, draft_id: int, step: int) -> dict[Stat, Card]:
    """Return the best placement of the cards. It tries up to 720, so it is kept out of any write."""
    draft = _resume(scene, draft_id, step).state
    return best_placement(list(draft.slots.values()), published_only=draft.published_only).slots


def place_best(scene: Scene, draft_id: int, step: int, slots: dict[Stat, Card]) -> Prompt[WeaponDraft]:
    prompt = _resume(scene, draft_id, step)
    return DRAFTS.advance(scene.db, prompt, replace(prompt.state, slots=slots, is_best=True))


def keep(scene: Scene, draft_id: int, step: int) -> Shown[WeaponView]:
    prompt = _resume(scene, draft_id, step)
    draft = prompt.state
    DRAFTS.delete(scene.db, draft_id)
    if prompt.trail:
        # A kept weapon is in the table's armoury, where anyone can read its cards.
        log.mark_revealed(scene.db, decode(Trail, prompt.trail).entry_id)
        scene.secret = False
    character, name = scene.character(draft.character_id), draft.owner_name
    creature = (
        scene.creature_of(character)
        if character
        else scene.creature_for(Holder.of_player(prompt.owner_id, name))
    )
    actor = Actor(credit_for(scene, name, prompt.owner_id), creature)
    return armoury.keep(scene, actor, draft.weapon)
