"""Turns a stream of samples into one verdict for each call in it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from birdcall.hearing import Samples
from birdcall.hearing.deck import Deck
from birdcall.hearing.heard import Heard, Verdict
from birdcall.hearing.moments import Moment, Moments
from birdcall.hearing.network import STEP_S

# In log odds. docs/hearing.md says how they were chosen.
THRESHOLD = 1.2
_SCRUM_FAVOUR, _HELD_FAVOUR, _OPEN_FAVOUR = 1.3, 1.3, 1.7  # only the greatest counts
_TRUST = 0.6  # besides, in a scrum, for a call that was not learnt by heart
CLAIMED_ABOVE = -2.0  # for a call that someone says they are making
_IN_TALK = 2.0  # what the first call in a while needs besides, if it runs on from talk
_SURE = 0.6  # two calls this far above the threshold show that people are playing
_RIVAL_LEAD = 4.0  # a call this far ahead of another, at the same moment, explains it away
_STIRRED_ABOVE = 0.5  # a call this likely may be why another sounds like two voices

_SCRUM_STEPS, _ALONE_STEPS = round(6 / STEP_S), round(2 / STEP_S)
_NEVER = -_SCRUM_STEPS
_PATIENCE_STEPS = _REST_STEPS = 6
_DUET_WAIT_STEPS = 11
_SAME_MOMENT_S, _QUICKEST_ECHO_S, _LATELY_S = 0.25, 0.55, 2.0
_STANDS_OUT_DB = 4


class Listener:
    """One thread feeds it; any thread may call `favour`, which swaps one array whole."""

    def __init__(self, deck: Deck, *, threshold: float = THRESHOLD) -> None:
        self.deck = deck
        self._moments = Moments(deck)
        self._threshold = threshold
        self._favours = np.zeros(len(deck.calls), np.float32)
        self._trust = np.array([0 if deck.knows_by_heart(call) else _TRUST for call in deck.calls])
        self._claimed = np.zeros(len(deck.calls), bool)
        self._peaks: dict[int, Moment] = {}  # the best moment so far of each rising call
        self._resting_until = np.zeros(len(deck.calls), int)
        self._stirred_at = np.full(len(deck.calls), _NEVER)
        self._sure_at, self._scrum_until = _NEVER, 0
        self._latest: dict[int, Verdict] = {}
        self._duets: dict[int, tuple[Heard, int]] = {}  # each waits for its step

    def favour(self, held: Collection[str], open: Collection[str]) -> None:
        """Take less convincing for birds that can pay, and least for those awaiting an echo."""
        favours = [
            _OPEN_FAVOUR if call in open else _HELD_FAVOUR if call in held else 0
            for call in self.deck.calls
        ]
        self._favours = np.array(favours, np.float32)

    def twin(self) -> "Listener":
        """For another channel of the same device."""
        return Listener(self.deck, threshold=self._threshold)

    def claim(self, calls: frozenset[str]) -> None:
        """Report these however doubtful they are, as `faint` if they would not count otherwise."""
        self._claimed = np.array([call in calls for call in self.deck.calls])

    def feed(self, samples: Samples) -> list[Heard]:
        return [heard for moment in self._moments.feed(samples) for heard in self._judge(moment)]

    def flush(self) -> list[Heard]:
        """At the end of a recording, for a call that runs right up to it."""
        return [heard for moment in self._moments.flush() for heard in self._judge(moment)]

    def _judge(self, now: Moment) -> Iterator[Heard]:
        self._stirred_at[now.logits > _STIRRED_ABOVE] = now.step
        yield from self._settled_duets(now)
        needed = self._threshold - self._favours
        if now.step < self._scrum_until:
            needed = self._threshold - np.maximum(self._favours, _SCRUM_FAVOUR) - self._trust
        least = np.where(self._claimed, CLAIMED_ABOVE, needed)
        rising = (now.logits > least) & (now.step >= self._resting_until)
        for index in np.flatnonzero(rising).tolist():
            if now.logits[index] >= self._peaks.get(index, now).logits[index]:
                self._peaks[index] = now
        for index, peak in sorted(self._peaks.items(), key=lambda it: -it[1].logits[it[0]]):
            if self._is_over(index, now):
                del self._peaks[index]
                self._resting_until[index] = now.step + _REST_STEPS
                ending = replace(now, logits=peak.logits) if now.has_ended(index) else peak
                yield from self._report(index, ending, now)

    def _is_over(self, index: int, now: Moment) -> bool:
        """A call may be known well before its end, which the detector tells apart."""
        peak = self._peaks[index]
        still_rising = peak is now and now.logits[index] < self._threshold + _SURE
        gave_up = now.step - peak.step >= _PATIENCE_STEPS
        return gave_up or (now.has_ended(index) and not still_rising)

    def _report(self, index: int, ending: Moment, now: Moment) -> Iterator[Heard]:
        heard = self._moments.describe(ending, index, alone=self._is_alone(index, now))
        odds = float(ending.logits[index])
        sure = odds > self._threshold + _SURE
        if (last := self._latest.get(index)) and _runs_on(heard, last.heard, sure):
            self._latest[index] = replace(last, heard=replace(last.heard, end_s=heard.end_s))
            return
        lately = [v for v in self._latest.values() if v.heard.end_s > heard.start_s - _LATELY_S]
        doubtful = odds + self._favours[index] < self._threshold + _IN_TALK
        # Outside a scrum, a doubtful call may be only another's tail and some talk.
        borrows = doubtful and now.step >= self._scrum_until
        since_s = heard.start_s if borrows else heard.end_s - _SAME_MOMENT_S
        rivals = [v.odds for v in lately if v.heard.end_s > since_s]
        lead = max([-np.inf, *rivals, *np.delete(now.logits, index)]) - odds
        outdone = lead > (0 if heard.clear else _RIVAL_LEAD)
        in_talk = doubtful and not lately and ending.rise_db(index) < _STANDS_OUT_DB
        faint = odds < self._threshold - _OPEN_FAVOUR - self._trust[index]
        if outdone or in_talk or faint:
            if self._claimed[index]:
                yield replace(heard, faint=True)
            return
        self._latest[index] = Verdict(heard, odds)
        if sure:
            self._note_play(now.step)
        if heard.two_voices:
            self._duets.setdefault(index, (heard, now.step + _DUET_WAIT_STEPS))
        else:
            yield heard

    def _is_alone(self, index: int, now: Moment) -> bool:
        stirred_at = np.delete(self._stirred_at, index).max(initial=_NEVER)
        return bool(now.step > stirred_at + _ALONE_STEPS)

    def _settled_duets(self, now: Moment) -> Iterator[Heard]:
        """What seemed a second voice may yet turn out to be making another call."""
        for index, (heard, due_step) in list(self._duets.items()):
            if not (alone := self._is_alone(index, now)) or now.step >= due_step:
                del self._duets[index]
                yield replace(heard, two_voices=alone)

    def _note_play(self, step: int) -> None:
        if step < self._sure_at + _SCRUM_STEPS:
            self._scrum_until = step + _SCRUM_STEPS
        self._sure_at = step


def best_guess(deck: Deck, samples: Samples | Iterable[Samples]) -> Heard:
    """The likeliest call in a recording, whole or in blocks, however unlikely it is."""
    moments = Moments(deck)
    peak = max(moments.all_of(samples), key=lambda moment: moment.logits.max())
    return moments.describe(peak, int(peak.logits.argmax()))


def _runs_on(heard: Heard, last: Heard, sure: bool) -> bool:
    """The rest of the last call, or one more "quack" of it, and not an echo that cut in."""
    cut_in = sure and not heard.clear and heard.start_s - last.start_s > 2 * _SAME_MOMENT_S
    too_soon = heard.end_s - last.end_s < _QUICKEST_ECHO_S
    return too_soon or (heard.share_within(last) > 0.3 and not cut_in)
