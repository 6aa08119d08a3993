"""Blind sheets as clubs really write them."""

import datetime

import openpyxl
import pytest

from dealerassist.formats.sheet import read_sheet
from dealerassist.poker.refusals import Refusal
from tests.formats.sheets import brief

HEAD = "Level,SB,BB,Minutes\n"
TWO = "25/50:20 50/100:20"
BROKEN = "25/50:20 b15 50/100:20"
ANTES = "25/50:20 50/100/100:20"


@pytest.mark.parametrize(
    "heading",
    [
        "Ante (optional)",
        "B.B. Ante",
        "Ante (paid by BB)",
        "Big Blind Ante",
        "BBA",
        "Antes*",
        "Ante per player",
        "BB-Ante",
    ],
)
def test_an_ante_under_any_heading(read, heading):
    assert (
        brief(read(f"Level,Small Blind,Big Blind,{heading},Time (mm:ss)\n1,25,50,-,20:00\n2,50,100,100,20:00")) == ANTES
    )


@pytest.mark.parametrize(
    "row",
    [
        "Half time - 15 mins,,,",
        "Break,,,15",
        ",BREAK (15'),,",
        "2,Break,Break,15",
        "Break,0,0,15",
        "Break,25,50,15",
        "Break 1,-,-,15 min",
        "1st break,,,15",
        "Pizza,,,15",
        "Colour up - 15 minutes,,,",
        "*** 15 MINUTE BREAK - end of rebuys ***,,,",
        "End of rebuys / 15 min break,,,",
        "Break - remove the green 25s,,,15",
        "Break after level 1 (15 min),,,",
        "Break,15,,",
        "Break: 15,,,",
        "2,0,0,15",
        "Перерыв,,,15",
        '"Break, 15 minutes, last chance to rebuy before level 2",,,',
    ],
)
def test_a_break_by_any_name(read, row):
    assert brief(read(f"{HEAD}1,25,50,20\n{row}\n2,50,100,20")) == BROKEN


