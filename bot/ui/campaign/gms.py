"""A table's GMs."""

from bot.game.campaign.gms import GmList, SeatsChanged
from bot.game.core.events import unmarked
from bot.ui.look import Look
from bot.ui.reply import Reply, embed
from bot.ui.results import shows, tells
from bot.ui.text import safe

_TITLE = "This table's GMs"
_NONE = "There is no GM. Whoever runs `/table gm` next is."


@shows(GmList)
def _listed(gms: GmList, look: Look) -> Reply:
    names = [safe(name) if name else f"<@{user}>" for user, name in gms.users]
    names += [f"<@&{role}>" for role in gms.roles]
    return Reply([embed(_TITLE, ", ".join(names) or _NONE)], private=True)


@tells(SeatsChanged)
def _told(event: SeatsChanged) -> str:
    changes = [f"{event.by} is now the GM."] if event.took_seat else []
    changes += [f"{event.by} made {event.added} a GM."] if event.added else []
    changes += [f"{event.by} removed {event.removed} as a GM."] if event.removed else []
    return " ".join(changes)


@shows(SeatsChanged)
def _changed(event: SeatsChanged, look: Look) -> Reply:
    lines = [safe(unmarked(_told(event))[0]), *([_NONE] if event.none_left else [])]
    return Reply([embed(_TITLE, "\n".join(lines))])
