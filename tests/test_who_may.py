"""Who may do what: every command and tap, from four seats. The rows are in tests/who_may."""

import copy
import importlib
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from simcord import actors

from bot.ui.taps import every_tap
from tests.commands.conftest import fight  # noqa: F401
from tests.properties import words
from tests.properties.replies import inputs_of, is_bare, items_of, press, said, tap_name

SUBJECTS = {
    path.stem: importlib.import_module(f"tests.who_may.{path.stem}").ROWS
    for path in sorted((Path(__file__).parent / "who_may").glob("*.py"))
    if path.stem != "rows"
}


async def test_every_command_and_tap_has_a_row(game):
    commands = {
        command.qualified_name for command in game.bot.tree.walk_commands() if hasattr(command, "parameters")
    }
    assert {row.name for rows in SUBJECTS.values() for row in rows} == commands | {
        f"tap {tap}" for tap in every_tap().values()
    }


@contextmanager
def put_back_afterwards(game):
    """Copying the database and the messages is much quicker than setting the table again."""
    backend, here = game.env.backend, game.here
    messages = {
        place: {key: copy.copy(one) for key, one in held.items()} for place, held in backend.messages.items()
    }
    with (
        closing(sqlite3.connect(game.settings.database_path)) as db,
        closing(sqlite3.connect(":memory:")) as saved,
    ):
        db.backup(saved)
        yield
        saved.backup(db)
    game.here = here
    for place in backend.messages:
        backend.messages[place] = messages.get(place, {})


def attempt_of(game, row, prepared):
    """The row's command or tap, as a function of who tries it."""
    if not row.name.startswith("tap "):
        options = row.options | (prepared if isinstance(prepared, dict) else {})
        return lambda who: game.run(who, row.name, **options)
    if getattr(prepared, "modal", None):
        assert f"tap {tap_name(prepared.modal)}" == row.name
        return lambda who: submit(game, who, prepared)
    message = game.snapshot(prepared)
    items = [item for item in items_of(message) if f"tap {tap_name(item)}" == row.name]
    assert items, f"no {row.name} among {game.labels(message)}"
    return lambda who: press(who, message, items[0])


def is_refusal(result):
    """A refused pick on a private message redraws that message first."""
    last = result.followups[-1] if result.followups else None
    return is_bare(result) or bool(last and last.ephemeral and last.content and not last.embeds)


async def submit(game, who, shown):
    """The simulator lets a form be sent only once, by whoever opened it, so each seat gets a copy."""
    opened = copy.copy(shown._interaction)
    opened.user_id = who.id
    values = {
        field["custom_id"]: field.get("value") or words.BY_OPTION.get(field["custom_id"], words.GENERIC)[0]
        for field in inputs_of(shown.modal)
        if field["type"] == 4
    }
    return await who.submit_modal(actors.InteractionResult(game.env, opened), values)


@pytest.mark.parametrize("subject", SUBJECTS)
async def test_who_may(fight, subject):  # noqa: F811
    game, wrong = fight, []
    await game.vouch_for_gm()
    seats = {"gm": game.gm, "owner": game.ann, "player": game.ben, "stranger": game.dan}
    for row in SUBJECTS[subject]:
        with put_back_afterwards(game):
            attempt = attempt_of(game, row, row.prepare and await row.prepare(game))
            before = game.dump()
            for seat, who in seats.items():
                with put_back_afterwards(game):
                    result = await attempt(who)
                    # A refusal is a private sentence, and changes nothing at all.
                    allowed = not is_refusal(result) or game.dump() != before
                    if allowed != (seat in row.may):
                        verdict = "allowed" if allowed else "refused"
                        wrong.append(
                            f"{row.name} {row.options}: the {seat} was {verdict}: {said(result)[:120]!r}"
                        )
    assert not wrong, "\n".join(wrong)
