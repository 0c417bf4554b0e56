"""What is kept of an action: its entry in the log, and its step for /undo."""

from collections.abc import Callable

from bot.game.core.dealer import Dealer, Dealt
from bot.game.core.events import DrawEvent, Event, Undoing, unmarked
from bot.game.core.scene import Scene
from bot.store import log, steps
from bot.store.changes import changes_in
from bot.store.codec import encode
from bot.store.forgetting import user_ids_in
from bot.store.journal import Touched
from bot.store.log import Entry
from bot.store.prompts import Life, life_of
from bot.store.steps import Bar, Step

Words = Callable[[Event], str]


def log_event(scene: Scene, event: Event | None, dealt: Dealt | None, words: Words) -> int | None:
    """Write the action's entry, and return its id. With no event there is none."""
    for aside, dealer in scene.behind_screen:
        # Anyone can see their own secret entries, and a player's tap may have set off a hidden NPC's deal.
        # So the entry is made by no one.
        entry = _entry(scene, aside, words(aside), dealer, dealer.dealt())
        entry.user_id, entry.user_name, entry.secret = 0, "", True
        dealer.save(log.add(scene.db, scene.campaign.id, None, entry))
    if event is None:
        assert scene.dealer is None, "cards were drawn with no event"
        return None
    told = [event, *scene.between_turns]
    entry = _entry(scene, event, " ".join(map(words, told)), scene.dealer, dealt)
    entry.weight = max(part.weight for part in told)
    entry.secret, entry.luck = scene.secret, scene.luck
    entry_id = log.add(scene.db, scene.campaign.id, scene.caller.interaction_id, entry)
    if scene.dealer:
        scene.dealer.save(entry_id)
    return entry_id


def _entry(scene: Scene, event: Event, sentence: str, dealer: Dealer | None, dealt: Dealt | None) -> Entry:
    caller, (summary, spans) = scene.caller, unmarked(sentence)
    entry = Entry(caller.at, caller.user_id, caller.name, event.kind, summary, caller.place)
    entry.names, entry.weight = spans, event.weight
    entry.origin_id = scene.table.id if scene.table.campaign_id else None
    entry.outcome = encode(event.to_keep()) if isinstance(event, DrawEvent) else None
    named = [(span.user_id, summary[span.start : span.end]) for span in spans]
    if dealer and dealt:
        entry.hands, entry.shuffles = dealer.hands, " ".join(dealt.fingerprints)
        entry.holders = dealer.holders if any(dealer.holders) else []
        named += [(holder, hand[0]) for holder, hand in zip(dealer.holders, dealer.hands, strict=True)]
    named += [(user_id, "") for user_id in user_ids_in(entry.outcome or "")]
    for user_id, name in dict.fromkeys(named):
        if user_id not in (0, caller.user_id):
            entry.others.setdefault(str(user_id), []).extend(filter(None, [name]))
    return entry


def note_step(scene: Scene, event: Event, entry_id: int, touched: list[Touched]) -> None:
    """Keep what /undo needs to take the action back."""
    if event.undoing is Undoing.UNLISTED:
        return
    if event.undoing is Undoing.CONFIRMED:
        step = Step(scene.caller.channel_id, entry_id, bar=Bar.CONFIRMED)
    else:
        changes = changes_in(
            row for row in touched if row.sql_table != "prompts" or life_of(row.latest["kind"]) is Life.KEPT
        )
        idle = not changes and (event.only_cards or (scene.secret and isinstance(event, DrawEvent)))
        step = Step(scene.caller.channel_id, entry_id, changes, Bar.CARDS if idle else None, event.repeats)
    steps.push(scene.db, scene.campaign.id, step)