@pytest.mark.parametrize(
    "row",
    [
        "No rebuys after the break,,,",
        "Rebuys end at the first break,,,",
        "Add-on during the 15 min break,,,",
        "Late registration closes 60 mins after the start,,,",
        "Colour up,,,",
        "Breaks are at the organiser's discretion,,,",
        "Green,25,50,",
        "Top 3 paid,,,",
    ],
)
def test_a_remark_is_named_and_is_no_break(read, row):
    imported = read(f"{HEAD}1,25,50,20\n{row}\n2,50,100,20")
    assert brief(imported) == TWO
    assert f'row 3 "{row[:5]}' in imported.notes[-1]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Blinds\n500/1k\n1/2k\n1.5/3k\n2/4/4k\n5k/10k/1k",
            "500/1000:20 1000/2000:20 1500/3000:20 2000/4000/4000:20 5000/10000/1000:20",
        ),
        ("500k/1m\n1/2m", "500000/1000000:20 1000000/2000000:20"),
        ("Round,Blinds (small/large),Ante\n1,25/50,-\n2,50/100,100", ANTES),
        ("1,25,50,-\n2,50,100,–\n3,100,200,25", f"{TWO} 100/200/25:20"),
        ("SB,BB,Ante\n25,50,no\n50,100,BB", ANTES),
        ("SB,BB,Ante,BB ante\n25,50,,\n50,100,,100 (BB)", ANTES),
        ("5/10/2026\n25/50\n50/100", TWO),
        ("Tuesday 5/10\n25/50\n50/100", TWO),
        ("Level,Blinds,How long?\n1,50p/£1,15\n2,£1/£2,15", "0.5/1:15 1/2:15"),
        ("L1 25-50\nL2 50-100 a100", ANTES),
        ("SB,BB\n25,50\n50*,100*", TWO),
        ("Level,SB,BB\n1,25,50\nLevel,SB,BB,Ante\n2,50,100,100", ANTES),
        ("2025/2026\n25/50\n50/100", TWO),
        ("5/10/26\n25/50\n50/100", TWO),
        ("10/12/24\n25/50\n50/100", TWO),
        ("Level 1 25/50\nLevel 2 50/100", TWO),
        ("1: 25 / 50\n2: 50 / 100", TWO),
        ("1. 25-50\n2. 50-100", TWO),
        ("1 - 25/50\n2 - 50/100", TWO),
        ("- 25/50\n- 50/100", TWO),
        ("1 25/50\n2 50/100\n3 100/200\n4 1 000/2 000", f"{TWO} 100/200:20 1000/2000:20"),
        (
            "Level 1: 500/1,000, 15 min\nBreak, 5 min\nLevel 2: 1,000/2,000, ante 200, 12 min",
            "500/1000:15 b5 1000/2000/200:12",
        ),
        (
            "Level 1 - Blinds 25/50 - 15 minutes\nLevel 2 - Blinds 50/100 (100 BB ante) - 15 minutes",
            "25/50:15 50/100/100:15",
        ),
        ("SB 25 BB 50\nSB 50 BB 100 Ante 100", ANTES),
        ("15 min: 25/50\n10 min: 50/100", "25/50:15 50/100:10"),
        ("25/50 (20 min), then a 15 min break\n50/100 (20 min)", BROKEN),
        ("1 25 50 15\n2 50 100 15", "25/50:15 50/100:15"),
        ("25/50 15\n50/100 15", "25/50:15 50/100:15"),
        (
            "Level  Small Blind  Big Blind  Mins\n1      25           50         15\n2      50   100   15",
            "25/50:15 50/100:15",
        ),
        ("Level SB BB Ante Minutes\n1 25 50 0 20\n2 50 100 100 20", ANTES),
        ("| Level | SB | BB |\n|---|---|---|\n| 1 | 25 | 50 |\n| 2 | 50 | 100 |", TWO),
        ("Level,Blinds,,Ante\n,Small,Big,\n1,25,50,\n2,50,100,100", ANTES),
        ("Level,Blinds,,,Ante\n1,25,/,50,\n2,50,/,100,100", ANTES),
        ("Level,1,2\nSmall blind,25,50\nBig blind,50,100\nAnte,0,100", ANTES),
        ("Niveau;Petite blinde;Grosse blinde;Durée\n1;25;50;20\nPause;;;15\n2;50;100;20", BROKEN),
        ("SB;BB\n0,25;0,50\n0,50;1", "0.25/0.5:20 0.5/1:20"),
        ("Minutes,SB,BB,Is break\n20,25,50,no\n15,25,50,yes\n20,50,100,no", BROKEN),
        ("Minutes,SB,BB,Break\n20,25,50,0\n15,0,0,1\n20,50,100,0", BROKEN),
        ("Minutes,SB,BB,Break\n20,25,50,FALSE\n15,25,50,TRUE\n20,50,100,FALSE", BROKEN),
        ("Type,SB,BB,Minutes\nRound,25,50,20\nBreak,50,100,15\nRound,50,100,20", BROKEN),
        ("SB,BB,Break after?\n25,50,yes\n50,100,no", "25/50:20 b10 50/100:20"),
        ("SB,BB,Break (mins)\n25,50,15\n50,100,", BROKEN),
        ("SB,BB,Notes\n25,50,15 min break - add-ons\n50,100,", BROKEN),
        ("SB,BB,Notes\n25,50,No break\n50,100,Last before the break\n100,200,", f"{TWO} 100/200:20"),
        ("SB,BB,Notes\n25,50,then a break\nBreak (15 min),,\n50,100,", BROKEN),
        ("15 min break every 2 levels\n25/50\n50/100\n100/200", f"{TWO} b15 100/200:20"),
        ("25/50\n50/100\n100/200\nBreaks: 15 minutes after levels 1 and 2", f"{BROKEN} b15 100/200:20"),
        ("25/50\n50/100\nAll levels are 12 minutes", "25/50:12 50/100:12"),
        ("Level length,15\nSB,BB\n25,50\n50,100", "25/50:15 50/100:15"),
        ("Time,Blinds\n7:00-7:30,25/50\n7:30 - 7:45,Break\n7:45pm to 8:05pm,50/100", "25/50:30 b15 50/100:20"),
        ("7:00-7:30,25/50\n7:30-7:45,Break\n7:45-8:05,50/100", "25/50:30 b15 50/100:20"),
        ("7:00-7:30 25/50\n7:30-7:45 Break\n7:45-8:05 50/100", "25/50:30 b15 50/100:20"),
        ("Start,End,SB,BB\n23:30,23:55,25,50\n23:55,00:10,50,100", "25/50:25 50/100:15"),
        ("Time,SB,BB\n7pm,25,50\n7.30pm,50,100", "25/50:30 50/100:30"),
        ("Elapsed,SB,BB\n0:20,25,50\n0:35,Break,\n0:55,50,100", BROKEN),
        ("Time,SB,BB\n0,25,50\n20,Break,\n35,50,100", BROKEN),
        ("Time,SB,BB\n10:00,25,50\n12:00,50,100", "25/50:10 50/100:12"),
        ("Time,SB,BB\n10,25,50\n15,50,100", "25/50:10 50/100:15"),
        ("SB,BB,Duration (seconds)\n25,50,1200\n50,100,1200", TWO),
        ("SB,BB,Length (hours)\n25,50,0.5\n50,100,1", "25/50:30 50/100:60"),
        ("SB,BB,Time (mm:ss)\n25,50,2:00\n50,100,2:00", "25/50:2 50/100:2"),
        ('SB,BB,Ante,Minutes\n25,50,5,15\n50,100,"""",same', "25/50/5:15 50/100/5:15"),
        (f"{HEAD}1,25,50,20\n2,50,100,20\n3,,,20\n4,,,20", TWO),
        (f"{HEAD}1,25,50,20\n{HEAD}2,50,100,20", TWO),
        (f"{HEAD}1,25,50,20\n2,50,100,20\n\nChip,Value,Each\nGreen,500,1000", TWO),
        (f"{HEAD}1,25,50,20\n2,50,100,20\nPayouts\n1,100,200\n2,50,100", TWO),
        ("SB,BB\n25,50\n50,100\n\nDenomination,How many\n100,200\n500,1000", TWO),
        (f"{HEAD}1,25,50,20\nChips\nGreen,25,50\n2,50,100,20", TWO),
        ("Chip,Value,Each\nWhite,5,10\n\nLevel,SB,BB\n1,25,50\n2,50,100", TWO),
        ("SB,BB,,Settings,\n25,50,,Break,15 min\n50,100,,Stack,5000", TWO),
    ],
    ids=lambda text: text[:30],
)
def test_a_sheet_is_read_as_its_writer_meant(read, text, wanted):
    assert brief(read(text)) == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEAD}One,25,50,15\nTwo,50,,15\nThree,100,200,15", "Cell C3 is empty"),
        (f"{HEAD}One,25,50,15\nTwo,,,15\nThree,100,200,15", "Cell B3 is empty"),
        (f"{HEAD}1,25,50,15\n2,,100,15\n3,100,200,15", "Cell B3 is empty"),
        (f"{HEAD}1,25,50,15\n2,5,1000,15", "small blind cannot be 5"),
        ("SB,BB,Minutes\n25,50,15\n,,15\n100,200,15", "Cell A3 is empty"),
        ("SB,BB,Notes\n25,50,\n50,,then a break\n100,200,", "Cell B3 is empty"),
        ("Level 1 25/50\nLevel 2 50/1OO\nLevel 3 100/200", "50/1OO"),
        ("Level 1 25/5O\nLevel 2 50/100\nLevel 3 100/200", "25/5O"),
        ("25/50\n50/\n100/200", "Row 2"),
        ("Level,Blinds\n1,10-May\n2,25/50", "Cell B2"),
        ("SB,BB,Minutes\n25,50,20\nSB,BB,Ante,Minutes\n50,100,10,20", "one set of headings"),
        ("Level,Big blind\n1,50\n2,100", "both"),
        ("SB,BB,Ante,BB ante\n25,50,5,50", "two columns of antes"),
        ("SB (000s),BB (000s)\n1,2\n2,4", "in full"),
        ("SB,BB,Ante\n25,50,yes", "Cell C2"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_cannot_be_known_is_refused(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_a_column_that_is_not_understood_is_named(read):
    assert read("Level,SB,BB,Forced,Minutes\n1,25,50,5,20").notes == ('Not used: column D "Forced".',)


def test_columns_that_are_known_only_by_their_figures_are_named(read):
    assert read("Малый,Большой,Минуты\n25,50,15\n50,100,15").notes == (
        "The figures with no heading are taken as minutes.",
    )


def test_who_pays_the_ante_is_taken_from_its_heading(read):
    assert read("SB,BB,Ante (paid by BB)\n100,200,25").structure.big_blind_ante
    assert not read("SB,BB,Ante per player\n100,200,100").structure.big_blind_ante


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in (
        [datetime.date(2026, 10, 5)],
        ["Level", "SB", "BB", "Ante", "Minutes"],
        [1, 25, 50, 5, 15],
        [2, 30, 60, 5, 15],
        [3, 50, 100, 10, 12],
        [4, 100, 200, 20],
    ):
        sheet.append(row)
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True
    sheet.merge_cells("E5:E6")
    book.copy_worksheet(sheet).title = "Turbo"
    book.save(tmp_path / "blinds.xlsx")
    imported = read_sheet(tmp_path / "blinds.xlsx")
    assert brief(imported) == "25/50:15 50/100:12 100/200:12"
    assert imported.notes == ("Hidden, so left out: row 4, column D.", 'Not read: sheet "Turbo".')
