"""format-2/ holds data that release 2.0.0 (bbbb275) really wrote, and under shown/ what its command line made of each.

The release's own `Evening` wrote them, called as its screens call it, on a clock set to March 2025.

club      Five evenings at a lone table: a tournament with every kind of entry in its books; one that turns to cash,
          with a buy-in corrected hands later; a cash game with a shoe and a catch-up; one with no hand; and one left in
          mid-hand with the clock running, just after the shoe turned up the flop while betting remained.
backup    The release's backup of that club, made in mid-hand in the second evening's cash game.
desk      A room's desk, playing hand for hand, after a move. It has a player who was seated by name at a table, and
          two sales that were entered in two places, one of them still in question.
table-1   That room's table that is waiting for the other.
table-2   That room's table that is in mid-hand.
upgraded  format-1/club after the release played on in it and was killed, so its last entry is only in SQLite's log.

A .jsonl file has a line for each command typed, with the keys of its reply that differ from the reply before.
The .csv file beside it has the evening's players afterwards.
"""

import csv
import io
import json
import re
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from dealerassist.cli import main
from dealerassist.storage import format_2
from dealerassist.storage.journal import Journal
from tests.room.processes import Typed

STORED = Path(__file__).with_name("format-2")
FOLDERS = ["club", "backup", "desk", "table-1", "table-2", "upgraded"]


