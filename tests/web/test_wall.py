"""The wall display."""

import os
import re
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DESK
from dealerassist.view.share import top_of_table
from dealerassist.view.wall import wall
from dealerassist.web.address import Listen
from dealerassist.web.wall import WallServer
from dealerassist.web.wall_display import wall_parts
from tests.web.client import ask

NAMES = [
    "Ana",
    "Ben",
    "Chloe",
    "Dev",
    "Ella",
    "Finn",
    "Grace",
    "Hemi",
    "Isla",
    "Jo",
    "Kiri",
    "Liam",
    "Mei",
    "Noah",
    "Olive",
    "Priya",
    "Quinn",
    "Rua",
    "Sam",
    "Tāne",
    "Uma",
    "Vic",
    "Wiremu",
    "Xin",
    "Yusuf",
    "Zoe",
]
SHEET = "Small,Big,Ante,Minutes\n100,200,0,20\n150,300,300,20\n200,400,400,20\nBreak,,,10\n300,600,600,20\n"


@pytest.fixture
def desk(tmp_path):
    (sheet := tmp_path / "blinds.csv").write_text(SHEET)
    with Evening() as evening:
        evening.take_part(evening.room.host())
        do(evening, f'club "Riverside Poker Club"; structure {sheet}')
        do(evening, f"buy-in 20; starting-stack 10000; enter {' '.join(NAMES)}; draw-seats")
        yield evening


def do(evening, script):
    for line in script.split(";"):
        assert evening.run(line, DESK).error is None
    evening.tick()


def shown(evening, later=0):
    return wall(evening.desk.books, evening.desk.keeper.clock, evening.desk.time + later)


@pytest.mark.picture
def test_a_television_follows_the_night_and_says_when_it_has_lost_the_desk(desk, browser, tmp_path):
    def keep(name, folder=None):
        assert page.evaluate("[...document.querySelectorAll('p')].every(p => p.getBoundingClientRect().bottom <= 720)")
        page.screenshot(path=Path(folder or os.environ.get("SCREENSHOTS", tmp_path), f"{name}.png"))

    server = WallServer(desk, Listen("127.0.0.1", 0))
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(desk.room.display)
    expect(page.locator(".draw .table")).to_have_count(3)
    keep("wall-draw")
    do(desk, "start; level 2")
    expect(page.locator(".blinds")).to_have_text("150 / 300")
    expect(page.locator("#head")).to_have_text("Riverside Poker ClubChips251005001,0005,000")
    first = [each.name for each in desk.desk.books.tables[1].values() if each.name != "Ana"]
    do(desk, "".join(f"out {name};" for name in first[:4]) + "balance")
    expect(page.locator(".moves .line").first).to_have_text(re.compile(r"^\w+ → Table 1, seat \d$"))
    moves, *tables = (each.bounding_box() for each in page.locator(".moves, .table").all())
    assert [moves["x"] + moves["width"] < each["x"] for each in tables] == [True] * 3
    keep("wall")
    do(desk, 'rename Ana "<img src=x onerror=alert(1)>"; pause')
    expect(page.locator(".table").get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()
    expect(page.get_by_text("Paused")).to_be_visible()
    keep("wall-paused", tmp_path)
    server.close()
    expect(page.get_by_role("alert")).to_contain_text("out of reach")


@pytest.mark.picture
def test_after_the_last_hand_it_shows_the_standings_which_it_works_out_once(desk, browser, tmp_path, monkeypatch):
    def out(names):
        return ";".join(f"out {name}" for name in names)

    worked_out = Mock(wraps=top_of_table)
    monkeypatch.setattr("dealerassist.web.wall.top_of_table", worked_out)
    do(desk, f"{out(NAMES[:0:-1])}; finish; new-evening; buy-in 20; enter Newcomer {' '.join(NAMES[:14])}")
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    with closing(WallServer(desk, Listen("127.0.0.1", 0))):
        page.goto(desk.room.display)
        do(desk, out(["Ana", "Ben", "Newcomer", "Finn", *NAMES[13:5:-1], "Chloe", "Dev"]))
        expect(page.locator(".standings .line").filter(has_text="Ella")).to_have_text("1Ella▲ 437")
        page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "wall-standings.png")
        expect(page.locator(".blinds")).to_have_text("Ella")
        expect(page.locator(".standings .line")).to_have_count(10)
        for _ in range(5):
            desk.tick()
        assert worked_out.call_count == 1
        do(desk, 'rename Ella "<b>Ella</b> Featherstonehaugh-Jones"; shares 30 20 15 15 10 10')
        expect(page.locator(".standings")).to_contain_text("<b>Ella</b>")
        page.screenshot(path=tmp_path / "wall-crowded.png")
        assert page.evaluate("[...document.querySelectorAll('p')].every(p => p.getBoundingClientRect().bottom <= 720)")
        do(desk, "undo; undo; undo")
        expect(page.locator(".standings")).to_have_count(0)


