"""Who is GM."""

from dataclasses import dataclass, replace

from bot.play.scene import Scene
from bot.rules.errors import Illegal, Invalid
from bot.store import fights
from bot.store.tables import Gms

MAX_GMS = 20


@dataclass(frozen=True)
class Candidate:
    id: int
    name: str
    is_role: bool = False


@dataclass(frozen=True)
class Seating:
    gms: Gms
    change: str | None


def take_empty_seat(scene: Scene) -> bool:
    if scene.table.gms:
        return False
    scene.change_table(replace(scene.table, gms=Gms(users=(scene.caller.user_id,))))
    return True


def seat(scene: Scene, add: Candidate | None, remove: Candidate | None) -> Seating:
    caller, changes = scene.caller, []
    # Someone who manages the channel can name a GM without becoming one.
    if not (caller.manages_channel and add) and not remove and take_empty_seat(scene):
        changes.append(f"{caller.name} is now the GM.")
    if (add or remove) and not caller.manages_channel:
        scene.require_gm("name or remove GMs (so can anyone with Manage Channels)")
    users, roles = list(scene.table.gms.users), list(scene.table.gms.roles)
    if add and add.id not in users + roles:
        (roles if add.is_role else users).append(add.id)
        changes.append(f"{caller.name} made {add.name} a GM.")
    if remove:
        if remove.id not in users + roles:
            raise Invalid(f"{remove.name} is not named as a GM here. /table gm alone lists those who are.")
        (roles if remove.id in roles else users).remove(remove.id)
        changes.append(f"{caller.name} removed {remove.name} as a GM.")
    if len(users + roles) > MAX_GMS:
        raise Illegal(f"A table has at most {MAX_GMS} GMs and GM roles. Name a role instead.")
    if not changes:
        return Seating(scene.table.gms, None)

    scene.change_table(replace(scene.table, gms=Gms(tuple(users), tuple(roles))))
    for stored in fights.at_table(scene.db, scene.table.id):
        if stored.gm_id is None or (remove and stored.gm_id == remove.id):
            stored.gm_id = users[0] if users else None
            fights.save(scene.db, stored, stored.as_loaded)
    for one in filter(None, (add, remove)):
        scene.people[one.id].add(one.name)
    return Seating(scene.table.gms, scene.announce("gm", " ".join(changes)).text)
