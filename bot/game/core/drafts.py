"""What half-made characters and half-made weapons have in common."""

from typing import Protocol, TypeVar

from bot.game.core.scene import Scene
from bot.rules.errors import Stale
from bot.store.prompts import Prompt, Prompts

MAX_DRAFTS = 5  # of each kind for each player; a new one drops the oldest


class _Draft(Protocol):
    @property
    def owner_name(self) -> str: ...


D = TypeVar("D", bound=_Draft)


def begin(scene: Scene, drafts: Prompts[D], owner_id: int, draft: D) -> Prompt[D]:
    prompt = scene.prompt = drafts.add(scene.db, scene.table.id, owner_id, draft, keep=MAX_DRAFTS)
    return prompt


def resume(scene: Scene, drafts: Prompts[D], draft_id: int, step: int) -> Prompt[D]:
    """Return the draft that a tap was made for, if it is the caller's and has not changed since."""
    prompt, kind = drafts.load(scene.db, scene.table.id, draft_id), drafts.kind
    if prompt is None:
        raise Stale(f"That {kind} is finished, or was started again. See /{kind} list.")
    scene.require_owner(prompt.owner_id, f"{prompt.state.owner_name}'s {kind}")
    if step != prompt.step:
        raise Stale(f"That tap did nothing, because the {kind} had just changed. Look, and tap again.")
    scene.prompt = prompt
    return prompt
