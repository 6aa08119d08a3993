"""Small tools for drawing on pictures."""

import math
import random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Colour = tuple[float, ...]
"""Blue, green and red, from 0 to 255."""


def trimmed(mask: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width].copy()


def stamp(picture: Picture, mask: Picture, colour: Colour, centre: tuple[float, float]) -> None:
    """Print `colour` through `mask`, clipped to the picture."""
    height, width = mask.shape
    left, top = round(centre[0] - (width - 1) / 2), round(centre[1] - (height - 1) / 2)
    x, y = max(left, 0), max(top, 0)
    patch = picture[y : max(top + height, 0), x : max(left + width, 0)]
    if patch.size:
        cover = mask[y - top :, x - left :][: patch.shape[0], : patch.shape[1], None] * np.float32(1 / 255)
        patch[:] = patch + (np.array(colour, np.float32) - patch) * cover


def sized(picture: Picture, width: float, height: float) -> Picture:
    return cv2.resize(picture, (max(round(width), 1), max(round(height), 1)), interpolation=cv2.INTER_AREA)


def plain(width: int, height: int, colour: Colour) -> Picture:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, cv2.FILLED)


def turn(angle: float) -> Picture:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


class Dice(random.Random):
    """A seeded source of the random choices that drawing needs."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm, as suits a size or a gain."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return tuple(self.uniform(low, high) for _ in range(3))

    def near(self, colour: Colour, spread: float) -> Colour:
        return tuple(min(max(part + self.gauss(0, spread), 0), 255) for part in colour)

    def noise(self, *shape: int) -> Picture:
        return np.random.default_rng(self.getrandbits(32)).standard_normal(shape, np.float32)

    def clouds(self, width: int, height: int, across: int, down: int) -> Picture:
        """Smooth noise with about this many bumps each way."""
        return cv2.resize(self.noise(down, across), (width, height), interpolation=cv2.INTER_CUBIC)
