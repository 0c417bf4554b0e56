"""Plain dice, which never touch the deck."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit
from bot.game.core.events import DrawEvent
from bot.game.core.options import optional_label
from bot.game.core.scene import Scene
from bot.rules import dice
from bot.rules.parsing.dice_notation import read_dice, split_comment


@dataclass(frozen=True)
class Rolled(DrawEvent):
    kind: ClassVar = "roll"

    credit: Credit
    label: str | None
    roll: dice.Roll
    later_rolls: tuple[dice.Roll, ...] = ()  # the other five of "6x4d6"


def roll(scene: Scene, text: str, label: str | None = None, secret: bool = False) -> Rolled:
    text, comment = split_comment(text)
    formula = read_dice(text)
    if comment:
        label = comment if label is None else f"{label}: {comment}"
    label = optional_label(label)
    scene.secret = secret
    caller = scene.caller
    first, *later = (dice.roll(formula, scene.rng) for _ in range(formula.repeats))
    return Rolled(Credit(caller.name, user_id=caller.user_id), label, first, tuple(later))
