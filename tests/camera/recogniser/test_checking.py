"""A small index is weighed against the rest of its card."""

import cv2
import numpy as np
import pytest

from calibration import scoring, views
from dealerassist.camera.calibration import INDEX_PIXELS, Area
from dealerassist.camera.simulated import BOARD_AREA, Laid, SimulatedFelt, draw_face, fan
from dealerassist.poker.cards import DECK, parse_card, parse_cards
from tests.camera.recogniser.cards import row

INDEX = np.s_[14:92, 6:48]


@pytest.fixture(scope="module")
def felt():
    return SimulatedFelt((800, 450), span=480)


def half_covered(felt, index, face):
    """One card with this index on that face, and an arm over its far end."""
    picture = draw_face(parse_card(face)).copy()
    picture[INDEX] = draw_face(parse_card(index))[INDEX]
    picture[270:] = 120, 150, 205, 255
    felt.lay("board", [Laid(picture, 0, 0)])
    return cv2.GaussianBlur(felt.calibration.rectify(felt.frame, Area(0, 0, 150, 150)), (0, 0), 1)


@pytest.mark.parametrize(("index", "face"), [("5h", "6h"), ("6d", "Td"), ("2s", "8s"), ("Kc", "3c")])
def test_a_corner_is_a_question_if_its_face_contradicts_it_and_sure_if_it_agrees(read, felt, index, face):
    (sighting,) = read(half_covered(felt, index, face), index_size=INDEX_PIXELS).cards
    assert not sighting.sure
    assert parse_card(index) in sighting.alternatives
    assert read(half_covered(felt, index, index), index_size=INDEX_PIXELS).sure == parse_cards(index)


def test_the_card_on_top_does_not_contradict_those_under_it(read, felt):
    for start in range(13):
        cards = [DECK[(start + 18 * place) % 52] for place in range(4)]
        felt.lay("board", fan(cards, BOARD_AREA))
        picture = felt.calibration.rectify(felt.frame, Area(0, 0, 200, 130))
        assert set(read(picture, index_size=INDEX_PIXELS).sure) == set(cards)


def test_a_deck_with_unusual_faces_is_read_from_sharp_corners(read):
    names = "Td 6c 9h 7s Kd"
    picture = cv2.resize(row(names), None, fx=0.65, fy=0.65, interpolation=cv2.INTER_AREA)
    assert read(picture, index_size=INDEX_PIXELS).sure == parse_cards(names)


@pytest.mark.parametrize(
    ("name", "view", "card"),
    [("train_06", 27, "Qs"), ("train_22", 19, "Kd"), ("train_12", 17, "6h"), ("train_22", 5, "Th")],
    ids=["a far queen as a four", "a king as an eight", "a six as a five", "a ten as a six"],
)
def test_a_real_card_that_is_misread_from_a_low_dim_view_is_asked_about(read, shared, name, view, card):
    (photograph,) = (each for each in scoring.labelled(shared / "photos/labels.csv") if each.path.stem == name)
    frame = cv2.imread(str(photograph.path))
    reading = read(views.hard_view(frame, read(frame), f"tables/{name}/{view}")[0])
    assert set(reading.sure) <= photograph.cards
    assert parse_card(card) in [each.card for each in reading.cards if not each.sure]
