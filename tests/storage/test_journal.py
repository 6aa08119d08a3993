import os
import shutil
import signal
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from dealerassist.evening.evening import Evening
from dealerassist.poker.refusals import Refusal
from dealerassist.storage import database
from dealerassist.storage.journal import Journal
from tests.club.fake_time import FakeTime
from tests.script import play
from tests.storage.kills import kill_and_resume

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX calls, or the deleting of an open file")

SET_UP = "blinds 100 200; sit 1 100000; sit 2 100000; sit 3 100000; button 3"
A_HAND = "deal; raise 500; round-done;"


@contextmanager
def evening(folder):
    with Evening(folder, awards_at_once=True) as opened:
        yield play("", opened)


@pytest.fixture
def played(tmp_path):
    with evening(tmp_path) as dealer:
        dealer(SET_UP)(A_HAND * 30)("deal; raise 700")
    return tmp_path / "journal.sqlite"


def test_a_restart_resumes_in_mid_hand_and_can_undo_to_the_start(played):
    with evening(played.parent) as dealer:
        assert dealer("repeat")["to_call"] == 600
        assert dealer("undo;" * 92)["stacks"] == {"1": 100000, "2": 100000, "3": 100000}
    with evening(played.parent) as dealer:
        assert (dealer.table.hand_number, dealer.evening.journal.hands(dealer.evening.journal.evening)) == (0, [])


def test_every_commit_is_synced(played):
    with closing(Journal(played.parent)) as journal:
        assert journal._store.read("PRAGMA synchronous") == [(2,)]


def test_history_holds_each_outcome_and_each_evening(played):
    with evening(played.parent) as dealer:
        journal = dealer("new-evening")(SET_UP)(A_HAND).evening.journal
        latest, first = journal.evenings()
        assert (latest.hands, first.hands) == (1, 31)
        assert [hand.outcome.result for hand in journal.hands(first.id)[:2]] == [
            "Not followed to the end.",
            "Seat 2 wins.",
        ]


def test_a_second_copy_is_refused_but_may_read(played):
    with evening(played.parent):
        with pytest.raises(Refusal, match="Another copy"):
            Journal(played.parent)
        with closing(Journal(played.parent, reading_only=True)) as reader:
            assert reader.evenings()[0].hands == 31


