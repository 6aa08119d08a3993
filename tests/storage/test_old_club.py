"""format-1/club/ is a club's data folder and backup as release 1.0 wrote them, and what that release showed of them.

Its five evenings are a typed tournament; one with a re-entry, bounties, a chop and a cash game after it; one with other
tables counted by hand; one with no hand dealt; and a cash game with a straddle, a run twice and a hand still open.
"""

import csv
import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from dealerassist.camera.camera import camera_settings
from dealerassist.cli.export import export
from dealerassist.evening.evening import Evening
from dealerassist.shoe.shoe import shoe_settings
from dealerassist.storage import backup, database
from dealerassist.voice.renderer import voice_settings
from tests.script import play

CLUB = Path(__file__).with_name("format-1") / "club"
# Dies without closing anything, at the given write to the journal.
DYING = """
import os, sqlite3, sys
from pathlib import Path
from dealerassist.evening.evening import Evening

writes, connect = iter(range(int(sys.argv[2]))), sqlite3.connect

def trace(sql):
    if sql.startswith(("PRAGMA user_version =", "INSERT", "COMMIT")) and next(writes, None) is None:
        os._exit(9)

def traced(path, *arguments, **options):
    connection = connect(path, *arguments, **options)
    connection.set_trace_callback(trace if str(path).endswith("journal.sqlite") else None)
    return connection

sqlite3.connect = traced
Evening(Path(sys.argv[1])).close()
"""


@pytest.fixture(params=["folder", "backup"])
def data(request, tmp_path):
    if request.param == "folder":
        return Path(shutil.copytree(CLUB / "data", tmp_path / "data"))
    backup.stage(CLUB / "backup.zip", tmp_path)
    backup.finish_restore(tmp_path)
    return tmp_path


def timeless(text):
    """Dates and times are shown in the machine's own zone."""
    return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d|\w+day \d+ \w+ \d{4}", "", text.replace("\r\n", "\n"))


def exported(data, kind):
    return timeless(CliRunner().invoke(export, [kind, "--all", "--data", str(data)], catch_exceptions=False).stdout)


def shown(name):
    return timeless((CLUB / "shown" / name).read_text(encoding="utf-8"))


def assert_whole(data):
    assert exported(data, "csv") == shown("hands.csv")
    old, new = (list(csv.reader(io.StringIO(text))) for text in (shown("players.csv"), exported(data, "players")))
    # The old release left out the evening on which no hand was dealt.
    assert [row[: len(old[0])] for row in new[:22] + new[24:]] == old
    lines = iter(exported(data, "summary").splitlines())
    assert [line for line in shown("summary.txt").splitlines() if line not in lines] == []
    with closing(Evening(data)) as evening:
        dealer, was = play("repeat", evening), json.loads(shown("open-hand.json"))
        assert {key: dealer[key] for key in was.keys() - {"said"}} == {key: was[key] for key in was.keys() - {"said"}}
        assert evening.new_warnings() == []


def test_the_history_the_books_and_the_open_hand_are_as_they_were(data):
    assert_whole(data)
    assert_whole(data)


def test_the_settings_the_decks_and_the_calibration_are_whole(data):
    with closing(Evening(data)) as evening:
        settings, club = evening.settings.value, evening.desk.books.club
    assert (settings.theme, settings.dealer_chair) == ("light", 5)
    assert (club.sounds_like("Tāne"), len(club.plans)) == ("Tah-neh", 3)
    shoe = shoe_settings(data).value
    assert (shoe.reader.protocol, shoe.decks) == ("pn532", {"Red": {"04A1B2C3": "As", "00112233": "Td"}})
    assert camera_settings(data).value.calibration.seats[3].width == 180
    assert voice_settings(data).value.rate == 1.2


def test_the_evening_goes_on_and_undoes_into_the_old_hands(data):
    with closing(Evening(data)) as evening:
        dealer = play("round-done; top-up 2 25", evening)
        assert dealer.books.cash_accounts["Cy"].bought == 12_500
        while "Cy" in dealer.books.cash_accounts:
            dealer("undo")
        assert {name: each.bought for name, each in dealer.books.cash_accounts.items()} == dict.fromkeys(
            ("Ana", "Ben", "Seat 3", "Di"), 10_000
        )
    with closing(sqlite3.connect(data / "journal.sqlite")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (database.FORMAT,)


@pytest.mark.parametrize("writes", range(3))
def test_a_first_start_that_is_killed_halfway_loses_nothing(tmp_path, writes):
    data = Path(shutil.copytree(CLUB / "data", tmp_path / "data"))
    assert subprocess.run([sys.executable, "-c", DYING, data, str(writes)], check=False).returncode == 9
    assert_whole(data)
