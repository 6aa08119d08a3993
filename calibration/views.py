"""Photographs taken from above, as low cameras in dim rooms would see them, with more of their cards covered."""

from statistics import median

import cv2
import numpy as np

from calibration.drawing import Dice, Picture, turn
from dealerassist.camera.frames import project
from dealerassist.camera.recogniser import Reading, Sighting

_HEIGHT, _FAR_EDGE, _BRIGHTNESS, _NOISE = 0.42, 0.76, 0.5, 5
_OUTLINE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def low_view(frame: Picture, seed: int) -> tuple[Picture, Picture]:
    """An overhead picture as seen from 25 degrees above the felt in half the light, and the warp that made it."""
    warp, size = _tilt(frame.shape[1], len(frame), _HEIGHT, _FAR_EDGE)
    view = cv2.warpPerspective(frame, warp, size) * _BRIGHTNESS
    view += np.random.default_rng(seed).normal(0, _NOISE, view.shape)
    return np.clip(view, 0, 255).astype(np.uint8), warp


def hard_view(frame: Picture, overhead: Reading, seed: str) -> tuple[Picture, Picture]:
    """From any side and 19 to 35 degrees above the felt, in poor light, and the warp that made it.

    `overhead` is what the picture holds. It tells where to lay covers, and how far off to stand.
    """
    dice = Dice(seed)
    if dice.chance(0.6):
        frame = _covered(dice, frame, overhead.cards)
    zoom = min(dice.uniform(15, 23) / usual_index_size(overhead), 1)
    small = cv2.resize(frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 0.7 else cv2.INTER_LINEAR)
    spin, (width, height) = _spin(small, dice.randrange(4) * np.pi / 2 + dice.choice([0, dice.uniform(-0.6, 0.6)]))
    tilt, size = _tilt(width, height, np.sin(np.radians(dice.uniform(19, 35))), dice.uniform(0.68, 0.9))
    view = cv2.warpPerspective(small, tilt @ spin, size)
    return _in_poor_light(dice, view), tilt @ spin @ np.diag([zoom, zoom, 1])


def usual_index_size(reading: Reading) -> int:
    """In whole pixels, so that another processor's rounding gives the same views."""
    return round(median([corner.size for card in reading.cards for corner in card.corners] or [20]))


def _tilt(width: int, height: int, share: float, far_edge: float) -> tuple[Picture, tuple[int, int]]:
    inset, low = width * (1 - far_edge) / 2, round(height * share)
    warp = cv2.getPerspectiveTransform(
        np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32),
        np.array([(inset, 0), (width - inset, 0), (width, low), (0, low)], np.float32),
    )
    return warp, (width, low)


def _spin(frame: Picture, angle: float) -> tuple[Picture, tuple[int, int]]:
    warp = np.eye(3)
    warp[:2, :2] = turn(angle)
    reach = project(warp, (_OUTLINE + 0.5) * frame.shape[1::-1])
    warp[:2, 2] = -reach.min(0)
    width, height = np.ptp(reach, axis=0).round().astype(int).tolist()
    return warp, (width, height)


def _covered(dice: Dice, frame: Picture, cards: tuple[Sighting, ...]) -> Picture:
    """A copy of another card, or a finger, lies over some of the whole cards, at times as far as the last index."""
    covered = frame.copy()
    whole = [card for card in cards if card.whole]
    for card in filter(lambda _: dice.chance(0.6), whole):
        corner = dice.choice(card.corners)
        if dice.chance(0.75):
            away = np.subtract(card.centre, corner.position)
            sides = np.transpose(card.axes)
            shift = np.sign(np.linalg.solve(sides, away)) * (dice.uniform(0.1, 0.6), dice.uniform(-0.1, 0.3))
            _lay(covered, frame, dice.choice(whole), card.centre + sides @ shift, turn(dice.gauss(0, 0.15)) @ sides)
        else:
            way = np.subtract(corner.position, card.centre)
            tip, base = (np.add(card.centre, way * far).astype(int).tolist() for far in (dice.uniform(-1, 0.6), -2))
            cv2.line(covered, tip, base, dice.near((120, 145, 195), 10), round(2 * corner.size), cv2.LINE_AA)
    return covered


def _lay(onto: Picture, frame: Picture, card: Sighting, centre: Picture, sides: Picture) -> None:
    outline = (centre + _OUTLINE @ sides.T).round().astype(np.int32)
    left, top, width, height = cv2.boundingRect(outline.clip(0, onto.shape[1::-1]).astype(np.int32))
    window = onto[top : top + height, left : left + width]
    if not window.size:
        return
    linear = sides @ np.linalg.inv(np.transpose(card.axes))
    placing = np.column_stack([linear, centre - (left, top) - linear @ card.centre])
    mask = cv2.fillConvexPoly(np.zeros(window.shape[:2], np.uint8), outline - (left, top), (1,)) > 0
    window[mask] = cv2.warpAffine(frame, placing, window.shape[1::-1])[mask]


def _in_poor_light(dice: Dice, view: Picture) -> Picture:
    if dice.chance(0.5):
        view = cv2.GaussianBlur(view, (0, 0), dice.uniform(0.4, 1))
    warmth = dice.gauss(0.05, 0.1)
    view = cv2.transform(view, np.diag([1 - warmth, 1, 1 + warmth]) * dice.uniform(0.3, 0.7))
    view = cv2.add(view, dice.noise(*view.shape) * dice.uniform(2, 7), dtype=cv2.CV_8U)
    jpeg = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(70, 95)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
