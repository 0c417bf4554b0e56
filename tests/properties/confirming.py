"""The confirmation property: a yes takes only rows that are just as they were when its button was drawn."""

from tests.properties.replies import items_of, tap_name
from tests.properties.state import QUESTIONS, differences, in_words

YES_TAPS = {"confirm", "import", "confirm-link", "paste-keep"}


def _is_taken(key, row, after):
    """Whether the row was deleted, moved to another campaign, or replaced by another NPC."""
    if key[0] not in ("characters", "weapons", "npcs", "fights", "prompts", "tables"):
        return False
    if key[0] == "prompts" and row["kind"] in QUESTIONS:
        return False
    if key not in after or after[key].get("table_id") != row.get("table_id"):
        return True
    return key[0] == "npcs" and after[key] != row


class Confirmations:
    def __init__(self, game):
        self._game = game
        self._rows_when_drawn = {}  # by the id of a button that says yes
        self.faults = []
        self.destructive = 0  # how many yeses took something

    def judge(self, move, before, after):
        """Call after every move, with the rows from before and after it."""
        if (as_asked := self._rows_when_drawn.get(move.custom_id)) is not None:
            taken = {key: row for key, row in before.items() if _is_taken(key, row, after)}
            self.destructive += bool(taken)
            if unseen := differences({key: as_asked[key] for key in taken if key in as_asked}, taken):
                self.faults.append(f"{move} took what had changed since it was asked: {in_words(unseen)}")
        for message in self._game.env.backend.messages.get(move.place.id, {}).values():
            for item in items_of(message):
                if tap_name(item) in YES_TAPS:
                    self._rows_when_drawn.setdefault(item["custom_id"], after)
