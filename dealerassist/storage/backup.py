"""The whole data folder as one zip file, and back again without destroying anything.

A running app holds its journal open, so a restore has two steps: `stage` checks and unpacks the backup inside the
data folder, and `finish_restore` swaps it in at the next start.
"""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import replacing, unused

FORMAT = 1
MANIFEST = "dealerassist-backup.json"
MOST_BYTES = 2 * 10**9
MOST_FILES = 10_000

SET_ASIDE = "before-restore"
EXPORTS = "exports"
_UNPACKING = "restore-unpacking"
_STAGED = "restore-staged"
_ARRIVING = "restore-arriving"
# These belong to the machine or can be made again, so a backup omits them and a restore leaves them be.
_NOT_DATA = (SET_ASIDE, EXPORTS, _UNPACKING, _STAGED, _ARRIVING, "kivy", "voice/cache", "voice/piper")
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")


class BackupFailed(Refusal):
    """No backup was made, or none was restored. The data is as it was."""


def back_up(data: Path, target: Path) -> None:
    """Safe while the app is dealing: databases are copied by SQLite itself."""
    try:
        files = [path for path in _data_files(data) if not path.name.endswith(_SQLITE_COMPANIONS) and path != target]
        if not files:
            raise BackupFailed(f"There is nothing in {data} to back up.")
        with (
            replacing(target) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
            tempfile.TemporaryDirectory() as scratch,
        ):
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
            for number, path in enumerate(files):
                archive.write(_snapshot(path, Path(scratch, str(number))), path.relative_to(data).as_posix())
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"Cannot write {target}: {getattr(error, 'strerror', None) or error}.") from error


def stage(backup: Path, data: Path) -> None:
    """Check the backup whole and unpack it beside the data, which is not touched."""
    unpacking = data / _UNPACKING
    try:
        with zipfile.ZipFile(backup) as archive:
            members = _members(archive, backup.name)
            shutil.rmtree(unpacking, ignore_errors=True)
            for member in members:
                path = unpacking / member.filename
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as draft, archive.open(member) as source, draft.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
        cancel_restore(data)
        unpacking.rename(data / _STAGED)
    except OSError as error:
        raise BackupFailed(f"Cannot restore {backup.name}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise BackupFailed(f"{backup.name} is damaged, or is not a backup made by this app.") from error
    finally:
        shutil.rmtree(unpacking, ignore_errors=True)


def restore_waiting(data: Path) -> bool:
    return (data / _STAGED).is_dir()


def cancel_restore(data: Path) -> None:
    shutil.rmtree(data / _STAGED, ignore_errors=True)


def finish_restore(data: Path) -> Path | None:
    """Swap in a staged backup, and return the folder that now holds what was here. None if nothing was staged.

    Call it before anything in `data` is opened. If the power fails part way, the next call completes it.
    """
    staged, arriving, outgoing = data / _STAGED, data / _ARRIVING, data / SET_ASIDE / "moving"
    try:
        if not staged.is_dir() and not arriving.is_dir():
            return None
        outgoing.mkdir(parents=True, exist_ok=True)
        if staged.is_dir():
            _move_files(data, outgoing)
            staged.rename(arriving)
        _move_files(arriving, data)
        shutil.rmtree(arriving)
        return outgoing.rename(unused(outgoing.with_name("data")))
    except OSError as error:
        raise BackupFailed(f"Cannot finish restoring the backup in {data}: {error.strerror}.") from error


def _is_data(name: PurePosixPath) -> bool:
    transient = name.name == "lock" or name.suffix in (".lock", ".draft")
    return not transient and not any(name.is_relative_to(folder) for folder in _NOT_DATA)


def _data_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and _is_data(PurePosixPath(path.relative_to(folder).as_posix())):
            yield path


def _move_files(source: Path, target: Path) -> None:
    for path in list(_data_files(source)):
        moved = target / path.relative_to(source)
        moved.parent.mkdir(parents=True, exist_ok=True)
        path.rename(moved)


def _snapshot(path: Path, copy: Path) -> Path:
    """A file to store for `path`. A database in use is whole only with its log, so SQLite must do the copying."""
    # Told by its name: opening and closing it here would drop the locks that this process holds on it.
    if path.suffix not in (".db", ".sqlite", ".sqlite3"):
        return path
    try:
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
    except sqlite3.DatabaseError as error:
        # A damaged database that was set aside is kept byte for byte.
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            return path
        raise
    return copy


def _members(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if member.filename != MANIFEST and not member.is_dir()]
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_BYTES:
        raise BackupFailed(f"{name} unpacks to over {MOST_BYTES // 10**9} GB or {MOST_FILES:,} files.")
    with archive.open(MANIFEST) as manifest:
        if json.loads(manifest.read(1_000))["format"] > FORMAT:
            raise BackupFailed(f"{name} was made by a newer version of the app. Update the app, then restore it.")
    for member in members:
        path = PurePosixPath(member.filename)
        if path.is_absolute() or ".." in path.parts or set(member.filename) & set("\\:") or not _is_data(path):
            raise ValueError(f"{member.filename!r} has no place in the data folder")
    if not members:
        raise ValueError("no files")
    return members
