"""Spends the two networks' time where a frame needs it."""

from pathlib import Path

import numpy as np

from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.colour import is_greyscale
from dealerassist.camera.recogniser.locator import Locator
from dealerassist.camera.recogniser.network import MODEL
from dealerassist.camera.recogniser.pairing import pair
from dealerassist.camera.recogniser.poses import Array
from dealerassist.camera.recogniser.pyramid import Pyramid
from dealerassist.camera.recogniser.reader import Index, Reader
from dealerassist.camera.recogniser.reading import Reading

_FIRST_LOOK_PIXELS = 620_000
_LEAST_SIDE = 40
_BEST_SIZE = 9.5
_SIZE_TOLERANCE = 0.6, 1.7
_LEAST_SCORE = 0.25
_MOST_PLACES = 250
_LEAST_LEGIBLE = 0.1
_SETTLED = 0.99
_BORDERLINE = 0.5, 0.97


class Recogniser:
    """Not for two threads at once: make one for each."""

    def __init__(self, model: Path = MODEL) -> None:
        self._locator = Locator(model)
        self._reader = Reader(model)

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
        reading = pair(self._search(pyramid) if index_size is None else self._search_for(pyramid, index_size))
        if reading.cards and is_greyscale(frame):
            return Reading(tuple(sighting._replace(sure=False) for sighting in reading.cards))
        return reading

    def _search_for(self, pyramid: Pyramid, index_size: float) -> list[Index]:
        found = self._look(pyramid, min(_BEST_SIZE / index_size, 1.5), [])
        least, most = (index_size * share for share in _SIZE_TOLERANCE)
        return [index for index in found if least < np.linalg.norm(index.pose[:, 1]) < most]

    def _search(self, pyramid: Pyramid) -> list[Index]:
        pixels = max(pyramid.width * pyramid.height, 1)
        finest = min((_FIRST_LOOK_PIXELS / pixels) ** 0.5, 1)
        found: list[Index] = []
        for halvings in range(5, -1, -1):
            found = self._look(pyramid, finest / 2**halvings, found)
        return found

    def _look(self, pyramid: Pyramid, scale: float, known: list[Index]) -> list[Index]:
        """`known`, and whatever more shows at this scale."""
        if min(pyramid.width, pyramid.height) * scale < _LEAST_SIDE:
            return known
        places, _ = self._locator.find(pyramid.scaled(scale), _LEAST_SCORE)
        places = poses.rescaled(places[:_MOST_PLACES], 1 / scale)
        if settled := [index.pose for index in known if index.confidence > _SETTLED]:
            offsets = poses.relative(np.stack(settled)[:, None], places[None])[..., 2]
            places = places[np.linalg.norm(offsets, axis=2).min(0) > 0.5]
        found = known + self._read(pyramid, places)
        if not found:
            return []
        stack, confidences = np.stack([index.pose for index in found]), np.array([i.confidence for i in found])
        return [found[number] for number in poses.distinct(stack, confidences, 0.55)]

    def _read(self, pyramid: Pyramid, places: Array) -> list[Index]:
        """Read each place, and read it again at its corrected pose unless the first reading settles it."""
        first = [index for index in self._reader.read(pyramid, places) if index.legible > _LEAST_LEGIBLE]
        settled = [index for index in first if index.confidence > _SETTLED]
        doubtful = np.array([index.pose for index in first if index.confidence <= _SETTLED])
        second = [index for index in self._reader.read(pyramid, doubtful) if index.legible > _LEAST_LEGIBLE]
        return settled + [self._studied(pyramid, index) for index in second]

    def _studied(self, pyramid: Pyramid, index: Index) -> Index:
        least, most = _BORDERLINE
        return self._reader.study(pyramid, index.pose) if least < index.confidence < most else index
