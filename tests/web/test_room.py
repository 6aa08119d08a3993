"""`serve --tables 3`: a whole night in real browsers."""

import json
import re

import psutil
from playwright.sync_api import expect

from tests.room.brokers import until
from tests.room.processes import Typed
from tests.web.client import ask

SEAT = re.compile(r"^Seat \d+$")
NAMES = ["Ana", "Ben", "Chloe", "Dev", "Ella", "<i>Finn</i>"]


def seated(tablet):
    seats = tablet.page.get_by_role("button", name=SEAT).evaluate_all("all => all.map(each => each.ariaDescription)")
    return sorted(name for name in NAMES if name in str(seats))


def test_a_night_of_three_tables_from_sign_in_to_payouts(tmp_path, serve, tablet_at, browser):
    (members := tmp_path / "members.csv").write_text("\n".join(["Name", *NAMES]))
    books = Typed("desk", "--data", tmp_path / "data")
    (blinds := tmp_path / "blinds.csv").write_text("Small,Big,Minutes\n25,50,20\n")
    books.do(f"members {members}; structure {blinds}; buy-in 20; shares 70 30; seats 2; starting-stack 1000")
    books.close()
    room = serve("--tables", "3")
    desk, *tables = (tablet_at(room.line["screens"][name]) for name in ("desk", "1", "2", "3"))
    wall = browser.new_page()
    wall.goto(room.line["display"])

    desk.tap("Link tablets", "Add a table")
    assert list(json.loads(room.process.stdout.readline())["screens"]) == ["1", "2", "3", "4", "desk"]
    until(lambda: b"Waiting for the deal" in ask(room.line["display"], "?table=4")[1])
    desk.tap("Remove table 4")
    expect(desk.button("Table 4")).to_be_hidden()
    desk.tap("Done")
    until(lambda: len(psutil.Process(room.process.pid).children()) == 4)

    desk.tap("Sign in", *NAMES, "Back", "Draw seats", "Close")
    for name in NAMES:
        expect(wall.get_by_text(name, exact=True)).to_be_visible()
    until(lambda: sorted(name for table in tables for name in seated(table)) == sorted(NAMES))
    desk.tap("Start")
    phone = browser.new_page()
    phone.goto(room.line["display"] + "?table=3")
    tables[2].tap("Deal")
    expect(phone.locator(".who")).to_contain_text("to act")
    assert not any(address.split("/")[3] in phone.content() for address in room.line["screens"].values())
    tables[0].tap("Menu", "Players' view")
    expect(tables[0].page.get_by_text(room.line["display"] + "?table=1")).to_be_attached()
    tables[0].tap("Back", "Back")

    # A table whose process dies comes back at the same address, in the same hand.
    third = psutil.Process(room.process.pid).children()[-1]
    third.kill()
    expect(phone.locator(".absent")).to_contain_text("not running")
    expect(tables[2].cover).to_be_visible()
    tables[2].settle()
    expect(phone.locator(".who")).to_contain_text("to act")

    def knock_out(table):
        table.tap("Seat", next(filter(SEAT.match, table.names())), "Out", "Out")

    knock_out(tables[0])
    knock_out(tables[1])
    desk.tap("Balance")
    for table in tables[:2]:
        expect(table.caption).to_contain_text("is coming from table 3")
    expect(wall.get_by_text("Moving")).to_be_visible()
    assert [len(seated(table)) for table in tables] == [1, 1, 2]

    # One of the two movers busts in the hand during which their table breaks.
    tables[2].tap("All in", "All in", "Call", "Seat 1", "Award", "Out")
    expect(tables[2].caption).to_contain_text("fourth place")
    expect(tables[2].caption).to_contain_text("moves to table")
    assert "Deal" not in tables[2].names()
    until(lambda: sorted(len(seated(table)) for table in tables) == [0, 1, 2])
    expect(wall.get_by_text("3 of 6")).to_be_visible()
    desk.tap("Menu", "History")
    expect(desk.page.get_by_role("button", name="Table 3, hand 1")).to_have_accessible_description(re.compile("wins"))
    desk.tap("Back", "Back")

    knock_out(next(table for table in tables if len(seated(table)) == 2))
    desk.tap("Draw the final table")
    until(lambda: len(seated(tables[0])) == 2)
    knock_out(tables[0])
    (winner,) = seated(tables[0])
    expect(desk.caption).to_contain_text(f"{winner} wins")
    expect(wall.locator(".prizes")).to_contain_text(f"1st {winner}84")
    desk.tap("Menu", "Summary", "Finish the books")

    screens = psutil.Process(room.process.pid).children()
    room.process.kill()
    assert psutil.wait_procs(screens, timeout=60)[1] == []
