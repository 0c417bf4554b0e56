"""The GM's call for a check or a blackjack save from many at once."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play import roster, saves
from bot.play.actors import Bonus, Credit, Term, bonuses_of, find_using, if_any
from bot.play.checks import hand_words, optional_dc, optional_label
from bot.play.roster import Wound
from bot.play.saves import OPEN_HANDS, Move, SaveReport, save_words
from bot.play.scene import Scene
from bot.rules.blackjack import Save, play_out
from bot.rules.checks import Check, make_check
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fight import MAX_COMBATANTS, Combatant
from bot.rules.typed.text import fold
from bot.store import characters, fights, undos
from bot.store.prompts import Prompt, Prompts

MAX_OPEN_ASKS = 20  # for each GM; a new one closes the oldest


class Kind(StrEnum):
    CHECK = "check"
    BLACKJACK = "blackjack"


@dataclass(frozen=True)
class Answer:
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
    wound: Wound | None = None

    @property
    def is_settled(self) -> bool:
        return self.check is not None or (self.save is not None and self.save.ending is not None)

    @property
    def success(self) -> bool | None:
        return self.check.success if self.check else self.save.success if self.save else None


@dataclass(frozen=True)
class Ask:
    kind: Kind
    dc: int | None
    using: str | None
    label: str | None
    damage: int | None
    spared: bool  # those who pass take nothing, and not half
    fight_id: int | None
    answers: tuple[Answer, ...]
    id: int = 0

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to finish."""
        return [seat for seat, one in enumerate(self.answers) if not one.is_settled]


@dataclass(frozen=True)
class AskOptions:
    """The options of /ask."""

    who: str | None = None
    kind: Kind = Kind.CHECK
    dc: str | None = None
    using: str | None = None
    bonus: int = 0
    damage: int | None = None
    spared: bool = False
    label: str | None = None
    secret: bool = False


ASKS = Prompts("ask", Ask)


def ask(scene: Scene, call: AskOptions) -> Ask:
    scene.require_charge("call for checks")
    scene.secret = call.secret
    dc = optional_dc(call.dc)
    if call.damage is not None and dc is None:
        raise Invalid("Damage needs a DC. Try /ask dc:15 using:Reflex damage:12.")
    if call.damage is not None and call.secret:
        raise Invalid("Damage can't be secret, since the tracker would show it. Leave one of them out.")
    asked = _asked(scene, call.who)
    sheets = {c.id: c.sheet for c in characters.with_ids(scene.db, [one.character_id or 0 for one in asked])}
    known = [bonuses_of(sheets.get(one.character_id or 0), one) for one in asked]
    names = {fold(name): name for bonuses in known for name in bonuses}
    using = None if call.using is None else find_using(call.using, names.values())

    answers = []
    for one, bonuses in zip(asked, known, strict=True):
        term = using and Term(using, sum(v for name, v in bonuses.items() if fold(name) == fold(using)))
        answers.append(
            Answer(
                one.name,
                one.user_id,
                one.id,
                one.character_id,
                Bonus.of(term or None, if_any("bonus", call.bonus)),
            )
        )
    label = optional_label(call.label)
    state = Ask(call.kind, dc, using, label, call.damage, call.spared, scene.fight_id, tuple(answers))
    automatic = [seat for seat, one in enumerate(answers) if one.user_id is None or call.secret]
    state = _draw_for(scene, state, automatic)
    if state.waiting:
        scene.prompt = ASKS.add(scene.db, scene.table.id, scene.caller.user_id, state)
        state = replace(state, id=scene.prompt.id)
        scene.effects.ask_id = state.id
        _drop_oldest(scene)
    _log(scene, state, automatic, f"{scene.caller.name} asked for {subject_of(state)}.")
    return state


