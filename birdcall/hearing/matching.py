"""Follows every example through a stream at once, by dynamic time warping.

A call may start at any step, linger anywhere for as long as a child needs, and go up to twice as
fast as its example.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from birdcall.hearing import Floats
from birdcall.hearing.encoder import SIZE
from birdcall.hearing.likeness import (
    CONTEXT_STEPS,
    LINGER_COST,
    Keys,
    PlainEar,
    TrainedEar,
    trained_ear,
)

EARS = 2

_NEVER = -1e4
_CHUNK_STEPS = 128


class Matcher:
    def __init__(self, examples: Sequence[Floats]) -> None:
        self._ears: tuple[TrainedEar | PlainEar, ...] = (trained_ear(), PlainEar())
        keys = [[ear.keys(example) for example in examples] for ear in self._ears]
        self._keys = [_in_a_row(own) for own in keys]

        # All the examples' steps lie in one row of states, with a gate before each example.
        sizes = np.array([len(example) + 1 for example in examples] * EARS)
        self._lasts = sizes.cumsum() - 1
        self._gates = self._lasts - sizes + 1
        self._lengths = (sizes - 1).astype(np.float32)
        hurry_costs = [each.hurry_cost for own in keys for each in own]
        self._hurry_costs = np.repeat(np.array(hurry_costs, np.float32), sizes)

        self._best = np.full(sizes.sum(), _NEVER, np.float32)  # the best way to be in each state
        self._best[self._gates] = 0
        self._past = np.zeros((CONTEXT_STEPS - 1, SIZE), np.float32)

    def twin(self) -> Self:
        """In the same state, for another stream, without working out the keys again."""
        twin = copy(self)
        twin._best = self._best.copy()
        return twin

    def feed(self, vectors: Floats) -> Floats:
        """Shape (steps, EARS, examples): each example's mean likeness, if it ended at that step."""
        starts = range(0, len(vectors), _CHUNK_STEPS)
        totals = np.concatenate([self._advance(vectors[at : at + _CHUNK_STEPS]) for at in starts])
        totals /= self._lengths
        return totals.reshape(len(vectors), EARS, -1)

    def _advance(self, vectors: Floats) -> Floats:
        recent = np.concatenate([self._past, vectors])
        self._past = recent[len(vectors) :]
        fits = [ear.codes(recent) @ keys for ear, keys in zip(self._ears, self._keys, strict=True)]
        entering, lingering = np.concatenate(fits, axis=2)
        lingering = np.minimum(lingering, 0) - LINGER_COST
        entering[:, self._gates], lingering[:, self._gates] = _NEVER, 0
        hurrying = entering - self._hurry_costs

        best = self._best
        for entered, hurried, lingered in zip(entering, hurrying, lingering, strict=True):
            entered[1:] += best[:-1]
            hurried[1:] += entered[:-1]
            np.maximum(entered, hurried, out=entered)
            best += lingered
            np.maximum(best, entered, out=best)
        totals: Floats = entering[:, self._lasts]
        return totals


def _in_a_row(examples: Sequence[Keys]) -> Floats:
    """Shape (2, code, states): for entering and for lingering, with a blank for each gate."""
    pairs = [np.stack([each.entering.T, each.lingering.T]) for each in examples]
    gated = [np.pad(pair, ((0, 0), (0, 0), (1, 0))) for pair in pairs]
    return np.ascontiguousarray(np.concatenate(gated, axis=2), np.float32)
