"""The turn order, against a model that keeps a plain list of who has yet to go."""

import sqlite3
from contextlib import suppress
from functools import partial
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.game import action
from bot.game.core import undo
from bot.game.core.caller import Caller
from bot.game.creatures import hit_points
from bot.game.creatures.npcs import NpcFigures
from bot.game.fights import joining, start_and_end, taking_turns
from bot.rules.errors import Refusal
from bot.store import files
from bot.store.fights import in_channel
from bot.ui.results import sentence_of


class Order(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.db, self.rng, self.added = sqlite3.connect(":memory:"), Random(3), 0
        self.db.executescript("".join(files.migrations()))
        # The model: everyone's strength, who is out, who refocused for which round, and who is up.
        self.strength, self.out, self.first, self.round, self.up, self.up_at = {}, set(), set(), 1, None, None
        self.earlier = []
        self.play(start_and_end.start, name=None, here=True)
        self.play(joining.add, name="n", figures=NpcFigures(), count=3)
        self.play(taking_turns.deal)
        self.note_hands()
        self.step()

    def play(self, play, **options):
        with suppress(Refusal), self.db:
            return action.act(
                self.db, Caller(1, "GM", 1, 1, 1), self.rng, partial(play, **options), sentence_of
            )

    def change(self, play, **options):
        before = (dict(self.strength), set(self.out), set(self.first), self.round, self.up, self.up_at)
        if done := self.play(play, **options):
            self.earlier = [*self.earlier, before][-10:]
        return done

    @property
    def fight(self):
        return in_channel(self.db, 1).state

    def note_hands(self):
        for combatant in self.fight.visible:
            hand = combatant.hand
            self.strength[combatant.name] = (
                hand.rank,
                hand.dealt_rank,
                hand.values,
                hand.modifier,
                -combatant.id,
            )

    def place(self, name):
        return ((name, self.round) in self.first, self.strength[name])

    def step(self):
        able = [name for name in self.strength if name not in self.out]
        waiting = [name for name in able if self.up_at is None or self.place(name) < self.up_at]
        if able:
            self.round += not waiting
            self.up = max(waiting or able, key=self.place)
            self.up_at = self.place(self.up)

    def settle(self):
        if self.up in self.out or self.up not in self.strength:
            self.step()

    def someone(self, pick):
        return sorted(self.strength)[pick % len(self.strength)]

    @rule()
    def next_turn(self):
        if self.change(taking_turns.next_turn):
            self.step()

    @rule()
    def refocus(self):
        if self.change(taking_turns.refocus):
            self.first.add((self.up, self.round + 1))
            self.step()

    @rule(bonus=st.sampled_from([-10, 0, 10]), hidden=st.booleans())
    def arrive(self, bonus, hidden):
        self.added += 1
        assert self.change(joining.add, name=f"x{self.added}x", figures=NpcFigures(bonus), hidden=hidden)
        self.note_hands()
        self.settle()

    @precondition(lambda self: self.strength)
    @rule(pick=st.integers(0, 9), hp=st.sampled_from([0, 5]))
    def fall_or_rise(self, pick, hp):
        name = self.someone(pick)
        assert self.change(hit_points.change_hp, names=name, damage=None, heal=None, to=hp)
        self.out = self.out - {name} if hp else self.out | {name}
        self.settle()

    @precondition(lambda self: self.strength)
    @rule(pick=st.integers(0, 9))
    def leave(self, pick):
        name = self.someone(pick)
        assert self.change(joining.remove, names=name)
        del self.strength[name]
        self.settle()

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        assert self.play(undo.undo)
        self.strength, self.out, self.first, self.round, self.up, self.up_at = self.earlier.pop()

    @invariant()
    def the_right_one_is_up(self):
        def look(scene):
            scene.wants_controls = bool(scene.fight)

        turn = action.read(self.db, Caller(1, "GM", 1, 1, 1), self.rng, look).turn
        anyone = self.strength.keys() - self.out
        assert (turn and (turn.name, turn.round)) == ((self.up, self.round) if anyone else None)

    def teardown(self):
        self.db.close()


TestOrder = Order.TestCase
TestOrder.settings = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, stateful_step_count=40
)
