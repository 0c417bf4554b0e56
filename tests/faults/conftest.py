import pytest

from tests.commands.conftest import fight  # noqa: F401


@pytest.fixture
async def table(game):
    """A GM, and Ada (Ann) and Bo (Ben) with 20 hit points each. There is no fight."""
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", hp=20)
    await game.character(game.ben, "Bo", hp=20)
    return game


@pytest.fixture
async def ambush(fight):  # noqa: F811
    """The fight, with a hidden Sniper whose place is between Ada and Bo."""
    fight.chance.tops.append("KS KH 8D 8S 2H")
    await fight.run(fight.gm, "initiative add", name="Sniper", weapon="Musket", hidden=True)
    return fight