def test_a_chop_keeps_the_clock_until_the_books_are_finished(desk):
    do(desk, "shares 50 50;" + "".join(f"out {name};" for name in NAMES[2:]) + "chop Ana 260 Ben 260")
    assert shown(desk).time
    do(desk, "finish")
    assert (shown(desk).heading, shown(desk).blinds) == ("Sharing first place", "Ana, Ben")


def test_it_gives_the_next_blinds_the_break_the_field_and_the_prizes(desk):
    do(desk, "start; pause; level 2; out Ana")
    figures = dict(shown(desk).figures)
    assert figures["Next, with ante 400"] == "200 / 400"
    assert figures["Next break"] == "in 40 min"
    assert (figures["Players left"], figures["Average stack"], figures["Prize pool"]) == ("25 of 26", "10,400", "520")
    assert sum(int(prize.value) for prize in shown(desk).prizes) == 520


def test_a_move_is_shown_for_a_few_minutes(desk):
    first = [each.name for each in desk.desk.books.tables[1].values()]
    do(desk, f"start; out {first[0]}; out {first[1]}; out {first[2]}; balance")
    assert shown(desk).moves
    assert all(move.where.startswith("Table 1, seat ") for move in shown(desk).moves)
    assert shown(desk, later=300).moves == ()


def test_a_television_shows_a_large_draw_a_page_at_a_time(desk):
    do(desk, "seats 2; draw-seats")
    pages = [wall_parts(wall(desk.desk.books, desk.desk.clock, now), ())["bottom"] for now in range(0, 40, 8)]
    titles = [title for page in pages for title in re.findall(r'class="table"><h2>Table (\d+)', page)]
    assert sorted(map(int, titles)) == [*range(1, 14)]


def test_a_player_finds_their_seat_among_thirty_tables_on_a_phone(desk, browser):
    do(desk, f'enter {" ".join(f"P{n}" for n in range(242))} "Christopher Lee" "Christopher Walken"; draw-seats')
    page, books = browser.new_page(viewport={"width": 360, "height": 640}), desk.desk.books
    with closing(WallServer(desk, Listen("127.0.0.1", 0))):
        page.goto(desk.room.display)
        tables = page.locator(".table:visible")
        expect(tables).to_have_count(30)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        sizes = page.locator("p:visible").evaluate_all("all => all.map(p => parseFloat(getComputedStyle(p).fontSize))")
        assert min(sizes) >= 14
        for typed, name in (("tane ", "Tāne"), ("WALK", "Christopher Walken")):
            page.get_by_label("Find your name").fill(typed)
            chair = books.named(name).chair
            assert tables.inner_text().split() == f"Table {chair.table} {chair.seat} {name}".split()
            expect(tables).to_be_in_viewport()
        assert {"Chris. Lee", "Chris. Walken"} < {
            each.short_name for seats in shown(desk).tables.values() for each in seats
        }
        do(desk, 'out "Christopher Walken"')
        expect(page.locator(".missing")).to_be_visible()


def test_the_chips_are_those_in_play():
    with Evening() as evening, closing(WallServer(evening, Listen("127.0.0.1", 0))):

        def chips(script):
            assert [evening.run(line).error for line in script.split(";")] == [None] * (script.count(";") + 1)
            evening.tick()
            return re.findall('"chip">(.*?)<', ask(evening.room.display)[1].decode())

        assert chips("sit 1; sit 2; chip 100") == ["100", "500", "1,000", "5,000"]
        assert chips("cash-game") == ["1", "5", "25", "100"]
