"""Keller Jordan's Muon optimiser. PyTorch's own takes no kernels, and uses bfloat16, which many CPUs only emulate."""

import torch
from torch import Tensor, nn

_MOMENTUM, _DECAY = 0.9, 0.05
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 5
# Makes a step as large as Adam's usually is, so that one learning rate serves both.
_ADAM_SIZE = 0.2


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: list[nn.Parameter], lr: float) -> None:
        super().__init__(weights, {"lr": lr})
        self._momenta = {weight: torch.zeros_like(weight) for weight in weights}

    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight, momentum in self._momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            matrix = _orthogonalised(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
            size = _ADAM_SIZE * max(matrix.shape) ** 0.5
            weight.data.mul_(1 - rate * _DECAY).sub_(matrix.reshape_as(weight), alpha=rate * size)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, which brings every singular value near to 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = _QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
