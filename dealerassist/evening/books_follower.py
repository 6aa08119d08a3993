"""The table's side of the books: what it is told and asked of places, levels and breaks."""

from collections.abc import Iterator, Sequence

from dealerassist.announce.sentences import Sentence
from dealerassist.club import moves, prizes, questions, table_calls
from dealerassist.club.clock import Clock
from dealerassist.club.plan import Plan
from dealerassist.club.structure import race_due
from dealerassist.club.table_calls import ClockCalls
from dealerassist.club.timekeeper import TimeSource
from dealerassist.evening.desks import Desk
from dealerassist.poker.money import figures
from dealerassist.table import entries
from dealerassist.table.entries import Entry, Origin
from dealerassist.table.prompts import Answer, Follower, Prompt
from dealerassist.table.state import Table

# Warnings wait for a lull this long, so that they never cut off whose turn it is.
LULL = 4


class BooksFollower(Follower[None]):
    source = "books"

    def __init__(self, desk: Desk, table: Table, now: TimeSource) -> None:
        self._desk, self._now, self._calls = desk, now, ClockCalls()
        self._busy_at = now().steady
        # Whose place has been said, and with what prize.
        self._told = {each.player: each for each in table_calls.finishers(table, desk.followed.orders)}
        self._limit_warning, self._warned_at = "", 0

    def between_hands(self, table: Table, *, places_were_said: bool = False) -> list[Sentence]:
        """Whatever has not been said yet of places and of the level."""
        is_busy = table.cash or not table.guests or (table.hand_in_progress and not table.standby)
        if is_busy and not places_were_said:
            return []
        orders = self._desk.followed.orders
        # An out that was entered in the books has no table, and is said once though its chair is freed later.
        in_books = {each.player: each for each in orders.values() if each.place and not each.table}
        if places_were_said:
            self._told |= in_books
        finishers = table_calls.finishers(table, orders)
        new = (table_calls.finished(table, each, self._told.get(each.player)) for each in finishers)
        said = [] if places_were_said else list(filter(None, new))
        for player in orders.keys() - in_books:
            self._told.pop(player, None)
        self._told |= {each.player: each for each in finishers}
        if (timed := self._timed) and not table.hand_in_progress:
            said += self._calls.new_period(*timed, table)
        return said

    def in_a_lull(self, table: Table, *, at_once: bool) -> Sequence[Sentence]:
        timed = self._timed
        if not timed or table.cash or not (at_once or self._now().steady - self._busy_at >= LULL):
            return ()
        return self._calls.new_period(*timed, table) or self._calls.warning(*timed)

    def before(self, entry: Entry, origin: Origin, table: Table) -> Sequence[Entry]:
        return self._desk.due(table, dealing=True) if isinstance(entry, entries.Deal) else ()

    def follow(self, table: Table, entry: Entry | None) -> None:
        if not isinstance(entry, entries.Setting | entries.Follow):
            self._busy_at = self._now().steady
        if isinstance(entry, entries.Deal):
            keeper = self._desk.keeper
            if self._desk.books.tournament and keeper.note.starts_at_deal and not table.cash:
                keeper.start()
            if timed := self._timed:
                self._calls.dealt(timed[1])

    def prompts(self, table: Table) -> Sequence[Prompt]:
        return () if table.cash else [*self._about_play(table), *self._about_money(table)]

    @property
    def _timed(self) -> tuple[Plan, Clock] | None:
        plan = self._desk.followed.plan
        return (plan, self._desk.clock) if plan and plan.timing != "none" else None

    def _about_play(self, table: Table) -> Iterator[Prompt]:
        state, clock = self._desk.followed, self._desk.clock
        yield from moves.prompts(table, state)
        if table.hand_in_progress:
            return
        if table.is_held:
            deal = Answer("Deal anyway", entries.Deal(abandon=True))
            yield Prompt("Hand for hand: wait for the other tables.", (deal,), topic="books.held")
        elif (
            race := self._timed
            and clock.on_break
            and table.chip
            and race_due(clock.structure, clock.index, state.chips, table.chip)
        ):
            text = f"The {figures(race.low)}s can be raced off. Clock, then Chip race, has the steps."
            yield Prompt(text, (Answer("The race is done", entries.SetChip(race.high)),), topic="books.race")

    def _about_money(self, table: Table) -> Iterator[Prompt]:
        books = self._desk.books
        if books.plan.prices.prize_limit:
            # From the sale that passes the limit until the end of the next hand.
            warning = prizes.limit_warning(books.cash_box.taken, books.plan.prices)
            if warning != self._limit_warning:
                self._limit_warning, self._warned_at = warning, table.hand_number
            if warning and table.hand_number <= self._warned_at + 1:
                yield Prompt(warning, topic="books.limit")
        for player in books.still_in:
            if not player.has_entry:
                yield questions.no_entry(books, player.id)
