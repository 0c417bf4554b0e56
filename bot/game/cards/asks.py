"""The GM's call for a check or a blackjack save from many at once."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import ClassVar

from bot.game.cards import blackjack_saves
from bot.game.cards.blackjack_saves import OPEN_HANDS, Move, SaveReport
from bot.game.core import roster
from bot.game.core.actors import Bonus, bonus_on, credit_for, find_using, using_or_in
from bot.game.core.events import DrawEvent, Who
from bot.game.core.options import optional_dc, optional_label
from bot.game.core.roster import Chosen
from bot.game.core.scene import Scene
from bot.rules import harm
from bot.rules.blackjack import Save, play_out
from bot.rules.characters import Sheet
from bot.rules.checks import Check, make_check
from bot.rules.creatures import Creature, Tag
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fights.casting import Aftermath, Casting, Threat, settle
from bot.rules.fights.fight import MAX_COMBATANTS
from bot.rules.harm import Harm, Lot
from bot.rules.parsing.effect_lines import read_named_type
from bot.rules.parsing.tidying import fold
from bot.store import fights, steps
from bot.store.codec import decode
from bot.store.log import Entry, Weight
from bot.store.prompts import Prompt, Prompts

MAX_OPEN_ASKS = 20  # for each GM; a new one closes the oldest


class AskKind(StrEnum):
    CHECK = "check"
    BLACKJACK = "blackjack"


@dataclass(frozen=True)
class Answer:
    """One seat of an ask: who is asked, and what they drew once they have."""

    name: str
    user_id: int | None
    combatant_id: int
    character_id: int | None
    bonus: Bonus
    by_gm: bool = False
    check: Check | None = None
    save: Save | None = None
    hand_id: int = 0  # while its blackjack hand is open
    step: int = 0
    wound: Harm | None = None
    _: KW_ONLY
    player_user_id: int | None = None  # who plays it instead of its owner, or of the GM
    evaded: bool = False  # so it took nothing in place of half
    threat: Threat | None = None  # the power that it saves against
    aftermath: Aftermath | None = None

    @property
    def players(self) -> set[int]:
        """The people who play it, apart from the GMs."""
        return {user_id for user_id in (self.user_id, self.player_user_id) if user_id}

    @property
    def is_settled(self) -> bool:
        return self.check is not None or (self.save is not None and self.save.ending is not None)

    @property
    def success(self) -> bool | None:
        drawn = self.check or self.save
        return drawn.success if drawn else None

    @property
    def felled(self) -> bool:
        harm = self.aftermath.harm if self.aftermath else self.wound
        return bool(harm and harm.felled)


@dataclass(frozen=True)
class Ask:
    """As stored, it holds only settled answers. An open hand has a row of its own, which `as_shown` adds."""

    kind: AskKind
    dc: int | None
    using: str | None
    label: str | None
    damage: int | None
    spared: bool  # those who pass take nothing, and not half
    fight_id: int | None
    answers: tuple[Answer, ...]
    id: int = 0
    _: KW_ONLY
    left_out: tuple[Who, ...] = ()  # for being down
    damage_type: str | None = None
    closed: bool = False  # with its fight, before everyone had answered

    @property
    def does_harm(self) -> bool:
        return self.damage is not None or any(answer.threat for answer in self.answers)

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to finish."""
        if self.closed:
            return []
        return [seat for seat, answer in enumerate(self.answers) if not answer.is_settled]

    def as_shown(self, scene: Scene, prompt_id: int) -> "Ask":
        """Return the ask with the blackjack hands that are still open for it."""
        answers = list(self.answers)
        for hand in OPEN_HANDS.at_table(scene.db, scene.table.id):
            if hand.state.ask_id == prompt_id:
                seat = hand.state.seat
                answers[seat] = replace(answers[seat], save=hand.state.save, hand_id=hand.id, step=hand.step)
        return replace(self, answers=tuple(answers), id=prompt_id)


