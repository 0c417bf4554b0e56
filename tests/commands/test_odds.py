import re
import time

from bot.relay import simulations
from tests.game import refusal, text_of, title_of


async def test_odds_beside_a_d20(game):
    low = await game.run(game.ann, "odds", dc="15")
    assert title_of(low) == "16.5% at +0 against DC 15" and "On a d20: 30%" in text_of(low)
    assert "█" in text_of(low) and "Exact." in text_of(low)
    high = await game.run(game.ann, "odds", dc="flush", bonus=10)
    assert title_of(high) == "54.1% at +10 against DC 30" and "On a d20: 5%" in text_of(high)
    assert title_of(await game.run(game.ann, "odds", bonus=-40)) == "Odds at −40"
    assert "On a d20" in text_of(await game.run(game.ann, "odds", dc="100", bonus=40, reliability=13))
    assert not game.sql("SELECT 1 FROM shuffles")


async def test_odds_with_a_weapon_use_the_character(game):
    await game.character(game.ann, "Ada", attack=4)
    text = text_of(await game.run(game.ann, "odds", dc="13", weapon="Gatling gun"))
    assert "at +4 against AC 13" in text and "burst" in text and re.search(r"Average damage: \d+\.\d\n", text)
    assert "dc:13" in refusal(await game.run(game.ann, "odds", weapon="Revolver"))


async def test_odds_from_the_unseen_cards(game):
    await game.stack("AS AC BJ KH KD LJ")
    await game.run(game.ann, "deck draw", count=6)
    text = text_of(await game.run(game.ann, "odds", dc="5"))
    assert "Fresh deck: 94.4%\nNow: 100% ± 1.0" in text and "48 cards not yet seen" in text
    assert "Natural 20: 5.6% fresh, 0.0% now" in text


async def test_blackjack_odds(game):
    await game.stack("AS AC AH AD BJ")
    await game.run(game.ann, "deck draw", count=5)
    text = text_of(await game.run(game.ann, "odds", dc="30", blackjack=True))
    # 5 aces and 17 tens in 54 cards: 85 of the 1,431 pairs.
    assert "Fresh deck: 5.9%\nNow: 0.0%" in text


async def test_another_table_is_answered_while_odds_are_sampled(game, monkeypatch):
    await game.run(game.ann, "deck draw")
    other, run, slices = game.guild.create_text_channel("other"), simulations.Sampler.run, []

    def run_once_answered(sampler, count):
        """The first step lasts until the other table has had its answer, however slow the disk."""
        while not game.env.backend.messages.get(other.id):
            time.sleep(0.001)
        slices.append(run(sampler, count))

    monkeypatch.setattr(simulations.Sampler, "run", run_once_answered)
    slow, quick = await game.together(game.run(game.ann, "odds"), game.run(game.ben, "check", at=other))
    assert quick.response.id < slow.response.id and len(slices) > 1
