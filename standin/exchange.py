"""One interaction, and all that the bot did about it, under Discord's rules for answering."""

import asyncio
import time

from standin.world import EPHEMERAL, LOADING, Channel, Json, Message, Rejected, World

MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
_TOKEN_SECONDS = 15 * 60
PATIENCE = 30.0  # only ever used up by a failure


class Exchange:
    def __init__(
        self, world: World, event: Json, channel: Channel, tapped: Message | None, deadline: float
    ) -> None:
        self._world, self._deadline = world, deadline
        self.id, self.event, self.channel = int(event["id"]), event, channel
        self.sent_at = time.perf_counter()
        self.acknowledged_at: float | None = None  # the first response, even a deferral
        self.answered_at: float | None = None  # the first response that says something
        self.requests_to_answer = 0  # of any kind, from the event to the answer itself
        self._earlier_requests = world.requests
        self.kind: int | None = None
        self.data: Json = {}  # of the first response: an autocomplete's choices, say
        self.messages: list[Message] = []  # made or edited through this interaction
        self.rejections: list[int] = []
        self._original = tapped
        self._answered = asyncio.Event()

    @property
    def deferred(self) -> bool:
        return self.kind in (DEFERRED_MESSAGE, DEFERRED_UPDATE)

    @property
    def seconds(self) -> float:
        """From the gateway event to the answer."""
        assert self.answered_at is not None, "not answered"
        return self.answered_at - self.sent_at

    @property
    def seconds_to_acknowledge(self) -> float:
        assert self.acknowledged_at is not None, "not acknowledged"
        return self.acknowledged_at - self.sent_at

    @property
    def shown(self) -> list[Message]:
        return [message for message in self.messages if not message.deleted and not message.flags & LOADING]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.shown)

    async def answered(self, patience: float = PATIENCE) -> "Exchange":
        async with asyncio.timeout(patience):
            await self._answered.wait()
        return self

    def _note(self, message: Message | None) -> None:
        if message and message not in self.messages:
            self.messages.append(message)
        if self.answered_at is None and not (message and message.flags & LOADING):
            self.answered_at = time.perf_counter()
            self.requests_to_answer = self._world.requests - self._earlier_requests
            self._answered.set()

    def _reject(self, status: int, code: int, text: str) -> Rejected:
        self.rejections.append(code)
        return Rejected(status, code, text)

    def respond(self, kind: int, data: Json) -> Message | None:
        now = time.perf_counter()
        if self.kind is not None:
            raise self._reject(400, 40060, "Interaction has already been acknowledged.")
        if now - self.sent_at > self._deadline:
            raise self._reject(404, 10062, "Unknown interaction")
        if self._world.is_shut(self.channel):
            raise self._reject(403, 160005, "Thread is locked")
        self.kind, self.data, self.acknowledged_at = kind, data, now
        if kind == DEFERRED_UPDATE:
            return None
        if kind == UPDATE:
            return self.edit_original(data)
        if kind not in (MESSAGE, DEFERRED_MESSAGE):
            self._note(None)
            return None
        body = data if kind == MESSAGE else {"flags": data.get("flags", 0) & EPHEMERAL | LOADING}
        self._original = self._world.post(self.channel, body)
        self._note(self._original)
        return self._original

    def _check_token(self) -> None:
        if self.kind is None:
            raise self._reject(404, 10015, "Unknown Webhook")
        if self._world.age_of(self.id) > _TOKEN_SECONDS:
            raise self._reject(401, 50027, "Invalid Webhook Token")

    def original(self) -> Message:
        self._check_token()
        if self._original is None:
            raise self._reject(404, 10015, "Unknown Webhook")
        return self._world.message(self._original.id)

    def edit_original(self, body: Json) -> Message:
        message = self.original()
        message.edit(body)
        self._note(message)
        return message

    def follow_up(self, body: Json) -> Message:
        self._check_token()
        if self._original and self._original.flags & LOADING and not self._original.deleted:
            # The first followup only fills in a deferral, whoever it was meant for.
            return self.edit_original(body)
        message = self._world.post(self.channel, body)
        self._note(message)
        return message