@dataclass(frozen=True)
class Answered(DrawEvent):
    """The call itself, or some answers to it."""

    kind: ClassVar = "ask"

    ask: Ask
    seats: tuple[int, ...]  # that drew just now
    by: Who
    is_call: bool = False

    @classmethod
    def of_entry(cls, entry: Entry) -> "Answered":
        if entry.version > 1:
            return decode(cls, entry.outcome or "")
        return cls(decode(Ask, entry.outcome or ""), (), Who(entry.user_name, entry.user_id))

    def to_keep(self) -> "Answered":
        """Leave the caller's own words out of an answer, where forgetting the caller would not find them."""
        if self.is_call:
            return self
        answers = tuple(replace(answer, threat=None, aftermath=None) for answer in self.ask.answers)
        return replace(self, ask=replace(self.ask, label=None, answers=answers))

    @property
    def drawn(self) -> list[Answer]:
        return [self.ask.answers[seat] for seat in self.seats]

    @property
    def only_cards(self) -> bool:
        return not all(answer.is_settled for answer in self.drawn)

    @property
    def weight(self) -> Weight:
        for answer in self.drawn:
            if (answer.check and answer.check.natural) or answer.felled:
                return Weight.NOTABLE
        return Weight.ROUTINE if self.only_cards else Weight.ORDINARY


@dataclass(frozen=True)
class AskOptions:
    """The options of /ask."""

    who: str | None = None
    kind: AskKind = AskKind.CHECK
    dc: str | None = None
    using: str | None = None
    bonus: int = 0
    damage: int | None = None
    damage_type: str | None = None
    spared: bool = False
    label: str | None = None
    secret: bool = False


ASKS = Prompts("ask", Ask)


def ask(scene: Scene, options: AskOptions) -> Answered:
    """Call for a check or a save, and draw at once for the NPCs, or in secret for everyone."""
    scene.require_charge("call for checks")
    scene.secret = options.secret
    dc = optional_dc(options.dc)
    using = using_or_in(options.using, options.dc)
    if options.damage is not None and dc is None:
        raise Invalid("Damage needs a DC. Try /ask dc:15 using:Reflex damage:12.")
    if options.damage_type is not None and options.damage is None:
        raise Invalid("A type goes with damage, as in /ask dc:15 using:Reflex damage:12 type:fire.")
    if options.damage is not None and options.secret:
        raise Invalid("Damage can't be secret, since the tracker would show it. Leave one of them out.")
    asked = _asked(scene, options.who)
    if using:
        known = {fold(name): name for creature in asked.found for name in creature.sheet.bonuses}
        using = find_using(using, known.values())
    state = Ask(
        kind=options.kind,
        dc=dc,
        using=using,
        label=optional_label(options.label),
        damage=options.damage,
        spared=options.spared,
        fight_id=scene.fight_id,
        answers=tuple(_seat(creature, using, options) for creature in asked.found),
        left_out=asked.left_out,
        damage_type=None if options.damage_type is None else read_named_type(options.damage_type),
    )
    automatic = [seat for seat, answer in enumerate(state.answers) if options.secret or not answer.players]
    state = _draw_for(scene, state, automatic)
    if state.waiting:
        scene.prompt = ASKS.add(scene.db, scene.table.id, scene.caller.user_id, state)
        state = replace(state, id=scene.prompt.id)
        _drop_oldest(scene, scene.caller.user_id)
    return Answered(state, tuple(automatic), scene.me, is_call=True)


def call_for_saves(
    scene: Scene, user: Creature, castings: Sequence[Casting], targets: Sequence[Creature]
) -> None:
    """Ask players for the blackjack saves that these powers still wait for, in one ask for each power."""
    creatures = {Tag.of(target): target for target in targets}
    # The ask holds the power's words, so it goes when the power's owner is forgotten.
    owner_id = user.user_id or scene.caller.user_id
    waiting = [casting for casting in castings if casting.is_waiting]
    for power in dict.fromkeys(casting.power for casting in waiting):
        assert power.save is not None
        options = AskOptions(kind=AskKind.BLACKJACK)
        answers = [
            replace(_seat(creatures[casting.target], power.save.name, options), threat=casting.threat)
            for casting in waiting
            if casting.power == power
        ]
        state = Ask(
            kind=AskKind.BLACKJACK,
            dc=power.save.dc,
            using=power.save.name,
            label=power.name,
            damage=None,
            spared=False,
            fight_id=scene.fight_id,
            answers=tuple(answers),
        )
        scene.opened.append(ASKS.add(scene.db, scene.table.id, owner_id, state).id)
        _drop_oldest(scene, owner_id)


