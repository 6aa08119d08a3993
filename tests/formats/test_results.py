"""Results sheets as clubs keep them. A night is written here as "Ana 1, Ben 2"."""

from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.club.results import Finisher, Night, merged, recognised
from dealerassist.formats.results import read_results
from dealerassist.poker.refusals import Refusal

TWO = ["Ana 1, Ben 2, Cy 3", "Ben 1, Ana 2"]
ROWS = (
    "Date,Player,Finish\n03/11/2026,Ana,1st\n03/11/2026,Ben,2nd\n03/11/2026,Cy,3rd"
    "\n17/11/2026,Ben,1st\n17/11/2026,Ana,2nd"
)
GRID = "Autumn league: finishing places\n\nName,Week 1,Week 2\nAna,1,2\nBen,2,1\nCy,3,-"


def brief(nights):
    return [", ".join(f"{each.name} {each.place}" for each in night.finishes) for night in nights]


@pytest.fixture
def read(tmp_path):
    def read(text, name="sheet.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return read_results(tmp_path / name)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title.replace("_", " "))
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "league.xlsx")
        return read_results(tmp_path / "league.xlsx")

    return workbook


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        GRID,
        "Our league\n\nWeek;Name;Place;Points\n1;Ana;1;3\n1;Ben;2;2\n1;Cy;3;1\n2;ben;1;2\n2;ANA;2;1\n;Total;;9",
        "Player\tPosition\tDate\nAna\t2\t2026-11-17\nAna\t1\t2026-11-03\nBen\t1\t2026-11-17"
        "\nBen\t2\t2026-11-03\nCy\t3\t2026-11-03",
        "Date,Pos,Nickname\n3 Nov,1,Ana\n,2,Ben\n,3,Cy\n\n17 Nov,Winner,Ben\n,Runner-up,Ana\n,DNP,Cy",
        "Game_Number,PlayerNo,Place,PlayerName\n2,7,1,Ben\n2,4,2,Ana\n1,4,1,Ana\n1,7,2,Ben\n1,9,3,Cy",
        "Date,Game,Player,Place\n3/11/26,1,Ana,1\n3/11/26,1,Ben,2\n3/11/26,1,Cy,3\n3/11/26,2,Ben,1\n3/11/26,2,Ana,2",
        "Week 1\nPlace,Name,Points\n1,Ana,9\n2,Ben,6\n3,Cy,3\n\nWeek 2\nPlace,Name,Points\n1,Ben,9\n2,Ana,6",
        "Place,Name\nTuesday 3 November\n1,Ana\n2,Ben\n3,Cy\nTuesday 17 November\n1,Ben\n2,Ana",
        ",Name,Place\n3 Nov,Ana,1\n3 Nov,Ben,2\n3 Nov,Cy,3\n17 Nov,Ben,1\n17 Nov,Ana,2",
        "Week 1\n1. Ana\n2. Ben\n3. Cy\n\nWeek 2\n1st Ben\n2nd - Ana",
        "3 Nov,Ana,1\n3 Nov,Ben,2\n3 Nov,Cy,3\n17 Nov,Ben,1\n17 Nov,Ana,2",
        "Name,Week 1,Week 2,Week 3\nAna,1,2,\nBen,2,1,\nCy,3,0,",
        "Name,Week 2,Week 1\nAna,2,1\nBen,1,2\nCy,x,3",
        "Pos,Player,03/11/2026,17/11/2026,Points\n1,Ana,1,2,40\n2,Ben,2,1,40\n3,Cy,3,,10"
        "\n,No. of players,3,2,\n,Prize pot,60,40,",
        ",R1,R2\nAna,1st,2nd\nBen,2nd,1st\nCy,3rd,abs",
        "Week 2,Week 1,Name\n2,1,Ana\n1,2,Ben\n-,3,Cy",
        "Week 1,Name,Week 2\n1,Ana,2\n2,Ben,1\n3,Cy,",
        ROWS.replace("03/11/2026,Cy", "3/11/26,Cy") + "\n\nLeague table\nPos,Player,Points\n1,Ana,4\n2,Ben,4",
        f"{GRID}\n\nPoints\nName,Week 1,Week 2\nAna,10,6\nBen,6,10\nCy,3,",
        f"{GRID}\nPlayers,3,2\nPrize pot,£60,£40\nHigh hand,Quads,Flush",
        "Player,3/11,17/11\nAna,1 (£40),2\nBen,2,1 (£20)\nCy,3,",
        "Name,Week One,2nd night,Avg\nAna,1,2,1.5\nBen,2,1,1.5\nCy,3,,3",
        "Player,1,2\nAna,1,2\nBen,2,1\nCy,3,",
        "Player,Oct,Nov\nAna,1,2\nBen,2,1\nCy,3,",
        "Places\nPlayer,Red Lion,Halloween\nAna,1,2\nBen,2,1\nCy,3,",
        "Name,Week 1 place,Week 1 points,Week 2 place,Week 2 points\nAna,1,9,2,6\nBen,2,6,1,9\nCy,3,3,,",
        ",Week 1,,Week 2,\nName,Place,Points,Place,Points\nAna,1,9,2,6\nBen,2,6,1,9\nCy,3,3,,",
        ",Week 1,Week 2\nName,3 Nov,17 Nov\nAna,1,2\nBen,2,1\nCy,3,",
        "Date,Ana,Ben,Cy\n03/11/2026,1,2,3\n17/11/2026,2,1,",
        "Week,Ana,Ben,Cy\n1,1,2,3\n2,2,1,",
        "Place,Week 1,Week 2\n1,Ana,Ben\n2,Ben,Ana\n3,Cy,",
        "Our winners\nDate,1st,2nd,3rd\n03/11/2026,Ana,Ben,Cy\n17/11/2026,Ben,Ana,",
        "Date,Venue,Winner,Runner-up,Third\n03/11/2026,Red Lion,Ana,Ben,Cy\n17/11/2026,Crown,Ben,Ana,",
    ],
    ids=lambda text: text[:30],
)
def test_a_sheet_in_any_layout(read, text):
    assert brief(read(text).nights) == TWO


