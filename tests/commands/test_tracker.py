import re

import pytest

from tests.game import text_of


def pieces_in(message):
    text = getattr(message, "response", message).embeds[0].description
    return len(re.findall(r"\*\*.+?\*\*|~~.+?~~|<:\w+:\d+>|\\.", text))


async def test_cards_show_at_each_deal_and_the_tracker_has_a_line_each(fight):
    game = fight
    assert "[QS] [QH] [QD] [2C] [4S] three of a kind" in game.seen_by(game.dan)
    lines = game.tracker.embeds[0].description.split("\n")
    assert len(lines) == 4 and lines[0] == "▶ **Ada** · 20/20 HP · three of a kind"
    await game.run(game.gm, "table settings", initiative="each-round")
    await game.stack("QS QH QD 2C 4S")
    for _ in range(4):
        passed = await game.run(game.gm, "initiative next")
    assert "Ada was dealt Q♠︎ Q♥︎ Q♦︎ 2♣︎ 4♠︎: three of a kind" in text_of(passed)


@pytest.mark.parametrize("cards", ["text", "emoji"])
async def test_a_crowd_keeps_its_cards_within_the_markup_that_discord_draws(game, cards):
    await game.start_fight()
    await game.run(game.gm, "table settings", cards=cards)
    await game.run(game.gm, "initiative add", name="Rat_man_", count=40)
    dealt = await game.tap(game.gm, game.tracker, "Deal")
    assert len(re.findall("[♠♥♦♣]|Joker", text_of(dealt))) == 200 and pieces_in(dealt) < 100
    assert text_of(game.tracker).count("unhurt") == 40 and pieces_in(game.tracker) < 100
    assert pieces_in(await game.run(game.gm, "initiative end")) < 100
