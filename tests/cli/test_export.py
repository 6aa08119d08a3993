import csv
import io
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from pokerkit import HandHistory

from dealerassist.club.plan import PUB, Prices
from dealerassist.commands.controls import NewEvening
from dealerassist.evening.evening import Evening
from tests.cli.whole import dealerassist
from tests.club.names import AWKWARD
from tests.script import Dealer


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Two evenings, with the app still open on the second."""
    folder = tmp_path_factory.mktemp("data")
    evening = Evening(folder, awards_at_once=True)
    dealer = Dealer(evening)
    dealer("blinds 1 2; sit 1; sit 2; deal; fold")
    evening.do(NewEvening(replace(PUB, seats=dict(enumerate(AWKWARD, 1)), prices=Prices(buy_in=1_050)), button=8))
    dealer("deal; misdeal; deal; 3 all-in 900; 1 call; round-done; board 2c 7d 9h Js 3c; show 1 As Ad; show 3 Ks Kd")
    dealer("cash-game")
    dealer("leave 1 150.50; leave 2 0")
    yield folder
    evening.journal.close()


def run(data, *arguments):
    return dealerassist("export", *arguments, "--data", data)


def test_the_summary(data):
    text = " ".join(run(data).stdout.split())
    assert "Pub tournament Place Player Entries Knock-outs Paid in Still in =1+1 1 1 10.50" in text
    assert "8th <x> 1 10.50 Entries: 8. Rebuys: 0. Add-ons: 0. Prize pool: 84." in text
    assert "=1+1 100 150.50 +50.50 [b]Jo 100 0 -100 <x> 100 Playing" in text
    assert text.endswith("Rulings Hand 1: Misdeal.")
    assert all(name in text for name in AWKWARD)


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("kind", ["csv", "players"])
def test_no_cell_is_a_formula(data, kind, separator):
    rows = list(csv.reader(io.StringIO(run(data, kind, "--all").stdout), delimiter=separator))
    assert len(rows) > 3
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_names_come_back_as_typed(data, tmp_path):
    run(data, "players", "-o", tmp_path / "players.csv")
    with (tmp_path / "players.csv").open(encoding="utf-8-sig", newline="") as file:
        cash = [row for row in csv.DictReader(file) if row["Game"] == "Cash game"]
    assert [row["Player"].removeprefix("'") for row in cash] == list(AWKWARD)
    assert (cash[0]["Paid in"], cash[0]["Paid out"]) == ("100", "150.50")

    result = run(data, "phh")
    (history,) = HandHistory.loads_all(result.stdout)
    assert history.players == list(AWKWARD)
    assert result.stderr == "Hands left out because they were void, chopped or not finished: 1.\n"


def test_choosing_an_evening(data):
    assert [line.split("\t")[::2] for line in run(data, "list").stdout.splitlines()] == [
        ["1", "hands: 1"],
        ["2", "hands: 2"],
    ]
    assert len(list(HandHistory.loads_all(run(data, "phh", "--all").stdout))) == 2
    (row,) = csv.DictReader(io.StringIO(run(data, "csv", "--evening", 1).stdout))
    assert (row["Hand"], row["Game"], row["Won"]) == ("1", "No-limit Hold'em", "Seat 2: 2")


@pytest.mark.parametrize("name", ["journal.sqlite", "journal.sqlite-wal", "voice/../settings.json"])
def test_an_export_never_replaces_the_data(data, name):
    before = (data / "journal.sqlite").read_bytes()
    result = run(data, "-o", data / name, "--force")
    assert (result.exit_code, "its own data" in result.stderr) == (1, True)
    assert (data / "journal.sqlite").read_bytes() == before


@pytest.mark.parametrize("kind", ["csv", "phh", "summary", "list"])
def test_a_damaged_journal_is_exported_as_far_as_it_goes_with_status_1(tmp_path, kind):
    with Evening(tmp_path) as evening:
        Dealer(evening)("blinds 1 2; sit 1; sit 2" + "; deal; fold" * 4)
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as connection, connection:
        connection.execute("UPDATE pages SET body = 'garbled' WHERE number = 2")
    before = run(tmp_path, kind)
    Evening(tmp_path).close()
    after = run(tmp_path, kind)
    assert (before.exit_code, after.exit_code, before.stdout) == (1, 1, after.stdout)
    assert before.stdout
    assert ("Hands lost: 1." in before.stderr, "damaged: 1." in after.stderr) == (True, True)


def test_an_evening_with_no_hand_is_listed_but_a_blank_one_is_not(tmp_path):
    with Evening(tmp_path) as evening:
        Dealer(evening)("format cash; sit 1 100; new-evening")
    assert [line.split("\t")[::2] for line in run(tmp_path, "list").stdout.splitlines()] == [["1", "hands: 0"]]


def test_refusals_are_one_line(data, tmp_path):
    (tmp_path / "kept").write_text("mine")
    for result, cause in (
        (run(data, "--evening", 3), "from 1 to 2"),
        (run(tmp_path / "nowhere"), "nowhere"),
        (run(data, "-o", tmp_path / "kept"), "--force"),
        (run(data, "-o", tmp_path / "no/such.txt"), "No such file"),
    ):
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
        assert cause in result.stderr
    assert (tmp_path / "kept").read_text() == "mine"
    assert not (tmp_path / "nowhere").exists()
