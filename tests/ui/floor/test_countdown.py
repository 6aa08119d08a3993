import pytest

from dealerassist.ui import floor
from tests.ui.floor.looks import menu, moves, trouble


@pytest.fixture
def at(screen, monkeypatch):
    """Move on to this many seconds after the clock was called, and wait to see some words."""
    now = [0]
    monkeypatch.setattr(floor, "monotonic", lambda: now[0])

    def at(seconds, words):
        now[0] = seconds
        screen.wait_for(lambda: words in screen.texts())

    return at


def test_twenty_five_silent_seconds_and_a_count_of_five_kill_a_hand_facing_a_bet(screen, deal, at, spoken):
    deal(4, "raise 600")
    menu(screen, 4, "Call the clock")
    assert "The clock is called on seat 4." in spoken
    spoken.clear()
    for left in (17, 6, 5):
        at(30 - left, str(left))
    assert spoken == ["Five."]
    at(30, "Time")
    assert spoken[-1] == "Time."
    assert 4 in screen.ui.table.hand.live
    screen.tap("Hand is dead")
    assert moves(screen)[-1] == (4, "fold", 0)


def test_with_no_bet_the_hand_is_checked(screen, deal, at):
    deal(3, "call; call; check")
    menu(screen, 1, "Call the clock")
    at(30, "Time")
    screen.tap("Hand is checked")
    assert moves(screen)[-1] == (1, "check", 0)


def test_a_dead_heat_favours_the_player(screen, deal, at):
    deal(4, "raise 600")
    menu(screen, 4, "Call the clock")
    at(30, "Time")
    screen.tap("Acted in time")
    assert screen.ui.table.hand.to_act == 4
    assert "Time" not in screen.texts()


@pytest.mark.parametrize("taps", [["Seat 4"], ["Stop the clock"], ["Something went wrong", "Hold"]])
def test_the_table_stays_live_and_ends_the_count(screen, deal, at, taps):
    deal(4, "raise 600")
    menu(screen, 4, "Call the clock")
    assert screen.sees("The clock is on seat 4")
    screen.tap(*taps)
    screen.wait_for(lambda: not screen.sees("The clock is on seat 4"))


def test_the_clock_runs_in_standby_too(screen, deal, at, spoken):
    deal(4)
    trouble(screen, "Lost track")
    menu(screen, 4, "Call the clock")
    at(30, "Time")
    assert spoken[-2:] == ["The clock is called on seat 4.", "Time."]
