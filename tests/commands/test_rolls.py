"""How /roll shows a comment, a division and repeats."""

from tests.game import text_of


async def test_a_comment_is_the_label(game):
    game.rng.dice = [12]
    assert text_of(await game.run(game.ann, "roll", dice="1d20+5 # Ada attacks")).startswith(
        "Ann · Ada attacks\n1d20+5 = 17"
    )


async def test_a_division_shows_its_working(game):
    game.rng.dice = [1, 3]
    assert "(4 + 3) ÷ 2, rounded down = 3" in text_of(await game.run(game.ann, "roll", dice="(2d6+3)/2"))


async def test_repeats_have_a_line_each_and_can_be_revealed(game):
    game.rng.dice = [1, 3, 6, 5]
    secret = await game.run(game.ann, "roll", dice="2x2d6+1", secret=True)
    await game.tap(game.ann, secret, "Reveal")
    assert "2 rolls of 2d6+1\n5 from 1 3\n12 from 6 5" in game.seen_by(game.ben)
    assert "rolled 5, 12 on 2d6+1: 1 3 / 6 5" in text_of(await game.run(game.ben, "history show"))
