"""The networks, on onnxruntime: the locator finds corner indices, the reader names them, and the checker checks."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.poses import Array

MODEL = Path(__file__).with_name("model")

CELL = 8
"""The locator answers once for each square of this many pixels: a score, and a pose in cells from that square."""
SIZES = 4.8, 13.5
"""The sizes of index that it is taught to find, in pixels. They span over an octave, so halvings leave no gap."""
LOCATOR_GREY = 100
"""The byte that the locator takes for zero. White is twice this, which leaves room for a glint."""
_STRIDE = 16
_MOST_CELLS = 600

CROP = 48
READER_GREY, READER_STEPS = 128, 32
"""The byte that the reader takes for zero, and how many more make one."""
_UNIT = 16
# The index sits left of the middle, so the nearest large pip shows too: it tells clubs from spades at a distance.
_CROP_TO_INDEX = np.array([[1, 0, -17.5], [0, 1, -21.5]], np.float32) / _UNIT
_INDEX_BOX = np.s_[6:38, 10:26]
_LONGEST_STEP = 26 / _UNIT
"""From one pixel of a crop to the next, in pixels of the picture. A longer one would alias."""
# As it is, shifted each way, and a little larger and smaller.
_NUDGES = poses.IDENTITY + 0.08 * np.array(
    [[[grow, 0, shift], [0, grow, shift]] for grow, shift in ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))], np.float32
)

# The reader's answer.
RANK, SUIT, LEGIBLE, CORRECTION, CENTRE = slice(0, 13), slice(13, 17), 17, slice(18, 24), slice(24, 26)
ANSWERS = 26
CORRECTION_UNIT = 0.2
CENTRE_UNIT = 2.0

FACE = 56, 72
"""The width and height of the checker's crop, which runs from an index to beyond the middle of its card."""
_FACE_TO_INDEX = np.array([[1, 0, -7.5], [0, 1, -7.5]], np.float32) / 8
_FACE_BOX = np.s_[2:44, 4:36]
_RANK_BOX = np.s_[:, :8, :13]


class _Network:
    def __init__(self, file: Path) -> None:
        # It is slow to import, and many tables have no camera.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(file.read_bytes(), options, providers=["CPUExecutionProvider"])

    def __call__(self, batch: Array) -> Array:
        return np.asarray(self._session.run(None, {"picture": batch})[0])


def _sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def locator_input(picture: Array) -> Array:
    """With the brightest things at one level, however dim the room, and a fourth channel that is ignored."""
    counts = cv2.calcHist([np.ascontiguousarray(picture[::8, ::8]).reshape(-1, 1)], [0], None, [256], [0, 256]).cumsum()
    white = max(int(np.searchsorted(counts, 0.995 * counts[-1])), 24)
    return cv2.cvtColor(cv2.convertScaleAbs(picture, alpha=2 * LOCATOR_GREY / white), cv2.COLOR_BGR2BGRA)


class Locator:
    """The first network: a quick look over a small picture for anything like a corner index."""

    def __init__(self, model: Path) -> None:
        self._network = _Network(model / "locator.onnx")

    def find(self, picture: Array, least_score: float) -> tuple[Array, Array]:
        """Poses and their scores, best first."""
        below, beside = (-side % _STRIDE for side in picture.shape[:2])
        picture = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        answer = self._network(locator_input(picture)[None])[0]
        scores = _sigmoid(answer[0]).ravel()
        cells = np.flatnonzero(scores > least_score)
        cells = cells[np.argsort(-scores[cells])[:_MOST_CELLS]]
        rows, columns = np.divmod(cells, answer.shape[2])
        found = answer[1:, rows, columns].T.reshape(-1, 2, 3) * CELL
        found[:, :, 2] += np.column_stack([columns, rows]) * CELL
        # Where it cannot tell which way is up, the network hedges with a pose of no size.
        formed = poses.areas(found) > (SIZES[0] / 2) ** 2
        found, scores = found[formed], scores[cells][formed]
        kept = poses.distinct(found, scores, 0.45)
        return found[kept], scores[kept]


class Index(NamedTuple):
    """What was read at one pose."""

    pose: Array
    odds: Array
    """The chance of each card, in the order of `DECK`, if this is an index."""
    legible: float
    """The chance that it is an index, and in full view."""
    centre: Array
    """The middle of its card, in its own units."""
    confidence: float
    """That it is an index, and of its likeliest card."""


def cut(pyramid: Pyramid, places: Array) -> list[Array]:
    """An upright crop of the index at each pose."""
    return _crops(pyramid, poses.compose(places, _CROP_TO_INDEX), (CROP, CROP))


