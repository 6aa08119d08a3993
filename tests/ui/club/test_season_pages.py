"""The season by touch, at the desk and at a lone table."""

import pytest

from dealerassist.evening.reply import DESK
from dealerassist.ui.kit import Tappable

_FIRST = "Ana Ben Chloe Dev Ella Finn Grace Hemi Isla Jack Kiri Liam Mia Noah Olive Pita Quinn Ruby Sam Tāne"
_LAST = "Uma Vik Wren Xin Yuki Zoe Bea"
CLUB = [*_FIRST.split(), "Dave Smith", "Christopher Brown", "Christopher Lee", *_LAST.split()]


def type_at_desk(screen, commands):
    for command in commands.split(";"):
        reply = screen.ui.evening.run(command, DESK)
        assert not reply.error, command
    screen.ui.tell(reply)
    screen.settle()


def night(*order):
    quoted = [f'"{name}"' for name in order]
    return f"enter {' '.join(quoted)};" + "".join(f"out {name} by {quoted[0]};" for name in quoted[:0:-1]) + "finish"


@pytest.fixture
def desk(launch):
    """Two nights have been played, and a third is open."""
    screen = launch()
    screen.tap("Several tables", "This is the desk")
    type_at_desk(screen, f"buy-in 20; {night(*CLUB)}; new-evening same; {night(*CLUB[7::-1])}; new-evening same")
    return screen


def standings(screen):
    return {each.name: each.points // 100 for each in screen.ui.evening.league().rows}


def test_a_club_of_thirty_signs_in_on_one_screen_and_a_close_name_is_asked_about(desk):
    desk.tap("Sign in")
    names = [each for each in desk.widgets(Tappable) if each.label in CLUB]
    assert len(names) == 30
    assert min(each.to_window(*each.pos)[1] for each in names) >= 0
    desk.tap("Ana", "Type a name")
    desk.press("Dave S", "enter")
    desk.screenshot("close-name")
    desk.tap("Dave Smith", "Type a name")
    desk.press("Chris", "enter")
    desk.tap("Somebody new")
    desk.screenshot("sign-in-grid")
    assert [each.name for each in desk.ui.books.still_in] == ["Ana", "Dave Smith", "Chris"]


def test_a_rule_is_shown_for_the_field_before_it_is_chosen(desk):
    desk.tap("Season")
    desk.screenshot("standings")
    assert desk.sees("▲ 7")
    desk.tap("Points and rules", "Pub league")
    desk.screenshot("points")
    assert (desk.sees("With 8 players"), desk.sees("28"), standings(desk)["Ana"]) == (True, True, 31)
    desk.tap("Use these points", "More best nights", "More season pot")
    assert (standings(desk)["Ana"], desk.ui.books.season_share) == (50, 5)
    desk.tap("A formula")
    desk.press(*["backspace"] * 70, "1/0", "enter")
    assert desk.sees("it divides by zero")
    desk.tap("A formula")
    desk.press("+1", "enter")
    assert (desk.sees("it divides by zero"), desk.sees("29")) == (False, True)


def test_a_member_is_renamed_merged_made_a_guest_and_forgotten(desk):
    type_at_desk(desk, f"{night('Dave S', 'Ana')}; new-evening same")
    desk.tap("Season", "Members")
    desk.screenshot("members")
    desk.tap("Find")
    desk.press("dave", "enter")
    desk.tap("Dave S", "Merge", "Dave Smith", "Merge")
    desk.screenshot("member")
    assert standings(desk)["Dave Smith"] == 12
    desk.tap("Rename")
    desk.press(*["backspace"] * 6, "enter")
    assert standings(desk)["Dave"] == 12
    desk.tap("Guest")
    assert "Dave" not in standings(desk)
    desk.tap("Forget", "Forget them")
    assert not desk.ui.books.club.member("Dave")
    desk.tap("Undo")
    assert desk.sees("Guest")


def test_last_week_is_put_right_and_the_standings_follow(desk):
    desk.tap("Season", "Nights")
    desk.screenshot("nights")
    desk.tap(next(each.label for each in desk.widgets(Tappable) if each.label.startswith("2. ")))
    desk.tap("Ben", "Change place", "1st")
    desk.screenshot("mending")
    assert (standings(desk)["Ben"], desk.ui.books.standings) == (37, {})
    desk.tap("Undo")
    assert standings(desk)["Ben"] == 31
    before = standings(desk)
    desk.tap("Ben", "Rebuy")
    assert (standings(desk), desk.ui.state.books.pool) == (before, 18000)
    desk.tap("Back", "Back", "Back", "Sign in", "Ana")
    assert desk.ui.books.left == 1


def test_a_final_night_stays_in_its_season_and_undo_reaches_an_earlier_seasons_page(desk):
    type_at_desk(desk, night("Zoe", "Ana"))
    before = standings(desk)
    desk.tap("Season", "Seasons", "A new season")
    desk.press("Spring", "enter")
    desk.tap("The old season")
    assert (standings(desk), len(desk.ui.evening.league().of_season(0).nights)) == ({}, 3)
    desk.tap("Seasons", "The first season", "Undo")
    assert standings(desk) == before
    type_at_desk(desk, f"next-season Spring; new-evening same; {night('Ben', 'Ana')}")
    assert standings(desk) == {"Ben": 2, "Ana": 1}


def test_history_goes_by_the_names_as_they_were_put_right(launch):
    screen = launch()
    screen.tap("Start")
    screen.play("name 1 Gus; name 2 Siobahn; deal; round-done")
    first = screen.ui.journal.evening
    type_at_desk(screen, "finish anyway; new-evening; rename Siobahn Siobhan")
    assert not screen.ui.evening.run("really Gus Hal", DESK, first).error
    screen.tap("Menu", "History", "Player")
    assert {"Hal", "Siobhan", "Gus", "Siobahn"} & set(screen.labels()) == {"Hal", "Siobhan"}


def test_results_are_shown_before_they_are_taken_and_count_once(desk, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "results.csv").write_text("Name,Week 1,Week 2\nAna,1,2\nNew Face,2,1\n")
    desk.tap("Season", "Import results", "results.csv")
    assert "New Face" not in standings(desk)
    desk.tap("Use these results", "Import results", "results.csv")
    assert (desk.sees("Already counted"), standings(desk)["New Face"]) == (True, 3)
    desk.tap("Back", "Export", "Standings, as CSV", "Save here")
    assert "New Face" in next(tmp_path.glob("poker-*-standings.csv")).read_text()


def test_a_lone_table_signs_in_and_its_night_counts_without_a_tap_on_finish(launch):
    screen = launch()
    screen.tap("Names and seats", "Sign in")
    for name in "Ana", "Ben":
        screen.tap("Type a name")
        screen.press(name, "enter")
    screen.tap("Back", "Back", "Start")
    screen.play("out 2")
    screen.tap("Menu", "New evening", "Start")
    assert standings(screen) == {"Ana": 2, "Ben": 1}
