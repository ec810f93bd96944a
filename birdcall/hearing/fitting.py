"""Fits the classifier to a rehearsal, each round dwelling on what it still gets wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from birdcall.hearing import Floats
from birdcall.hearing.classifier import BIN_STEPS, Classifier, running_totals, windows
from birdcall.hearing.encoder import SAID, SIZE
from birdcall.hearing.rehearsal import Mark, Tape

_DUE_STEPS = np.arange(-1, 3)  # after a call's last step: 80 to 200 ms after it was made
_PAUSE_STEPS = 6  # what a call with a repeat missing waits, in case the repeat comes
_LINGER_STEPS = 10
_CHUNK = 4096


@dataclass(frozen=True)
class Effort:
    marks: int
    rounds: int
    hidden: int
    background_share: float  # of the shipped background, searched each round for false calls


def fit_classifier(
    calls: Sequence[str],
    tape: Tape,
    background: Floats,
    effort: Effort,
    rng: Generator,
    on_round: Callable[[], object] = lambda: None,
) -> Classifier:
    drills = _Drills(calls, tape, background, rng)
    network = MLPClassifier(
        (effort.hidden,),
        alpha=0.02,
        batch_size=256,
        learning_rate_init=0.0015,
        shuffle=False,
        random_state=int(rng.integers(2**31)),
    )
    history: list[list[Floats]] = []
    for round_ in range(effort.rounds):
        if round_:
            drills.review(_classifier(calls, history[-1]), effort.background_share)
        steps = rng.permutation(drills.draw())
        for chunk in np.array_split(steps, max(1, len(steps) // _CHUNK)):
            network.partial_fit(*drills.lesson(chunk), classes=np.arange(len(calls) + 1))
        history.append([each.copy() for each in (*network.coefs_, *network.intercepts_)])
        on_round()
    settled = history[len(history) // 2 :]  # their mean is steadier than any one of them
    return _classifier(calls, [np.mean(layer, axis=0) for layer in zip(*settled, strict=True)])


def _classifier(calls: Sequence[str], layers: Sequence[Floats]) -> Classifier:
    hidden, out, hidden_bias, out_bias = layers
    return Classifier(tuple(calls), hidden, hidden_bias, out[:, :-1], out_bias[:-1])


class _Drills:
    """Which windows to learn from. Steps count along the tape, then on through the background."""

    def __init__(
        self, calls: Sequence[str], tape: Tape, background: Floats, rng: Generator
    ) -> None:
        self._rng = rng
        self._totals = running_totals(np.concatenate([tape.vectors, background]))
        self._tape_steps, self._steps = len(tape.vectors), len(tape.vectors) + len(background)
        self._marked_calls = np.array([calls.index(mark.call) for mark in tape.marks])
        self._due = np.array([_due_step(mark) + _DUE_STEPS for mark in tape.marks])
        # Near a call's end either answer will do, so there the last round's answer stands.
        self._either = np.zeros((self._steps, len(calls)), bool)
        for mark, call in zip(tape.marks, self._marked_calls, strict=True):
            self._either[_leeway(mark), call] = True
        self._labels = np.zeros_like(self._either)
        self._chosen = self._due[:, 1:3]
        self._false_calls = np.empty(0, int)

    def draw(self) -> NDArray[np.int_]:
        self._labels[self._chosen, self._marked_calls[:, None]] = True
        count = len(self._due)
        on_tape = self._rng.integers(self._tape_steps, size=2 * count)
        unmarked = on_tape[~self._either[on_tape].any(axis=1)]
        background = self._rng.integers(self._tape_steps, self._steps, count)
        return np.concatenate([self._chosen.ravel(), unmarked, background, self._false_calls])

    def lesson(self, steps: NDArray[np.int_]) -> tuple[Floats, NDArray[np.bool_]]:
        labels = self._labels[steps]
        none = ~labels.any(axis=1, keepdims=True)
        return self._varied(steps).reshape(len(steps), -1), np.hstack([labels, none])

    def review(self, classifier: Classifier, background_share: float) -> None:
        """Find each call's best moment to be heard, and the likeliest false calls."""
        rng, marks = self._rng, np.arange(len(self._due))[:, None]
        due = self._logits(classifier, self._due.ravel()).reshape(*self._due.shape, -1)
        own = due[marks, np.arange(len(_DUE_STEPS)), self._marked_calls[:, None]]
        self._chosen = self._due[marks, np.argsort(own, axis=1)[:, -2:]]

        background = np.arange(self._tape_steps + rng.integers(2), self._steps, 2)
        background = background[rng.random(len(background)) < background_share]
        steps = np.concatenate([np.arange(rng.integers(3), self._tape_steps, 3), background])
        logits = self._logits(classifier, steps)
        self._labels[steps] = self._either[steps] & (logits > 0)
        falseness = np.where(self._either[steps], -np.inf, logits).max(axis=1)
        worst = steps[np.argsort(falseness)[-len(self._due) :]]
        self._false_calls = np.concatenate(
            [worst, rng.permutation(self._false_calls)[: len(worst)]]
        )

    def _logits(self, classifier: Classifier, steps: NDArray[np.int_]) -> Floats:
        chunks = np.array_split(steps, len(steps) // 512 + 1)
        return np.concatenate([classifier.logits(windows(self._totals, each)) for each in chunks])

    def _varied(self, steps: NDArray[np.int_]) -> Floats:
        """The same windows as another person might have said them, at another pace."""
        rng, shape = self._rng, (len(steps), len(BIN_STEPS))
        pace = np.exp(rng.normal(0, 0.12, (len(steps), 1)) + rng.normal(0, 0.18, shape))
        bin_steps = np.maximum(1, (BIN_STEPS * pace + rng.random(shape)).astype(int))
        varied = windows(self._totals, steps, bin_steps)
        loudness = np.clip(varied[..., SAID : SAID + 1] / 2, 0, 1)
        accent = 0.4 * rng.standard_normal((len(steps), 1, SIZE), np.float32)
        slips = 0.5 * rng.standard_normal(varied.shape, np.float32)
        varied[..., :SAID] *= rng.uniform(0.6, 1.2, (*shape, 1)).astype(np.float32)
        varied += (loudness + 0.15) * (accent + slips)
        return varied


def _due_step(mark: Mark) -> int:
    return mark.last_step + (_PAUSE_STEPS if mark.extra_repeats < 0 else 0)


def _leeway(mark: Mark) -> slice:
    length = mark.last_step - mark.first_step
    early = length // 2 if mark.extra_repeats > 0 else max(3, length // 4)
    return slice(max(0, mark.last_step - early), _due_step(mark) + _LINGER_STEPS)
