from collections import Counter
from random import Random

from dealerassist.announce.names import short_name
from dealerassist.club.balancing import draw_seats
from dealerassist.club.members import tidy_name


def test_every_player_is_as_likely_to_draw_any_seat():
    lot = Random(1)
    drawn = Counter(pair for _ in range(3_000) for pair in draw_seats("ab", (2, 5, 9), lot).items())
    assert len(drawn) == 6
    assert all(900 < times < 1_100 for times in drawn.values())


def test_a_name_is_one_line_of_what_was_typed():
    assert tidy_name("  [b]Ta\u0304ne\n\0O'Neil ") == "[b]Tāne O'Neil"
    assert len(tidy_name("x" * 5_000)) == 200


def test_a_long_name_is_shortened_to_something_that_still_names_the_player():
    names = ("John Smythe", "Nguyễn Thị Minh Khai", "Te Rangihaeata", "Christopherson")
    assert list(map(short_name, names)) == ["John Smythe", "Nguyễn Thị", "Te Rangihae…", "Christopher…"]
