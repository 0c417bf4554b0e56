"""The undo property: what an action changed goes back, and nothing else does."""

from collections import defaultdict
from dataclasses import dataclass

from tests.properties.replies import messages_of, said
from tests.properties.state import differences, in_words

DEPTH = 20
REFUSED, NOTHING = "That can't be undone", "There is nothing to undo"
LATER, CARDS, CONFIRMED = "later action", "only drew or showed cards", "confirmed first"
_DRAFTS = {"character", "weapon"}


@dataclass
class Action:
    move: object
    number: int
    before: dict
    after: dict
    logged: bool
    confirmed: bool = False

    def __post_init__(self):
        self.changes = differences(self.before, self.after)
        rows = {**self.before, **self.after}
        # It changed nothing, or only a half-made character or weapon.
        self.slight = all(key[0] == "prompts" and rows[key]["kind"] in _DRAFTS for key, *_ in self.changes)

    @property
    def needs_undo(self):
        return self.logged or not self.slight

    def left_wrong(self, before_undo, after_undo):
        """What is amiss, if that undo was meant to take this back."""
        # Taps on a half-made character or weapon are no actions: it goes whole with the one that began it.
        begun = (key for key in self.after if key not in self.before and key in before_undo)
        drafts = (key for key in begun if key[0] == "prompts" and self.after[key]["kind"] in _DRAFTS)
        before_undo = before_undo | {key: self.after[key] for key in drafts}
        if before_undo == self.after:
            if after_undo == self.before:
                return None
            return f"left {in_words(differences(self.before, after_undo)) or 'another order'}"
        undone = differences(after_undo, before_undo)
        wrong = {path: pair[::-1] for path, pair in undone.items() if self.changes.get(path) != pair}
        missed = {path: pair for path, pair in self.changes.items() if path not in undone}
        if wrong:
            return f"changed a later action's {in_words(wrong)}"
        return f"left {in_words(missed)}" if missed else None


def reason_in(text):
    return next(
        (reason for reason in (LATER, CARDS, CONFIRMED) if text.startswith(REFUSED) and reason in text), None
    )


class Ledger:
    """The actions of each channel that /undo has yet to take back."""

    def __init__(self):
        self.stacks = defaultdict(list)
        self.last_lasting = 0  # the latest action that no undo will take back

    def add(self, action):
        stack = self.stacks[action.move.place.id]
        stack.append(action)
        if len(stack) > DEPTH:
            self.last_lasting = max(self.last_lasting, stack.pop(0).number)

    def drop(self, place=None):
        """Stop following a channel, or all of them: what /undo would meet there is no longer known."""
        for place_id in [place.id] if place else list(self.stacks):
            numbers = [action.number for action in self.stacks.pop(place_id, [])]
            self.last_lasting = max([self.last_lasting, *numbers])

    def has_work(self, place):
        return any(not action.slight for action in self.stacks[place.id])

    def latest_place(self):
        actions = [action for stack in self.stacks.values() for action in stack if not action.slight]
        return max(actions, key=lambda action: action.number).move.place if actions else None

    def judge(self, place, result, before, after, at_once):
        """What is wrong with this undo, or None. `at_once` says that it directly follows its action."""
        stack = self.stacks[place.id]
        # Once something else has happened, /undo may pass over a mere draw.
        depth = 1 if at_once else 1 + next(i for i, action in enumerate(reversed(stack)) if not action.slight)
        meant = stack[: -depth - 1 : -1]
        text = said(result)
        if text.startswith("Undone"):
            wrongs = [action.left_wrong(before, after) for action in meant]
            if None in wrongs:
                del stack[-wrongs.index(None) - 1 :]
                return None
            fault = wrongs[-1]
        else:
            fault = self._judge_refusal(result, text, meant, before, after)
            if not fault and reason_in(text) == CARDS:
                if stack.pop().changes:
                    self.last_lasting = max(self.last_lasting, meant[0].number)
                return None
        self.drop(None if fault else place)
        return fault and f"undo of [{meant[-1].move}] {fault}. It said: {text[:160]!r}"

    def _judge_refusal(self, result, text, meant, before, after):
        action, reason = meant[-1], reason_in(text)
        if before != after:
            return f"refused, yet changed {in_words(differences(before, after))}"
        if not all(message.ephemeral for message in messages_of(result)):
            return "refused in public"
        if reason == CARDS:
            return None if meant[0].slight else f"was no mere draw: {in_words(action.changes)}"
        if reason == CONFIRMED:
            return None if any(action.confirmed for action in meant) else "was never confirmed"
        if reason == LATER:
            standing = [action.number for stack in self.stacks.values() for action in stack if action.changes]
            return None if max([self.last_lasting, *standing]) > action.number else "had no later action"
        # A deleted table has no record of anything, its deletion included.
        deleted_table = action.confirmed and any(
            key[0] == "tables" for key in {*action.before} - {*action.after}
        )
        return None if text.startswith(NOTHING) and deleted_table else "was refused for no listed reason"
