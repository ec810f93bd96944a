"""The last word on each call: a logistic regression on the top's steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression

from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.detector import NOTES, Detector
from birdcall.hearing.lessons import Mark
from birdcall.hearing.network import CHANNELS, TOP_DILATIONS, Blocks, normalised
from birdcall.hearing.tuning import Stage

_NEAR_MISSES = 1200
_CALL_WEIGHT = 6
_GUESS_SCALE = 10  # a larger input is held back less, so the regression starts from the guess
_LOOSENESS = 0.003
_LAST_WORD_SHARE = 0.3  # it sees far fewer scrums than the tuning did


@dataclass(frozen=True)
class Rehearsal:
    steps: Floats  # (STEPS, scrums, CHANNELS), as the last layer gets them
    marks: Sequence[Mark]

    @classmethod
    def on(cls, stage: Stage, top: Arrays, rounds: int) -> Self:
        steps, marks = [], []
        for number in range(rounds):
            middle, found = stage.rehearse()
            steps.append(normalised(Blocks(top, TOP_DILATIONS).run(middle))[0])
            marks += [replace(m, scrum=m.scrum + number * middle.shape[1]) for m in found]
        return cls(np.concatenate(steps, axis=1), marks)

    def typical_heads(self, calls: int) -> Floats:
        """A first guess, of shape (CHANNELS + 1, calls): what sets each call's ending apart."""
        everything = self.steps[::3].reshape(-1, CHANNELS)
        mean, spread = everything.mean(axis=0), np.cov(everything.T) + 0.05 * np.eye(CHANNELS)
        endings = np.tile(mean, (calls, 1))
        for call, ending in enumerate(endings):
            due = [m for m in self.marks if m.output == NOTES + call and m.fair]
            ending[:] = np.mean([self.steps[m.due.stop - 2, m.scrum] for m in due] or [mean], 0)
        heads = np.linalg.solve(spread, (endings - mean).T)
        heads *= 10 / (np.einsum("kc,ck->k", endings - mean, heads) + 1e-6)
        return np.vstack([heads, -mean @ heads - 8], dtype=np.float32)

    def refitted(self, heads: Floats) -> Floats:
        """Each call's head, fitted again to its own endings and its nearest misses."""
        return np.stack([self._refitted(head, NOTES + n) for n, head in enumerate(heads.T)], axis=1)

    def _refitted(self, head: Floats, output: int) -> Floats:
        guesses = (self.steps.reshape(-1, CHANNELS) @ head[:-1]).reshape(self.steps.shape[:2])
        marks = [mark for mark in self.marks if mark.output == output]
        endings = [
            self.steps[mark.due, mark.scrum][guesses[mark.due, mark.scrum].argmax()]
            for mark in marks
            if mark.fair
        ]
        if not endings:
            return head
        for mark in marks:
            guesses[mark.excused, mark.scrum] = -np.inf
        nearest = np.argpartition(guesses.ravel(), -_NEAR_MISSES)[-_NEAR_MISSES:]
        steps = np.vstack([endings, self.steps.reshape(-1, CHANNELS)[nearest]])
        inputs = np.column_stack([steps, _GUESS_SCALE * steps @ head[:-1]])
        # As weights, since scikit-learn 1.10 gives its own setting for this another name.
        weights = {0: _LOOSENESS, 1: _LOOSENESS * _CALL_WEIGHT}
        regression = LogisticRegression(class_weight=weights, solver="newton-cg")
        regression.fit(inputs, np.arange(len(steps)) < len(endings))
        *own, trust = regression.coef_[0]
        return np.append(own + _GUESS_SCALE * trust * head[:-1], regression.intercept_).astype(
            np.float32
        )


def with_last_word(detector: Detector, stage: Stage, rounds: int) -> Detector:
    """With each call's head fitted again, on scrums that the tuning never saw."""
    notes, heads = np.split(detector.heads, [NOTES], axis=1)
    change = Rehearsal.on(stage, detector.top, rounds).refitted(heads) - heads
    return replace(detector, heads=np.hstack([notes, heads + _LAST_WORD_SHARE * change]))
