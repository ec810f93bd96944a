"""From a sliding window of matches to each call's log odds, by logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from birdcall.hearing import Floats
from birdcall.hearing.examples import Example

PAST_STEPS = 6  # also what a call with a repeat missing waits, in case the repeat comes

_RIVAL_STEPS = 5
_NO_MATCH = -1.5
_SHORTENED_COST = 0.1
_PAUSE_LOUDNESS = 0.7  # a caller is at about 2


class Evidence:
    """Puts all matches on one scale: -1 is common in talk and noise, and 0 is rare there."""

    def __init__(self, examples: Sequence[Example], common_and_rare: Floats) -> None:
        """A call's examples must be together."""
        calls = [each.call for each in examples]
        self._firsts = np.array([calls.index(call) for call in dict.fromkeys(calls)])
        self._shortened = np.flatnonzero([each.shortened for each in examples])
        common, self._rare = common_and_rare
        self._spread = self._rare - common

    def of(self, matches: Floats, loudness: Floats) -> tuple[Floats, Floats]:
        """For each step after the first PAST_STEPS: each ear on each call, and its recent best."""
        scaled, count = (matches - self._rare) / self._spread, len(matches) - PAST_STEPS
        # A shortened example needs no pause to be a rival: half of "quack quack" is no "squawk".
        lately = self._by_call(scaled[-count - _RIVAL_STEPS + 1 :]).mean(axis=1)
        shifted = [lately[shift : shift + count] for shift in range(_RIVAL_STEPS)]
        recent = np.maximum.reduce(shifted, initial=_NO_MATCH)

        noise = np.maximum(0, loudness[1:] - _PAUSE_LOUDNESS)
        unpaused = np.convolve(noise, np.full(PAST_STEPS, 1 / PAST_STEPS), "valid")
        cost = _SHORTENED_COST + unpaused[:, None, None]
        own = scaled[PAST_STEPS:]
        own[..., self._shortened] = scaled[:count, :, self._shortened] - cost
        return self._by_call(own), recent

    def _by_call(self, scores: Floats) -> Floats:
        best: Floats = np.maximum.reduceat(scores, self._firsts, axis=2)
        return best


@dataclass(frozen=True, eq=False)
class Classifier:
    """One output a call, so that two calls can be true at once. No output high means "none"."""

    own: Floats  # (ears, calls)
    rivals: Floats  # (calls, calls): how each call's recent match counts for or against another
    bias: Floats

    def logits(self, own: Floats, recent: Floats) -> Floats:
        """Shape (steps, calls): the log odds that each call has just ended."""
        logits: Floats = np.einsum("tec,ec->tc", own, self.own) + recent @ self.rivals + self.bias
        return logits
