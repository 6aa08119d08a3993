"""The club's data as one zip file, and back again without destroying anything.

A restore has two steps. `stage` checks and unpacks the backup while the app runs, so that a refusal disturbs nothing.
`finish_restore` swaps it in once the data is closed, and keeps what was there as another backup.
"""

import json
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dealerassist.poker.refusals import Refusal
from dealerassist.storage.files import move, replacing, unused
from dealerassist.storage.folders import BACKED_UP, CAMERA, JOURNAL, JOURNAL_COMPANIONS, check_not_ours, lock
from dealerassist.storage.salvage import rows_in
from dealerassist.storage.text import decode, without_password

FORMAT = 1
MANIFEST = "dealerassist-backup.json"
MOST_BYTES = 2 * 10**9

SET_ASIDE = "before-restore"
_SWAPPED = (*BACKED_UP, *JOURNAL_COMPANIONS)

# A backup's folder takes these names in turn. Release 2.0.0 may have left either of the last two.
_UNPACKING = "restore-unpacking"
_CHECKED = "restore-checked"
_STAGED = "restore-staged"
_ARRIVING = "restore-arriving"
# The data that is being replaced, and a folder that is being deleted.
_LEAVING = f"{SET_ASIDE}/moving"
_DISCARDED = "restore-discarded"


class BackupFailed(Refusal):
    """No backup was made, or none was restored. Nothing has been lost."""


def back_up(data: Path, target: Path) -> None:
    """Safe while the app is dealing: databases are copied by SQLite itself."""
    check_not_ours(target, data)
    try:
        names = [name for name in BACKED_UP if (data / name).is_file()]
        if not names:
            raise BackupFailed(f"There is nothing in {data} to back up.")
        with replacing(target) as draft, _new_backup(draft) as archive, tempfile.TemporaryDirectory() as scratch:
            for name in names:
                if name == CAMERA:
                    archive.writestr(name, _camera_without_password(data / name))
                else:
                    archive.write(_snapshot(data / name, Path(scratch, name)) if name == JOURNAL else data / name, name)
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"Cannot write {target}: {getattr(error, 'strerror', None) or error}.") from error