def _seat(creature: Creature, using: str | None, options: AskOptions) -> Answer:
    bonus = bonus_on(creature.sheet, using, options.bonus, save=options.kind is AskKind.BLACKJACK)
    return Answer(
        creature.name,
        creature.user_id,
        creature.combatant_id or 0,
        creature.character_id,
        bonus,
        player_user_id=creature.player_user_id,
    )


def _drop_oldest(scene: Scene, owner_id: int) -> None:
    """Drop someone's asks that are past the limit. Answered ones count apart: /undo can reopen them."""
    theirs = [prompt for prompt in ASKS.at_table(scene.db, scene.table.id) if prompt.owner_id == owner_id]
    unanswered = [prompt for prompt in theirs if prompt.state.waiting]
    answered = [prompt for prompt in theirs if not prompt.state.waiting]
    for old in unanswered[:-MAX_OPEN_ASKS] + answered[: -steps.DEPTH]:
        ASKS.delete(scene.db, old.id)


def _asked(scene: Scene, who: str | None) -> Chosen:
    asked = roster.everyone(scene) if who is None else roster.choose(scene, who)
    if not asked.found:
        raise Invalid("There is no one to ask. Players need to join a fight here, or use /character create.")
    roster.refuse_hidden(scene, asked.found)
    if len(asked.found) > MAX_COMBATANTS:
        raise Invalid(f"You can ask at most {MAX_COMBATANTS} at once. Name some, such as who:Ada, Bo.")
    return asked


def _open(scene: Scene, ask_id: int | None) -> Prompt[Ask] | None:
    """Return an ask if it still waits for anyone."""
    prompt = ASKS.load(scene.db, scene.table.id, ask_id)
    if prompt is None or not prompt.state.waiting:
        return None
    fight_id = prompt.state.fight_id
    if not fight_id or fight_id == scene.fight_id:
        return prompt
    if elsewhere := fights.load(scene.db, fight_id):
        raise Illegal(f"That answers a call in the fight {elsewhere.state.name}. Finish it there.")
    return None if prompt.state.does_harm else prompt


def close_with_fight(scene: Scene, fight_id: int) -> None:
    """Close the fight's open asks that deal damage, which must not land once it is over."""
    closed = set()
    for prompt in ASKS.at_table(scene.db, scene.table.id):
        if prompt.state.fight_id == fight_id and prompt.state.does_harm and prompt.state.waiting:
            ASKS.advance(scene.db, prompt, replace(prompt.state, closed=True))
            closed.add(prompt.id)
    for hand in OPEN_HANDS.at_table(scene.db, scene.table.id):
        if hand.state.ask_id in closed:
            blackjack_saves.throw_in(scene.db, hand)


def _need_open(scene: Scene, ask_id: int) -> Prompt[Ask]:
    if (prompt := _open(scene, ask_id)) is None:
        raise Stale("That call is closed: everyone has answered, its fight is over, or the GM took it back.")
    return prompt


def answer_for(scene: Scene, ask_id: int, seat: int) -> Answered:
    """Draw for one seat, or for a player's blackjack save, deal the hand."""
    prompt = _need_open(scene, ask_id)
    state = prompt.state.as_shown(scene, ask_id)
    answer = state.answers[seat]
    scene.require_owner(answer.user_id, f"{answer.name}'s button", answer.player_user_id)
    if answer.check or answer.save:
        raise Stale(f"{answer.name} has drawn already.")
    if state.kind is AskKind.CHECK or answer.user_id is None:
        return _store(scene, prompt, _draw_for(scene, state, [seat]), [seat])
    credit = credit_for(scene, answer.name, answer.user_id)
    hand = blackjack_saves.deal_hand(
        scene, answer.user_id, credit, answer.bonus, state.dc, ask_id=ask_id, seat=seat
    )
    return _with_hand(scene, prompt, hand)


