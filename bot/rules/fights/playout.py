"""One fight, played to its end with no one at the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from bot.rules.creatures import Creature
from bot.rules.deck import Deck, Reason
from bot.rules.fights.aim import Target
from bot.rules.fights.ammunition import can_reload, reloaded
from bot.rules.fights.casting import PlayContext, cast
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import pay
from bot.rules.fights.fight import FULL_ATTACK, Fight, Mode
from bot.rules.fights.passing import TurnKeeper
from bot.rules.fights.strikes import Order
from bot.rules.fights.tactics import best_power, damaging_powers, drop_unpayable_options, reached_by
from bot.rules.fights.turn_order import deal_hands
from bot.rules.fights.turns import attack_from_hiding
from bot.rules.fights.volleys import Why, hindrance, make_volley, order_for
from bot.rules.house import Dealing, HouseRules, Shuffling
from bot.rules.powers import Power

MAX_ROUNDS = 100


class Playout:
    """Plays on the fight that it is given, by the same rules as a table does.

    `side_of` has each combatant's side, by id, as its place among `sides`.
    """

    def __init__(self, fight: Fight, side_of: Mapping[int, int], house: HouseRules, rng: Random) -> None:
        self.fight = fight
        self.winner: int | None = None  # a side; none for a draw
        self.rounds = 0
        self.went_down: set[int] = set()
        self.powers_used: set[tuple[int, str]] = set()  # each as its user's id and its name
        self._side_of, self._house, self._rng = side_of, house, rng
        self._enemies_of = {
            side: [other for other in fight.combatants if side_of[other.id] != side]
            for side in set(side_of.values())
        }
        self._deck = Deck.fresh(rng, shown=False)
        self._is_drawing = False  # the action under way has drawn cards
        self._sides_up = self._count_sides()

    def play(self) -> Iterator[int]:
        """Play it out, pausing often to yield the work done since the last pause, counted in attacks."""
        fight, first_round = self.fight, max(self.fight.round, 1)
        undealt = [combatant for combatant in fight.combatants if combatant.hand is None or not fight.round]
        deal_hands(undealt, self._deck_for)
        self._end_action()
        yield len(fight.combatants)
        if not fight.round:
            fight.round = fight.dealt_round = 1
        yield from self._finish_what_has_begun()
        deal_again = self._deal_again if self._house.initiative is Dealing.EACH_ROUND else None
        keeper = TurnKeeper(fight, self._house, self._deck_for, deal_again, remember=False)
        waiting = keeper.up.able if keeper.up and keeper.up.takes_turns and not fight.turn_is_played else []
        round_ = first_round
        while not self._is_over:
            round_ = fight.round
            if round_ >= first_round + MAX_ROUNDS:
                self.rounds = MAX_ROUNDS
                return
            for combatant in waiting:
                yield from self._take_turn(combatant)
            self._end_action()
            if self._is_over:
                break
            passed = keeper.pass_on()
            waiting = passed.up
            self._end_action()
            if fight.round > round_:
                yield len(fight.combatants) if deal_again else 1
            if passed.burns or passed.ended:
                # The order moves on past one who falls, though that may have won the fight.
                round_ = next((burn.round for burn in passed.burns if burn.fell), round_)
                self._sides_up = self._count_sides()
        self.rounds = min(round_ - first_round + 1, MAX_ROUNDS)
        self.winner = next(iter(self._sides_up), None)

    def _finish_what_has_begun(self) -> Iterator[int]:
        """No one stays hidden: a turn that is held is used at once, and the rest are taken as they come."""
        fight = self.fight
        for combatant in [combatant for combatant in fight.combatants if combatant.holding]:
            attack_from_hiding(fight, combatant)
            self._sides_up = self._count_sides()
            yield from self._take_turn(combatant)
        for combatant in fight.combatants:
            combatant.hidden = False
        for rest in fight.unfinished:
            if attacker := fight.with_id(rest.attacker_id):
                yield self._attack(attacker, order_for(attacker, rest.mode, rest.setup, rest.made))

    @property
    def _context(self) -> PlayContext:
        return PlayContext(self._deck_for, self._rng, self._house, self.fight)

    @property
    def _is_over(self) -> bool:
        return len(self._sides_up) < 2

    def _count_sides(self) -> set[int]:
        """Return the sides that still have someone up, and note whoever is down."""
        sides_up = set()
        for combatant in self.fight.combatants:
            if combatant.is_down:
                self.went_down.add(combatant.id)
            if not combatant.is_beaten:
                sides_up.add(self._side_of[combatant.id])
        return sides_up

    def _deck_for(self, _: Creature) -> Deck:
        if not self._is_drawing and self._house.shuffle is Shuffling.ALWAYS:
            self._deck.reshuffle(Reason.ALWAYS)
        self._is_drawing = True
        return self._deck

    def _end_action(self) -> None:
        hands = self._deck.hands_read
        if self._house.shuffle is Shuffling.JOKER and any(card.is_joker for hand in hands for card in hand):
            self._deck.reshuffle(Reason.JOKER)
        hands.clear()
        self._is_drawing = False

    def _deal_again(self) -> None:
        deal_hands(self.fight.combatants, self._deck_for)

    def _take_turn(self, combatant: Combatant) -> Iterator[int]:
        """Use a power, or make a full attack, or else make the weapon ready. Yields the work done."""
        house = self._house
        why = hindrance(combatant, combatant.in_hand, Mode.SINGLE, house)
        while why is Why.EMPTY and not can_reload(combatant.in_hand, house):
            combatant.weapon, combatant.spares = next(iter(combatant.spares), None), combatant.spares[1:]
            why = hindrance(combatant, combatant.in_hand, Mode.SINGLE, house)
        if self._is_over or combatant.reloaded or why in (Why.OUT, Why.TURN_LOST):
            yield 1
            return
        weapon, target = combatant.in_hand, None
        if powers := damaging_powers(combatant, self.fight.round):
            enemies = self._enemies_to_strike(combatant)
            self._rng.shuffle(enemies)
            power = yield from best_power(combatant, powers, enemies, house)
            if power:
                yield self._use(combatant, power, reached_by(power, enemies))
                return
            target = enemies[0]
        if why:
            # One turn's attack pays for both a repair and a reload, as it does at a table.
            mended = replace(weapon, broken=False)
            combatant.weapon = reloaded(mended, house) if can_reload(mended, house) else mended
            yield 1
            return
        bursts = Mode.BURST.suits(weapon.design) and not hindrance(combatant, weapon, Mode.BURST, house)
        order = Order(combatant, weapon, Mode.BURST if bursts else Mode.SINGLE, FULL_ATTACK)
        yield self._attack(combatant, order, target)

    def _use(self, user: Combatant, power: Power, targets: Sequence[Combatant]) -> int:
        """Pay for a power and cast it on each target. Returns how many those are."""
        play = self._context
        pay(user, power, play.round)
        for target in targets:
            cast(user, power, target, play)
        self.powers_used.add((user.id, power.name))
        self._sides_up = self._count_sides()
        return len(targets)

    def _attack(self, attacker: Combatant, order: Order, target: Combatant | None = None) -> int:
        """Attack the target or a random enemy, and another whenever one falls. Returns the attacks made."""
        attacks = 0
        if attacker.sheet.options_on:
            drop_unpayable_options(attacker, self.fight.round)
        while not self._is_over and not hindrance(attacker, order.weapon, order.mode, self._house):
            target = target or self._rng.choice(self._enemies_to_strike(attacker))
            was_out = target.is_out
            volley = make_volley([order], [Target(target)], self._context)
            for strike in volley.strikes:
                attacker.weapon = strike.wear(attacker.in_hand)
                attacks += 1
                for casting in strike.castings:
                    self.powers_used.add((attacker.id, casting.power.name))
            if target.is_down or attacker.is_down:
                self._sides_up = self._count_sides()
            if not volley.unfinished or was_out:
                break
            rest = volley.unfinished[0]
            order, target = replace(order, weapon=attacker.in_hand, setup=rest.setup, made=rest.made), None
        return attacks

    def _enemies_to_strike(self, attacker: Combatant) -> list[Combatant]:
        """Return its enemies who are standing, or else those who would rise."""
        enemies = self._enemies_of[self._side_of[attacker.id]]
        standing = [enemy for enemy in enemies if not enemy.is_out]
        return standing or [enemy for enemy in enemies if enemy.will_rise]
