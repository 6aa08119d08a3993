"""The desk's end of the link: which tablet speaks for each table, and what it last reported."""

import time
from collections.abc import Mapping
from typing import Generic, NamedTuple

from dealerassist.health import Health, Light
from dealerassist.room.connection import Delivery
from dealerassist.room.join import Join
from dealerassist.room.link import DESK, GONE_AFTER, LinkEnd, Message, Ours, Theirs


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
