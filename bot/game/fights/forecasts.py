"""What a forecast needs from the table. It is then played with no database at all."""

from dataclasses import dataclass

from bot.game.core.scene import Scene
from bot.game.fights.tracker import require_behind_screen
from bot.game.fights.turns import Control, fight_for
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import Forecast
from bot.rules.house import HouseRules


@dataclass(frozen=True)
class Matchup:
    fight_id: int
    fight: Fight
    house: HouseRules
    tuned: bool  # `house` is the preset, and not the table's own


@dataclass(frozen=True)
class Outlook:
    matchup: Matchup
    forecast: Forecast
    wanted: int  # fights, of which there may have been time for fewer


def matchup(scene: Scene, control: Control | None = None, *, tuned: bool = False) -> Matchup:
    fight = fight_for(scene, control)
    require_behind_screen(scene, "forecast a fight")
    house = scene.house.tuned() if tuned else scene.house
    return Matchup(scene.fight_id or 0, fight, house, house != scene.house)
