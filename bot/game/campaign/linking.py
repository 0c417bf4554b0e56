"""Making a table part of another's campaign, and a table of its own again."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bot.game.campaign.gms import MAX_GMS, named_gms
from bot.game.campaign.holdings import ASK_KINDS, DRAFT_KINDS
from bot.game.campaign.privacy import home_of
from bot.game.campaign.tasks import Task
from bot.game.core.actors import known_npcs
from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Event, Notice, Undoing, Who
from bot.game.core.scene import Scene
from bot.game.creatures.npcs import MAX_NPCS
from bot.game.creatures.player_characters import MAX_CHARACTERS
from bot.game.weapons.armoury import MAX_WEAPONS
from bot.rules.errors import Illegal, NotYours
from bot.rules.parsing.tidying import fold, free_name
from bot.store import campaigns, character_rows, digests, fights, log, saved_npcs, tables, weapon_rows, wiping
from bot.store.character_rows import Character
from bot.store.prompts import Life, Prompt, Prompts
from bot.store.saved_npcs import SavedNpc
from bot.store.slices import Work
from bot.store.sql import Tx
from bot.store.tables import Gms, Table
from bot.store.weapon_rows import WeaponTag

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
class LinkPlan:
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
class UnlinkPlan:
    campaign_id: int
    _: KW_ONLY
    digest: str = ""  # of the asks and drafts that are dropped


LINKS = Prompts("link", LinkPlan, Life.A_DAY)
UNLINKS = Prompts("unlink", UnlinkPlan, Life.A_DAY)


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
    """The long part of a link or an unlink, which follows once all else has moved."""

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
        total = wiping.count_entries(db, self.table_id if self.joins else self.campaign_id)
        done = 0
        while moved := move(db, self.table_id, self.campaign_id, _MOVED_AT_ONCE):
            done += moved
            yield done / total

    def end(self, scene: Scene) -> Linked:
        event = Linked if self.joins else Unlinked
        return event(scene.me, self.campaign_id)


def _campaign_at(scene: Scene, table_id: int) -> Table:
    """Return the home of the campaign that this table would join, or refuse the link."""
    if scene.caller.guild_id is None:
        raise Illegal("Only channels of one server can be linked. /table export moves a campaign elsewhere.")
    table = tables.load(scene.db, table_id)
    campaign = tables.load(scene.db, table.campaign_id) if table and table.campaign_id else table
    if table_id == scene.campaign.id or (campaign and campaign.id == scene.campaign.id):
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
    """Refuse a caller who may not give this table's contents to another campaign."""
    db, campaign_id, user_id = scene.db, scene.campaign.id, scene.caller.user_id
    # A channel where no one else has played has nothing to protect, and needs no GM first.
    if scene.campaign.gms or log.has_others(db, campaign_id, user_id):
        scene.require_gm("link this table")
    unseen_npcs = len(saved_npcs.in_campaign(db, campaign_id)) > len(known_npcs(scene))
    if unseen_npcs or log.has_secrets_up_to(db, campaign_id, user_id, scene.last_before_seat("entries")):
        raise NotYours(
            "This table holds secrets from before you took its empty seat, which a link would open. "
            "Anyone with Manage Channels can allow it, by naming you with /table gm."
        )


def _renames(
    sql_table: str, ours: Sequence[tuple[int, str, int | None]], their_names: Sequence[str]
) -> list[Rename]:
    """Find a free name for each of our rows whose name is one of theirs. A row is its id, name and owner."""
    clashing = {fold(name) for name in their_names}
    taken = [*their_names, *(name for _, name, _ in ours)]
    renames = []
    for row_id, name, user_id in ours:
        if fold(name) in clashing:
            new_name = free_name(name, taken)
            taken.append(new_name)
            renames.append(Rename(sql_table, row_id, name, new_name, user_id))
    return renames


@dataclass(frozen=True)
class _Cast:
    characters: list[Character]
    npcs: list[SavedNpc]
    weapons: list[WeaponTag]

    @classmethod
    def of(cls, db: Tx, campaign_id: int) -> "_Cast":
        return cls(
            character_rows.in_campaign(db, campaign_id),
            saved_npcs.in_campaign(db, campaign_id),
            weapon_rows.tags(db, campaign_id),
        )

    def loose_weapons(self) -> dict[int, list[WeaponTag]]:
        """Return the weapons that no character holds, by their owner's id."""
        by_owner: dict[int, list[WeaponTag]] = {}
        for weapon in self.weapons:
            if weapon.holder.character_id is None:
                by_owner.setdefault(weapon.holder.owner_id, []).append(weapon)
        return by_owner