def test_the_plain_sheets_need_no_notes(read):
    rows, grid = read(ROWS), read(GRID)
    assert [(each.label, each.day, each.entrants) for each in rows.nights + grid.nights] == [
        ("03/11/2026", date(2026, 11, 3), 3),
        ("17/11/2026", date(2026, 11, 17), 2),
        ("Week 1", None, 3),
        ("Week 2", None, 2),
    ]
    assert rows.notes == grid.notes == ()


def test_money_and_knock_outs(read):
    text = (
        "Date,Name,Place,KOs,Buy-in,Rebuy,Winnings,Runners,Seat"
        "\n3 Nov,Zoë,1,2,£20,£10,£75.50,9,4\n3 Nov,Ben,2,,£20,-,,9,2"
    )
    (night,), notes = read(text, encoding="cp1252")
    assert night == Night(
        "3 Nov", 9, (Finisher("Zoë", 1, 2, 2_000, 3_000, 7_550), Finisher("Ben", 2, None, 2_000, 2_000))
    )
    assert notes[-1] == 'Not used: column I "Seat".'


def test_rebuys_that_are_counted_are_not_money(read):
    (night,), _ = read("Week,Name,Place,Buy-in,Rebuys\n1,Ana,1,20,2\n1,Ben,2,20,0")
    assert [each.spent for each in night.finishes] == [None, 2_000]


@pytest.mark.parametrize("places", ["1 2 2 4", "1 T2 T2 4", "1st =2nd 2nd= 4th", "1 2-3 2-3 4", "1 2 2 3", "1 2 = 4"])
def test_a_tie(read, places):
    rows = "".join(f"\n1,{name},{place}" for name, place in zip("ABCD", places.split(), strict=True))
    assert brief(read(f"Week,Name,Place{rows}").nights) == ["A 1, B 2, C 2, D 4"]


def test_places_that_nobody_has_still_count(read):
    (night,), notes = read("Date,Name,Place\n3 Nov,Ana,1\n3 Nov,Ben,4\n3 Nov,Cy,")
    assert night.entrants == 4
    assert notes == (
        "No place, so left out: Cy (3 Nov).",
        "Some places have nobody's name, but count among the entrants: 3 Nov.",
    )


