"""Works out a calibration from five cards laid where the board goes, and says what is wrong with the picture."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from dealerassist.camera.bump import with_landmarks
from dealerassist.camera.calibration import INDEX_PIXELS, Area, Calibration
from dealerassist.camera.frames import Floats, Frame, is_greyscale, placing, project, shrink
from dealerassist.camera.outlines import find_outline, fit_perspective, rough_pose
from dealerassist.camera.recogniser import Recogniser, Sighting
from dealerassist.poker.cards import Cards

BOARD_CARDS = 5
FEWEST_READ = 3
"""The view comes from the cards' edges, so it does not take every name."""
MARGIN_BESIDE, MARGIN_ABOVE = 45.0, 35.0
"""Millimetres, since no dealer lays the board in quite the same place twice."""
WORST_FIT = 1.6
SEARCHED = Area(0, 0, 900, 220)

DIMMEST_WHITE = 85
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


class Survey(NamedTuple):
    calibration: Calibration | None
    advice: tuple[Advice, ...]
    cards: Cards = ()
    outlines: Floats | None = None
    """The cards' corners on the felt."""


class _Fit(NamedTuple):
    calibration: Calibration
    row: list[Sighting]
    corners: Floats
    error: float


def survey(frame: Frame, recogniser: Recogniser) -> Survey:
    fit = _first_fit(frame, recogniser)
    # Seen from above, the cards that a low view hid can be read, and every edge is found more exactly.
    for _ in range(2):
        fit = fit and _refit(frame, fit.calibration, recogniser)
    if fit is None:
        return Survey(None, (*_judge_frame(frame), Advice.NO_ROW))
    advice = list(_judge_cards(frame, fit.calibration, fit.corners))
    cards = tuple(card.card for card in fit.row if card.sure)
    if len(fit.row) > BOARD_CARDS:
        return Survey(None, (*advice, Advice.CROWDED), cards)
    if len(fit.row) < BOARD_CARDS or len(cards) < FEWEST_READ:
        return Survey(None, tuple(dict.fromkeys([*advice, *_judge_frame(frame), Advice.NO_ROW])), cards)
    if fit.error > WORST_FIT or not fit.calibration.is_ahead(fit.calibration.board):
        return Survey(None, (*advice, Advice.UNEVEN), cards)
    if np.linalg.det(fit.calibration.matrix) < 0:
        advice.append(Advice.MIRRORED)
    if len(cards) < BOARD_CARDS and not advice:
        advice.append(Advice.UNSURE)
    return Survey(with_landmarks(frame, fit.calibration), tuple(advice), cards, fit.corners)


def _first_fit(frame: Frame, recogniser: Recogniser) -> _Fit | None:
    best: tuple[int, Frame, Floats, list[Sighting]] | None = None
    for picture, to_frame in _guesses(frame):
        row = _longest_row([card for card in recogniser.read(picture).cards if card.sure])
        score = sum(min(len(card.corners), 2) for card in row)
        if best is None or score > best[0]:
            best = score, picture, to_frame, row
        if score >= 2 * BOARD_CARDS:
            break
    return best and _fit(frame, *best[1:])


def _guesses(frame: Frame) -> Iterator[tuple[Frame, Floats]]:
    """The frame as it is, mirrored, and stretched as a low view needs, each with the way back to the frame."""
    base = shrink(frame, 1920)
    height, width = base.shape[:2]
    to_frame = placing(0, 0, scale=frame.shape[1] / width)
    for wider, taller in ((1, 1), (1, 1.9), (2, 2.6)):
        picture = cv2.resize(base, (width * wider, round(height * taller)))
        stretch = to_frame @ np.diag([1 / wider, 1 / taller, 1])
        yield picture, stretch
        yield cv2.flip(picture, 1), stretch @ [[-1, 0, picture.shape[1] - 1], [0, 1, 0], [0, 0, 1]]


def _refit(frame: Frame, calibration: Calibration, recogniser: Recogniser) -> _Fit | None:
    picture = calibration.rectify(frame, SEARCHED)
    to_frame = calibration.to_frame(frame.shape[1]) @ calibration.to_felt(SEARCHED)
    row = _longest_row(recogniser.read(picture, index_size=INDEX_PIXELS).cards)
    sure = [card for card in row if card.sure]
    return _fit(frame, picture, to_frame, sure if len(sure) >= BOARD_CARDS else row)


