"""What is shared after a night. To look at the pictures: SCREENSHOTS=DIR pytest tests/view/test_share.py"""

import os
from datetime import date
from pathlib import Path

import pytest
from PIL import features

from dealerassist.club.members import Club, Member, Season
from dealerassist.club.results import Finisher, Night
from dealerassist.club.season import League
from dealerassist.formats.export import latest_results
from dealerassist.ui.lettering import render, set_text
from dealerassist.ui.results_picture import draw
from dealerassist.ui.theme import Weight
from dealerassist.view.share import results, top_of_table

USUAL = ["Ana", "Ben", "Chloe", "Dev", "Ella", "Finn", "Grace", "Hemi"]
USUAL += ["Isla", "Jo", "Kiri", "Liam", "Mei", "Noah", "Olive", "Priya"]
ODD = [
    "Maximiliana Featherstonehaugh-Cholmondeley III",
    "王小明",
    "محمد علي",
    "[b]Jo[/b]",
    "<i>Al</i> &amp;",
    "",
    "Дмитрий",
    "प्रिया शर्मा",
    "W" * 40,
    "Tāne",
    "สมชาย",
    "Christopher Brown",
]


def night(names, evening, places=None, day=None):
    finishes = tuple(map(Finisher, names, places or range(1, len(names) + 1)))
    return Night(f"Week {day or evening}", len(names), finishes, date(2026, 11, day or evening), evening)


def guest(name):
    return {name.casefold(): Member(name, name, is_guest=True)}


def test_the_text_has_the_places_ties_guests_and_each_rise_or_fall():
    club = Club(guest("Gus"), name="The Crown", seasons=(Season("Winter"),))
    last = night(["Cy", "Gus", "Ana", "", "Di", "Ben"], 2, [1, 2, 3, 3, 5, 6])
    assert latest_results(League(club, [night(["Ana", "Ben", "Cy"], 1), last])).text.splitlines() == [
        *("The Crown", "Week 2 · 6 players", ""),
        *("1st Cy (6 pts)", "2nd Gus (guest)", "=3rd Ana (3.5 pts)", "=3rd Unnamed player"),
        *("5th Di (2 pts)", "6th Ben (1 pt)"),
        *("", "Winter", "After 2 nights"),
        *("1. Cy: 7 ▲ 2", "2. Ana: 6.5 ▼ 1", "3. Ben: 3 ▼ 1", "4. Di: 2 New"),
    ]


def test_an_earlier_night_has_the_table_as_it_then_stood_whatever_the_sheet_has_added():
    sheet = night(["Ben", "Ana"], 0, day=1), night(["Cy", "Ben", "Ana"], 0, day=20)
    ours = night(["Ana", "Cy", "Ben"], 1, day=10)
    table = results(League(Club(seasons=(Season(sheet_nights=sheet),)), [ours]), ours).table
    assert table.rows == (("1", "Ana", "▲ 1", "4"), ("2", "Ben", "▼ 1", "3"), ("3", "Cy", "New", "2"))


def test_a_new_season_with_no_night_yet_shares_the_last_one_of_the_old():
    club = Club(seasons=(Season("Old"), Season("New", since=2)))
    assert latest_results(League(club, [night(USUAL, 1)])).table.title == "Old"


def test_a_large_field_is_cut_between_ties_and_the_rest_are_counted():
    shared = latest_results(League(Club(), [night([f"P{n}" for n in range(200)], 1, [*range(1, 20), *[20] * 181])]))
    assert (shared.places[-1].label, shared.others, len(shared.table.rows)) == ("19th", "and 181 more", 10)


def test_all_who_tie_for_tenth_are_in_the_table():
    def tied(count):
        return League(Club(), [night(USUAL[: 9 + count], 1, [*range(1, 10), *[10] * count])])

    assert latest_results(tied(2)).text.endswith("9. Isla: 3\n=10. Jo: 1.5\n=10. Kiri: 1.5\n")
    assert latest_results(tied(6)).text.endswith("=10. Liam: 3.5\n=10. Mei, Noah, Olive: 3.5\n")
    assert [top_of_table(tied(count)).rows[9].name for count in (2, 7)] == ["Jo, Kiri", "Jo and 6 more"]


@pytest.mark.skipif(not features.check("raqm"), reason="It needs FriBidi.")
def test_a_name_that_is_read_from_the_right_starts_there():
    def ink_down_each_column(text):
        mask = render(set_text(text, 40, Weight.REGULAR), "left")
        return [sum(mask.crop((x, 0, x + 1, mask.height)).tobytes()) for x in range(mask.width)]

    first, both = ink_down_each_column("יי"), ink_down_each_column("יי םםם")
    assert sum(both[-len(first) :]) == pytest.approx(sum(first), rel=0.1)


CROWD = [f"{USUAL[n % 16]} {USUAL[n // 16]}son" for n in range(200)]
CROWN = Club(name="The Crown Poker Club", seasons=(Season("Winter league", best=8),))
LONG = Club(guest("Tāne"), name=f"The {ODD[0]} Memorial Club", seasons=(Season(ODD[0], points="1000 / place"),))
LEAGUES = {
    "usual": League(CROWN, [night(USUAL[3:], 1), night(USUAL[:1:-1], 2), night(USUAL[::2] + USUAL[1::2], 3)]),
    "two": League(Club(), [night(USUAL[:2], 1)]),
    "crowd": League(CROWN, [night(CROWD[::-3], 1), night(CROWD, 2)]),
    "odd": League(LONG, [night(ODD[::-1], 1), night(ODD, 2, [1, 2, 3, 3, 5, 6, 7, 8, 9, 10, 10, 12])]),
    "tied": League(LONG, [night(CROWD[:30], 1, [1, 2, 3, 3, *range(5, 10), *[10] * 6, *range(16, 31)])]),
    "unnamed": League(Club(), [night([""] * 9, 1)]),
    "chop": League(LONG, [night(CROWD[:30], 1, [1] * 6 + list(range(7, 31)))]),
}


@pytest.mark.parametrize("case", LEAGUES)
def test_the_picture_fits_a_phone_and_keeps_its_margins(case, tmp_path):
    picture = draw(latest_results(LEAGUES[case]))
    picture.save(Path(os.environ.get("SCREENSHOTS", tmp_path)) / f"results-{case}.png", compress_level=1)
    width, height = picture.size
    assert (width, 500 < height <= 2 * width) == (1080, True)
    margins = (0, 320, 50, height), (width - 50, 320, width, height), (0, height - 40, width, height)
    assert [len(picture.crop(each).getcolors(1 << 16)) for each in margins] == [1, 1, 1]
