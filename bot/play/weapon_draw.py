"""Building a weapon from cards dealt off the table's deck."""

from dataclasses import dataclass, replace

from bot.play import armoury, drafts
from bot.play.actors import Actor, credit_for, find_actor, holder_for
from bot.play.armoury import WeaponView
from bot.play.dealer import Trail
from bot.play.deck import LooseCards
from bot.play.scene import Scene
from bot.rules.cards import Card
from bot.rules.forge import Stat, forge
from bot.rules.weapons import Weapon
from bot.store import characters, log
from bot.store.codec import decode
from bot.store.prompts import Prompt, Prompts


@dataclass(frozen=True)
class WeaponDraft:
    owner_name: str
    character_id: int | None
    dealt: tuple[Card, ...]  # replaced jokers included
    slots: dict[Stat, Card]
    picked: Card  # the one that the slot menu moves
    secret: bool

    @property
    def weapon(self) -> Weapon:
        return armoury.forged(forge(self.slots))


DRAFTS = Prompts("weapon", WeaponDraft)


def draw(scene: Scene, count: int, actor_name: str | None, secret: bool) -> Prompt[WeaponDraft]:
    actor = find_actor(scene, actor_name)
    holder, scene.secret = actor.need_holder(), secret
    cards: list[Card] = []
    with scene.drawing_for(actor.name) as deck:
        while len(cards) < count:
            if not (card := deck.draw()).is_joker:
                cards.append(card)
        dealt = deck.discard()
    scene.log("draw", f"{actor.credit} drew {count} for a weapon.", LooseCards(actor.credit, dealt))
    slots = dict(zip(Stat, cards, strict=False))
    draft = WeaponDraft(actor.name, holder.character_id, dealt, slots, cards[0], secret)
    return drafts.begin(scene, DRAFTS, holder.owner_id, draft)


def _resume(scene: Scene, draft_id: int, step: int) -> Prompt[WeaponDraft]:
    prompt = drafts.resume(scene, DRAFTS, draft_id, step)
    scene.secret = prompt.state.secret
    return prompt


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
    return DRAFTS.advance(scene.db, prompt, replace(draft, slots=slots, picked=following))


def keep(scene: Scene, draft_id: int, step: int) -> WeaponView:
    prompt = _resume(scene, draft_id, step)
    draft = prompt.state
    DRAFTS.delete(scene.db, draft_id)
    if prompt.trail:
        # A kept weapon is in the table's armoury, where anyone can read its cards.
        log.mark_revealed(scene.db, decode(Trail, prompt.trail).entry_id)
        scene.secret = False
    character, name = characters.load(scene.db, draft.character_id), draft.owner_name
    holder = holder_for(character, prompt.owner_id, name)
    actor = Actor(credit_for(scene, name, prompt.owner_id), holder, character, None)
    return armoury.keep(scene, actor, draft.weapon)
