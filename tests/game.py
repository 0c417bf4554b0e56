"""A simulated server with the real bot in it, and short ways to play there."""

import copy
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing

import discord
import simcord
from simcord import actors

from bot.client import Highcard
from bot.rules.cards import DECK, from_codes, to_codes
from bot.rules.deck import Reason, Shuffle
from bot.store import decks

_OWNERS = (
    "SELECT owner_id FROM characters WHERE table_id = ?1"
    " UNION SELECT owner_id FROM weapons WHERE table_id = ?1"
)
_HAS_GM = (
    "SELECT 1 FROM tables WHERE id = ?"
    " AND json_array_length(gms, '$.users') + json_array_length(gms, '$.roles')"
)


def text_of(message):
    """Everything a person would read in a message, with cards as [KH] and markup as it would show."""
    message = getattr(message, "response", message)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    text = re.sub(r"<:card_(\w+):\d+>", r"[\1]", "\n".join(filter(None, parts)))
    text = re.sub(r"</([a-z -]+):\d+> `([^`]+)`", r"`/\1 \2`", text)
    text = re.sub(r"(?<!\\)</([a-z -]+):\d+>", r"/\1", text)
    text = re.sub(r"(?m)^(?:-#|#{1,3}) ", "", text)
    return re.sub(r"\\(.)|\*\*|[\u2068\u2069]", lambda match: match[1] or "", text)


def title_of(result):
    return re.sub(r"\\(.)", r"\1", result.response.embeds[0].title)


def refusal(result):
    assert result.response.ephemeral and not result.response.embeds, text_of(result)
    return text_of(result)


