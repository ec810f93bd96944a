"""How the torch networks descend: Muon for the body's matrices, and AdamW for the rest."""

from typing import Any

import torch
from torch import Tensor

_WARM_UP = 100
_COOLING_SHARE = 0.74
_MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """It needs about half of Adam's updates. torch's own uses bfloat16, slow on most CPUs."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
                drift.lerp_(matrix.grad, 1 - _MOMENTUM)
                change = _orthogonalised(matrix.grad.lerp(drift, _MOMENTUM))
                tallness = max(1, matrix.shape[0] / matrix.shape[1])
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(change, alpha=group["lr"] * tallness**0.5)


def optimisers_for(network: torch.nn.Module, body: torch.nn.Module) -> list[torch.optim.Optimizer]:
    matrices = {each.weight for each in body.modules() if isinstance(each, torch.nn.Linear)}
    in_body = [each for each in network.parameters() if each in matrices]
    rest = [each for each in network.parameters() if each not in matrices]
    return [
        Muon(in_body, {"peak": 0.012, "weight_decay": 0.03}),
        torch.optim.AdamW([{"params": rest, "peak": 0.004}], betas=(0.9, 0.98), weight_decay=0.02),
    ]


def descend(
    loss: Tensor, optimisers: list[torch.optim.Optimizer], update: int, updates: int
) -> None:
    pace = min(1, (update + 1) / _WARM_UP, (1 - update / updates) / _COOLING_SHARE)
    torch.autograd.backward(loss)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = pace * group["peak"]
        optimiser.step()
        optimiser.zero_grad()


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring every singular value near to one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