def cut_faces(pyramid: Pyramid, places: Array, centres: Array) -> list[Array]:
    """An upright crop of each index's card, mirrored if need be so that the index is on the left."""
    mirrored = places.copy()
    mirrored[centres[:, 0] < 0, :, 0] *= -1
    return _crops(pyramid, poses.compose(mirrored, _FACE_TO_INDEX), FACE)


def _crops(pyramid: Pyramid, warps: Array, size: tuple[int, int]) -> list[Array]:
    """Each from the halving of the frame at which it will not alias."""
    halvings = np.ceil(np.log2(poses.sizes(warps) / _LONGEST_STEP)).clip(0, pyramid.depth).astype(int)
    scales = 0.5 ** halvings[:, None, None]
    warps = warps * scales + (scales - 1) * np.array([0, 0, 0.5])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return [
        cv2.warpAffine(pyramid.halved(times), warp, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        for times, warp in zip(halvings.tolist(), warps, strict=True)
    ]


def reader_input(crops: list[Array], box: tuple[slice, slice] = _INDEX_BOX) -> Array:
    """With the light's colour divided out, the box's contrast made standard, and a fourth channel that is ignored."""
    measures = np.array([cv2.meanStdDev(crop[box]) for crop in crops], np.float32)[..., 0]
    mean, spread = measures[:, 0], measures[:, 1]
    light = mean + 8
    gain = READER_STEPS / (light * ((spread / light).mean(1, keepdims=True) + 0.03))
    mixes = np.concatenate([gain[:, None] * np.eye(3), (READER_GREY - mean * gain)[..., None]], axis=2)
    mixed = np.concatenate(list(map(cv2.transform, crops, mixes)))
    return cv2.cvtColor(mixed, cv2.COLOR_BGR2BGRA).reshape(-1, *crops[0].shape[:2], 4)


def checker_input(faces: list[Array]) -> Array:
    """With the rank blanked out, so that the checker cannot make the reader's mistake."""
    batch = reader_input(faces, _FACE_BOX)
    batch[_RANK_BOX] = READER_GREY
    return batch


class Reader:
    """The second network: reads an index from an upright crop, cut from the frame at full detail."""

    def __init__(self, model: Path) -> None:
        self._network = _Network(model / "reader.onnx")

    def read(self, pyramid: Pyramid, places: Array) -> list[Index]:
        """One index for each pose, with that pose corrected."""
        if not len(places):
            return []
        answers = self._answers(pyramid, places)
        return _indices(_corrected(places, answers), answers)

    def reread(self, pyramid: Pyramid, pose: Array) -> Index:
        """The mean of several readings around a pose. A real index outlasts a nudge, and a lucky smudge does not."""
        places = poses.compose(pose, _NUDGES)
        answers = self._answers(pyramid, places)
        return _indices(_corrected(places, answers).mean(0, keepdims=True), answers.mean(0, keepdims=True))[0]

    def _answers(self, pyramid: Pyramid, places: Array) -> Array:
        return self._network(reader_input(cut(pyramid, places)))


class Checker:
    """The third network: names a card by its pips or its picture, as far as they show."""

    def __init__(self, model: Path) -> None:
        self._network = _Network(model / "checker.onnx")

    def odds(self, pyramid: Pyramid, indices: list[Index]) -> Array:
        """For each index, the chance of each card by the rest of its face. A covered face leaves many alike."""
        places, centres = np.stack([index.pose for index in indices]), np.stack([index.centre for index in indices])
        return _odds(self._network(checker_input(cut_faces(pyramid, places, centres))))


def _odds(answers: Array) -> Array:
    return (_softmax(answers[:, SUIT])[:, :, None] * _softmax(answers[:, RANK])[:, None, :]).reshape(len(answers), -1)


def _corrected(places: Array, answers: Array) -> Array:
    # Limited so that no correction can flatten or mirror a pose.
    corrections = np.clip(answers[:, CORRECTION] * CORRECTION_UNIT, -0.45, 0.45).reshape(-1, 2, 3)
    return poses.compose(places, poses.IDENTITY + corrections)


def _indices(places: Array, answers: Array) -> list[Index]:
    odds, legible = _odds(answers), _sigmoid(answers[:, LEGIBLE])
    confidence = (legible * odds.max(1)).tolist()
    return list(map(Index, places, odds, legible.tolist(), answers[:, CENTRE] * CENTRE_UNIT, confidence))
