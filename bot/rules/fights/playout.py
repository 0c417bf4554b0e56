"""One fight, played to its end with no one at the table."""

from collections.abc import Iterator
from random import Random

from bot.rules.cards import BIG_JOKER, LITTLE_JOKER
from bot.rules.copies import changed
from bot.rules.deck import Deck, Reason
from bot.rules.errors import Refusal
from bot.rules.fights.ammunition import can_reload, reload
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode, Setup
from bot.rules.fights.landing import land
from bot.rules.fights.order import deal_hands
from bot.rules.fights.passing import TurnKeeper
from bot.rules.fights.sides import sides
from bot.rules.fights.volleys import Why, go_on, hindrance, resolve
from bot.rules.house import Dealing, HouseRules, Shuffling
from bot.rules.weapons import FISTS

MAX_ROUNDS = 100
_FULL = Setup(full=True)


class Playout:
    """It plays on the fight that it is given, in which everyone holds their own weapon."""

    def __init__(self, fight: Fight, house: HouseRules, chance: Random) -> None:
        self.fight, self._house, self._chance = fight, house, chance
        self.winner: int | None = None  # the side's place among `sides`; none for a draw
        self.rounds = 0
        self.went_down: set[int] = set()
        self._deck = Deck.fresh(chance)
        self._drawing = False
        self._sides = sides(fight.combatants)
        self._side_of = {one.id: index for index, side in enumerate(self._sides) for one in side.members}
        self._standing = [[one for one in side.members if not one.is_out] for side in self._sides]
        self._up = [{one.id for one in side.members if not one.is_down} for side in self._sides]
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
            yield self._attack(one)
        self._end_action()
        for one in fight.combatants:
            one.hidden = False

        again = self._deal_again if self._house.initiative is Dealing.EACH_ROUND else None
        keeper = TurnKeeper(fight, self._house, self._deck_for, again, remember=False)
        waiting = keeper.up.able if keeper.up and keeper.up.takes_turns and not fight.last_mode else []
        for one in fight.combatants:
            yield self._finish_attack(one) if fight.unfinished else 0
        while not self._over:
            for one in waiting:
                yield self._attack(one)
            self._end_action()
            if self._over:
                break
            passed = keeper.pass_on()
            self._end_action()
            if fight.round >= first_round + MAX_ROUNDS:
                self.rounds = MAX_ROUNDS
                return
            assert keeper.up
            waiting = keeper.up.members
            if passed.events.burns:
                for one in fight.combatants:
                    self._note(one)
            if passed.new_round:
                yield len(fight.combatants) // (1 if again else 8)
        self.rounds = fight.round - first_round + 1
        self.winner = next((index for index, up in enumerate(self._up) if up), None)

    def _deck_for(self, _: Combatant) -> Deck:
        if not self._drawing:
            self._drawing = True
            if self._house.shuffle is Shuffling.ALWAYS:
                self._deck.reshuffle(Reason.ALWAYS)
        return self._deck

    def _end_action(self) -> None:
        if self._drawing:
            self._drawing, hands = False, self._deck.hands_read
            if self._house.shuffle is Shuffling.JOKER and any(
                LITTLE_JOKER in hand or BIG_JOKER in hand for hand in hands
            ):
                self._deck.reshuffle(Reason.JOKER)
            hands.clear()

    def _deal(self, combatants: list[Combatant]) -> int:
        deal_hands(combatants, self._deck_for)
        self._end_action()
        return 1 + len(self.fight.combatants)

    def _deal_again(self) -> None:
        deal_hands(self.fight.combatants, self._deck_for)

    def _attack(self, one: Combatant) -> int:
        if self._over:
            return 0
        weapon = one.weapon or FISTS
        why = hindrance(one, weapon, Mode.SINGLE, self._house)
        if why is Why.BROKEN:
            one.weapon = changed(weapon, broken=False)
        elif why is Why.EMPTY and can_reload(weapon, self._house):
            reload(self.fight, one, weapon, self._house)
        elif why is Why.EMPTY:
            one.weapon, one.spares = (one.spares or (FISTS,))[0], one.spares[1:]
            return self._attack(one)
        if why:
            return 1
        target = self._chance.choice(self._enemies[self._side_of[one.id]])
        volley = resolve(
            one, weapon, Mode.SINGLE, (target,), _FULL, self._deck_for, self._chance, self._house
        )
        if land(self.fight, volley).burns:
            for member in self.fight.with_slot(one.slot):
                self._note(member)
        self._note(target)
        return len(volley.strikes) + (self._finish_attack(one) if volley.unfinished else 0)

    def _finish_attack(self, one: Combatant) -> int:
        fight, work = self.fight, 0
        while not self._over and any(rest.attacker_id == one.id for rest in fight.unfinished):
            weapon = one.weapon or FISTS
            target = self._chance.choice(self._enemies[self._side_of[one.id]])
            try:
                volley = go_on(
                    fight.unfinished, [(one, weapon)], (target,), self._deck_for, self._chance, self._house
                )
            except Refusal:  # it has run dry, or the like
                break
            land(fight, volley)
            self._note(target)
            work += len(volley.strikes)
        return work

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
