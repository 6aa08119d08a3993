"""Trains the checker."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.drawing import Dice
from calibration.quantising import checker_view
from calibration.reading import jogged
from calibration.scenes import Scene
from calibration.training import Batch, Residual, convolution, export, train
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import networks

_BATCH = 128
_BLURS = 1, 1, 1, 2, 3


def train_checker(scenes: list[Scene], seed: int, steps: int, model: Path) -> None:
    torch.manual_seed(seed)
    network = nn.Sequential(
        convolution(3, 16, stride=2, kernel=4),
        convolution(16, 32, stride=2),
        Residual(32),
        convolution(32, 64, stride=2),
        Residual(64),
        convolution(64, 48, stride=2),
        nn.Flatten(),
        nn.Linear(48 * 20, 96, bias=False),
        nn.BatchNorm1d(96),
        nn.ReLU(),
        nn.Linear(96, networks.SUIT.stop),
    )
    train("Checker", network, _batches(Dice(seed), scenes), _loss, steps)
    export(network, (1, 3, *networks.FACE[::-1]), [0], model / "checker.onnx")


def _loss(answers: Tensor, rank: Tensor, suit: Tensor) -> Tensor:
    ranking = functional.cross_entropy(answers[:, networks.RANK], rank)
    return ranking + functional.cross_entropy(answers[:, networks.SUIT], suit)


def _batches(dice: Dice, scenes: list[Scene]) -> Iterator[Batch]:
    """Covered faces are lessons too: they teach it to say little, and not to name the card that lies on top."""
    pyramids = (Pyramid(scene.picture()) for scene in scenes)
    lessons = [
        (pyramid, mark) for pyramid, scene in zip(pyramids, scenes, strict=True) for mark in scene.marks if mark.legible
    ]
    while True:
        faces, cards = [], []
        for pyramid, mark in dice.choices(lessons, k=_BATCH):
            pose = jogged(dice, mark.pose, dice.uniform(0.3, 1.1))
            # On a four-corner deck, the reader now and then takes an index to be on the other side of its card.
            centre = -mark.centre if dice.chance(0.02) else mark.centre
            (face,) = networks.cut_faces(pyramid, pose[None], centre[None])
            faces.append(cv2.blur(face, (dice.choice(_BLURS), dice.choice(_BLURS))))
            cards.append((mark.card.rank - 2, int(mark.card.suit)))
        yield tuple(map(torch.from_numpy, (checker_view(faces), *np.transpose(cards))))
