"""Every 40 ms, the odds that each call has just ended, and where it lay if it did."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.alignment import align
from birdcall.hearing.classifier import running_totals, windows
from birdcall.hearing.deck import Deck
from birdcall.hearing.encoder import (
    DELAY_STEPS,
    FRAMES_PER_STEP,
    SIZE,
    STEP,
    STEP_S,
    EncoderStream,
    shipped_encoder,
)
from birdcall.hearing.features import BANDS
from birdcall.hearing.heard import Heard
from birdcall.hearing.voices import voiceprint

_MEMORY_STEPS = 100
_END_WITHIN_STEPS = 9
_FLUSH = np.zeros(12 * STEP, np.float32)


@dataclass(frozen=True)
class Moment:
    """One step's log odds, with the seconds that led up to it."""

    step: int
    logits: Floats
    vectors: Floats
    mfccs: Floats


class Moments:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._stream = EncoderStream(shipped_encoder())
        self._vectors = np.zeros((_MEMORY_STEPS, SIZE), np.float32)
        self._mfccs = np.zeros((0, BANDS), np.float32)
        self._steps = 0
        self.fed_s = 0.0

    def feed(self, samples: Samples) -> Iterator[Moment]:
        self.fed_s += len(samples) / RATE_HZ
        for start in range(0, len(samples), RATE_HZ):
            yield from self._advance(samples[start : start + RATE_HZ])

    def flush(self) -> Iterator[Moment]:
        return self._advance(_FLUSH)

    def describe(self, moment: Moment, index: int) -> Heard:
        """Where the call lay, and whose it was."""
        call = self._deck.calls[index]
        fits = [
            (example, align(example.vectors, moment.vectors, ending_within=_END_WITHIN_STEPS))
            for example in self._deck.examples(call)
        ]
        best = max((fit for _, fit in fits), key=lambda fit: fit.likeness)
        steps_ago = len(moment.vectors) + DELAY_STEPS - np.array([best.first_step, best.last_step])
        start_s, end_s = np.clip((moment.step - steps_ago + [0.5, 1.5]) * STEP_S, 0, self.fed_s)
        since_start = moment.mfccs[-steps_ago[0] * FRAMES_PER_STEP :]
        voice = voiceprint(since_start[: (steps_ago[0] - steps_ago[1] + 1) * FRAMES_PER_STEP])
        callers = [(e.voice @ voice + fit.likeness, e.player) for e, fit in fits if e.player]
        confidence = chance(moment.logits[index])
        player = max(callers)[1] if callers else None
        return Heard(call, float(start_s), float(end_s), confidence, player, voice)

    def _advance(self, samples: Samples) -> Iterator[Moment]:
        new_mfccs, new_vectors = self._stream.feed(samples)
        if not len(new_vectors):
            return
        self._vectors = np.concatenate([self._vectors[-_MEMORY_STEPS:], new_vectors])
        self._mfccs = np.concatenate([self._mfccs[-_MEMORY_STEPS * FRAMES_PER_STEP :], new_mfccs])
        places = np.arange(_MEMORY_STEPS, len(self._vectors))
        logits = self._deck.logits(windows(running_totals(self._vectors), places))
        for place, row in zip(places, logits, strict=True):
            self._steps += 1
            frames = len(self._mfccs) - (places[-1] - place) * FRAMES_PER_STEP
            vectors = self._vectors[place + 1 - _MEMORY_STEPS : place + 1]
            yield Moment(self._steps, row, vectors, self._mfccs[:frames])


def chance(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -float(log_odds))))
