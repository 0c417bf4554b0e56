"""A fight in each kind of channel, and what the GM is told when Discord refuses something."""

from standin.faults import Fault
from standin.process import until
from standin.world import APPLICATION_ID, PRIVATE_THREAD, VOICE, Role, User
from tests.process.rig import ANN, BEN, GM, control, refusal, said


def tracker_in(rig, channel):
    found = rig.sql("SELECT tracker_id FROM fights WHERE channel_id = ? AND tracker_id", channel.id)
    return found and rig.discord.world.message(found[0][0])


async def note_after(exchange):
    return (await until(lambda: [message for message in exchange.shown if message.private]))[0].text


async def test_a_voice_channels_chat_needs_no_pins_or_threads(rig):
    (voice,) = rig.discord.world.add_guild(kind=VOICE)
    rig.discord.world.deny(voice, "pin_messages", "create_public_threads")
    await rig.start()
    started = await rig.run(GM, "initiative start", voice)
    tracker = await until(lambda: tracker_in(rig, voice))
    await rig.run(ANN, "initiative join", voice)
    await until(lambda: "Ann" in tracker.text)
    assert (
        len(started.shown) == 1 and not rig.discord.rest.counts["PUT /channels/{channel}/messages/pins/{id}"]
    )
    assert "every permission" in (await rig.run(ANN, "table doctor", voice)).text
    rig.discord.world.deny(voice, "connect")
    assert "Connect" in (await rig.run(ANN, "table doctor", voice)).text


async def test_a_private_thread_asks_for_a_mention_and_then_works(rig):
    thread = rig.discord.world.add_thread(rig.table, "back room", PRIVATE_THREAD)
    await rig.start()
    note = await note_after(await rig.run(GM, "initiative start", thread))
    assert "Mention the bot in this thread" in note and "grant" not in note
    assert "Mention the bot" in (await rig.run(ANN, "table doctor", thread)).text

    rig.discord.world.members[thread.id].add(APPLICATION_ID)
    await rig.run(ANN, "initiative join", thread)
    await until(lambda: (tracker := tracker_in(rig, thread)) and tracker.pinned)
    assert "every permission" in (await rig.run(ANN, "table doctor", thread)).text


async def test_a_server_with_only_the_commands_is_told_how_to_add_the_bot(rig):
    (table,) = rig.discord.world.add_guild()
    rig.discord.world.without_bot.add(table.guild_id)
    await rig.start()
    await rig.check(at=table)
    started = await rig.run(GM, "initiative start", table)
    await until(
        lambda: any("not a member" in message.text and not message.private for message in started.shown)
    )
    assert f"client_id={APPLICATION_ID}" in (await rig.run(ANN, "table doctor", table)).text


async def test_a_role_is_gm_in_a_server_with_only_the_commands(rig):
    (table,) = rig.discord.world.add_guild()
    rig.discord.world.without_bot.add(table.guild_id)
    await rig.start()
    await rig.run(GM, "table gm", table)
    marshals = Role(77, "Marshals")
    await rig.run(GM, "table gm", table, add=marshals)
    marshal = User(14, "Cat", role_ids=(marshals.id,))
    assert "Only a GM" in refusal(await rig.run(ANN, "npc save", table, name="Wolf"))
    assert "Saved Wolf" in (await rig.run(marshal, "npc save", table, name="Wolf")).text.replace("*", "")


async def test_a_locked_archived_thread_plays_nothing_that_it_will_not_show(rig):
    thread = rig.discord.world.add_thread(rig.table, "old fight")
    await rig.start()
    assert not (await rig.check(at=thread)).deferred
    rig.discord.shut(thread)
    unseen = rig.send(ANN, "check", thread)
    await until(lambda: rig.bot.logged("/check ") == 2)
    assert unseen.rejections == [160005] and rig.drawn_by(unseen) is None

    rig.discord.world.locked.remove(thread.id)  # a reply reopens one that is merely archived
    assert (await rig.check(at=thread)).deferred


async def test_a_channel_that_the_bot_cannot_view_names_that_and_has_a_join(rig):
    rig.discord.world.deny(rig.table, "view_channel")
    await rig.start()
    started = await rig.run(GM, "initiative start")
    await until(lambda: "can't post the tracker" in started.text)
    assert "grant it View Channel" in started.text
    assert not any(name in started.text for name in ("Send Messages", "Threads", "Embed Links"))
    begins = started.shown[0]
    assert "on the tracker" not in begins.text
    await said(rig.discord.tap(ANN, begins, control(begins, "join")))
    assert "Ann is up" in (await said(rig.discord.tap(GM, begins, control(begins, "deal")))).text


async def test_only_the_permission_that_a_thread_lacks_is_asked_for(rig):
    rig.discord.world.deny(rig.table, "create_public_threads")
    await rig.start()
    note = await note_after(await rig.run(GM, "initiative start"))
    assert note == "The bot could not open a thread. Please grant it Create Public Threads."


async def test_the_gm_and_each_player_are_added_to_the_thread(rig):
    await rig.start()
    thread = (await rig.fight()).channel
    await until(lambda: rig.discord.world.members[thread.id] == {GM.id, ANN.id, BEN.id})
    assert rig.discord.rest.counts["PUT /channels/{channel}/thread-members/{user}"] == 3


async def test_the_tracker_is_pinned_once_that_is_allowed(rig):
    rig.discord.world.deny(rig.table, "pin_messages")
    await rig.start()
    assert "Pin Messages" in await note_after(await rig.run(GM, "initiative start"))
    (thread,) = rig.discord.world.threads_of(rig.table)
    rig.discord.world.deny(rig.table)
    await rig.run(ANN, "initiative join", thread)
    await until(lambda: tracker_in(rig, thread).pinned)


async def test_a_refused_thread_is_blamed_on_its_real_cause(rig):
    await rig.start()
    causes = [(400, 160006, "limit of active threads"), (403, 200001, "AutoMod"), (400, 12345, "error 12345")]
    for table, (status, code, cause) in zip(rig.tables, causes, strict=False):
        rig.discord.inject(Fault(f"POST .*/{table.id}/threads", status, code=code))
        note = await note_after(await rig.run(GM, "initiative start", table))
        assert cause in note and "grant" not in note
