"""Who may do what in a campaign."""

from bot.game.core.caller import Caller
from bot.rules.errors import NotYours
from bot.store.tables import Gms, Seizure, Table

DAY = 24 * 60 * 60


class Seats:
    """The caller's rights. Taking an empty GM's seat without Manage Channels opens no earlier secrets."""

    caller: Caller
    table: Table
    campaign: Table  # its home table

    @property
    def manages_campaign(self) -> bool:
        """Whether the caller has Manage Channels in the home channel. A linked one does not count."""
        if self.table.id == self.campaign.id or self.campaign.gone_at:
            return self.caller.manages_channel
        return self.caller.can_manage(self.campaign.id)

    @property
    def is_trusted(self) -> bool:
        """Whether the caller manages the campaign's channel, or is in their own direct messages."""
        return self.manages_campaign or self.caller.guild_id is None

    @property
    def is_gm(self) -> bool:
        return self.is_among(self.campaign.gms)

    def is_among(self, gms: Gms) -> bool:
        caller = self.caller
        return (
            caller.guild_id is None
            or caller.user_id in gms.users
            or not caller.role_ids.isdisjoint(gms.roles)
        )

    @property
    def seizure(self) -> Seizure | None:
        """When the empty seat was taken, if that hides anything from the caller."""
        return None if self.manages_campaign else self.campaign.gms.seizure

    def last_before_seat(self, sql_table: str) -> int:
        """Return the id of the last row that is hidden from the caller for that reason, or 0."""
        return self.seizure.last_ids.get(sql_table, 0) if self.seizure else 0

    def is_gm_of(self, sql_table: str, row_id: int) -> bool:
        """Whether the caller is a GM, and did not take an empty seat after this row was made."""
        return self.is_gm and row_id > self.last_before_seat(sql_table)

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            advice = "" if self.campaign.gms else " This table has none yet: run /table gm to take the seat."
            raise NotYours(f"Only a GM can {deed}.{advice}")

    def require_charge(self, deed: str) -> None:
        """Refuse anyone but a GM, unless the table has none."""
        if self.campaign.gms:
            self.require_gm(deed)

    def require_owner(self, owner_id: int | None, whose: str, also: int | None = None) -> None:
        """Refuse anyone but the owner, a GM, or `also`: someone who plays it for now."""
        if self.caller.user_id not in (owner_id, also) and not self.is_gm:
            player = "their player or " if owner_id or also else ""
            raise NotYours(f"That is {whose}. Only {player}a GM can do this.")

    def require_may_destroy(self, owner_id: int | None) -> None:
        if owner_id != self.caller.user_id:
            self.require_gm("delete or replace what someone else made")
