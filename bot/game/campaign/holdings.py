"""All that a campaign holds but its history, for the questions before it is deleted or replaced."""

from dataclasses import dataclass

from bot.game.cards.asks import ASKS
from bot.game.cards.blackjack_saves import OPEN_HANDS
from bot.game.cards.opposed import CHALLENGES
from bot.game.core.scene import Scene
from bot.game.creatures import character_creation
from bot.game.weapons import forging
from bot.store import character_rows, digests, fights, prompts, saved_npcs, weapon_rows

ASK_KINDS = (ASKS.kind, CHALLENGES.kind)
DRAFT_KINDS = (character_creation.DRAFTS.kind, forging.DRAFTS.kind)


@dataclass(frozen=True)
class Holdings:
    characters: int
    weapons: int
    npcs: int
    fights: int
    open_hands: int
    asks: int
    drafts: int  # half-made characters and weapons
    digest: str


def holdings_of(scene: Scene) -> Holdings:
    db, campaign_id = scene.db, scene.campaign.id
    table_ids = [table.id for table in scene.campaign_tables]
    return Holdings(
        characters=len(character_rows.tags(db, campaign_id)),
        weapons=weapon_rows.count(db, campaign_id),
        npcs=len(saved_npcs.in_campaign(db, campaign_id)),
        fights=len(fights.ids_in_campaign(db, campaign_id)),
        open_hands=prompts.count(db, table_ids, [OPEN_HANDS.kind]),
        asks=prompts.count(db, table_ids, ASK_KINDS),
        drafts=prompts.count(db, table_ids, DRAFT_KINDS),
        digest=digests.of_cast(db, campaign_id)
        + digests.of_tables(db, table_ids)
        + digests.of_prompts(db, table_ids, (OPEN_HANDS.kind, *ASK_KINDS, *DRAFT_KINDS)),
    )
