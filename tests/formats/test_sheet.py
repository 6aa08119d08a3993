import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.club.structure import Break, Level
from dealerassist.formats import notation
from dealerassist.formats.sheet import read_sheet
from dealerassist.poker.refusals import Refusal

WANTED = (Level(2_500, 5_000, 0, 20), Level(10_000, 20_000, 0, 20), Break(15), Level(100_000, 200_000, 200_000, 30))

SHEETS = {
    "clean": "Level,Small blind,Big blind,Ante,Minutes\n1,25,50,0,20\n2,100,200,0,20\nBreak,,,,15\n3,1000,2000,2000,30",
    "semicolons": "SB;BB;Ante;Dauer\r\n25;50;-;20\r\n100;200;-;20\r\nPause;;;15\r\n1.000;2.000;2.000;30\r\n",
    "titles": "Friday, 7 pm\nBlinds\n\n,Rd,Big,Small,BB ante,Length\n,1,50,25,,20 min\n,2,200,100,,\n"
    ",,15 minute BREAK\n,3,2k,1K,2k,0:30\n\nRebuys end at the break\nTotal,,2250,1125,2000,85",
    "one cell": 'Blinds\tTime\n25/50\t20:00\n100 - 200\t20:00\nBreak\t15:00\n"1,000/2,000 (2k ante)"\t30:00',
    "merged heading": "Level,Blinds,,Ante,Mins\n1,25,50,,20\n2,100,200,,20\nColour up,,,,15\n3,1k,2k,2k,30",
    "no headings": "1,25,50,0,20\n2,100,200,0,20\nBreak,15\n3,1000,2000,2000,30",
    "declared": "sep=|\nBlinds|Minutes|Notes\n25/50|20|\n100/200|20|15 min break after\n1 000/2 000/2 000|30|",
    "start times": "Time,Blinds\n7:00 pm,25/50\n7:20 pm,100/200\n7:40 pm,Break\n7:55 pm,1k/2k/2k\n8:25 pm,Finish",
}


def write(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "blinds.csv"
    path.write_bytes(text.encode(encoding))
    return path


def workbook(tmp_path, *rows):
    book = openpyxl.Workbook()
    book.active.append(["Buy-in", 20])
    sheet = book.create_sheet("Blinds")
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "blinds.xlsx")
    return tmp_path / "blinds.xlsx"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_as_people_save_it(tmp_path, kind, encoding):
    periods = read_sheet(write(tmp_path, SHEETS[kind], encoding)).structure.periods
    # Starting times leave the last level as long as the one before, which does no harm: it never ends.
    assert periods == ((*WANTED[:3], Level(100_000, 200_000, 200_000, 20)) if kind == "start times" else WANTED)


def test_a_workbook_with_the_blinds_on_its_second_sheet(tmp_path):
    path = workbook(
        tmp_path,
        ["Club championship"],
        ["Small", "Big", "Ante", "Duration"],
        [25, 50.0, None, datetime.time(0, 20)],
        ["100", 200, 0, datetime.time(20, 0)],
        ["Break", None, None, datetime.timedelta(minutes=15)],
        ["1k", 2e3, 2000, datetime.timedelta(hours=30)],
    )
    assert read_sheet(path).structure.periods == WANTED


def test_what_is_assumed_is_said(tmp_path):
    structure, notes = read_sheet(write(tmp_path, "12-minute levels\n500/1,000/100\nBreak\n1,000/2,000/200"))
    assert structure.periods == (Level(50_000, 100_000, 10_000, 12), Break(10), Level(100_000, 200_000, 20_000, 12))
    assert not structure.big_blind_ante
    assert notes == (
        "A level with no length is given 12 minutes.",
        "A break with no length is given 10 minutes.",
        "Every player pays the ante.",
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,25,50,20\n2,1OO,200,20", 'Cell B3 holds "1OO"'),
        ("1,25,50,20\n2,100,,20", "Cell C3 is empty"),
        ("1,25,50,20\nLevel 2,,,20\n3,100,200,20", "Cell B3 is empty"),
        ("1,25,50,soon", 'Cell D2 holds "soon"'),
        ("1,25,50,0", "Cell D2 .* from 1 to 600"),
        ("1,50,25,20", "Cell B2 .* small blind cannot be 50"),
        ("1,100,200,20\n\n2,15,30,20", "Cell C4 .* falls from 200 to 30"),
        ("1,-25,50,20", "Cell B2"),
        ("", "no blinds under them"),
        ("1,25,50,20\n" * 201, "at most 200"),
        ("1,25,50,20\n" * 3_000, "over 400 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_cell(tmp_path, rows, message):
    with pytest.raises(Refusal, match=message):
        read_sheet(write(tmp_path, f"Level,SB,BB,Minutes\n{rows}"))


@pytest.mark.parametrize(("value", "message"), [(datetime.date(2026, 10, 5), "A2 .* date"), ("=B2*2", "A2 .* formula")])
def test_what_a_spreadsheet_did_to_a_cell_is_explained(tmp_path, value, message):
    with pytest.raises(Refusal, match=message):
        read_sheet(workbook(tmp_path, ["Blinds", "Minutes"], [value, 20]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot open"),
        (b"PK\x03\x04junk", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (b"", "No blinds"),
        (b"\x89PNG\r\n\x1a\n\x01\x02", "not a spreadsheet or a list"),
        (b"<!DOCTYPE html><td>25/50</td>", "not a spreadsheet or a list"),
        (b'{"levels": [[25, 50]]}', "not a spreadsheet or a list"),
        (b"{\\rtf1 25/50}", "not a spreadsheet or a list"),
        pytest.param(b"a" * 200_000, "not a spreadsheet: its lines are too long", id="one endless line"),
    ],
)
def test_a_file_that_is_no_sheet(tmp_path, content, message):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(Refusal, match=message):
        read_sheet(tmp_path / "file")


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        *[(text, 150_000) for text in ("1,500", "1.500", "1 500", "1'500", "1,5k", "1.500k", "T1500", "1.500,00 €")],
        *[(text, 50) for text in ("0.50", "0,5", "$.50", "0.500")],
        *[(text, None) for text in ("1,50,0", "0.001", "1e99", "k", "")],
    ],
)
def test_amounts(text, hundredths):
    assert notation.amount(text) == hundredths


@given(
    st.lists(
        st.lists(
            st.sampled_from(
                ["", "25", "50", "1k", "25/50", "Break", "Blinds", "SB", "BB", "Time", "0:20", "x", "0", "999 min"]
            ),
            max_size=5,
        ),
        max_size=6,
    )
)
def test_any_sheet_loads_or_is_refused(tmp_path_factory, rows):
    path = write(tmp_path_factory.getbasetemp(), "\n".join(map(",".join, rows)))
    try:
        levels = read_sheet(path).structure.levels
    except Refusal:
        return
    assert all(0 <= level.small <= level.big for level in levels)
