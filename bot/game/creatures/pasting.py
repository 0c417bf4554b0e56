"""A pasted stat block, from its preview until it is kept as an NPC or a character."""

from dataclasses import dataclass, field, replace

from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Notice, Shown
from bot.game.core.scene import Scene
from bot.game.creatures import npcs, player_characters
from bot.game.creatures.sheet_views import SheetView
from bot.rules import bestiary
from bot.rules.creatures import Creature, Transcript
from bot.rules.errors import Illegal, Invalid, NotYours, Refusal, Stale
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import read_name
from bot.rules.stat_blocks import read_creatures
from bot.store import digests
from bot.store.prompts import Life, Prompt, Prompts

MAX_PREVIEWS = 5  # for each person; a new one drops the oldest


@dataclass(frozen=True)
class Paste:
    found: tuple[Transcript, ...]  # several, where creatures stand side by side
    as_character: bool
    typed_name: str | None = None
    chosen: int | None = None
    replaces: bool = False  # a saved NPC
    hides_bestiary: bool = False
    obstacle: str | None = None  # why it can't be kept under its name
    replaced_digest: str = field(default="", kw_only=True)

    @property
    def creature(self) -> Creature | None:
        if self.chosen is None:
            return None
        read = self.found[self.chosen].creature
        return replace(read, name=self.typed_name or read.name)


PASTES = Prompts("paste", Paste, Life.A_DAY)


def read(text: str, name: str | None, *, as_character: bool) -> Paste:
    typed_name = read_name(name) if name else None
    found = tuple(read_creatures(text))
    return Paste(found, as_character, typed_name, 0 if len(found) == 1 else None)


def require_may_paste(scene: Scene, as_character: bool) -> None:
    if as_character:
        player_characters.require_room(scene, scene.caller.user_id)
    else:
        scene.require_charge("save NPCs")


def _as_things_stand(scene: Scene, paste: Paste) -> Paste:
    """Return the paste, marked with what keeping it now would replace, or why it cannot be kept."""
    paste = replace(paste, replaces=False, hides_bestiary=False, obstacle=None, replaced_digest="")
    creature = paste.creature
    if creature is None or not creature.name:
        return paste
    try:
        if paste.as_character:
            player_characters.unused_name(scene, creature.name)
            return paste
        old = npcs.replaced_by(scene, read_name(creature.name))
    except Refusal as refusal:
        return replace(paste, obstacle=str(refusal))
    in_bestiary = bool(named(creature.name, bestiary.names(), str))
    digest = digests.of_row(scene.db, "npcs", old.id) if old else ""
    return replace(paste, replaces=old is not None, hides_bestiary=in_bestiary, replaced_digest=digest)


def preview(scene: Scene, paste: Paste) -> Prompt[Paste]:
    require_may_paste(scene, paste.as_character)
    state = _as_things_stand(scene, paste)
    return PASTES.add(scene.db, scene.table.id, scene.caller.user_id, state, keep=MAX_PREVIEWS)


def own_paste(scene: Scene, paste_id: int, step: int | None = None) -> Prompt[Paste]:
    prompt = PASTES.load(scene.db, scene.table.id, paste_id)
    if prompt is None:
        raise Stale("That preview has been answered, or has lapsed. Paste the stat block again.")
    if prompt.owner_id != scene.caller.user_id:
        raise NotYours("Someone else pasted that.")
    if step not in (None, prompt.step):
        raise Stale("That tap did nothing, because the preview had just changed. Look, and tap again.")
    return prompt


def choose(scene: Scene, paste_id: int, step: int, index: int) -> Prompt[Paste]:
    prompt = own_paste(scene, paste_id, step)
    if not 0 <= index < len(prompt.state.found):
        raise Invalid("That is not one of the creatures in the block. Pick one from the list.")
    return PASTES.advance(scene.db, prompt, _as_things_stand(scene, replace(prompt.state, chosen=index)))


def rename(scene: Scene, paste_id: int, step: int, name: str) -> Prompt[Paste]:
    prompt = own_paste(scene, paste_id, step)
    renamed = replace(prompt.state, typed_name=read_name(name))
    return PASTES.advance(scene.db, prompt, _as_things_stand(scene, renamed))


def discard(scene: Scene, paste_id: int) -> Notice:
    PASTES.delete(scene.db, own_paste(scene, paste_id).id)
    return Notice("Nothing was saved.", private=True)


def keep(scene: Scene, paste_id: int, step: int) -> npcs.NpcSaved | Shown[SheetView] | AskedAgain:
    prompt = own_paste(scene, paste_id)
    require_may_paste(scene, prompt.state.as_character)
    paste = _as_things_stand(scene, prompt.state)
    if again := confirm_or_ask_again(scene, PASTES, prompt, step=step, current=paste):
        return again
    if (creature := paste.creature) is None or not creature.name:
        raise Illegal("Pick a creature and give it a name first.")
    if paste.as_character:
        caller = scene.caller
        return player_characters.enrol(
            scene, caller.user_id, caller.name, creature.name, creature.sheet, weapons=creature.weapons
        )
    npcs.keep(scene, creature)
    return npcs.NpcSaved(creature, npc_id=npcs.find(scene, creature.name).id)
