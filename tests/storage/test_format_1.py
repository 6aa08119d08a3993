"""format-1/ is an evening as release 1.0 stored it, with every kind of entry. It is never edited or made again."""

import shutil
import sqlite3
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from msgspec.structs import replace

from dealerassist.evening.evening import Evening
from dealerassist.storage.archive import stored_books, summarise
from dealerassist.table import hands
from tests.script import play

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def evening(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as connection:
        connection.executescript((STORED / "journal.sql").read_text(encoding="utf-8"))
    with Evening(tmp_path) as opened:
        yield opened
        assert opened.journal.trouble == ""


def test_the_last_hand_goes_on(evening):
    dealer = play("repeat", evening)
    assert dealer.said == "Ana to act. 7 to call. Minimum raise to 12."
    assert dealer["stacks"] == {"1": 119, "2": 0, "4": 46, "6": 92}
    assert dealer("undo")["to_act"] == 6


def test_every_page_plays_again_to_where_the_next_one_opens(evening):
    pages = list(evening.journal.pages(evening.journal.evening))
    assert len(pages) == 12
    assert [page.conflict for page in pages] == [None] * 12
    for page, following in pairwise(pages):
        closed = hands.close(page.table, abandon=True)
        # The old accounts were counts, so the log made from them is in another order.
        assert replace(closed, log=(), guests={}, seats={}) == replace(following.opening, log=(), guests={}, seats={})
        # Format 1 followed every figure as a count, and the stacks that it stored stay so.
        assert [replace(each, player="", estimated=False, counted_at=0) for each in closed.seats.values()] == [
            replace(each, player="") for each in following.opening.seats.values()
        ]


def test_the_history_and_the_books_are_whole(evening):
    journal = evening.journal
    _, *finished = journal.hands(journal.evening)
    assert all(hand.outcome for hand in finished)
    assert finished[6].outcome.result == "Tāne wins. Three kings."
    tournament, cash, rulings = summarise(journal, journal.evening, stored_books(journal, journal.evening))
    assert tournament.notes[0] == "Entries: 14. Rebuys: 3. Add-ons: 2."
    assert cash.notes[0] == "Bought in: 470. Cashed out: 100."
    assert len(rulings.notes) == 7
    assert evening.desk.keeper.clock.dealing_number == 3


def test_the_settings_are_whole(tmp_path):
    shutil.copy(STORED / "settings.json", tmp_path)
    with closing(Evening(tmp_path)) as evening:
        club = evening.desk.books.club
        assert (evening.new_warnings(), evening.settings.value.theme) == ([], "light")
    assert (club.sounds_like("Tāne"), club.last_plan.seats[3]) == ("Tah-neh", "O'Neil")
