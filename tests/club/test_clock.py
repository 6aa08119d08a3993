import pytest

from dealerassist.club.clock import Clock
from dealerassist.club.structure import Break, Level, Structure
from dealerassist.club.timekeeper import Moment, system_time

ONE, TWO, THREE = Level(25, 50, minutes=20), Level(50, 100, minutes=20), Level(100, 200, minutes=15)
CLOCK = Clock(Structure((ONE, TWO, Break(10), THREE))).started(1_000)


@pytest.mark.parametrize(
    ("seconds", "number", "level", "left"),
    [(0, 1, ONE, 1_200), (1_199.5, 1, ONE, 1), (1_200, 2, TWO, 1_200), (2_460, 2, THREE, 540), (10**6, 3, THREE, 0)],
)
def test_it_is_right_however_long_since_it_was_read(seconds, number, level, left):
    clock = CLOCK.at(1_000 + seconds)
    assert (clock.number, clock.level, clock.seconds_left) == (number, level, left)


def test_a_pause_costs_no_time():
    assert CLOCK.at(1_100).paused().at(5_000).started(9_000).at(9_050).seconds_left == 1_050


def test_time_is_given_back_only_within_the_level():
    clock = CLOCK.at(2_230).moved(-60)
    assert (clock.number, clock.seconds_left) == (2, 1_200)


@pytest.mark.parametrize(
    ("seconds", "periods", "now", "left"),
    [
        (1_500, (ONE, Break(5), TWO, THREE), TWO, 900),
        (1_500, (ONE, Level(50, 100, minutes=2), THREE), THREE, 900),
        (2_460, (ONE, TWO, THREE), THREE, 900),
        (3_100, (ONE,), ONE, 1_200),
    ],
    ids=["break added before", "level cut short", "this break removed", "this level removed"],
)
def test_editing_the_structure_keeps_the_place(seconds, periods, now, left):
    clock = CLOCK.at(1_000 + seconds).restructured(Structure(periods))
    assert (clock.period, clock.seconds_left, clock.running) == (now, left, True)


def test_time_off_ignores_the_system_time_within_one_boot():
    before = Moment(steady=500, wall=10_000, boot="a")
    assert Moment(560, 3_000, "a").since(before) == 60
    assert Moment(20, 10_600, "b").since(before) == 600
    assert Moment(20, 3_000, "b").since(before) is None


def test_the_system_time_does_not_move_the_steady_time(monkeypatch):
    before = system_time()
    monkeypatch.setattr("time.time", lambda: 0.0)
    assert system_time().steady >= before.steady