def cards_by_table(path):
    """Every card of each table: the pile, the discards and the open hands, read straight from the file."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN")
        held = {}
        live = db.execute("SELECT table_id, cards, drawn, discards FROM shuffles WHERE live AND NOT secret")
        for table_id, cards, drawn, discards in live.fetchall():
            held[table_id] = cards.split()[drawn:] + discards.split()
        for table_id, state in db.execute(
            "SELECT table_id, state FROM prompts WHERE kind = 'hand'"
        ).fetchall():
            if not (hand := json.loads(state))["screen"]:
                held[table_id] += hand["save"]["cards"]
    return held


def assert_whole_decks(path):
    for cards in cards_by_table(path).values():
        assert Counter(cards) == Counter(card.code for card in DECK)


class Game:
    def __init__(self, env, room, settings, rng):
        self.env, self.settings, self.rng = env, settings, rng
        self.channel = self.here = room.channel
        self.guild = room.channel.guild
        self.gm = room.gm
        self.ann, self.ben, self.cat, self.dan = room.players
        self.typed, self.tapped = [], []

    @property
    def bot(self):
        return self.env.bot

    async def run(self, who, command, /, *, at=None, **options):
        """A slash command. Write the options `as` and `to-hit` as `as_` and `to_hit`."""
        self.typed.append(command)
        options = {name.rstrip("_").replace("_", "-"): value for name, value in options.items()}
        return await who.slash(at or self.here, command, **options)

    async def suggest(self, who, command, option, text="", **filled):
        return [
            choice["value"] for choice in await who.autocomplete(self.here, command, option, text, **filled)
        ]

    def stored(self, message):
        message = getattr(message, "response", message)
        channel_id = message.channel_id if hasattr(message, "channel_id") else message.channel.id
        return self.env.backend.get_message(channel_id, message.id)

    def snapshot(self, message):
        """A message as a phone that has not caught up would still show it."""
        return copy.deepcopy(self.stored(message))

    def components(self, message):
        stored = message if hasattr(message, "author_id") else self.stored(message)
        return stored, [item for row in stored.components for item in row["components"]]

    def labels(self, message):
        return [item.get("label") or item["placeholder"] for item in self.components(message)[1]]

    def _find(self, message, label):
        stored, items = self.components(message)
        found = [item for item in items if item.get("label") == label or label in item.get("placeholder", "")]
        assert len(found) == 1, f"{label!r} among {self.labels(stored)}"
        assert not found[0].get("disabled"), f"{label!r} is disabled"
        return stored, found[0]

    def choices(self, message, label):
        return [option["label"] for option in self._find(message, label)[1]["options"]]

    async def tap(self, who, message, label, *choices):
        """A button by its label, or a menu by part of its prompt and the start of each choice."""
        stored, item = self._find(message, label)
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        if choices:
            assert len(choices) <= item["max_values"]
            options = sorted(item["options"], key=lambda option: len(option["label"]))
            data["values"] = [next(o["value"] for o in options if o["label"].startswith(c)) for c in choices]
        # The simulator's own click() reads the message as it is now, so it could never be stale.
        return await actors._component_interaction(who, stored, data)

    async def together(self, *plays):
        """Deliver several interactions before the bot answers any."""
        settle, results = self.env._settle_internal, []

        async def not_yet(**_):
            pass

        self.env._settle_internal = not_yet
        try:
            for play in plays:
                results.append(await play)
        finally:
            self.env._settle_internal = settle
        await self.env.settle()
        return results

    async def restart(self, pause=0):
        await self.bot.db.close()
        await self.env.restart_bot(Highcard(self.settings, rng=self.rng, pause=pause, reaction=0))

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.settings.database_path)) as db, db:
            return db.execute(query, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.settings.database_path)) as db:
            return list(db.iterdump())

    async def stack(self, codes, table=None):
        """Gather the pile and the discards, and put these cards on top."""
        table = table or self.channel
        if not self.sql("SELECT 1 FROM shuffles WHERE table_id = ? AND live AND NOT secret", table.id):
            await self.gm.slash(table, "deck shuffle")

        def restack(db):
            live, top = decks.live(db, table.id), from_codes(codes)
            rest = [card for card in (*live.shuffle.cards[live.drawn :], *live.discards) if card not in top]
            shuffle = Shuffle(live.shuffle.salt, (*top, *rest), Reason.ASKED)
            db.execute(
                "UPDATE shuffles SET cards = ?, fingerprint = ?, drawn = 0, discards = '', draws = ''"
                " WHERE id = ?",
                (to_codes(shuffle.cards), shuffle.fingerprint, live.id),
            )

        await self.bot.db.write(restack)

    async def character(self, who, name, weapon=None, scores="10 10 10 10 10 10", **figures):
        await self.run(who, "character create", name=name, method="manual", scores=scores)
        if figures:
            await self.run(who, "character edit", **figures)
        if weapon:
            await self.run(who, "weapon equip", weapon=weapon)

    async def vouch_for_gm(self):
        """Someone who manages the channel names the GM, who may have only taken an empty seat."""
        role = self.guild.create_role("Owners", permissions=discord.Permissions(manage_channels=True))
        owner = self.guild.add_member(self.env.create_user("Owner"), roles=[role])
        await self.run(owner, "table gm", add=self.gm, at=self.channel)

    def thread(self, name="side", parent=None, kind=11):
        made = self.env.backend.create_thread((parent or self.channel).id, name, self.gm.id, type=kind)
        for member in (self.ann.id, self.env.backend.bot_user.id):
            self.env.backend.add_thread_member(made.id, member)
        return simcord.ChannelHandle(self.env, self.guild, made)

    async def take_seat(self, who=None, at=None):
        """/table gm, and a player's Agree if the seat needs it."""
        who, at = who or self.gm, at or self.here
        result = await self.run(who, "table gm", at=at)
        if "Agree" not in self.labels(result):
            return result
        owners = {owner_id for (owner_id,) in self.sql(_OWNERS, at.id)} - {who.id}
        members = (self.ann, self.ben, self.cat, self.dan, self.gm)
        return await self.tap(next(member for member in members if member.id in owners), result, "Agree")

    async def start_fight(self, name="High Noon"):
        others = set(self.sql(_OWNERS, self.channel.id)) - {(self.gm.id,)}
        if others and not self.sql(_HAS_GM, self.channel.id):
            await self.take_seat(at=self.channel)
        result = await self.run(self.gm, "initiative start", name=name, at=self.channel)
        self.here = self.channel.threads[-1] if self.channel.threads else self.channel
        return result

    def _with(self, tap):
        messages = self.here.history(viewer=self.dan)
        return [
            message for message in messages if f"hc:{tap}:" in json.dumps(self.stored(message).components)
        ]

    @property
    def tracker(self):
        return self._with("join")[0]

    @property
    def controls(self):
        return self._with("next")[-1]

    @property
    def up(self):
        return re.search(r"Round \d+: (.*) is up", text_of(self.tracker))[1]

    def seen_by(self, who):
        """Every word that has reached this person's screen, menus included."""
        places = [self.channel, *self.channel.threads]
        messages = [message for place in places for message in place.history(viewer=who)]
        return "\n".join(
            text_of(message) + json.dumps(self.stored(message).components) for message in messages
        )

    def file_of(self, result):
        (attachment,) = result.response.attachments
        return self.env.backend.cdn.get(attachment.url)
