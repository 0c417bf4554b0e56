"""The one rule for every confirmation: a yes counts only for what its question showed.

A question's state holds all that it lists, with a digest of the rows concerned. On the tap it is worked
out afresh, and if it comes out differently it is asked again. History is no part of it.
"""

from dataclasses import dataclass
from typing import TypeVar

from bot.game.core.scene import Scene
from bot.store.prompts import Prompt, Prompts

T = TypeVar("T")


@dataclass(frozen=True)
class AskedAgain:
    prompt: Prompt[object]


def confirm_or_ask_again(
    scene: Scene, kind: Prompts[T], prompt: Prompt[T], *, step: int, current: T
) -> AskedAgain | None:
    """Close the question and return None if it still stands. Otherwise ask `current` in its place.

    `step` is the tapped button's. Asking again moves the step on, so a second tap on the old button
    cannot answer a question that has not been read.
    """
    if current != prompt.state:
        return AskedAgain(kind.advance(scene.db, prompt, current))
    if step != prompt.step:
        return AskedAgain(prompt)
    kind.delete(scene.db, prompt.id)
    return None
