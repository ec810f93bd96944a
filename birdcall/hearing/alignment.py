"""Lays an example of a call over what was heard, to find where it began and how alike they are."""

from dataclasses import dataclass

import numpy as np

from birdcall.hearing import Floats

# For each step of the example, what was heard may move on by 0 to 4 steps, at this price.
_PACE_COSTS = np.array([0.25, 0, 0.08, 0.3, 0.5], np.float32)[:, None]


@dataclass(frozen=True)
class Alignment:
    first_step: int
    last_step: int
    likeness: float  # the mean cosine along the way: 1 is the same


def align(example: Floats, heard: Floats, *, ending_within: int | None = None) -> Alignment:
    """The best place for `example`, ending anywhere or in the last `ending_within` steps."""
    cosines = _directions(example) @ _directions(heard).T
    reach = len(_PACE_COSTS) - 1
    places = np.arange(len(heard))
    sources = places + reach - np.arange(reach + 1)[:, None]
    score = np.concatenate([np.full(reach, -np.inf), cosines[0]])
    first = np.concatenate([np.zeros(reach, int), places])
    for row in cosines[1:]:
        options = score[sources] - _PACE_COSTS
        pace = options.argmax(axis=0)
        score[reach:] = options[pace, places] + row
        first[reach:] = first[sources[pace, places]]
    earliest = max(0, len(heard) - (ending_within or len(heard)))
    last = earliest + int(score[reach + earliest :].argmax())
    return Alignment(int(first[reach + last]), last, float(score[reach + last]) / len(example))


def _directions(vectors: Floats) -> Floats:
    # The added length stops the faint vectors of a pause from pointing anywhere firmly.
    directions: Floats = vectors / np.sqrt(np.square(vectors).sum(axis=1, keepdims=True) + 4)
    return directions