def _fit(frame: Frame, picture: Frame, to_frame: Floats, row: list[Sighting]) -> _Fit | None:
    if len(row) < 2:
        return None
    along = np.subtract(row[-1].centre, row[0].centre) / math.dist(row[-1].centre, row[0].centre)
    posed = [(card, pose) for card in row if (pose := rough_pose(card, along)) is not None]
    if len(posed) < 2:
        return None
    try:
        to_picture, corners, error = fit_perspective(np.array([find_outline(picture, pose) for _, pose in posed]))
    except np.linalg.LinAlgError:
        return None
    to_felt = np.linalg.inv(to_picture)

    # The row's ends may be cards whose outlines were not found.
    ends = project(to_felt, [row[0].centre, row[-1].centre])
    (left, top), (right, bottom) = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    left, right = min(left, ends[0, 0] - 32), max(right, ends[1, 0] + 32)
    x, y = (left + right) / 2, (top + bottom) / 2
    board = SEARCHED.resized(float(right - left) + 2 * MARGIN_BESIDE, float(bottom - top) + 2 * MARGIN_ABOVE)

    indices = [corner for card in row for corner in card.corners]
    strokes = [np.add(index.position, np.outer([-0.5, 0.5], index.up) * index.size) for index in indices]
    index_size = float(np.median([math.dist(*project(to_felt, stroke)) for stroke in strokes]))
    on_felt = (project(to_felt, [corner.position for corner in card.corners]) for card, _ in posed)
    spans = [max(math.dist(*pair) for pair in combinations(points, 2)) for points in on_felt]
    if not 4 <= index_size <= 40:
        return None
    perspective = to_frame @ to_picture @ placing(x, y)
    size = frame.shape[1], frame.shape[0]
    terms = tuple((perspective / perspective[2, 2]).ravel().tolist())
    return _Fit(Calibration(size, terms, index_size, float(np.median(spans)), board), row, corners - (x, y), error)


def _longest_row(cards: Sequence[Sighting]) -> list[Sighting]:
    """The most cards that lie side by side on one line, from left to right."""
    best: list[Sighting] = []
    for one, other in combinations(cards, 2):
        length = math.dist(one.centre, other.centre)
        if length < one.corners[0].size:
            continue
        along = np.subtract(other.centre, one.centre) / length
        # A row that runs up the picture is taken from the top.
        along *= np.sign(along[np.abs(along).argmax()])
        across = np.array([-along[1], along[0]])
        row = [
            card
            for card in cards
            if abs(np.subtract(card.centre, one.centre) @ across) < 2.5 * card.corners[0].size
            and abs(np.dot(card.corners[0].up, across)) > 0.6
        ]
        if len(row) > len(best):
            best = sorted(row, key=lambda card: float(np.dot(card.centre, along)))
    return best


def _judge_frame(frame: Frame) -> Iterator[Advice]:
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


def _judge_cards(frame: Frame, calibration: Calibration, cards: Floats) -> Iterator[Advice]:
    """What the five cards show. `cards` holds their corners on the felt."""
    faces = [calibration.rectify(frame, Area(x, y, 56, 80)) for x, y in cards.mean(axis=1)]
    # Ink, red or black, is dark in at least one channel, and paper in none.
    inks = [face.min(axis=2) for face in faces]
    if np.median([np.percentile(face.max(axis=2), 90) for face in faces]) < DIMMEST_WHITE:
        yield Advice.DARK
    if calibration.is_too_far(calibration.board):
        yield Advice.SMALL
    elif np.median([_edge_width(ink, 99) for ink in inks]) > WIDEST_BLUR * INDEX_PIXELS:
        yield Advice.BLURRED
    if max(np.percentile(ink, 1) for ink in inks) > PALEST_INK:
        yield Advice.GLARE
    if not calibration.is_in_view(calibration.board):
        yield Advice.CUT_OFF


def _edge_width(grey: Frame, percentile: float) -> float:
    """The pixels that the sharpest edges take to go from dark to light."""
    slope = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    darkest, brightest = np.percentile(grey, [100 - percentile, percentile])
    return float((brightest - darkest) / max(np.percentile(slope, percentile), 1e-3))
