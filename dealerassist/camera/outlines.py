"""Finds the edges of cards that lie in a row, and from them how the felt is seen."""

import cv2
import numpy as np

from dealerassist.camera.calibration import CARD_LENGTH, CARD_WIDTH, rectangle
from dealerassist.camera.frames import Floats, Frame, placing, project
from dealerassist.camera.recogniser import Sighting

CARD = rectangle(CARD_WIDTH, CARD_LENGTH)
PATCH_SCALE = 3.0
PATCH_RADIUS = 210
"""A card is examined upright in a square patch, with room around it for a poor first guess."""


def rough_pose(card: Sighting, along: Floats) -> Floats | None:
    """From a card's own millimetres to the picture, judged by opposite indices. `along` is the row's direction."""
    points = np.array([corner.position for corner in card.corners])
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    first, second = np.unravel_index(apart.argmax(), apart.shape)
    one, other = card.corners[first], card.corners[second]
    if np.dot(one.up, other.up) > -0.5:
        return None
    down = np.subtract(other.up, one.up) / 2
    turn = along[0] * down[1] - along[1] * down[0]
    if abs(turn) < 0.5:
        return None
    right = along * np.sign(turn)
    across, length = np.abs(np.linalg.solve(np.c_[right, down], points[second] - points[first]))
    if across < one.size:
        return None
    # The middle of a standard index is 6 mm from the card's side and 13 mm from its end.
    axes = np.c_[right * across / (CARD_WIDTH - 12), down * length / (CARD_LENGTH - 26)]
    return np.vstack([np.c_[axes, (points[first] + points[second]) / 2], [0, 0, 1]])


def find_outline(picture: Frame, pose: Floats) -> Floats:
    """The four corners of the card that is roughly at `pose`."""
    to_picture = pose @ placing(0, 0, scale=1 / PATCH_SCALE) @ placing(-PATCH_RADIUS, -PATCH_RADIUS)
    side = 2 * PATCH_RADIUS + 1
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpPerspective(picture, to_picture, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    # White is the one colour that is bright in every channel, so this tells a card even from pale wood.
    whiteness = cv2.GaussianBlur(patch.min(axis=2).astype(np.float32), (0, 0), 1.5)
    half_width, half_length = CARD[2] * PATCH_SCALE
    lines = []
    for quarter in range(4):
        reach, extent = (half_width, half_length) if quarter % 2 == 0 else (half_length, half_width)
        offset, slope = _right_edge(np.ascontiguousarray(np.rot90(whiteness, quarter)), reach, extent)
        ends = project(placing(0, 0, quarter * np.pi / 2), [(offset, 0), (offset + slope, 1)]) + PATCH_RADIUS
        lines.append(np.cross([*ends[0], 1], [*ends[1], 1]))
    right, bottom, left, top = lines
    corners = np.cross([left, right, right, left], [top, top, bottom, bottom])
    return project(to_picture, corners[:, :2] / corners[:, 2:])


def fit_perspective(outlines: Floats) -> tuple[Floats, Floats, float]:
    """The view in which these outlines, in order along the row, are all most nearly a card's shape.

    Gives the transform from felt to picture, the cards' corners on the felt, and the error left in millimetres.
    """
    card = outlines[len(outlines) // 2]
    start = cv2.getPerspectiveTransform(card.astype(np.float32), CARD.astype(np.float32)).astype(float)
    # One card's perspective is too noisy to carry along the row, so begin from its affine part.
    middle = card.mean(axis=0)
    origin, step_x, step_y = project(start, middle + np.array([(0, 0), (1, 0), (0, 1)]))
    axes = np.c_[step_x - origin, step_y - origin]
    affine = np.vstack([np.c_[axes, -axes @ middle], [0, 0, 1]])

    def to_felt(terms: Floats) -> Floats:
        wide, shear, long, tilt_x, tilt_y = terms
        return np.asarray([[1 + wide, shear, 0], [0, 1 + long, 0], [tilt_x / 1000, tilt_y / 1000, 1]] @ affine)

    def errors(terms: Floats) -> Floats:
        return np.concatenate([_misfit(corners).ravel() for corners in project(to_felt(terms), outlines)])

    terms, weights = np.zeros(5), np.ones(outlines.size)
    for _ in range(20):
        now = errors(terms)
        slopes = np.stack([(errors(terms + nudge) - now) / 1e-5 for nudge in 1e-5 * np.eye(5)], axis=1)
        terms = terms - np.linalg.lstsq(slopes * weights[:, None], now * weights, rcond=None)[0]
        # An edge lost in a shadow or under a neighbour is outvoted.
        weights = 1 / np.hypot(1, errors(terms) / 0.7)

    cards = project(to_felt(terms), outlines)
    centres = cards.mean(axis=1)
    run_x, run_y = centres[-1] - centres[0]
    x, y = centres.mean(axis=0)
    squared = placing(0, 0, -np.arctan2(run_y, run_x)) @ placing(-x, -y)
    to_picture = np.linalg.inv(squared @ to_felt(terms))
    return to_picture / to_picture[2, 2], project(squared, cards), float(np.abs(errors(terms)).mean())


def _right_edge(whiteness: Frame, reach: float, extent: float) -> tuple[float, float]:
    """The line x = offset + slope * y, near x = `reach`, across which white falls away most."""
    fall = -cv2.Sobel(whiteness, cv2.CV_32F, 1, 0)
    offsets = np.arange(0.86 * reach, 1.3 * reach, 0.5)
    slopes = np.linspace(-0.3, 0.3, 121)
    rows = np.linspace(-0.75 * extent, 0.75 * extent, 32)
    xs = (offsets[:, None, None] + slopes[:, None] * rows).reshape(-1, rows.size) + PATCH_RADIUS
    ys = np.broadcast_to(rows + PATCH_RADIUS, xs.shape)
    falls = cv2.remap(fall, xs.astype(np.float32), ys.astype(np.float32), cv2.INTER_LINEAR)
    # The root favours an edge that runs the whole way over bold print that does not.
    strength = np.sqrt(np.maximum(falls, 0)).sum(axis=1) - np.sqrt(np.maximum(-falls, 0)).sum(axis=1)
    offset, slope = divmod(int(strength.argmax()), slopes.size)
    return float(offsets[offset]), float(slopes[slope])


def _misfit(corners: Floats) -> Floats:
    """How far each corner is from that of a true card laid over them."""
    centred = corners - corners.mean(axis=0)
    (xx, xy), (yx, yy) = CARD.T @ centred
    return np.asarray(centred - project(placing(0, 0, np.arctan2(xy - yx, xx + yy)), CARD))
