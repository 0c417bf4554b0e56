"""Dealing initiative, and passing the turn."""

from dataclasses import dataclass

from bot.play.dealer import Dealer
from bot.play.scene import Notice, Scene
from bot.rules import turns
from bot.rules.errors import Illegal, NotYours, Stale
from bot.rules.fight import Combatant, Fight
from bot.rules.house import Dealing
from bot.rules.initiative import deal_initiative
from bot.rules.turns import Slot
from bot.store import log


@dataclass(frozen=True)
class Control:
    """What a fight's button or menu was made for. The tracker's buttons have no step."""

    fight_id: int
    step: int | None = None


def fight_for(scene: Scene, control: Control | None) -> Fight:
    if control is None:
        return scene.need_fight()
    if scene.fight_id != control.fight_id or scene.stored_fight is None:
        raise Stale("That fight is over, or has moved. /initiative show finds any that are still going.")
    if control.step not in (None, scene.stored_fight.step):
        raise Stale(
            "That tap did nothing, because the fight had already moved on. "
            "Use the newest message, or bring it back with /initiative show."
        )
    return scene.stored_fight.state


def whose_turn(scene: Scene, control: Control | None) -> tuple[Fight, Slot]:
    """The slot that is up, if the caller may play it."""
    fight = fight_for(scene, control)
    if not fight.round:
        raise Illegal("Initiative has not been dealt yet. The GM taps Deal on the tracker.")
    slot = turns.current(fight)
    if slot is None:
        raise Illegal("No one is up. Use /initiative next, add someone, or use /initiative end.")
    if slot.members[0].user_id != scene.caller.user_id and not scene.is_gm:
        raise NotYours(f"It is {slot.name}'s turn. Only their player or a GM can take it.")
    return fight, slot


def deal_to(scene: Scene, combatants: list[Combatant]) -> None:
    """One hand for each slot among them."""
    for slot in dict.fromkeys(one.slot for one in combatants):
        members = [one for one in combatants if one.slot == slot]
        first = members[0]
        if first.hand and all(one.is_out for one in members):
            # They keep their last hand, in case they are healed.
            for one in members:
                one.earlier_hand = one.hand
            continue
        name = first.group or first.name
        dealer = (
            Dealer(scene.db, scene.table.id, scene.chance, None, True) if first.hidden else scene.take_deck()
        )
        with dealer.drawing_for(name) as deck:
            hand = deal_initiative(deck, first.initiative)
        for one in members:
            one.earlier_hand, one.hand = one.hand, hand
        if first.hidden:
            _log_behind_screen(scene, dealer, f"{name}, hidden, was dealt {hand.name}.")


def _log_behind_screen(scene: Scene, dealer: Dealer, summary: str) -> None:
    entry = scene.new_entry("initiative", summary)
    # A player's tap can start a new deal, and an entry is always visible to its maker: so it has none.
    entry.user_id, entry.user_name, entry.secret = 0, "", True
    entry.hands, entry.shuffles = dealer.hands, " ".join(dealer.dealt().fingerprints)
    dealer.save(log.add(scene.db, scene.table.id, None, entry))


def pass_turn(scene: Scene) -> str:
    fight = scene.need_fight()
    redealt = scene.house.initiative is Dealing.EACH_ROUND
    ended = turns.advance(fight, (lambda: deal_to(scene, fight.combatants)) if redealt else None)
    scene.ended_conditions += [f"{one.name} is no longer {c.name}" for one, c in ended if not one.hidden]
    return _begin(scene, fight)


def _begin(scene: Scene, fight: Fight) -> str:
    scene.began_turn = True
    slot = turns.current(fight)
    assert slot is not None
    return f"Round {fight.round}: {slot.name} is up."


def deal(scene: Scene, control: Control | None = None) -> None:
    fight = fight_for(scene, control)
    scene.require_charge("deal initiative")
    if fight.round:
        raise Stale("Initiative has been dealt already. Latecomers get a hand as they join.")
    if not fight.standing:
        raise Illegal("No one is in the fight yet. Players tap Join, and the GM uses /initiative add.")
    deal_to(scene, fight.combatants)
    fight.round = fight.dealt_round = 1
    scene.log("initiative", f"Initiative was dealt. {pass_turn(scene)}", undoable=True)


def next_turn(scene: Scene, control: Control | None = None) -> None:
    # Whoever was up may have fallen or left by something done outside this fight. Then anyone moves it on.
    if not turns.is_stuck(fight_for(scene, control)):
        whose_turn(scene, control)
    scene.log("turn", pass_turn(scene), undoable=True)


def refocus(scene: Scene, control: Control | None = None) -> Notice:
    fight, slot = whose_turn(scene, control)
    turns.refocus(fight, slot)
    done = f"{slot.name}{scene.credit_words(slot.members[0].user_id)} refocused, and goes first next round."
    scene.log("turn", f"{done} {pass_turn(scene)}", undoable=True)
    return Notice(done)


def back(scene: Scene) -> None:
    fight = scene.need_fight()
    scene.require_charge("go back a turn")
    turns.go_back(fight)
    scene.log("turn", f"Went back. {_begin(scene, fight)}", undoable=True)
