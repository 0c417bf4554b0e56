"""Where in bot.game each stored kind is defined. After a restart, a row can come before its module."""

from pkgutil import resolve_name
from typing import Any

DRAWS = {
    "ask": "cards.asks:Answered",
    "attack": "fights.attack_record:Gunfire",
    "check": "cards.checks:CheckReport",
    "draw": "cards.deck:LooseCards",
    "opposed": "cards.opposed:Contest",
    "roll": "cards.rolls:Rolled",
    "save": "cards.blackjack:SaveReport",
    "weapon-draw": "weapons.forging:WeaponCards",
}
TASKS = {
    "clear": "campaign.privacy:Clearing",
    "delete": "campaign.privacy:Deleting",
    "forget": "campaign.privacy:Forgetting",
    "import": "campaign.importing:Importing",
    "link": "campaign.linking:MovingHistory",
    "sweep": "campaign.privacy:Sweeping",
}
PROMPTS = {
    "ask": "cards.asks:ASKS",
    "challenge": "cards.opposed:CHALLENGES",
    "character": "creatures.creation:DRAFTS",
    "hand": "cards.blackjack:OPEN_HANDS",
    "link": "campaign.linking:LINKS",
    "paste": "creatures.pasting:PASTES",
    "question": "campaign.confirmations:QUESTIONS",
    "unlink": "campaign.linking:UNLINKS",
    "upload": "campaign.importing:UPLOADS",
    "weapon": "weapons.forging:DRAFTS",
}


def defined_at(home: str) -> Any:
    return resolve_name(f"bot.game.{home}")
