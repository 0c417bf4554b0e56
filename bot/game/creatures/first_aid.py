"""A Heal check, to make a dying character stable."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.cards.checks import CheckReport, check
from bot.game.core import roster
from bot.game.core.actors import find_actor
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, Invalid
from bot.store.log import Weight

DC = 15


@dataclass(frozen=True)
class FirstAid(Event):
    kind: ClassVar = "hp"

    report: CheckReport
    patient: Who
    stable: bool

    @property
    def weight(self) -> Weight:
        return self.report.weight


def give(scene: Scene, name: str | None, *, with_figures: bool = False) -> FirstAid:
    """`with_figures`: hit points were typed as well, which is a slip."""
    found = roster.choose(scene, name, lambda one: one.is_dying).found if name else []
    if len(found) != 1 or with_figures:
        raise Invalid(
            "First aid is for one dying character, and takes no figure: /hp who:Ada first-aid:True."
        )
    (patient,), healer = found, find_actor(scene, None)
    if not patient.is_dying:
        raise Illegal(
            f"{patient.name} is not dying, and needs no first aid. /hp with heal gives hit points back."
        )
    own = healer.combatant or (scene.creature_of(healer.character) if healer.character else None)
    if own and own.is_out:
        raise Illegal(f"{own.name} is down, so someone else must give first aid.")
    report = check(scene, dc=str(DC), using="Heal")
    if stable := bool(report.check.success):
        patient.sheet = replace(patient.sheet, stable=True)
    return FirstAid(report, roster.who_is(patient), stable)
