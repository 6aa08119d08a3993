"""The desk of a room: the books for other machines' tables."""

import math
import operator
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence, always
from dealerassist.club import announcements, desk_state, entries
from dealerassist.club.books import Books, HeldNews
from dealerassist.club.clock import Clock
from dealerassist.club.commands import SettleNews
from dealerassist.club.desk_state import DeskState
from dealerassist.club.entries import Step
from dealerassist.club.hand_overs import HandOvers, Holder
from dealerassist.club.members import tidy_name
from dealerassist.club.reading import BooksReader
from dealerassist.club.timekeeper import RoomTime, TimeSource
from dealerassist.commands.state import Role
from dealerassist.evening.desks import AS_DESK, STALE_SECONDS, FromDesk, FromTable, InRoom, RoomPart
from dealerassist.evening.history import History, Position
from dealerassist.evening.reports import Reports, late_logs
from dealerassist.storage.notes import Notes, day_of
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table.entries import Fact
from dealerassist.table.orders import Order, PlayerId
from dealerassist.table.report import Report, Shifted
from dealerassist.table.state import Table

# What a restored desk gets back from the tables. The rest is set-up, which a restore is meant to bring back.
_ABOUT_PLAYERS = entries.PlayerEntry | entries.SeatPlayers | entries.TiePlaces


