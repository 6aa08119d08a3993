"""Pictures and points, as OpenCV holds them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Frame = NDArray[Any]
"""Rows, columns, and bytes of blue, green and red."""

Floats = NDArray[np.floating[Any]]

# Compression leaves a grey picture within a level or two of grey. A colour camera's noise alone strays further.
_MOST_STRAY = 2


def shrink(frame: Frame, longest: int) -> Frame:
    """The frame, reduced if need be so that no side is longer than `longest`."""
    # Halving is several times quicker than averaging over an arbitrary area, and as smooth.
    while max(frame.shape[:2]) >= 2 * longest and min(frame.shape[:2]) > 1:
        frame = cv2.resize(frame, (frame.shape[1] // 2, frame.shape[0] // 2))
    height, width = frame.shape[:2]
    scale = longest / max(height, width)
    return frame if scale >= 1 else cv2.resize(frame, (max(1, round(width * scale)), max(1, round(height * scale))))


def project(matrix: Floats, points: ArrayLike) -> Floats:
    """Points, in an array of any shape that ends in (x, y), through a perspective transform."""
    mapped = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def placing(x: float, y: float, angle: float = 0.0, scale: float = 1.0) -> Floats:
    """The transform that scales, turns by `angle` radians, and then moves the origin to (x, y)."""
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0.0, 0.0, 1.0]])


def is_greyscale(frame: Frame) -> bool:
    """With no colour, red suits cannot be told from black."""
    share = 1 / max(min(frame.shape[:2]) // 200, 1)
    blue, green, red = cv2.split(cv2.resize(frame, None, fx=share, fy=share, interpolation=cv2.INTER_NEAREST))
    return bool(max(cv2.absdiff(red, green).max(), cv2.absdiff(blue, green).max()) <= _MOST_STRAY)


class Pyramid:
    """A frame at every halving, each made when first asked for. An odd row or column is dropped, to halve exactly."""

    def __init__(self, frame: Frame) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]
        self.depth = min(self.height, self.width).bit_length() - 1

    def halved(self, times: int) -> Frame:
        while len(self._levels) <= times:
            last = self._levels[-1]
            height, width = len(last) // 2, last.shape[1] // 2
            even = last[: height * 2, : width * 2]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[times]

    def scaled(self, scale: float) -> Frame:
        """Linear resampling is quick, and does not alias from the nearest halving that is larger."""
        times = min(max(int(-np.log2(scale) + 1e-6), 0), self.depth)
        rest = scale * 2**times
        level = self.halved(times)
        return level if abs(rest - 1) < 1e-6 else cv2.resize(level, None, fx=rest, fy=rest)
