"""The journal's file: its format, and how SQLite is made to keep it safe."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from dealerassist.health import Health, Light
from dealerassist.poker.refusals import Refusal
from dealerassist.storage.folders import JOURNAL

FORMAT = 3

Row = tuple[Any, ...]

_SCHEMA = f"""
BEGIN;
CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    evening INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    last_record INTEGER NOT NULL,
    live INTEGER NOT NULL,
    body TEXT NOT NULL,
    outcome TEXT
);
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE INDEX history ON pages (evening, number, at, live);
CREATE INDEX newest ON pages (last_record);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
PAGE_SIZE = 4096
_CORRUPTION = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(Exception):
    """The file, or a row in it, is not what was written."""


def connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
    try:
        version = check_format(connection)
        connection.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # macOS only: its plain sync stops short of the disk.
        connection.execute("PRAGMA fullfsync = ON")
        if not version:
            connection.executescript(_SCHEMA)
        elif version < FORMAT:
            # Older rows are read as they are. This keeps an older release from misreading the new ones.
            connection.execute(f"PRAGMA user_version = {FORMAT}")
        # Reading opens the log, which is then there to be watched.
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except (sqlite3.Error, Refusal):
        connection.close()
        raise
    return connection


def check_format(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise Refusal(
            f"This data is from a newer dealerassist (format {version}; this one reads {FORMAT}). Update the app."
        )
    return version


def write(connection: sqlite3.Connection, pages: Iterable[Row], notes: Iterable[Row]) -> None:
    with connection:
        connection.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", pages)
        connection.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes)


def is_corruption(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF in _CORRUPTION


def read(connection: sqlite3.Connection, sql: str, *values: int | str) -> list[Row]:
    try:
        return connection.execute(sql, values).fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Damaged(str(error)) from error


def newest(connection: sqlite3.Connection) -> int:
    """The id of the last entry stored."""
    return int(read(connection, "SELECT max(last_record) FROM pages")[0][0] or 0)


def is_sound(connection: sqlite3.Connection) -> bool:
    garbled = "SELECT 1 FROM pages WHERE NOT (json_valid(body) AND json_valid(coalesce(outcome, '0'))) LIMIT 1"
    try:
        return read(connection, "PRAGMA integrity_check(1)") == [("ok",)] and not read(connection, garbled)
    except Damaged:
        return False


def fault_in(folder: Path) -> Health | None:
    """What is wrong with the journal there. It is only read, so this is safe beside a running app."""
    path = folder.absolute() / JOURNAL
    if not path.is_file():
        return None
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as journal:
            check_format(journal)
            is_whole = path.stat().st_size > 0 and is_sound(journal)
    except Refusal:
        return Health(Light.FAULT, "The stored evenings are from a newer version.", "Update dealerassist.")
    except sqlite3.OperationalError as error:
        return Health(Light.FAULT, f"The journal cannot be read ({error}).", "Check its permissions, and try again.")
    except sqlite3.DatabaseError:
        is_whole = False
    remedy = "The app keeps a copy and recovers what it can when it next starts. Or restore a backup."
    return None if is_whole else Health(Light.FAULT, "The journal is damaged.", remedy)
