import pytest

# Three of a kind, two pair, a pair, high card: dealt in the order of joining.
_HANDS = "QS QH QD 2C 4S  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S  JS 6H 3D 4H 10C"


@pytest.fixture
async def fight(game):
    """Round 1, in the order Ada (Ann), Bo (Ben), Bandit 1, Bandit 2."""
    await game.character(game.ann, "Ada", "Revolver", hp=20)
    await game.character(game.ben, "Bo", "Revolver", hp=20)
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    await game.tap(game.ben, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="Bandit", count=2, hp=37, weapon="Revolver")
    await game.stack(_HANDS)
    await game.tap(game.gm, game.tracker, "Deal")
    return game


@pytest.fixture
async def table(game):
    """A GM, and Ada (Ann) and Bo (Ben) with 20 hit points each. There is no fight."""
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", hp=20)
    await game.character(game.ben, "Bo", hp=20)
    return game


@pytest.fixture
async def ambush(fight):
    """The fight, with a hidden Sniper whose place is between Ada and Bo."""
    fight.rng.tops.append("KS KH 8D 8S 2H")
    await fight.run(fight.gm, "initiative add", name="Sniper", weapon="Musket", hidden=True)
    return fight
