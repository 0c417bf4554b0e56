"""Making a table part of another's campaign, and a table of its own again."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bot.game.campaign.gms import MAX_GMS, named_gms
from bot.game.campaign.holdings import ASK_KINDS, DRAFT_KINDS
from bot.game.campaign.privacy import home_of
from bot.game.campaign.tasks import Task
from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Event, Notice, Undoing, Who
from bot.game.core.scene import Scene
from bot.game.creatures.npcs import MAX_NPCS, known
from bot.game.creatures.player_characters import MAX_CHARACTERS
from bot.game.weapons.armoury import MAX_WEAPONS
from bot.rules.errors import Illegal, NotYours
from bot.rules.parsing.tidying import fold, free_name
from bot.store import campaigns, character_rows, digests, fights, log, saved_npcs, tables, weapon_rows, wiping
from bot.store.prompts import Life, Prompt, Prompts
from bot.store.slices import Work
from bot.store.sql import Tx
from bot.store.tables import Gms, Table

MAX_CHANNELS = 25
_MOVED_AT_ONCE = 20


@dataclass(frozen=True)
class Rename:
    sql_table: str
    row_id: int
    name: str
    new_name: str
    user_id: int | None = None


@dataclass(frozen=True)
class Linking:
    """All that a link would do."""

    campaign_id: int
    characters: int
    weapons: int
    npcs: int
    renames: tuple[Rename, ...]
    set_aside: tuple[Who, ...]  # characters whose players already play another in the campaign
    rules: dict[str, str]  # this table's house rules that the campaign's replace, with their new values
    user_ids: tuple[int, ...]  # this table's GMs, who become the campaign's
    roles: tuple[int, ...]
    channels: tuple[int, ...]  # linked to this table, and coming along
    _: KW_ONLY
    new_gms: tuple[Who, ...] = ()  # `user_ids`, with their names
    digest: str = ""  # of what moves


@dataclass(frozen=True)
class Unlinking:
    campaign_id: int
    _: KW_ONLY
    digest: str = ""  # of the asks and drafts that are dropped


LINKS = Prompts("link", Linking, Life.A_DAY)
UNLINKS = Prompts("unlink", Unlinking, Life.A_DAY)


@dataclass(frozen=True)
class Linked(Event):
    kind: ClassVar = "link"
    undoing: ClassVar = Undoing.CONFIRMED

    by: Who
    campaign_id: int


class Unlinked(Linked):
    pass


@dataclass(frozen=True)
class MovingHistory(Task[Linked]):
    """What is left of a link or an unlink, once all else has moved."""

    kind: ClassVar = "link"
    doing: ClassVar = "Moving the history"
    erases: ClassVar = False

    table_id: int
    campaign_id: int
    joins: bool

    @property
    def closes(self) -> tuple[int, ...]:
        return self.table_id, self.campaign_id

    def work(self, db: Tx) -> Work[None]:
        if self.joins:
            yield from wiping.empty(db, [self.table_id], ["undos"])
        else:
            yield from campaigns.drop_what_waits(db, self.table_id, self.campaign_id)
        move = campaigns.bring_history if self.joins else campaigns.take_history_back
        total, done = wiping.count_entries(db, self.table_id if self.joins else self.campaign_id), 0
        while moved := move(db, self.table_id, self.campaign_id, _MOVED_AT_ONCE):
            done += moved
            yield done / total

    def end(self, scene: Scene) -> Linked:
        return (Linked if self.joins else Unlinked)(scene.me, self.campaign_id)


def _campaign_at(scene: Scene, table_id: int) -> Table:
    if scene.caller.guild_id is None:
        raise Illegal("Only channels of one server can be linked. /table export moves a campaign elsewhere.")
    table = tables.load(scene.db, table_id)
    campaign = tables.load(scene.db, table.campaign_id) if table and table.campaign_id else table
    if scene.campaign.id in (table_id, campaign and campaign.id):
        raise Illegal("That channel shares this one's campaign already. Pick another.")
    if campaign is None or campaign.guild_id != scene.caller.guild_id or not scene.is_among(campaign.gms):
        raise NotYours(
            "Only a GM of both tables can link them, and you are no GM there. See /table gm there."
        )
    if scene.table.campaign_id and home_of(scene) == scene.table.id:
        raise Illegal("This channel is a campaign's home now. Link the other channel to this one instead.")
    if scene.table.campaign_id:
        raise Illegal("This channel is linked to a campaign already. Use /table unlink first.")
    return campaign


def _require_charge_here(scene: Scene) -> None:
    db, here, user_id = scene.db, scene.campaign.id, scene.caller.user_id
    # A channel where no one else has played has nothing to protect, and needs no GM first.
    if scene.campaign.gms or log.has_others(db, here, user_id):
        scene.require_gm("link this table")
    unseen_npcs = len(saved_npcs.in_campaign(db, here)) > len(known(scene))
    if unseen_npcs or log.has_secrets_up_to(db, here, user_id, scene.last_before_seat("entries")):
        raise NotYours(
            "This table holds secrets from before you took its empty seat, which a link would open. "
            "Anyone with Manage Channels can allow it, by naming you with /table gm."
        )


def _renames(
    sql_table: str, here: Sequence[tuple[int, str, int | None]], there: Sequence[str]
) -> list[Rename]:
    clashing, taken, found = set(map(fold, there)), [*there, *(name for _, name, _ in here)], []
    for row_id, name, user_id in here:
        if fold(name) in clashing:
            taken.append(free_name(name, taken))
            found.append(Rename(sql_table, row_id, name, taken[-1], user_id))
    return found


def _plan(scene: Scene, table_id: int) -> Linking:
    campaign, db, here = _campaign_at(scene, table_id), scene.db, scene.campaign.id
    _require_charge_here(scene)
    sides = (here, campaign.id)
    ours, theirs = (character_rows.in_campaign(db, side) for side in sides)
    our_npcs, their_npcs = (saved_npcs.in_campaign(db, side) for side in sides)
    our_arms, their_arms = (weapon_rows.in_campaign(db, side) for side in sides)
    users = tuple(user for user in scene.campaign.gms.users if user not in campaign.gms.users)
    roles = tuple(role for role in scene.campaign.gms.roles if role not in campaign.gms.roles)
    channels = tuple(table.id for table in campaigns.linked_to(db, here))
    for what, number, limit in (
        ("characters", len(ours + theirs), MAX_CHARACTERS),
        ("saved NPCs", len(our_npcs + their_npcs), MAX_NPCS),
        ("weapons", len(our_arms + their_arms), MAX_WEAPONS),
        ("GMs", len(users + roles + campaign.gms.users + campaign.gms.roles), MAX_GMS),
        ("channels", 2 + len(channels) + len(campaigns.linked_to(db, campaign.id)), MAX_CHANNELS),
    ):
        if number > limit:
            raise Illegal(
                f"Together they would have {number:,} {what}, and a campaign has room for {limit:,}."
            )
    renames = _renames("characters", [(c.id, c.name, c.owner_id) for c in ours], [c.name for c in theirs])
    renames += _renames("npcs", [(n.id, n.name, None) for n in our_npcs], [n.name for n in their_npcs])
    for owner in dict.fromkeys(w.holder.owner_id for w in our_arms if not w.holder.character_id):
        mine, others = (
            [w for w in arms if (w.holder.owner_id, w.holder.character_id) == (owner, None)]
            for arms in (our_arms, their_arms)
        )
        renames += _renames("weapons", [(w.id, w.name, owner) for w in mine], [w.name for w in others])
    playing = {one.owner_id for one in theirs if one.active}
    return Linking(
        *(campaign.id, len(ours), len(our_arms), len(our_npcs), tuple(renames)),
        set_aside=tuple(
            Who(one.name, one.owner_id) for one in ours if one.active and one.owner_id in playing
        ),
        rules={
            name: str(rule) for name, rule in vars(campaign.house).items() if rule != vars(scene.house)[name]
        },
        user_ids=users,
        roles=roles,
        channels=channels,
        new_gms=tuple(gm for gm in named_gms(scene) if gm.user_id in users),
        digest=digests.of_cast(db, here),
    )


def ask_to_link(scene: Scene, table_id: int) -> Prompt[Linking]:
    return LINKS.add(scene.db, scene.table.id, scene.caller.user_id, _plan(scene, table_id), keep=1)


def cancel(scene: Scene, prompt_id: int) -> Notice:
    kind = UNLINKS if UNLINKS.load(scene.db, scene.table.id, prompt_id) else LINKS
    kind.delete(scene.db, kind.put_to(scene.db, scene.table.id, prompt_id, scene.caller.user_id).id)
    return Notice("Nothing was changed.", private=True)


def confirm(scene: Scene, prompt_id: int, step: int) -> MovingHistory | AskedAgain:
    """Answer yes to the question before a link, or before an unlink."""
    db, table_id, user_id = scene.db, scene.table.id, scene.caller.user_id
    if UNLINKS.load(db, table_id, prompt_id):
        unlink_prompt = UNLINKS.put_to(db, table_id, prompt_id, user_id)
        again = confirm_or_ask_again(scene, UNLINKS, unlink_prompt, step=step, current=_plan_unlinking(scene))
        return again or _unlink(scene)
    link_prompt = LINKS.put_to(db, table_id, prompt_id, user_id)
    plan = _plan(scene, link_prompt.state.campaign_id)
    return confirm_or_ask_again(scene, LINKS, link_prompt, step=step, current=plan) or _link(scene, plan)


def _rename(scene: Scene, rename: Rename) -> None:
    db, here = scene.db, scene.campaign.id
    if rename.sql_table == "characters" and (character := character_rows.load(db, rename.row_id)):
        character_rows.save(db, replace(character, name=rename.new_name))
    elif rename.sql_table == "weapons" and (owned := weapon_rows.load(db, rename.row_id)):
        weapon_rows.save(db, owned.id, replace(owned.weapon, name=rename.new_name))
    elif rename.sql_table == "npcs":
        npc = next(one for one in saved_npcs.in_campaign(db, here) if one.id == rename.row_id)
        saved_npcs.delete(db, here, npc.name)
        saved_npcs.save(db, here, replace(npc.creature, name=rename.new_name), npc.maker_user_id)


def _link(scene: Scene, plan: Linking) -> MovingHistory:
    db, here, campaign = scene.db, scene.campaign, _campaign_at(scene, plan.campaign_id)
    for rename in plan.renames:
        _rename(scene, rename)
    old = campaign.gms
    gms = replace(
        old,
        users=old.users + plan.user_ids,
        roles=old.roles + plan.roles,
        seats=old.seats + tuple(seat for seat in here.gms.seats if seat.user_id in plan.user_ids),
    )
    tables.save(db, replace(campaign, gms=gms))
    tables.save(db, replace(here, gms=Gms()))
    campaigns.make_way(db, here.id, campaign.id)
    campaigns.join(db, here.id, campaign.id)
    scene.reload()
    return MovingHistory(here.id, campaign.id, joins=True)


def _plan_unlinking(scene: Scene) -> Unlinking:
    scene.require_gm("unlink this table")
    if len(scene.campaign_tables) == 1:
        raise Illegal("This channel is not linked to any other. /table link does that.")
    if home_of(scene) == scene.table.id:
        raise Illegal(
            "This is the campaign's home channel. Use /table unlink in the channel that should leave."
        )
    if fights.at_table(scene.db, scene.table.id):
        raise Illegal("A fight is still going at this table. End it with /initiative end, then unlink.")
    dropped = digests.of_prompts(scene.db, [scene.table.id], (*ASK_KINDS, *DRAFT_KINDS))
    return Unlinking(scene.campaign.id, digest=dropped)


def ask_to_unlink(scene: Scene) -> Prompt[Unlinking]:
    return UNLINKS.add(scene.db, scene.table.id, scene.caller.user_id, _plan_unlinking(scene), keep=1)


def _unlink(scene: Scene) -> MovingHistory:
    db, campaign = scene.db, scene.campaign
    tables.save(db, replace(scene.table, campaign_id=None, house=campaign.house, gms=campaign.gms))
    scene.reload()
    return MovingHistory(scene.table.id, campaign.id, joins=False)
