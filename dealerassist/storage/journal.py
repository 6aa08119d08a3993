"""The journal: a SQLite row for each step and for each hand's page, synced to disk before anything is announced."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealerassist.announce.log import Outcome
from dealerassist.club.entries import ClubEntry, Step
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import HouseRules
from dealerassist.storage import database, format_1, format_2
from dealerassist.storage.database import Damaged
from dealerassist.storage.format_1 import Json
from dealerassist.storage.store import Store
from dealerassist.table import amendments
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage, Record
from dealerassist.table.state import Table


class _Body(msgspec.Struct, omit_defaults=True):
    format: int
    opening: Table
    records: tuple[Record, ...] = ()
    undone: tuple[Record, ...] = ()


class StoredEvening(NamedTuple):
    # The id of its first page, which holds the set-up.
    id: int
    started: int
    hands: int


class StoredHand(NamedTuple):
    page_id: int
    number: int
    at: int
    # None while it is being played.
    outcome: Outcome | None


class _Row(NamedTuple):
    id: int
    evening: int
    number: int
    at: int
    last_record: int
    live: bool
    body: str
    outcome: str | None


_BODY = msgspec.json.Decoder(_Body)
_CURRENT = f'{{"format":{database.FORMAT},'
_STEP = msgspec.json.Decoder(Step)
_DAMAGED_BOOKS = "Some of the books were damaged and could not be read. Check the players and the prizes."
_OUTCOME = msgspec.json.Decoder(Outcome)
_DISK_ADVICE = "Play goes on, and saving is tried again at each entry."


class Journal:
    """Storage never stops play: what cannot be written waits in memory, and `trouble` says so."""

    def __init__(self, folder: Path | None = None, *, reading_only: bool = False) -> None:
        """With no folder nothing is stored. A journal for `reading_only` may be opened beside a running app."""
        self.folder, self._store = folder, Store(folder, _mended, reading_only=reading_only)
        self._unsaved: dict[int, _Row] = {}
        self._unsaved_notes: dict[str, str] = {}
        self._write_trouble = ""
        self._is_gathering = False
        self._opening: tuple[Table | None, msgspec.Raw] = None, msgspec.Raw()
        # The id of the evening that is open, and when it began.
        self.evening = self.started = 0
        self.last_id = 0

    @property
    def trouble(self) -> str:
        """A sentence for the dealer, or nothing."""
        return " ".join(filter(None, (self._store.notice, self._write_trouble or self._store.failure)))

    @property
    def is_saved(self) -> bool:
        return self._store.is_on_disk and not (self._unsaved or self._unsaved_notes)

    def check(self) -> None:
        """Call it now and then, so that a failed disk is tried again and a deleted file is noticed between entries."""
        self._store.check()
        self._flush()

    def close(self) -> None:
        self.check()
        self._store.close()

    def resume(self) -> Ledger | None:
        """The latest evening's last pages, or None if nothing has been played."""
        try:
            ledger = self._resume()
        except Damaged:
            self._store.salvage()
            ledger = self._resume()
        _, lost = self._store.hand_counts()
        if lost and str(lost) != self.note("hands lost"):
            # A row can go from a file that is otherwise sound. Each loss is told once.
            self._store.notice = self._store.notice or f"The journal is incomplete. Hands lost: {lost}."
            self.keep_note("hands lost", str(lost))
        return ledger

    def start_evening(self, house: HouseRules) -> Ledger:
        self.evening, self.started = self.next_id(), int(time.time())
        return Ledger(HandPage(self.evening, Table(f"{self.evening}-", house=house)))

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """Whatever is saved in the block reaches the disk together, as it ends."""
        was_gathering, self._is_gathering = self._is_gathering, True
        try:
            yield
        finally:
            self._is_gathering = was_gathering
            self._flush()

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def save(self, pages: Sequence[HandPage], outcomes: Mapping[int, Outcome | None]) -> None:
        """Write these pages in one transaction. One whose deal was undone is kept, but leaves the history."""
        rows = {}
        for page in pages:
            is_set_up = page.id == self.evening
            outcome = outcomes.get(page.id)
            rows[page.id] = _Row(
                page.id,
                self.evening,
                0 if is_set_up else page.opening.hand_number + 1,
                page.records[0].at if page.records and not is_set_up else self.started,
                self.last_id,
                is_set_up or bool(page.records),
                self._encoded(page),
                msgspec.json.encode(outcome).decode() if outcome else None,
            )
        self._unsaved |= rows
        self._flush()

    def ledger(self, *pages: HandPage) -> Ledger:
        """The ledger that ends with these pages, reaching back as far as a hand that was not void."""
        *earlier, current = pages
        while all(page.is_void for page in earlier) and (before := self._page_before((*earlier, current)[0])):
            earlier.insert(0, before)
        return Ledger(current, tuple(earlier))

    def evenings(self) -> list[StoredEvening]:
        """The latest first. Each is dated by its first page, since the system time may have been set back since."""
        first = (
            "SELECT at FROM pages INDEXED BY history WHERE evening = listed.evening AND live ORDER BY number LIMIT 1"
        )
        sql = f"SELECT evening, ({first}), max(number) FROM pages listed INDEXED BY history WHERE live GROUP BY evening"
        listed = (StoredEvening(*row) for row in reversed(self._store.read(sql)))
        return [each._replace(started=format_2.started(self._old_books(each.id)) or each.started) for each in listed]

    def played_evenings(self) -> list[StoredEvening]:
        """Without those that were opened and nothing more, where nobody was seated or signed in."""
        return [evening for evening in self.evenings() if not self._is_blank(evening)]

    def lost_hands(self, evening: StoredEvening) -> int:
        """How many of its hands were lost to damage."""
        sql = "SELECT count(*) FROM pages WHERE evening = ? AND live AND number > 0"
        return evening.hands - int(self._store.read(sql, evening.id)[0][0])

    def hands(self, evening: int) -> list[StoredHand]:
        """An evening's hands as they were told on the night, the latest first."""
        sql = "SELECT id, number, at, outcome FROM pages WHERE evening = ? AND live AND number > 0"
        rows = self._store.read(f"{sql} ORDER BY number DESC", evening)
        return [StoredHand(page_id, number, at, _outcome(told)) for page_id, number, at, told in rows]

    def page(self, page_id: int) -> HandPage | None:
        """One page played again. Its lines hold the table after each entry."""
        return next(self._pages("SELECT * FROM pages WHERE id = ?", page_id), None)

    def pages(self, evening: int) -> Iterator[HandPage]:
        """A whole evening in order, from its set-up."""
        return self._pages("SELECT * FROM pages WHERE evening = ? AND live ORDER BY number", evening)

    def last_page(self, evening: int) -> HandPage | None:
        """Its table has the evening's final books."""
        sql = "SELECT * FROM pages WHERE evening = ? AND live ORDER BY number DESC LIMIT 1"
        return next(self._pages(sql, evening), None)

    def steps(self, evening: int) -> list[Step]:
        """An evening's history. Without the table's steps, if an earlier release closed it."""
        stored = self._stored_steps(evening)
        return format_2.steps(self._old_books(evening)) if stored is None else stored

    def resume_steps(self) -> list[Step]:
        """The open evening's. If an earlier release left it, they are made and stored now."""
        if (stored := self._stored_steps(self.evening)) is not None:
            return stored
        sql = "SELECT * FROM pages WHERE evening = ? AND live ORDER BY id"
        rows = filter(self._readable, self._rows(sql, self.evening))
        steps = format_2.steps(self._old_books(self.evening), [(row.id, msgspec.json.decode(row.body)) for row in rows])
        for place, step in enumerate(steps):
            self.keep_step(place, step)
        return steps

    def keep_step(self, place: int, step: Step | None) -> None:
        """With None, the step in this place has been undone."""
        self.keep_note(_step_key(self.evening, place), msgspec.json.encode(step).decode())

    def tell_of_damaged_books(self) -> None:
        if _DAMAGED_BOOKS not in self._store.notice:
            self._store.notice = f"{self._store.notice} {_DAMAGED_BOOKS}".lstrip()

    def note(self, key: str) -> str | None:
        """Text kept beside the entries and untouched by undo, such as the clock."""
        stored = self._store.read("SELECT value FROM notes WHERE key = ?", key)
        return self._unsaved_notes.get(key, stored[0][0] if stored else None)

    def keep_note(self, key: str, value: str) -> None:
        self._unsaved_notes[key] = value
        self._flush()

    def _encoded(self, page: HandPage) -> str:
        """As a `_Body`. The opening grows with the evening and never changes, so it is encoded once for the hand."""
        if page.opening is not self._opening[0]:
            self._opening = page.opening, msgspec.Raw(msgspec.json.encode(page.opening))
        body = {"format": database.FORMAT, "opening": self._opening[1], "records": page.records, "undone": page.undone}
        return msgspec.json.encode(body).decode()

    def _stored_steps(self, evening: int) -> list[Step] | None:
        """None if there are no rows. A step that is damaged or missing keeps its place, and Undo stops there."""
        start = f"step {evening} "
        sql = "SELECT key, value FROM notes WHERE key > ? AND key < ?"
        rows: dict[str, str] = dict(self._store.read(sql, start, f"{start}~"))
        rows |= {key: text for key, text in self._unsaved_notes.items() if key.startswith(start)}
        last = max((key for key, text in rows.items() if text != "null" and key[len(start) :].isdecimal()), default="")
        count = int(last[len(start) :]) + 1 if last else 0
        return [self._step(rows.get(_step_key(evening, place), "")) for place in range(count)] if rows else None

    def _step(self, text: str) -> Step:
        try:
            return _STEP.decode(text)
        except (msgspec.DecodeError, Refusal):
            self.tell_of_damaged_books()
            return Step(0, fixed=True)

    def _old_books(self, evening: int) -> Json:
        """The books as format 2 kept them, if an earlier release played this evening."""
        books, night = self.note(f"books {evening}"), self.note(f"night {evening}")
        try:
            old: Json = msgspec.json.decode(books or night or "{}", type=dict)
            if night and not books:
                ((end,),) = self._store.read("SELECT max(last_record) FROM pages WHERE evening = ?", evening)
                old = format_1.books(old, end)
            format_2.steps(old)
        except (msgspec.DecodeError, Refusal, LookupError, TypeError, ValueError):
            self.tell_of_damaged_books()
            return {}
        return old

    def _is_blank(self, evening: StoredEvening) -> bool:
        if evening.hands or any(self.note(f"{name} {evening.id}") for name in ("books", "night", "link")):
            return False
        page, steps = self.page(evening.id), self.steps(evening.id)
        has_books = any(not isinstance(entry, ClubEntry) for step in steps for entry in step.entries)
        return not (has_books or (page and page.records))

    def _resume(self) -> Ledger | None:
        newest = self._store.read("SELECT max(last_record) FROM pages")
        self.last_id = newest[0][0] or 0
        rows = self._rows("SELECT * FROM pages WHERE live ORDER BY id DESC LIMIT 1")
        if not rows:
            return None
        self.evening = rows[0].evening
        sql = "SELECT at FROM pages WHERE evening = ? ORDER BY id LIMIT 1"
        ((self.started,),) = self._store.read(sql, self.evening)
        return self.ledger(_page(rows[0]))

    def _page_before(self, page: HandPage) -> HandPage | None:
        """Salvage may have lost it, and then there is no undoing past the gap."""
        sql = "SELECT * FROM pages WHERE evening = ? AND number = ? AND id < ?"
        hand = self.evening, page.opening.hand_number
        rows = {row.id: row for row in self._rows(sql, *hand, page.id)} | self._unsaved
        fitting = (row for row in rows.values() if (row.evening, row.number) == hand and row.id < page.id)
        latest = max((row for row in fitting if row.live), default=None)
        return latest and self._readable(latest)

    def _rows(self, sql: str, *values: int) -> list[_Row]:
        return [_Row(*row) for row in self._store.read(sql, *values)]

    def _pages(self, sql: str, *values: int) -> Iterator[HandPage]:
        return filter(None, map(self._readable, self._rows(sql, *values)))

    def _readable(self, row: _Row) -> HandPage | None:
        try:
            return _page(row)
        except Damaged:
            self._store.notice = f"The journal is damaged: hand {row.number} cannot be read."
            return None

    def _flush(self) -> None:
        if self._is_gathering or not (self._unsaved or self._unsaved_notes):
            return
        try:
            self._store.write(self._unsaved.values(), self._unsaved_notes.items())
        except (sqlite3.Error, OSError, Damaged) as error:
            self._write_trouble = f"The evening is not being saved ({error}). {_DISK_ADVICE}"
        else:
            self._unsaved, self._unsaved_notes, self._write_trouble = {}, {}, ""