def _all_renames(ours: _Cast, theirs: _Cast) -> list[Rename]:
    rows: list[tuple[int, str, int | None]]
    rows = [(character.id, character.name, character.owner_id) for character in ours.characters]
    renames = _renames("characters", rows, [character.name for character in theirs.characters])
    rows = [(npc.id, npc.name, None) for npc in ours.npcs]
    renames += _renames("npcs", rows, [npc.name for npc in theirs.npcs])
    their_loose = theirs.loose_weapons()
    for owner_id, loose in ours.loose_weapons().items():
        rows = [(weapon.id, weapon.name, owner_id) for weapon in loose]
        renames += _renames("weapons", rows, [weapon.name for weapon in their_loose.get(owner_id, [])])
    return renames


def _require_room(what: str, number: int, limit: int) -> None:
    if number > limit:
        raise Illegal(f"Together they would have {number:,} {what}, and a campaign has room for {limit:,}.")


def _plan(scene: Scene, table_id: int) -> LinkPlan:
    """Work out what linking to that table's campaign would do as things stand, or refuse it."""
    db, here = scene.db, scene.campaign
    campaign = _campaign_at(scene, table_id)
    _require_charge_here(scene)
    ours, theirs = _Cast.of(db, here.id), _Cast.of(db, campaign.id)
    user_ids = tuple(user_id for user_id in here.gms.users if user_id not in campaign.gms.users)
    roles = tuple(role_id for role_id in here.gms.roles if role_id not in campaign.gms.roles)
    channels = tuple(table.id for table in campaigns.linked_to(db, here.id))

    _require_room("characters", len(ours.characters + theirs.characters), MAX_CHARACTERS)
    _require_room("saved NPCs", len(ours.npcs + theirs.npcs), MAX_NPCS)
    _require_room("weapons", len(ours.weapons + theirs.weapons), MAX_WEAPONS)
    _require_room("GMs", len(user_ids + roles + campaign.gms.users + campaign.gms.roles), MAX_GMS)
    _require_room(
        "channels", len(wiping.members(db, here.id) + wiping.members(db, campaign.id)), MAX_CHANNELS
    )

    playing_there = {character.owner_id for character in theirs.characters if character.active}
    set_aside = tuple(
        Who(character.name, character.owner_id)
        for character in ours.characters
        if character.active and character.owner_id in playing_there
    )
    our_rules = vars(here.house)
    return LinkPlan(
        campaign_id=campaign.id,
        characters=len(ours.characters),
        weapons=len(ours.weapons),
        npcs=len(ours.npcs),
        renames=tuple(_all_renames(ours, theirs)),
        set_aside=set_aside,
        rules={name: str(rule) for name, rule in vars(campaign.house).items() if rule != our_rules[name]},
        user_ids=user_ids,
        roles=roles,
        channels=channels,
        new_gms=tuple(gm for gm in named_gms(scene) if gm.user_id in user_ids),
        digest=digests.of_cast(db, here.id),
    )


def ask_to_link(scene: Scene, table_id: int) -> Prompt[LinkPlan]:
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
    db, campaign_id = scene.db, scene.campaign.id
    if rename.sql_table == "characters" and (character := character_rows.load(db, rename.row_id)):
        character_rows.save(db, replace(character, name=rename.new_name))
    elif rename.sql_table == "weapons" and (owned := weapon_rows.load(db, rename.row_id)):
        weapon_rows.save(db, owned.id, replace(owned.weapon, name=rename.new_name))
    elif rename.sql_table == "npcs":
        npc = next(saved for saved in saved_npcs.in_campaign(db, campaign_id) if saved.id == rename.row_id)
        saved_npcs.delete(db, campaign_id, npc.name)
        saved_npcs.save(db, campaign_id, replace(npc.creature, name=rename.new_name), npc.maker_user_id)


def _link(scene: Scene, plan: LinkPlan) -> MovingHistory:
    db, here = scene.db, scene.campaign
    campaign = _campaign_at(scene, plan.campaign_id)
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
    campaigns.put_aside_clashes(db, here.id, campaign.id)
    campaigns.join(db, here.id, campaign.id)
    scene.reload()
    return MovingHistory(here.id, campaign.id, joins=True)


def _plan_unlinking(scene: Scene) -> UnlinkPlan:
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
    return UnlinkPlan(scene.campaign.id, digest=dropped)


def ask_to_unlink(scene: Scene) -> Prompt[UnlinkPlan]:
    return UNLINKS.add(scene.db, scene.table.id, scene.caller.user_id, _plan_unlinking(scene), keep=1)


def _unlink(scene: Scene) -> MovingHistory:
    db, campaign = scene.db, scene.campaign
    tables.save(db, replace(scene.table, campaign_id=None, house=campaign.house, gms=campaign.gms))
    scene.reload()
    return MovingHistory(scene.table.id, campaign.id, joins=False)
