"""highcard doctor --channel"""

import pytest

from bot.cli import parser
from bot.rules.cards import DECK
from bot.ui.card_style import emoji_name
from standin.faults import Fault
from standin.stand_in import StandIn
from standin.world import FORUM, PIN_NOTICE, PRIVATE_THREAD, VOICE

STEPS = ["channel", "message", "embed", "emoji", "controls", "edit", "file", "pin", "thread", "tidying"]


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        for card in DECK:
            standin.world.add_emoji(emoji_name(card))
        yield standin
    assert not standin.rest.unknown


@pytest.fixture
def trial(discord, tmp_path):
    async def trial(channel_id):
        """The exit code, each step's line, and the advice for each that failed."""
        process = await discord.launch("bot", "doctor", "--channel", str(channel_id), folder=tmp_path)
        code = await process.exited(60)
        assert all(line.startswith(("ok  ", "FAIL", "skip")) for line in process.log.splitlines()), (
            process.log
        )
        lines = {line.split()[1].rstrip(":"): line for line in process.log.splitlines()[4:]}
        return code, lines, {step: line for step, line in lines.items() if line.startswith("FAIL")}

    return trial


async def test_it_tries_everything_and_leaves_only_what_was_there(trial, discord):
    world = discord.world
    (table,) = world.add_guild()
    earlier = world.post(table, {"content": "A result"})
    world.announce(table, PIN_NOTICE, {"channel_id": str(table.id), "message_id": str(earlier.id)})
    before = list(world.messages.values())
    code, lines, _ = await trial(table.id)

    assert code == 0 and list(lines) == STEPS
    made = list(world.messages.values())
    assert any("[" in message.text and message.embeds for message in made) and any(
        message.files for message in made
    )
    assert any(message.pinned for message in made) and any(len(message.controls) == 2 for message in made)
    assert [message for message in made if not message.deleted] == before and not world.threads_of(table)
    assert not discord.gateway.identified


async def test_each_missing_permission_is_named_by_its_step(trial, discord):
    (table,) = discord.world.add_guild()
    discord.world.deny(table, "embed_links", "attach_files", "pin_messages", "create_public_threads")
    discord.world.emoji.pop()
    code, _, failed = await trial(table.id)
    advice = {
        "embed": "Embed Links",
        "emoji": "53 of the 54",
        "file": "Attach Files",
        "pin": "Pin Messages",
        "thread": "Create Public Threads",
    }
    assert code == 1 and list(failed) == list(advice)
    assert all(advice[step] in line for step, line in failed.items())
    assert not discord.world.history(table)


async def test_a_thread_that_it_may_not_delete_is_closed(trial, discord):
    (table,) = discord.world.add_guild()
    discord.world.deny(table, "manage_threads")
    code, lines, _ = await trial(table.id)
    (thread,) = discord.world.threads_of(table)
    assert code == 0 and "thread is closed" in lines["tidying"] and thread.id in discord.world.archived


async def test_what_it_could_not_delete_is_owned_up_to(trial, discord):
    (table,) = discord.world.add_guild()
    discord.inject(Fault("DELETE .*/messages/", 503, times=2))
    code, _, failed = await trial(table.id)
    assert code == 1 and "2 of the trial's messages" in failed["tidying"]


async def test_a_voice_channel_passes_without_a_pin_or_a_thread(trial, discord):
    (voice,) = discord.world.add_guild(kind=VOICE)
    code, lines, _ = await trial(voice.id)
    assert code == 0 and [step for step, line in lines.items() if line.startswith("skip")] == [
        "pin",
        "thread",
    ]


async def test_a_channel_that_it_cannot_use_says_why(trial, discord):
    (forum,) = discord.world.add_guild(kind=FORUM)
    (table,) = discord.world.add_guild()
    private = discord.world.add_thread(table, "back room", PRIVATE_THREAD)
    for channel_id, advice in [(forum.id, "a post"), (private.id, "mention the bot"), (10**17, "No channel")]:
        code, lines, failed = await trial(channel_id)
        assert code == 1 and list(lines) == ["channel"] and advice in failed["channel"]


@pytest.mark.parametrize(
    "form",
    ["{}", " {} ", "<#{}>", "https://discord.com/channels/1/{}", "https://ptb.discord.com/channels/1/{}/2"],
)
def test_the_channel_can_be_given_as_discord_copies_it(form):
    assert parser().parse_args(["doctor", "--channel", form.format(10**17)]).channel == 10**17
