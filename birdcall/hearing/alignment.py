"""Lays an example of a call over one stretch of sound, step against step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats
from birdcall.hearing.likeness import directions

# For each step of the example, what was heard may move on by 0 to 6 steps, at this price.
_PACE_COSTS = np.array([0.2, 0, 0.05, 0.15, 0.3, 0.45, 0.6], np.float32)[:, None]
_SAME_SOUND_ABOVE = 0.25


@dataclass(frozen=True)
class Alignment:
    steps: NDArray[np.int_]  # where each step of the example fell
    likeness: float  # the mean cosine along the way: 1 is the same


def align(example: Floats, heard: Floats, *, ending_within: int | None = None) -> Alignment:
    """The best place for `example`, ending anywhere or in the last `ending_within` steps."""
    cosines = directions(example) @ directions(heard).T
    reach = len(_PACE_COSTS) - 1
    sources = np.arange(len(heard)) + reach - np.arange(reach + 1)[:, None]
    score = np.concatenate([np.full(reach, -np.inf), cosines[0]])
    paces = []
    for row in cosines[1:]:
        options = score[sources] - _PACE_COSTS
        paces.append(options.argmax(axis=0))
        score[reach:] = options.max(axis=0) + row
    earliest = max(0, len(heard) - (ending_within or len(heard)))
    steps = [earliest + int(score[reach + earliest :].argmax())]
    for pace in reversed(paces):
        steps.append(steps[-1] - pace[steps[-1]])
    return Alignment(np.array(steps[::-1]), float(score[reach + steps[0]]) / len(example))


def averaged(takes: Sequence[Floats]) -> Floats:
    """What the takes have in common, at the pace of a middling one. Unlike takes are left out."""
    mean = sorted(takes, key=len)[len(takes) // 2]
    for _ in range(3 if len(takes) > 2 else 1):
        fits = [(take, align(mean, take)) for take in takes]
        alike = [take[fit.steps] for take, fit in fits if fit.likeness > _SAME_SOUND_ABOVE]
        mean = np.mean(alike or [mean], axis=0)
    return mean
