"""Turns a stream of samples into one verdict for each call in it."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from birdcall.hearing import Floats, Samples
from birdcall.hearing.deck import Deck
from birdcall.hearing.heard import Heard
from birdcall.hearing.moments import Moment, Moments, chance
from birdcall.hearing.voices import compare

# In log odds. docs/hearing.md says how they were chosen.
THRESHOLD = 0.0
_HELD_FAVOUR = 1.0
_OPEN_FAVOUR = 2.0
_SURE_MARGIN = 4.0  # this far above the threshold, nothing is gained by waiting for the peak
_WEAK_MARGIN, _THREAT_MARGIN = 1.5, -2.5
_RIVAL_MARGIN = 2.0  # what a second call needs, to share its moment with one already heard

_PATIENCE_STEPS, _LONGEST_WAIT_STEPS = 3, 5
_REST_STEPS = 8


class Listener:
    """One thread feeds it; any thread may call `favour`, which swaps one array whole."""

    def __init__(self, deck: Deck, *, threshold: float = THRESHOLD) -> None:
        self.deck = deck
        self._moments = Moments(deck)
        self._threshold = threshold
        self._thresholds = np.full(len(deck.calls), threshold, np.float32)
        self._peaks: dict[int, Moment] = {}  # the best moment so far of each rising call
        self._rising_since: dict[int, int] = {}
        self._resting_until = np.zeros(len(deck.calls), int)
        self._latest: dict[str, Heard] = {}

    def favour(self, held: Collection[str], open: Collection[str]) -> None:
        """Take less convincing for the birds in a hand, and least for those awaiting an echo."""
        favours = [
            _OPEN_FAVOUR if call in open else _HELD_FAVOUR if call in held else 0
            for call in self.deck.calls
        ]
        self._thresholds = np.array([self._threshold - each for each in favours], np.float32)

    def feed(self, samples: Samples) -> list[Heard]:
        return [heard for moment in self._moments.feed(samples) for heard in self._judge(moment)]

    def flush(self) -> list[Heard]:
        """At the end of a recording, for a call that runs right up to it."""
        return [heard for moment in self._moments.flush() for heard in self._judge(moment)]

    def _judge(self, moment: Moment) -> Iterator[Heard]:
        margins = moment.logits - self._thresholds
        for index in np.flatnonzero((margins > 0) & (moment.step >= self._resting_until)).tolist():
            self._rising_since.setdefault(index, moment.step)
            if moment.logits[index] >= self._peaks.get(index, moment).logits[index]:
                self._peaks[index] = moment
        # The surest call speaks first; a weaker one waits while a surer one is still rising.
        for index in sorted(self._peaks, key=self._margin, reverse=True):
            if self._should_wait(index, moment, margins):
                return
            heard = self._moments.describe(self._peaks[index], index)
            if self._is_news(heard, self._margin(index)):
                self._latest[heard.call] = heard
                self._resting_until[index] = moment.step + _REST_STEPS
                yield heard
            del self._peaks[index], self._rising_since[index]

    def _should_wait(self, index: int, moment: Moment, margins: Floats) -> bool:
        """For its own peak; and if it is weak, for another call that may yet overtake it."""
        waited, margin = moment.step - self._rising_since[index], self._margin(index)
        if margin < _WEAK_MARGIN and np.delete(margins, index).max() > _THREAT_MARGIN:
            return waited < _LONGEST_WAIT_STEPS
        return self._peaks[index] is moment and margin < _SURE_MARGIN and waited < _PATIENCE_STEPS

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
    moments = Moments(deck)
    peak = max(_all_of(moments, samples), key=lambda moment: moment.logits.max())
    return moments.describe(peak, int(peak.logits.argmax()))


def call_scores(deck: Deck, samples: Samples) -> dict[str, float]:
    """How likely it is that each call is somewhere in the recording."""
    peaks = np.max([moment.logits for moment in _all_of(Moments(deck), samples)], axis=0)
    return {call: chance(peak) for call, peak in zip(deck.calls, peaks, strict=True)}


def _all_of(moments: Moments, samples: Samples | Iterable[Samples]) -> Iterator[Moment]:
    for block in [samples] if isinstance(samples, np.ndarray) else samples:
        yield from moments.feed(block)
    yield from moments.flush()
