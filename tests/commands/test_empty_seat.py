"""The empty GM's seat of a table where others play needs Manage Channels, or one of those players."""

import discord
import pytest

from tests.game import refusal, text_of


@pytest.fixture
async def unseated(game):
    """Ada (Ann) and Bo (Ben), and no GM."""
    await game.character(game.ann, "Ada", hp=20)
    await game.character(game.ben, "Bo", hp=20)
    return game


def manager(game):
    role = game.guild.create_role("Admins", permissions=discord.Permissions(manage_channels=True))
    return game.guild.add_member(game.env.create_user("Admin"), roles=[role])


async def is_gm(game, who):
    return bool((await game.run(who, "table export")).response.attachments)


async def test_asking_is_public_and_gives_nothing_until_a_player_agrees(unseated):
    game = unseated
    request = await game.run(game.dan, "table gm")
    assert "Dan asks to be the GM" in text_of(request) and not request.response.ephemeral
    assert "Only their player or a GM" in refusal(await game.run(game.dan, "hp", who="Ada", damage=5))
    for outsider in (game.dan, game.cat):
        assert "Only another player" in refusal(await game.tap(outsider, request, "Agree"))
    assert not await is_gm(game, game.dan)
    await game.tap(game.ann, request, "Agree")
    assert "Ann made Dan a GM" in text_of(request) and not game.labels(request)
    assert await is_gm(game, game.dan) and not await is_gm(game, game.ann)


async def test_a_player_cannot_agree_to_their_own_request(unseated):
    request = await unseated.run(unseated.ann, "table gm")
    assert "Only another player" in refusal(await unseated.tap(unseated.ann, request, "Agree"))


async def test_no_other_command_takes_the_seat(unseated):
    game = unseated
    before = game.dump()
    for command, options in ("initiative start", {}), ("table gm", {"add": game.cat}):
        assert "Run /table gm by itself first" in refusal(await game.run(game.dan, command, **options))
    assert game.dump() == before
    assert game.labels(await game.run(game.dan, "table gm", add=game.dan)) == ["Agree"]


async def test_manage_channels_needs_no_one(unseated):
    assert "Admin is now the GM" in text_of(await unseated.run(manager(unseated), "table gm"))


async def test_nor_does_someone_whose_characters_are_the_only_ones(game):
    await game.character(game.ann, "Ada")
    await game.run(game.ben, "check")
    assert "Ann is now the GM" in text_of(await game.run(game.ann, "table gm"))


async def test_a_player_with_only_a_weapon_has_a_say(game):
    await game.run(game.ann, "weapon add", name="Pike", stats="1d8")
    request = await game.run(game.dan, "table gm")
    await game.tap(game.ann, request, "Agree")
    assert await is_gm(game, game.dan)


async def test_a_request_is_void_once_the_seat_is_filled(unseated):
    game = unseated
    request = await game.run(game.dan, "table gm")
    await game.take_seat(game.gm)
    assert "has a GM now" in refusal(await game.tap(game.ann, request, "Agree"))
    assert not await is_gm(game, game.dan)


@pytest.mark.parametrize("by_manager", [False, True])
async def test_only_a_managers_consent_opens_earlier_secrets(unseated, by_manager):
    game = unseated
    request = await game.run(game.dan, "table gm")
    await game.run(game.ben, "check", label="Eavesdrop", secret=True)
    await game.tap(manager(game) if by_manager else game.ann, request, "Agree")
    assert ("Eavesdrop" in text_of(await game.run(game.dan, "history show"))) == by_manager


async def test_a_gm_whom_a_player_agreed_to_need_not_wait_a_day(unseated):
    game = unseated
    await game.take_seat(game.dan)
    await game.tap(game.dan, await game.run(game.dan, "character delete", name="Ada"), "Delete")
    assert game.sql("SELECT name FROM characters") == [("Bo",)]
