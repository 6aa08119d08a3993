import cv2
import numpy as np
import pytest

from dealerassist.camera.bump import has_moved, with_landmarks
from dealerassist.camera.calibration import Calibration
from dealerassist.camera.simulated import BOARD_AREA, board_row, draw_card, draw_table, viewpoint
from dealerassist.poker.cards import DECK
from tests.camera.films import dimmed, plain

SIZE = 960, 540


def calibrated_on(frame, view):
    calibration = Calibration(frame.shape[1::-1], tuple(view.ravel()), 9, 80, BOARD_AREA)
    return with_landmarks(frame, calibration)


def knocked(frame, right=0.0, down=0.0, degrees=0.0):
    height, width = frame.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    move[:, 2] += right * width, down * width
    return cv2.warpAffine(frame, move, (width, height), borderMode=cv2.BORDER_REPLICATE)


@pytest.fixture(params=["drawn", "photographed"])
def scene(request):
    view = viewpoint(SIZE, 45, 1500)
    if request.param == "photographed":
        frame = cv2.imread(str(request.getfixturevalue("shared") / "photos/tables/train_01.jpg"))
        return frame, calibrated_on(frame, view)
    frame = draw_table(SIZE, view)
    empty = frame.copy()
    for laid in board_row(DECK[:5]):
        draw_card(frame, view, laid)
    return empty, calibrated_on(frame, view)


@pytest.mark.parametrize("knock", [(0.05, 0, 0), (0, 0.04, 0), (-0.12, 0.03, 1), (0.02, -0.05, 3)])
def test_a_knock_is_noticed(scene, knock):
    frame, calibration = scene
    assert has_moved(knocked(frame, *knock), calibration)


def test_light_company_and_a_tremor_are_not_a_knock(scene):
    frame, calibration = scene
    crowded = frame.copy()
    crowded[:, : frame.shape[1] * 2 // 5] = 60, 50, 120
    for picture in (dimmed(frame, 0.4, noise=6), dimmed(frame, 1.2), crowded, knocked(frame, 0.004, 0.003)):
        assert has_moved(picture, calibration) is False


def test_a_covered_lens_tells_nothing(scene):
    frame, calibration = scene
    assert has_moved(dimmed(frame, 0.02, noise=4), calibration) is None


def test_another_resolution_is_the_same_view_but_another_shape_is_not(scene):
    frame, calibration = scene
    assert has_moved(cv2.resize(frame, None, fx=0.5, fy=0.5), calibration) is False
    assert not calibration.fits(frame[:, :-200])


def test_bare_felt_gives_nothing_to_go_by():
    felt = plain(90, SIZE)
    assert has_moved(np.roll(draw_table(SIZE, viewpoint(SIZE)), 50), calibrated_on(felt, viewpoint(SIZE))) is None
