"""The trained ear and the matcher of birdcall/hearing again, in torch."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from birdcall.hearing.arrays import Arrays
from birdcall.hearing.encoder import SAID
from birdcall.hearing.likeness import CONTEXT_STEPS, INPUTS, LINGER_COST

_CODE = 72
_HIDDEN = 192
_NEVER = -1e3


class Tower(nn.Module):
    """It starts as the cosine of what was said, less a constant, and learns its corrections."""

    def __init__(self, constants: list[float], centre: int) -> None:
        super().__init__()
        self.centre = centre
        self.up = nn.Linear(CONTEXT_STEPS * INPUTS, _HIDDEN)
        self.drop = nn.Dropout(0.2)
        self.down = nn.Linear(_HIDDEN, _CODE * len(constants), bias=False)
        self.down.weight.data *= 0.1
        said = pad(torch.eye(SAID) / 2, (0, _CODE - SAID, 0, INPUTS - SAID))
        self.direct = nn.Parameter(said.repeat(1, len(constants)))
        self.bias = nn.Parameter(torch.kron(torch.tensor(constants), torch.eye(_CODE)[SAID]))

    def forward(self, inputs: Tensor) -> Tensor:
        padded = pad(inputs, (0, 0, self.centre, CONTEXT_STEPS - 1 - self.centre))
        context = padded.unfold(-2, CONTEXT_STEPS, 1).transpose(-1, -2).flatten(-2)
        correction: Tensor = self.down(self.drop(self.up(context).relu()))
        return inputs @ self.direct + self.bias + correction


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.heard = Tower([1.0], centre=CONTEXT_STEPS - 1)
        self.example = Tower([-1.5, 0.5], centre=1)
        self.hurry_cost = nn.Parameter(torch.tensor(0.3))
        self.odds = nn.Parameter(torch.tensor([-0.8, -0.25, -1.0, 0.0]))

    def totals(self, keys: Tensor, codes: Tensor) -> Tensor:
        """Shape (examples, steps). It goes along the examples, so that time is one operation."""
        fits = (keys.reshape(len(keys), -1, _CODE) @ codes.transpose(-1, -2)).unbind(1)
        before = torch.zeros_like(fits[0])
        entered = before + _NEVER
        for entering, lingering in zip(fits[::2], fits[1::2], strict=True):
            hurried = entered + entering - self.hurry_cost
            entered = before + entering
            total = torch.maximum(entered, hurried)
            waits = (lingering.clamp(max=0) - LINGER_COST).cumsum(-1)
            before = pad(waits + (total - waits).cummax(-1).values, (1, -1), value=_NEVER)
        return total

    def logits(self, totals: Tensor, length: int) -> Tensor:
        """Only for training: a deck sets each example's scale against the background."""
        scale, scale_slope, bias, bias_slope = self.odds.unbind()
        longer = math.log(length / 20)
        logits = totals * (scale + scale_slope * longer).exp()
        return logits + 5 * bias + 3 * bias_slope * longer

    @torch.no_grad()
    def weights(self) -> Arrays:
        weights = {"hurry_cost": self.hurry_cost.numpy()}
        for name, tower in (("heard", self.heard), ("example", self.example)):
            parts = {
                "up": tower.up.weight.T,
                "up_bias": tower.up.bias,
                "down": tower.down.weight.T,
                "direct": tower.direct,
                "bias": tower.bias,
            }
            weights |= {f"{name}_{k}": np.ascontiguousarray(v.half()) for k, v in parts.items()}
        return weights
