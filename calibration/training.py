"""The training loop and the layers that the networks share."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import LambdaLR
from tqdm import trange

from calibration.muon import Muon

Batch = tuple[Tensor, ...]
"""The pictures, then whatever the loss needs."""


def convolution(before: int, after: int, *, stride: int = 1, kernel: int = 3) -> nn.Module:
    layer = nn.Conv2d(before, after, kernel, stride, padding=(kernel - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = convolution(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.branch(features))


def train(name: str, network: nn.Sequential, batches: Iterator[Batch], loss: Callable[..., Tensor], steps: int) -> None:
    """Muon trains the inner layers, as it needs far fewer steps than Adam does; Adam takes the rest."""
    for weight in network.parameters():
        if weight.ndim == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    inner = [weight for weight in network.parameters() if weight.ndim > 1][1:-1]
    rest = [weight for weight in network.parameters() if all(weight is not other for other in inner)]
    optimisers = [Muon(inner, lr=4e-3), torch.optim.AdamW(rest, lr=4e-3, weight_decay=0.01, fused=True)]
    schedules = [LambdaLR(optimiser, lambda step: _rate(step, steps)) for optimiser in optimisers]
    average = None
    with trange(steps, desc=name, mininterval=2) as progress:
        for _ in progress:
            pictures, *truth = next(batches)
            cost = loss(network(pictures.contiguous(memory_format=torch.channels_last)), *truth)
            network.zero_grad()
            torch.autograd.backward(cost)
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
            average = cost.item() if average is None else 0.99 * average + 0.01 * cost.item()
            progress.set_postfix_str(f"loss {average:.3f}", refresh=False)


def export(network: nn.Module, shape: tuple[int, ...], free_axes: list[int], file: Path) -> None:
    """The older exporter, because the newer one writes the weights to a separate file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(shape),),
            file,
            dynamo=False,
            opset_version=13,
            input_names=["picture"],
            dynamic_axes={"picture": {axis: f"axis{axis}" for axis in free_axes}},
        )


def _rate(step: int, steps: int) -> float:
    """Warm up, hold, and fall to nothing over the last 60%."""
    return min((step + 1) / 60, 1, (1 - step / steps) / 0.6)
