"""Whole nights with every kind of fault. The benchmark `rooms` plays many more, and takes out more of the fixes."""

import pytest

from tests.room.fixes import first_breach
from tests.room.night import Night


@pytest.mark.parametrize("seed", range(12))
def test_a_night_has_no_breach(seed):
    assert len(Night(seed).play().truth.still_in) == 1


def test_a_seed_replays_exactly():
    assert Night(3).play().trace == Night(3).play().trace


@pytest.mark.parametrize("fix", ["a mover waits for the old table", "a mover who may be out is asked about"])
def test_a_breach_is_found_when_a_fix_is_taken_out(fix):
    assert first_breach(fix, range(12))
