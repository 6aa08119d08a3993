"""The pages that can still change: this hand's, and those back to the last hand that was played (TDA 24)."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.hand import Phase
from dealerassist.poker.refusals import Refusal
from dealerassist.table import amendments, entries, hands
from dealerassist.table.entries import Entry
from dealerassist.table.page import HandPage, Line, Record
from dealerassist.table.state import Table

MOST_RECORDS = 2000


class Ledger(Struct, frozen=True):
    current: HandPage
    # The oldest first. There are several only while void deals follow the last hand.
    earlier: tuple[HandPage, ...] = ()

    @property
    def table(self) -> Table:
        return self.current.table

    @property
    def pages(self) -> tuple[HandPage, ...]:
        return (*self.earlier, self.current)

    @property
    def previous(self) -> HandPage | None:
        """The last hand before this one, void deals aside."""
        return self.earlier[0] if self.earlier else None

    @property
    def last_paid(self) -> HandPage | None:
        """The page whose winner can still be changed."""
        paid = (page for page in reversed(self.pages) if page.table.hand and page.table.hand.payouts)
        return next((page for page in paid if not page.is_void), None)

    def line(self, record_id: int) -> Line | None:
        return next((line for page in self.pages for line in page.lines if line.record.id == record_id), None)

    def add(self, record: Record) -> "Ledger":
        """Take one more record, or raise a `Refusal`. A new hand starts a new page."""
        entry = self.pinned(record.entry)
        record = replace(record, entry=entry)
        by_dealer = record.origin is not entries.Origin.SENSED
        if isinstance(entry, entries.Deal) and not (by_dealer and amendments.may_start_afresh(self.current)):
            page = HandPage(record.id, hands.close(self.table, abandon=entry.abandon))
            return Ledger(amendments.extended(page, record), self.pages if self.current.is_void else (self.current,))
        if len(self.current.records) >= MOST_RECORDS and not isinstance(entry, entries.Void):
            raise Refusal(f"One hand holds {MOST_RECORDS:,} entries at most. Deal the next.")
        return self._extended(self._page_for(entry), record)

    def without(self, ids: Container[int]) -> "Ledger":
        """Take these records back. An undone deal leaves `current` with none."""
        *earlier, current = (_without(page, ids) for page in self.pages)
        return Ledger(current, tuple(earlier))

    def redone(self, ids: Container[int]) -> "Ledger":
        """These records have been added again, so they are no longer told as undone."""
        *earlier, current = (
            replace(page, undone=kept)
            if (kept := tuple(each for each in page.undone if each.id not in ids)) != page.undone
            else page
            for page in self.pages
        )
        return Ledger(current, tuple(earlier))

    def pinned(self, entry: Entry) -> Entry:
        """Name the seat that acts, so that a later correction cannot hand this entry to another."""
        if not isinstance(entry, entries.Correct):
            return _pinned(entry, self.table) if isinstance(entry, entries.Turn) else entry
        line = self.line(entry.target)
        if line is None or not isinstance(entry.entry, entries.Turn) or entry.entry.seat is not None:
            return entry
        if isinstance(line.entry, entries.Turn):
            return replace(entry, entry=replace(entry.entry, seat=line.entry.seat))
        return replace(entry, entry=_pinned(entry.entry, line.before))

    def _page_for(self, entry: Entry) -> HandPage:
        match entry:
            case entries.Correct(target):
                return next((page for page in reversed(self.pages) if page.id <= target), self.current)
            case entries.WrongWinner():
                if self.last_paid is None:
                    raise Refusal("No pot has been given, in this hand or the last.")
                return self.last_paid
            case entries.Leave(seat, out=True) if self.earlier and len(self.current.lines) == 1:
                # A seat that may have been out was, and nothing has been entered since the deal: it was not dealt in.
                if self.table.is_playing(seat) and self.table.doubt(seat):
                    return self.earlier[-1]
        return self.current

    def _extended(self, page: HandPage, record: Record) -> "Ledger":
        """Add the record to this page, and play each later one again from where it now leaves the table."""
        changed = _sealed(amendments.extended(page, record))
        if page is self.current:
            return Ledger(changed, self.earlier)
        is_reopened = changed.table.hand_in_progress and not page.table.hand_in_progress
        if is_reopened or (changed.conflict and not page.conflict):
            raise Refusal("That would leave the last hand unfinished. To give its pot to another, use Wrong winner.")
        pages = [*(each for each in self.earlier if each.id < page.id), changed]
        for later in self.pages[len(pages) :]:
            opening = hands.close(pages[-1].table, abandon=True)
            pages.append(_sealed(amendments.extended(later, replace(record, opening=opening))))
        return Ledger(pages[-1], tuple(pages[:-1]))


def _without(page: HandPage, ids: Container[int]) -> HandPage:
    kept = tuple(each for each in page.records if each.id not in ids)
    if len(kept) == len(page.records):
        return page
    undone = tuple(each for each in page.records if each.id in ids and not each.opening)
    return _sealed(amendments.read(page.id, page.opening, kept, page.undone + undone))


def _pinned(entry: entries.Turn, table: Table) -> entries.Turn:
    hand = table.hand
    if hand is None or entry.seat is not None:
        return entry
    phase = Phase.DRAWING if isinstance(entry, entries.Draw) else Phase.BETTING
    return replace(entry, seat=hand.to_act) if hand.phase is phase else entry


def _sealed(page: HandPage) -> HandPage:
    """Nobody may look at a hand from the shoe and then play on."""
    hand = page.table.hand
    if page.opened and (hand is None or hand.in_play):
        raise Refusal("A hand has been opened from the shoe, so the betting cannot be resumed.")
    return page
