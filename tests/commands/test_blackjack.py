import pytest

from tests.game import refusal, text_of, title_of


async def test_a_hand_outlives_a_restart(game):
    await game.stack("5H 6C 4D 3S")
    hand = await game.run(game.ann, "blackjack-save", dc="20", bonus=2)
    await game.tap(game.ann, hand, "Hit")
    assert title_of(hand) == "15: hit or stand?"
    await game.restart()
    await game.tap(game.ann, hand, "Hit")
    await game.tap(game.ann, hand, "Stand")
    assert title_of(hand) == "Success: 20 against DC 20"
    assert "[5H] [6C] [4D] [3S]" in text_of(hand) and not hand.response.components


@pytest.mark.parametrize(
    ("cards", "title"),
    [
        ("AS KH", "Success: 31 against DC 21"),
        ("2S 3H 4D 5C 7S", "Success: 21 against DC 21"),
        ("KS 9H 3D", "Failure: 1 against DC 21"),
        ("KS QH", "Success: 21 against DC 21"),
    ],
)
async def test_auto_plays_for_the_dc(game, cards, title):
    await game.stack(cards)
    result = await game.run(game.ann, "blackjack-save", dc="21", bonus=1, auto=True)
    assert title_of(result) == title
    assert f"{54 - len(cards.split())} cards left" in text_of(result)


async def test_only_the_owner_or_a_gm_plays_a_hand(game):
    await game.run(game.gm, "table gm")
    await game.stack("5H 6C")
    hand = await game.run(game.ann, "blackjack-save")
    assert "Ann's hand" in refusal(await game.tap(game.ben, hand, "Hit"))
    await game.tap(game.gm, hand, "Stand")
    assert "Ann (by GM)" in text_of(hand) and title_of(hand) == "Save of 11"


async def test_a_double_tap_draws_one_card(game):
    await game.stack("2H 3C 4D 5S")
    hand = await game.run(game.ann, "blackjack-save")
    _, second = await game.together(game.tap(game.ann, hand, "Hit"), game.tap(game.ann, hand, "Hit"))
    assert "too late" in refusal(second)
    assert "51 cards left" in text_of(hand)


async def test_a_second_save_offers_the_open_hand_and_its_end_is_public(game):
    await game.stack("KH 9C")
    first = await game.run(game.ann, "blackjack-save")
    again = await game.run(game.ann, "blackjack-save")
    assert again.response.ephemeral and "Ann already has" in text_of(again)
    old = game.snapshot(first)
    await game.tap(game.ann, again, "Stand")
    assert title_of(first) == title_of(again) == "Save of 19"
    assert "already finished" in refusal(await game.tap(game.ann, old, "Hit"))


async def test_seven_full_hands_leave_room_for_the_largest_test(game):
    await game.run(game.gm, "table gm")
    low = [f"{value}{suit}" for value in "A234567" for suit in "SHDC"]
    await game.stack(" ".join(card for seat in range(7) for card in low[seat::7]))
    for number in range(7):
        player = game.guild.add_member(game.env.create_user(f"Extra {number}"))
        hand = await game.run(player, "blackjack-save")
        await game.tap(player, hand, "Hit")
        await game.tap(player, hand, "Hit")
    assert "limit" in refusal(await game.run(game.ann, "blackjack-save"))
    assert "26 cards left" in text_of(await game.run(game.gm, "deck shuffle"))
    await game.stack("KH")
    assert "1 card left" in text_of(await game.run(game.ann, "check", bonus=40))

    deck = await game.run(game.ann, "deck show")
    assert refusal(await game.tap(game.ann, deck, "Play out", "Extra 3"))
    assert "Extra 3 (by GM)" in text_of(await game.tap(game.gm, deck, "Play out", "Extra 3"))
    assert (await game.run(game.ann, "blackjack-save")).response.embeds


async def test_an_npcs_hand_stays_the_npcs_when_its_gm_is_forgotten(fight):
    game = fight
    await game.stack("5H 5C 4D")
    hand = await game.run(game.gm, "blackjack-save", as_="Bandit 1")
    await game.tap(game.gm, hand, "Hit")
    await game.tap(game.gm, hand, "Stand")
    assert "Bandit 1 (by GM)" in text_of(hand)
    await game.tap(game.gm, await game.run(game.gm, "privacy forget-me"), "Delete")
    assert "Bandit 1 (by someone) made 14" in text_of(await game.run(game.ann, "history show"))
