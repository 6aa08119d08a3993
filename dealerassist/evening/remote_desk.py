"""A linked table's copy of what its desk last said. Its own books are only its cash game's."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.club import desk_state, moves
from dealerassist.club.clock import Clock
from dealerassist.club.desk_state import DeskState, TableState, Tablet
from dealerassist.club.timekeeper import RoomTime, TimeSource
from dealerassist.commands.controls import NewEvening, TakeOver
from dealerassist.commands.state import Role
from dealerassist.evening.desks import STALE_SECONDS, FromDesk, FromTable, InRoom, RoomPart
from dealerassist.evening.history import History
from dealerassist.evening.reply import ROOM
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.notes import LinkNote
from dealerassist.storage.settings import Settings
from dealerassist.storage.settings_file import SettingsFile
from dealerassist.table import entries, following
from dealerassist.table.entries import Fact
from dealerassist.table.orders import Stamp
from dealerassist.table.prompts import Answer, Prompt
from dealerassist.table.report import Joined, Report
from dealerassist.table.state import Table

# A hand in which nothing has been entered for this long, in milliseconds, has been left.
_HAND_IS_LEFT = 10 * 60_000
_PART = "room.part"


class RemoteDesk(InRoom):
    role = Role.LINKED_TABLE
    source = ROOM

    def __init__(self, history: History, settings: SettingsFile[Settings], now: TimeSource, link: LinkNote) -> None:
        super().__init__(history, settings, now)
        self.link = replace(link, time=link.time.resumed(now()))
        self._keep(starts=self._with_this_start(link.starts))
        # Since the machine itself was not restarted, its own count of the desk's time is as good as any message.
        self._has_kept_time = link.has_desks_time and now().boot == link.time.at.boot != ""
        self._opened_at, self._desk_has_lost, self._is_in_touch = self.time * 1000, False, False
        self._reported, self._report = (Table(), 0), Report()

    @property
    def state(self) -> DeskState:
        return self.link.state

    @property
    def followed(self) -> DeskState:
        """Another tablet's players, or another evening's, are nothing to this one."""
        return self.state if self.is_followed else replace(self.state, orders={})

    @property
    def told(self) -> TableState:
        """What this table tells the desk."""
        table, link = self._table, self.link
        if table is not self._reported[0] or link.generation != self._reported[1]:
            # What was dealt alone some other day is no part of tonight.
            report = following.report(table) if table.link.evening or not self._is_stale else Report(table.link)
            report = replace(report, generation=link.generation, edition=self._report.edition, starts=link.starts)
            self._report = report if report == self._report else replace(report, edition=self._history.last_stamp)
            self._reported = table, link.generation
        tablets = self.state.tablets if self.is_followed else {}
        return TableState(self._report, link.earlier, tablets, self.state if self._desk_has_lost else None)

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
    def must_start_afresh(self) -> bool:
        """Only where no play is lost by it. Otherwise the dealer is asked."""
        table, state = self._table, self.state
        if self._is_stale and (self._is_behind or self._is_replaced or (self.is_followed and not table.link.evening)):
            return True
        if spare := self._spare:
            return self._last_entered < spare.generation
        if self._is_hand_live:
            return False
        if not self._is_behind:
            return self._has_gone_back
        if table.cash:
            is_wanted = any(each.table == table.link.table for each in state.orders.values())
            return not table.seats or (is_wanted and self._last_entered < state.began)
        arrivals = (each.stamp for each in table.log if isinstance(each, Joined))
        return max([table.dealt_at, *arrivals]) <= state.began

    def prompts(self, *, is_linked: bool) -> Iterator[Prompt]:
        number = self.link.link.table
        if self._spare:
            answers = Answer("Use this one", TakeOver()), Answer("Use the other", NewEvening())
            yield Prompt(f"Another tablet has taken over table {number}, so nothing here counts.", answers, topic=_PART)
        elif self._is_in_touch and self._tablet and not (self.is_followed or self._is_behind or self.link.generation):
            yield Prompt(f"Another tablet has table {number}.", (Answer("Use this one", TakeOver()),), topic=_PART)
        elif self._is_behind:
            what = "this cash game is over" if self._table.cash else "you are ready"
            waiting = sum(each.table == number and not each.out for each in self.state.orders.values())
            drawn = f" Players drawn for this table: {waiting}." if waiting else ""
            text = f"The desk has started a new evening.{drawn} Join it when {what}."
            yield Prompt(text, (Answer("Join it now", NewEvening()),), topic=_PART)
        elif is_linked and self._is_stale:
            clear = Answer("Clear the table", NewEvening())
            yield Prompt("These are an earlier evening's players.", (clear,), topic=_PART)

    def has(self, part: RoomPart | None) -> bool:
        return part == (self.link.link.table, self.link.link.machine)

    def stamp(self) -> Stamp:
        heard = (max(order.stamp, order.handed) for order in self.state.orders.values())
        self._last_stamp = max([self._last_stamp, *heard])
        if self.link.has_desks_time or self._table.hand_number or self._table.log:
            return super().stamp()
        # Stamps never go back, and this machine's own clock may be ahead of the desk's.
        self._last_stamp += 1
        return self._last_stamp

    def why_no_undo(self) -> str:
        return (
            "Players have come or gone since, and Undo would pass over that. "
            "Correct the entry itself, use Wrong winner, or undo the change at the desk."
        )

    def hear(self, news: FromTable | FromDesk) -> list[Sentence] | None:
        assert isinstance(news, FromDesk)
        was, (state, time, is_live) = self.link, news
        has_restarted = state.starts != was.state.starts
        # While the desk runs its time never goes back, so a message that says so was only delayed.
        is_right_time = time > self.time or (
            is_live and (has_restarted or not (self._is_in_touch or self._has_kept_time))
        )
        # Whatever the message told of has happened already, even if this machine does not yet know the time.
        self._last_stamp = max(self._last_stamp, int(min(time, self.time) * 1000))
        is_time_news = is_right_time and abs(time - self.time) > 1
        if is_right_time:
            self.link = replace(was, time=RoomTime(time, self._now()), has_desks_time=was.has_desks_time or is_live)
        self._is_in_touch |= is_live
        is_resumed = has_restarted and state.evening == was.state.evening
        self._desk_has_lost = is_resumed and bool(desk_state.lost_entries(was.state, state.booked, state.starts))
        if self._desk_has_lost or not (is_time_news or state != was.state):
            return None
        tablet, moving = state.tablets.get(was.link.table), moves.moves(self._table, self.followed.orders)
        if tablet and tablet.name == was.link.tablet:
            link = replace(was.link, evening=self._table.link.evening or state.evening)
            self._keep(link=link, state=state, generation=max(tablet.generation, was.generation), earlier=())
        else:
            self._keep(state=state)
        if moves.moves(self._table, self.followed.orders) == moving:
            return None
        return [] if self._table.hand_in_progress else list(moves.called_off(moving, self.followed.orders))

    def take_over(self) -> None:
        if (tablet := self._tablet) is None or self.is_followed or self._is_behind:
            raise Refusal(f"No other tablet has table {self.link.link.table}.")
        self._keep(generation=max(self.stamp(), tablet.generation + 1))

    def due(self, table: Table, *, dealing: bool = False) -> list[Fact]:
        ours, evening = self.link.link, table.link.evening or (self.state.evening if self.is_followed else "")
        link = replace(table.link, table=ours.table, tablet=ours.tablet, evening=evening)
        if link != table.link:
            return [entries.SetLink(link), *self.due(replace(table, link=link), dealing=dealing)]
        return [] if self._is_behind or self._is_replaced else super().due(table, dealing=dealing)

    @property
    def _table(self) -> Table:
        return self._history.ledger.table

    @property
    def _tablet(self) -> Tablet | None:
        return self.state.tablets.get(self.link.link.table)

    @property
    def is_followed(self) -> bool:
        is_named = (tablet := self._tablet) is not None and tablet.name == self.link.link.tablet
        return is_named and not (self._is_behind or self._has_gone_back)

    @property
    def _is_behind(self) -> bool:
        """The desk has gone on to another evening."""
        return self._table.link.evening not in ("", self.state.evening)

    @property
    def _spare(self) -> Tablet | None:
        """The tablet that has taken over from this one."""
        tablet = self._tablet
        if tablet is None or tablet.name == self.link.link.tablet or self._is_behind:
            return None
        return tablet if 0 < self.link.generation < tablet.generation else None

    @property
    def _has_gone_back(self) -> bool:
        """This tablet was restored to before what the desk has heard from it."""
        return self.link.link.tablet in self.state.gone_back and not self._is_behind

    @property
    def _is_replaced(self) -> bool:
        return self._spare is not None or self._has_gone_back

    @property
    def _last_entered(self) -> Stamp:
        place = self._history.last_command
        return 0 if place is None else self._history.steps[place].stamp

    @property
    def _is_stale(self) -> bool:
        steps = self._history.steps
        return bool(self._table.guests and steps) and self._now().wall - steps[-1].at > STALE_SECONDS

    @property
    def _is_hand_live(self) -> bool:
        is_recent = self._last_entered > max(self._opened_at, self.time * 1000 - _HAND_IS_LEFT)
        return self._table.hand_in_progress is not None and not self._table.standby and is_recent

    def _keep(self, **fields: object) -> None:
        self.link = replace(self.link, **fields)
        self._notes.keep("link", self.link)
