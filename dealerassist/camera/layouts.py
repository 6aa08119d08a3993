"""Where showing areas start out, before they are dragged into place."""

import math
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from dealerassist.camera.advice import is_in_view
from dealerassist.camera.calibration import Area, Calibration
from dealerassist.camera.views import Common, Place

RING = 460.0, 260.0
"""Half the length and width of the oval along which hands are usually tabled."""


class Layout(Enum):
    BOARD_ONLY = auto()
    SHARED = auto()
    EACH_SEAT = auto()


def layout_of(calibration: Calibration) -> Layout:
    return Layout.EACH_SEAT if calibration.seats else Layout.SHARED if calibration.shared else Layout.BOARD_ONLY


def first_areas(calibration: Calibration, layout: Layout, seats: Sequence[int]) -> dict[Place, Area]:
    board = calibration.board
    areas: dict[Place, Area] = {Common.BOARD: board}
    if layout is Layout.SHARED:
        sides = [Area(board.x, board.y + side * (board.height / 2 + 80), 320, 150) for side in (1, -1)]
        areas[Common.SHARED] = next((area for area in sides if is_in_view(calibration, area)), sides[0])
    if layout is Layout.EACH_SEAT:
        # Clockwise from the dealer, who sits where the board reads from left to right.
        for number, seat in enumerate(seats, start=1):
            angle = math.tau * number / (len(seats) + 1)
            areas[seat] = _towards(calibration, -RING[0] * math.sin(angle), RING[1] * math.cos(angle))
    return areas


def _towards(calibration: Calibration, x: float, y: float) -> Area:
    """The area at this offset from the board, or as far that way as the picture goes."""
    board = calibration.board
    nearing = [Area(board.x + x * share, board.y + y * share, 180, 130) for share in np.linspace(1, 0.2, 17).tolist()]
    clear = [area for area in nearing if not area.overlaps(board)] or nearing[:1]
    return next((area for area in clear if is_in_view(calibration, area)), clear[-1])
