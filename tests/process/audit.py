"""What must be true of the database whenever the bot stops, read without the bot's own code."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing

from tests.game import assert_whole_decks
from tests.process.rig import cards_in


def audit(path, exchanges=()):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        _shown_is_stored(db, exchanges)
        _log_matches_decks(db)
        _log_matches_open_hands(db)
        _log_matches_fights(db)
    assert_whole_decks(path)


def _codes(hands):
    return [code for _, hand in json.loads(hands) for code in hand.split()]


def _shown_is_stored(db, exchanges):
    last_to_write = {
        id(message): exchange for exchange in exchanges for message in exchange.shown if message.private
    }
    for exchange in exchanges:
        # A refusal is a private sentence, though it may bring back a hand that is still open.
        # A tap on that hand then writes over it, and answers for what it says.
        own = [message for message in exchange.shown if last_to_write.get(id(message), exchange) is exchange]
        results = [message for message in own if message.embeds and not (message.private and message.content)]
        if results:
            row = db.execute("SELECT kind, hands FROM entries WHERE interaction_id = ?", (exchange.id,))
            kind, hands = row.fetchone() or (None, None)
            assert kind, f"shown but not stored: {exchange.text}"
            if kind == "check":
                assert cards_in(results[0].text) == _codes(hands)


def _log_matches_decks(db):
    """Each card gone from a pile is in the entry that took it, and each entry's cards came off a pile."""
    taken = defaultdict(list)
    for cards, drawn, draws in db.execute("SELECT cards, drawn, draws FROM shuffles ORDER BY id"):
        pile = cards.split()
        for entry, count in (map(int, draw.split(":")) for draw in draws.split()):
            taken[entry] += pile[:count]
            del pile[:count]
        assert len(cards.split()) - len(pile) == drawn
    for entry, kind, hands in db.execute("SELECT id, kind, hands FROM entries"):
        logged, drawn = _codes(hands), taken.pop(entry, [])
        # A blackjack entry also lists the cards that the hand held already.
        assert not Counter(drawn) - Counter(logged) if kind == "save" else sorted(drawn) == sorted(logged)
    assert not taken


def _log_matches_open_hands(db):
    latest = db.execute(
        "SELECT table_id, user_id, summary, max(id) FROM entries WHERE kind = 'save' GROUP BY 1, 2"
    )
    holding = {(table, user) for table, user, summary, _ in latest if " holds " in summary}
    assert holding == set(db.execute("SELECT table_id, owner_id FROM prompts WHERE kind = 'hand'"))


def _log_matches_fights(db):
    for table, state in db.execute("SELECT table_id, state FROM fights").fetchall():
        log = "\n".join(
            row[0] for row in db.execute("SELECT summary FROM entries WHERE table_id = ?", [table])
        )
        fight = json.loads(state)
        assert fight["round"] == max(map(int, re.findall(r"Round (\d+):", log)), default=0)
