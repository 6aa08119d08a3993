import math

import numpy as np
import pytest

from dealerassist.camera.frames import placing, project
from dealerassist.camera.outlines import CARD, find_outline, fit_perspective, rough_pose
from dealerassist.camera.recogniser import Corner, Sighting
from dealerassist.camera.simulated import (
    INDEX_SIZE,
    INDEX_X,
    PIP_Y,
    RANK_Y,
    board_row,
    draw_card,
    draw_table,
    viewpoint,
)
from dealerassist.poker.cards import parse_cards

SIZE = 1920, 1080


def sighting_of(pose):
    """Where the recogniser would find this card's indices."""
    index = CARD[0] + [(INDEX_X, RANK_Y), (INDEX_X, PIP_Y)]
    corners = []
    for rank, pip in project(pose, [index, -index]):
        size = math.dist(rank, pip)
        corners.append(Corner(tuple((rank + pip) / 2), tuple((rank - pip) / size), size, size))
    return Sighting(None, True, 1, (), tuple(project(pose, (0, 0))), tuple(corners), axes=None, whole=True)


@pytest.mark.parametrize(("elevation", "roll"), [(90, 0), (55, 0.2), (25, 0), (35, -0.1)])
def test_five_cards_laid_by_hand_give_the_felt_out_to_the_seats(elevation, roll):
    view = viewpoint(SIZE, elevation, 900) @ placing(0, 0, roll)
    frame = draw_table(SIZE, view)
    askew = [(0, 0.05), (3, -0.03), (-4, 0.0), (1, 0.06), (0, -0.04)]
    row = [
        laid._replace(y=y, angle=angle)
        for laid, (y, angle) in zip(board_row(parse_cards("Ks 7d Th 2c Ah")), askew, strict=True)
    ]
    for laid in row:
        draw_card(frame, view, laid)
    cards = [sighting_of(view @ placing(laid.x, laid.y, laid.angle)) for laid in row]
    along = np.subtract(cards[-1].centre, cards[0].centre) / math.dist(cards[-1].centre, cards[0].centre)

    found, _, error = fit_perspective(np.array([find_outline(frame, rough_pose(card, along)) for card in cards]))

    assert error < 0.5
    for x, y in ((0, 0), (300, -200), (-300, 150)):
        ruler = project(view, [(x, y), (x + 4 * INDEX_SIZE, y + 7 * INDEX_SIZE)])
        assert math.dist(*project(np.linalg.inv(found), ruler)) == pytest.approx(
            math.hypot(4, 7) * INDEX_SIZE, rel=0.05
        )
