"""One evening's steps, over which Undo and Redo move, and the table and the desk's entries that they come to."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.announce import log
from dealerassist.club.books import Books
from dealerassist.club.entries import Step
from dealerassist.club.members import Club
from dealerassist.club.reading import Dated, dated
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import HouseRules
from dealerassist.storage import format_2
from dealerassist.storage.archive import Archive
from dealerassist.storage.journal import Journal
from dealerassist.storage.notes import EVERY_EVENING, Notes
from dealerassist.table.ledger import Ledger
from dealerassist.table.orders import Stamp
from dealerassist.table.page import HandPage, Record

_MOST_REDONE = 500


class Undone(Struct, frozen=True):
    """A command's step that was taken back, and those that followed from it. Their records have left their pages."""

    steps: tuple[Step, ...]
    records: tuple[Record, ...]


class Position(NamedTuple):
    """Where the first `length` steps lead."""

    length: int
    ledger: Ledger
    booked: tuple[Dated, ...]


class History:
    """Each change is worked out as a `Position` first, so one that raises changes nothing."""

    def __init__(self, journal: Journal, ledger: Ledger, club: Club) -> None:
        """`club` is as it stood before the evening began."""
        self.journal, self.club = journal, replace(club, evening=journal.evening)
        self.notes, self.archive = Notes(journal, journal.evening), Archive(journal)
        self.steps = journal.resume_steps()
        self.now = Position(len(self.steps), ledger, tuple(dated(self.steps)))
        # The latest to have been undone comes last.
        self.undone = self.notes.recall("undone", tuple[Undone, ...]) or ()

    @property
    def ledger(self) -> Ledger:
        return self.now.ledger

    @property
    def last_command(self) -> int | None:
        """The place of the latest step that was not made by following the books."""
        places = reversed(range(len(self.steps)))
        return next((place for place in places if self.steps[place].words or self.steps[place].fixed), None)

    @property
    def last_stamp(self) -> Stamp:
        """Of any step that has been made, even one that has been taken back."""
        taken_back = (step for each in self.undone for step in each.steps)
        return max((step.stamp for step in (*self.steps, *taken_back)), default=0)

    def before(self, place: int) -> Position:
        """Without this step and all that follow it. Raises a `Refusal`."""
        ledger = self.ledger
        for step in reversed(self.steps[place:]):
            if len({each.id for each in _records(ledger, step)}) < len(set(step.records)):
                raise Refusal("That hand is damaged, so Undo can go no further.")
            *pages, current = ledger.without(step.records).pages
            while pages and not current.records:
                *pages, current = pages
            ledger = self.journal.ledger(*pages, current) if step.records else ledger
        count = sum(len(step.entries) for step in self.steps[place:])
        return Position(place, ledger, self.now.booked[: len(self.now.booked) - count])

    def add(self, steps: Sequence[Step], to: Position) -> None:
        """Store the steps that lead to this position, in place of any that had their places."""
        if not self.ledger.earlier and not any(each.words for each in self.steps):
            # An evening is found by its first page, and dated by its first command, however long ago it was opened.
            self.journal.started = steps[0].at
            self._save_pages(self.ledger, [self.ledger.current])
        self._go_to(to._replace(length=to.length - len(steps)))
        for step in steps:
            self.journal.keep_step(len(self.steps), step)
            self.steps.append(step)
        self.now = to

    def take_back(self, to: Position) -> None:
        steps = tuple(self.steps[to.length :])
        records = sorted((each for step in steps for each in _records(self.ledger, step)), key=lambda each: each.id)
        self._go_to(to)
        self.keep_undone((*self.undone[1 - _MOST_REDONE :], Undone(steps, tuple(records))))

    def keep_undone(self, undone: tuple[Undone, ...]) -> None:
        if undone != self.undone:
            self.undone = undone
            self.notes.keep("undone", undone)

    def close(self) -> None:
        """The table has moved on from its last hand, finished or not."""
        page = self.ledger.current
        if page.records and page.table.hand_in_progress:
            self.journal.save([page], {page.id: log.outcome(page, moved_on=True)})

    def _go_to(self, to: Position) -> None:
        for place in range(to.length, len(self.steps)):
            self.journal.keep_step(place, None)
        del self.steps[to.length :]
        was, self.now = self.ledger, to
        if to.ledger is was:
            return
        # A page whose deal was undone is kept, but leaves the history.
        emptied = [
            replace(page, records=(), lines=(), undone=page.undone + page.records)
            for page in was.pages
            if page.id > to.ledger.current.id
        ]
        known = {page.id: page for page in was.pages}
        # A hand that was played to its end keeps the outcome that was told. One that was left unfinished gets it now.
        changed = [
            page
            for page in to.ledger.earlier
            if known.get(page.id, page) is not page or (page is was.current and page.table.hand_in_progress)
        ]
        self._save_pages(to.ledger, [*emptied, *changed, to.ledger.current])

    def _save_pages(self, ledger: Ledger, pages: Sequence[HandPage]) -> None:
        self.journal.save(pages, {page.id: log.outcome(page, moved_on=page.id < ledger.current.id) for page in pages})


def resume(journal: Journal, folder: Path | None) -> History:
    """The evening that was open, or a first one."""
    ledger, notes = journal.resume(), Notes(journal, EVERY_EVENING)
    with journal.one_transaction():
        if (club := notes.recall("club", Club)) is None:
            notes.keep("club", club := Archive(journal).with_earlier_players(format_2.club(folder)))
        if ledger is None:
            ledger = journal.start_evening(HouseRules())
            Notes(journal, journal.evening).keep("share", club.season.pot)
        return History(journal, ledger, club)


def next_evening(last: History, books: Books) -> History:
    """An empty table, under the same house rules."""
    journal, club = last.journal, books.club
    last.close()
    last.archive.keep(journal.evening, books)
    ledger = journal.start_evening(last.ledger.table.house)
    journal.save(ledger.pages, {})
    Notes(journal, EVERY_EVENING).keep("club", club)
    Notes(journal, journal.evening).keep("share", club.season.pot)
    return History(journal, ledger, club)


def _records(ledger: Ledger, step: Step) -> list[Record]:
    return [each for page in ledger.pages for each in page.records if each.id in step.records and not each.opening]
