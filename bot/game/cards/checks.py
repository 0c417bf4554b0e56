"""Checks."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.game.core.actors import Bonus, Credit, bonus_using, discreet_actor, using_or_in
from bot.game.core.events import Draw
from bot.game.core.options import optional_dc, optional_label
from bot.game.core.scene import Scene
from bot.rules.checks import Check, make_check
from bot.store.log import Weight


@dataclass(frozen=True)
class CheckReport(Draw):
    kind: ClassVar = "check"

    credit: Credit
    label: str | None
    bonus: Bonus
    check: Check
    using: str | None = field(default=None, kw_only=True)

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.check.natural else Weight.ORDINARY


def check(
    scene: Scene,
    *,
    dc: str | None = None,
    bonus: int = 0,
    reliability: int | None = None,
    label: str | None = None,
    using: str | None = None,
    actor: str | None = None,
    secret: bool = False,
) -> CheckReport:
    target, label, using = optional_dc(dc), optional_label(label), using_or_in(using, dc)
    who = discreet_actor(scene, actor, secret)
    added = bonus_using(who, using, bonus)
    with scene.drawing_for(who.name, who.credit.user_id) as deck:
        result = make_check(deck, added.total, target, reliability, scene.house)
    scene.note_luck(result)
    return CheckReport(who.credit, label, added, result, using=added.using)
