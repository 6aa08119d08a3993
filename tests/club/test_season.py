"""Members, points and standings. The published numbers are from real leagues' rules and tables."""

import csv
import io
import json
import subprocess
import sys
import tomllib
from contextlib import closing

import pytest

from dealerassist.club import points
from dealerassist.club.entries import SetBest, SetPoints
from dealerassist.club.members import Club
from dealerassist.club.points import PRESETS, Figures
from dealerassist.club.results import Finisher, Night
from dealerassist.club.season import League
from dealerassist.evening.reply import DESK
from dealerassist.formats.export import FORMATS
from dealerassist.formats.results import read_results
from tests.club.room import Clerk, two_tables
from tests.script import play


def night(order):
    """The winner is named first."""
    names = order.split()
    return f"enter {order}; " + "".join(f"out {name}; " for name in names[:0:-1]) + "finish; "


def nights(*orders):
    return "new-evening; ".join(map(night, orders))


def table(desk, key="points"):
    return {name: row[key] for name, row in desk("standings")["standings"].items()}


@pytest.mark.parametrize(
    ("preset", "entrants", "place", "buy_in", "spent", "expected"),
    [
        ("square-root", 150, 3, 20, 20, 163.09),
        ("square-root", 900, 25, 0, 0, 23.88),
        ("square-root", 250, 10, 10, 10, 100.54),
        ("dr-neau", 16, 1, 25, 25, 10),
        ("dr-neau", 16, 1, 25, 50, 7.07),
        ("dr-neau", 16, 1, 0, 0, 2),
        *(("pub", 21, place, 0, 0, each) for place, each in ((1, 41), (2, 35), (3, 29), (4, 18), (21, 1))),
        *(("home", 10, place, 0, 0, each) for place, each in enumerate((200, 135, 100, 70, 60), 1)),
    ],
)
def test_presets_give_the_published_points(preset, entrants, place, buy_in, spent, expected):
    assert points.earned(PRESETS[preset].rule, Figures(entrants, place, buy_in, spent, 0)) == round(100 * expected)


def test_a_published_season_of_best_eight_nights():
    places = {
        "A": "2 3 1 7 1 5 7 1 14 3",
        "B": "3 4 - 2 6 11 2 15 12 14",
        "C": "15 15 2 8 15 15 5 7 15 2",
        "D": "11 16 14 6 8 - 12 4 10 4",
    }
    rows = [[(name, each.split()[week]) for name, each in places.items()] for week in range(10)]
    played = [Night("", 16, tuple(Finisher(name, int(at)) for name, at in row if at != "-"), evening=1) for row in rows]
    league = League(Club().after(SetPoints("(17 - place) / 2")).after(SetBest(8)), played)
    # B and C were both 15th on one night, which the published table does not treat as a tie.
    assert [(each.rank, each.name, each.points) for each in league.rows if each.name in "AD"] == [
        (1, "A", 5650),
        (4, "D", 3350),
    ]


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("entrants / (place - 3)", "place 3 of 3: it divides by zero"),
        ("sqrt(1 - place)", "not a usable number"),
        ("4000000 ** 4000000", "not a usable number"),
        ("players + 1", "does not know 'players'"),
        ("__import__('os')", "does not know '__import__'"),
        ("place.real", "cannot do that"),
        ("'a' * 9", "cannot do that"),
        ("place(1)", "does not know 'place'"),
        ("sqrt()", "wrong number of figures"),
        ("1 +", "Cannot read that formula"),
        ("(" * 290, "Cannot read that formula"),
        ("1+" * 200 + "1", "300 characters"),
    ],
)
def test_a_formula_that_cannot_be_worked_is_refused_with_its_cause(formula, why):
    assert why in Clerk().refused(f'points "{formula}"').error


@pytest.mark.parametrize(
    ("rule", "first"),
    [("10, 6, 3", 10), ('"5"', 5), ('"=Entrants^2 ÷ place"', 9), ("round(2.5 / place)", 3), ("top-ten", 25)],
)
def test_a_rule_is_read_as_people_write_it(rule, first):
    assert table(Clerk()(f"points {rule}; {night('A B C')}"))["A"] == first


