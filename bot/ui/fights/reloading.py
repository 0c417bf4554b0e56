"""A weapon reloaded."""

from bot.game.fights.reloading import Reloaded
from bot.ui.people import weapon_of
from bot.ui.results import tells
from bot.ui.text import count


@tells(Reloaded)
def _reloaded(event: Reloaded) -> str:
    weapon = weapon_of(event.holder, event.weapon)
    did = f"{event.credit.marked} reloaded {weapon}: {count(event.shots, 'shot')}."
    return did + " That takes a turn's attack." * event.took_attack