@pytest.mark.parametrize(
    ("labels", "days", "is_guess"),
    [
        (("11/3/2026", "11/17/2026"), [(11, 3), (11, 17)], False),
        (("03/11/2026", "10/11/2026"), [(11, 3), (11, 10)], True),
        (("11/03/26", "11/10/26"), [(11, 3), (11, 10)], True),
        (("Tue 3rd Nov 2026", '"November 10, 2026"'), [(11, 3), (11, 10)], False),
        (("46329", "46336"), [(11, 3), (11, 10)], False),
        (("03.11.2026", "2026-11-10 19:30"), [(11, 3), (11, 10)], True),
    ],
)
def test_dates(read, labels, days, is_guess):
    nights, notes = read("Date,Name,Place\n" + "\n".join(f"{label},Ana,1" for label in labels))
    assert [(night.day.month, night.day.day) for night in nights] == days
    assert bool(notes) == is_guess


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Player Name,Games,Points\nAna Reed,1,4\nBen Cole,1,7\n,,\nDate,07/03/2026,\nPrize Pot,60,",
            "has points, but no places",
        ),
        ("Rank,Name,Points\n1,Ana,40\n2,Ben,30", "league table"),
        ("Standings after week 5\nPos,Name,Played\n1,Ana,5\n2,Ben,4", "league table"),
        ("Pos,Player,P,W\n1,Ana,5,2\n2,Ben,5,1", "league table"),
        ("League 17/11/2026\nPos,Player,Points\n1,Ana,40\n2,Ben,30", "league table"),
        ("Date,Player,Points\n3 Nov,Ana,2\n3 Nov,Ben,1", "has points, but no places"),
        ("Game_Number,PlayerNo,BuyIn,Rebuy,CashOut,ROI,PlayerName\n1,1,£10,£0,£30,2,Ana", "has money, but no places"),
        (",,TOTALS,Round 1,Round 2\n1,Ana,5,3,2\n2,Ben,3,2,1\n3,Cy,1,1,0", "adds up"),
        (",,TOTALS,Round 1,Round 2\n1,Ana,50,15 points,35\n2,Ben,3,2,1", "Cell D2 .* points or money"),
        ("League points\nName,Week 1,Week 2\nAna,3,1\nBen,2,2\nCy,1,", 'holds "points"'),
        ("Points for each place\nName,Week 1,Week 2\nAna,3,1\nBen,2,2\nCy,1,", 'holds "points"'),
        ("Name,Week 1 pts,Week 2 pts\nAna,2,1\nBen,1,2", "has points, but no places"),
        ("Name,Week 1,Week 2\nAna,10,6\nBen,6,10\nCy,3,1", "do not run 1, 2, 3"),
        ("Name,Week 1,Week 2\nAna,5,3\nBen,3,5\nCy,2,1\nDi,1,2", "do not run 1, 2, 3"),
        ("Name,Week 1,Week 2\nAna,3,1\nBen,1,3\nCy,1,1\nDi,2,2", "do not run 1, 2, 3"),
        ("Name,W1,W2\nA,6,6\nB,5,4\nC,3,5\nD,4,2\nE,2,3\nF,1,1", "highest figures at the top"),
        ("Name,Week 1,Week 2\nAna,20,-10\nBen,-20,10", "points or money"),
        ("Date,Player,Result\n3 Nov,Ana,+40\n3 Nov,Ben,-40", "points or money"),
        ("Date,Player,Place\n3 Nov,Ana,100\n3 Nov,Ben,75", "Nobody .* is first"),
        ("Date,Player,Result\n3 Nov,Ana,10\n3 Nov,Ben,5\n3 Nov,Cy,1", "do not run 1, 2, 3"),
        ("Level,SB,BB\n1,25,50\n2,50,100", "No results"),
        ("Ana\nBen\nCy", "No results"),
        ("", "is empty"),
    ],
    ids=lambda text: text[:30],
)
def test_points_and_money_are_never_read_as_places(read, text, cause):
    with pytest.raises(Refusal, match=f'{cause}.* "Date", "Player" and "Place"'):
        read(text)


