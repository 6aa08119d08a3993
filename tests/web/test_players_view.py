"""The players' view."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dealerassist.evening.evening import Evening
from dealerassist.poker.cards import labels
from dealerassist.room.join import Join
from dealerassist.view.players_view import players_view
from dealerassist.web import wall
from dealerassist.web.address import Listen
from dealerassist.web.page import offered
from dealerassist.web.players_view import hand_parts
from tests.room.brokers import HOST, free_port, until
from tests.ui.conftest import launch  # noqa: F401
from tests.web.client import Phone, ask
from tests.web.network import connect

NAMES = ["Ana", "Ben", "Chloe", "Dev", "Ella", "Finn", "Grace", "Hemi"]
TELEVISION, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}


def seats(*stacks):
    return "".join(f"sit {seat} {stack}; name {seat} {NAMES[seat - 1]};" for seat, stack in enumerate(stacks, 1))


TO_THE_FLOP = f"""blinds 100 200; {seats(9000, 12000, 1200, 8000, 2600, 15000, 9000, 20000)} button 1; deal;
fold; all-in; call; fold; call; fold; fold; call; board Qs 8d 5h"""
SHOWDOWN = "fold; board Kc 6s; show 3 8h 8s; show 5 Kh Qh; show 6 Ac Qd"
TWICE_HIGH_AND_LOW = f"""game omaha8; format cash; blinds 1 2; {seats(100, 250, 400, 400)} button 4; deal;
all-in; call; call; call; run 2; board 2s 7d 8h Kc Qs 3c 4d 9h Th Jd;
show 1 As 3s Ks Kd; show 2 Ah 3h Qd Qc; show 3 Ad 2d 9s 9c; show 4 5c 6c Tc Jc; award"""


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening


@pytest.fixture
def address(evening, opened):
    opened(wall.WallServer(evening, Listen(HOST, 0)))
    return evening.room.players_view


def play(evening, script):
    for line in script.split(";"):
        assert evening.run(line.strip()).error is None, line
    evening.tick()
    return players_view(evening.table)


@pytest.mark.picture
def test_a_television_follows_the_hand_and_a_phone_has_room_for_it(evening, address, browser, tmp_path):
    page = browser.new_page(viewport=TELEVISION)
    page.goto(address)
    expect(page.locator(".who")).to_have_text("Waiting for the deal")
    play(evening, f"{TO_THE_FLOP}; bet 1500")
    expect(page.locator(".who")).to_have_text("Hemi to act")
    expect(page.locator(".price")).to_have_text(["To call1,500", "Minimum raise to3,000"])
    expect(page.locator(".pot")).to_have_text(
        ["Main potChloe, Ella, Finn and Hemi4,900", "Side potElla, Finn and Hemi4,200"]
    )
    expect(page.get_by_role("img")).to_have_count(3)
    page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "players-view.png")

    play(evening, f"{SHOWDOWN}; award; name 3 <img src=x onerror=alert(1)>")
    expect(page.locator(".win .name").first).to_have_text("<img src=x onerror=alert(1)> · Three eights")
    expect(page.locator(".win").first.get_by_role("img")).to_have_count(5)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_every_share_of_many_pots_fits_a_television(evening, address, browser):
    view = play(evening, TWICE_HIGH_AND_LOW)
    assert sum(int(win.amount) for win in view.wins) == 1150
    low = next(win for win in view.wins if win.name == "Ben" and "low" in win.hand)
    assert (low.pots, labels(low.cards)) == ("First board: main pot (50) + side pot 1 (112), low", "8♥ 7♦ 3♥ 2♠ A♥")
    page = browser.new_page(viewport=TELEVISION)
    page.goto(address)
    expect(page.locator(".win").last).to_be_in_viewport(ratio=1)


def test_nobody_is_called_the_winner_until_the_dealer_confirms(evening):
    view = play(evening, f"{TO_THE_FLOP}; bet 1500; {SHOWDOWN}")
    assert (view.turn.value, view.wins) == ("Showdown", ())
    assert not any(seat.playing or "BEST" in seat.tag for seat in view.seats)
    assert [seat.tag for seat in view.seats if seat.name == "Chloe"] == ["ALL IN"]
    view = play(evening, "award")
    assert (view.turn.value, view.pots) == ("Chloe and Ella win", ())
    assert [(win.name, win.amount, labels(win.cards)) for win in view.wins] == [
        ("Chloe", "4,900", "8♠ 8♥ 8♦ K♣ Q♠"),
        ("Ella", "4,200", "K♥ K♣ Q♠ Q♥ 8♦"),
    ]


def test_the_house_rule_keeps_the_pots_back_while_betting_remains(evening):
    view = play(evening, f"house show-pot off; {TO_THE_FLOP}")
    assert view.pots == (("Main pot", "", "Chloe, Ella, Finn and Hemi"), ("Side pot", "", "Ella, Finn and Hemi"))
    assert not re.search("4,900|4,200|9,100", str(hand_parts(evening.table)))
    assert [pot.amount for pot in play(evening, "bet 1500; fold").pots] == ["4,900", "4,200"]


@pytest.mark.parametrize(("limit", "pots"), [("no", ()), ("pot", (("Pot", "600", ""),))])
def test_pot_limit_shows_the_pot_whatever_the_house_rule(evening, limit, pots):
    table = f"house show-pot off; limit {limit}; blinds 100 200; sit 1; sit 2; sit 3"
    assert play(evening, f"{table}; deal; round-done 1 2 3").pots == pots


def test_cards_that_are_turned_down_leave_the_view(evening):
    def faces():
        return re.findall('aria-label="(.*?)"', str(hand_parts(evening.table)))

    play(evening, "game stud; limit fixed; blinds 1 2; sit 1; sit 2; sit 3; deal; up 1 2c; up 2 Kd; up 3 9h; bring-in")
    assert faces() == ["two of clubs", "king of diamonds", "nine of hearts"]
    play(evening, "fold")
    assert faces() == ["two of clubs", "nine of hearts"]


def test_sixty_phones_that_come_at_once_follow_every_bet_and_there_is_a_limit(evening, address, opened, monkeypatch):
    monkeypatch.setattr(wall, "MOST_VIEWERS", 60)
    phones = [opened(Phone(address)) for _ in range(60)]
    play(evening, f"{TO_THE_FLOP}; bet 1500")
    until(lambda: all("Hemi to act" in each.parts.get("top", "") for each in phones))
    assert all(each.statuses == {200} for each in phones)
    assert ask(evening.room.display, "now")[0] == 503


def test_an_address_with_another_table_says_what_is_wrong(evening, address):
    play(evening, TO_THE_FLOP)
    status, page = ask(evening.room.display, "?table=2")
    assert (status, b"does not run that table" in page, b"Hemi" in page) == (200, True, False)
    for table in ("", "0", "201", "one", "-1", "%C2%B2", "9" * 5000):
        assert ask(evening.room.display, f"?table={table}") == (
            404,
            b"Tables are numbered from 1 to 200, as in ?table=1.",
        )
    assert ask(evening.room.display, "?table=1", {})[0] == 404


def test_a_table_with_a_machine_of_its_own_shows_its_own_hand(evening, opened):
    evening.take_part(evening.room.join(Join.hosted(HOST, free_port(), "0" * 32), 4))
    opened(wall.WallServer(evening, Listen(HOST, 0)))
    play(evening, "blinds 1 2; sit 1; sit 2; button 1; deal")
    assert evening.room.players_view == f"{evening.room.display}?table=4"
    for query in ("", "?table=4"):
        page = ask(evening.room.display, query)[1].decode()
        assert ("Table 4" in page, "Seat 1 to act" in page, "Clock and seats" in page) == (True, True, False)


def test_the_app_serves_it_once_asked_follows_its_address_and_remembers(launch, monkeypatch):  # noqa: F811
    listen, screen = Listen("0.0.0.0", 0), launch()
    connect(monkeypatch, {})
    with offered(screen.ui, listen):
        assert screen.ui.room.players_view == ""
        screen.tap("Start", "Menu")
        screen.screenshot("menu")
        screen.tap("Players' view")
        screen.wait_for(lambda: screen.sees("on no network"))
        connect(monkeypatch, {"wlan0": "192.168.1.5"}, routed="192.168.1.5")
        screen.wait_for(lambda: screen.sees("http://192.168.1.5:") and screen.sees("QR code"))
        screen.screenshot("players-code")
        screen.resize(800, 1280)
        screen.screenshot("players-code-upright")
    screen = launch()
    with offered(screen.ui, listen):
        assert screen.ui.room.players_view.endswith("/?table=1")
        screen.ui.home()
        screen.tap("Menu", "Players' view", "Show the players this table")
        screen.wait_for(lambda: not screen.ui.room.display and not screen.sees("QR code"))
