"""The seats and channels of a random walk, and the names by which each person can be traced."""

import itertools
from collections import defaultdict

import discord


class Room:
    def __init__(self, game, db):
        self.game, self.db = game, db
        guild, user = game.guild, game.env.create_user
        names = ("Gumwarden", "Annuvesk", "Benquorit", "Catzimble", "Danfrolix")
        self.seats = [guild.add_member(user(name)) for name in names]
        self.gm, self.ann, self.ben, self.cat, self.dan = self.seats
        # The judge undoes and exports. It is a GM everywhere, and never plays.
        judges = guild.create_role("Judges", permissions=discord.Permissions(manage_channels=True))
        self.judge = guild.add_member(user("Judge"), roles=[judges])
        self.role = guild.create_role("Marshals")
        self.channel, self.second = game.channel, guild.create_text_channel("mine")
        game.thread("porch")
        self.names = defaultdict(set, {seat.id: {seat.name} for seat in self.seats})
        self._new_names = (
            f"Zy{''.join(letters)}quil" for letters in itertools.product("aeiou", "bdfgklmnprstvw", "aeiou")
        )
        self._export = None

    async def seat_gms(self):
        for channel in (self.channel, self.second):
            for gm in (self.judge, self.gm):
                await self.judge.slash(channel, "table gm", add=gm)

    def places(self):
        return [self.channel, *self.channel.threads, self.second, *self.second.threads]

    def places_with_fights(self):
        ids = {channel_id for (channel_id,) in self.db.execute("SELECT channel_id FROM fights")}
        return [place for place in self.places() if place.id in ids]

    def new_name(self, owner=None):
        name = next(self._new_names)
        if owner:
            self.names[owner.id].add(name)
        return name

    def note_names(self, rows):
        """A renamed character is traced by its new name too, whoever typed it."""
        for key, row in rows.items():
            if key[0] == "characters" and row["name"].startswith("Zy"):
                self.names[row["owner_id"]].add(row["name"])

    def named_in(self, text):
        return [
            seat for seat in self.seats if any(str(name) in text for name in (seat.id, *self.names[seat.id]))
        ]

    async def export(self, channel):
        result = await self.judge.slash(channel, "table export")
        return result.response.attachments[0].filename, self.game.file_of(result)

    async def some_export(self):
        self._export = self._export or await self.export(self.channel)
        return self._export