def test_a_grid_that_does_not_say_what_it_holds_is_flagged(read):
    assert "taken as finishing places" in read("Name,Week 1\nAna,1\nBen,2").notes[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Ana,1\n1,Ben,secnd", 'Cell C3 holds "secnd": write a place'),
        ("1,Ana,1\n1,Ben,2\n1,ana,3", "Cell C4 .* Ana already has a place"),
        ("1,A,1\n1,B,2\n1,C,2\n1,D,3\n1,E,5", "Cell C5 .* taken by the tie"),
        ("1,Ana,1\n1,Ben,2000", "from 1 to 1,000"),
    ],
)
def test_a_fault_names_its_cell(read, rows, message):
    with pytest.raises(Refusal, match=message):
        read(f"Week,Name,Place\n{rows}")


def test_a_workbook_with_standings_above_three_columns_a_night(workbook):
    rows = [
        ["Rank", "Player", "Points"],
        [1, "Ana", 15],
        [2, "Ben", 15],
        [],
        ["Date", date(2026, 11, 3), None, None, date(2026, 11, 10)],
        ["Prize pot", 60, None, None, 40],
        ["No of players", 4, None, None, 2],
        ["Player", *["Place", "Winnings", "Points"] * 2],
        ["Ana", 1, 42.5, 9, 2.0, None, 6],
        ["Ben", 2, 17.5, 6, 1, 40, 9],
        ["Cy", 3, None, 3],
    ]
    nights, notes = workbook(League=rows, Ana=[["Date", "Points"], [date(2026, 11, 3), 9]])
    assert brief(nights) == TWO
    assert [(night.day.day, night.entrants, night.finishes[0].won) for night in nights] == [
        (3, 4, 4_250),
        (10, 2, 4_000),
    ]
    assert notes[-1] == 'Not read: sheet "Ana".'


def test_a_workbook_with_a_sheet_for_each_night(workbook):
    head = ["Place", "Name", "Points"]
    nights, _ = workbook(
        Table=[head, [1, "Ana", 15], [2, "Ben", 15]],
        Week_2=[head, [1, "Ben", 9], [2, "Ana", 6]],
        Week_1=[head, [1, "Ana", 9], [2, "Ben", 6], [3, "Cy", 3]],
    )
    assert brief(nights) == TWO


def test_a_long_season_loses_no_night(read):
    weeks = range(1, 121)
    nights, _ = read("Name" + "".join(f",Week {n}" for n in weeks) + "\nAna" + ",1" * 120 + "\nBen" + ",2" * 120)
    assert [night.label for night in nights] == [f"Week {n}" for n in weeks]


@pytest.mark.parametrize(
    ("first", "later", "wanted"),
    [
        (ROWS, ROWS, TWO),
        (GRID, GRID.replace("Ana,1,2\nBen,2,1", "Ben,2,1\nAna,1,2"), TWO),
        # One more night, on which the same players finish in the same order.
        (ROWS, f"{ROWS}\n24/11/2026,Ben,1\n24/11/2026,Ana,2", [*TWO, TWO[1]]),
        (ROWS, "Date,Player,Place\n24/11/2026,Ben,1\n24/11/2026,Ana,2", [*TWO, TWO[1]]),
        (GRID, GRID.replace("Cy,3,-", "Cy,3,3"), [TWO[0], "Ben 1, Ana 2, Cy 3"]),
        (ROWS, ROWS.replace("Cy", "Cyd"), ["Ana 1, Ben 2, Cyd 3", TWO[1]]),
        (ROWS, ROWS.replace("17/11", "18/11"), TWO),
        (ROWS, ROWS.replace("03/11/2026", "3 Nov 2026").replace("17/11/2026", "2026-11-17"), TWO),
        (GRID, GRID.replace("Week ", "Wk"), TWO),
        (ROWS, ROWS.replace("/11/", "/12/"), TWO + TWO),
        # A night is typed in afresh, and a side game has a sheet of its own.
        (GRID, GRID.replace(",2\nBen,2,1\nCy,3,-", ",\nBen,2,\nCy,3,1"), [TWO[0], "Cy 1"]),
        (ROWS, "Date,Player,Place\n17/11/2026,Cy,1\n17/11/2026,Di,2", [*TWO, "Cy 1, Di 2"]),
        ("Place,Name\n1,Ana\n2,Ben", "Place,Name\n1,Ana\n2,Ben", ["Ana 1, Ben 2"]),
        ("Place,Name\n1,Ana\n2,Ben", "Place,Name\n1,Ben\n2,Ana", ["Ana 1, Ben 2", "Ben 1, Ana 2"]),
    ],
    ids=lambda text: str(text)[-25:],
)
def test_a_night_that_is_imported_again_counts_once(read, first, later, wanted):
    assert brief(merged(read(first).nights, read(later).nights)) == wanted


