"""One seat's calls, from the detector's odds and from when the seat's own voice was sounding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from birdcall.hearing import Floats
from birdcall.hearing.detector import ENDED, LAG_S, LENGTH
from birdcall.hearing.heard import Heard, Verdict
from birdcall.hearing.moments import chance
from birdcall.hearing.network import FRAMES_PER_STEP, STEP_S

# In log odds. docs/hearing.md says how they were chosen.
THRESHOLD = -1.2
SURE = 2.0
_RUNNING_ON = 4.0  # against a guess that the voice ran on from
_CORRECTION = 2.0  # how much surer a second verdict on one sound must be

_OWN_SHARE = 0.42  # of the power in a call
_OWN_FRAMES = 3
_EARLY_SHARE = 0.03
_QUIET_SHARE = 0.01  # of the call's power
_SHORT_HUSH, _LONG_HUSH = 4, 12  # frames of quiet that end a sure call, and a doubtful one
_LONGEST_WAIT_S = 0.5
_LENGTHS_S = (0.2, 2.8)


@dataclass(frozen=True)
class Step:
    """What one seat's microphone has just given."""

    now_s: float
    logits: Floats
    favours: Floats
    notes: Floats  # (calls, NOTES)
    own: Floats  # in each frame so far, the power of the seat's own voice
    whole: Floats  # and of everything


class Verdicts:
    """A seat makes one call at a time, so the best moment of the best call stands for it."""

    def __init__(self, calls: Sequence[str]) -> None:
        self._calls = calls
        self._guesses: list[Verdict] = []
        self._latest: Verdict | None = None

    def follow(self, step: Step) -> Verdict | None:
        if guess := self._guess(step):
            self._guesses.append(guess)
        best = max((_with_hindsight(each, step) for each in self._guesses), key=_odds, default=None)
        if not best or not self._is_over(best, step):
            return None
        self._guesses.clear()
        return self._unless_told(best) if best.odds > THRESHOLD else None

    def _unless_told(self, best: Verdict) -> Verdict | None:
        if (last := self._latest) and best.heard.share_within(last.heard) > 0.3:
            corrects = best.heard.call != last.heard.call and best.odds > last.odds + _CORRECTION
            if not corrects:
                self._latest = replace(last, heard=replace(last.heard, end_s=best.heard.end_s))
                return None
        self._latest = best
        return best

    def _guess(self, step: Step) -> Verdict | None:
        odds = step.logits + step.favours
        index = int(odds.argmax())
        if odds[index] <= THRESHOLD:
            return None
        length_s = float(np.clip(np.exp(step.notes[index, LENGTH]), *_LENGTHS_S))
        span = slice(-FRAMES_PER_STEP * round((length_s + LAG_S) / STEP_S + 1), -3)
        own, whole = step.own[span], step.whole[span]
        if (own > whole / 2).sum() < _OWN_FRAMES or own.sum() < _OWN_SHARE * whole.sum():
            return None
        if own[: len(own) // 2].sum() < _EARLY_SHARE * own.sum():
            return None  # the seat has only just begun, and the rest is someone else's
        end_s = max(0, step.now_s - LAG_S)
        confidence = chance(step.logits[index])
        heard = Heard(self._calls[index], max(0, end_s - length_s), end_s, confidence)
        return Verdict(heard, float(odds[index]))

    def _is_over(self, best: Verdict, step: Step) -> bool:
        """A call may be known, or mistaken, well before its end."""
        waited_s = step.now_s - LAG_S - best.heard.end_s
        sure = best.odds > SURE and step.notes[self._calls.index(best.heard.call), ENDED] > 0
        hush = step.own[-(_SHORT_HUSH if sure else _LONG_HUSH) :].sum()
        if hush < _QUIET_SHARE * step.own[-60:].sum():
            return sure or waited_s > STEP_S / 2
        return waited_s > _LONGEST_WAIT_S


def _with_hindsight(guess: Verdict, step: Step) -> Verdict:
    """If the voice ran on, that was only the first part of some call."""
    length, since = (
        round(FRAMES_PER_STEP * (step.now_s - at_s) / STEP_S)
        for at_s in (guess.heard.start_s, guess.heard.end_s)
    )
    ran_on = step.own[-max(1, since - 2) :].sum() / (step.own[-length:].sum() + 1e-12)
    return replace(guess, odds=guess.odds - _RUNNING_ON * float(np.sqrt(ran_on)))


def _odds(verdict: Verdict) -> float:
    return verdict.odds