def test_data_from_a_newer_version_is_refused_untouched(played):
    with closing(sqlite3.connect(played)) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = played.read_bytes()
    with pytest.raises(Refusal, match="newer"):
        Journal(played.parent)
    assert played.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "least"),
    [
        (lambda raw: b"junk" * 25 + raw[100:], 31),
        (lambda raw: raw[:-4096] + b"\xff" * 4096, 20),
        (lambda raw: raw[: len(raw) // 2], 3),
        (lambda raw: raw.replace(b'"total":70000', b'"total":7????'), 30),
        (lambda raw: b"not a database at all" * 50, 0),
    ],
    ids=["header", "last page", "cut short", "one row", "all of it"],
)
def test_a_damaged_journal_is_set_aside_and_what_can_be_read_is_recovered(played, damage, least):
    damaged = damage(played.read_bytes())
    played.write_bytes(damaged)
    with evening(played.parent) as dealer:
        assert dealer.table.hand_number >= least
        assert "damaged" in dealer.evening.journal.trouble
        number = dealer("lost-track" if dealer.table.hand_in_progress else SET_UP)("deal").table.hand_number
    assert [path.read_bytes() for path in played.parent.glob("*.damaged")] == [damaged]
    with evening(played.parent) as dealer:
        assert (dealer.table.hand_number, dealer.evening.journal.trouble) == (number, "")


@contextmanager
def full_disk():
    import resource

    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@posix
def test_a_full_disk_warns_plays_on_and_catches_up(played):
    with evening(played.parent) as dealer:
        with full_disk():
            dealer("round-done")(A_HAND * 4)("undo;" * 9)
            trouble = dealer.evening.journal.trouble
        assert "not being saved" in trouble
        live = dealer(A_HAND).table
        assert dealer.evening.journal.trouble == ""
    with evening(played.parent) as dealer:
        assert dealer.table == live


@contextmanager
def read_only(folder):
    """Root may write anywhere, so for root this also becomes another user."""
    user = os.geteuid()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@posix
def test_a_read_only_folder_warns_and_plays_on_from_what_is_there(played):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(played, folder)
        with read_only(folder), evening(folder) as dealer:
            assert dealer("call")["to_call"] == 500
            assert "not being saved" in dealer.evening.journal.trouble


@posix
def test_a_disk_that_is_full_at_the_start_is_tried_again(played):
    with ExitStack() as opened:
        with full_disk():
            dealer = opened.enter_context(evening(played.parent))("round-done")(A_HAND)
            trouble = dealer.evening.journal.trouble
        live = dealer(A_HAND).table
        assert ("not being saved" in trouble, dealer.evening.journal.trouble, live.hand_number) == (True, "", 33)
    with evening(played.parent) as dealer:
        assert (dealer.table, len(dealer.evening.journal.hands(dealer.evening.journal.evening))) == (live, 33)


@posix
def test_a_first_evening_on_a_full_disk_is_saved_once_there_is_room_with_no_entry(tmp_path):
    time = FakeTime()
    with full_disk():
        opened = Evening(tmp_path, now=time)
        live = play(f"{SET_UP}; deal", opened).table
    with opened:
        assert "Saving" in opened.healths()
        time.passes(seconds=5)
        opened.tick()
        assert (opened.healths(), opened.journal.is_saved) == ({}, True)
    with evening(tmp_path) as dealer:
        assert (dealer.table, dealer.evening.journal.trouble) == (live, "")


@posix
def test_what_another_run_stored_meanwhile_is_never_written_over(played):
    with ExitStack() as opened:
        with full_disk():
            dealer = opened.enter_context(evening(played.parent))
        with closing(sqlite3.connect(played)) as connection, connection:
            connection.execute("UPDATE pages SET last_record = last_record + 5 WHERE number = 31")
        assert "not being saved" in dealer("call").evening.journal.trouble
    with evening(played.parent) as dealer:
        assert dealer("repeat")["to_call"] == 600


@pytest.mark.parametrize(
    "accident",
    [lambda path: shutil.rmtree(path.parent), Path.unlink, lambda path: Path(f"{path}-wal").unlink()],
    ids=["folder", "journal", "log"],
)
@posix
def test_files_deleted_in_mid_run_are_warned_of_and_written_again(played, accident):
    with evening(played.parent) as dealer:
        dealer.evening.settings.change(theme="light")
        accident(played)
        live = dealer("round-done")(A_HAND).table
        assert "deleted" in " ".join(dealer.evening.new_warnings())
        with pytest.raises(Refusal, match="Another copy"):
            Journal(played.parent)
    with evening(played.parent) as dealer:
        journal = dealer.evening.journal
        assert (dealer.table, len(journal.hands(journal.evening)), journal.trouble) == (live, 32, "")
        assert dealer.evening.settings.value.theme == "light"


@posix
def test_a_journal_cut_to_nothing_in_mid_run_is_warned_of_and_play_is_kept(played):
    with evening(played.parent) as dealer:
        os.truncate(played, 0)
        live = dealer("round-done")(A_HAND).table
        assert "damaged" in dealer.evening.journal.trouble
    with evening(played.parent) as dealer:
        assert dealer.table == live


@pytest.mark.parametrize(
    "accident", [lambda path: path.write_bytes(b""), Path.unlink], ids=["cut to nothing", "deleted"]
)
def test_a_journal_lost_between_runs_is_warned_of_once(played, accident):
    accident(played)
    with evening(played.parent) as dealer:
        assert "lost" in dealer.evening.journal.trouble
    with evening(played.parent) as dealer:
        assert dealer.evening.journal.trouble == ""


def test_a_log_lost_after_a_kill_is_warned_of(played, tmp_path_factory):
    killed = tmp_path_factory.mktemp("killed") / "data"
    with evening(played.parent) as dealer:
        dealer("call")
        shutil.copytree(played.parent, killed, ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    with evening(killed) as dealer:
        assert "latest entries are lost" in dealer.evening.journal.trouble


def test_a_row_that_has_gone_from_a_sound_file_is_told_once(played):
    with closing(sqlite3.connect(played)) as connection, connection:
        connection.execute("DELETE FROM pages WHERE number = 4")
    for warnings in (["The journal is incomplete. Hands lost: 1."], []):
        with evening(played.parent) as dealer:
            assert dealer.evening.new_warnings() == warnings


def test_rows_lost_far_back_are_told_at_the_start(played):
    with closing(sqlite3.connect(played)) as connection, connection:
        connection.execute("UPDATE pages SET body = substr(body, 9) WHERE number IN (4, 5)")
    with evening(played.parent) as dealer:
        assert "Hands recovered: 29. Hands lost: 2." in dealer.evening.new_warnings()[0]


@posix
def test_deleting_the_lock_file_lets_no_second_copy_in(played):
    with evening(played.parent):
        (played.parent / "journal.lock").unlink()
        with pytest.raises(Refusal, match="Another copy"):
            Journal(played.parent)


def test_a_clock_set_back_does_not_date_the_evening_again(played, monkeypatch):
    with evening(played.parent) as dealer:
        (before,) = dealer.evening.journal.evenings()
        monkeypatch.setattr("time.time", lambda: 86_400)
        (after,) = dealer("round-done")(A_HAND).evening.journal.evenings()
    assert after.started == before.started


def test_no_acknowledged_entry_is_lost_to_a_kill(tmp_path):
    assert kill_and_resume(tmp_path, kills=8) > 8
