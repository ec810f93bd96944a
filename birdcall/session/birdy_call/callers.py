"""Who is who at one table: from the roll call, and from birds that only one hand holds."""

from collections.abc import Mapping, Sequence

import numpy as np

from birdcall.games.protocol import Seat
from birdcall.hearing import Floats
from birdcall.hearing.heard import Heard
from birdcall.household.roll_call import MOST_VOICES, Voiceprint

# Cosines between voiceprints. docs/hearing.md says how they were chosen.
UNLIKE = 0.3
LIKE = 0.6
_CLEAR_LEAD = 0.16

_SURE_CONFIDENCE = 0.8
_LEARNING_SHARE = 0.15
_UNKNOWN = -1.0


class Callers:
    """Only a seat that answered the roll call is ever ruled out."""

    def __init__(self, roll: Mapping[Seat, Sequence[Voiceprint]]) -> None:
        self._answered: set[Seat] = set()
        self._voices: dict[Seat, list[Floats]] = {}
        for seat, voiceprints in roll.items():
            self.seat(seat, voiceprints)

    def seat(self, seat: Seat, voiceprints: Sequence[Voiceprint]) -> None:
        """In place of whoever sat there. Somebody who has not answered has none."""
        self._voices[seat] = [np.array(each, np.float32) for each in voiceprints]
        self._answered = self._answered | {seat} if voiceprints else self._answered - {seat}

    @property
    def roll(self) -> dict[Seat, tuple[Voiceprint, ...]]:
        """Those who answered it, as they are known by now."""
        return {seat: tuple(map(voiceprint_of, self._voices[seat])) for seat in self._answered}

    def may_be(self, seat: Seat, heard: Heard) -> bool:
        if not heard.clear or heard.voice is None or seat not in self._answered:
            return True
        best = max(self._fit(each, heard) for each in self._answered)
        return self._fit(seat, heard) > max(UNLIKE, best - _CLEAR_LEAD)

    def is_rather(self, seat: Seat, than: Seat, heard: Heard) -> bool:
        """Whether one of two seats fits better, on however little: an egg is at stake."""
        own, other = self._fit(seat, heard), self._fit(than, heard)
        return own > (LIKE if other == _UNKNOWN else other + _CLEAR_LEAD / 2)

    def learn(self, seat: Seat, heard: Heard) -> None:
        """From a call that only this seat had a reason to make. Never from one in doubt."""
        sure = heard.clear and heard.confidence > _SURE_CONFIDENCE and self.may_be(seat, heard)
        if not sure or heard.voice is None:
            return
        own, timbre = self._voices.setdefault(seat, []), heard.voice.timbre
        if self._fit(seat, heard) > LIKE:
            nearest = max(own, key=lambda each: float(each @ timbre))
            nearest += _LEARNING_SHARE * (timbre - nearest)
            nearest /= np.linalg.norm(nearest)
        elif seat not in self._answered:
            own[:] = [timbre.copy(), *own][:MOST_VOICES]

    def _fit(self, seat: Seat, heard: Heard) -> float:
        own = self._voices.get(seat, ())
        if not own or heard.voice is None:
            return _UNKNOWN
        return max(float(each @ heard.voice.timbre) for each in own)


def voiceprint_of(*timbres: Floats) -> Voiceprint:
    """What they have in common, as it is stored."""
    total = np.sum(timbres, axis=0, dtype=float)
    return tuple(np.round(total / np.linalg.norm(total), 4).tolist())
