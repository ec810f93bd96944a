"""The encoder of birdcall/hearing/encoder.py again, in torch, with the heads that teach it."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from birdcall.hearing.arrays import Arrays
from birdcall.hearing.encoder import DILATIONS, FRAMES_PER_STEP, SAID, SOUND, TAPS
from birdcall.hearing.features import BANDS
from training.encoder.phones import PHONES
from training.encoder.teacher import CONTENT

CHANNELS = 256
HIDDEN = 576


def _normalised(steps: Tensor) -> Tensor:
    return nn.functional.layer_norm(steps, (CHANNELS,))


class _LookBack(torch.autograd.Function):
    """A causal depthwise convolution, written out because torch's own is slower on a CPU."""

    @staticmethod
    def forward(context: Any, steps: Tensor, taps: Tensor, dilation: int) -> Tensor:
        newest_first = taps.flip(0)
        context.save_for_backward(steps, newest_first)
        context.dilation = dilation
        tapped = steps * newest_first[0]
        for age in range(1, TAPS):
            tapped[:, age * dilation :].addcmul_(steps[:, : -age * dilation], newest_first[age])
        return tapped

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor, Tensor, None]:
        (slope,), (steps, newest_first) = slopes, context.saved_tensors
        by_steps, by_taps = slope * newest_first[0], [(slope * steps).sum((0, 1))]
        for age in range(1, TAPS):
            lag = age * context.dilation
            by_steps[:, :-lag].addcmul_(slope[:, lag:], newest_first[age])
            by_taps.append((slope[:, lag:] * steps[:, :-lag]).sum((0, 1)))
        return by_steps, torch.stack(by_taps[::-1]), None


class Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.taps = nn.Parameter(0.35 * torch.randn(TAPS, CHANNELS))
        self.up = nn.Linear(CHANNELS, HIDDEN)
        self.down = nn.Linear(HIDDEN, CHANNELS, bias=False)
        self.taps.data[-1] += 0.5

    def forward(self, steps: Tensor) -> Tensor:
        tapped = _LookBack.apply(steps, self.taps, self.dilation)  # type: ignore[no-untyped-call]
        change: Tensor = self.down(self.up(_normalised(tapped)).relu_())
        return steps + change


class Network(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, typical_mfccs: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", typical_mfccs.mean((0, 1)).repeat(FRAMES_PER_STEP))
        # Only partly evened out, or the finest ripples would shout as loud as the formants.
        self.register_buffer(
            "spread", 2 * typical_mfccs.std((0, 1)).pow(0.7).repeat(FRAMES_PER_STEP)
        )
        self.into = nn.Linear(FRAMES_PER_STEP * BANDS, CHANNELS)
        self.blocks = nn.Sequential(*(Block(dilation) for dilation in DILATIONS))
        self.out = nn.Linear(CHANNELS, SAID + SOUND)
        self.content = nn.Linear(SAID, CONTENT, bias=False)
        self.phones = nn.Linear(SAID, PHONES)

    def forward(self, mfccs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The guesses at content, phone logits and sound."""
        stacked = (mfccs.reshape(len(mfccs), -1, FRAMES_PER_STEP * BANDS) - self.mean) / self.spread
        vectors = self.out(_normalised(self.blocks(self.into(stacked))))
        said, sound = vectors.split([SAID, SOUND], dim=-1)
        return self.content(said), self.phones(said), sound

    @torch.no_grad()
    def weights(self) -> Arrays:
        """For numpy, turned so that distances between vectors are those of the teacher's space."""
        _, lengths, axes = torch.linalg.svd(self.content.weight, full_matrices=False)
        turn = torch.block_diag(axes.T * lengths, torch.eye(SOUND))
        into = (self.into.weight / self.spread).T
        blocks = [block for block in self.blocks if isinstance(block, Block)]
        precise = {"in": into, "in_bias": self.into.bias - self.mean @ into}
        halved = {
            "taps": torch.stack([block.taps for block in blocks]),
            "up": torch.stack([block.up.weight.T for block in blocks]),
            "up_bias": torch.stack([block.up.bias for block in blocks]),
            "down": torch.stack([block.down.weight.T for block in blocks]),
            "out": self.out.weight.T @ turn,
            "out_bias": self.out.bias @ turn,
        }
        return {name: np.ascontiguousarray(value) for name, value in precise.items()} | {
            name: np.ascontiguousarray(value.half()) for name, value in halved.items()
        }
