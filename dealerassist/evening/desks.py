"""The desk that this machine keeps or follows. Which it is, is chosen once, by `open_desk`."""

import math
import operator
import secrets
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.club import announcements, desk_state, set_up
from dealerassist.club.books import Books
from dealerassist.club.clock import Clock
from dealerassist.club.desk_state import DeskState
from dealerassist.club.reading import BooksReader
from dealerassist.club.timekeeper import RoomTime, Timekeeper, TimeSource
from dealerassist.commands.state import Role
from dealerassist.evening.history import History, Position
from dealerassist.evening.reply import CLOCK, ROOM
from dealerassist.storage.notes import LinkNote, RoomNote, own_reports
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table import entries
from dealerassist.table.entries import Fact
from dealerassist.table.orders import Link, Stamp
from dealerassist.table.report import Report, Shifted
from dealerassist.table.state import Table

# After this long with nothing entered, the evening is taken to be over.
STALE_SECONDS = 12 * 3600


class FromDesk(NamedTuple):
    state: DeskState
    time: float
    # A message that has waited at the broker does not give the time now.
    is_live: bool = True


class RoomPart(NamedTuple):
    """A part in a room: a table's number and its tablet."""

    table: int
    tablet: str


AS_DESK = RoomPart(0, "")


class Desk:
    """A lone table's own books and clock. The other desks add to it."""

    role = Role.LONE_TABLE
    # Where whatever comes with the passing of time is said to be from.
    source = CLOCK

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource) -> None:
        self._history, self._settings, self._now, self._notes = history, settings, now, history.notes
        self._reader = BooksReader(history.club)
        self._reports = {(each.link.table, each.link.tablet): each for each in self._notes.reports()}
        self._books = self._reader.read((), ())
        # What the books were last read from: the table, the desk's entries and the reports.
        self._read_at: tuple[Table, object, object] = (Table(), None, None)
        self._published: tuple[tuple[object, ...], DeskState] = ((None,), DeskState())
        self._last_stamp = max((step.stamp for step in history.steps), default=0)
        self._time = RoomTime(max(now().wall, self._last_stamp / 1000), now())
        self.keeper = Timekeeper(self._notes.clock(), now, partial(self._notes.keep, "clock"), self.books.plan)

    @property
    def books(self) -> Books:
        return self.books_at(self._history.now)

    def books_at(self, position: Position) -> Books:
        """Only a table's log can change the money and the places, and a bet changes nothing at all."""
        table, (was, booked, heard) = position.ledger.table, self._read_at
        is_same = table.log is was.log and position.booked is booked
        if not (is_same and table.seats is was.seats and self._reports is heard):
            reports = (*own_reports(table), *self._reports.values())
            is_same &= self._reports is heard or [each.log for each in reports] == [
                each.log for each in self._books.reports
            ]
            self._books = (
                replace(self._books, reports=reports) if is_same else self._reader.read(position.booked, reports)
            )
            self._read_at = table, position.booked, self._reports
        return self._books

    @property
    def state(self) -> DeskState:
        """What a table follows. It is the same object until something in it may have changed."""
        books, settings, table = self.books, self._settings.value, self._history.ledger.table
        causes = books, self.keeper.note, settings, table.house
        if not all(map(operator.is_, causes, self._published[0])):
            clock = self.keeper.stored_clock
            if clock.since is not None:
                clock = replace(clock, since=self._time.seconds + clock.since - self._time.at.steady)
            self._published = (
                causes,
                replace(self._state(books, clock), house=table.house, chips=settings.tournament_chips),
            )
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
    def is_behind(self) -> bool:
        """The room has gone on to another evening."""
        return False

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

    def hear(self, news: Report | FromDesk) -> list[Sentence] | None:
        """Take what another machine has sent. None if there is nothing in it to show."""
        return None

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        """The entries that bring this machine's table into line with the books."""
        if table.hand_in_progress and not (dealing or table.standby):
            return []
        if table.cash:
            return list(set_up.cash_stakes(plan, table)) if (plan := self.books.cash_game) else []
        due = desk_state.due(self.state, table, self.time, dealing=dealing)
        # A hand in standby lasts until the next deal, so nobody is moved before that.
        return [each for each in due if dealing or not (table.hand_in_progress and isinstance(each, entries.Follow))]

    def _state(self, books: Books, clock: Clock) -> DeskState:
        return desk_state.published(books, clock, (each.player for each in self._history.ledger.table.seats.values()))


class _InRoom(Desk):
    """Its stamps are the room's time in milliseconds, so that they order what happens on different machines."""

    def stamp(self) -> Stamp:
        self._last_stamp = max(self._last_stamp + 1, int(self.time * 1000))
        return self._last_stamp

    def stamp_for_record(self) -> Stamp:
        return self.stamp()


