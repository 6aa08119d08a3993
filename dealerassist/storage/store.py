"""Keeps the journal's rows on the disk, and in memory for as long as the disk lets it down."""

import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from dealerassist.poker.refusals import Refusal
from dealerassist.storage import database
from dealerassist.storage.backup import settle_restore
from dealerassist.storage.database import Damaged, Row
from dealerassist.storage.files import replacing, unused
from dealerassist.storage.folders import JOURNAL, JOURNAL_COUNT, lock
from dealerassist.storage.salvage import Rows, rows_in, rows_of


class _Files(NamedTuple):
    """Which files the journal and its log are, and the journal's size, which only grows."""

    journal: int
    log: int
    size: int


class Store:
    """Raises a `Refusal` only on opening: for data that is in use, from a newer version, or half restored."""

    def __init__(self, folder: Path | None, mend: Callable[[Row], Row | None], *, reading_only: bool = False) -> None:
        """`mend` gives what can be kept of a page's row, or None."""
        # What has happened to the stored evenings, and why they are not on the disk now.
        self.notice = self.failure = ""
        self.is_on_disk = False
        self._folder, self._mend = None if reading_only else folder, mend
        self._connection = database.connect(":memory:")
        self._lock: ExitStack | None = None
        self._count: BinaryIO | None = None
        # The files as they were last seen.
        self._seen: _Files | None = None
        # While in memory: the last entry that the file is known to hold. None if the file is to be replaced.
        self._left_at: int | None = None
        self._kept: Path | None = None
        if folder is None:
            return
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{folder} is a file, not a folder for the evening's data.")
        if reading_only:
            self._read_into_memory(folder)
            return
        try:
            self._open(folder)
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.close()
        self._let_go()
        self._folder = None

    def read(self, sql: str, *values: int | str) -> list[Row]:
        try:
            return database.read(self._connection, sql, *values)
        except Damaged:
            self.salvage()
            return database.read(self._connection, sql, *values)

    def write(self, pages: Collection[Row], notes: Collection[Row]) -> None:
        """Raises `sqlite3.Error` if the rows are not kept, even in memory."""
        self._check_files()
        try:
            database.write(self._connection, pages, notes)
        except sqlite3.DatabaseError as error:
            if not database.is_corruption(error):
                raise
            self.salvage()
            database.write(self._connection, pages, notes)
        if self.is_on_disk and pages:
            self._write_count(max(row[4] for row in pages))
        self._go_to_disk()

    def check(self) -> None:
        """Notice files that were deleted or cut short behind our back, and try a disk that failed again."""
        self._check_files()
        self._go_to_disk()

    def hand_counts(self) -> tuple[int, int]:
        """How many hands are stored, and how many are missing from among them."""
        sql = "SELECT count(*), max(number) FROM pages WHERE live AND number > 0 GROUP BY evening"
        evenings = database.read(self._connection, sql)
        return sum(kept for kept, _ in evenings), sum(last - kept for kept, last in evenings)

    def salvage(self) -> None:
        """Go on with every row that can be read. The damaged file is set aside, untouched."""
        found = [rows_in(self._folder / JOURNAL)] if self._folder else []
        # The open connection still has rows that the file has lost.
        self._go_to_memory([*found, rows_of(self._connection)])
        self.notice = f"The journal was damaged. {self._losses()}"
        self._go_to_disk()

    def _open(self, folder: Path) -> None:
        path = folder / JOURNAL
        try:
            self._take_lock(folder)
            if waiting := settle_restore(folder):
                self.notice = f"A restore was left waiting, and has not been made. It is kept as {waiting.name}."
            counted = _counted(folder)
            if not path.exists():
                self._go_to_disk()
            elif not path.stat().st_size or not self._connect(path):
                self.salvage()
        except (OSError, sqlite3.Error) as error:
            self._read_into_memory(folder)
            self._fail(error)
            return
        self._check_end(counted)
        if self.is_on_disk:
            self._now_on_disk()

    def _connect(self, path: Path) -> bool:
        """False if the file is damaged."""
        try:
            connection = database.connect(path)
        except sqlite3.DatabaseError as error:
            if not database.is_corruption(error):
                raise
            return False
        self._connection, self.is_on_disk = connection, True
        return database.is_sound(connection)

    def _read_into_memory(self, folder: Path) -> None:
        counted, rows = _counted(folder), rows_in(folder / JOURNAL)
        is_whole = self._go_to_memory([rows]) and rows.is_sound
        self._left_at = self._newest() if rows.was_read and is_whole else None if rows.was_read else 0
        if rows.was_read and not is_whole:
            self.notice = f"The journal is damaged. {self._losses()}"
        self._check_end(counted)

    def _go_to_memory(self, found: Iterable[Rows]) -> bool:
        """True if every row found could be read."""
        old, self._connection = self._connection, database.connect(":memory:")
        is_whole = True
        for rows in found:
            mended = [self._mend(row) for row in rows.pages]
            database.write(self._connection, filter(None, mended), rows.notes)
            is_whole &= mended == rows.pages
        if self._folder and self.is_on_disk:
            # Closing would write the log into the damaged file.
            with suppress(OSError):
                self._set_aside(self._folder / JOURNAL)
        with suppress(sqlite3.Error):
            old.close()
        self.is_on_disk, self._left_at = False, None
        return is_whole

    def _go_to_disk(self) -> None:
        if self.is_on_disk or self._folder is None:
            return
        path = self._folder / JOURNAL
        try:
            self._take_lock(self._folder)
            if self._left_at is None or not path.exists():
                self._replace(path)
            connection = self._caught_up(path)
        except (OSError, sqlite3.Error, Refusal, Damaged) as error:
            self._fail(error)
            return
        self._connection.close()
        self._connection, self.is_on_disk, self.failure, self._kept = connection, True, "", None
        self._now_on_disk()

    def _replace(self, path: Path) -> None:
        """Each step leaves a whole journal under the usual name, in case the battery dies in between."""
        self._set_aside(path)
        with replacing(path) as draft:
            with closing(sqlite3.connect(draft)) as fresh:
                fresh.execute("PRAGMA journal_mode = OFF")
                self._connection.backup(fresh)
            for suffix in ("-wal", "-shm"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
        self._left_at = self._newest()
        if self._kept:
            self.notice += f" The damaged file is kept as {self._kept.name}."

    def _set_aside(self, path: Path) -> None:
        if path.exists() and not self._kept:
            kept = unused(path.with_name(f"journal-{time.strftime('%Y%m%d-%H%M%S')}.damaged"))
            with replacing(kept) as draft:
                draft.write_bytes(path.read_bytes())
                with suppress(FileNotFoundError):
                    Path(f"{kept}-wal").write_bytes(Path(f"{path}-wal").read_bytes())
            self._kept = kept

    def _caught_up(self, path: Path) -> sqlite3.Connection:
        """Open the file, and add what was entered while it could not be written."""
        with ExitStack() as opened:
            connection = opened.enter_context(closing(database.connect(path)))
            if database.newest(connection) != self._left_at:
                raise Refusal("it holds entries that this run has not seen; restart the app")
            pages = database.read(self._connection, "SELECT * FROM pages WHERE last_record >= ?", self._left_at or 0)
            database.write(connection, pages, database.read(self._connection, "SELECT * FROM notes"))
            opened.pop_all()
            return connection

    def _check_files(self) -> None:
        if not (self._folder and self.is_on_disk and self._seen):
            return
        now = _identity(self._folder)
        if now and (now.journal, now.log) == (self._seen.journal, self._seen.log) and now.size >= self._seen.size:
            self._seen = now
            return
        # The lock may have gone with the folder.
        self._let_go()
        if now and now.journal == self._seen.journal and now.size < self._seen.size:
            self.salvage()
            return
        self._go_to_memory([rows_of(self._connection)])
        self.notice = (
            f"The journal's files in {self._folder} were deleted or replaced while the app ran. They are written again."
        )

    def _take_lock(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or lock(folder)

    def _let_go(self) -> None:
        with suppress(OSError, sqlite3.Error):
            if self._lock:
                self._lock.close()
            if self._count:
                self._count.close()
        self._count = self._lock = None

    def _now_on_disk(self) -> None:
        if self._folder:
            self._seen = _identity(self._folder)
            self._write_count(self._newest())

    def _write_count(self, newest: int) -> None:
        """It is not synced: after a power cut it may be behind the journal, but never ahead."""
        with suppress(OSError):
            if self._folder:
                self._count = self._count or (self._folder / JOURNAL_COUNT).open("wb", buffering=0)
                self._count.seek(0)
                self._count.write(b"%20d" % newest)

    def _check_end(self, counted: int) -> None:
        if counted > self._newest():
            self.notice = f"{self.notice or 'The journal is incomplete.'} Its latest entries are lost."

    def _newest(self) -> int:
        return database.newest(self._connection)

    def _losses(self) -> str:
        kept, lost = self.hand_counts()
        return f"Hands recovered: {kept}." + (f" Hands lost: {lost}." if lost else "")

    def _fail(self, error: Exception) -> None:
        cause = ((error.strerror if isinstance(error, OSError) else None) or str(error)).rstrip(".")
        self.failure = f"Cannot write to {self._folder} ({cause}). Play goes on, but tonight is not being saved yet."


def _counted(folder: Path) -> int:
    with suppress(OSError, ValueError):
        return int((folder / JOURNAL_COUNT).read_bytes())
    return 0


def _identity(folder: Path) -> _Files | None:
    """Asked at every entry, so it builds no `Path`."""
    try:
        journal, log = os.stat(f"{folder}/{JOURNAL}"), os.stat(f"{folder}/{JOURNAL}-wal")  # noqa: PTH116
    except OSError:
        return None
    return _Files(journal.st_ino, log.st_ino, journal.st_size)
