"""The hands of the tables that this machine serves, for the desk to search.

Each table's journal is another process's, and is never opened: even a reader's lock could hold up its next start or a
restore. A copy is read and deleted. It has no hidden card, because no journal does.
"""

import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from dealerassist.poker.refusals import Refusal
from dealerassist.storage import database
from dealerassist.storage.database import Damaged, Row
from dealerassist.storage.folders import JOURNAL, TABLES
from dealerassist.storage.journal import StoredHand, stored_hand, stored_page
from dealerassist.table.page import HandPage

_TRIES = 3
# Each of the table's own evenings, with the id of the desk's evening that it was part of.
_ROOMS = """
SELECT CAST(substr(key, 6) AS INTEGER),
       coalesce(json_extract(value, '$.link.evening'), json_extract(value, '$.state.evening'))
FROM notes WHERE key > 'link ' AND key < 'link ~' AND json_valid(value)
"""
_COUNTS = "SELECT evening, count(*) FROM pages INDEXED BY history WHERE live AND number > 0 GROUP BY evening"
_HANDS = "SELECT * FROM pages WHERE evening = ? AND live AND number > 0 ORDER BY number"


class ServedTables:
    """As they stand now, for the evening whose id in the room is `room`."""

    def __init__(self, data: Path | None, room: str) -> None:
        # How many hands each evening has, by its id.
        self.counts: Counter[str] = Counter()
        self.hands: list[tuple[int, StoredHand]] = []
        self.unreadable: list[int] = []
        self._rows: dict[tuple[int, int], Row] = {}
        journals = data.glob(f"{TABLES}/*/{JOURNAL}") if data else ()
        for table, path in sorted((int(path.parent.name), path) for path in journals if path.parent.name.isdecimal()):
            if not any(self._read(table, path, room) for _ in range(_TRIES)):
                self.unreadable.append(table)

    def page(self, table: int, page_id: int) -> HandPage | None:
        with suppress(Damaged):
            return stored_page(self._rows[table, page_id])
        return None

    def _read(self, table: int, path: Path, room: str) -> bool:
        with suppress(OSError, sqlite3.Error, Damaged, Refusal), tempfile.TemporaryDirectory() as scratch:
            copy, written = Path(scratch, JOURNAL), path.stat().st_mtime_ns
            shutil.copyfile(path, copy)
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}-wal", f"{copy}-wal")
            if path.stat().st_mtime_ns != written:
                # The table emptied its log into the file meanwhile, so the two copies may not match.
                return False
            with closing(sqlite3.connect(copy)) as journal:
                # Syncing the copy as it closes would keep the disk from the tables.
                journal.execute("PRAGMA synchronous = OFF")
                database.check_format(journal)
                rooms: dict[int, str] = dict(database.read(journal, _ROOMS))
                counts: dict[int, int] = dict(database.read(journal, _COUNTS))
                evenings = [evening for evening, each in rooms.items() if each == room]
                rows = [row for evening in evenings for row in database.read(journal, _HANDS, evening)]
            for evening, each in rooms.items():
                self.counts[each] += counts.get(evening, 0)
            self.hands += [(table, stored_hand(row)) for row in rows]
            self._rows |= {(table, row[0]): row for row in rows}
            return True
        return False
