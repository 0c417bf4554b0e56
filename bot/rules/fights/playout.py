"""One fight, played to its end with no one at the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from bot.rules.cards import BIG_JOKER, LITTLE_JOKER
from bot.rules.deck import Deck, Reason
from bot.rules.errors import Refusal
from bot.rules.fights.ammunition import can_reload, reload
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode, Unfinished
from bot.rules.fights.landing import take_toll
from bot.rules.fights.order import deal_hands
from bot.rules.fights.passing import TurnKeeper
from bot.rules.fights.precedents import Precedents, ruling_of
from bot.rules.fights.turns import attack_from_hiding
from bot.rules.fights.upkeep import Burn
from bot.rules.fights.volleys import Why, go_on, hindrance
from bot.rules.house import Dealing, HouseRules, Shuffling
from bot.rules.weapons import FISTS, D20Design, Weapon

MAX_ROUNDS = 100
_SINGLE, _BURST = Mode.SINGLE, Mode.BURST


class QuickShuffles(Random):
    """Sorting by random keys is as fair as `Random.shuffle`, and quicker."""

    def shuffle(self, cards: Any) -> None:
        # The key ignores its card, which `next` takes for a default, and runs no Python.
        cards.sort(key=partial(next, iter(self.random, None)))


class Playout:
    """It plays on the fight that it is given, in which everyone holds their own weapon.

    `side_of` has each combatant's side, by id, as its place among `sides`.
    """

    def __init__(
        self,
        fight: Fight,
        side_of: Mapping[int, int],
        house: HouseRules,
        rng: Random,
        precedents: Precedents,
    ) -> None:
        self.fight, self._house, self._rng, self._precedents = fight, house, rng, precedents
        self.winner: int | None = None  # a side; none for a draw
        self.rounds = 0
        self.went_down: set[int] = set()
        self._deck = Deck.fresh(rng, shown=False)
        self._drawing = False  # an action has drawn cards, where the house shuffles before or after one
        self._minds_actions = house.shuffle is not Shuffling.EMPTY
        self._shuffles_always = house.shuffle is Shuffling.ALWAYS
        self._side_of, sides = side_of, range(max(side_of.values()) + 1)
        self._standing: list[list[Combatant]] = [[] for _ in sides]
        self._up: list[set[int]] = [set() for _ in sides]
        for one in fight.combatants:
            if not one.is_down:
                self._up[side_of[one.id]].add(one.id)
            elif one.is_out:
                continue
            self._standing[side_of[one.id]].append(one)
        self._enemies: list[list[Combatant]] = []
        self._over = False
        self._take_stock()

    def play(self) -> Iterator[int]:
        """Pauses often, and gives the work done since the last pause, counted roughly in attacks."""
        fight, first_round = self.fight, max(self.fight.round, 1)
        yield self._deal([one for one in fight.combatants if one.hand is None or not fight.round])
        if not fight.round:
            fight.round = fight.dealt_round = 1
        # No one stays hidden: a turn that is held is used at once, and the rest are taken as they come.
        for one in [one for one in fight.combatants if one.holding]:
            for burn in attack_from_hiding(fight, one):
                self._note_burn(burn)
            yield self._attack(one)
        for one in fight.combatants:
            one.hidden = False
            if fight.unfinished:
                yield self._attack(one, fight.unfinished)

        again = self._deal_again if self._house.initiative is Dealing.EACH_ROUND else None
        keeper = TurnKeeper(fight, self._house, self._deck_for, again, remember=False)
        waiting = keeper.up.able if keeper.up and keeper.up.takes_turns and not fight.last_mode else []
        round_, too_late = first_round, first_round + MAX_ROUNDS
        while not self._over:
            round_ = fight.round
            if round_ >= too_late:
                break
            for one in waiting:
                yield self._attack(one)
            if self._drawing:
                self._end_action()
            if self._over:
                break
            keeper.move_on()
            if self._drawing:
                self._end_action()
            waiting = keeper.up.members if keeper.up else []
            new_round = fight.round > round_
            for event in keeper.events:
                # The order moves on past one who falls, though the fight may be won.
                if isinstance(event, Burn) and not self._over:
                    round_ = event.round
                    self._note_burn(event)
            if new_round:
                self._deck.hands_read.clear()  # or a long fight would keep every hand
                yield len(fight.combatants) // (1 if again else 8)
        self.rounds = min(round_ - first_round + 1, MAX_ROUNDS)
        if round_ >= too_late:
            return
        self.winner = next((index for index, up in enumerate(self._up) if up), None)

    def _deck_for(self, _: Combatant) -> Deck:
        if self._minds_actions and not self._drawing:
            self._drawing = True
            if self._shuffles_always:
                self._deck.reshuffle(Reason.ALWAYS)
        return self._deck

    def _end_action(self) -> None:
        if self._drawing:
            self._drawing, hands = False, self._deck.hands_read
            if not self._shuffles_always and any(LITTLE_JOKER in hand or BIG_JOKER in hand for hand in hands):
                self._deck.reshuffle(Reason.JOKER)
            hands.clear()

    def _deal(self, combatants: list[Combatant]) -> int:
        deal_hands(combatants, self._deck_for)
        self._end_action()
        return 1 + len(self.fight.combatants)

    def _deal_again(self) -> None:
        deal_hands(self.fight.combatants, self._deck_for)

    def _attack(self, one: Combatant, rest: Sequence[Unfinished] = ()) -> int:
        """Its full attack, or the rest of one, going on to another enemy whenever one falls."""
        work, rng = 0, self._rng
        while not self._over:
            weapon = one.weapon or FISTS
            enemies = self._enemies[self._side_of[one.id]]
            target = enemies[int(rng.random() * len(enemies))]
            try:
                if rest:
                    volley = go_on(rest, [(one, weapon)], [target], self._deck_for, rng, self._house)
                    tolls, rest = ruling_of(volley)
                else:
                    design = weapon.design
                    bursts = isinstance(design, D20Design) and design.burst  # while it has the shots
                    mode = _BURST if bursts and not hindrance(one, weapon, _BURST, self._house) else _SINGLE
                    tolls, rest = self._precedents.attack(one, weapon, mode, target, self._deck_for)
            except Refusal:
                return work + (1 if rest else self._make_ready(one, weapon))
            for toll in tolls:
                work += 1
                if toll:
                    take_toll(toll, one, (target,))
                    if toll.wounds:
                        self._note(target)
            if not rest:
                break
        return work

    def _make_ready(self, one: Combatant, weapon: Weapon) -> int:
        why = hindrance(one, weapon, _SINGLE, self._house)
        if why is Why.BROKEN:
            one.weapon = replace(weapon, broken=False)
        elif why is Why.EMPTY and can_reload(weapon, self._house):
            reload(self.fight, one, weapon, self._house)
        elif why is Why.EMPTY:
            one.weapon, one.spares = (one.spares or (FISTS,))[0], one.spares[1:]
            return self._attack(one)
        return 1

    def _note_burn(self, burn: Burn) -> None:
        if one := self.fight.with_id(burn.combatant_id):
            self._note(one)

    def _note(self, one: Combatant) -> None:
        """Call after it may have been hurt."""
        if one.is_down:
            side = self._side_of[one.id]
            self.went_down.add(one.id)
            self._up[side].discard(one.id)
            if one.is_out and one in self._standing[side]:
                self._standing[side].remove(one)
            self._take_stock()
        else:  # a condition may heal
            self._up[self._side_of[one.id]].add(one.id)

    def _take_stock(self) -> None:
        self._over = sum(map(bool, self._up)) < 2
        standing = self._standing
        if len(standing) == 2:
            self._enemies = standing[::-1]
        else:
            self._enemies = [
                [one for side in standing if side is not own for one in side] for own in standing
            ]
