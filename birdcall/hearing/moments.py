"""Every 40 ms, the odds that each call has just ended, and where it lay if it did."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.alignment import align
from birdcall.hearing.deck import Deck, DeckStream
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
_END_WITHIN_STEPS = 10
_FEWEST_AT_ONCE = 2 * STEP  # two steps cost the encoder no more than one
_FLUSH = np.zeros(14 * STEP, np.float32)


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
        self._odds = DeckStream(deck)
        self._vectors = np.zeros((_MEMORY_STEPS, SIZE), np.float32)
        self._mfccs = np.zeros((0, BANDS), np.float32)
        self._waiting = np.zeros(0, np.float32)
        self._steps = 0
        self.fed_s = 0.0

    def feed(self, samples: Samples) -> Iterator[Moment]:
        self.fed_s += len(samples) / RATE_HZ
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        while len(self._waiting) >= _FEWEST_AT_ONCE:
            block, self._waiting = self._waiting[:RATE_HZ], self._waiting[RATE_HZ:]
            yield from self._advance(block)

    def flush(self) -> Iterator[Moment]:
        last, self._waiting = np.concatenate([self._waiting, _FLUSH]), _FLUSH[:0]
        return self._advance(last)

    def describe(self, moment: Moment, index: int) -> Heard:
        """Where the call lay, and whose it was."""
        call = self._deck.calls[index]
        fits = [
            (example, align(example.vectors, moment.vectors, ending_within=_END_WITHIN_STEPS))
            for example in self._deck.examples(call)
        ]
        # A longer example must win over its own shortened form, which always fits too.
        best = max((fit for _, fit in fits), key=lambda fit: fit.likeness * len(fit.steps) ** 0.5)
        steps_ago = len(moment.vectors) + DELAY_STEPS - best.steps[[0, -1]]
        start_s, end_s = np.clip((moment.step - steps_ago + [0.5, 1.5]) * STEP_S, 0, self.fed_s)
        since_start = moment.mfccs[-steps_ago[0] * FRAMES_PER_STEP :]
        voice = voiceprint(since_start[: (steps_ago[0] - steps_ago[1] + 1) * FRAMES_PER_STEP])
        callers = [(e.voice @ voice + fit.likeness, e.player) for e, fit in fits if e.player]
        confidence = chance(moment.logits[index])
        player = max(callers)[1] if callers else None
        return Heard(call, float(start_s), float(end_s), confidence, player, voice)

    def _advance(self, samples: Samples) -> Iterator[Moment]:
        new_mfccs, new_vectors = self._stream.feed(samples)
        self._vectors = np.concatenate([self._vectors[-_MEMORY_STEPS:], new_vectors])
        self._mfccs = np.concatenate([self._mfccs[-_MEMORY_STEPS * FRAMES_PER_STEP :], new_mfccs])
        places = np.arange(_MEMORY_STEPS, len(self._vectors))
        logits = self._odds.feed(new_vectors)
        for place, row in zip(places, logits, strict=True):
            self._steps += 1
            frames = len(self._mfccs) - (places[-1] - place) * FRAMES_PER_STEP
            vectors = self._vectors[place + 1 - _MEMORY_STEPS : place + 1]
            yield Moment(self._steps, row, vectors, self._mfccs[:frames])


def chance(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -float(log_odds))))
