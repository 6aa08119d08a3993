"""Reads what can be read of a journal, however damaged, without ever writing to it."""

import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from dealerassist.storage import database
from dealerassist.storage.database import PAGE_SIZE, Row

# Steps over damage grow slowly, and this many of them cover 200,000 entries.
_MOST_MISSES = 3_600


class Rows(NamedTuple):
    pages: list[Row]
    notes: list[Row]
    is_sound: bool = False
    # False if there is no such file, or no way to look into it.
    was_read: bool = True


def rows_in(path: Path) -> Rows:
    """From a copy, so it is safe beside a running app. Raises a `Refusal` if the file is from a newer version."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return _rows_in_copy(path, Path(scratch))
    except (OSError, sqlite3.Error):
        # With no room for a copy, SQLite can read the file itself only if it is told that nobody else has it.
        without_locks = "vfs=win32-none" if sys.platform == "win32" else "vfs=unix-none"
        rows = _scan(path, f"{without_locks if _has_log(path) else 'immutable=1'}&mode=ro")
        return rows._replace(was_read=rows.is_sound)


def rows_of(connection: sqlite3.Connection) -> Rows:
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    pages = [row for row in _rows(connection, "pages") if all(isinstance(part, int) for part in row[:6]) and row[6]]
    return Rows(pages, [row for row in _rows(connection, "notes") if all(row)], database.is_sound(connection))


def _has_log(path: Path) -> bool:
    with suppress(OSError):
        return Path(f"{path}-wal").stat().st_size > 0
    return False


def _rows_in_copy(path: Path, scratch: Path) -> Rows:
    copy, blank = scratch / "copy", scratch / "blank"
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    # SQLite would take an empty file for a new one, and delete its log.
    if copy.stat().st_size and ((rows := _scan(copy)).pages or rows.is_sound):
        return rows
    # Its first page may be lost, so lend it a new one. A size of zero there makes SQLite measure the file.
    database.connect(blank).close()
    first_page = bytearray(blank.read_bytes()[:PAGE_SIZE])
    first_page[28:32] = bytes(4)
    with copy.open("r+b") as file:
        file.write(first_page)
    return _scan(copy)._replace(is_sound=False)


def _scan(path: Path, options: str = "mode=rw") -> Rows:
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True)) as file:
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
        # Without this a file that was cut short is refused whole.
        file.execute("PRAGMA writable_schema = ON")
        database.check_format(file)
        return rows_of(file)
    return Rows([], [])


def _rows(connection: sqlite3.Connection, table: str) -> Iterator[Row]:
    """Every row that can be reached, stepping over the damage."""

    def nearest(condition: str, rowid: int) -> Row | None:
        # One at a time, because a cursor reads ahead and would lose the row before a bad one.
        sql = f"SELECT rowid, * FROM {table} WHERE rowid {condition} LIMIT 1"
        return next(connection.execute(sql, (rowid,)), None)

    start = misses = last = 0
    while misses < _MOST_MISSES:
        try:
            row = nearest(">= ?", start)
        except sqlite3.DatabaseError:
            start, misses = start + 1 + misses // 32, misses + 1
            continue
        if row is None:
            return
        yield row[1:]
        # A long step may have passed the first good rows.
        before = row[0]
        with suppress(sqlite3.DatabaseError):
            while misses and (earlier := nearest("< ? ORDER BY rowid DESC", before)) and last < earlier[0] < before:
                yield earlier[1:]
                before = earlier[0]
        last, start, misses = row[0], max(start, row[0]) + 1, 0
