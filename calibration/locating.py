"""Trains the locator."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.drawing import Dice, Picture, turn
from calibration.quantising import locator_view
from calibration.scenes import Scene
from calibration.training import Batch, Residual, convolution, export, train
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import poses
from dealerassist.camera.recogniser.networks import CELL, SIZES

_WIDTH, _HEIGHT, _BATCH = 144, 288, 8
_CELLS = np.dstack(np.meshgrid(np.arange(0, _WIDTH, CELL), np.arange(0, _HEIGHT, CELL))).astype(np.float32)


class _Surroundings(nn.Module):
    """A wider look at half the resolution, where more channels cost no more: it tells a corner from a card's middle."""

    def __init__(self, channels: int, inner: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            convolution(channels, inner, stride=2),
            Residual(inner),
            Residual(inner),
            convolution(inner, channels, kernel=1),
            nn.Upsample(scale_factor=2),
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.branch(features))


def train_locator(scenes: list[Scene], seed: int, steps: int, model: Path) -> None:
    torch.manual_seed(seed)
    head = nn.Conv2d(64, 7, 1)
    assert head.bias is not None
    head.bias.data[0] = -4
    network = nn.Sequential(
        convolution(3, 16, stride=2),
        convolution(16, 24, stride=2),
        convolution(24, 32, stride=2),
        Residual(32),
        _Surroundings(32, 64),
        Residual(32),
        convolution(32, 64, kernel=1),
        head,
    )
    train("Locator", network, _batches(Dice(seed), scenes), _loss, steps)
    export(network, (1, 3, _HEIGHT, _WIDTH), [2, 3], model / "locator.onnx")


def _loss(answers: Tensor, present: Tensor, counted: Tensor, truth: Tensor) -> Tensor:
    answers = answers.movedim(1, -1)
    logits, found = answers[..., 0], present > 0
    surprise = functional.binary_cross_entropy_with_logits(logits, present, reduction="none")
    focus = (logits.sigmoid() - present).abs() * (1 + present)
    true_poses = truth[found]
    errors = functional.smooth_l1_loss(answers[found][:, 1:], true_poses.flatten(1), beta=0.05, reduction="none")
    return ((surprise * focus * counted).sum() + 0.7 * (errors.sum(1) / _sizes(true_poses)).sum()) / (found.sum() + 1)


def _sizes(stack: Tensor) -> Tensor:
    return torch.from_numpy(poses.sizes(stack.numpy()))


def _batches(dice: Dice, scenes: list[Scene]) -> Iterator[Batch]:
    # Making a strip costs as much as learning from it, so half of each batch has been seen before.
    recent: deque[tuple[Picture, ...]] = deque(maxlen=800)
    while True:
        strips = [_strip(dice, scenes) for _ in range(_BATCH // 2)]
        recent += strips
        strips += dice.sample(recent, _BATCH // 2)
        yield tuple(torch.from_numpy(np.stack(part)) for part in zip(*strips, strict=True))


def _strip(dice: Dice, scenes: list[Scene]) -> tuple[Picture, ...]:
    """Scenes one above another, so that little of a batch is padding."""
    strip = np.zeros((3, _HEIGHT, _WIDTH), np.float32)
    marks: list[tuple[Picture, float]] = []
    top = 0
    while top < _HEIGHT:
        scene = dice.choice(scenes)
        picture, view = _view(dice, scene)
        height = min(len(picture), _HEIGHT - top, 160)
        x, y = dice.randint(0, max(picture.shape[1] - _WIDTH, 0)), dice.randint(0, len(picture) - height)
        picture = cv2.copyMakeBorder(picture, 0, 0, 0, max(_WIDTH - picture.shape[1], 0), cv2.BORDER_REPLICATE)
        # A lamp in view makes the cards darker than the brightest thing.
        gain = dice.scale(0.35, 1) if dice.chance(0.3) else dice.uniform(0.85, 1.15)
        strip[:, top : top + height] = (locator_view(picture)[:, y : y + height, x : x + _WIDTH] + 1) * gain - 1
        for mark in scene.marks:
            pose = poses.compose(view, mark.pose)
            pose[:, 2] -= x, y
            inset = min(*pose[:, 2], _WIDTH - pose[0, 2], height - pose[1, 2]) / poses.sizes(pose)
            pose[1, 2] += top
            if inset > -0.5:
                marks.append((pose, mark.legible * (inset > 0.4)))
        top += height
    return strip, *_targets(marks)


def _view(dice: Dice, scene: Scene) -> tuple[Picture, Picture]:
    """The scene resized and turned, as a camera may be mounted any way up, and the map that did it."""
    pyramid, scale = Pyramid(scene.picture()), _scale(dice, scene)
    # A calibrated camera hands over a low view stretched back into shape.
    stretch = pyramid.width / pyramid.height if dice.chance(0.12) else 1
    scale /= stretch**0.5
    picture = pyramid.scaled(scale)
    angle = dice.uniform(0, 2 * np.pi) if dice.chance(0.22) else dice.choice([0, 0, 0, 1, 2, 3]) * np.pi / 2
    linear = turn(angle) * (1, stretch)
    far = np.array(picture.shape[1::-1]) - 1
    extent = np.round(np.abs(linear) @ far)
    warp = np.column_stack([linear, (extent - linear @ far) / 2]).astype(np.float32)
    picture = cv2.warpAffine(picture, warp, (int(extent[0]) + 1, int(extent[1]) + 1), borderValue=dice.colour(0, 60))
    return picture, poses.compose(warp, poses.rescaled(poses.IDENTITY, scale))


def _scale(dice: Dice, scene: Scene) -> float:
    size = float(poses.sizes(scene.marks[0].pose)) if scene.marks else scene.index_size
    # Every picture is searched at every scale, so the network must also keep quiet at the wrong ones.
    wanted = dice.scale(*SIZES) if dice.chance(0.88) else dice.choice([dice.uniform(2, 4), 60])
    return min(wanted / size, 1.3) if size < 30 else dice.uniform(0.4, 1)


def _targets(marks: list[tuple[Picture, float]]) -> tuple[Picture, Picture, Picture]:
    """For each cell: whether an index is there, whether the cell counts, and the index's pose."""
    shape = _CELLS.shape[:2]
    if not marks:
        return np.zeros(shape, np.float32), np.ones(shape, np.float32), np.zeros((*shape, 2, 3), np.float32)
    stack, legible = np.stack([pose for pose, _ in marks]), np.array([legible for _, legible in marks])
    sizes = poses.sizes(stack)
    wanted = (legible > 0.3) & (sizes > SIZES[0] * 0.9) & (sizes < SIZES[1] * 1.15)
    distances = np.linalg.norm(_CELLS[:, :, None] - stack[:, :, 2], axis=3)
    to_wanted = np.where(wanted, distances, np.inf)
    present = to_wanted.min(2) < CELL * 0.72
    counted = present | (distances.min(2) > CELL * 1.05)
    truth = stack[to_wanted.argmin(2)]
    truth[..., 2] -= _CELLS
    return present.astype(np.float32), counted.astype(np.float32), truth / CELL
