"""Where a campaign can be deleted."""

from bot.game.campaign.privacy import NotAtHome
from bot.ui.card_style import CardStyle
from bot.ui.reply import GREY, Reply, embed
from bot.ui.results import shows


@shows(NotAtHome)
def _not_at_home(refusal: NotAtHome, style: CardStyle) -> Reply:
    return Reply([embed(None, f"Its home is <#{refusal.home_id}>.", colour=GREY)])