def test_a_night_is_known_though_its_date_turns_out_to_be_american(read):
    first = read("Date,Name,Place\n11/03/2026,Ana,1\n11/03/2026,Ben,2").nights
    later = read("Date,Name,Place\n11/03/2026,Ana,2\n11/03/2026,Ben,1\n11/17/2026,Ana,1").nights
    assert (first[0].day, later[0].day) == (date(2026, 3, 11), date(2026, 11, 3))
    assert recognised(first, later) == {0: 0}


CELLS = [
    "",
    "1",
    "2",
    "2nd",
    "0",
    "Ana",
    "Ben",
    "Name",
    "Place",
    "Date",
    "Week 1",
    "3/11/26",
    "Points",
    "Players",
    "£5",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6))
def test_any_sheet_gives_sound_nights_or_is_refused(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    try:
        nights = read_results(path).nights
    except Refusal:
        return
    for night in nights:
        assert len({each.name for each in night.finishes}) == len(night.finishes) <= night.entrants
        assert all(1 <= each.place <= night.entrants for each in night.finishes)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Result\n3/11/26,Ana,Winner\n3/11/26,Ben,Second\n3/11/26,Cy,Third\n17/11/26,Ben,First\n17/11/26,Ana,2",
        "Date,First,Second,Third\n03/11/2026,Ana,Ben,Cy\n17/11/2026,Ben,Ana,",
        "Week 1\n🥇 Ana - £40\n🥈 Ben $20\n🥉 Cy\nWeek 2\n1. Ben (10 pts)\n2. Ana 6 points",
        "Week 1,,,Week 2,\nPlace,Name,,Place,Name\n1,Ana,,1,Ben\n2,Ben,,2,Ana\n3,Cy,,,",
        "Name,46329,46343\nAna,1,2\nBen,2,1\nCy,3,",
        "Name    Week 1  Week 2\nAna     1       2\nBen     2       1\nCy      3       -",
        "Name,Week 1,Week 2,Week 3\nAna,1,cancelled,2\nBen,2,,1\nCy,3,,holiday",
        "Joueur;Manche 1;Manche 2\nAna;1er;2e\nBen;2e;1er\nCy;3e;abs",
        "Week,Place,Player,Finish\n1,Lion,Ana,1\n1,Lion,Ben,2\n1,Lion,Cy,3\n2,Bull,Ben,1\n2,Bull,Ana,2",
        "Timestamp,Name,Place\n3/11/26 22:40,Ana,1\n3/11/26 22:39,Ben,2\n3/11/26 21:10,Cy,3"
        "\n17/11/26 22:00,Ben,1\n17/11/26 21:58,Ana,2",
    ],
)
def test_places_in_words_beside_money_or_side_by_side(read, text):
    assert brief(read(text).nights) == TWO


def test_spaces_never_move_a_place_to_another_night(read):
    with pytest.raises(Refusal):
        read("Name    Week 1  Week 2\nAna     1       2\nBen     2       1\nCy              3")


def test_a_sheet_of_places_may_leave_out_most_winners(read):
    nights = read("Finishing places\nName,1,2,3\nAna,2,3,1\nBen,15,4,-").nights
    assert brief(nights) == ["Ana 2, Ben 15", "Ana 3, Ben 4", "Ana 1"]
