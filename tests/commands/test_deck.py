import hashlib
import re
import subprocess

import pytest

from tests.game import refusal, text_of, title_of


def drawn(result):
    return re.findall(r"\[(\w+)\]", text_of(result))


def fingerprint(result):
    return re.findall("[0-9a-f]{16}", result.response.embeds[0].footer.text)[-1]


async def test_which_places_share_a_deck(game):
    forum = game.guild.create_forum_channel("posts")
    places = {
        "public thread": (game.thread(), 49),
        "private thread": (game.thread(kind=12), 54),
        "other channel": (game.guild.create_text_channel("other"), 54),
        "forum post": (game.thread(parent=forum), 54),
        "another post": (game.thread(parent=forum), 54),
    }
    await game.run(game.ann, "deck draw", count=5)
    for name, (place, left) in places.items():
        assert title_of(await game.run(game.ann, "deck show", at=place)) == f"{left} cards left", name
        if left == 54:
            await game.run(game.ann, "deck draw", count=2, at=place)
    assert title_of(await game.run(game.ann, "deck show")) == "49 cards left"


async def test_a_dm_is_a_table_whose_one_player_is_its_gm(game):
    user = game.env.create_user("Solo")
    assert "51 cards left" in text_of(await user.slash("deck draw", count=3))
    assert "changed" in text_of(await user.slash("table settings", preset="tuned"))


async def test_draws_at_the_same_instant_never_share_a_card(game):
    players = [game.ann, game.ben, game.cat] * 6
    results = await game.together(*(game.run(player, "deck draw", count=3) for player in players))
    assert len({card for result in results for card in drawn(result)}) == 54


async def test_the_deck_survives_a_restart_and_shows_discards_by_suit(game):
    await game.stack("KS 2S LJ 9H 5D")
    await game.run(game.ann, "deck draw", count=4)
    await game.restart()
    assert "Spades: [2S] [KS]\nHearts: [9H]\nJokers: [LJ]" in text_of(await game.run(game.ann, "deck show"))
    assert drawn(await game.run(game.ann, "deck draw")) == ["5D"]


async def test_running_out_mid_hand_is_announced_with_both_fingerprints(game):
    first = await game.run(game.ann, "deck draw", count=25)
    assert "Shuffled: a new deck" in text_of(first)
    await game.run(game.ann, "deck draw", count=25)
    result = await game.run(game.ann, "deck draw", count=25)
    assert len(set(drawn(result))) == 25
    assert "Shuffled: the pile ran out" in text_of(result)
    assert f"29 cards left · shuffle {fingerprint(first)} → " in text_of(result)


async def test_a_retired_shuffle_can_be_checked_with_sha256sum(game):
    first = await game.run(game.ann, "deck draw", count=3)
    second = await game.run(game.ben, "deck draw", count=2)
    assert "No shuffle has been retired" in refusal(await game.run(game.ann, "deck verify"))
    assert "sealed" in refusal(await game.run(game.ann, "deck verify", shuffle=fingerprint(first)))
    assert await game.suggest(game.ann, "deck verify", "shuffle") == []
    await game.run(game.gm, "deck shuffle")

    proof = text_of(await game.run(game.ann, "deck verify"))
    command, salt, codes = re.search(r"(printf '%s' '([0-9a-f]{32}):(.*)' \| sha256sum)", proof).groups()
    assert subprocess.check_output(command, shell=True, text=True).startswith(fingerprint(first))  # noqa: ASYNC221
    assert hashlib.sha256(f"{salt}:{codes}".encode()).hexdigest() in proof
    assert codes.split(",")[:5] == drawn(first) + drawn(second)
    assert f"`4–5: {' '.join(drawn(second))}` Ben drew 2" in proof
    assert await game.suggest(game.ann, "deck verify", "shuffle") == [fingerprint(first)]
    assert (
        text_of(await game.run(game.ann, "deck verify", shuffle=f" Shuffle {fingerprint(first).upper()}"))
        == proof
    )


@pytest.mark.parametrize("text", ["xyz", "12", "%", "0" * 16])
async def test_a_wrong_fingerprint_is_refused(game, text):
    await game.run(game.gm, "deck shuffle")
    assert refusal(await game.run(game.ann, "deck verify", shuffle=text))


async def test_a_proof_of_54_single_draws_lists_them_all(game):
    for _ in range(55):
        await game.run(game.ann, "deck draw")
    assert text_of(await game.run(game.ann, "deck verify")).count("Ann drew") == 54
