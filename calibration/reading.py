"""Trains the reader."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.drawing import Dice, Picture, turn
from calibration.mining import Lesson
from calibration.quantising import reader_view
from calibration.scenes import Scene
from calibration.training import Batch, Residual, convolution, export, train
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import networks, poses

_BATCH = 128
_SHUFFLED_BATCHES = 16


class _Example(NamedTuple):
    crop: Picture
    number: int
    legible: float = 0
    rank: int = 0
    suit: int = 0
    correction: Picture = np.zeros(6, np.float32)
    centre: Picture = np.zeros(2, np.float32)


def train_reader(scenes: list[Scene], lessons: list[list[Lesson]], seed: int, steps: int, model: Path) -> None:
    torch.manual_seed(seed)
    network = nn.Sequential(
        convolution(3, 32, stride=2, kernel=4),
        convolution(32, 48, stride=2),
        Residual(48),
        Residual(48),
        convolution(48, 96, stride=2),
        Residual(96),
        convolution(96, 96, stride=2),
        nn.Flatten(),
        nn.Linear(96 * 9, 192, bias=False),
        nn.BatchNorm1d(192),
        nn.ReLU(),
        nn.Linear(192, networks.ANSWERS),
    )
    course = _Course(Dice(seed), scenes, lessons)
    train("Reader", network, course.batches(), course.loss, steps)
    export(network, (1, 3, networks.CROP, networks.CROP), [0], model / "reader.onnx")


class _Course:
    """Sets the lessons, and sets those that were last got wrong more often than those that were easy."""

    def __init__(self, dice: Dice, scenes: list[Scene], lessons: list[list[Lesson]]) -> None:
        self._dice, self._scenes, self._lessons = dice, scenes, lessons
        self._first = np.cumsum([0, *map(len, lessons)]).tolist()
        self._chances = np.ones(self._first[-1])

    def batches(self) -> Iterator[Batch]:
        examples = self._examples()
        while True:
            pool = list(islice(examples, _BATCH * _SHUFFLED_BATCHES))
            self._dice.shuffle(pool)
            for start in range(0, len(pool), _BATCH):
                crops, *truth = zip(*pool[start : start + _BATCH], strict=True)
                yield tuple(map(torch.from_numpy, (reader_view(list(crops)), *map(np.array, truth))))

    def loss(
        self,
        answers: Tensor,
        numbers: Tensor,
        legible: Tensor,
        rank: Tensor,
        suit: Tensor,
        correction: Tensor,
        centre: Tensor,
    ) -> Tensor:
        legible = legible.float()
        spotting = functional.binary_cross_entropy_with_logits(answers[:, networks.LEGIBLE], legible, reduction="none")
        naming = functional.cross_entropy(answers[:, networks.RANK], rank, reduction="none")
        naming = naming + functional.cross_entropy(answers[:, networks.SUIT], suit, reduction="none")
        posing = functional.smooth_l1_loss(answers[:, networks.CORRECTION], correction, beta=0.2, reduction="none")
        centring = functional.smooth_l1_loss(answers[:, networks.CENTRE], centre, beta=0.2, reduction="none")
        shown = legible > 0
        mistakes = spotting + naming * shown
        easy = torch.where(shown, 0.35, 0.15)
        self._chances[numbers.numpy()] = (easy + 8 * mistakes.detach()).numpy()
        return (mistakes + (0.2 * posing.sum(1) + 0.1 * centring.sum(1)) * shown).mean()

    def _examples(self) -> Iterator[_Example]:
        dice = self._dice
        while True:
            for place in dice.sample(range(len(self._scenes)), len(self._scenes)):
                pyramid = Pyramid(self._scenes[place].picture())
                for number, lesson in enumerate(self._lessons[place], self._first[place]):
                    if dice.chance(self._chances[number]):
                        yield _example(dice, pyramid, lesson, number)


def _example(dice: Dice, pyramid: Pyramid, lesson: Lesson, number: int) -> _Example:
    pose, mark = lesson
    if mark is None:
        return _Example(networks.cut(pyramid, jogged(dice, pose, 0.6)[None])[0], number)
    if pose is mark.pose or dice.chance(0.6):
        pose = jogged(dice, mark.pose, dice.uniform(0.3, 1.3))
    else:
        pose = jogged(dice, pose, 0.3)
    correction = (poses.relative(pose, mark.pose) - poses.IDENTITY).ravel() / networks.CORRECTION_UNIT
    rank, suit = mark.card.rank - 2, int(mark.card.suit)
    centre = mark.centre / networks.CENTRE_UNIT
    return _Example(networks.cut(pyramid, pose[None])[0], number, mark.legible, rank, suit, correction, centre)


def jogged(dice: Dice, pose: Picture, strength: float) -> Picture:
    jog = np.array([dice.gauss(0, 0.08 * strength) for _ in range(6)], np.float32).reshape(2, 3)
    jog[:, :2] += turn(dice.gauss(0, 0.1 * strength)) * np.exp(dice.gauss(0, 0.06 * strength))
    return poses.compose(pose, jog)
