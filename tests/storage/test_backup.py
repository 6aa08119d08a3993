import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from dealerassist.poker.refusals import Refusal
from dealerassist.storage import database
from dealerassist.storage.backup import MANIFEST, BackupFailed, back_up, finish_restore, replaced, settle_restore, stage
from dealerassist.storage.journal import Journal

RELEASED = Path(__file__).with_name("format-2")
THEN = {"settings.json": "then", "shoe.json": "decks"}
NOW = {
    "settings.json": "now",
    "voice/settings.json": "slow",
    "camera.json": '{"source": "rtsp://jo:hunter2@cam/live"}',
    "journal.sqlite": "damaged",
    "journal.sqlite-wal": "log",
}
NOT_THE_CLUBS = {"voice/piper/voice": "big", "serving/secret": "key", "letters/mum.txt": "hello", "game.db": "other"}


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    """Without the lock, and without the backups that restores have left."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".zip", ".lock"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def zipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist() if name != MANIFEST}


def inside(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def zip_of(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def restore(backup, data):
    stage(backup, data)
    return finish_restore(data)


def opened(data):
    """The hands of each evening, the latest first, and any warning."""
    with closing(Journal(data)) as journal:
        return [evening.hands for evening in journal.evenings()], journal.trouble


@pytest.fixture
def backup(tmp_path):
    back_up(fill(tmp_path / "old", {**THEN, "voice/cache/a.wav": "wav", "tax.pdf": "private"}), tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def data(tmp_path):
    return fill(tmp_path / "data", NOW | NOT_THE_CLUBS)


@pytest.fixture
def club(tmp_path):
    return Path(shutil.copytree(RELEASED / "club", tmp_path / "club"))


def test_a_restore_keeps_what_was_there_byte_for_byte(backup, data):
    stage(backup, data)
    assert contents(data).items() >= NOW.items()

    kept = finish_restore(data)
    assert (contents(data), zipped(kept), replaced(data)) == (THEN | NOT_THE_CLUBS, NOW, [kept])
    assert finish_restore(data) is None


def test_the_same_restore_brings_back_what_a_restore_replaced(club):
    first = restore(RELEASED / "backup.zip", club)
    assert opened(club) == ([7, 4], "")
    second = restore(first, club)
    assert opened(club) == ([5, 0, 3, 7, 4], "")
    assert replaced(club) == [second, first]


def test_what_comes_back_has_the_entries_that_were_only_in_the_log(tmp_path, backup):
    killed = Path(shutil.copytree(RELEASED / "upgraded", tmp_path / "killed"))
    restore(restore(backup, killed), killed)
    # The journal counts its entries, and would warn of any that were lost.
    assert (killed / "journal.count").exists()
    assert opened(killed)[1] == ""


def test_a_damaged_journal_comes_back_with_what_can_be_saved(backup, club):
    journal = club / "journal.sqlite"
    damaged = b"junk" * 25 + journal.read_bytes()[100:]
    journal.write_bytes(damaged)
    restore(restore(backup, club), club)
    assert journal.read_bytes() == damaged
    assert opened(club)[0] == [5, 0, 3, 7, 4]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_this_user_may_read_what_was_replaced(backup, data):
    assert restore(backup, data).stat().st_mode & 0o777 == 0o600


def test_a_new_machine_has_nothing_to_keep(tmp_path, backup):
    assert restore(backup, tmp_path / "new") is None
    assert (contents(tmp_path / "new"), replaced(tmp_path / "new")) == (THEN, [])


def test_data_that_is_open_is_not_swapped(backup, club):
    with closing(Journal(club)), pytest.raises(Refusal, match="Another copy"):
        restore(backup, club)
    assert (opened(club), replaced(club)) == (([5, 0, 3, 7, 4], ""), [])


def fill_the_disk(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", full)


def test_nothing_is_replaced_if_it_cannot_be_kept(backup, data, monkeypatch):
    fill_the_disk(monkeypatch)
    with pytest.raises(BackupFailed, match="No space"):
        restore(backup, data)
    assert (contents(data), replaced(data)) == (NOW | NOT_THE_CLUBS, [])


def test_a_journal_that_another_program_holds_stops_the_swap_before_it_begins(backup, data, monkeypatch):
    rename = Path.rename

    def as_on_windows(path, target):
        if path == data / "journal.sqlite":
            raise PermissionError(13, "It is being used by another process")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    with pytest.raises(BackupFailed, match="another process"):
        restore(backup, data)
    settle_restore(data)
    assert contents(data) == NOW | NOT_THE_CLUBS


def test_a_power_cut_at_any_step_leaves_the_old_data_or_the_new_and_loses_neither(tmp_path, backup, data, monkeypatch):
    cuts, numbers, rename, unlink = [], count(), os.rename, os.unlink

    def after_a_copy(step):
        def copying(*arguments, **options):
            cuts.append(Path(shutil.copytree(data, tmp_path / f"cut {next(numbers)}")))
            return step(*arguments, **options)

        return copying

    stage(backup, data)
    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", after_a_copy(rename))
        patch.setattr(os, "unlink", after_a_copy(unlink))
        finish_restore(data)

    outcomes = []
    for cut in cuts:
        settle_restore(cut)
        kept = [zipped(path) for path in replaced(cut)]
        outcomes.append(contents(cut))
        assert outcomes[-1] == NOW | NOT_THE_CLUBS or (outcomes[-1] == THEN | NOT_THE_CLUBS and NOW in kept)
        assert all(each in (NOW, THEN) for each in kept)
    assert (outcomes[0], outcomes[-1]) == (NOW | NOT_THE_CLUBS, THEN | NOT_THE_CLUBS)


def test_a_backup_that_was_only_staged_is_forgotten_at_the_next_start(backup, club):
    stage(backup, club)
    assert (opened(club), finish_restore(club), replaced(club)) == (([5, 0, 3, 7, 4], ""), None, [])


def test_a_restore_that_release_2_left_waiting_is_offered_and_not_made(club):
    shutil.unpack_archive(RELEASED / "backup.zip", club / "restore-staged")
    (club / "restore-staged" / MANIFEST).unlink()
    hands, warning = opened(club)
    (waiting,) = replaced(club)
    assert (hands, waiting.name in warning) == ([5, 0, 3, 7, 4], True)
    assert opened(club) == (hands, "")
    restore(waiting, club)
    assert opened(club) == ([7, 4], "")


def test_a_waiting_restore_that_cannot_be_kept_yet_stops_nothing_and_is_not_lost(backup, data, monkeypatch):
    fill(data, {"restore-staged/settings.json": "waiting"})
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        assert settle_restore(data) is None
    restore(backup, data)
    assert {"settings.json": "waiting"} in map(zipped, replaced(data))


@pytest.mark.parametrize(
    "left",
    [
        {"settings.json": "now", "before-restore/moving/journal.sqlite": "old", **inside("restore-staged", THEN)},
        {
            "settings.json": "then",
            "restore-arriving/shoe.json": "decks",
            **inside("before-restore/moving", {"settings.json": "now", "journal.sqlite": "old"}),
        },
        {**THEN, **inside("before-restore/moving", {"settings.json": "now", "journal.sqlite": "old"})},
    ],
    ids=["moving out", "moving in", "all but done"],
)
def test_a_swap_that_release_2_began_is_completed(tmp_path, left):
    assert settle_restore(fill(tmp_path, left)) is None
    assert contents(tmp_path) == THEN
    assert [zipped(path) for path in replaced(tmp_path)] == [{"settings.json": "now", "journal.sqlite": "old"}]


def test_what_an_earlier_restore_left_does_not_make_a_waiting_one_look_begun(data):
    long_ago = {"settings.json": "long ago", "letters/dad.txt": "moved by release 1.0"}
    fill(data, inside("before-restore/moving", long_ago) | inside("restore-staged", THEN))
    assert zipped(settle_restore(data)) == THEN
    assert contents(data) == NOW | NOT_THE_CLUBS
    assert long_ago in map(zipped, replaced(data))


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        (f"PRAGMA user_version = {database.FORMAT + 1}", "other.zip was made by a newer version"),
        ("CREATE TABLE recipes (name)", "cannot be read"),
        ("", "cannot be read"),
    ],
    ids=["newer", "another program's", "empty"],
)
def test_a_journal_that_the_app_could_not_open_changes_nothing(tmp_path, data, sql, message):
    with closing(sqlite3.connect(tmp_path / "other")) as connection:
        connection.executescript(sql)
    files = {MANIFEST: '{"format": 1}', "journal.sqlite": (tmp_path / "other").read_bytes(), **THEN}
    with pytest.raises(BackupFailed, match=message):
        stage(zip_of(tmp_path / "other.zip", files), data)
    assert (finish_restore(data), contents(data)) == (None, NOW | NOT_THE_CLUBS)


def test_a_journal_with_no_evening_yet_is_restored(tmp_path, club):
    Journal(tmp_path / "new").close()
    back_up(tmp_path / "new", tmp_path / "new.zip")
    restore(tmp_path / "new.zip", club)
    assert opened(club) == ([], "")


def test_a_database_in_use_is_copied_with_what_is_still_in_its_log(tmp_path):
    live = fill(tmp_path / "live #1 100%", {"settings.json": "{}"})
    with closing(sqlite3.connect(live / "journal.sqlite", isolation_level=None)) as journal:
        journal.executescript("PRAGMA journal_mode=WAL; CREATE TABLE hands (n); INSERT INTO hands VALUES (7)")
        back_up(live, tmp_path / "backup.zip")

    shutil.unpack_archive(tmp_path / "backup.zip", tmp_path / "new")
    with closing(sqlite3.connect(tmp_path / "new/journal.sqlite")) as journal:
        assert journal.execute("SELECT n FROM hands").fetchall() == [(7,)]


def test_a_damaged_journal_is_backed_up_as_it_is(tmp_path):
    back_up(fill(tmp_path / "data", {"journal.sqlite": "not a database, but kept"}), tmp_path / "backup.zip")
    assert zipfile.Path(tmp_path / "backup.zip", "journal.sqlite").read_text() == "not a database, but kept"


def test_a_backup_holds_only_the_clubs_data(backup):
    with zipfile.ZipFile(backup) as archive:
        assert set(archive.namelist()) == {MANIFEST, "settings.json", "shoe.json"}


def test_an_older_backup_does_not_bring_back_other_peoples_files(backup, data):
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("letters/mum.txt", "an old draft")
    restore(backup, data)
    assert contents(data) == THEN | NOT_THE_CLUBS


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        ('{"source": "rtsp://jo:hunter2@cam/live", "format": 1}', '{"source": "rtsp://cam/live", "format": 1}'),
        ('{"source": "rtsp://jo:hunter2@cam/li', "{}"),
    ],
)
def test_a_streams_password_stays_out_of_a_backup(tmp_path, stored, kept):
    back_up(fill(tmp_path / "data", {"camera.json": stored}), tmp_path / "backup.zip")
    assert zipfile.Path(tmp_path / "backup.zip", "camera.json").read_text() == kept


def test_a_backup_never_replaces_the_data(data):
    with pytest.raises(Refusal, match="its own data"):
        back_up(data, data / "settings.json")
    assert (data / "settings.json").read_text() == "now"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not sync folders")
def test_a_backup_is_not_done_until_its_name_is_on_the_disk(tmp_path, data, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, (tmp_path / "b.zip").exists())))
    back_up(data, tmp_path / "b.zip")
    assert synced == [((tmp_path / "b.zip").stat().st_ino, False), (tmp_path.stat().st_ino, True)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"photo.jpg": "x"}, "not a backup"),
        ({MANIFEST: '{"format": 2}', "a": "x"}, "newer version"),
        ({MANIFEST: '{"format": 1}', "../outside": "x"}, "not a backup"),
        ({MANIFEST: '{"format": 1}'}, "not a backup"),
        ({MANIFEST: '{"format": 1}', "journal.sqlite": "not a database at all" * 50}, "cannot be read"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(tmp_path, data, files, message):
    with pytest.raises(BackupFailed, match=message):
        stage(zip_of(tmp_path / "other.zip", files), data)
    assert contents(data) == NOW | NOT_THE_CLUBS


def test_half_a_backup_is_refused(backup, data):
    backup.write_bytes(backup.read_bytes()[:150])
    with pytest.raises(BackupFailed, match="damaged"):
        stage(backup, data)
    assert (finish_restore(data), contents(data)) == (None, NOW | NOT_THE_CLUBS)


def test_a_missing_drive_is_named(tmp_path, data):
    with pytest.raises(BackupFailed, match=r"Cannot write .*stick.*No such file"):
        back_up(data, tmp_path / "stick/backup.zip")
