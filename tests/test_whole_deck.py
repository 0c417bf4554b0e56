"""After any mix of draws, open hands, shuffles and restarts, a table holds exactly its 54 cards."""

import asyncio
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.game import action
from bot.game.campaign import house_rules as house
from bot.game.cards import asks, blackjack_saves, check_actions, table_deck
from bot.game.core.caller import Caller
from bot.game.creatures import character_creation
from bot.game.fights import typed_attacks
from bot.game.weapons import forging
from bot.rules.errors import Refusal
from bot.rules.fights.fight import Mode, Setup
from bot.store.database import Database
from bot.ui.results import sentence_of
from tests import whole_jobs
from tests.game import assert_whole_decks

players = st.integers(1, 9)


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path, self.rng, self.loop = Path(self.folder.name, "t.db"), Random(7), asyncio.Runner()
        self.db, self.hands = Database(self.path), []
        self.loop.run(self.db.open())
        self.play(1, table_deck.shuffle)

    def play(self, player, play, **options):
        work = partial(
            action.act,
            words=sentence_of,
            caller=Caller(player, "P", 1, 1, 1),
            rng=self.rng,
            play=partial(play, **options),
        )
        with suppress(Refusal):
            return self.loop.run(self.db.write(work)).result

    @rule(player=players, bonus=st.sampled_from([0, 9, 40]), secret=st.booleans())
    def check(self, player, bonus, secret):
        assert self.play(player, check_actions.check, bonus=bonus, reliability=5, secret=secret)

    @rule(bonus=st.sampled_from([0, 40]))
    def suppress(self, bonus):
        assert self.play(
            1,
            typed_attacks.attack_area,
            mode=Mode.SUPPRESS,
            setup=Setup(modifier=bonus),
            weapon="1d6",
            names="10",
        )

    @rule(count=st.integers(1, 25))
    def draw(self, count):
        assert len(set(self.play(1, table_deck.draw, count=count).cards)) == count

    @rule()
    def deal_a_character_and_a_weapon(self):
        self.play(
            1, character_creation.create, name="A", method=character_creation.CreationMethod.RANDOM, scores={}
        )
        self.play(1, forging.draw, count=6, actor_name=None, secret=False)

    @rule(some=st.sets(players), secret=st.booleans())
    def open_hands(self, some, secret):
        for player in some:
            if (hand := self.play(player, blackjack_saves.start, secret=secret)) and hand.hand_id:
                self.hands.append((player, hand.hand_id))

    @rule(pick=st.integers(0, 20), move=st.sampled_from(blackjack_saves.Move))
    def play_a_hand(self, pick, move):
        for player, hand_id in self.hands[-1 - pick % 7 :][:1]:
            self.play(player, asks.play_hand, hand_id=hand_id, step=None, move=move)

    @rule(when=st.sampled_from(["empty", "joker", "always"]))
    def change_the_house_rule(self, when):
        self.play(1, house.settings, preset=None, choices={"shuffle": when})

    @rule()
    def shuffle(self):
        self.play(1, table_deck.shuffle)

    @rule(player=players)
    def forget(self, player):
        self.play(player, whole_jobs.forget)

    @rule()
    def restart(self):
        self.loop.run(self.db.close())
        self.db = Database(self.path)
        self.loop.run(self.db.open())

    @invariant()
    def holds_54_cards(self):
        assert_whole_decks(self.path)

    def teardown(self):
        self.loop.run(self.db.close())
        self.loop.close()
        self.folder.cleanup()


TestTable = Table.TestCase
TestTable.settings = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, stateful_step_count=40
)
