"""The app in the laptop's window: what it asks first, its codes and their lights."""

import ssl
from contextlib import ExitStack

import pytest
from kivy.base import EventLoop

from dealerassist.commands.state import Role
from dealerassist.ui import tablets
from dealerassist.view.tablets import Arrival, Screen
from dealerassist.web.address import Listen
from dealerassist.web.laptop import open_on_laptop
from dealerassist.web.page import offered
from tests.ui.conftest import launch  # noqa: F401
from tests.web.client import Client
from tests.web.network import connect
from tests.wine import needs_rust

LOOPBACK = Listen("127.0.0.1", 0)


@pytest.fixture
def start(launch):  # noqa: F811
    with ExitStack() as opened:

        def start(listen=LOOPBACK):
            opened.close()
            screen = launch()
            room = screen.ui.room
            room.venue, room.can_serve_tables = listen.beside(1).venue(None), True
            screen.ui.evening.rejoin_room()
            opened.enter_context(open_on_laptop(screen.ui, opened.enter_context(offered(screen.ui, listen))))
            screen.settle()
            return screen

        yield start


def test_a_club_that_uses_this_screen_is_asked_once(start):
    screen = start()
    screen.screenshot("first-screen")
    screen.resize(800, 1280)
    screen.screenshot("first-screen-upright")
    screen.tap("This screen")
    assert screen.ui.page.title == start().ui.page.title == "Set up the evening"


def test_one_tablet_gets_its_code_each_week_and_goes_straight_to_the_set_up(start):
    start().tap("One tablet")
    screen = start()
    assert screen.sees("No tablet yet")
    screen.screenshot("one-tablet")
    tablet = Client(screen.ui.room.own_screen.addresses[0], "one", size=(640, 400))
    screen.wait_for(lambda: screen.ui.room.own_screen.arrival is Arrival.HERE)
    assert (screen.ui.page.title, bool(tablet)) == ("Set up the evening", True)
    EventLoop.window.dispatch("on_request_close")
    screen.settle()
    assert screen.sees("Every tablet stops.")


def test_several_tables_are_remembered_and_each_has_a_light(start):
    start().tap("Several tables", "3 tables")
    screen = start()
    room = screen.ui.room
    assert (screen.ui.state.role, room.served_tables, screen.ui.page.title) == (Role.DESK, 3, "Link tablets")
    arrivals = Arrival.HERE, Arrival.NOT_YET, Arrival.NOT_YET
    room.screens = {
        n: Screen((f"https://192.168.1.5:844{5 + n}/{'7' * 32}/",), each) for n, each in enumerate(arrivals, 1)
    }
    screen.wait_for(lambda: screen.sees("The tablet is here"))
    assert screen.texts().count("QR code") == 2
    screen.screenshot("three-tables")
    screen.tap("Add a table", "Add a table", "Remove table 5")
    assert room.served_tables == 4
    screen.resize(800, 1280)
    screen.screenshot("three-tables-upright")
    screen.tap("Done", "Menu", "What the club has", "This screen")
    assert (screen.ui.state.role, room.served_tables, room.own_screen) == (Role.LONE_TABLE, 0, None)


def test_a_table_that_has_players_is_not_removed_in_passing(start):
    screen = start()
    screen.tap("Several tables", "2 tables")
    screen.ui.evening.run("enter A", "desk"), screen.ui.evening.run("seat A 2 1", "desk")
    screen.tap("Remove table 2", "Cancel")
    assert screen.ui.room.served_tables == 2
    screen.tap("Remove table 2", "Remove it")
    assert screen.ui.room.served_tables == 1


def test_an_evening_under_way_is_not_held_up_by_the_question(launch, start):  # noqa: F811
    launch().tap("Start", "Deal")
    assert "Resume" in " ".join(start().labels())


@needs_rust
def test_the_laptop_says_why_no_tablet_has_come_and_follows_its_address(start, monkeypatch):
    connect(monkeypatch, {})
    screen = start(Listen("0.0.0.0", 0))
    screen.tap("One tablet")
    assert (screen.sees("on no network"), screen.sees("QR code")) == (True, False)

    connect(monkeypatch, {"wlan0": "192.168.1.5", "eth0": "10.0.0.7"}, routed="192.168.1.5")
    screen.wait_for(lambda: screen.sees("https://192.168.1.5:"))
    assert screen.ui.stage.notice is None
    monkeypatch.setattr(tablets, "PATIENCE", 0)
    screen.wait_for(lambda: screen.sees("A firewall") and screen.sees("Guest Wi-Fi"))
    screen.screenshot("no-tablet")
    screen.tap("Try another address")
    assert screen.sees("https://10.0.0.7:")

    place = "127.0.0.1", int(screen.ui.room.own_screen.addresses[0].split("/")[2].split(":")[1])
    first = ssl.get_server_certificate(place)
    screen.wait_for(lambda: screen.sees("may be showing a warning") and not screen.sees("A firewall"))

    connect(monkeypatch, {"wlan0": "192.168.1.77"}, routed="192.168.1.77")
    screen.wait_for(lambda: screen.sees("has a new address") and screen.sees("https://192.168.1.77:"))
    assert ssl.get_server_certificate(place) != first
    screen.wait_for(lambda: screen.ui.room.display.startswith("http://192.168.1.77:"))
