"""What crosses the broker, and what the desk's end of the link and a table's have in common."""

import hmac
import time
from collections.abc import Mapping
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from dealerassist.room.connection import Connection, Delivery
from dealerassist.room.join import Join

State = TypeVar("State")
Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")

DESK = "desk"
# Each end repeats its state this often, in seconds, and is taken to be gone after three silences.
_REPEAT_EVERY = 4
GONE_AFTER = 3 * _REPEAT_EVERY
# The desk of a room of 1,000 players sends less than half of this.
MOST_BYTES = 1_000_000


class Message(Struct, Generic[State], frozen=True, kw_only=True, omit_defaults=True):
    """A sender's whole state, counted and signed."""

    sender: str
    # The desk's evening that this is about.
    evening: str = ""
    counter: int = 0
    # None says that the sender has gone.
    state: State | None = None
    # The highest counter taken from each of the others. A sender restored from a backup counts on from there.
    heard: dict[str, int] = {}
    # From the desk alone: its time, which tablet speaks for each table, and the tables that two tablets claim.
    time: float = 0
    holders: dict[int, str] = {}
    contested: list[int] = []


class _Signed(Struct):
    signature: str
    message: Raw


class LinkEnd(Connection, Generic[Ours, Theirs]):
    """Only `start`'s `deliver` is called on another thread. Its deliveries are then handed back, on the caller's."""

    def __init__(
        self, join: Join, sender: str, name: str, follows: str, *, kind: type[Theirs], heard: Mapping[str, int]
    ) -> None:
        topic = join.topic(name)
        goodbye = sign(join.key, topic, Message(sender=sender))
        super().__init__(join.broker, topic, join.topic(follows), goodbye)
        self.join, self.sender, self.heard = join, sender, dict(heard)
        self._kind: type[Message[Theirs]] = Message[kind]  # type: ignore[valid-type]
        self._sent: Message[Ours] | None = None
        self._counter, self._due = 0, 0.0

    def _share(self, message: Message[Ours], room_time: float = 0) -> None:
        if message == self._sent and time.monotonic() < self._due:
            return
        # Counting from the date keeps a restart ahead. `_read` mends it where the date is wrong.
        self._counter = max(self._counter + 1, int(time.time() * 1000))
        self._sent, self._due = message, time.monotonic() + _REPEAT_EVERY
        counted = replace(message, counter=self._counter, heard=self.heard, time=room_time)
        self._publish(sign(self.join.key, self._topic, counted))

    def _read(self, delivery: Delivery) -> Message[Theirs] | None:
        message = _verified(self.join.key, delivery.topic, delivery.payload, self._kind)
        if message and message.heard.get(self.sender, 0) > self._counter:
            self._counter = message.heard[self.sender]
            self._share_at_once()
        return message

    def _is_news(self, message: Message[Theirs]) -> bool:
        # The last one is taken again, in case what it told has been lost to a restored backup.
        return message.counter >= self.heard.get(message.sender, 0)

    def _share_at_once(self) -> None:
        self._due = 0


def sign(key: str, topic: str, message: Message[State]) -> bytes:
    body = msgspec.json.encode(message)
    return msgspec.json.encode(_Signed(_signature(key, topic, body), Raw(body)))


def _verified(key: str, topic: str, payload: bytes, kind: type[Message[State]]) -> Message[State] | None:
    """None for anything too large, malformed, or not signed by this room for this topic."""
    if len(payload) > MOST_BYTES:
        return None
    try:
        signed = msgspec.json.decode(payload, type=_Signed)
        if hmac.compare_digest(signed.signature.encode(), _signature(key, topic, bytes(signed.message)).encode()):
            return msgspec.json.decode(signed.message, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    return None


def _signature(key: str, topic: str, body: bytes) -> str:
    return hmac.new(key.encode(), topic.encode() + b"\n" + body, "sha256").hexdigest()
