"""A party of four plays a whole fight by taps. Every deed is undone and played again.

Everyone has AC 10, which a pair meets, so a hit is a plain one unless its hand is better.
"""

from itertools import count
from random import Random

import pytest

from bot.rules.cards import DECK, to_codes
from bot.rules.hands import best_hand
from tests.commands.test_turn_controls import hp_of
from tests.game import text_of
from tests.properties.state import state_of

HIGH_CARD, PAIR, TWO_PAIR, TRIPS = range(1, 5)
# None is a natural, or is needed for a bust.
_PLAIN_CARDS = [card for card in DECK if card.code[0] not in "AK" and card.code != "2S" and not card.is_joker]


def hands(*wanted):
    """Cards that make these hands in turn, each given as its rank and its size."""
    rng, cards = Random(1), []
    for rank, size in wanted:
        left = [card for card in _PLAIN_CARDS if card not in cards]
        tries = (rng.sample(left, size) for _ in count())
        cards += next(hand for hand in tries if best_hand(hand).rank == rank)
    return to_codes(cards)


class Ambush:
    def __init__(self, game, saves):
        self.game, self.is_blackjack = game, saves == "blackjack"

    async def twice(self, play):
        """Play a deed, undo it, and play it again to the same end. Return what its message says."""
        game = self.game
        before = state_of(game)
        await play()
        after = state_of(game)
        assert after != before
        assert "Undone" in text_of(await game.run(game.gm, "undo"))
        assert state_of(game) == before
        said = text_of(await play())
        assert state_of(game) == after
        return said

    async def pick(self, who, *picks, cards=None):
        """Make these picks on the turn's message, each a menu's prompt and a choice."""

        async def play():
            if cards:
                await self.game.stack(cards)
            for prompt, choice in picks:
                result = await self.game.tap(who, self.game.controls, prompt, choice)
            return result

        return await self.twice(play)

    async def cast(self, who, power, target, cards=None):
        return await self.pick(who, ("More…", power), ("on whom?", target), cards=cards)

    async def end_turns(self, *people):
        for who in people:
            await self.game.tap(who, self.game.controls, "Next")

    async def hp(self, *names):
        return [await hp_of(self.game, name) for name in names]

    def then_a_failed_save(self, *attack):
        """The cards of any attack, and then of an NPC's save at +0: a bust, or a high card."""
        if not self.is_blackjack:
            return hands(*attack, (HIGH_CARD, 5))
        return f"{hands(*attack)} KS 2S KC"


async def gather(game, saves):
    gm = game.gm
    await game.run(gm, "table gm")
    await game.run(gm, "table settings", saves=saves)
    party = [
        (game.ann, "Ada", "Pistols +4 ranged (2d6)", ["Two weapons", "Potion"]),
        (game.ben, "Mercy", "Mace +6 melee (1d8)", ["Bless", "Power attack"]),
        (game.cat, "Jack", "Dagger +3 melee (1d4)", ["Sneak attack", "Poison"]),
        (game.dan, "Vesper", "Staff +2 melee (1d6)", ["Fireball", "Hold person"]),
    ]
    for who, name, weapon, powers in party:
        await game.character(who, name, weapon, level=5, base_attack=3, hp=30, fortitude=0)
        for power in powers:
            await game.run(who, "power add", line=power)
    await game.run(game.ann, "counter", name="Potions", set=2)

    await game.start_fight("The ford")
    plain = {"ac": "10", "saves": 0, "bonus": 0}
    await game.run(gm, "initiative add", name="Ford troll", hp=40, weapon="Claw +4 melee (1d6+6)", **plain)
    outlaws = {"count": 5, "group": True, "hp": 12, "weapon": "Rifle +0 ranged (1d10)"}
    await game.run(gm, "initiative add", name="Outlaw", **outlaws, **plain)
    for line in (
        "Troll blood: always, regenerates 5 except fire or acid",
        "Filth: on hit with claw, Fortitude 14 negates, -2 Will, 1 hour",
    ):
        await game.run(gm, "power add", line=line, as_="Ford troll")
    for who, *_ in party:
        await game.tap(who, game.tracker, "Join")
    await game.stack(
        "QS QH QD QC 4S  9S 9H 9D 8S 8C  7S 7H 7D 4C 10S  JS JH 3D 3H 10C  6S 6H 2D 4H KC  5S 2H 8D KD 10H"
    )
    await game.tap(gm, game.tracker, "Deal")
    return Ambush(game, saves)


async def claw_ada(ambush, size):
    """The troll hits, and Ada fails her save: at once with a hand, or by her own taps at blackjack."""
    game = ambush.game
    attack = ("Attack with", "Ada")
    if not ambush.is_blackjack:
        return await ambush.pick(game.gm, attack, cards=hands((PAIR, size), (HIGH_CARD, 5)))
    await game.stack(hands((PAIR, size)))
    said = text_of(await game.tap(game.gm, game.controls, *attack))
    ask = game._with("answer")[-1]

    async def stand_on_five():
        await game.stack("2S 3H")
        await game.tap(game.ann, ask, "Ada")
        return await game.tap(game.ann, ask, "Stand: Ada")

    return said + text_of(ask) + await ambush.twice(stand_on_five)


