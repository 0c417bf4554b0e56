"""Who is GM."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core.caller import Candidate
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, Invalid
from bot.store import log
from bot.store.tables import Gms, Seat

MAX_GMS = 20


@dataclass(frozen=True)
class GmList:
    users: tuple[tuple[int, str | None], ...]  # with each one's name, if it is known
    roles: tuple[int, ...]


@dataclass(frozen=True)
class SeatsChanged(Event):
    kind: ClassVar = "gm"

    by: Who
    took_seat: bool
    added: Who | None
    removed: Who | None
    none_left: bool


def _who(one: Candidate | None) -> Who | None:
    return Who(one.name, None if one.is_role else one.id) if one else None


def seat(scene: Scene, add: Candidate | None, remove: Candidate | None) -> SeatsChanged | GmList:
    caller = scene.caller
    # Someone who manages the channel can name a GM without becoming one.
    took_seat = not (scene.manages_campaign and add) and not remove and scene.take_empty_seat()
    if (add or remove) and not scene.manages_campaign:
        scene.require_gm("name or remove GMs (so can anyone with Manage Channels)")
    old = scene.campaign.gms
    users, roles, seats = list(old.users), list(old.roles), list(old.seats)
    if add and add.id not in users + roles:
        (roles if add.is_role else users).append(add.id)
        seats += [] if add.is_role else [Seat(add.name, add.id)]
    if remove:
        if remove.id not in users + roles:
            raise Invalid(f"{remove.name} is not named as a GM here. /table gm alone lists those who are.")
        (roles if remove.id in roles else users).remove(remove.id)
    if len(users + roles) > MAX_GMS:
        raise Illegal(f"A table has at most {MAX_GMS} GMs and GM roles. Name a role instead.")
    # Being named by someone who manages the channel vouches for a GM who took an empty seat.
    seizure, guard = (None, None) if add and scene.manages_campaign else (old.seizure, old.guard)
    gms = Gms(
        tuple(users),
        tuple(roles),
        seats=tuple(s for s in seats if s.user_id in users),
        seizure=seizure,
        guard=guard,
    )
    if not took_seat and gms == replace(old, seats=gms.seats):
        return _listed(scene)
    scene.change_campaign(replace(scene.campaign, gms=gms))
    added = None if took_seat and add and add.id == caller.user_id else _who(add)
    return SeatsChanged(scene.me, took_seat, added, _who(remove), not gms)


def _listed(scene: Scene) -> GmList:
    gms = scene.campaign.gms
    seated = {seat.user_id: seat.name for seat in gms.seats}
    names = (log.last_name_of(scene.db, scene.campaign.id, user) or seated.get(user) for user in gms.users)
    return GmList(tuple(zip(gms.users, names, strict=True)), gms.roles)
