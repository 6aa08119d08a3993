"""A frame at every halving of its size."""

import cv2
import numpy as np

from dealerassist.camera.recogniser.poses import Array


class Pyramid:
    """Halvings are made when first asked for. Each drops an odd row or column, so that it is exactly half."""

    def __init__(self, frame: Array) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]
        self.depth = min(self.height, self.width).bit_length() - 1

    def halved(self, times: int) -> Array:
        while len(self._levels) <= times:
            last = self._levels[-1]
            height, width = len(last) // 2, last.shape[1] // 2
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[times]

    def scaled(self, scale: float) -> Array:
        """Linear resampling is quick, and does not alias from the nearest halving that is larger."""
        times = min(max(int(-np.log2(scale) + 1e-6), 0), self.depth)
        rest = scale * 2**times
        level = self.halved(times)
        return level if abs(rest - 1) < 1e-6 else cv2.resize(level, None, fx=rest, fy=rest)
