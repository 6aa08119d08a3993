"""Where an index lies in a picture.

A pose is a 2x3 affine map from the index's own units to pixels. In those units x runs right and y down the card,
the rank is at (0, -0.5) and the pip at (0, 0.5). Being affine, a pose also describes the squashed and leaning
index that a low camera sees. Functions here take a stack of poses.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

IDENTITY: Array = np.eye(2, 3, dtype=np.float32)


def areas(poses: Array) -> Array:
    """Of a unit square, in pixels; negative if the pose is mirrored."""
    return np.asarray(poses[..., 0, 0] * poses[..., 1, 1] - poses[..., 0, 1] * poses[..., 1, 0])


def sizes(poses: Array) -> Array:
    """The pixels in one unit, averaged over directions."""
    return np.asarray(np.sqrt(np.abs(areas(poses))))


def compose(outer: Array, inner: Array) -> Array:
    poses = outer[..., :2] @ inner
    poses[..., 2] += outer[..., 2]
    return np.asarray(poses)


def relative(origins: Array, poses: Array) -> Array:
    """`poses` in the units of `origins`: the inverse of `compose`."""
    shifted = poses - origins * np.array([0, 0, 1], np.float32)
    return np.asarray(np.linalg.inv(origins[..., :2]) @ shifted)


def rescaled(poses: Array, factor: float) -> Array:
    """The poses in a picture resized by `factor`."""
    stretch = np.float32(factor)
    return np.asarray(poses * stretch + (stretch - 1) * np.array([0, 0, 0.5], np.float32))


def distinct(poses: Array, scores: Array, apart: float) -> list[int]:
    """The best-scoring of each cluster of poses within `apart` units of one another, best first."""
    offsets = poses[None, :, :, 2] - poses[:, None, :, 2]
    near = np.linalg.norm(offsets @ np.linalg.inv(poses[:, :, :2]).transpose(0, 2, 1), axis=2) < apart
    covered = np.zeros(len(poses), bool)
    kept = []
    for number in np.argsort(-scores, kind="stable").tolist():
        if not covered[number]:
            kept.append(number)
            covered |= near[number]
    return kept
