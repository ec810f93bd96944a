"""The streaming encoder: samples in, and every 40 ms a vector of what the nearest voice just did.

It was taught to answer as if the room had no echo and nobody else were talking. It hears no
future sound; instead each vector describes the moment DELAY_STEPS before it.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from birdcall.assets import MODELS
from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.arrays import Arrays, load_arrays
from birdcall.hearing.features import BANDS, HOP, WINDOW, mel_power, to_mfccs

FRAMES_PER_STEP = 2
STEP = FRAMES_PER_STEP * HOP
STEP_S = STEP / RATE_HZ
DELAY_STEPS = 3

# A vector is what was said, then how: loudness, whether voiced, pitch, its slope, and timbre.
SAID = 64
LOUDNESS, SLOPE = SAID, SAID + 3
TIMBRE = 12
SOUND = 4 + TIMBRE
SIZE = SAID + SOUND

TAPS = 5
DILATIONS = (1, 2, 3, 1, 2, 4, 1, 2)

PATH = MODELS / "encoder.npz"


@dataclass(frozen=True)
class _Block:
    """Each channel looks back in time; then a small network mixes the channels."""

    dilation: int
    taps: Floats  # (TAPS, channels), oldest first
    up: Floats
    up_bias: Floats
    down: Floats

    def apply(self, steps: Floats, past: Floats) -> tuple[Floats, Floats]:
        """Returns the new steps, and the past for the next call."""
        seen = np.concatenate([past, steps])
        shape, (row, column) = (TAPS, *steps.shape), seen.strides
        tapped = np.ndarray(shape, np.float32, seen, strides=(self.dilation * row, row, column))
        hidden = _normalised(np.einsum("ktc,kc->tc", tapped, self.taps)) @ self.up
        hidden += self.up_bias
        return steps + np.maximum(hidden, 0, out=hidden) @ self.down, seen[len(steps) :]


class Encoder:
    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        self._blocks = [
            _Block(dilation, *(weights[name][index] for name in ("taps", "up", "up_bias", "down")))
            for index, dilation in enumerate(DILATIONS)
        ]

    def blank_pasts(self) -> list[Floats]:
        return [
            np.zeros(((TAPS - 1) * block.dilation, block.taps.shape[1]), np.float32)
            for block in self._blocks
        ]

    def encode(self, mfccs: Floats, pasts: list[Floats] | None = None) -> Floats:
        """Shape (steps, SIZE). To carry on from earlier frames, pass the same `pasts` again."""
        pasts = pasts or self.blank_pasts()
        whole = len(mfccs) - len(mfccs) % FRAMES_PER_STEP
        steps = mfccs[:whole].reshape(-1, FRAMES_PER_STEP * BANDS) @ self.weights["in"]
        steps += self.weights["in_bias"]
        for index, block in enumerate(self._blocks):
            steps, pasts[index] = block.apply(steps, pasts[index])
        vectors: Floats = _normalised(steps) @ self.weights["out"] + self.weights["out_bias"]
        return vectors


class EncoderStream:
    """Takes samples in blocks of any size, and gives the same vectors whatever the size."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._pasts = encoder.blank_pasts()
        self._waiting = np.zeros(WINDOW - HOP, np.float32)

    def feed(self, samples: Samples) -> tuple[Floats, Floats]:
        """The MFCCs and the vectors of every step that is now complete."""
        waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        used = (len(waiting) - (WINDOW - HOP)) // STEP * STEP
        self._waiting = waiting[used:]
        if not used:
            return np.empty((0, BANDS), np.float32), np.empty((0, SIZE), np.float32)
        mfccs = to_mfccs(mel_power(waiting[: used + WINDOW - HOP]))
        return mfccs, self._encoder.encode(mfccs, self._pasts)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(load_arrays(PATH))


def _normalised(steps: Floats) -> Floats:
    """Layer normalisation. einsum costs less than `mean` and `var` on a single step."""
    centred = steps - np.einsum("tc->t", steps)[:, None] / steps.shape[1]
    power = np.einsum("tc,tc->t", centred, centred)[:, None] / steps.shape[1]
    scaled: Floats = centred / np.sqrt(power + 1e-5)
    return scaled