@pytest.mark.parametrize("saves", ["hand", "blackjack"])
async def test_a_troll_and_five_outlaws(game, saves):
    ambush = await gather(game, saves)
    gm, gunslinger, priest, rogue, wizard = game.gm, game.ann, game.ben, game.cat, game.dan
    game.typed.clear()

    # Round 1. The claw's 1d6+6 is 9, and one rifle in five hits, for 5.
    assert "−2 on Will" in await claw_ada(ambush, size=7)
    await ambush.end_turns(gm)
    await ambush.pick(gm, ("All attack", "Jack"), cards=hands((PAIR, 5), *[(HIGH_CARD, 5)] * 4))
    assert await ambush.hp("Ada", "Jack") == [21, 25]
    await ambush.end_turns(gm)

    # Two weapons: +4 becomes +2/+2, which is six cards each, and 2d6 is 6.
    await ambush.pick(gunslinger, ("More…", "Two weapons"))
    await ambush.pick(gunslinger, ("Full attack", "Outlaw 1"), cards=hands((PAIR, 6), (PAIR, 6)))
    assert await ambush.hp("Outlaw 1") == [0]
    await ambush.end_turns(gunslinger)

    # +6, +1 for Bless and -5 for Power attack is +2. The mace's 4 gains 5.
    assert "1 of 2 left today" in await ambush.cast(priest, "Bless", "The party")
    await ambush.pick(priest, ("More…", "Power attack"))
    struck = await ambush.pick(priest, ("Attack with", "Ford troll"), cards=hands((PAIR, 6)))
    assert "Bless" in struck and "Power attack" in struck
    assert await ambush.hp("Ford troll") == [31]
    await ambush.end_turns(priest)

    # +3 and Bless is seven cards. The dagger's 2 gains 2 for a rank over, and then 9 for 3d6.
    await ambush.pick(rogue, ("More…", "Sneak attack"))
    cards = ambush.then_a_failed_save((TWO_PAIR, 7))
    assert "fails · −3 Strength until a rest" in await ambush.pick(
        rogue, ("Attack with", "Ford troll"), cards=cards
    )
    assert await ambush.hp("Ford troll") == [18]
    await ambush.end_turns(rogue)

    held = await ambush.cast(wizard, "Hold person", "Outlaw 2", ambush.then_a_failed_save())
    assert "fails · held for 5 rounds" in held
    await ambush.end_turns(wizard)

    # Round 2. The troll regains 5. Poison has taken its Strength from 10 to 7: -2 to hit and to damage.
    assert await ambush.hp("Ford troll") == [23]
    await claw_ada(ambush, size=6)
    assert await ambush.hp("Ada") == [14]
    await ambush.end_turns(gm)
    # One outlaw is out and one is held, so three fire.
    await ambush.pick(gm, ("All attack", "Vesper"), cards=hands(*[(PAIR, 5)] * 4))
    assert await ambush.hp("Vesper") == [15]
    await ambush.end_turns(gm)

    assert "Potions: 1 left" in await ambush.cast(gunslinger, "Potion", "Ada")
    assert await ambush.hp("Ada") == [25]  # 2d8+3 is 11
    await ambush.end_turns(gunslinger, priest, rogue)

    # Only Outlaw 3 saves, and takes 7 of the 15.
    cards = hands(*((rank, 5) for rank in (HIGH_CARD, PAIR, TRIPS, TWO_PAIR, HIGH_CARD)))
    if ambush.is_blackjack:
        cards = "10S 2S KS  10H 2H KH  QS 9S  10D 2D KD  10C 2C KC"
    burnt = await ambush.cast(wizard, "Fireball", "All the enemies", cards)
    assert "15 fire damage, Reflex 17 for half" in burnt and "1 of 2 left today" in burnt
    enemies = ["Ford troll", "Outlaw 2", "Outlaw 3", "Outlaw 4", "Outlaw 5"]
    assert await ambush.hp(*enemies) == [8, 0, 5, 0, 0]
    await ambush.end_turns(wizard)

    # Round 3. Fire has stopped the regeneration for this turn. Bullets fell the troll, and fire keeps it
    # down.
    assert await ambush.hp("Ford troll") == [8]
    await ambush.end_turns(gm, gm)
    await ambush.pick(gunslinger, ("Full attack", "Ford troll"), cards=hands((PAIR, 6), (PAIR, 6)))
    assert await ambush.hp("Ford troll") == [0]
    await ambush.end_turns(gunslinger, priest, rogue)
    cards = "10S 2S KS  10H 2H KH" if ambush.is_blackjack else hands((HIGH_CARD, 5), (HIGH_CARD, 5))
    assert "0 of 2 left today" in await ambush.cast(wizard, "Fireball", "All the enemies", cards)
    assert "End the fight" in game.labels(game.controls)
    await ambush.end_turns(wizard)
    assert await ambush.hp(*enemies) == [0] * 5 and game.up == "Ada"
    assert set(game.typed) == {"undo", "initiative show"}
