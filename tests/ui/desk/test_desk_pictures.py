"""The pictures in the organiser's guide. To renew them: SCREENSHOTS=docs/pictures pytest tests/ui/desk"""

import os

import pytest

from dealerassist.club.entries import AddMembers
from dealerassist.evening.reply import DESK
from tests.club.fake_time import FakeTime
from tests.club.room import Tablet
from tests.ui.test_pictures import NAMES, keep

OTHERS = "Jo Kiri Liam Mere Noah Olive Pita Quinn Rua Sam Tāne Uma Vic Wiremu Xia Yan Zoe Arlo"
MEMBERS = (*NAMES, *OTHERS.split())


@pytest.mark.skipif("SCREENSHOTS" not in os.environ, reason="It only makes the guide's pictures.")
def test_a_night_of_three_tables(launch, monkeypatch):
    screen = launch()
    ui = screen.ui

    def typed(*commands):
        for command in commands:
            assert ui.tell(ui.evening.run(command, DESK)).error is None

    ui.do(AddMembers(MEMBERS))
    screen.tap("Several tables", "This is the desk", "Sign in")
    typed("buy-in 20", "bounty 5")
    screen.tap("Ana", "Ben", "Dev")
    keep(screen, "sign-in")

    screen.tap("Back")
    typed("enter " + " ".join(sorted(set(MEMBERS) - {"Ana", "Ben", "Dev"})), "draw-seats", "start")
    monkeypatch.setattr(type(ui.evening.room), "online", [1, 2])
    for number, commands in ((2, "deal"), (1, "deal; round-done; out 4 by 2; out 7 by 1")):
        tablet = Tablet(number, FakeTime())
        if reply := ui.evening.hear_room(tablet.join(ui)(commands).told()):
            ui.tell(reply)
    keep(screen, "desk")

    winner, *others = (each.name for each in ui.books.still_in)
    typed(*(f"out {name} by {by}" for name, by in zip(others, (*others[1:], winner), strict=True)))
    screen.tap("Menu", "Summary")
    keep(screen, "summary")
    screen.tap("Back", "Players", others[-2])
    keep(screen, "player")
    assert ui.books.winner.name == winner
