"""A random player. It finds commands in the command tree, and taps and forms in the bot's messages."""

from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from tests.properties import words
from tests.properties.replies import inputs_of, items_of, messages_of, press, tap_name


@dataclass
class Move:
    name: str  # "hp", or "tap next"
    who: object
    place: object
    detail: object
    play: object
    custom_id: str | None = None  # of what it taps

    def __str__(self):
        return f"{self.who.name} in #{self.place.name}: {self.name} {self.detail}"


class Player:
    """Plays every seat. `carelessness` is how often it takes any seat, any words or an old button."""

    def __init__(self, room, rng, carelessness=0.06):
        self.room, self.game, self.rng, self.carelessness = room, room.game, rng, carelessness
        self.commands = [
            command for command in self.game.bot.tree.walk_commands() if hasattr(command, "parameters")
        ]
        self.weights = [words.WEIGHTS.get(command.qualified_name, 1) for command in self.commands]
        self.origins = {}  # the move that each message answered
        self.form = self.unfinished = None
        self.withheld = set()  # ids of buttons that it leaves alone

    def sometimes(self, share):
        return self.rng.random() < share

    def careless(self):
        return self.sometimes(self.carelessness)

    def command(self, who, place, name, /, **options):
        shown = {
            key: "(file)" if isinstance(v, tuple) else getattr(v, "name", v) for key, v in options.items()
        }
        return Move(name, who, place, shown, lambda: who.slash(place, name, **options))

    async def choose(self):
        if self.form:
            return self._submit(*self.form)
        if self.unfinished and self.sometimes(0.75) and (move := self._tap(*self.unfinished)):
            return move
        place = self._place()
        if self.sometimes(0.42) and (move := self._tap_in(place)):
            return move
        (command,) = self.rng.choices(self.commands, self.weights)
        who = self._seat_for(command)
        return self.command(who, place, command.qualified_name, **await self._options(command, who, place))

    def note(self, move, result):
        self.form = (move, result) if result.modal else None
        self.unfinished = None
        for sent in messages_of(result):
            self.origins.setdefault(sent.id, move)
            if sent._message.components:
                self.unfinished = (move.place, sent._message)

    def _place(self):
        fought_in = self.room.places_with_fights()
        if fought_in and self.sometimes(0.7):
            return self.rng.choice(fought_in)
        return self.room.channel if self.sometimes(0.65) else self.rng.choice(self.room.places())

    def _seat_for(self, command):
        room = self.room
        if self.careless():
            return self.rng.choice(room.seats)
        if command.description.startswith("GM") or self.sometimes(0.35):
            return room.gm
        return self.rng.choice([room.ann, room.ann, room.ben, room.ben, room.cat])

    async def _options(self, command, who, place):
        name, parameters = command.qualified_name, command.parameters
        groups = words.USUAL.get(name, [])
        wanted = {self.rng.choice(group) for group in groups if not self.careless()}
        share = min(0.3, 1.3 / max(len(parameters), 1))
        options = {}
        for option in parameters:
            key = option.display_name
            extra = not any(key in group for group in groups) or self.careless()
            # A GM has no character, and so acts as someone.
            as_someone = key == "as" and who is self.room.gm and self.sometimes(0.8)
            if option.required or key in wanted or as_someone or (extra and self.sometimes(share)):
                options[key] = await self._value(name, option, who, place)
        return options

    async def _value(self, command, option, who, place):
        pick, room = self.rng.choice, self.room
        if option.choices:
            return pick(option.choices).value
        match option.type:
            case Kind.boolean:
                return self.sometimes(0.7)
            case Kind.integer | Kind.number:
                low = 0 if option.min_value is None else option.min_value
                high = 100 if option.max_value is None else option.max_value
                usual = min(max(low, pick([1, 2, 2, 3, 5, 9, 14])), high)
                return pick([low, high]) if self.careless() else usual
            case Kind.string:
                return await self._text(command, option, who, place)
            case Kind.attachment:
                return ("notes.txt", b"Wolf") if self.careless() else await room.some_export()
            case Kind.channel:
                return pick([room.channel, room.second])
            case Kind.role:
                return room.role
            case Kind.mentionable:
                return pick([*room.seats, room.role])
            case Kind.user:
                return pick(room.seats)
        raise NotImplementedError(f"/{command} has an option of type {option.type}")

    async def _text(self, command, option, who, place):
        key = option.display_name
        if (command, key) in words.NEW_NAMES:
            return self.room.new_name(who if key == "name" else None)
        if self.careless():
            return self.rng.choice(words.ODD)
        is_used_once = (command, key) == ("power use", "name") and self.sometimes(0.3)
        if is_used_once or ((command, key) == ("power add", "line") and self.sometimes(0.6)):
            return f"{self.room.new_name()}: {self.rng.choice(words.POWERS)}"
        asks = option.autocomplete and self.sometimes(0.9)
        if asks and (offered := await who.autocomplete(place, command, key, "")):
            # The likeliest choices come first.
            return self.rng.choice(offered[: self.rng.choice([3, 25])])["value"]
        return self.rng.choice(words.BY_OPTION.get(key, words.GENERIC))

    def _tap_in(self, place):
        live = [
            message
            for message in self.game.env.backend.messages.get(place.id, {}).values()
            if message.components
        ]
        turns = [message for message in live if any(tap_name(item) == "next" for item in items_of(message))]
        if turns and self.sometimes(0.6):
            return self._tap(place, turns[-1])
        pinned = [message for message in live if message.pinned]
        return live and self._tap(place, self.rng.choice(live if self.careless() else pinned + live[-4:]))

    def _tap(self, place, message):
        items = [item for item in items_of(message) if item["custom_id"] not in self.withheld]
        if not items or message.id not in self.game.env.backend.messages[place.id]:
            return None
        # Blue and red buttons are the ones that move things on.
        (item,) = self.rng.choices(
            items, [3 if candidate.get("style") in (1, 4) else 2 for candidate in items]
        )
        return self.press(self._seat_at(message, item), place, message, item)

    def press(self, who, place, message, item, values=None):
        if "options" in item and not values:
            count = self.rng.randint(1, min(item.get("max_values", 1), len(item["options"]), 3))
            values = [option["value"] for option in self.rng.sample(item["options"], count)]
        detail = (item.get("label") or item.get("placeholder"), values)
        return Move(
            f"tap {tap_name(item)}",
            who,
            place,
            detail,
            lambda: press(who, message, item, values),
            item["custom_id"],
        )

    def _seat_at(self, message, item):
        room, origin = self.room, self.origins.get(message.id)
        if origin and not message.visible_to(None):
            return origin.who
        if self.careless() or tap_name(item) == "join":
            return self.rng.choice(room.seats)
        named = room.named_in(f"{item.get('label', '')} {message.content}")
        if named:
            return self.rng.choice([*named, *named, room.gm])
        return origin.who if origin and self.sometimes(0.7) and tap_name(item) != "next" else room.gm

    def _submit(self, opener, shown):
        values = {}
        for field in inputs_of(shown.modal):
            key = field["custom_id"]
            if "options" in field:
                values[key] = [self.rng.choice(field["options"])["value"]]
            elif field.get("value") and self.sometimes(0.7):
                values[key] = field["value"]
            elif field["type"] == 4 and (field.get("required", True) or self.sometimes(0.3)):
                typed = self.rng.choice(words.BY_OPTION.get(key, words.GENERIC))
                values[key] = typed.ljust(field.get("min_length") or 0, "x")[: field.get("max_length")]
        who = opener.who
        return Move(
            f"tap {tap_name(shown.modal)}", who, opener.place, values, lambda: who.submit_modal(shown, values)
        )