def stage(backup: Path, data: Path) -> None:
    """Check the backup whole and unpack it beside the data, which is not touched."""
    unpacking = data / _UNPACKING
    try:
        _discard(data, _UNPACKING)
        _unpack(backup, unpacking)
        _check_journal(unpacking / JOURNAL, backup)
        _discard(data, _CHECKED)
        move(unpacking, data / _CHECKED)
    except OSError as error:
        raise BackupFailed(f"Cannot restore {backup.name}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise BackupFailed(f"{backup.name} is damaged, or is not a backup made by this app.") from error
    finally:
        shutil.rmtree(unpacking, ignore_errors=True)


def finish_restore(data: Path) -> Path | None:
    """Swap in the staged backup. Gives a backup of what it replaced, or None if nothing was staged or replaced.

    Close the journal and the settings first, and open them again afterwards even if this raises a `Refusal`.
    Opening the journal completes a swap that was cut short.
    """
    if not (data / _CHECKED).is_dir():
        return None
    try:
        with lock(data):
            _keep_leftover(data, _LEAVING)
            _keep_leftover(data, _STAGED)
            # First, so that a full disk stops the restore while the data is still in place.
            kept = _keep(data, _files_in(data), data)
            move(data / _CHECKED, data / _STAGED)
            _swap(data)
            _discard(data, _LEAVING)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_finish(data, error) from error
    finally:
        shutil.rmtree(data / _CHECKED, ignore_errors=True)
    return kept


def replaced(data: Path) -> list[Path]:
    """The backups that restores have left, the newest first."""
    return sorted((data / SET_ASIDE).glob("*.zip"), key=lambda path: (path.stat().st_mtime_ns, path.stem), reverse=True)


def settle_restore(data: Path) -> Path | None:
    """Call it at the start, with the lock held. A swap that had begun is completed.

    One that had not is never made, since there may have been play since. It is kept as the backup that is returned.
    """
    leaving = _files_in(data / _LEAVING)
    # A name in both places is left over from an earlier restore.
    is_moving_out = (data / _STAGED).is_dir() and leaving and set(leaving).isdisjoint(_files_in(data))
    if is_moving_out or (data / _ARRIVING).is_dir():
        try:
            _swap(data)
        except OSError as error:
            raise _cannot_finish(data, error) from error
    # A full disk must not stop play, and the next start tries again.
    with suppress(OSError):
        _discard(data, _UNPACKING)
        _discard(data, _CHECKED)
        _keep_leftover(data, _LEAVING)
        return _keep_leftover(data, _STAGED)
    return None


def _swap(data: Path) -> None:
    """It can be cut short after any move, and run again."""
    if (data / _STAGED).is_dir():
        _move_files(data, data / _LEAVING)
        move(data / _STAGED, data / _ARRIVING)
    _move_files(data / _ARRIVING, data)
    _discard(data, _ARRIVING)


def _cannot_finish(data: Path, error: Exception) -> BackupFailed:
    return BackupFailed(f"Cannot finish restoring the backup in {data}: {getattr(error, 'strerror', None) or error}.")


def _files_in(folder: Path) -> list[str]:
    """The journal is first, so if another program has it open a swap fails before it has begun."""
    return [name for name in _SWAPPED if (folder / name).is_file()]


def _move_files(source: Path, target: Path) -> None:
    for name in _files_in(source):
        move(source / name, target / name)


def _discard(data: Path, name: str) -> None:
    """It loses its name first, so that half a folder is never taken for a whole one."""
    shutil.rmtree(data / _DISCARDED, ignore_errors=True)
    if (data / name).is_dir():
        move(data / name, data / _DISCARDED)
        shutil.rmtree(data / _DISCARDED, ignore_errors=True)


def _keep_leftover(data: Path, name: str) -> Path | None:
    """All of it, because release 1.0 moved other people's files too."""
    folder = data / name
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    kept = _keep(folder, files, data, "-not-restored" if name == _STAGED else "")
    _discard(data, name)
    return kept


def _keep(folder: Path, names: list[str], data: Path, remark: str = "") -> Path | None:
    """Byte for byte, so a damaged journal keeps its log and a camera its password. Only this user may read it."""
    if not names:
        return None
    kept = unused(data / SET_ASIDE / f"{time.strftime('%Y-%m-%d-%H%M')}{remark}.zip")
    kept.parent.mkdir(exist_ok=True)
    with replacing(kept) as draft:
        draft.touch(mode=0o600)
        with _new_backup(draft) as archive:
            for name in names:
                archive.write(folder / name, name)
    return kept


@contextmanager
def _new_backup(path: Path) -> Iterator[zipfile.ZipFile]:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
        yield archive


def _camera_without_password(path: Path) -> str:
    """The calibration is kept, so after a restore only the address need be typed again."""
    try:
        stored = json.loads(decode(path.read_bytes()))
        return json.dumps(stored | {"source": stored.get("source") and without_password(stored["source"])})
    except (ValueError, TypeError, AttributeError):
        # In a damaged file there is no telling where the password is.
        return "{}"


def _snapshot(path: Path, copy: Path) -> Path:
    """A file to store for `path`. A journal in use is whole only with its log, so SQLite must do the copying."""
    try:
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
    except sqlite3.DatabaseError as error:
        # A damaged journal is kept byte for byte.
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            return path
        raise
    return copy


def _unpack(backup: Path, folder: Path) -> None:
    """An older backup may hold other files that were in the data folder. They stay in the zip."""
    with zipfile.ZipFile(backup) as archive:
        with archive.open(MANIFEST) as manifest:
            if json.loads(manifest.read(1_000))["format"] > FORMAT:
                raise _too_new(backup)
        members = [member for member in archive.infolist() if member.filename in _SWAPPED]
        if not members:
            raise ValueError("no files")
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise BackupFailed(f"{backup.name} unpacks to over {MOST_BYTES // 10**9} GB.")
        for member in members:
            path = folder / member.filename
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft, archive.open(member) as source, draft.open("wb") as copy:
                draft.chmod(0o600)
                shutil.copyfileobj(source, copy)


def _check_journal(journal: Path, backup: Path) -> None:
    """A damaged one passes if anything can be saved from it, as it would at a start."""
    if not journal.exists():
        return
    try:
        rows = rows_in(journal)
    except Refusal:
        raise _too_new(backup) from None
    if not (rows.is_sound or rows.pages):
        raise BackupFailed(f"The evenings in {backup.name} cannot be read, so it is not restored.")


def _too_new(backup: Path) -> BackupFailed:
    return BackupFailed(f"{backup.name} was made by a newer version of the app. Update the app, then restore it.")