def test_equal_points_go_by_the_undropped_total_and_then_by_wins():
    desk = Clerk()("points 4 2 0 0; best 1; " + nights("A B C D", "C A B D", "D E B"))
    assert table(desk, "rank") == {"A": 1, "C": 2, "D": 2, "B": 4, "E": 4}
    assert table(Clerk()("points 4 2; " + nights("A B", "C B")), "rank") == {"A": 1, "C": 1, "B": 3}


def test_rise_and_fall_are_since_the_night_before():
    desk = Clerk()(nights("A B C", "C D E B A"))
    assert {each.name: each.rise for each in desk.evening.league().rows} == {
        "C": 2,
        "A": -1,
        "B": -1,
        "D": None,
        "E": None,
    }


def test_only_a_finished_tournament_counts():
    desk = Clerk()("enter A B; out B")
    assert table(desk) == {}
    assert table(desk("finish")) == {"A": 2, "B": 1}
    assert "does not count in the season" in desk("reopen; new-evening").said
    assert table(desk) == {}


def test_those_who_chop_share_the_top_places_and_no_win():
    desk = Clerk()("buy-in 10; enter A B C; out C; chop A 15 B 15; finish")
    assert (table(desk), table(desk, "wins")) == ({"A": 2.5, "B": 2.5, "C": 1}, dict.fromkeys("ABC", 0))


def test_a_rename_reaches_back_and_leaves_the_old_name_free():
    desk = Clerk()(nights("Dave Al", "Al Bo") + 'rename Dave "Dave Smith"; new-evening;' + night("Dave Al"))
    assert table(desk, "nights") == {"Al": 3, "Dave Smith": 1, "Dave": 1, "Bo": 1}
    assert "Merge" in desk.refused('rename "Dave Smith" Bo').error


def test_a_player_who_was_really_another_member_changes_only_tonight():
    desk = Clerk()(nights("Dave Al Bo") + "new-evening; enter Dave Al; rename Dave Bo; out Al; finish")
    assert table(desk, "nights") == {"Al": 2, "Bo": 2, "Dave": 1}


def test_a_merge_is_undone_and_refused_for_two_who_met():
    desk = Clerk()(nights("A B", "C B", "D A"))
    assert "both played on" in desk.refused("merge B A").error
    assert table(desk("merge D C")) == {"C": 4, "A": 3, "B": 2}
    assert table(desk("undo")) == {"A": 3, "C": 2, "D": 2, "B": 2}


def test_a_guest_and_a_retired_member_are_remembered():
    desk = Clerk()(f"guest G; {night('G A B')} retire B; new-evening; {night('G A')}")
    assert table(desk) == {"A": 3, "B": 1}
    assert desk.books.club.member("B").is_retired
    assert table(desk("guest G off"))["G"] == 5


def test_the_seasons_share_is_in_whole_notes_and_never_changes_finished_prizes():
    desk = Clerk()("season-pot 12.5%; smallest-note 5; buy-in 20; " + night("A B C"))
    assert (desk["pool"], desk["cash_box"]) == (50, {"taken": 60, "owed": 60, "over": 0})
    assert "from the next evening" in desk("season-pot 50").said
    assert (desk["pool"], desk("new-evening; buy-in 20; " + night("A B") + "standings")["season_pot"]) == (50, 30)


def test_a_sheet_counts_once_even_after_a_merge(tmp_path):
    (sheet := tmp_path / "results.csv").write_text("Name,Week 1,Week 2\nDave S,1,2\nAl,2,1\n")
    desk = Clerk()(f'results {sheet}; {night("Dave Bo")} merge "Dave S" Dave; results {sheet}')
    assert (table(desk), desk["members"]) == ({"Dave": 5, "Al": 3, "Bo": 1}, 3)


def test_a_lone_table_keeps_a_season():
    dealer = play("blinds 1 2; arrive 1 A; arrive 2 B; out 2; books finish; new-evening; books standings")
    assert dealer["books"]["standings"]["A"] == {"rank": 1, "points": 2, "nights": 1, "wins": 1}


def test_late_news_for_an_earlier_evening_reaches_the_standings():
    room = two_tables("season-pot 10")
    room[2]("rebuy 1")
    assert room.desk("out A; finish anyway; new-evening anyway; standings")["season_pot"] == 16
    room[2].hear(room.desk)
    room.settle()
    assert room.desk("accept E; standings")["season_pot"] == 18


