"""Who is acting, and where."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace


def _nowhere(channel_id: int) -> bool:
    return False


def _anywhere(channel_id: int) -> bool:
    return True


@dataclass(frozen=True)
class Caller:
    user_id: int
    name: str
    table_id: int
    channel_id: int
    guild_id: int | None  # none in a DM
    interaction_id: int | None = None
    parent_id: int | None = None  # of a thread that is a table of its own
    role_ids: frozenset[int] = frozenset()
    manages_channel: bool = False
    at: int = field(default_factory=lambda: int(time.time()))
    # Whether they are sure to be able to read, or to manage, another channel of this server.
    can_read: Callable[[int], bool] = field(default=_nowhere, compare=False, kw_only=True)
    can_manage: Callable[[int], bool] = field(default=_nowhere, compare=False, kw_only=True)
    bot_can_view: Callable[[int], bool] = field(default=_anywhere, compare=False, kw_only=True)

    def to_keep(self, manages_campaign: bool) -> "Caller":
        """Return a copy that refers to nothing of Discord's, for asking later whether they are still a GM."""
        can_manage = _anywhere if manages_campaign else _nowhere
        return replace(self, can_read=_nowhere, can_manage=can_manage, bot_can_view=_anywhere)

    @property
    def place(self) -> str:
        return f"{self.guild_id or '@me'}/{self.channel_id}"


@dataclass(frozen=True)
class PersonOrRole:
    """A person or a role, picked in an option."""

    id: int
    name: str
    is_role: bool = False
