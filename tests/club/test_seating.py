from collections import Counter
from random import Random

import pytest

from dealerassist.club.seating import Balance, Move, balance, draw_seats, short_name, tidy_name


def test_every_player_is_as_likely_to_draw_any_seat():
    lot = Random(1)
    drawn = Counter(pair for _ in range(3_000) for pair in draw_seats("ab", (2, 5, 9), lot).items())
    assert len(drawn) == 6
    assert all(900 < times < 1_100 for times in drawn.values())


@pytest.mark.parametrize(
    ("tables", "seats", "advice"),
    [
        ({1: 8, 2: 7}, 9, Balance()),
        ({1: 9, 2: 7}, 9, Balance((Move(1, 2, 1),))),
        ({1: 5, 2: 8}, 9, Balance((Move(2, 1, 1),), halted=(1,))),
        ({1: 5, 2: 5}, 9, Balance()),
        ({1: 5, 2: 4}, 9, Balance(final_table=True)),
        ({1: 4, 2: 3}, 6, Balance(final_table=True)),
        ({1: 7, 2: 5, 3: 6}, 9, Balance((Move(3, 2, 4), Move(3, 1, 2)), broken=3)),
        ({1: 5, 2: 0}, 9, Balance()),
    ],
)
def test_tda_12_and_rp_9(tables, seats, advice):
    assert balance(tables, seats) == advice


def test_a_name_is_one_line_of_what_was_typed():
    assert tidy_name("  [b]Ta\u0304ne\n\0O'Neil ") == "[b]Tāne O'Neil"
    assert len(tidy_name("x" * 5_000)) == 200


def test_a_long_name_is_shortened_to_something_that_still_names_the_player():
    names = ("John Smythe", "Nguyễn Thị Minh Khai", "Te Rangihaeata", "Christopherson")
    assert list(map(short_name, names)) == ["John Smythe", "Nguyễn Thị", "Te Rangihae…", "Christopher…"]
