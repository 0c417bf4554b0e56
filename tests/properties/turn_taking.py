"""Two judges of turns: everyone standing acts once a round, and a turn's message follows the state."""

from collections import Counter
from dataclasses import dataclass

from bot.game import unattended
from bot.game.creatures.power_menus import PowerPick
from bot.game.fights.plans import Plan
from bot.rules.fights.turn_order import order
from bot.store import fights
from bot.ui.fights.turn_controls import controls, turn_embeds


@dataclass
class _Turn:
    round: int
    place: tuple
    slot: int
    delayed: bool = False


class Rounds:
    """Watches one fight's state after each move, and keeps its own list of the turns that were had."""

    def __init__(self):
        self.turns, self.faults = [], []
        self.owed = {}  # by round: those who have been able to act since before it began
        self.ready, self.stepping_in = set(), set()
        self.rounds_judged = 0

    def observe(self, fight, *, may_rewind):
        if not fight.round:  # not dealt yet, or the deal was undone
            self.turns, self.owed = [], {}
        if may_rewind and not fight.round:  # the deal was undone
            self.turns, self.owed = [], {}
        slots = order(fight) if fight.round else []
        ready = {slot.id for slot in slots if slot.acting and not slot.hidden and not slot.spent}
        up = next((slot for slot in slots if slot.place == fight.turn), None)
        for owed in self.owed.values():
            owed &= ready
        now = (fight.round, fight.turn)
        had = [(turn.round, turn.place) for turn in self.turns]
        if may_rewind and now in had:
            del self.turns[had.index(now) + 1 :]
            self.turns[-1].delayed = False
        elif up and had[-1:] != [now]:
            if may_rewind:  # to a turn that this list lacks, so it starts again from here
                self.turns, self.owed = [], {}
            self._begin(fight, up, ready)
        self.ready = ready
        self.stepping_in = {slot.id for slot in slots if slot.members[0].stepping_in}

    def _begin(self, fight, up, ready):
        if self.turns:
            last = self.turns[-1]
            last.delayed = any(member.delayed_in == last.round for member in fight.with_slot(last.slot))
            if fight.round > last.round:
                self._judge(last.round, ready)
                self.owed[fight.round] = ready & self.ready
        self.turns.append(_Turn(fight.round, up.place, up.id))
        taken = Counter(turn.slot for turn in self.turns if turn.round == fight.round and not turn.delayed)
        if taken[up.id] > 1:
            self.faults.append(f"{up.name} has a second turn in round {fight.round}")

    def _judge(self, round_, ready):
        had = {turn.slot for turn in self.turns if turn.round == round_}
        missed = (self.owed.get(round_, set()) - had) | (self.stepping_in & self.ready & ready)
        self.faults += [f"slot {slot} had no turn in round {round_}" for slot in missed]
        self.rounds_judged += 1


def _outline(item):
    options = [(option["label"], option.get("description")) for option in item.get("options", [])]
    return item["custom_id"], item.get("label"), item.get("placeholder"), bool(item.get("disabled")), options


def _numbers_of(items, tap):
    ids = (item["custom_id"].split(":") for item in items)
    return next(([int(number) for number in parts[2:]] for parts in ids if parts[1] == tap), None)


def message_faults(game, db, fight_id):
    """Compare the message that has a fight's controls with what its state would draw now."""
    display = unattended.display(db, fight_id)
    if display is None or display.turn is None:
        return []
    stored, turn = display.stored, display.turn
    if display.unshown_turn or not stored.controls_id:
        return [f"{turn.name}'s turn has no message"]
    message = game.env.backend.get_message(stored.channel_id, stored.controls_id)
    items = [item for row in message.components for item in row["components"]]
    plan = Plan.of((_numbers_of(items, "again") or [])[2:])
    page = (_numbers_of(items, "targets") or [0, 0, 1])[2] - 1
    if picked := _numbers_of(items, "power-at"):
        plan = PowerPick(*picked[2:])
    shown = [_outline(item) for item in items]
    fresh = [_outline(item.to_component_dict()) for row in controls(turn, page, plan) for item in row]
    introduces = any(
        embed.get("title", "").endswith(" is up") and "author" in embed for embed in message.embeds[-1:]
    )
    words = [embed.to_dict() for embed in turn_embeds(turn, introduce=introduces)]
    for said, true in zip(message.embeds[len(message.embeds) - len(words) :], words, strict=True):
        shown.append((said.get("title"), said.get("description")))
        fresh.append((true.get("title"), true.get("description")))
    if not words and "left standing" in str(message.embeds[-1].get("description")):
        shown.append("a winner")
    return [] if shown == fresh else [f"the turn's message has {shown}, and should have {fresh}"]


class TurnJudge:
    """Holds every fight of a random walk to both."""

    def __init__(self, game, db):
        self.game, self.db = game, db
        self._rounds, self._message_faults = {}, []

    @property
    def faults(self):
        return self._message_faults + [fault for rounds in self._rounds.values() for fault in rounds.faults]

    def judge(self, move_name):
        for (fight_id,) in self.db.execute("SELECT id FROM fights").fetchall():
            rounds = self._rounds.setdefault(fight_id, Rounds())
            rounds.observe(
                fights.load(self.db, fight_id).state, may_rewind=move_name in ("undo", "initiative back")
            )
            faults = message_faults(self.game, self.db, fight_id)
            self._message_faults += [f"after {move_name}, {fault}" for fault in faults]
