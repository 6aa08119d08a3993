"""Whole nights with every kind of fault. The benchmark `rooms` plays many more, and takes out more of the fixes."""

import pytest

from tests.room.fixes import first_breach
from tests.room.night import Night

# Seeds that meet something rare.
RARE = {
    "the draw is undone while a player may be out": 6253,
    "the draw is undone in standby, and the loser is released": 4726,
    "a player who may be out changes seats": 3148,
    "a re-entry is sold before the table knows the time": 4028,
    "an out is undone as a new seat is heard of": 1718,
    "a tablet is restored twice to one backup": 6098,
    "a restored desk has yet to hear of an out again": 1394,
    "a restarted table first hears a stale time": 6436,
}


@pytest.mark.parametrize("seed", [*range(8), *(pytest.param(seed, id=what) for what, seed in RARE.items())])
def test_a_night_has_no_breach(seed):
    assert len(Night(seed).play().truth.still_in) == 1


def test_a_seed_replays_exactly():
    assert Night(3).play().trace == Night(3).play().trace


@pytest.mark.parametrize("fix", ["a mover waits for the old table", "a mover who may be out is asked about"])
def test_a_breach_is_found_when_a_fix_is_taken_out(fix):
    assert first_breach(fix, range(12))