class Folder:
    """A copy of one of the stored folders, and the command line on it."""

    def __init__(self, name, scratch, capsys, monkeypatch):
        self.name, self.path, self._capsys, self._monkeypatch = name, scratch / name, capsys, monkeypatch
        if name == "backup":
            shutil.unpack_archive(STORED / "backup.zip", self.path)
        else:
            shutil.copytree(STORED / name, self.path)

    def run(self, *words):
        self._monkeypatch.setattr(sys, "argv", ["dealerassist", *words, "--data", str(self.path)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = self._capsys.readouterr()
        assert not ended.value.code, printed.err
        return printed.out.replace("\r\n", "\n")

    def type(self, *commands):
        script = self.path.with_name("commands.txt")
        script.write_text("\n".join(commands), encoding="utf-8")
        replies = map(
            json.loads, self.run("desk" if self.name == "desk" else "deal", str(script), "--json").splitlines()
        )
        return [reply for reply in replies if reply["source"] in ("dealer", "desk")]

    def shown(self, file):
        return (STORED / "shown" / self.name / file).read_text(encoding="utf-8")


@pytest.fixture(params=FOLDERS)
def folder(request, tmp_path, capsys, monkeypatch):
    return Folder(request.param, tmp_path, capsys, monkeypatch)


def months_only(text):
    """The day and the time are shown in the machine's own zone."""
    return re.sub(r"(?<=\d{4}-\d\d)-\d\d \d\d:\d\d|\w+day \d+ (?=\w+ \d{4})", "", text)


def assert_same_rows(now, then):
    """A later release may add columns."""
    now, then = (list(csv.reader(io.StringIO(months_only(text)))) for text in (now, then))
    assert [row[: len(then[0])] for row in now] == then


def assert_same_history(folder):
    assert months_only(folder.run("export", "list")) == months_only(folder.shown("list.txt"))
    assert_same_rows(folder.run("export", "players", "--all"), folder.shown("players.csv"))
    # A later release may add lines, but these must come in this order.
    summary = months_only(folder.run("export", "summary", "--all"))
    # The release did not say that money was unowned, and even said that all agreed.
    summary = re.sub(r"(?m)^[\d,.]+ of it belongs to nobody yet\.$", "The two agree.", summary)
    lines = iter(re.sub(r" [\d,.]+ of it belongs to nobody yet\.", "", summary).splitlines())
    assert [line for line in months_only(folder.shown("summary.txt")).splitlines() if line not in lines] == []
    if folder.name != "desk":
        assert_same_rows(folder.run("export", "csv", "--all"), folder.shown("hands.csv"))
        assert folder.run("export", "phh", "--all") == folder.shown("hands.phh")


def facts(reply, keys):
    """The wording may change, but not whether a command is refused or how many questions are open.

    The release did not count those who entered as members.
    """
    same = {key: reply[key] for key in keys if key != "members"}
    return same | {"error": bool(reply["error"]), "prompts": len(reply["prompts"])}


def test_the_history_is_whole_before_and_after_the_first_start(folder):
    assert_same_history(folder)
    assert [reply["warning"] for reply in folder.type("repeat")] == [None]
    assert_same_history(folder)


def test_an_earlier_releases_tournaments_are_in_the_standings(tmp_path, capsys, monkeypatch):
    folder = Folder("club", tmp_path, capsys, monkeypatch)
    then = [row for row in csv.DictReader(io.StringIO(folder.shown("players.csv"))) if row["Place number"] == "1"]
    standings = folder.type("books standings")[0]["books"]["standings"]
    assert then
    assert {name: row["wins"] for name, row in standings.items() if row["wins"]} == Counter(
        row["Player"] for row in then
    )
    assert "Diana" not in folder.type("books merge Diana Di", "books standings")[1]["books"]["standings"]


@pytest.mark.parametrize("script", ["playing-on", "undoing"])
def test_the_open_evening_goes_on_as_it_would_have(folder, script):
    steps = [json.loads(line) for line in folder.shown(f"{script}.jsonl").splitlines()]
    commands = [step.pop("command") for step in steps]
    # The restart shows that what is entered now is stored with what was there.
    replies = folder.type(*commands[:2]) + folder.type(*commands[2:])
    then = {}
    for number, (command, changed, reply) in enumerate(zip(commands, steps, replies, strict=True), 1):
        then |= changed
        assert facts(reply, then) == facts(then, then), f"line {number}: {command}"
    # The release dated a room's evening by its last entry, which was made when these files were.
    shown = folder.shown(f"{script}.csv")
    assert_same_rows(
        folder.run("export", "players"), shown.replace("2026-12", "2025-03") if folder.name == "desk" else shown
    )


@pytest.mark.parametrize("folder", ["desk"], indirect=True)
def test_a_rooms_evening_is_dated_by_its_first_entry(folder):
    with closing(sqlite3.connect(folder.path / "journal.sqlite")) as connection:
        ((books,),) = connection.execute("SELECT value FROM notes WHERE key = 'books 2'")
        ((dated,),) = connection.execute("SELECT at FROM pages WHERE evening = 2")
    first = next(each["stamp"] for each in json.loads(books)["records"] if not each.get("fixed")) // 1000
    assert first < dated
    for command in ("repeat", "enter Zed"):
        folder.type(command)
        with closing(Journal(folder.path)) as journal:
            assert journal.evenings()[0].started == first


def test_undo_stops_at_an_old_correction_to_the_hand_before():
    """It rewrote the next page's opening, which taking it back would leave wrong."""
    deal, strike = {"type": "Deal"}, {"type": "Correct", "target": 2, "entry": None}
    pages = [
        (1, {"records": [{"id": 1, "entry": deal}, {"id": 4, "entry": strike}]}),
        (3, {"records": [{"id": 3, "entry": deal}]}),
    ]
    assert [(step.records, step.fixed) for step in format_2.steps({}, pages)] == [
        ((1,), False),
        ((3,), False),
        ((4,), True),
    ]


@pytest.mark.parametrize("folder", ["club"], indirect=True)
def test_a_lone_tables_books_and_clock_are_as_they_were(folder):
    (reply,), then = folder.type("books repeat"), json.loads(folder.shown("books.json"))
    # The nine regulars and listed members are now one list, with Benny and Diana, each renamed for one evening.
    assert {key: reply["books"][key] for key in then} == then | {"members": 11}


@pytest.mark.parametrize("folder", ["club"], indirect=True)
def test_the_shoe_knows_the_registered_deck(folder):
    (deck,) = json.loads((STORED / "club/shoe.json").read_text(encoding="utf-8"))["decks"].values()
    tags = [f"tag {uid}" for uid in list(deck)[:12]]
    replies = folder.type("fold", "deal", *tags[:8], *["all-in"] * 3, "call", *tags[8:], "proceed")
    assert replies[-1]["board"] == list(deck.values())[9:12]


def test_the_room_links_again_and_carries_on_with_its_evening(tmp_path):
    with ExitStack() as running:

        def start(name, *words):
            return running.enter_context(
                closing(Typed(*words, "--data", shutil.copytree(STORED / name, tmp_path / name)))
            )

        desk = start("desk", "desk", "--listen", "127.0.0.1:0")
        join = desk.do("repeat")["join"]
        assert "@127.0.0.1:" in join
        one, two = (start(f"table-{number}", "deal", "--room", join, "--table", number) for number in (1, 2))
        two.do("round-done; bet 300; fold; out 5 by 2")
        books = desk.until(lambda books: books["left"] == 6 and books["hand_for_hand"] == 3, seconds=10)
        players = books["players"]
        assert (books["entries"], books["pool"], books["tables"]) == (9, 210, {"1": 3, "2": 3})
        assert (players["Ivy"]["place"], players["Fay"]["bounty"], players["Ana"]["bounty"]) == (7, 5, 10)
        table = one.until(lambda table: not table["prompts"], seconds=10)
        assert (table["names"], table["stacks"]) == (
            {"1": "Ana", "3": "Cy", "4": "Gus"},
            {"1": 2000, "3": 1050, "4": 1075},
        )
