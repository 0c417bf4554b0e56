"""Who is GM: taking the empty seat, and naming or removing others."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core.caller import PersonOrRole
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, Invalid, NotYours, Stale
from bot.store import log
from bot.store.prompts import Life, Prompt, Prompts
from bot.store.tables import Gms, Seat

MAX_GMS = 20


@dataclass(frozen=True)
class GmList:
    people: tuple[Who, ...]
    roles: tuple[int, ...]


@dataclass(frozen=True)
class SeatRequest:
    """Someone wants the empty seat of a table where others play."""

    by: Who


SEAT_REQUESTS = Prompts("seat", SeatRequest, Life.A_DAY)


@dataclass(frozen=True)
class SeatsChanged(Event):
    kind: ClassVar = "gm"

    by: Who
    took_seat: bool = False
    added: Who | None = None
    removed: Who | None = None
    none_left: bool = False


def _who(candidate: PersonOrRole | None) -> Who | None:
    if candidate is None:
        return None
    return Who(candidate.name, None if candidate.is_role else candidate.id)


def _with_gm(gms: Gms, candidate: PersonOrRole) -> Gms:
    if candidate.id in gms.users + gms.roles:
        return gms
    if candidate.is_role:
        return replace(gms, roles=(*gms.roles, candidate.id))
    return replace(
        gms, users=(*gms.users, candidate.id), seats=(*gms.seats, Seat(candidate.name, candidate.id))
    )


def _without_gm(gms: Gms, candidate: PersonOrRole) -> Gms:
    if candidate.id not in gms.users + gms.roles:
        raise Invalid(f"{candidate.name} is not named as a GM here. /table gm alone lists those who are.")
    return replace(
        gms,
        users=tuple(user_id for user_id in gms.users if user_id != candidate.id),
        roles=tuple(role_id for role_id in gms.roles if role_id != candidate.id),
        seats=tuple(seat for seat in gms.seats if seat.user_id != candidate.id),
    )


def seat(
    scene: Scene, add: PersonOrRole | None, remove: PersonOrRole | None
) -> SeatsChanged | GmList | Prompt[SeatRequest]:
    """Take or ask for the seat if it is empty, then add and remove GMs. With nothing to do, list them."""
    caller = scene.caller
    adds_another = add is not None and add.id != caller.user_id
    if not (adds_another or remove) and scene.seat_needs_consent:
        return SEAT_REQUESTS.add(scene.db, scene.table.id, caller.user_id, SeatRequest(scene.me), keep=1)
    # Someone who manages the channel can name a GM without becoming one.
    named_by_manager = add is not None and scene.manages_campaign
    took_seat = not named_by_manager and not remove and scene.take_empty_seat()
    if (add or remove) and not scene.manages_campaign:
        scene.require_gm("name or remove GMs (so can anyone with Manage Channels)")
    gms = scene.campaign.gms
    if add:
        gms = _with_gm(gms, add)
    if remove:
        gms = _without_gm(gms, remove)
    if len(gms.users + gms.roles) > MAX_GMS:
        raise Illegal(f"A table has at most {MAX_GMS} GMs and GM roles. Name a role instead.")
    if named_by_manager:
        gms = replace(gms, seizure=None)  # which opens the secrets from before an empty seat was taken
    if not took_seat and gms == scene.campaign.gms:
        return GmList(named_gms(scene), gms.roles)
    scene.change_campaign(replace(scene.campaign, gms=gms))
    added = None if took_seat and not adds_another else _who(add)
    return SeatsChanged(scene.me, took_seat=took_seat, added=added, removed=_who(remove), none_left=not gms)


def grant_seat(scene: Scene, request_id: int) -> SeatsChanged:
    """Agree to a request for the empty seat, as a player here or as someone who manages the channel."""
    request = SEAT_REQUESTS.load(scene.db, scene.table.id, request_id)
    if request is None:
        raise Stale("That request has been answered, or has lapsed. /table gm makes another.")
    if scene.campaign.gms:
        raise Stale("This table has a GM now. /table gm says who.")
    if not scene.manages_campaign and scene.caller.user_id not in scene.players_besides(request.owner_id):
        raise NotYours(
            "Only another player with a character or a weapon here can agree, "
            "or someone with Manage Channels."
        )
    SEAT_REQUESTS.delete(scene.db, request_id)
    scene.seat_first_gm(request.owner_id, request.state.by.name)
    return SeatsChanged(scene.me, added=request.state.by)


def named_gms(scene: Scene) -> tuple[Who, ...]:
    """Return the people who are GMs, each under the latest name that the bot has seen."""
    gms = scene.campaign.gms
    seated = {seat.user_id: seat.name for seat in gms.seats}
    people = []
    for user_id in gms.users:
        name = log.name_of(scene.db, scene.campaign.id, user_id) or seated.get(user_id, log.SOMEONE)
        people.append(Who(name, user_id))
    return tuple(people)
