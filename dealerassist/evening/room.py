"""This machine's end of a room: none, the desk's or a table's."""

import secrets
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from dealerassist.club.checks import MOST_TABLES
from dealerassist.club.timekeeper import TimeSource
from dealerassist.evening.desks import AS_DESK, RoomPart
from dealerassist.health import Health, Part
from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import Join, RoomSettings, Venue, room_settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.view.tablets import Screen

if TYPE_CHECKING:
    from dealerassist.evening.room_links import DeskInRoom, TableInRoom
    from dealerassist.room.connection import Delivery


def named_room(join: str | None, number: int | None) -> tuple[Join, int] | None:
    """From the command line, where a short code serves as well as the whole address."""
    if join is None and number is None:
        return None
    if join is None or number is None:
        raise Refusal("--room and --table go together.")
    from dealerassist.room.join import look_up

    return look_up(join), number


class Room:
    """Opening an end gives the `RoomPart` that the evening then takes."""

    def __init__(self, data: Path | None, wake: Callable[[], object], now: TimeSource) -> None:
        self._data, self._wake, self._now = data, wake, now
        self.venue: Venue | None = None
        self.desk: DeskInRoom | None = None
        self.table: TableInRoom | None = None
        # For the desk's screen to show. Whoever serves them fills them in.
        self.display = self.short_code = ""
        self.own_screen: Screen | None = None
        self.screens: dict[int, Screen] = {}
        # The address of this table's players' view and, at the desk, the markup of each served table's.
        self.players_view = ""
        self.hands: dict[int, dict[str, str]] = {}
        # Another process starts and stops the tables' screens as this one asks.
        self.can_serve_tables = False
        # Called at every tick.
        self.watchers: list[Callable[[], object]] = []
        self._deliveries: SimpleQueue[Delivery] = SimpleQueue()

    @cached_property
    def settings(self) -> SettingsFile[RoomSettings]:
        return room_settings(self._data)

    @property
    def online(self) -> list[int]:
        return self.desk.online if self.desk else []

    @property
    def key(self) -> str:
        """The secret of the room that this machine hosts, made when it is first wanted."""
        self.settings.change(key=self.settings.value.key or secrets.token_hex(16))
        return self.settings.value.key

    @property
    def end(self) -> "DeskInRoom | TableInRoom | None":
        return self.desk or self.table

    @property
    def served_tables(self) -> int:
        return self.settings.value.served_tables or 0 if self.desk else 0

    def serve_tables(self, count: int) -> None:
        """Tonight, and whenever this machine is next the desk."""
        self.settings.change(served_tables=count)

    def move_to(self, host: str) -> None:
        """Others now reach this machine by this address."""
        if self.venue and self.venue.reached_at != host:
            self.venue = self.venue._replace(reached_at=host)
            if self.desk:
                self.desk.venue = self.venue

    def healths(self) -> dict[Part, Health]:
        return {Part.ROOM: self.end.link.health} if self.end else {}

    def host(self) -> RoomPart:
        """Raises a `Refusal`."""
        from dealerassist.evening.room_links import DeskInRoom

        if self.venue and not self.desk and self.key:
            desk = DeskInRoom(self.settings, self.venue, self._now)
            self.close()
            self.desk = desk
            desk.link.connection.start(self._deliver)
        self.settings.change(join="", table=0)
        return AS_DESK

    def join(self, join: Join, number: int) -> RoomPart:
        """Be this table of a room, and again at the app's next start. Raises a `Refusal`."""
        from dealerassist.evening.room_links import TableInRoom

        if not 1 <= number <= MOST_TABLES:
            raise Refusal(f"Tables are numbered from 1 to {MOST_TABLES}.")
        self.close()
        self.table = TableInRoom(self.settings, join, number, self._now)
        self.table.link.connection.start(self._deliver)
        return RoomPart(number, self.settings.value.tablet)

    def leave(self) -> None:
        self.close()
        self.settings.change(join="", table=0)

    def connects(self) -> bool:
        """Wait for the first attempt to reach the broker, and say whether it worked."""
        return self.end is not None and self.end.link.connection.wait_for_broker()

    def arrived(self) -> "list[Delivery]":
        return [self._deliveries.get() for _ in range(self._deliveries.qsize())]

    def close(self) -> None:
        if end := self.end:
            self.desk = self.table = None
            end.close()
            self._deliveries = SimpleQueue()

    def _deliver(self, delivery: "Delivery") -> None:
        self._deliveries.put(delivery)
        self._wake()