def draw_for_the_rest(scene: Scene, ask_id: int) -> Answered:
    prompt = _need_open(scene, ask_id)
    scene.require_charge("draw for the others")
    state = prompt.state.as_shown(scene, ask_id)
    return _store(scene, prompt, _draw_for(scene, state, state.waiting), state.waiting)


def play_hand(scene: Scene, hand_id: int, step: int | None, move: Move) -> SaveReport | Answered:
    """Play on in any open hand, which may be an answer to an ask."""
    hand = blackjack_saves.play_on(scene, hand_id, step, move)
    prompt = _open(scene, hand.ask_id)
    return _with_hand(scene, prompt, hand) if prompt else hand


def _with_hand(scene: Scene, prompt: Prompt[Ask], hand: SaveReport) -> Answered:
    state = prompt.state
    if hand.save.ending:
        state = _settled(scene, state, hand.seat, replace(state.answers[hand.seat], save=hand.save))
    return _store(scene, prompt, state, [hand.seat])


def _draw_for(scene: Scene, state: Ask, seats: list[int]) -> Ask:
    for seat in seats:
        answer = state.answers[seat]
        with scene.drawing_for(answer.name, answer.user_id) as deck:
            if state.kind is AskKind.CHECK:
                check = make_check(deck, answer.bonus.total, state.dc, None, scene.house)
                scene.note_luck(check)
                answer = replace(answer, check=check)
            else:
                save = play_out(deck, answer.bonus.total, state.dc, answer.save.cards if answer.save else ())
                OPEN_HANDS.delete(scene.db, answer.hand_id)
                answer = replace(answer, save=save, hand_id=0, step=0)
        state = _settled(scene, state, seat, answer)
    return state


def _settled(scene: Scene, state: Ask, seat: int, answer: Answer) -> Ask:
    """Return the ask with this finished answer in its seat, and do to it whatever hung on the answer."""
    answer = replace(answer, by_gm=bool(answer.players) and scene.caller.user_id not in answer.players)
    if state.damage is not None:
        victim = _victim(scene, state, answer)
        sheet = victim.sheet if victim else Sheet()
        lots = [Lot(state.damage, type=state.damage_type)]
        if answer.success:
            lots = [] if state.spared else harm.after_passing(sheet, lots, state.using)
        wound = harm.land(victim, lots) if victim else harm.weigh(sheet, lots)
        answer = replace(answer, wound=wound, evaded=not (lots or state.spared))
    if answer.threat and (victim := _victim(scene, state, answer)):
        answer = replace(answer, aftermath=settle(victim, answer.threat, passed=bool(answer.success)))
    return replace(state, answers=(*state.answers[:seat], answer, *state.answers[seat + 1 :]))


def _victim(scene: Scene, state: Ask, answer: Answer) -> Creature | None:
    """Find the creature that an answer is for."""
    if character := scene.character(answer.character_id):
        return scene.creature_of(character)
    combatants = scene.fight.combatants if scene.fight and scene.fight_id == state.fight_id else []
    return next((combatant for combatant in combatants if combatant.id == answer.combatant_id), None)


def _store(scene: Scene, prompt: Prompt[Ask], state: Ask, seats: list[int]) -> Answered:
    """Store the ask's settled answers, and return the event for the seats that drew."""
    both = zip(state.answers, prompt.state.answers, strict=True)
    stored = replace(prompt.state, answers=tuple(new if new.is_settled else old for new, old in both))
    scene.prompt = prompt
    ASKS.advance(scene.db, prompt, stored)
    return Answered(stored.as_shown(scene, prompt.id), tuple(seats), scene.me)
