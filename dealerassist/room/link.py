"""The desk's end of the link and a table's. They touch no socket and read no clock but those that they are given."""

import math
from collections.abc import Mapping
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.timekeeper import TimeSource
from dealerassist.health import Health, Light
from dealerassist.room.cipher import decrypt, encrypt
from dealerassist.room.connection import Connection, Delivery
from dealerassist.room.join import Join, derived

State = TypeVar("State")
Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")

# A table's number, and a machine that says that it is that table.
Claim = tuple[int, str]

DESK = "desk"
# Each end repeats its state this often, in seconds, and is taken to be gone after three silences.
REPEAT_EVERY = 4
GONE_AFTER = 3 * REPEAT_EVERY
# The desk of a room of 1,000 players sends less than a quarter of this.
MOST_BYTES = 1_000_000


class Message(Struct, Generic[State], frozen=True, kw_only=True, omit_defaults=True):
    """A sender's whole state, counted."""

    sender: str
    counter: int = 0
    # None says that the sender has gone.
    state: State | None = None
    # The highest counter taken from each of the others. A sender restored from a backup counts on from there.
    heard: dict[str, int] = {}
    # From the desk alone: its time, and the tables that two tablets claim.
    time: float = 0
    contested: list[int] = []


class LinkEnd(Generic[Ours, Theirs]):
    """The connection delivers on its own thread. Each delivery is then handed to `receive`, on the caller's."""

    def __init__(
        self,
        join: Join,
        sender: str,
        name: str,
        follows: str,
        kind: type[Theirs],
        heard: Mapping[str, int],
        now: TimeSource,
    ) -> None:
        self.join, self.sender, self.heard, self._now = join, sender, dict(heard), now
        self._topic, self._key = join.topic(name), bytes.fromhex(derived(join.key, "messages"))
        self.connection = Connection(
            join.broker, self._topic, join.topic(follows), self.sealed(Message(sender=sender)), now
        )
        self._decoder: msgspec.json.Decoder[Message[Theirs]] = msgspec.json.Decoder(Message[kind])  # type: ignore[valid-type]
        self._sent: Message[Ours] | None = None
        self._counter, self._due = 0, 0.0
        # When each sender was last heard on each topic, and over which of its connections.
        self._last_seen: dict[tuple[str, str], tuple[float, bytes]] = {}

    def sealed(self, message: Message[Ours]) -> bytes:
        return encrypt(self._key, self._topic, msgspec.json.encode(message))

    def receive(self, delivery: Delivery) -> Message[Theirs] | None:
        """The message, unless it holds no state or a later one has been heard."""
        try:
            is_sound = len(delivery.payload) <= MOST_BYTES
            message = self._decoder.decode(decrypt(self._key, delivery.topic, delivery.payload) if is_sound else b"")
        except msgspec.DecodeError:
            return None
        claim = delivery.topic, message.sender
        if message.heard.get(self.sender, 0) > self._counter:
            self._counter, self._due = message.heard[self.sender], 0
        if message.state is None:
            # A broker may notice that an old connection has died long after the sender has made a new one.
            if claim in self._last_seen and self._last_seen[claim][1] == delivery.connection:
                self._last_seen[claim] = -math.inf, delivery.connection
            return None
        # The last one is taken again, in case what it told has been lost to a restored backup.
        if message.counter < self.heard.get(message.sender, 0):
            return None
        if not delivery.retained:
            self._due = self._due if claim in self._present else 0
            self._last_seen[claim] = self._now().steady, delivery.connection
        self.heard[message.sender] = message.counter
        return message

    @property
    def _present(self) -> list[tuple[str, str]]:
        since = self._now().steady - GONE_AFTER
        return [] if self.connection.fault else [claim for claim, (at, _) in self._last_seen.items() if at > since]

    def _share(self, message: Message[Ours], room_time: float = 0) -> None:
        now = self._now()
        if now.steady < self._due and message == self._sent:
            return
        # Counting from the date keeps a restart ahead. `receive` mends it where the date is wrong.
        self._counter = max(self._counter + 1, int(now.wall * 1000))
        self._sent, self._due = message, now.steady + REPEAT_EVERY
        self.connection.publish(self.sealed(replace(message, counter=self._counter, heard=self.heard, time=room_time)))


class DeskLink(LinkEnd[Ours, Theirs]):
    def __init__(self, join: Join, kind: type[Theirs], heard: Mapping[str, int], now: TimeSource) -> None:
        super().__init__(join, DESK, DESK, "table/+", kind, heard, now)
        self._began = now().steady

    @property
    def present(self) -> list[Claim]:
        """Those that are in reach."""
        return [(int(topic.rpartition("/")[2]), sender) for topic, sender in self._present]

    def has_gone(self, table: int, machine: str) -> bool:
        """After a restart of the desk, a tablet has time to speak up."""
        is_overdue = (
            self._now().steady - self._began > GONE_AFTER
            or (self.join.topic(f"table/{table}"), machine) in self._last_seen
        )
        return (table, machine) not in self.present and is_overdue

    @property
    def contested(self) -> list[int]:
        """The tables that two tablets claim."""
        claims = [table for table, _ in self.present]
        return sorted({table for table in claims if claims.count(table) > 1})

    @property
    def health(self) -> Health:
        if fault := self.connection.fault:
            return fault
        if self.contested:
            remedy = "The one that has the players is followed. Give the other its own number."
            return Health(Light.FAULT, f"Two tablets say that they are table {self.contested[0]}.", remedy)
        return Health(Light.READY, "Tables can join.")

    def share(self, state: Ours, room_time: float) -> None:
        self._share(Message(sender=DESK, state=state, contested=self.contested), room_time)


class TableLink(LinkEnd[Ours, Theirs]):
    def __init__(self, join: Join, number: int, machine: str, kind: type[Theirs], heard: int, now: TimeSource) -> None:
        super().__init__(join, machine, f"table/{number}", DESK, kind, {DESK: heard}, now)
        self.number, self._contested = number, list[int]()
        # Whether the desk follows this tablet. Whoever reads its state says.
        self.is_followed = True

    @property
    def is_online(self) -> bool:
        return bool(self._present)

    @property
    def is_contested(self) -> bool:
        return self.is_online and self.number in self._contested

    @property
    def health(self) -> Health:
        if fault := self.connection.fault:
            return fault
        if self.is_contested and not self.is_followed:
            return Health(Light.FAULT, f"Another tablet is already table {self.number}.", "Join with another number.")
        if self.is_contested:
            return Health(Light.FAULT, f"Another tablet also says that it is table {self.number}.", "Tell the desk.")
        if not self.is_online:
            return Health(Light.WAITING, "The desk is not answering.")
        return Health(Light.READY, f"Linked to the desk as table {self.number}.")

    def share(self, state: Ours) -> None:
        self._share(Message(sender=self.sender, state=state))

    def receive(self, delivery: Delivery) -> Message[Theirs] | None:
        if message := super().receive(delivery):
            self._contested = message.contested
        return message
