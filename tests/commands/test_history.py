import csv
import io
import re

from tests.game import text_of


def labels_in(page):
    return [int(number) for number in re.findall(r"\(n(\d+)\)", text_of(page))]


async def test_paging_through_the_history(game):
    results = [await game.run((game.ann, game.ben)[n % 2], "check", label=f"n{n}") for n in range(20)]
    page = await game.run(game.cat, "history show")
    assert labels_in(page) == list(range(19, 11, -1))
    assert f"/{game.guild.id}/{game.channel.id}/{results[-1].response.id})" in text_of(page)
    await game.tap(game.cat, page, "Older")
    await game.restart()
    await game.tap(game.cat, page, "Older")
    assert labels_in(page) == [3, 2, 1, 0]
    await game.tap(game.cat, page, "Newer")
    assert labels_in(page) == list(range(11, 3, -1))

    page = await game.run(game.cat, "history show", who=game.ann)
    await game.tap(game.cat, page, "Older")
    assert labels_in(page) == [2, 0]


async def test_exports_hold_text_as_text(game):
    await game.character(game.ann, '=HYPERLINK("x")')
    await game.stack("9H 9C 2D 4D KS")
    await game.run(game.ann, "check", dc="10", label="<b>[a](b)")
    rows = list(
        csv.DictReader(
            io.StringIO(
                game.file_of(await game.run(game.ben, "history export", format="csv")).decode("utf-8-sig")
            )
        )
    )
    assert rows[-1]["summary"] == '\'=HYPERLINK("x") passed a DC 10 check (<b>[a](b)) at +0: pair.'
    assert rows[-1]["cards"] == '\'=HYPERLINK("x"): 9H 9C 2D 4D KS'
    markdown = game.file_of(await game.run(game.ben, "history export")).decode()
    assert r"(\<b\>\[a\](b))" in markdown and "`9H 9C 2D 4D KS`" in markdown


async def test_luck_compares_hands_with_the_odds(game):
    assert "No one" in text_of(await game.run(game.ann, "history luck"))
    for _ in range(20):
        await game.stack("KH KC KD 4D 9S AS")
        await game.run(game.ann, "check")
        await game.run(game.ben, "check")
    text = text_of(await game.run(game.cat, "history luck"))
    assert re.search(
        r"Ann, 20 tests: very lucky\nAverage rank 4.00, expected 1.\d\d\nNatural 20s 20, expected 1.1", text
    )
    assert "Ben, 20 tests: very unlucky" in text and "Natural 1s 20, expected 1.1" in text
