"""The data folder: where it is, which of the files in it are ours, and the lock on it."""

import os
import re
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from dealerassist.poker.refusals import Refusal

JOURNAL = "journal.sqlite"
# Holds the number of the last entry stored, so that a journal that has lost its end can be told from a whole one.
JOURNAL_COUNT = "journal.count"
CAMERA = "camera.json"
SETTINGS = "settings.json"
# Each table that this machine serves has a data folder of its own in here, named by its number.
TABLES = "tables"

# The club's data. Whatever else is in the folder belongs to this machine, can be made again, or is somebody else's.
BACKED_UP = (JOURNAL, SETTINGS, "shoe.json", CAMERA, "voice/settings.json", "listening.json")
# These go with one copy of the journal, and would corrupt another.
JOURNAL_COMPANIONS = (f"{JOURNAL}-wal", f"{JOURNAL}-shm", f"{JOURNAL}-journal", JOURNAL_COUNT)

_LOCK = "journal.lock"
_JOURNAL_FILE = re.compile(r"journal(\.(sqlite(-\w+)?|count|lock)|-.*\.damaged(-wal)?)")


def default_data() -> Path:
    # It is slow to import, and `deal` never needs it.
    import platformdirs

    return platformdirs.user_data_path("dealerassist", appauthor=False)


def check_not_ours(target: Path, data: Path | None) -> None:
    """Refuse to write an export or a backup over a journal, in any folder, or over the settings in `data`."""
    target = target.resolve()
    ours = {str(data.resolve() / name).casefold() for name in BACKED_UP} if data else set()
    if _JOURNAL_FILE.fullmatch(target.name.casefold()) or str(target).casefold() in ours:
        raise Refusal(f"{target} is where the app keeps its own data. Choose another name.")


def lock(folder: Path) -> ExitStack:
    """Keep a second copy of the app out, until what is returned is closed or this process dies."""
    in_use = Refusal(f"Another copy of dealerassist is using {folder}. Close it first.")
    with ExitStack() as held:
        # Anywhere but on Windows a locked file can be deleted, so the folder is locked too.
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            # Some network drives cannot lock a folder.
            with suppress(OSError):
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    raise in_use from None
        file = sqlite3.connect(folder / _LOCK, timeout=0, isolation_level=None, check_same_thread=False)
        held.enter_context(closing(file))
        try:
            file.execute("PRAGMA journal_mode = OFF")
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise in_use from None
            raise
        return held.pop_all()