def _drop_oldest(scene: Scene) -> None:
    """Answered asks stay for /undo to reopen, but never take an open one's place."""
    theirs = [one for one in ASKS.at_table(scene.db, scene.table.id) if one.owner_id == scene.caller.user_id]
    unanswered = [one for one in theirs if one.state.waiting]
    answered = [one for one in theirs if not one.state.waiting]
    for old in unanswered[:-MAX_OPEN_ASKS] + answered[: -undos.DEPTH]:
        ASKS.delete(scene.db, old.id)


def _asked(scene: Scene, who: str | None) -> list[Combatant]:
    if who is not None:
        asked = roster.find_all(scene, who)
    elif scene.fight:
        asked = scene.fight.standing
    else:
        active = {one.id for one in characters.at_table(scene.db, scene.table.id) if one.active}
        asked = [one for one in roster.roster(scene) if one.character_id in active]
    roster.refuse_hidden(scene, asked)
    if not asked:
        raise Invalid("There is no one to ask. Players need to join a fight here, or use /character create.")
    if len(asked) > MAX_COMBATANTS:
        raise Invalid(f"You can ask at most {MAX_COMBATANTS} at once. Name some, such as who:Ada, Bo.")
    return asked


def subject_of(state: Ask) -> str:
    """Such as "a DC 15 Reflex save"."""
    words = [
        f"DC {state.dc}" if state.dc else None,
        state.using,
        "check" if state.kind is Kind.CHECK else "save",
    ]
    subject = " ".join(filter(None, words))
    return f"{'an' if subject[0] in 'AEIOU' else 'a'} {subject}"


def _load(scene: Scene, ask_id: int | None) -> Prompt[Ask] | None:
    prompt = ASKS.load(scene.db, scene.table.id, ask_id)
    return prompt and replace(prompt, state=replace(prompt.state, id=prompt.id))


def _open(scene: Scene, ask_id: int | None) -> Prompt[Ask] | None:
    prompt = _load(scene, ask_id)
    if prompt is None or not prompt.state.waiting:
        return None
    fight_id = prompt.state.fight_id
    if fight_id and fight_id != scene.fight_id and (elsewhere := fights.load(scene.db, fight_id)):
        raise Illegal(f"That answers a call in the fight {elsewhere.state.name}. Finish it there.")
    for one in prompt.state.answers:
        if one.user_id:
            scene.people[one.user_id].add(one.name)
    return prompt


def _need_open(scene: Scene, ask_id: int) -> Prompt[Ask]:
    if (prompt := _open(scene, ask_id)) is None:
        raise Stale("That call is closed: everyone has answered, or the GM took it back.")
    return prompt


def answer(scene: Scene, ask_id: int, seat: int) -> Ask:
    prompt = _need_open(scene, ask_id)
    state, one = prompt.state, prompt.state.answers[seat]
    scene.require_owner(one.user_id, f"{one.name}'s button")
    if one.check or one.save:
        raise Stale(f"{one.name} has drawn already.")
    if state.kind is Kind.CHECK or one.user_id is None:
        state = _draw_for(scene, state, [seat])
    else:
        hand = saves.deal_hand(scene, one.user_id, Credit(one.name), one.bonus, state.dc, ask_id, seat)
        state = _with_hand(scene, state, hand)
    return _store(scene, prompt, state, [seat])


def draw_for_the_rest(scene: Scene, ask_id: int) -> Ask:
    prompt = _need_open(scene, ask_id)
    scene.require_charge("draw for the others")
    seats = prompt.state.waiting
    return _store(scene, prompt, _draw_for(scene, prompt.state, seats), seats)


def play_hand(scene: Scene, hand_id: int, step: int | None, move: Move) -> SaveReport | Ask:
    """Play on in any open hand; one that answers an ask gives the ask."""
    hand = saves.play_on(scene, hand_id, step, move)
    if (prompt := _open(scene, hand.ask_id)) is None:
        return hand
    return _store(scene, prompt, _with_hand(scene, prompt.state, hand), [hand.seat])


