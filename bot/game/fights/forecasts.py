"""What a forecast needs from the table. It is then played with no database at all."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.game.core.actors import of_combatant
from bot.game.core.scene import Scene
from bot.game.fights.tracker import require_behind_screen
from bot.game.fights.turns import Control, fight_for
from bot.game.weapons import finding
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import Forecast
from bot.rules.house import HouseRules
from bot.rules.weapons import Weapon


@dataclass(frozen=True)
class Matchup:
    fight_id: int
    fight: Fight
    house: HouseRules
    weapons: Mapping[int, Weapon]  # in each character's hand, by combatant id
    tuned: bool  # `house` is the preset, and not the table's own


@dataclass(frozen=True)
class Outlook:
    matchup: Matchup
    forecast: Forecast
    wanted: int  # fights, of which there may have been time for fewer


def matchup(scene: Scene, control: Control | None = None, *, tuned: bool = False) -> Matchup:
    fight = fight_for(scene, control)
    require_behind_screen(scene, "forecast a fight")
    weapons = {
        one.id: finding.in_hand(scene, of_combatant(scene, one)).weapon
        for one in fight.combatants
        if not one.is_npc
    }
    house = scene.house.tuned() if tuned else scene.house
    return Matchup(scene.fight_id or 0, fight, house, weapons, house != scene.house)
