import cv2
import numpy as np
import onnx
import pytest

from calibration import scoring, views
from dealerassist.camera.recogniser.networks import MODEL
from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.poker.cards import DECK, parse_cards
from tests.camera.recogniser.cards import FOUR_COLOURS, INDEX_SIZE, face, row, table

BOARD = "As Td 6c 9h Qs"


def board_with_pips():
    """Small cards are checked against their faces, and those of `row` have two pips whatever their rank."""
    felt = SimulatedFelt((900, 400), span=380)
    felt.lay_board(parse_cards(BOARD))
    return felt.frame


def test_the_model_is_under_five_megabytes():
    assert 0 < sum(file.stat().st_size for file in MODEL.iterdir()) < 5_000_000


@pytest.mark.parametrize("name", ["locator.onnx", "reader.onnx", "checker.onnx"])
def test_no_two_products_can_overflow_sixteen_bits(name):
    """A processor without VNNI adds them so, and would misread where one with it does not."""
    arrays = map(onnx.numpy_helper.to_array, onnx.load(MODEL / name).graph.initializer)
    largest = max(int(np.abs(array.astype(int)).max()) for array in arrays if array.dtype == np.int8)
    assert 0 < 2 * 255 * largest < 2**15


def test_every_card_is_read_at_any_angle(read):
    for start in range(0, 52, 3):
        cards = DECK[start : start + 3]
        laid = [(face(str(card)), (150 + 300 * n, 200), 47 * (start + n)) for n, card in enumerate(cards)]
        assert read(table(*laid)).sure == cards


@pytest.mark.parametrize("style", [{}, {"jumbo": True}, {"four_corners": True}, {"inks": FOUR_COLOURS}], ids=str)
def test_each_card_of_a_board_is_one_sighting_in_its_place(read, style):
    reading = read(row(BOARD, **style))
    assert tuple(sighting.card for sighting in reading.cards) == reading.sure == parse_cards(BOARD)
    for place, sighting in enumerate(reading.cards):
        assert sighting.centre == pytest.approx((110 + 170 * place, 200), abs=6)
        assert len(sighting.corners) == (4 if "four_corners" in style else 2)


def test_a_corner_gives_its_size_and_which_way_is_up(read):
    top, bottom = sorted(read(row("7d")).cards[0].corners)
    assert top.up == pytest.approx((0, -1), abs=0.15)
    assert bottom.up == pytest.approx((0, 1), abs=0.15)
    assert top.size == pytest.approx(INDEX_SIZE, rel=0.15)


def test_a_fan_is_read_from_one_corner_of_each_card(read):
    names = "Kh Kd 3c 8s 2h"
    laid = [(face(name), (300 + 36 * n, 200 + 2 * n), 8 - 4 * n) for n, name in enumerate(names.split())]
    assert set(read(table(*laid)).sure) == set(parse_cards(names))


def test_corners_that_disagree_make_a_question(read):
    (sighting,) = read(table((face("Kh", other_end="4s"), (300, 200)))).cards
    assert not sighting.sure
    assert set(sighting.alternatives[:2]) == set(parse_cards("Kh 4s"))


@pytest.mark.parametrize("step", [170, 40])
def test_a_card_in_two_places_is_noticed(read, step):
    reading = read(table((face("8d"), (200, 200)), (face("8d"), (200 + step, 200)), (face("2c"), (700, 200))))
    assert reading.duplicates == parse_cards("8d")


@pytest.mark.parametrize("name", ["roboflow/IMG_20220316_171529", "roboflow/IMG_20220316_172358", "edje/IMG_2615"])
def test_a_skewed_card_is_no_duplicate_of_itself(read, shared, name):
    assert read(cv2.imread(str(shared / f"photos/{name}.jpg"))).duplicates == ()


def test_a_card_whose_far_end_is_half_the_size_is_one_card(read):
    square = np.float32([(225, 95), (375, 95), (375, 305), (225, 305)])
    warp = cv2.getPerspectiveTransform(square, np.float32([(290, 120), (420, 120), (400, 330), (170, 330)]))
    (sighting,) = read(cv2.warpPerspective(table((face("Kh"), (300, 200))), warp, (600, 400))).cards
    assert (str(sighting.card), sighting.whole) == ("Kh", True)


def test_small_cards_in_a_large_frame_are_read(read):
    small = cv2.resize(board_with_pips(), None, fx=0.36, fy=0.36, interpolation=cv2.INTER_AREA)
    assert read(cv2.copyMakeBorder(small, 600, 600, 800, 800, cv2.BORDER_REPLICATE)).sure == parse_cards(BOARD)


def test_a_half_covered_eight_is_never_a_three(read):
    for covered in range(8, 26, 2):
        frame = table((face("8s"), (300, 200)))
        frame[:, : 225 + covered] = frame[250:] = (120, 150, 210)
        assert set(read(frame).sure) <= set(parse_cards("8s"))


def test_a_low_dim_view_is_read(read):
    view, _ = views.low_view(board_with_pips(), seed=0)
    assert read(view).sure == parse_cards(BOARD)


def test_a_known_index_size_rejects_other_sizes(read):
    assert read(row(BOARD), index_size=INDEX_SIZE).sure == parse_cards(BOARD)
    assert read(row(BOARD), index_size=INDEX_SIZE / 2).cards == ()


def test_nothing_is_sure_without_colour(read):
    grey = cv2.cvtColor(cv2.cvtColor(row(BOARD), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    reading = read(grey)
    assert reading.unsure
    assert not reading.sure


def test_a_mirror_gives_no_wrong_card(read):
    assert read(cv2.flip(row("2s 5d 6c 9h Js"), 1)).sure == ()


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 5000), (41, 41), (480, 640)])
@pytest.mark.parametrize("index_size", [None, 20])
def test_noise_of_any_shape_gives_nothing(read, shape, index_size):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read(noise, index_size=index_size).cards == ()


def test_a_frame_of_the_wrong_kind_is_refused(read):
    with pytest.raises(ValueError, match="8-bit BGR"):
        read(np.zeros((100, 100), np.uint8))


def test_photographs_of_whole_tables_are_exactly_right(read, shared):
    tables = [photo for photo in scoring.labelled(shared / "photos/labels.csv") if photo.folder == "tables"]
    assert [set(read(cv2.imread(str(photo.path))).sure) for photo in tables] == [photo.cards for photo in tables]


def test_photographs_of_backs_chips_and_clutter_give_nothing(read, shared):
    paths = sorted((shared / "photos/negatives").glob("*.jpg"))
    assert paths
    assert [path.name for path in paths if read(cv2.imread(str(path))).sure] == []
