"""The sliding window, and the scikit-learn network that reads it, kept as plain arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats

# The window is two seconds of the encoder's steps, averaged in bins that widen with age:
# the longer ago a sound was, the less sure is its place in a call that ends now.
BIN_STEPS = np.array([2, 2, 2, 2, 2, 2, 4, 4, 4, 4, 6, 8, 10])
WINDOW_STEPS = int(BIN_STEPS.sum())


def running_totals(vectors: Floats) -> Floats:
    totals = np.zeros((len(vectors) + 1, vectors.shape[1]), np.float32)
    np.cumsum(vectors, axis=0, out=totals[1:])
    return totals


def windows(
    totals: Floats, last_steps: NDArray[np.int_], bin_steps: NDArray[np.int_] = BIN_STEPS
) -> Floats:
    """Shape (windows, bins, SIZE), newest bin first. Each window may have its own `bin_steps`."""
    stops = last_steps[:, None] + 1
    at_edges = totals[np.hstack([stops, np.maximum(0, stops - bin_steps.cumsum(axis=-1))])]
    means: Floats = at_edges[:, :-1] - at_edges[:, 1:]
    means /= bin_steps[..., None].astype(np.float32)
    return means


@dataclass(frozen=True, eq=False)
class Classifier:
    """One output a call, so that two calls can be true at once. No output high means "none"."""

    calls: tuple[str, ...]
    hidden: Floats
    hidden_bias: Floats
    out: Floats
    out_bias: Floats

    def logits(self, windows: Floats) -> Floats:
        """Shape (windows, calls): the log odds that each call has just ended."""
        hidden = windows.reshape(len(windows), -1) @ self.hidden + self.hidden_bias
        logits: Floats = np.maximum(hidden, 0, out=hidden) @ self.out + self.out_bias
        return logits