class RoomDesk(InRoom):
    role = Role.DESK

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource) -> None:
        self._tonight, self._earlier = Reports(history.journal, history.journal.evening), dict[str, Reports | None]()
        self._held_at: tuple[object, ...] = (None,)
        self._held_earlier: tuple[HeldNews, ...] = ()
        self._trial, self._online = BooksReader(history.club), tuple[int, ...]()
        # After a restore: the tables heard from since, and the last orders for those who went out at any other.
        self._heard_from, self._unheard_outs = set[int](), tuple[Order, ...]()
        super().__init__(history, settings, now)
        self._sent = self._notes.recall("sent", dict[PlayerId, Holder]) or {}
        events = (event.stamp for each in self._reports.values() for event in each.log)
        self._last_stamp = max([self._last_stamp, *events])
        self._time = RoomTime(max(now().wall, self._last_stamp / 1000), now())
        self._tonight.note(starts=self._with_this_start(self._tonight.room.starts))
        self._heard = (self._reports, _sum_of_news(self._reports.values()))
        # An earlier release's steps did not note what had been heard.
        history.steps[:] = [
            step if step.at else replace(step, heard=_sum_of_news(self._reports.values(), before=step.stamp))
            for step in history.steps
        ]
        self._look_at_earlier_evenings()
        if (self.keeper.time_off or 0) < STALE_SECONDS:
            # The tables have played on by their own copies of the clock.
            self.keeper.carry_on(count_time_off=True)

    @property
    def _reports(self) -> Mapping[str, Report]:
        return self._tonight.counted

    @property
    def _more_causes(self) -> tuple[object, ...]:
        return self._tonight.room, self._online, self._unheard_outs

    def books_at(self, position: Position) -> Books:
        books, late = super().books_at(position), self._tonight.late
        if late and not books.finished:
            self._tonight.reopen()
            books, late = super().books_at(position), self._tonight.late
        if not all(map(operator.is_, (books, late, self._held_earlier), self._held_at)):
            held = (
                *self._tonight.held(lambda reports: self._trial.read(position.booked, list(reports))),
                *self._held_earlier,
            )
            books = self._books = replace(books, held=held) if held != books.held else books
            self._held_at = books, late, self._held_earlier
        return books

    @property
    def followed(self) -> DeskState:
        """It has a table only if `deal` is run on its data."""
        if self._history.ledger.table.guests:
            return self.state
        return DeskState(plan=self.books.tournament, chips=self._settings.value.tournament_chips, online=self._online)

    @property
    def heard(self) -> int:
        if self._heard[0] is not self._reports:
            self._heard = self._reports, _sum_of_news(self._reports.values())
        return self._heard[1]

    def has(self, part: RoomPart | None) -> bool:
        return part == AS_DESK

    def why_no_undo(self) -> str:
        latest = max(self._reports.values(), key=lambda each: max((event.stamp for event in each.log), default=0))
        return (
            f"Table {latest.link.table} has reported since, and Undo would pass over that. Undo it at that table, "
            "or put it right from the player's row, with Was never out (reinstate), a refund or a seat."
        )

    def see_online(self, tables: Iterable[int]) -> None:
        if (online := tuple(tables)) != self._online:
            self._online = online

    def hear(self, news: FromTable | FromDesk) -> list[Sentence] | None:
        assert isinstance(news, FromTable)
        state, before, said = news.state, self.books, list[Sentence]()
        if state.report.link.evening == self._tonight.room.room:
            self._tonight.expect(state.tablets)
            self._hear_from(state.report.link.table)
            said += self._get_back(state.remembered) if state.remembered else ()
        for report in state.earlier:
            said += self._take(report, may_take_over=False)
        said += self._take(state.report, may_take_over=news.is_only_tablet)
        said += announcements.news(before, self.books) if self.books is not before else ()
        has_changed = [each.log for each in before.reports] != [each.log for each in self.books.reports]
        return said if said or has_changed else None

    def settle(self, command: SettleNews) -> list[Sentence]:
        before, wanted = self.books, tidy_name(command.name).casefold()
        news = [each for each in before.held if each.name.casefold() == wanted]
        if not news:
            return super().settle(command)
        for each in news:
            is_tonight = each.evening == self._tonight.evening
            reports = self._tonight if is_tonight else Reports(self._history.journal, each.evening)
            reports.settle(each, accept=command.accept)
            self._history.archive.forget(each.evening)
        self._earlier.clear()
        self._look_at_earlier_evenings()
        said = always("The late news of {} is {}.", news[0].name, "counted" if command.accept else "left out")
        return [said, *announcements.news(before, self.books), *self._left_to_put_right(news if command.accept else ())]

    def _left_to_put_right(self, counted: Iterable[HeldNews]) -> Iterator[Sentence]:
        for evening in {each.evening for each in counted} - {self._tonight.evening}:
            if self._history.archive.books(evening, self.books.listed).unowned_prizes:
                yield always("That evening now has no winner. Open it under History, Summary, Put right.")

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        return super().due(table, dealing=dealing) if table.guests else []

    def _take(self, report: Report, *, may_take_over: bool) -> list[Sentence]:
        """A report goes to the evening that it names. One that names none is from a tablet that has just joined."""
        link = report.link
        if link.evening not in ("", self._tonight.room.room):
            return self._take_for_earlier(report)
        last = self.books.linked.get(link.table)
        may_take_over = not link.evening and (may_take_over or bool(last and last.link.machine == link.machine))
        self._last_stamp = max([self._last_stamp, *(event.stamp for event in report.log)])
        self._tonight.take(report, int(self.time * 1000), may_take_over=may_take_over, is_finished=self.books.finished)
        return []

    def _take_for_earlier(self, report: Report) -> list[Sentence]:
        journal, room = self._history.journal, report.link.evening
        if room not in self._earlier:
            ids = (each.id for each in journal.evenings() if Notes(journal, each.id).room().room == room)
            self._earlier[room] = next((Reports(journal, each) for each in ids), None)
        reports = self._earlier[room]
        known = reports and (reports.late.get(report.link.tablet) or reports.counted.get(report.link.tablet))
        if reports is None or set(report.log) == set(known.log if known else ()):
            return []
        read = partial(self._history.archive.books, reports.evening, self.books.listed)
        before = read()
        reports.take(report, int(self.time * 1000), may_take_over=False, is_finished=before.finished)
        self._history.archive.forget(reports.evening)
        self._look_at_earlier_evenings()
        news = list(announcements.changes(before, read()))
        return [always("Table {} has reported on an earlier evening.", report.link.table), *news] if news else []

    def _look_at_earlier_evenings(self) -> None:
        journal, held = self._history.journal, list[HeldNews]()
        if ids := {each.evening for each in late_logs(journal)} - {journal.evening}:
            for evening in (each for each in journal.evenings() if each.id in ids):
                read = partial(self._history.archive.books, evening.id, self.books.listed)
                held += Reports(journal, evening.id).held(read, f", in the evening of {_began(evening.started)}")
        self._held_earlier = tuple(held)

    def _hear_from(self, table: int) -> None:
        self._heard_from.add(table)
        if any(each.table == table for each in self._unheard_outs):
            self._unheard_outs = tuple(each for each in self._unheard_outs if each.table != table)

    def _get_back(self, remembered: DeskState) -> list[Sentence]:
        """The money has been taken and the players have moved, whatever the backup says."""
        history = self._history
        lost = desk_state.lost_entries(remembered, history.now.booked, self._tonight.room.starts)
        if not lost:
            return []
        steps = [
            Step(stamp, int(self._now().wall), entries=tuple(entry for _, entry in made), fixed=True)
            for stamp, made in groupby(lost, key=lambda each: each[0])
        ]
        history.add(steps, Position(history.now.length + len(steps), history.ledger, (*history.now.booked, *lost)))
        history.keep_undone(())
        self._last_stamp = max(self._last_stamp, history.last_stamp)
        for player, order in remembered.orders.items():
            if order.handed >= self._sent.get(player, Holder()).since:
                self._sent[player] = Holder(
                    order.held_by, order.handed, is_called_back=True, was_released=order.was_released
                )
        self._notes.keep("sent", self._sent)
        outs = (each for each in remembered.orders.values() if each.out and each.place and each.table)
        self._unheard_outs = tuple(each for each in outs if each.table not in self._heard_from)
        return [always("The tables knew of sales, seats and outs that the backup lacks. They are in the books again.")]

    def _state(self, books: Books, clock: Clock) -> DeskState:
        hand_overs = HandOvers(books, self._sent, int(self.time * 1000), has_begun=books.has_begun(clock))
        state, room = desk_state.published(books, clock, room=hand_overs), self._tonight.room
        if hand_overs.sent != self._sent:
            self._sent = hand_overs.sent
            self._notes.keep("sent", self._sent)
        booked = tuple(each for each in self._history.now.booked if isinstance(each[1], _ABOUT_PLAYERS))
        outs = {each.player: each for each in self._unheard_outs if each.player in state.orders}
        return replace(
            state,
            orders=state.orders | {who: out for who, out in outs.items() if state.orders[who].back_at <= out.back_at},
            evening=room.room,
            began=room.began,
            tablets=self._tonight.tablets,
            gone_back=room.gone_back,
            online=self._online,
            booked=booked,
            starts=room.starts,
        )


def _began(started: int) -> str:
    """A club may play two tournaments in a day."""
    return f"{day_of(started)} at {datetime.fromtimestamp(started):%H:%M}"


def _sum_of_news(reports: Iterable[Report], before: float = math.inf) -> int:
    """A table's finding a chair for a player whom the desk sent is no news."""
    return sum(
        event.stamp for each in reports for event in each.log if event.stamp < before and type(event) is not Shifted
    )
