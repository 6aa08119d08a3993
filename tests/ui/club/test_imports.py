"""A club's file is shown as it was read before it changes anything."""

from functools import partial

import pytest

from dealerassist.formats.results import read_results
from dealerassist.ui.club.files import import_members
from dealerassist.ui.effects import take
from dealerassist.view.imports import results_preview
from dealerassist.view.offers import Note

BLINDS = "Friday\n7:00 400/800\n7:15 Colour up\n7:25 600/1,200 ante 100\n7:40 1k/2k/200\nthen add 1k/2k each level"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    return tmp_path


@pytest.mark.parametrize(("answer", "big_blind"), [("Use these blinds", 80_000), ("Back", 5_000)])
def test_blinds_replace_nothing_until_they_are_taken(launch, home, answer, big_blind):
    (home / "ours.txt").write_text(BLINDS)
    screen = launch()
    screen.tap("Blinds", "Import a sheet", "ours.txt")
    assert {"3 levels and 1 break, over 55 min.", "600 / 1,200, ante 100"} <= set(screen.texts())
    assert screen.sees('row 6 "then add')
    screen.screenshot("read-blinds")
    screen.tap(answer)
    screen.press("escape", "enter")
    assert screen.ui.table.stakes.big_blind == big_blind


def test_a_sheet_that_cannot_be_read_names_its_cell(launch, home):
    (home / "ours.csv").write_text("Blinds;Minutes\n1k/2k;soon")
    screen = launch()
    screen.tap("Blinds", "Import a sheet", "ours.csv")
    assert screen.sees("Cell B2")
    assert "Use these blinds" not in screen.labels()


def test_names_are_shown_before_they_are_members(started, home):
    (home / "members.csv").write_text("Name,Points\nZoe,4\nZoe,3\nana,2\n\nPrize pot,60")
    screen = started()
    screen.resize(800, 1280)
    import_members(screen.ui)
    screen.tap("members.csv")
    assert {"2 names, 1 of them new.", "Already a member"} <= set(screen.texts())
    assert screen.sees('row 6 "Prize pot 60"')
    screen.screenshot("read-names")
    assert not screen.ui.books.listed.member("Zoe")
    screen.tap("Add 1 member")
    assert screen.ui.books.listed.member("Zoe")


def test_results_show_which_nights_are_new(screen, home):
    sheet, rows = home / "results.csv", "Week,Name,Place,Won\n1,Ana,1,40\n1,Ben,2,\n2,Ben,1,40\n2,Ana,2,"
    sheet.write_text(rows)
    known = read_results(sheet).nights
    sheet.write_text(f"{rows}\n2,Cy,3,\n3,Cy,1,50\n3,Ana,3,")
    take(screen.ui, partial(results_preview, *read_results(sheet), known, Note("Taken.")))
    assert [each for each in screen.texts() if each in ("New", "Corrected", "Already counted")] == [
        "Already counted",
        "Corrected",
        "New",
    ]
    screen.screenshot("read-results")
    screen.tap("Week 3")
    assert {"1st Cy", "won 50"} <= set(screen.texts())
    screen.tap("Close", "Use these results")
    assert screen.sees("Taken.")
