"""Blinds as people type or paste them, with titles, remarks and times around them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealerassist.club.structure import Break, Level
from dealerassist.formats.sheet import read_sheet
from dealerassist.poker.refusals import Refusal
from tests.formats.sheets import brief

THREE = "25/50:15 50/100:15 75/150:15"
PAUSED = "25/50:15 50/100:15 b10 75/150:15"
LISTS = [
    "Level 1: 25/50, 15 min\nLevel 2: 50/100, 15 min\nLevel 3: 75/150, 15 min",
    "25/50 15\n50/100 15\n75/150 15",
    "1. 25-50 (15 mins)\n2. 50-100 (15 mins)\n3. 75-150 (15 mins)",
    "1,25,50,15\n2,50,100,15\n3,75,150,15",
    "Level,Blinds,Minutes\n1,25/50,15\n2,50/100,15\n3,75/150,15",
    "Blinds,Minutes\n25/50,15\n50/100,15\n75/150,15",
    "Level  SB  BB  Mins\n1  25  50  15\n2  50  100  15\n3  75  150  15",
]


@pytest.mark.parametrize(
    "title",
    [
        "Blind Structure",
        "Blinds",
        "BLIND LEVELS\n============",
        "Blinds and times",
        "Blinds, Friday night",
        "Small Stakes Tuesday",
        "Big Blind Poker Club",
        "Small / Big",
        "£20 freezeout - 10,000 chips",
        "£10/£20 buy-in",
        "Poker night 5/10",
        "17/11",
        "Season 2025-26, week 3",
        "Starting blinds 25/50",
        "Doors 6:30, cards in the air at 7pm",
        "Hi all, here are the blinds for the 14th:",
        "2026",
        "3 hour turbo",
        "1 table",
        "6:30 Registration",
    ],
)
def test_a_title_is_no_level(read, title):
    assert {brief(read(f"{title}\n{each}")) for each in LISTS} == {THREE}


@pytest.mark.parametrize(
    "remark",
    [
        "then add 50 / 100 each level",
        "then add 100/200 each level",
        "100/200 more each level after that",
        "+100/200 per level thereafter",
        "Blinds then double every 15 min",
        "Blinds go up by 100/200 until we have a winner",
        "Rebuys 10/20",
        "Payouts: 50/30/20",
        "50/30/20 split for the top three",
        "Top 3 paid: 50%, 30%, 20%",
        "Cash game afterwards, 1/2",
        "Level 4 onwards: double",
        "Chips\n25/100/500",
        "Starting stack 5,000, add-on 2,500",
        "Finish by 11:30",
        "etc.",
        "then +50/100",
        "then up 100/200 each level",
        "Note: 10-15 min break at 9pm",
        "Game lasts about 3 hours",
        "Call Dave on 0770 900 123",
    ],
)
def test_a_closing_remark_is_named_and_is_no_level(read, remark):
    for each in LISTS:
        imported = read(f"{each}\n{remark}")
        assert brief(imported) == THREE, each
        assert remark[:4] in imported.notes[-1]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        # Ranges of minutes.
        ("0-15 min   25/50\n15-30 min  50/100\n30-45 min  75/150", THREE),
        ("0-15 25/50\n15-30 50/100\n30-45 75/150", THREE),
        ("0 - 15 mins: 25-50\n15 - 30 mins: 50-100\n30 - 45 mins: 75-150", THREE),
        ("0-15,25-50\n15-30,50-100\n30-45,75-150", THREE),
        ("0-15 25 50\n15-30 50 100\n30-45 75 150", THREE),
        ("25/50 (0–15 minutes)\n50/100 (15–30 minutes)\n75/150 (30+ minutes)", THREE),
        ("25/50 0-15\n50/100 15-30\n75/150 30-45", THREE),
        ("1-15 min 25/50\n16-30 min 50/100\n31-45 min 75/150", THREE),
        ("0-15 min 25/50\n16-30 min 50/100\n31-45 min 75/150", THREE),
        ("0-14 25/50\n15-29 50/100\n30-44 75/150", THREE),
        ("0 to 15 min 25/50\n15 to 30 min 50/100\n30 min+ 75/150", THREE),
        ("Minutes 0-15: 25/50\nMinutes 15-30: 50/100\nMinutes 30-45: 75/150", THREE),
        ("Level 1 (0-15 min): 25/50\nLevel 2 (15-30 min): 50/100\nLevel 3 (30-45 min): 75/150", THREE),
        ("0:00-0:15 25/50\n0:15-0:30 50/100\n0:30-0:45 75/150", THREE),
        ("00:00-15:00 25/50\n15:00-30:00 50/100\n30:00-45:00 75/150", THREE),
        ("Minutes,Blinds\n0-15,25/50\n15-30,50/100\n30-45,75/150", THREE),
        ("Time,SB,BB\n0-15 min,25,50\n15-30 min,50,100\n30-40 min,Break,\n40-55 min,75,150", PAUSED),
        ("When,SB,BB\n0-15,25,50\n15-30,50,100\n30-45,75,150", THREE),
        ("0-15 25/50\n15-30 50/100\n30-40 Break\n40-55 75/150", PAUSED),
        ("0-15 25-50\n15-30 50-100\n30-40 Pizza\n40-55 75-150", PAUSED),
        ("0-15 min 25/50\n15-30 min 50/100\n40-55 min 75/150", PAUSED),
        ("From,To,SB,BB\n0,15,25,50\n15,30,50,100\n30,45,75,150", THREE),
        ("0-1 hr 25/50\n1-2 hr 50/100", "25/50:60 50/100:60"),
        # Running totals.
        ("0 min 25/50\n15 min 50/100\n30 min 75/150", THREE),
        ("0,25/50\n15,50/100\n30,Break\n40,75/150", PAUSED),
        ("Start: 25/50\nAfter 15 min: 50/100\nAfter 30 min: 75/150", THREE),
        ("Minutes,SB,BB\n15,25,50\n30,50,100\n40,Break,\n55,75,150", PAUSED),
        # Starting times.
        ("7:00 25/50\n7:15 50/100\n7:30 75/150", THREE),
        ("7pm - 25/50\n7.15pm - 50/100\n7.30pm - break\n7.40pm - 75/150", PAUSED),
        ("19.00 25/50\n19.15 50/100\n19.30 75/150", THREE),
        ("19h00 25/50\n19h15 50/100\n19h30 75/150", THREE),
        ("25/50 at 11:45 PM\n50/100 at 12:00 AM\n75/150 at 12:15 AM", THREE),
        ("25/50 7:00\n50/100 7:15\n75/150 7:30", THREE),
        ("Level 1 7:00 25/50\nLevel 2 7:15 50/100\nColour up 7:30\nLevel 3 7:40 75/150", PAUSED),
        ("1,19:00,25,50\n2,19:15,50,100\n,19:30,Break,\n3,19:40,75,150", PAUSED),
        ("19:00:00;25;50\n19:15:00;50;100\n19:30:00;75;150", THREE),
        ("7:00 7:15 25/50\n7:15 7:30 50/100\n7:30 7:45 75/150", THREE),
        ("7:00 25/50 15:00\n7:15 50/100 15:00\n7:30 75/150 15:00", THREE),
        ("7:00 25/50\n7:15 50/100\n10 min break\n7:40 75/150", PAUSED),
        ("7:00 25/50\n7:15 50/100\nBreak\n7:40 75/150", PAUSED),
        ("7:00 25/50\n7:15 50/100\n7:30 Colour up\n7:30 75/150", THREE),
        ("7:00 25/50\n7:15 50/100\n7:20 Rebuys end\n7:30 75/150\n7:45 Finish", THREE),
        ("7:00 25/50\n7:15 50/100, then a 10 min break\n7:40 75/150", PAUSED),
        ("Level,Start,Blinds\n1,7:00,25/50\n2,7:15,50/100\nKai,7:30,\n3,7:40,75/150", PAUSED),
        ("Time,Blinds\n7:00,25/50\n7:15,50/100\n10 min,Break\n7:40,75/150", PAUSED),
        (",SB,BB\n7:00 PM,25,50\n7:15 PM,50,100\n7:30 PM,75,150", THREE),
        ("Level,,Blinds\n1,19:00,25/50\n2,19:15,50/100\n,19:30,Break\n3,19:40,75/150", PAUSED),
        ("Level,Blinds,\n1,25/50,7.00pm\n2,50/100,7.15pm\n3,75/150,7.30pm", THREE),
        ("Blinds,Kick-off\n25/50,19.00\n50/100,19.15\n75/150,19.30", THREE),
        ("1900 25/50\n1915 50/100\n1930 75/150", THREE),
        (",SB,BB\n1/3/2026 19:00,25,50\n1/3/2026 19:15,50,100\n1/3/2026 19:30,75,150", THREE),
        # Commas within numbers and between them.
        ("Level 1, 400/800, 20 min.\nColor Up, 10 min.\nLevel 2, 600/1,200, 20 min.", "400/800:20 b10 600/1200:20"),
        ("400/800 20 min\nChip race (5 min)\n600/1,200 20 min", "400/800:20 b5 600/1200:20"),
        ("400/800, 20\nColour up, 10\n600/1,200, 20", "400/800:20 b10 600/1200:20"),
        ("400/800 - 20 min\nColor up the 25s - 10 min\n600/1,200 - 20 min", "400/800:20 b10 600/1200:20"),
        ("400/800\nRemove green chips, 5 min\n600/1,200", "400/800:20 b5 600/1200:20"),
        ("Level, Blinds, Time\n1, 400/800, 20\nColor up, , 10\n2, 600/1,200, 20", "400/800:20 b10 600/1200:20"),
        ("400/800\nGreen chips off, 10 min\n600/1,200", "400/800:20 b10 600/1200:20"),
        ("400/800\nRace off 25 & 100 chips, 10 min\n600/1,200", "400/800:20 b10 600/1200:20"),
        ("1,500/1000,20\n2,600/1,200,15\n3,1,500/3,000,15", "500/1000:20 600/1200:15 1500/3000:15"),
        ("1,000/2,000\n2,000/4,000\n3,000/6,000", "1000/2000:20 2000/4000:20 3000/6000:20"),
        ("1,200/2,400\n2,500/5,000", "1200/2400:20 2500/5000:20"),
        ("1,100,200,200,20\n2,200,400,400,20\n3,300,600,600,20", "100/200/200:20 200/400/400:20 300/600/600:20"),
        ("1000/2000\n2000/4000", "1000/2000:20 2000/4000:20"),
        ("0,25/0,50\n0,50/1\n1,5k/3k", "0.25/0.5:20 0.5/1:20 1500/3000:20"),
        ("25/50, 50/100, 75/150\n15 minute levels", THREE),
        # Figures with no heading.
        ("15,15,30\n15,25,50\n15,50,100", "15/30:15 25/50:15 50/100:15"),
        ("100/200 (25)\n200/400 (50)\n400/800 (100)", "100/200/25:20 200/400/50:20 400/800/100:20"),
        ("Level SB BB Ante Mins\n1  25  50      15\n2  50  100  10  15", "25/50:15 50/100/10:15"),
        ("25/50 - 15\n50/100 - 15\n75/150", THREE),
        ("1 - 15 min - 25/50\n2 - 15 min - 50/100\n3 - 15 min - 75/150", THREE),
        ("1-2\n2-4\n3-6", "1/2:20 2/4:20 3/6:20"),
        ("25/50\n50-100\n100/200 + BB ante", "25/50:20 50/100:20 100/200/200:20"),
        ("Level,SB,BB,\n1,25,50,15\n2,50,100,15\n3,75,150,15", THREE),
        # Words beside the levels.
        ("Level 1\nBlinds: 25/50\nDuration: 15 min\nLevel 2\n50/100\nBreak\nLevel 3\n75/150", PAUSED),
        ("25/50 (rebuys 10/20)\n50/100 last rebuys\nFinal table: 75/150\nLevels last 15 minutes", THREE),
        ("Hold'em 25/50 15 min\nOmaha 50/100 15 min\nHold'em 75/150 15 min", THREE),
        ("25/50 15m\n50/100 15m\nBreak 10-15 min\nAfter the break: 75/150 15m", PAUSED),
        ("25/50 15 min\n50/100 15 min (break after)\n75/150 15 min", PAUSED),
        ("25/50\n50/100\n75/150\nLevels 1-2: 30 min, level 3 on: 15 min", "25/50:30 50/100:30 75/150:15"),
        ("🃏 *Tonight* 🃏\n• 25/50 ⏱ 15min\n• 50/100 ⏱ 15min\n☕ Break 10\n• 75/150 ⏱ 15min", PAUSED),
        ("Level,1,2,3\nBlinds,25/50,50/100,75/150\nMinutes,15,15,15", THREE),
    ],
    ids=lambda text: text[:30],
)
def test_a_list_is_read_as_its_writer_meant(read, text, wanted):
    assert brief(read(text)) == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7:00 25/50\n7:20 50/100\n7:10 75/150", "Row 3 .* after the one before"),
        ("Start,SB,BB\n7:00,25,50\n7:20,50,100\n2:40,75,150", "Cell A4 .* after the one before"),
        ("15-20 min 25/50\n15-20 min 50/100", "Row 2 .* starts before"),
        ("0-15\n15-30\n30-45", "Row 1 .* range of minutes"),
        ("0-15 min\n15-30 min\n30-45 min", "No blinds"),
        ("25/50\n100/50\n100/200", "Row 2 .* small blind cannot be 100"),
        ("25/50\n100/200\n15/30\n200/400", "Row 3 .* falls"),
        ("Level 1: 25/50\nLevel 2: 100\nLevel 3: 100/200", "Row 2"),
        ("1,25,50,15\n2,50,,15\n3,100,200,15\n4,200,400,15", "Row 2"),
        ("25/50 5 15 5000\n50/100 10 15 5000", "need headings"),
        ("Name,Games,Points\nAna,2,4\nBen,3,6", "No blinds"),
        ("Dear all,\nThe game is on 5/10 at 7pm.\nBring 10-20 pounds.", "No blinds"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_makes_no_sense_is_refused(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


SMALLS = (5, 10, 15, 25, 50, 75, 100, 150, 200, 300, 400, 600, 800, 1_000, 1_500, 2_000, 3_000, 5_000, 10_000)


@settings(max_examples=150)
@given(
    first=st.integers(0, 12),
    count=st.integers(3, 7),
    minutes=st.sampled_from([10, 12, 15, 20, 30]),
    label=st.sampled_from(["", "Level {}: ", "{}. ", "{} ", "{},", "L{} - ", "{}\t", "Round {}, "]),
    figure=st.sampled_from(["{}", "{:,}"]),
    between=st.sampled_from(["/", " / ", "-", " - ", "\t"]),
    gap=st.sampled_from([" ", ", ", "   ", "\t", " - ", ";"]),
    timing=st.sampled_from(["{length} min", "({length} mins)", "{start}-{end} min", "{clock}", "{clock}pm"]),
    is_time_first=st.booleans(),
    pause=st.sampled_from(["", "Break", "Colour up"]),
)
def test_a_list_in_any_style_reads_back(
    tmp_path_factory, first, count, minutes, label, figure, between, gap, timing, is_time_first, pause
):
    periods = [Level(100 * small, 200 * small, 0, minutes) for small in SMALLS[first : first + count]]
    periods[2:2] = [Break(5)] if pause else []
    lines, start, number = [], 0, 0
    for period in periods:
        clock = f"{7 + start // 60}:{start % 60:02}"
        when = timing.format(length=period.minutes, start=start, end=start + period.minutes, clock=clock)
        is_level, start = isinstance(period, Level), start + period.minutes
        number += is_level
        what = between.join(figure.format(each // 100) for each in (period.small, period.big)) if is_level else pause
        lines.append(label.format(number) * is_level + gap.join((when, what) if is_time_first else (what, when)))
    path = tmp_path_factory.getbasetemp() / "list.txt"
    path.write_text("\n".join(lines))
    assert read_sheet(path).structure.periods == tuple(periods), "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("20 minute levels\n25/50\nBreak 10 mins\n15 minute levels\n50/100", "25/50:20 b10 50/100:15"),
        ("Level,SB,BB\n30 minute levels,,\n1,25,50\n15 minute levels from here,,\n2,50,100", "25/50:30 50/100:15"),
        ("Level,SB,BB,Length\n1,25,50,½ hour\n2,50,100,1½ hours\n3,75,150,25 mn", "25/50:30 50/100:90 75/150:25"),
        ("Blinds go up every half hour\n25/50\n50/100", "25/50:30 50/100:30"),
        ("Blinds go up every fifteen minutes\n25/50\n50/100\n75/150", THREE),
        ("1st level 25 & 50 15 mins\n2nd level 50-100 15 mins\n3rd level 75/150 15 mins", THREE),
        ("12:45-1:00 25/50\n1:00-1:15 50/100\n1:15-1:25 Colour up\n1:25-1:40 75/150", PAUSED),
        ("25:50 15 min\n50:100 15 min\n75:150 15 min", THREE),
        ("1:00 - 25/50\n1:15 - 50/100\n1:30 - 75/150", THREE),
        ("Level,SB,BB,Min,,Level,SB,BB,Min\n1,25,50,15,,3,75,150,15\n2,50,100,15,,,,,", THREE),
    ],
)
def test_lengths_in_words_afternoon_times_and_a_second_column_of_levels(read, text, wanted):
    assert brief(read(text)) == wanted