def show(scene: Scene, ask_id: int) -> Ask | None:
    prompt = scene.prompt = _load(scene, ask_id)
    return prompt.state if prompt else None


def take_back(scene: Scene, ask_id: int | None, seats: list[int]) -> bool:
    """Undo these seats' answers, or with none the ask itself. True if it now waits for them again."""
    if (prompt := _load(scene, ask_id)) is None:
        return False
    if not seats:
        ASKS.delete(scene.db, prompt.id)
        return False
    answers = tuple(
        replace(one, by_gm=False, check=None, save=None, wound=None) if seat in seats else one
        for seat, one in enumerate(prompt.state.answers)
    )
    ASKS.advance(scene.db, prompt, replace(prompt.state, answers=answers))
    return True


def _with_hand(scene: Scene, state: Ask, hand: SaveReport) -> Ask:
    one = replace(state.answers[hand.seat], save=hand.save, hand_id=hand.hand_id, step=hand.step)
    return _with_answer(scene, state, hand.seat, one)


def _draw_for(scene: Scene, state: Ask, seats: list[int]) -> Ask:
    for seat in seats:
        one = state.answers[seat]
        with scene.drawing_for(one.name) as deck:
            if state.kind is Kind.CHECK:
                check = make_check(deck, one.bonus.total, state.dc, None, scene.house)
                scene.note_luck(check)
                one = replace(one, check=check)
            else:
                held = OPEN_HANDS.load(scene.db, scene.table.id, one.hand_id)
                save = play_out(deck, one.bonus.total, state.dc, held.state.save.cards if held else ())
                if held:
                    OPEN_HANDS.delete(scene.db, held.id)
                one = replace(one, save=save, hand_id=0)
        state = _with_answer(scene, state, seat, one)
    return state


def _with_answer(scene: Scene, state: Ask, seat: int, one: Answer) -> Ask:
    one = replace(one, by_gm=bool(scene.credit_words(one.user_id)))
    if one.is_settled and state.damage is not None:
        amount = state.damage if not one.success else 0 if state.spared else state.damage // 2
        victim = _victim(scene, state, one)
        one = replace(one, wound=roster.hurt(scene, victim, amount) if victim else Wound(one.name, amount))
    return replace(state, answers=(*state.answers[:seat], one, *state.answers[seat + 1 :]))


def _victim(scene: Scene, state: Ask, one: Answer) -> Combatant | None:
    """A character can be hurt even once its fight is over."""
    combatants = scene.fight.combatants if scene.fight else []
    if character := characters.load(scene.db, one.character_id):
        return next(
            (other for other in combatants if other.character_id == character.id), roster.stand_in(character)
        )
    return next(
        (other for other in combatants if other.id == one.combatant_id and scene.fight_id == state.fight_id),
        None,
    )


def _store(scene: Scene, prompt: Prompt[Ask], state: Ask, seats: list[int]) -> Ask:
    scene.prompt = prompt
    ASKS.advance(scene.db, prompt, state)
    scene.effects.ask_id, scene.effects.answered_seats = prompt.id, seats
    _log(scene, state, seats, f"For {subject_of(state)}:")
    return state


def _log(scene: Scene, state: Ask, seats: list[int], opening: str) -> None:
    drawn = [state.answers[seat] for seat in seats]
    lines = [opening]
    for one in drawn:
        if one.check:
            verdict = "drew" if state.dc is None else "passed with" if one.success else "failed with"
            did = f"{verdict} {hand_words(one.check)}"
        else:
            did = save_words(one.save) if one.save else ""
        harm = f"; {one.wound.amount} damage" if one.wound else ""
        lines.append(f"{one.name}{scene.credit_words(one.user_id)} {did}{harm}.")
    # The log names people only by name, and only those who drew.
    outcome = replace(state, answers=tuple(replace(one, user_id=None) for one in drawn))
    scene.log(
        "ask", " ".join(lines), outcome, undoable=all(one.is_settled for one in drawn) and not scene.secret
    )
