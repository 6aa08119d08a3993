import sqlite3
import threading
from contextlib import closing

from dealerassist.evening.evening import Evening
from dealerassist.storage.served_tables import ServedTables
from tests.script import Dealer

HAND = "deal; raise 500; fold"


def joined(evening, room):
    dealer = Dealer(evening)("blinds 100 200; sit 1; sit 2")
    evening.journal.keep_note(f"link {evening.journal.evening}", f'{{"link": {{"evening": "{room}"}}}}')
    return dealer


def files(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("journal*")}


def test_only_that_evenings_hands_are_found_and_no_file_is_touched(tmp_path):
    with Evening(tmp_path / "tables" / "1") as closed:
        joined(closed, "last week")(HAND)
    with Evening(tmp_path / "tables" / "2") as running:
        joined(running, "tonight")(f"{HAND}; deal")
        before = files(tmp_path)
        tables = ServedTables(tmp_path, "tonight")
        assert files(tmp_path) == before
    assert tables.counts == {"last week": 1, "tonight": 2}
    assert [(table, hand.number, bool(hand.outcome)) for table, hand in tables.hands] == [(2, 1, True), (2, 2, False)]
    assert tables.page(2, tables.hands[0][1].page_id).table.hand.over


def test_a_journal_that_is_locked_is_read_without_waiting(tmp_path):
    with Evening(tmp_path / "tables" / "1") as evening:
        joined(evening, "tonight")(HAND)
    with closing(sqlite3.connect(tmp_path / "tables" / "1" / "journal.sqlite")) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert len(ServedTables(tmp_path, "tonight").hands) == 1


def test_hands_are_whole_while_the_table_deals_on(tmp_path):
    with Evening(tmp_path / "tables" / "1") as evening:
        dealing = threading.Thread(target=joined(evening, "tonight")(HAND), args=(f"{HAND};" * 100,))
        dealing.start()
        while dealing.is_alive():
            numbers = [hand.number for _, hand in ServedTables(tmp_path, "tonight").hands]
            assert numbers == [*range(1, len(numbers) + 1)]
        assert not evening.journal.trouble
        assert len(ServedTables(tmp_path, "tonight").hands) == 101
