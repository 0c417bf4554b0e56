"""Where a campaign can be deleted."""

from bot.game.campaign.privacy import NotAtHome
from bot.ui.look import Look
from bot.ui.reply import GREY, Reply, embed
from bot.ui.results import shows


@shows(NotAtHome)
def _not_at_home(refusal: NotAtHome, look: Look) -> Reply:
    return Reply([embed(None, f"Its home is <#{refusal.home_id}>.", colour=GREY)])