def stored_hand(row: database.Row) -> StoredHand:
    """From a whole row of another journal's pages."""
    page = _Row(*row)
    return StoredHand(page.id, page.number, page.at, _outcome(page.outcome))


def stored_page(row: database.Row) -> HandPage:
    """Likewise. Raises `Damaged`."""
    return _page(_Row(*row))


def _step_key(evening: int, place: int) -> str:
    return f"step {evening} {place:09}"


def _page(row: _Row) -> HandPage:
    try:
        if not row.body.startswith(_CURRENT):
            return format_2.page(row.id, msgspec.json.decode(row.body), was_open=row.outcome is None)
        body = _BODY.decode(row.body)
    except (msgspec.DecodeError, TypeError, LookupError, AttributeError) as error:
        raise Damaged(str(error)) from error
    return amendments.read(row.id, body.opening, body.records, body.undone)


def _outcome(text: str | None) -> Outcome | None:
    try:
        told = _OUTCOME.decode(text) if text else None
    except (msgspec.DecodeError, TypeError):
        return None
    return format_2.with_players(told) if told and not told.names else told


def _mended(stored: database.Row) -> database.Row | None:
    row = _Row(*stored)
    try:
        _BODY.decode(row.body) if row.body.startswith(_CURRENT) else _page(row)
    except (Damaged, msgspec.DecodeError, TypeError, AttributeError):
        return None
    return row if _outcome(row.outcome) else row._replace(outcome=None)
