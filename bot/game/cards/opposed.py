"""Opposed checks: one side calls, the other picks what to answer with, and only then are both hands drawn."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import (
    Actor,
    Bonus,
    Credit,
    bonus_on,
    credit_for,
    find_using,
    known_npcs,
    player_of,
    saved_npc_called,
)
from bot.game.core.events import DrawEvent, Event, Who
from bot.game.core.scene import Scene
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.checks import Opposed, oppose
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid, NotYours, Stale
from bot.rules.skills import opposites_of
from bot.store import saved_npcs
from bot.store.log import Weight
from bot.store.prompts import Prompt, Prompts
from bot.store.saved_npcs import SavedNpc

MAX_OPEN_CHALLENGES = 10  # for each person at a table; a new one closes the oldest


@dataclass(frozen=True)
class Challenge:
    credit: Credit
    bonus: Bonus
    label: str | None
    rival: Who
    character_id: int | None  # the rival's
    combatant_id: int
    fight_id: int | None
    offers: tuple[str, ...]  # what the rival might answer with, the likeliest first
    secret: bool
    id: int = 0
    npc_id: int | None = field(default=None, kw_only=True)  # of a rival that is a saved NPC

    def as_shown(self, scene: Scene, prompt_id: int) -> "Challenge":
        return replace(self, id=prompt_id)


@dataclass(frozen=True)
class Challenged(Event):
    kind: ClassVar = "challenge"

    challenge: Challenge
    ping: int | None  # whoever must answer it


@dataclass(frozen=True)
class CalledOff(Event):
    kind: ClassVar = "challenge"

    challenger: Who
    rival: Credit
    withdrawn: bool


@dataclass(frozen=True)
class Contest(DrawEvent):
    kind: ClassVar = "opposed"

    credits: tuple[Credit, ...]  # the challenger's, then the rival's
    bonuses: tuple[Bonus, ...]
    result: Opposed
    label: Who | None  # beside who typed it, so that it is forgotten with them

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.result.first.natural or self.result.second.natural else Weight.ORDINARY


CHALLENGES = Prompts("challenge", Challenge)


def _saved_rival(scene: Scene, name: str) -> SavedNpc | None:
    return saved_npc_called(scene, name, saved_npcs.in_campaign(scene.db, scene.campaign.id))


def find_rival(scene: Scene, actor: Actor, text: str) -> Creature:
    # Only a whole name finds a saved NPC, and no refusal suggests one, so players cannot list them.
    if npc := _saved_rival(scene, text):
        found = [actor.creature if actor.creature == npc.creature else npc.creature]
    else:
        found = roster.choose(scene, text, lambda _: True).found
    if len(found) > 1:
        raise Invalid(f"A check is made against one, such as against:{found[0].name}. For many, use /ask.")
    rival = found[0]
    if rival is actor.creature:
        raise Illegal(f"{rival.name} would be on both sides. Name someone else, or leave out against.")
    return rival


def challenge(scene: Scene, actor: Actor, bonus: Bonus, label: str | None, rival: Creature) -> Challenged:
    if actor.creature.is_out:
        raise Illegal(f"{actor.name} is {actor.creature.state}, and can't call for an opposed check.")
    _require_standing(rival)
    scene.secret |= rival.hidden
    if scene.secret and not (scene.is_gm or rival.is_played_by(scene.caller.user_id)):
        raise Illegal(f"{rival.name} could not see a secret check to answer it. Leave out secret.")
    # The table sees the offers, and an NPC's skills are for the GM alone.
    own = () if rival.is_npc else rival.sheet.skills
    offers = tuple(dict.fromkeys([*opposites_of(bonus.using), *ABILITIES, *Sheet().saves, *own]))
    state = Challenge(
        credit=actor.credit,
        bonus=bonus,
        label=label,
        rival=roster.who_is(rival),
        character_id=rival.character_id,
        combatant_id=rival.combatant_id or 0,
        fight_id=scene.fight_id,
        offers=offers,
        secret=scene.secret,
    )
    if rival.is_npc and (npc := _saved_rival(scene, rival.name)):
        state = replace(state, npc_id=npc.id)
    prompt = CHALLENGES.add(scene.db, scene.table.id, scene.caller.user_id, state, keep=MAX_OPEN_CHALLENGES)
    scene.prompt = prompt
    answerer_id = player_of(scene, rival)
    must_be_told = not scene.secret and answerer_id != scene.caller.user_id
    return Challenged(replace(state, id=prompt.id), ping=answerer_id if must_be_told else None)


def _require_standing(rival: Creature) -> None:
    if rival.is_out:
        raise Illegal(f"{rival.name} is down, and can't oppose a check. Give a DC instead, such as dc:10.")


def _open(scene: Scene, challenge_id: int) -> Prompt[Challenge]:
    if (prompt := CHALLENGES.load(scene.db, scene.table.id, challenge_id)) is None:
        raise Stale("That opposed check is closed: it was answered, declined or taken back.")
    return prompt


def _rival_in(scene: Scene, state: Challenge) -> Creature | None:
    if state.npc_id:
        saved = saved_npcs.in_campaign(scene.db, scene.campaign.id)
        return next((npc.creature for npc in saved if npc.id == state.npc_id), None)
    if character := scene.character(state.character_id):
        return scene.creature_of(character)
    if scene.fight and scene.fight_id == state.fight_id:
        return scene.fight.with_id(state.combatant_id)
    return None


def answerer(scene: Scene, challenge_id: int) -> Creature:
    """Return the rival, or refuse a caller who may not answer for them."""
    state = _open(scene, challenge_id).state
    if (rival := _rival_in(scene, state)) is None:
        raise Stale("The other side is no longer here. Make the check again.")
    if state.npc_id is None:
        scene.require_owner(rival.user_id, f"for {rival.name} to answer", rival.player_user_id)
    elif all(npc.id != state.npc_id for npc in known_npcs(scene)):
        raise NotYours(f"That is for {rival.name} to answer. Only a GM who can see its figures can do this.")
    _require_standing(rival)
    return rival


def answer(scene: Scene, challenge_id: int, using: str | None = None, typed: int = 0) -> Contest:
    """Draw both hands. With no `using`, the rival answers with the first of the offers."""
    rival = answerer(scene, challenge_id)
    prompt = _open(scene, challenge_id)
    state = prompt.state
    for combatant in roster.roster(scene) if scene.fight else ():
        if combatant.name == state.credit.who and combatant.is_out:
            raise Illegal(f"{combatant.name} has gone down since calling for that check. Decline it.")
    name = find_using(state.offers[0] if using is None else using, rival.sheet.bonuses)
    bonus = bonus_on(rival.sheet, name, typed)
    _close(scene, prompt)
    dealer = scene.take_deck()
    credits = (state.credit, credit_for(scene, rival.name, rival.user_id))
    first, second = (dealer.drawing_for(credit.who, credit.user_id) for credit in credits)
    result = oppose(dealer.deck, state.bonus.total, bonus.total, scene.house, (first, second))
    # An entry's luck goes to whoever tapped.
    scene.note_luck(result.second)
    label = Who(state.label, prompt.owner_id) if state.label else None
    return Contest(credits, (state.bonus, bonus), result, label)


def call_off(scene: Scene, challenge_id: int) -> CalledOff:
    """Close a challenge with nothing drawn: the rival declines, or the challenger withdraws."""
    prompt = _open(scene, challenge_id)
    state = prompt.state
    rival = _rival_in(scene, state)
    withdrawn = prompt.owner_id == scene.caller.user_id
    if not withdrawn:
        whose = f"for {state.rival.name} to answer"
        scene.require_owner(state.rival.user_id, whose, rival.player_user_id if rival else None)
    _close(scene, prompt)
    name, user_id = state.rival.name, state.rival.user_id
    credit = Credit(name, user_id=user_id) if withdrawn else credit_for(scene, name, user_id)
    return CalledOff(Who(state.credit.who, state.credit.user_id), credit, withdrawn)


def _close(scene: Scene, prompt: Prompt[Challenge]) -> None:
    scene.secret = prompt.state.secret
    scene.prompt = prompt
    CHALLENGES.delete(scene.db, prompt.id)
