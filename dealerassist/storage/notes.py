"""What the journal keeps beside an evening's steps and hands."""

from datetime import datetime
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dealerassist.club.desk_state import DeskState
from dealerassist.club.timekeeper import ClockNote, RoomTime
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.journal import Journal
from dealerassist.table import following
from dealerassist.table.orders import Link, Stamp, Starts
from dealerassist.table.report import Joined, Report
from dealerassist.table.state import Table

Kept = TypeVar("Kept")
# In place of an evening's id, for a note that outlasts them.
EVERY_EVENING = 0


class RoomNote(Struct, frozen=True):
    """It is there once the evening has a desk for other tables."""

    # The evening's id in the room.
    room: str = ""
    # Each table's number and tablet, in the order in which they took over.
    tablets: tuple[tuple[int, str], ...] = ()
    began: Stamp = 0
    starts: Starts = ()
    # The tablets whose data has gone back to a backup, so that they speak for no table.
    gone_back: tuple[str, ...] = ()


class LinkNote(Struct, frozen=True):
    """What a linked table last heard from its desk."""

    link: Link
    time: RoomTime
    state: DeskState = DeskState()
    # That time came from the desk, and not from this machine's own clock.
    has_desks_time: bool = False
    generation: Stamp = 0
    starts: Starts = ()
    earlier: tuple[Report, ...] = ()


class Notes:
    """One evening's notes. One that is damaged is set aside, and the journal's `trouble` says so."""

    def __init__(self, journal: Journal, evening: int) -> None:
        self._journal, self._evening = journal, evening
        self._damaged: dict[str, str] = {}

    def room(self) -> RoomNote:
        return self.recall("room", RoomNote) or self.recall("books", RoomNote) or RoomNote()

    def clock(self) -> ClockNote:
        return self.recall("clock", ClockNote) or self.recall("night", ClockNote) or ClockNote()

    def reports(self) -> list[Report]:
        kept = (self.recall(f"table {table} {tablet}", Report) for table, tablet in self.room().tablets)
        return [report for report in kept if report]

    def has(self, name: str) -> bool:
        return self._journal.note(f"{name} {self._evening}") is not None

    def recall(self, name: str, kind: type[Kept]) -> Kept | None:
        text = self._journal.note(f"{name} {self._evening}")
        try:
            return msgspec.json.decode(text, type=kind) if text and text != "null" else None
        except (msgspec.DecodeError, Refusal):
            self._damaged[name] = text or ""
            self._journal.tell_of_damaged_books()
            return None

    def keep(self, name: str, value: object) -> None:
        if damaged := self._damaged.pop(name, ""):
            self._journal.keep_note(f"damaged {name} {self._evening}", damaged)
        self._journal.keep_note(f"{name} {self._evening}", msgspec.json.encode(value).decode())


def own_reports(table: Table) -> list[Report]:
    """What a table tells the books beside it. A linked one knows too little of the tournament to place anybody."""
    own = following.report(table)
    if table.link.tablet:
        own = replace(own, log=tuple(each for each in own.log if not isinstance(each, Joined) or each.cash))
    return [own] if table.guests else []


def day_of(at: int) -> str:
    when = datetime.fromtimestamp(at)
    return f"{when:%A} {when.day} {when:%B %Y}"
