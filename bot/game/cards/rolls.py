"""Plain dice, which never touch the deck."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit
from bot.game.core.events import DrawEvent
from bot.game.core.options import optional_label
from bot.game.core.scene import Scene
from bot.rules import dice
from bot.rules.parsing.dice_notation import read_dice


@dataclass(frozen=True)
class Rolled(DrawEvent):
    kind: ClassVar = "roll"

    credit: Credit
    label: str | None
    roll: dice.Roll


def roll(scene: Scene, text: str, label: str | None = None, secret: bool = False) -> Rolled:
    formula = read_dice(text)
    label = optional_label(label)
    scene.secret = secret
    caller = scene.caller
    return Rolled(Credit(caller.name, user_id=caller.user_id), label, dice.roll(formula, scene.rng))
