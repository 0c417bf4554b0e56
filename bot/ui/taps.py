"""The ids of buttons and menus. Old messages hold them, so they are public: add, never rename.

An id is "hc", the tap's name, then its numbers, joined by colons.
"""

import re
from enum import StrEnum
from functools import cache


class TapName(StrEnum):
    """Every button, menu and form is a member of one of the subclasses here."""

    def id(self, *numbers: int) -> str:
        return ":".join(["hc", self, *map(str, numbers)])


class Tap(TapName):
    # An open hand, and its step.
    HIT = "hit"
    STAND = "stand"
    # No numbers: the menu's value is the hand.
    FINISH_HAND = "finish-hand"
    # No numbers: the menu's value is a log entry.
    REVEAL_PICKED = "reveal-picked"
    # A log entry.
    REVEAL = "reveal"
    # An ask; for one answer, its seat too.
    ANSWER = "answer"
    ANSWER_REST = "answer-rest"
    # A half-made character, and its step; for RAISE, the ability too.
    PLACE_CARD = "place-card"
    PLACE_REST = "place-rest"
    CLEAR = "clear"
    RAISE = "raise"
    BUY_SPREAD = "buy-spread"
    FOCUS = "focus"
    BUY = "buy"
    TYPE_SCORES = "type-scores"
    TYPED_SCORES = "typed-scores"
    KEEP_CHARACTER = "keep-character"
    # A half-made weapon, and its step.
    PICK_CARD = "pick-card"
    PICK_SLOT = "pick-slot"
    KEEP_WEAPON = "keep-weapon"
    # A fight; for AMBUSH, the hidden NPC's slot too.
    JOIN = "join"
    DEAL = "deal"
    GM_VIEW = "gm-view"
    MOVE_FIGHT = "move-fight"
    END_FIGHT = "end-fight"
    AMBUSH = "ambush"
    # A fight, and its step; for TARGETS, a page too.
    FIRE = "fire"
    BURST = "burst"
    BLAST = "blast"
    SUPPRESS = "suppress"
    SPREAD_FIRE = "spread-fire"
    AGAIN = "again"
    REFOCUS = "refocus"
    NEXT = "next"
    SWITCH = "switch"
    REPAIR = "repair"
    TARGETS = "targets"
    # A request for the GM's seat.
    GRANT_SEAT = "grant-seat"
    # A question, or an upload; for a yes, its step too.
    CONFIRM = "confirm"
    DECLINE = "decline"
    IMPORT = "import"
    CANCEL_IMPORT = "cancel-import"
    # A page.
    CHARACTERS = "characters"
    WEAPONS = "weapons"
    NPCS = "npcs"
    # The entry to go past, and whose history (0 for everyone's).
    OLDER = "older"
    NEWER = "newer"
    # No numbers: the menu's value is the topic.
    HELP = "help"
    # The interaction in which a form was refused.
    REOPEN = "reopen"


class LinkTap(TapName):
    # A question; for a yes, its step too.
    CONFIRM = "confirm-link"
    CANCEL = "cancel-link"


class CheckTap(TapName):
    AGAIN = "check-again"  # a log entry


class OpposedTap(TapName):
    # A challenge.
    USUAL = "oppose"
    PICKED = "oppose-with"
    OTHER = "oppose-other"
    TYPED = "oppose-typed"
    DECLINE = "oppose-decline"


class PasteTap(TapName):
    # 1 for a character, 0 for an NPC.
    PASTED = "pasted"
    # A preview, and but for DISCARD its step.
    WHICH = "paste-which"
    NAME = "paste-name"
    NAMED = "paste-named"
    KEEP = "paste-keep"
    DISCARD = "paste-discard"


class SheetTap(TapName):
    # A character; for ROLL, which of its menus too; for TARGET, a fight.
    ROLL = "sheet-roll"
    TARGET = "sheet-target"
    SPEND = "sheet-spend"
    POWER = "sheet-power"
    CHECK = "sheet-check"
    CHECKED = "sheet-checked"
    ATTACK = "sheet-attack"
    ATTACKED = "sheet-attacked"
    # A character, and the key of a power.
    POWER_AT = "sheet-power-at"
    # A character and the number of a form; for EDITED, the checksums of its fields too.
    EDIT = "sheet-edit"
    EDITED = "sheet-edited"
    # Any creature's SheetAddress; for TEXT_TYPED, the checksum of its text too.
    WHOLE = "sheet-whole"
    TEXT = "sheet-text"
    TEXT_TYPED = "sheet-text-typed"
    # A preview of an edit; for SAVE, its step too.
    SAVE = "sheet-save"
    AMEND = "sheet-amend"
    DISCARD = "sheet-discard"


class TurnTap(TapName):
    # A fight, and its step.
    MORE = "more"
    GO_ON = "go-on"
    RELOAD = "reload"
    # The same, then a plan's numbers. So have the attacks, AGAIN, and TARGETS after its page.
    ADJACENT = "cut"
    INCHES = "inches"
    # A fight, its step, and a PowerPick.
    POWER_AT = "power-at"


class DelayTap(TapName):
    # A fight; on a delay's own message, its slot and its round too.
    STEP_IN = "step-in"


class ForecastTap(TapName):
    # A fight, and 1 for the tuned preset or 0 for the table's own rules.
    FORECAST = "forecast"
    # That 1 or 0, and then a key and a count for each kind of foe.
    AGAINST = "odds-against"


class SquadTap(TapName):
    # A fight.
    MY_SQUAD = "my-squad"


class WeaponTap(TapName):
    # A weapon, and 1 to make it melee or 0 for ranged.
    REACH = "weapon-reach"


class ForgingTap(TapName):
    # A half-made weapon, and its step.
    BEST_PLACEMENT = "best-placement"


@cache
def every_tap() -> dict[str, TapName]:
    taps = [tap for family in TapName.__subclasses__() for tap in family]
    assert len(set(taps)) == len(taps), "two taps share a name"
    return {tap.value: tap for tap in taps}


def read_id(custom_id: str) -> tuple[TapName, list[int]] | None:
    match = re.fullmatch(r"hc:([a-z-]+)((?::[0-9]{1,19})*)", custom_id)
    if match is None or match[1] not in every_tap():
        return None
    return every_tap()[match[1]], [int(number) for number in match[2].split(":")[1:]]
