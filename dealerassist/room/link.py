"""What crosses the broker, and what the desk's end of the link and a table's have in common."""

import hmac
import time
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from dealerassist.health import Health, Light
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


class News(NamedTuple, Generic[Theirs]):
    table: int
    tablet: str
    report: Theirs


class DeskLink(LinkEnd[Ours, Theirs]):
    def __init__(self, join: Join, *, kind: type[Theirs], heard: Mapping[str, int], holders: Mapping[int, str]) -> None:
        super().__init__(join, DESK, DESK, "table/+", kind=kind, heard=heard)
        self.holders = dict(holders)
        self._last_seen: dict[tuple[int, str], float] = {}
        self._began = time.monotonic()

    @property
    def online(self) -> list[int]:
        return sorted({table for table, _ in self._present()})

    @property
    def contested(self) -> list[int]:
        """The tables that two tablets claim."""
        claims = [table for table, _ in self._present()]
        return sorted({table for table in claims if claims.count(table) > 1})

    @property
    def health(self) -> Health:
        if fault := self.broker_fault:
            return fault
        if self.contested:
            remedy = "The first is followed. Give the other its own number."
            return Health(Light.FAULT, f"Two tablets say that they are table {self.contested[0]}.", remedy)
        return Health(Light.READY, "Tables can join.")

    def share(self, evening: str, state: Ours, room_time: float) -> None:
        holders = dict(self.holders)
        message = Message(sender=DESK, evening=evening, state=state, holders=holders, contested=self.contested)
        self._share(message, room_time)

    def receive(self, delivery: Delivery, evening: str) -> News[Theirs] | None:
        message = self._read(delivery)
        if message is None:
            return None
        claim = table, tablet = int(delivery.topic.rpartition("/")[2]), message.sender
        if message.state is None:
            self._last_seen[claim] = -GONE_AFTER
            return None
        if message.evening != evening or not self._is_news(message):
            return None
        if not delivery.retained:
            if claim not in self._present():
                self._share_at_once()
            self._last_seen[claim] = time.monotonic()
        if self._has_other_holder(table, tablet):
            return None
        self.holders[table], self.heard[tablet] = tablet, message.counter
        return News(table, tablet, message.state)

    def _has_other_holder(self, table: int, tablet: str) -> bool:
        """A spare takes over from a tablet that has gone quiet. After a restart, the holder has time to speak up."""
        holder = self.holders.get(table, tablet)
        return holder != tablet and time.monotonic() - self._last_seen.get((table, holder), self._began) < GONE_AFTER

    def _present(self) -> list[tuple[int, str]]:
        now = time.monotonic()
        return [claim for claim, seen in self._last_seen.items() if now - seen < GONE_AFTER and not self.broker_fault]


class TableLink(LinkEnd[Ours, Theirs]):
    def __init__(self, join: Join, number: int, tablet: str, *, kind: type[Theirs], heard: int) -> None:
        super().__init__(join, tablet, f"table/{number}", DESK, kind=kind, heard={DESK: heard})
        self.number = number
        self._desk: Message[Theirs] | None = None
        self._last_seen: float | None = None

    @property
    def is_online(self) -> bool:
        return self._last_seen is not None and time.monotonic() - self._last_seen < GONE_AFTER and not self.broker_fault

    @property
    def is_contested(self) -> bool:
        return self.is_online and self._desk is not None and self.number in self._desk.contested

    @property
    def is_ignored(self) -> bool:
        """The desk follows another tablet for this table."""
        return self.is_contested and self._desk is not None and self._desk.holders.get(self.number) != self.sender

    @property
    def health(self) -> Health:
        if fault := self.broker_fault:
            return fault
        if self.is_ignored:
            return Health(Light.FAULT, f"Another tablet is already table {self.number}.", "Join with another number.")
        if self.is_contested:
            return Health(Light.FAULT, f"Another tablet also says that it is table {self.number}.", "Tell the desk.")
        if not self.is_online:
            return Health(Light.WAITING, "The desk is not answering.")
        return Health(Light.READY, f"Linked to the desk as table {self.number}.")

    def share(self, evening: str, state: Ours) -> None:
        self._share(Message(sender=self.sender, evening=evening, state=state))

    def receive(self, delivery: Delivery) -> Message[Theirs] | None:
        """The desk's message, unless a later one has been heard."""
        message = self._read(delivery)
        if message and message.state is None:
            self._last_seen = None
        if message is None or message.state is None or not self._is_news(message):
            return None
        if not delivery.retained:
            if not self.is_online:
                self._share_at_once()
            self._last_seen = time.monotonic()
        self._desk, self.heard[DESK] = message, message.counter
        return message
