import math

import cv2
import numpy as np
import pytest

from dealerassist.camera.frames import project
from dealerassist.camera.simulated import SimulatedFelt
from dealerassist.camera.survey import Advice, survey
from dealerassist.poker.cards import parse_cards
from tests.camera.films import dimmed

BOARD = parse_cards("Ks 7d Th 2c Ah")
SIZE = 960, 540


def laid_out(cards=BOARD, elevation=60, span=560):
    felt = SimulatedFelt(SIZE, elevation, span)
    felt.lay_board(cards)
    return felt


@pytest.mark.parametrize(("elevation", "span"), [(90, 600), (27, 480)])
def test_five_cards_give_perspective_scale_and_the_board_area(card_reader, elevation, span):
    felt = laid_out(elevation=elevation, span=span)
    found = survey(felt.frame, card_reader)
    assert (found.cards, found.advice) == (BOARD, ())
    board = project(np.linalg.inv(felt.view) @ found.calibration.to_frame(SIZE[0]), found.calibration.board.corners)
    assert board == pytest.approx(np.array([(-221, -79), (221, -79), (221, 79), (-221, 79)]), abs=7)
    assert found.calibration.index_size == pytest.approx(felt.calibration.index_size, rel=0.15)


def test_swapping_ends_leaves_the_areas_where_they_are(card_reader):
    felt = laid_out()
    turned = felt.calibration.turned()
    assert card_reader.read(turned.rectify(felt.frame, turned.board), index_size=15).sure == BOARD[::-1]
    before, after = (
        project(each.to_frame(960), (each.seats[2].x, each.seats[2].y)) for each in (felt.calibration, turned)
    )
    assert math.dist(before, after) < 1e-6


def test_a_mirrored_picture_is_said_to_be_and_is_read_all_the_same(card_reader):
    found = survey(cv2.flip(laid_out().frame, 1), card_reader)
    assert (found.cards, found.advice) == (BOARD, (Advice.MIRRORED,))


def glaring(frame):
    y, x = np.indices(frame.shape[:2])
    return np.clip(frame + 330 * np.exp(-((x - 600) ** 2 + (y - 270) ** 2) / 150**2)[..., None], 0, 255).astype(
        np.uint8
    )


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda frame: dimmed(frame, 0.25, noise=2), Advice.DARK),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 2.2), Advice.BLURRED),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 6), Advice.BLURRED),
        (lambda frame: cv2.resize(frame, None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA), Advice.SMALL),
        (lambda frame: frame[..., [1, 1, 1]], Advice.GREY),
        (glaring, Advice.GLARE),
    ],
)
def test_a_poor_picture_is_explained(card_reader, spoil, advice):
    assert survey(spoil(laid_out().frame), card_reader).advice[0] is advice


@pytest.mark.parametrize(("cards", "advice"), [(BOARD[:4], Advice.NO_ROW), (BOARD + parse_cards("3d"), Advice.CROWDED)])
def test_it_takes_five_cards(card_reader, cards, advice):
    found = survey(laid_out(cards, span=680).frame, card_reader)
    assert (found.calibration, found.advice) == (None, (advice,))


def test_a_real_table_is_calibrated_with_hands_and_chips_still_on_it(card_reader, shared):
    found = survey(cv2.imread(str(shared / "photos/tables/train_01.jpg")), card_reader)
    assert (found.cards, found.advice) == (parse_cards("9h 8c 2h 4c Js"), ())
