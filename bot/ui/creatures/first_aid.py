"""First aid: a check, and what it did."""

from bot.game.core.events import unmarked
from bot.game.creatures.first_aid import FirstAid
from bot.ui.look import Look
from bot.ui.reply import Reply
from bot.ui.results import message_for, sentence_of, shows, tells
from bot.ui.text import safe


def _outcome(event: FirstAid) -> str:
    return f"{event.patient} is {'stable' if event.stable else 'still dying'}."


@shows(FirstAid)
def _shown(event: FirstAid, look: Look) -> Reply:
    result = message_for(event.report, look).embeds[0]
    lines = (result.description or "").split("\n")
    working = next((at for at, line in enumerate(lines) if line.startswith("-# ")), len(lines))
    lines.insert(working, safe(unmarked(_outcome(event))[0]))
    result.description = "\n".join(lines)
    return Reply([result])


@tells(FirstAid)
def _told(event: FirstAid) -> str:
    return f"{sentence_of(event.report)} {_outcome(event)}"
