"""A table's end of the link: the desk's latest word, and whether another tablet claims this table."""

import time

from dealerassist.health import Health, Light
from dealerassist.room.connection import Delivery
from dealerassist.room.join import Join
from dealerassist.room.link import DESK, GONE_AFTER, LinkEnd, Message, Ours, Theirs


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
