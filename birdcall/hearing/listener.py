"""Turns a stream of samples into one verdict for each call in it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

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
from birdcall.hearing.voices import compare, voiceprint

# In log odds. docs/hearing.md says how they were chosen.
THRESHOLD = 1.0
_HELD_FAVOUR = 1.0
_OPEN_FAVOUR = 2.0
_SURE_MARGIN = 4.0  # this far above the threshold, nothing is gained by waiting for the peak
_RIVAL_MARGIN = 2.0  # what a second call needs, to share its moment with one already heard

_PATIENCE_STEPS = 3
_REST_STEPS = 8
_MEMORY_STEPS = 100
_END_WITHIN_STEPS = 9
_FLUSH = np.zeros(12 * STEP, np.float32)


@dataclass(frozen=True)
class Heard:
    """Times count from the first sample fed."""

    call: str
    start_s: float
    end_s: float
    confidence: float
    player: str | None = None
    voice: Floats | None = field(default=None, compare=False, repr=False)

    def share_within(self, other: "Heard") -> float:
        shared_s = min(self.end_s, other.end_s) - max(self.start_s, other.start_s)
        return max(0, shared_s) / max(STEP_S, self.end_s - self.start_s)


@dataclass(frozen=True)
class _Moment:
    """One step's log odds, with the seconds that led up to it."""

    step: int
    logits: Floats
    vectors: Floats
    mfccs: Floats


class _Moments:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._stream = EncoderStream(shipped_encoder())
        self._vectors = np.zeros((_MEMORY_STEPS, SIZE), np.float32)
        self._mfccs = np.zeros((0, BANDS), np.float32)
        self._steps = 0
        self.fed_s = 0.0

    def feed(self, samples: Samples) -> Iterator[_Moment]:
        self.fed_s += len(samples) / RATE_HZ
        for start in range(0, len(samples), RATE_HZ):
            yield from self._advance(samples[start : start + RATE_HZ])

    def flush(self) -> Iterator[_Moment]:
        return self._advance(_FLUSH)

    def describe(self, moment: _Moment, index: int) -> Heard:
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
        confidence = _chance(moment.logits[index])
        player = max(callers)[1] if callers else None
        return Heard(call, float(start_s), float(end_s), confidence, player, voice)

    def _advance(self, samples: Samples) -> Iterator[_Moment]:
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
            yield _Moment(self._steps, row, vectors, self._mfccs[:frames])


class Listener:
    """One thread feeds it; any thread may call `favour`, which swaps one array whole."""

    def __init__(self, deck: Deck, *, threshold: float = THRESHOLD) -> None:
        self.deck = deck
        self._moments = _Moments(deck)
        self._threshold = threshold
        self._thresholds = np.full(len(deck.calls), threshold)
        self._peaks: dict[int, _Moment] = {}  # the best moment so far of each rising call
        self._rising_since: dict[int, int] = {}
        self._resting_until = np.zeros(len(deck.calls), int)
        self._latest: dict[str, Heard] = {}

    def favour(self, held: Collection[str], open: Collection[str]) -> None:
        """Take less convincing for the birds in a hand, and least for those awaiting an echo."""
        favours = [
            _OPEN_FAVOUR if call in open else _HELD_FAVOUR if call in held else 0
            for call in self.deck.calls
        ]
        self._thresholds = self._threshold - np.array(favours)

    def feed(self, samples: Samples) -> list[Heard]:
        return [heard for moment in self._moments.feed(samples) for heard in self._judge(moment)]

    def flush(self) -> list[Heard]:
        """At the end of a recording, for a call that runs right up to it."""
        return [heard for moment in self._moments.flush() for heard in self._judge(moment)]

    def _judge(self, moment: _Moment) -> Iterator[Heard]:
        margins = moment.logits - self._thresholds
        for index in np.flatnonzero((margins > 0) & (moment.step >= self._resting_until)).tolist():
            self._rising_since.setdefault(index, moment.step)
            if moment.logits[index] >= self._peaks.get(index, moment).logits[index]:
                self._peaks[index] = moment
        # The surest call speaks first; a weaker one waits while a surer one is still rising.
        for index in sorted(self._peaks, key=self._margin, reverse=True):
            patient = moment.step - self._rising_since[index] < _PATIENCE_STEPS
            if self._peaks[index] is moment and patient and margins[index] < _SURE_MARGIN:
                return
            heard = self._moments.describe(self._peaks[index], index)
            if self._is_news(heard, self._margin(index)):
                self._latest[heard.call] = heard
                self._resting_until[index] = moment.step + _REST_STEPS
                yield heard
            del self._peaks[index], self._rising_since[index]

    def _margin(self, index: int) -> float:
        return float(self._peaks[index].logits[index] - self._thresholds[index])

    def _is_news(self, heard: Heard, margin: float) -> bool:
        """Not an extra repeat of the last call, nor a second opinion on another's sound."""
        last = self._latest.get(heard.call)
        if last and heard.share_within(last) > 0.3:
            return (
                heard.share_within(last) < 0.7 and compare(heard.voice, last.voice) == "different"
            )
        rivals = [other for other in self._latest.values() if heard.share_within(other) > 0.7]
        return not rivals or margin > _RIVAL_MARGIN


def best_guess(deck: Deck, samples: Samples | Iterable[Samples]) -> Heard:
    """The likeliest call in a recording, whole or in blocks, however unlikely it is."""
    moments = _Moments(deck)
    peak = max(_all_of(moments, samples), key=lambda moment: moment.logits.max())
    return moments.describe(peak, int(peak.logits.argmax()))


def call_scores(deck: Deck, samples: Samples) -> dict[str, float]:
    """How likely it is that each call is somewhere in the recording."""
    peaks = np.max([moment.logits for moment in _all_of(_Moments(deck), samples)], axis=0)
    return {call: _chance(peak) for call, peak in zip(deck.calls, peaks, strict=True)}


def _all_of(moments: _Moments, samples: Samples | Iterable[Samples]) -> Iterator[_Moment]:
    for block in [samples] if isinstance(samples, np.ndarray) else samples:
        yield from moments.feed(block)
    yield from moments.flush()


def _chance(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -float(log_odds))))
