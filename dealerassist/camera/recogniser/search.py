"""Spends the networks' time where a frame needs it."""

import math
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from dealerassist.camera.frames import Pyramid, is_greyscale
from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.networks import MODEL, SIZES, Checker, Index, Locator, Reader
from dealerassist.camera.recogniser.pairing import SURE, pair
from dealerassist.camera.recogniser.poses import Array
from dealerassist.camera.recogniser.reading import Reading

_FIRST_LOOK_PIXELS, _WORTH_SHRINKING = 400_000, 620_000
_LEAST_SIDE = 40
_BEST_SIZE = 8.0
_SIZE_TOLERANCE = 0.6, 1.7
_SCALES = 6
_LEAST_SCORE, _STRONG_SCORE = 0.25, 0.75
_ENOUGH_TO_GO_BY = 3
"""Settled indices, from which the deck's size is taken as known."""
_SIZE_RANGE = 1.5
_NEARLY_TOO_SMALL, _CLOSER = 6.2, 1.7
_MOST_PLACES = 250
_LEAST_LEGIBLE = 0.1
_SETTLED = 0.99
_BORDERLINE = 0.5, 0.97


class Recogniser:
    """Not for two threads at once: make one for each."""

    def __init__(self, model: Path = MODEL) -> None:
        # The screen, the voice and the microphone need the other cores.
        cv2.setNumThreads(1)
        self._locator = Locator(model)
        self._reader = Reader(model)
        self._checker = Checker(model)

    def read(self, frame: Array, *, index_size: float | None = None) -> Reading:
        """The face-up cards in a BGR frame.

        Given `index_size`, the usual `Corner.size` in such frames, it looks at that scale alone, which is quicker,
        and passes over anything much larger or smaller.
        """
        if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8:
            raise ValueError(f"Expected an 8-bit BGR frame, but got {frame.dtype} of shape {frame.shape}.")
        if index_size is not None and not index_size > 0:
            raise ValueError(f"An index cannot be {index_size} pixels in size.")
        pyramid = Pyramid(frame)
        indices = self._search(pyramid) if index_size is None else self._search_for(pyramid, index_size)
        reading = pair(indices, partial(self._checker.odds, pyramid))
        if reading.cards and is_greyscale(frame):
            return Reading(tuple(sighting._replace(sure=False) for sighting in reading.cards))
        return reading

    def _search_for(self, pyramid: Pyramid, index_size: float) -> list[Index]:
        places, _ = self._locate(pyramid, min(_BEST_SIZE / index_size, 1.5))
        least, most = (index_size * share for share in _SIZE_TOLERANCE)
        sizes = np.linalg.norm(places[:, :, 1], axis=1)
        found = self._read(pyramid, places[(sizes > least) & (sizes < most)], [])
        return [index for index in found if least < np.linalg.norm(index.pose[:, 1]) < most]

    def _search(self, pyramid: Pyramid) -> list[Index]:
        """The strong finds of each scale are read first. They give the deck's size, which rules out most faint ones."""
        pixels = pyramid.width * pyramid.height
        first = 1 if pixels < _WORTH_SHRINKING else (_FIRST_LOOK_PIXELS / pixels) ** 0.5
        found: list[Index] = []
        faint = []
        for scale in (first / 2**halvings for halvings in range(_SCALES)):
            places, scores = self._locate(pyramid, scale)
            found = self._read(pyramid, places[scores >= _STRONG_SCORE], found)
            faint.append(places[scores < _STRONG_SCORE])
            if SIZES[1] / scale > _deck_sizes(found)[1]:
                break
        # If no cards were found, or only just, then smaller ones that lie further off will have been missed.
        if first < 1 and min((poses.sizes(pose) for pose in _settled(found)), default=0) * first < _NEARLY_TOO_SMALL:
            places, scores = self._locate(pyramid, min(first * _CLOSER, 1))
            found = self._read(pyramid, places[scores >= _STRONG_SCORE], found)
            faint.append(places[scores < _STRONG_SCORE])
        places, (least, most) = np.concatenate(faint), _deck_sizes(found)
        return self._read(pyramid, places[(poses.sizes(places) > least) & (poses.sizes(places) < most)], found)

    def _locate(self, pyramid: Pyramid, scale: float) -> tuple[Array, Array]:
        if min(pyramid.width, pyramid.height) * scale < _LEAST_SIDE:
            return np.empty((0, 2, 3), np.float32), np.empty(0)
        places, scores = self._locator.find(pyramid.scaled(scale), _LEAST_SCORE)
        return poses.rescaled(places[:_MOST_PLACES], 1 / scale), scores[:_MOST_PLACES]

    def _read(self, pyramid: Pyramid, places: Array, known: list[Index]) -> list[Index]:
        """`known`, and what is at these places. Each is read again at its corrected pose, unless it is settled."""
        if settled := _settled(known):
            offsets = poses.relative(np.stack(settled)[:, None], places[None])[..., 2]
            places = places[np.linalg.norm(offsets, axis=2).min(0) > 0.5]
        first = [index for index in self._reader.read(pyramid, places) if index.legible > _LEAST_LEGIBLE]
        doubtful = np.array([index.pose for index in first if index.confidence <= _SETTLED])
        second = [index for index in self._reader.read(pyramid, doubtful) if index.legible > _LEAST_LEGIBLE]
        reread = (self._reread(pyramid, index) for index in second)
        found = [*known, *(index for index in first if index.confidence > _SETTLED), *reread]
        if len(found) == len(known):
            return known
        stack, confidences = np.stack([index.pose for index in found]), np.array([i.confidence for i in found])
        return [found[number] for number in poses.distinct(stack, confidences, 0.55)]

    def _reread(self, pyramid: Pyramid, index: Index) -> Index:
        """Rereading an index also mends its pose, so one that is still in doubt gains from a second turn."""
        for enough in (_BORDERLINE[1], SURE):
            if _BORDERLINE[0] < index.confidence < enough:
                index = self._reader.reread(pyramid, index.pose)
        return index


def _settled(found: list[Index]) -> list[Array]:
    return [index.pose for index in found if index.confidence > _SETTLED]


def _deck_sizes(found: list[Index]) -> tuple[float, float]:
    """The least and most that any other index in this frame could measure."""
    if len(settled := _settled(found)) < _ENOUGH_TO_GO_BY:
        return 0, math.inf
    sizes = poses.sizes(np.stack(settled))
    return sizes.min() / _SIZE_RANGE, sizes.max() * _SIZE_RANGE