class RoomDesk(_InRoom):
    """The books for other machines' tables."""

    role = Role.DESK

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource) -> None:
        super().__init__(history, settings, now)
        self._room = self._notes.room()
        self._last_stamp = max(
            [self._last_stamp, *(event.stamp for each in self._reports.values() for event in each.log)]
        )
        self._time = RoomTime(max(now().wall, self._last_stamp / 1000), now())
        self._heard = _sum_of_news(self._reports.values())
        # An earlier release's steps did not note what had been heard.
        history.steps[:] = [
            step if step.at else replace(step, heard=_sum_of_news(self._reports.values(), before=step.stamp))
            for step in history.steps
        ]
        if (self.keeper.time_off or 0) < STALE_SECONDS:
            # The tables have played on by their own copies of the clock.
            self.keeper.carry_on(count_time_off=True)

    @property
    def followed(self) -> DeskState:
        """It has a table only if `deal` is run on its data."""
        has_table = bool(self._history.ledger.table.guests)
        return (
            self.state
            if has_table
            else DeskState(plan=self.books.tournament, chips=self._settings.value.tournament_chips)
        )

    @property
    def heard(self) -> int:
        return self._heard

    def has(self, part: RoomPart | None) -> bool:
        return part == AS_DESK

    def why_no_undo(self) -> str:
        latest = max(self._reports.values(), key=lambda each: max((event.stamp for event in each.log), default=0))
        return (
            f"Table {latest.link.table} has reported since, and Undo would pass over that. Undo it at that table, "
            "or put it right from the player's row: reinstate, refund or seat."
        )

    def hear(self, news: Report | FromDesk) -> list[Sentence] | None:
        """That tablet now speaks for the table, and what others sold there stands."""
        assert isinstance(news, Report)
        key, before = (news.link.table, news.link.tablet), self.books
        known = before.linked.get(news.link.table)
        if news == known:
            return None
        self._reports = {other: each for other, each in self._reports.items() if other != key} | {key: news}
        self._notes.keep("table {} {}".format(*key), news)
        if known is None or known.link.tablet != news.link.tablet:
            self._room = replace(self._room, tablets=tuple(self._reports))
            self._notes.keep("room", self._room)
        if known and (known.link, known.log) == (news.link, news.log):
            # Even so, the player who is due to move may have changed.
            return list(announcements.news(before, self.books)) or None
        self._last_stamp = max([self._last_stamp, *(event.stamp for event in news.log)])
        self._heard = _sum_of_news(self._reports.values())
        return list(announcements.news(before, self.books))

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        return super().due(table, dealing=dealing) if table.guests else []

    def _state(self, books: Books, clock: Clock) -> DeskState:
        return replace(desk_state.published(books, clock), evening=self._room.room)


class RemoteDesk(_InRoom):
    """A linked table's copy of what its desk last said. Its own books are only its cash game's."""

    role = Role.LINKED_TABLE
    source = ROOM

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource, link: LinkNote) -> None:
        super().__init__(history, settings, now)
        self.link = replace(link, time=link.time.resumed(now()))

    @property
    def state(self) -> DeskState:
        return self.link.state

    @property
    def clock(self) -> Clock:
        return self.state.clock.at(self.time) if self.state.clock else self.keeper.clock

    @property
    def time(self) -> float:
        return self.link.time.read(self._now())

    @property
    def heard(self) -> int:
        """The step in which the desk last moved a player here carries its own stamp."""
        return self._history.steps[-1].heard if self._history.steps else 0

    @property
    def is_behind(self) -> bool:
        return self._history.ledger.table.link.evening not in ("", self.state.evening)

    def has(self, part: RoomPart | None) -> bool:
        return part == (self.link.link.table, self.link.link.tablet.rpartition("/")[0])

    def stamp(self) -> Stamp:
        self._last_stamp = max([self._last_stamp, *(order.stamp for order in self.state.orders.values())])
        return super().stamp()

    def why_no_undo(self) -> str:
        return (
            "The desk has changed the players here since, and Undo would pass over that. "
            "Correct the entry itself, use Wrong winner, or undo the change at the desk."
        )

    def hear(self, news: Report | FromDesk) -> list[Sentence] | None:
        assert isinstance(news, FromDesk)
        was, (state, time, is_live) = self.link, news
        is_time_news = abs(time - self.time) > 1 if is_live else time > self.time + 1 or not was.state.evening
        self.link = replace(was, state=state, time=RoomTime(time, self._now()) if is_live or is_time_news else was.time)
        if is_time_news or state != was.state:
            self._notes.keep("link", self.link)
        return None

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        ours, evening = self.link.link, table.link.evening or self.state.evening
        link = replace(table.link, table=ours.table, tablet=ours.tablet, evening=evening)
        if link != table.link:
            return [entries.SetLink(link), *self.due(replace(table, link=link), dealing=dealing)]
        return [] if self.is_behind else super().due(table, dealing=dealing)


def open_desk(history: History, settings: SettingsFile[Settings], now: TimeSource) -> Desk:
    """The one that the evening's notes call for."""
    if link := history.notes.recall("link", LinkNote):
        return RemoteDesk(history, settings, now, link)
    return (RoomDesk if history.notes.room().room else Desk)(history, settings, now)


def note_part(history: History, part: RoomPart | None, last: Desk, now: TimeSource) -> None:
    """Give the evening this part in a room. A linked table goes on from what its `last` desk had heard."""
    if part == AS_DESK:
        history.notes.keep("room", RoomNote(secrets.token_hex(8)))
    elif part:
        # To the desk this is another tablet, so that what the last evening here reported still stands.
        link = Link(part.table, f"{part.tablet}/{history.journal.evening}")
        heard = last.link if isinstance(last, RemoteDesk) else LinkNote(link, RoomTime(now().wall, now()))
        history.notes.keep("link", replace(heard, link=link))


def _sum_of_news(reports: Iterable[Report], before: float = math.inf) -> int:
    """A table's finding a chair for a player whom the desk sent is no news."""
    return sum(
        event.stamp for each in reports for event in each.log if event.stamp < before and type(event) is not Shifted
    )
