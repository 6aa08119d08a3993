"""Pictures and points, as OpenCV holds them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Frame = NDArray[Any]
"""Rows, columns, and bytes of blue, green and red."""

Floats = NDArray[np.floating[Any]]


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
