"""Sharing a night from the app's own window."""

import pytest
from PIL import Image

from dealerassist.ui.club.summary_page import SummaryPage
from tests.ui.club.test_season_pages import CLUB, night, type_at_desk


@pytest.fixture
def desk(launch):
    screen = launch()
    screen.tap("Several tables", "This is the desk")
    return screen


def test_the_last_night_is_saved_and_copied_from_the_standings(desk, tmp_path, monkeypatch):
    from kivy.core.clipboard import Clipboard

    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    type_at_desk(desk, f"club The Crown; {night(*CLUB[:9])}; new-evening same; {night(*CLUB[19:6:-1])}")
    desk.tap("Season", "Share")
    desk.screenshot("share")
    desk.tap("Copy as text")
    assert "1st Tāne (13 pts)" in Clipboard.paste()
    desk.tap("Save the picture", "Save here")
    assert Image.open(next(tmp_path.glob("poker-*-results.png"))).width == 1080
    desk.resize(800, 1280)
    desk.screenshot("share-upright")
    assert desk.sees("The Crown")


def test_the_summary_offers_it_once_a_night_is_decided_and_for_any_earlier_one(desk):
    type_at_desk(desk, "enter Ana Ben Cy; out Cy")
    desk.open(SummaryPage(desk.ui))
    assert "Share" not in desk.labels()
    type_at_desk(desk, "out Ben")
    desk.screenshot("summary-share")
    desk.tap("Share")
    assert desk.sees("1. Ana: 3")
    desk.ui.home()
    type_at_desk(desk, f"finish; new-evening same; {night('Cy', 'Ana')}")
    desk.open(SummaryPage(desk.ui, desk.ui.journal.played_evenings()[1]))
    desk.tap("Share")
    assert (desk.sees("1st Ana"), desk.sees("After 1 night")) == (True, True)


def test_a_night_from_the_clubs_sheet_is_shared(desk, tmp_path):
    (sheet := tmp_path / "results.csv").write_text("Name,Week 1,Week 2\nAna,1,2\nBen,2,1\n")
    type_at_desk(desk, f"results {sheet}")
    desk.tap("Season", "Share")
    assert desk.sees("Week 2 · 2 players")
