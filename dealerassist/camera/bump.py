"""Notices that the camera has moved, from the outlines of the table and the room.

Outlines survive a change of light and most of a change of company. They are traced on a picture far too
small to show a card's index.
"""

import cv2
import numpy as np
from msgspec.structs import replace

from dealerassist.camera.calibration import Calibration
from dealerassist.camera.frames import Frame, project, shrink

SKETCH_SIZE = 192
MOST_LANDMARKS, FEWEST_LANDMARKS = 400, 40
REACH = 40
"""How far a bump is looked for, in pixels of the sketch."""
SLACK = 2
"""A shift of this much, a hundredth of the picture, leaves the cards well inside their areas."""


def with_landmarks(frame: Frame, calibration: Calibration) -> Calibration:
    """Landmarks are points on outlines, away from the board, whose cards will not stay."""
    outlines = _outlines(frame)
    board = project(calibration.to_frame(outlines.shape[1]), calibration.board.corners)
    cv2.fillConvexPoly(outlines, board.round().astype(np.int32), (0,))
    points = np.argwhere(outlines)
    chosen = np.random.default_rng(0).permutation(points)[:MOST_LANDMARKS]
    return replace(calibration, landmarks=tuple((int(x), int(y)) for y, x in chosen))


def would_notice(calibration: Calibration) -> bool:
    """A picture of nothing but plain felt has no outlines to go by."""
    return len(calibration.landmarks) >= FEWEST_LANDMARKS


def has_moved(frame: Frame, calibration: Calibration) -> bool | None:
    """None if this frame cannot tell, as when it is dark or someone stands in the way. It must fit the calibration."""
    outlines = _outlines(frame)
    height, width = outlines.shape
    landmarks = [(x, y) for x, y in calibration.landmarks if 0 <= x < width and 0 <= y < height]
    if len(landmarks) < FEWEST_LANDMARKS or np.count_nonzero(outlines) < FEWEST_LANDMARKS:
        return None
    near = np.pad(cv2.dilate(outlines, np.ones((3, 3), np.uint8)) > 0, REACH)
    hits = np.zeros((2 * REACH + 1, 2 * REACH + 1), np.uint16)
    for x, y in landmarks:
        hits += near[y : y + 2 * REACH + 1, x : x + 2 * REACH + 1]
    # For each shift, the share of landmarks that lie on an outline, beyond what clutter gives by chance.
    chance = near[REACH:-REACH, REACH:-REACH].mean()
    match = (hits / len(landmarks) - chance) / max(1 - chance, 0.1)
    in_place = match[REACH - SLACK : REACH + SLACK + 1, REACH - SLACK : REACH + SLACK + 1].max()
    if match.max() > max(0.3, in_place + 0.15):
        return True
    if in_place > 0.3:
        return False
    # Nothing matches anywhere: a different view, unless there is little to see.
    return True if in_place < 0.1 and np.count_nonzero(outlines) > 2 * len(landmarks) else None


def _outlines(frame: Frame) -> Frame:
    grey = cv2.cvtColor(shrink(frame, SKETCH_SIZE), cv2.COLOR_BGR2GRAY)
    # Noise in a dark picture is not to be amplified into outlines.
    levelled = cv2.convertScaleAbs(grey, alpha=110 / max(float(grey.mean()), 30))
    return cv2.Canny(cv2.GaussianBlur(levelled, (3, 3), 0), 50, 110)
