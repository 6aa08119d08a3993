from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealerassist.club.generator import SPARE_LEVELS, generate
from dealerassist.club.plan import TOURNAMENT_CHIPS
from dealerassist.club.structure import BadStructure


@given(st.integers(5, 100), st.integers(6, 200), st.integers(90, 480))
def test_it_opens_deep_and_ends_on_time(thousands, entries, minutes):
    stack = thousands * 100_000
    structure = generate(stack=stack, entries=entries, minutes=minutes, chips=TOURNAMENT_CHIPS)
    last = structure.levels[-1 - SPARE_LEVELS]
    assert 70 <= stack / structure.levels[0].big <= 140
    assert 14 <= stack * entries / last.big <= 28
    assert abs(structure.starts_after(len(structure.periods) - SPARE_LEVELS) - minutes) <= last.minutes
    assert all(1 < after.big / before.big <= 2 for before, after in pairwise(structure.levels))


@given(
    st.lists(st.integers(1, 5_000), min_size=1, max_size=5),
    st.integers(40, 10**6),
    st.integers(2, 999),
    st.integers(30, 1_440),
)
def test_any_chips_can_post_the_blinds(chips, depth, entries, minutes):
    levels = generate(stack=depth * min(chips), entries=entries, minutes=minutes, chips=chips, antes=True).levels
    assert all(any(level.small % chip == 0 for chip in chips) for level in levels)
    assert [level.ante for level in levels] == [0, *(level.big for level in levels[1:])]


@pytest.mark.parametrize(("stack", "entries", "minutes"), [(100, 9, 180), (500_000, 1, 180), (500_000, 9, 5)])
def test_what_cannot_be_a_tournament_is_refused(stack, entries, minutes):
    with pytest.raises(BadStructure):
        generate(stack=stack, entries=entries, minutes=minutes, chips=TOURNAMENT_CHIPS)
