"""A lone table's own books and clock, to which a room's desk and a linked table's copy of it each add."""

import operator
import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.club import desk_state, set_up
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.commands import SettleNews
from dealerassist.club.desk_state import DeskState, TableState
from dealerassist.club.reading import BooksReader
from dealerassist.club.timekeeper import RoomTime, Timekeeper, TimeSource
from dealerassist.commands.state import Role
from dealerassist.evening.history import History, Position
from dealerassist.evening.reply import CLOCK
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.notes import own_reports
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table.entries import Fact
from dealerassist.table.orders import Stamp, Starts
from dealerassist.table.prompts import Prompt
from dealerassist.table.report import Report
from dealerassist.table.state import Table

# After this long with nothing entered, the evening is taken to be over.
STALE_SECONDS = 12 * 3600
_MOST_STARTS = 8
_NO_REPORTS: Mapping[str, Report] = {}


class FromDesk(NamedTuple):
    state: DeskState
    time: float
    # A message that has waited at the broker does not give the time now.
    is_live: bool = True


class FromTable(NamedTuple):
    state: TableState
    # It is in reach, and the tablet that had its table has gone.
    is_only_tablet: bool = False


class RoomPart(NamedTuple):
    """A part in a room: a table's number and its tablet."""

    table: int
    tablet: str


AS_DESK = RoomPart(0, "")


class Desk:
    role = Role.LONE_TABLE
    # Where whatever comes with the passing of time is said to be from.
    source = CLOCK

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource) -> None:
        self._history, self._settings, self._now, self._notes = history, settings, now, history.notes
        self._reader = BooksReader(history.club)
        self._books = self._reader.read((), ())
        # What the books were last read from: the table, the desk's entries and the reports.
        self._read_at: tuple[Table, object, object] = (Table(), None, None)
        self._published: tuple[tuple[object, ...], DeskState] = ((None,), DeskState())
        self._last_stamp = history.last_stamp
        self._time = RoomTime(max(now().wall, self._last_stamp / 1000), now())
        self.keeper = Timekeeper(self._notes.clock(), now, partial(self._notes.keep, "clock"), self.books.plan)

    @property
    def _reports(self) -> Mapping[str, Report]:
        """Other machines' tables. It is the same object until one of them changes."""
        return _NO_REPORTS

    @property
    def _more_causes(self) -> tuple[object, ...]:
        """Whatever else `state` is made from."""
        return ()

    @property
    def books(self) -> Books:
        return self.books_at(self._history.now)

    def books_at(self, position: Position) -> Books:
        """Only a table's log can change the money and the places, and a bet changes nothing at all."""
        table, (was, booked, heard) = position.ledger.table, self._read_at
        is_same = table.log is was.log and position.booked is booked
        if not (is_same and table.seats is was.seats and self._reports is heard):
            reports = (*own_reports(table), *self._reports.values())
            books = self._books
            is_same &= self._reports is heard or [each.log for each in reports] == [each.log for each in books.reports]
            self._books = replace(books, reports=reports) if is_same else self._reader.read(position.booked, reports)
            self._read_at = table, position.booked, self._reports
        return self._books

    @property
    def state(self) -> DeskState:
        """What a table follows. It is the same object until something in it may have changed."""
        books, settings, table = self.books, self._settings.value, self._history.ledger.table
        causes = books, self.keeper.note, settings, table.house, *self._more_causes
        if not all(map(operator.is_, causes, self._published[0])):
            clock = self.keeper.stored_clock
            if clock.since is not None:
                clock = replace(clock, since=self._time.seconds + clock.since - self._time.at.steady)
            state = replace(self._state(books, clock), house=table.house, chips=settings.tournament_chips)
            self._published = causes, state
        return self._published[1]

    @property
    def followed(self) -> DeskState:
        """As much of `state` as concerns this machine."""
        return self.state

    @property
    def clock(self) -> Clock:
        return self.keeper.clock

    @property
    def time(self) -> float:
        """The room's time, in seconds. It never runs backwards, whatever happens to the date."""
        return self._time.read(self._now())

    @property
    def heard(self) -> int:
        """A sum that changes with any news from another machine."""
        return 0

    @property
    def must_start_afresh(self) -> bool:
        """The room has gone on without this table, and nothing here would be cut short by following it."""
        return False

    def prompts(self, *, is_linked: bool) -> Iterable[Prompt]:
        """About this machine's part in a room. It is not linked if its data has only been opened."""
        return ()

    def has(self, part: RoomPart | None) -> bool:
        """Whether this is the desk for that part in a room. None is a lone table's."""
        return part is None

    def stamp(self) -> Stamp:
        """For a step. Its records at a lone table go by their ids."""
        journal = self._history.journal
        journal.last_id = max(journal.last_id, self._last_stamp)
        return journal.next_id()

    def stamp_for_record(self) -> Stamp:
        return 0

    def why_no_undo(self) -> str:
        """Asked once there has been news since the last command."""
        raise NotImplementedError

    def hear(self, news: FromTable | FromDesk) -> list[Sentence] | None:
        """Take what another machine has sent. None if there is nothing in it to show."""
        return None

    def settle(self, command: SettleNews) -> list[Sentence]:
        raise Refusal(f"No news of {command.name[:40]!r} is waiting.")

    def take_over(self) -> None:
        raise Refusal("Only a linked table can take over from another tablet.")

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        """The entries that bring this machine's table into line with the books."""
        if table.hand_in_progress and not (dealing or table.standby):
            return []
        if table.cash:
            return list(set_up.cash_stakes(plan, table)) if (plan := self.books.cash_game) else []
        return list(desk_state.due(self.state, table, self.time, dealing=dealing, is_followed=self.is_followed))

    @property
    def is_followed(self) -> bool:
        """The books take this machine's table to be the real one."""
        return True

    def _state(self, books: Books, clock: Clock) -> DeskState:
        return desk_state.published(books, clock, (each.player for each in self._history.ledger.table.seats.values()))


class InRoom(Desk):
    """Its stamps are the room's time in milliseconds, so that they order what happens on different machines."""

    def stamp(self) -> Stamp:
        self._last_stamp = max(self._last_stamp + 1, int(self.time * 1000))
        return self._last_stamp

    def stamp_for_record(self) -> Stamp:
        return self.stamp()

    def _with_this_start(self, starts: Starts) -> Starts:
        return (*starts[1 - _MOST_STARTS :], (self._history.last_stamp, int(secrets.token_hex(4), 16)))