def test_a_guest_who_is_merged_into_a_newcomer_is_ranked():
    assert table(Clerk()(f"guest G; {nights('G A', 'M A')} merge G M")) == {"M": 4, "A": 2}


def test_a_typed_set_up_is_repeated():
    assert Clerk()("buy-in 20; shares 70 30; new-evening; new-evening same; enter A B")["payouts"] == [28, 12]


def test_two_nights_of_one_date_are_told_apart():
    first, second = (each.label for each in Clerk()(nights("A B", "B A")).evening.league().nights)
    assert second == f"{first}, game 2"


def test_a_rename_and_a_late_entry_in_a_past_evening_reach_the_club():
    desk = Clerk()(nights("A B", "A B"))
    for mend in ("rename A Ann", "enter C", "out C"):
        assert not desk.evening.run(mend, DESK, 1).error
    assert (table(desk, "nights"), desk["members"]) == ({"Ann": 2, "B": 2, "C": 1}, 3)


def test_the_desks_export_has_the_hands_of_the_tables_that_it_serves(tmp_path):
    with closing(two_tables(folder=tmp_path / "tables")) as room:
        for number in (2, 1):
            room[number]("deal; raise 300; fold; fold; fold")
        room.settle()
        journal = room.desk.evening.journal
        # A server keeps its tables' folders inside the desk's.
        journal.folder = tmp_path
        hands, phh, summary = (
            FORMATS[kind].render(journal, journal.evenings()).text for kind in ("csv", "phh", "summary")
        )
    assert [row["Table"] for row in csv.DictReader(io.StringIO(hands))] == ["1", "2"]
    assert [(each["table"], each["players"][0]) for each in tomllib.loads(phh).values()] == [(1, "A"), (2, "E")]
    assert "Hands dealt: 2." in summary


def test_close_names_are_noticed():
    club = Club().with_names(["Dave Smith", "Zoë O'Neil", "Christopher", "Al", "Dave Jones"])
    for typed, meant in {
        "Dave S.": ["Dave Smith"],
        "zoe oneil": ["Zoë O'Neil"],
        "Chris": ["Christopher"],
        "Smith Dave": ["Dave Smith"],
        "Dave Smyth": ["Dave Smith"],
        "Dave": ["Dave Smith", "Dave Jones"],
        "Ben": [],
        "Dave Brown": [],
    }.items():
        assert club.close_to(typed) == meant, typed


class TestStoredSeason:
    @pytest.fixture
    def run(self, tmp_path):
        with closing((desk := Clerk(tmp_path)).evening):
            desk("buy-in 20; " + nights("A B =C", "B A =C") + "new-evening; enter A B")

        def run(*words, typed=""):
            command = [sys.executable, "-m", "dealerassist", *words, "--data", tmp_path]
            return subprocess.run(
                command, input=typed.replace(";", "\n"), capture_output=True, text=True, check=True
            ).stdout

        return run

    def test_a_past_evening_is_mended_and_the_standings_and_exports_follow(self, run, tmp_path):
        typed = "place =C 1; undo; undo; place B 1; missed rebuy A; start; standings"
        replies = [json.loads(line) for line in run("desk", "--evening", "1", "--json", typed=typed).splitlines()]
        assert [bool(each["error"]) for each in replies] == [False, False, True, False, False, True, False]
        assert (replies[-1]["players"]["B"]["prize"], replies[-1]["standings"]["B"]["wins"]) == (80, 2)
        assert json.loads(run("desk", "--json", typed="rename B Bo; forget =C").splitlines()[-1])["left"] == 2
        standings = list(csv.reader(io.StringIO(run("export", "standings"))))
        assert standings[1:] == [["1", "Bo", "6", "2", "2", "1", "20", "80"], ["2", "A", "4", "2", "0", "0", "40", "0"]]
        players = run("export", "players", "--evening", "1")
        assert ('"Bo",1,' in players, "=C" in players) == (True, False)

    def test_the_seasons_export_is_text_to_a_spreadsheet_and_can_be_imported(self, run, tmp_path):
        run("export", "season", "-o", sheet := tmp_path / "season.csv")
        assert '"\'=C"' in sheet.read_text()
        assert [[each.place for each in night.finishes] for night in read_results(sheet).nights] == [[1, 2, 3]] * 2
