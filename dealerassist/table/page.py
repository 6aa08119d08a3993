"""One page of the evening: a deal and all that follows it until the next.

A page is an opening state and a list of records. Everything else is worked out from those, so undo, correction,
recovery and the hand log are one mechanism, and none of them costs more than one hand.
"""

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.hand import Ending, Payout
from dealerassist.poker.moves import Move, Seat
from dealerassist.table import entries, rules
from dealerassist.table.entries import Act, Entry, Fact, Origin
from dealerassist.table.state import Table


class Record(Struct, frozen=True, omit_defaults=True):
    """An entry as it was made. Ids rise through the whole journal."""

    id: int
    entry: Entry
    origin: Origin = Origin.ENTERED
    # Seconds since 1970.
    at: int = 0
    # The room's time in milliseconds, at a linked table.
    stamp: int = 0
    # The entry mended an earlier hand, so this page now starts from this table.
    opening: Table | None = None
    # Why an entry that an earlier release took was not played again.
    problem: str = ""


class Line(Struct, frozen=True):
    """A record as it now reads, after any corrections, with the table on either side of it."""

    record: Record
    entry: Fact
    before: Table
    after: Table
    # The hand's stage when it was entered. A correction must never slide an action onto another street.
    stage: int = 0
    # Seats that call, rather than fold, when this entry passes over them.
    still_in: frozenset[Seat] = frozenset()
    # For a bet that was missed: the seats that called it.
    callers: tuple[Seat, ...] = ()
    # Why it no longer fits. It waits for another correction, and is struck once play goes on without it.
    problem: str = ""
    struck: bool = False
    # Its problem is that its seat, or its whole hand, was never really dealt in. That needs no correction.
    is_moot: bool = False
    # The hand's players have changed since it was entered, and with them the order of play.
    is_redealt: bool = False
    # Who really won the pots that had been given by the end of this line, by number.
    real_winners: dict[int, entries.Award] = {}

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that this line made, assumed ones included."""
        before, after = self.before.hand, self.after.hand
        return after.moves[len(before.moves) :] if before and after else ()

    @property
    def own_move(self) -> Move | None:
        """What an action or pushed chips came to, leaving out the seats that were passed over."""
        if not isinstance(self.entry, Act | entries.Push):
            return None
        return next((move for move in self.moves if self.entry.seat in (move.seat, None) and not move.assumed), None)

    @property
    def payouts(self) -> tuple[Payout, ...]:
        """The pots that this line gave."""
        before, after = self.before.hand, self.after.hand
        return after.payouts[len(before.payouts) if before else 0 :] if after else ()

    @property
    def corrected(self) -> bool:
        """Counting an all-in is no correction, and nor is letting the raises that followed it stand."""
        was, now = self.record.entry, self.entry
        if isinstance(was, Act) and isinstance(now, Act) and not self.struck:
            return (was.action, was.seat) != (now.action, now.seat) or was.total not in (None, now.total)
        return was != now or self.struck

    @property
    def is_conflict(self) -> bool:
        return bool(self.problem) and not (self.struck or self.is_moot)

    @property
    def won_after_all(self) -> set[Seat]:
        return {seat for award in self.real_winners.values() for seat in award.seats}

    @property
    def counts(self) -> bool:
        return not (self.problem or self.struck)


class HandPage(Struct, frozen=True):
    id: int
    opening: Table
    records: tuple[Record, ...] = ()
    lines: tuple[Line, ...] = ()
    undone: tuple[Record, ...] = ()

    @property
    def table(self) -> Table:
        return self.lines[-1].after if self.lines else self.opening

    @property
    def conflict(self) -> Line | None:
        return next((line for line in self.lines if line.is_conflict), None)

    @property
    def is_void(self) -> bool:
        """Its deal came to nothing, as it does when the blinds chop."""
        hand = self.table.hand
        return hand.ending in (Ending.VOID, Ending.CHOPPED) if hand else self.table.hand_number > 0

    @property
    def opened(self) -> bool:
        """The shoe has given up a hand, which no undo can make unseen."""
        return any(each.entry.opened for each in self.records + self.undone if isinstance(each.entry, entries.Show))


def with_fact(page: HandPage, record: Record, entry: Fact) -> HandPage:
    before, lines = page.table, page.lines
    after = replace(rules.apply(at_its_time(before, record), entry), now=0)
    line = Line(record, entry, before, after, before.hand.stage if before.hand else 0)
    if isinstance(entry, entries.Play) and page.conflict:
        lines = tuple(replace(each, struck=True) if each.is_conflict else each for each in lines)
    return replace(page, records=(*page.records, record), lines=(*lines, line))


def at_its_time(table: Table, record: Record) -> Table:
    return replace(table, now=record.stamp or record.id)
