import pytest

from dealerassist.camera.recogniser import Corner, Sighting
from dealerassist.camera.recogniser.pairing import without_false_finds
from dealerassist.poker.cards import parse_card


def seen(name, *places, size=10, confidence=0.95):
    card = parse_card(name)
    corners = tuple(Corner(place, (0, -1), size, size) for place in places)
    centre = tuple(sum(axis) / len(places) for axis in zip(*places, strict=True))
    return Sighting(card, confidence >= 0.9, confidence, (card,), centre, corners, ((70, 0), (0, 98)), len(places) > 1)


KING = seen("Kd", (0, 0), (55, 70), confidence=0.999)


def test_an_index_in_a_kings_robes_is_dropped():
    assert without_false_finds([seen("4d", (30, 30)), KING]) == [KING]


def test_a_plain_index_in_the_middle_of_another_card_is_a_question():
    ace = seen("As", (30, 30), confidence=0.995)
    assert without_false_finds([ace, KING]) == [KING, ace._replace(sure=False)]


def test_a_seven_s_upper_pips_are_no_two():
    seven = seen("7s", (-27, -35), (27, 35), confidence=0.999)
    assert without_false_finds([seen("2s", (14, -32), confidence=0.6), seven]) == [seven]


def test_a_size_is_judged_by_the_nearest_cards():
    near = seen("Jc", (600, 0), (700, 140), size=19, confidence=0.999)
    queen = seen("Qd", (90, 0), (145, 70), confidence=0.999)
    assert without_false_finds([seen("4c", (70, 100), size=20), KING, queen, near]) == [KING, queen, near]


def test_the_next_card_of_a_fan_is_kept():
    queen = seen("Qd", (-14, 2))
    assert without_false_finds([queen, KING]) == [KING, queen]


@pytest.mark.parametrize("size", [5, 20])
def test_a_lone_index_of_another_size_is_dropped(size):
    assert without_false_finds([seen("4c", (200, 0), size=size), KING]) == [KING]


def test_a_near_card_with_two_plain_corners_may_be_larger():
    near = seen("4c", (200, 0), (310, 140), size=20, confidence=0.9985)
    assert without_false_finds([near, KING]) == [KING, near]


def test_large_pips_that_pair_up_as_a_card_are_a_question():
    pips = seen("4c", (200, 0), (240, 40), size=20, confidence=0.99)
    assert without_false_finds([pips, KING]) == [KING, pips._replace(sure=False)]


def test_a_doubtful_card_is_no_yardstick():
    doubtful, four = seen("Kd", (0, 0), (55, 70), confidence=0.5), seen("4d", (30, 30), size=20)
    assert without_false_finds([doubtful, four]) == [four, doubtful]
