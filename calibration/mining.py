"""Runs the locator over the scenes, so that the reader learns from its real finds and its real mistakes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.drawing import Picture
from calibration.scenes import Mark, Scene
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.networks import Locator

_LEAST_SCORE = 0.12
_MOST_FALSE_FINDS = 8


class Lesson(NamedTuple):
    """A place to cut a crop, and the index that is there, if any."""

    pose: Picture
    mark: Mark | None


def mine(scenes: list[Scene], model: Path) -> list[list[Lesson]]:
    """The lessons of each scene: every index, at the locator's pose if it found it, and the false finds."""
    locator = Locator(model)
    return [_lessons(locator, scene, number) for number, scene in enumerate(scenes)]


def _lessons(locator: Locator, scene: Scene, number: int) -> list[Lesson]:
    # Mostly the scales at which its indices can be found; now and then one where only pips and patterns can.
    scale = min((7, 9, 12, 4, 8, 10, 24, 6, 2.5)[number % 9] / min(scene.index_size, 25), 1.3)
    found, _ = locator.find(Pyramid(scene.picture()).scaled(scale), _LEAST_SCORE)
    found = poses.rescaled(found, 1 / scale)
    lessons = [Lesson(mark.pose, mark) for mark in scene.marks]
    false = np.ones(len(found), bool)
    for place, mark in enumerate(scene.marks):
        errors = np.abs(poses.relative(mark.pose, found) - poses.IDENTITY)
        shape, position = errors[:, :, :2].max((1, 2)), errors[:, :, 2].max(1)
        # Between a fair find and a false one lie poses that are neither.
        false &= (shape > 0.8) | (position > 0.6)
        if len(fair := np.flatnonzero((shape < 0.5) & (position < 0.4))):
            lessons[place] = Lesson(found[fair[0]], mark)
    return lessons + [Lesson(pose, None) for pose in found[false][:_MOST_FALSE_FINDS]]
