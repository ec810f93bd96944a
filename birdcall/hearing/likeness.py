"""How well one step of sound fits one step of an example, by two different ears.

The trained ear learnt from real people, many of them children, saying what a synthetic voice had
read: it forgives their accents and their pauses. The plain ear takes the cosine, and is stricter
about pace. They go wrong on different sounds, so together they beat either.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from birdcall.assets import MODELS
from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays, load_arrays
from birdcall.hearing.encoder import SAID, SIZE, SLOPE

PATH = MODELS / "ear.npz"
CONTEXT_STEPS = 3
INPUTS = SIZE + 1
LINGER_COST = 0.03

_PLAIN_HURRY_COST = 0.05
_PLAIN_LINGERS_ABOVE = 0.6
_EMPHASIS = np.where(np.arange(SIZE) == SLOPE, 3, 0.7).astype(np.float32)


@dataclass(frozen=True)
class Keys:
    """An example as one ear knows it: a row a step, to multiply by that ear's code for a sound."""

    entering: Floats  # the gain for moving on to this step
    lingering: Floats  # where negative, the cost of staying on it
    hurry_cost: float  # of taking two of its steps in one


class TrainedEar:
    def __init__(self, weights: Arrays) -> None:
        self.weights = weights

    def codes(self, vectors: Floats) -> Floats:
        """For all but the first CONTEXT_STEPS - 1 of the vectors."""
        return self._tower("heard", ear_inputs(vectors), centre=CONTEXT_STEPS - 1)

    def keys(self, example: Floats) -> Keys:
        both = self._tower("example", np.pad(ear_inputs(example), ((1, 1), (0, 0))), centre=1)
        entering, lingering = np.split(both, 2, axis=1)
        return Keys(entering, lingering, float(self.weights["hurry_cost"]))

    def _tower(self, name: str, inputs: Floats, *, centre: int) -> Floats:
        up, up_bias, down, direct, bias = (
            self.weights[f"{name}_{part}"] for part in ("up", "up_bias", "down", "direct", "bias")
        )
        count = len(inputs) - CONTEXT_STEPS + 1
        context = [inputs[shift : shift + count] for shift in range(CONTEXT_STEPS)]
        hidden = np.maximum(np.concatenate(context, axis=1) @ up + up_bias, 0)
        outputs: Floats = context[centre] @ direct + hidden @ down + bias
        return outputs


class PlainEar:
    def codes(self, vectors: Floats) -> Floats:
        """For the same steps as the trained ear's. The last column is a constant."""
        codes = np.ones((len(vectors) - CONTEXT_STEPS + 1, SIZE + 1), np.float32)
        codes[:, :-1] = directions(vectors[CONTEXT_STEPS - 1 :], faint=0.5)
        return codes

    def keys(self, example: Floats) -> Keys:
        entering = np.pad(directions(example), ((0, 0), (0, 1)))
        lingering = entering.copy()
        lingering[:, -1] = -_PLAIN_LINGERS_ABOVE
        return Keys(entering, lingering * np.float32(0.5), _PLAIN_HURRY_COST)


@cache
def trained_ear() -> TrainedEar:
    return TrainedEar(load_arrays(PATH))


def ear_inputs(vectors: Floats) -> Floats:
    """What was said, evened out; how it was said; and how sure the encoder was."""
    said = vectors[:, :SAID]
    power = np.einsum("tc,tc->t", said, said)[:, None]
    how = vectors[:, SAID:] * _EMPHASIS[SAID:]
    return np.concatenate([4 * said / np.sqrt(power + 1), how, np.sqrt(power) / 3], axis=1)


def directions(vectors: Floats, faint: float = 4) -> Floats:
    """Nearly unit vectors. `faint` stops those of a pause from pointing anywhere firmly."""
    power = np.einsum("tc,tc->t", vectors, vectors)[:, None]
    scaled: Floats = vectors / np.sqrt(power + faint)
    return scaled
