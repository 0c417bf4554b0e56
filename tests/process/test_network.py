"""Whatever the network does, cards are drawn once, and a lost reply is in the history."""

import asyncio

import pytest

from standin.exchange import FORM
from standin.faults import Fault
from standin.process import until
from tests.process.audit import audit
from tests.process.rig import ANN, BEN, CALLBACK, GM, cards_in, control, refusal, said


def entries(rig):
    return rig.sql("SELECT count(*) FROM entries")[0][0]


async def test_a_dropped_gateway_resumes_and_plays_what_it_missed_once(rig):
    await rig.start()
    gateway, played = rig.discord.gateway, [await rig.check()]
    for _ in range(3):
        played += [rig.send(ANN, "check") for _ in range(5)]
        await played[-5].answered()
        gateway.drop()
        played.append(await rig.check(BEN))
    await asyncio.gather(*map(said, played))
    assert (gateway.resumes, gateway.identified) == (3, [0])
    assert entries(rig) == len(played)
    audit(rig.path, played)


async def test_a_repeated_interaction_acts_once_even_across_a_restart(rig):
    await rig.start()
    twice = rig.send(ANN, "check")
    rig.discord.deliver(twice)
    await said(twice)
    await rig.bot.kill()
    await rig.start()
    rig.discord.deliver(twice)
    await rig.check()  # behind it in the table's queue
    assert entries(rig) == 2
    # If the restart made it look old, it is acknowledged again, which shows nothing.
    assert len(twice.shown) == 1 and set(twice.rejections) <= {40060}


async def test_an_interaction_that_was_refused_is_not_played_when_repeated(rig):
    await rig.start()
    with rig.locked():
        refused = await rig.run(ANN, "check")
    assert "nothing was drawn" in refusal(refused)
    rig.discord.deliver(refused)
    await rig.check()
    assert rig.drawn_by(refused) is None


async def test_a_button_tapped_twice_acts_once(rig):
    await rig.start()
    turn = await rig.fight()
    before = entries(rig)
    taps = await asyncio.gather(*(said(rig.discord.tap(GM, turn, control(turn, "next"))) for _ in range(2)))
    assert entries(rig) == before + 1
    assert "already moved on" in refusal(taps[1])


async def test_a_reply_gets_through_a_passing_fault_once(rig):
    await rig.start()
    troubles = [
        {"status": 429},
        {"status": 500},
        {"status": 502, "applied": True},
        {"hang_up": True},
        {"hang_up": True, "applied": True},
    ]
    played = [rig.send(ANN, "check", table) for table in rig.tables[: len(troubles)]]
    faults = [
        rig.discord.inject(Fault(f"{CALLBACK}{exchange.id}/", times=1, **trouble))
        for exchange, trouble in zip(played, troubles, strict=True)
    ]
    await until(lambda: rig.bot.logged("/check ") == len(played))
    await rig.bot.stop()

    assert all(fault.hits == 1 for fault in faults) and not rig.bot.logged("reply .* was lost")
    assert all(
        len(exchange.shown) == 1 and cards_in(exchange.text) == rig.drawn_by(exchange) for exchange in played
    )
    assert set(rig.sql("SELECT interaction_id, message_id FROM entries")) == {
        (exchange.id, exchange.shown[0].id) for exchange in played
    }


async def test_a_lost_reply_is_in_the_history(rig):
    await rig.start()
    too_late, always_429, no_connection = (
        {"delay": 0.2},
        {"status": 429, "retry_after": 0.01},
        {"hang_up": True},
    )
    for number, trouble in enumerate((too_late, always_429, no_connection)):
        table = rig.tables[number]
        rig.discord.deadline = 0.1 if trouble is too_late else 60
        lost = rig.send(ANN, "check", table, label="Pick the lock")
        rig.discord.deadline = 60
        rig.discord.inject(Fault(f"{CALLBACK}{lost.id}/", **trouble))
        await until(lambda lost=lost: rig.bot.logged(f"reply to interaction {lost.id} was lost"))

        history = await rig.run(ANN, "history show", table)
        assert not lost.shown and entries(rig) == number + 1
        assert "Pick the lock" in history.text and cards_in(history.text) == rig.drawn_by(lost)


async def test_a_form_opens_though_the_connection_has_gone_stale(rig):
    await rig.start()
    await rig.run(GM, "table gm")
    forms = [rig.send(GM, "npc import") for _ in range(2)]
    for asked, applied in zip(forms, (False, True), strict=True):
        rig.discord.inject(Fault(f"{CALLBACK}{asked.id}/", hang_up=True, applied=applied, times=1))
    await until(lambda: rig.bot.logged("/npc import table=[0-9]+ ok") == 2)
    assert all(asked.kind == FORM and not asked.shown for asked in forms)


async def test_a_turn_whose_reply_was_lost_is_posted_again(rig):
    await rig.start()
    first = await rig.fight()
    await until(lambda: rig.sql("SELECT 1 FROM fights WHERE controls_id AND tracker_revision = revision"))
    rig.discord.inject(Fault(CALLBACK, 404, code=10062, times=1))
    lost = rig.send(GM, "initiative next", first.channel)
    await until(lambda: not first.controls)

    *earlier, turn = rig.discord.world.history(first.channel)
    assert sum(message.pinned for message in earlier) == 1 and not lost.shown
    assert "Round 2" in (await said(rig.discord.tap(GM, turn, control(turn, "next")))).text


@pytest.mark.parametrize("trouble", [{"status": 503}, {"status": 429, "retry_after": 600}])
async def test_play_starts_though_the_commands_cannot_be_registered(rig, trouble):
    fault = rig.discord.inject(Fault("PUT .*/commands", **trouble))
    await rig.start()
    await rig.check()
    assert fault.hits


@pytest.mark.parametrize("trouble", [{"status": 403, "code": 50013}, {"status": 429, "retry_after": 600}])
async def test_without_emoji_play_starts_at_once_with_text_cards(rig, trouble):
    rig.discord.world.emoji.clear()
    fault = rig.discord.inject(Fault("POST .*/emojis", **trouble))
    await rig.start()
    await until(lambda: fault.hits)
    played = await rig.check()
    assert sum(map(played.text.count, ("♠", "♥", "♦", "♣", "Joker**"))) >= len(rig.drawn_by(played))
    assert not cards_in(played.text) and fault.hits == 1
    assert await rig.bot.stop() == 0


async def test_only_the_missing_emoji_are_uploaded(rig):
    emoji = rig.discord.world.emoji
    names = sorted(face["name"] for face in emoji)
    del emoji[:3]
    rig.discord.inject(Fault("POST .*/emojis", 429, times=1))
    await rig.start()
    assert sorted(face["name"] for face in emoji) == names
