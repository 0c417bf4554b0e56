import pytest

from tests.game import text_of, title_of


async def test_changes_are_announced_logged_and_kept(game):
    shown = await game.run(game.ann, "table settings")
    assert shown.response.ephemeral and text_of(shown).count("(default)") == 11
    changed = await game.run(game.gm, "table settings", preset="tuned", cards="text")
    assert not changed.response.ephemeral and text_of(changed).count("(changed)") == 4
    await game.restart()
    log = text_of(await game.run(game.ann, "history show"))
    assert "GM set shuffle to joker, rounding to nearest, dice to scaled, cards to text." in log
    assert "Pair: up to DC 12" in text_of(await game.run(game.ann, "help", topic="hands"))
    assert "+12 a rank over, up to 24" in text_of(await game.run(game.ann, "help", topic="attacks"))
    written = text_of(await game.run(game.gm, "table settings", preset="written"))
    assert "rounding: up" in written and "cards: text" in written


@pytest.mark.parametrize(
    ("rounding", "met", "missed"), [("up", 10, 11), ("nearest", 12, 13), ("down", 14, 15)]
)
async def test_rounding(game, rounding, met, missed):
    await game.run(game.gm, "table settings", rounding=rounding)
    for dc, verdict, chance in ((met, "Success", "56.4%"), (missed, "Failure", "16.5%")):
        await game.stack("9H 9C 2D 4D KS")
        assert title_of(await game.run(game.ann, "odds", dc=str(dc))).startswith(chance)
        assert title_of(await game.run(game.ann, "check", dc=str(dc))).startswith(verdict)


@pytest.mark.parametrize(
    ("rules", "cards", "damage"),
    [
        ({}, "9H 9C 2D 2S KS", 12),
        ({"dice": "scaled"}, "9H 9C 2D 2S KS", 24),
        ({}, "KH KC 2D 4S 9S", 24),
        ({"natural_20": "before-cap"}, "KH KC 2D 4S 9S", 12),
    ],
)
async def test_damage_rules(game, rules, cards, damage):
    await game.run(game.gm, "table settings", **rules)
    await game.stack(cards)
    assert title_of(await game.run(game.ann, "attack", weapon="4d6", ac="10")) == f"Hit for {damage} damage"


async def test_shuffling_after_a_joker(game):
    await game.run(game.gm, "table settings", shuffle="joker")
    await game.stack("2H 3H LJ")
    assert "Shuffled" not in text_of(await game.run(game.ann, "deck draw", count=2))
    text = text_of(await game.run(game.ann, "deck draw"))
    assert "Shuffled: a joker showed" in text and "54 cards left" in text


async def test_shuffling_before_every_action_but_a_hit(game):
    await game.run(game.gm, "table settings", shuffle="always")
    await game.run(game.ann, "deck draw", count=20)
    game.rng.tops.append("2H 3C 4D")
    hand = await game.run(game.ann, "blackjack-save")
    assert "Shuffled: before every action" in text_of(hand) and "52 cards left" in text_of(hand)
    await game.tap(game.ann, hand, "Hit")
    assert "[2H] [3C] [4D]" in text_of(hand) and "51 cards left" in text_of(hand) and "→" not in text_of(hand)
    assert "50 cards left" in text_of(await game.run(game.ben, "deck draw"))


async def test_dealing_initiative_each_round(fight):
    await fight.run(fight.gm, "table settings", initiative="each-round")
    for _ in range(3):
        await fight.run(fight.gm, "initiative next")
    assert "Next: a new deal" in text_of(fight.controls)
    await fight.stack("JS 6H 3D 4H 10C  QS QH QD 2C 4S  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S")
    assert "34 cards left" in text_of(await fight.run(fight.gm, "initiative next"))
    assert fight.up == "Bo"
    await fight.run(fight.gm, "initiative back")
    assert fight.up == "Bandit 2"
    await fight.run(fight.gm, "initiative next")
    assert fight.up == "Bo" and title_of(await fight.run(fight.gm, "deck show")) == "34 cards left"


async def test_text_cards_reach_the_deal_too(game):
    await game.start_fight()
    await game.run(game.gm, "table settings", cards="text")
    await game.tap(game.ann, game.tracker, "Join")
    await game.stack("QS QH QD 2C 4S LJ KS")
    assert "Q♠\ufe0e" in text_of(await game.tap(game.gm, game.tracker, "Deal"))
    assert "Little Joker K♠\ufe0e" in text_of(await game.run(game.ann, "deck draw", count=2))
