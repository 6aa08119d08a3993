from contextlib import closing

import pytest
import segno

from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DESK
from dealerassist.room.join import Venue
from dealerassist.web.address import Listen
from dealerassist.web.wall import WallServer
from tests.room.brokers import HOST, free_port


@pytest.fixture
def desk():
    with Evening() as evening, closing(WallServer(evening, Listen(HOST, 0))):
        evening.room.venue = Venue(HOST, HOST, free_port())
        evening.take_part(evening.room.host())
        for line in ("enter Al Bo", "seat Al 2 1", "seat Bo 2 2"):
            evening.run(line, DESK)
        evening.tick()
        yield evening


def wait_for_players(screen, desk):
    screen.wait_for(lambda: (desk.tick(), screen.ui.tick(), desk.room.online == [2] and screen.ui.table.seats)[2])
    assert [each.name for each in screen.ui.table.seats.values()] == ["Al", "Bo"]


def test_a_table_joins_by_the_short_code_and_again_after_a_restart(launch, desk):
    screen = launch()
    screen.tap("Several tables", "Join a room", "More table")
    screen.screenshot("join")
    screen.tap("Type the code")
    screen.press(*"abc", "enter")
    screen.wait_for(lambda: (screen.ui.tick(), screen.sees("four groups"))[1])
    screen.tap("Type the code")
    screen.press(*desk.room.short_code.lower(), "enter")
    wait_for_players(screen, desk)
    screen.screenshot("linked")
    wait_for_players(launch(), desk)


def test_a_table_joins_by_scanning_the_desks_code(launch, desk, tmp_path):
    segno.make_qr(str(desk.room.desk.join)).save(picture := tmp_path / "code.png", scale=8)
    screen = launch(camera=str(picture))
    screen.tap("Several tables", "Join a room", "More table", "Scan the code")
    wait_for_players(screen, desk)


def test_the_desk_shows_the_codes_for_joining_and_for_the_wall(launch):
    screen = launch()
    room = screen.ui.evening.room
    room.venue = Venue(HOST, HOST, free_port())
    with closing(WallServer(screen.ui.evening, Listen(HOST, 0))):
        screen.tap("Several tables", "This is the desk", "Link tablets")
        screen.ui.tick()
        screen.tap("Join a table")
        assert screen.sees(room.short_code)
        screen.screenshot("codes")
        screen.resize(800, 1280)
        screen.tap("Back", "Wall display")
        assert screen.sees(room.display)
        assert not screen.sees(room.short_code)
        screen.screenshot("codes-upright")
