"""What is wrong with the picture, in plain words, and what to do about it."""

from collections.abc import Iterator
from enum import Enum

import cv2
import numpy as np

from dealerassist.camera.calibration import Area, Calibration
from dealerassist.camera.frames import Floats, Frame, project, shrink
from dealerassist.camera.recogniser.colour import is_greyscale

DIMMEST_WHITE = 85
SMALLEST_INDEX = 7.5
"""Pixels from pip to rank, in the direction that the view foreshortens most."""
WIDEST_BLUR = 0.29
"""The width of a printed edge, as a share of the distance from pip to rank."""
PALEST_INK = 140


class Advice(Enum):
    DARK = "The picture is too dark.", "Turn up the lights, or put a lamp over the table."
    BLURRED = "The picture is blurred.", "Wipe the lens, steady the camera, and focus it on the cards."
    SMALL = "The cards are too small in the picture.", "Bring the camera closer or higher, or use a jumbo-index deck."
    GLARE = "Glare is washing out the cards.", "Move the lamp or the camera to one side, so that they do not face."
    GREY = "The picture has no colour.", "Turn off the camera's night mode: the suits are told apart by colour."
    UNSURE = "Not every card is read for certain.", "Try more light or a closer camera, then check tonight's deck."
    MIRRORED = "The picture is mirrored.", "That is allowed for. If you turn mirroring off, set up again."
    NO_ROW = "Five cards were not found.", "Lay them a finger apart. If they are, focus the camera or bring it closer."
    CROWDED = "There are more than five cards in the row.", "Leave just five."
    UNEVEN = "The cards' edges are not clear.", "Lay them flat and a finger apart, on a cloth darker than they are."
    CUT_OFF = "The board is at the edge of the picture.", "Turn the camera towards it."

    def __init__(self, trouble: str, remedy: str) -> None:
        self.trouble = trouble
        self.remedy = remedy


def judge_frame(frame: Frame) -> Iterator[Advice]:
    """What can be told with no cards to go by."""
    small = shrink(frame, 960)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    darkest, brightest = np.percentile(grey, [0.5, 99.8])
    if brightest < DIMMEST_WHITE:
        yield Advice.DARK
    elif is_greyscale(small):
        yield Advice.GREY
    elif np.mean(small.min(axis=2) >= 250) > 0.05:
        yield Advice.GLARE
    elif brightest - darkest > 60 and _edge_width(grey, 99.95) > 4.5:
        yield Advice.BLURRED


def judge_cards(frame: Frame, calibration: Calibration, cards: Floats) -> Iterator[Advice]:
    """What the five cards show. `cards` holds their corners on the felt."""
    faces = [calibration.rectify(frame, Area(x, y, 56, 80)) for x, y in cards.mean(axis=1)]
    # Ink, red or black, is dark in at least one channel, and paper in none.
    inks = [face.min(axis=2) for face in faces]
    if np.median([np.percentile(face.max(axis=2), 90) for face in faces]) < DIMMEST_WHITE:
        yield Advice.DARK
    if index_pixels(calibration, calibration.board) < SMALLEST_INDEX:
        yield Advice.SMALL
    elif np.median([_edge_width(ink, 99) for ink in inks]) > WIDEST_BLUR * calibration.index_size * calibration.scale:
        yield Advice.BLURRED
    if max(np.percentile(ink, 1) for ink in inks) > PALEST_INK:
        yield Advice.GLARE
    if not is_in_view(calibration, calibration.board):
        yield Advice.CUT_OFF


def judge_area(calibration: Calibration, area: Area) -> str:
    """Why cards would not be read here, or nothing."""
    if not is_in_view(calibration, area):
        return "is partly out of the picture"
    if index_pixels(calibration, area) < SMALLEST_INDEX:
        return "is too far from the camera to be read well"
    if area.overlaps(calibration.board):
        return "overlaps the board"
    if any(area.overlaps(other) for other in calibration.showing_areas if other is not area):
        return "overlaps another area"
    return ""


def index_pixels(calibration: Calibration, area: Area) -> float:
    steps = np.array([(0, 0), (1, 0), (0, 1)]) * calibration.index_size + (area.x, area.y)
    middle, *ends = project(calibration.to_frame(calibration.frame_size[0]), steps)
    return float(np.linalg.svd(np.array(ends) - middle, compute_uv=False).min())


def is_in_view(calibration: Calibration, area: Area) -> bool:
    """An area's margin may be lost, since cards seldom lie there."""
    inner = Area(area.x, area.y, area.width - 50, area.height - 50)
    corners = project(calibration.to_frame(calibration.frame_size[0]), inner.corners)
    return calibration.is_ahead(area) and bool((corners >= 0).all() and (corners <= calibration.frame_size).all())


def _edge_width(grey: Frame, percentile: float) -> float:
    """The pixels that the sharpest edges take to go from dark to light."""
    slope = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    darkest, brightest = np.percentile(grey, [100 - percentile, percentile])
    return float((brightest - darkest) / max(np.percentile(slope, percentile), 1e-3))
