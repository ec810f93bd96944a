"""Stretches of sound that stand out from the room, whatever they are.

Calls are never found this way, as a party has no silences. This serves recording a take, and
letting any sound stand for a call.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from birdcall.hearing import Samples
from birdcall.sound.microphone import HOP
from birdcall.sound.timeline import ticks

ANY_SOUND = "\0any sound"  # no call that someone types or files can be named this
LONGEST_S = 4.0

_ABOVE_ROOM_DB = 12.0
_QUIETEST_DB = -62.0
_BELOW_PEAK_DB = 30.0  # the room's ringing is not part of the sound
_SHORTEST = ticks(0.12)
_GAP = ticks(0.45)  # longer than the pause in "quack quack"
_LEAD_IN_HOPS = 20


@dataclass(frozen=True)
class Utterance:
    start: int
    end: int
    peak_db: float
    samples: Samples  # with a little of the room on either side


class UtteranceFinder:
    def __init__(self) -> None:
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN_HOPS)
        self._hops: list[Samples] = []
        self._start = self._end = self._loud_ticks = 0
        self._peak_db = float("-inf")

    @property
    def in_progress(self) -> bool:
        return bool(self._hops) and self._loud_ticks >= _SHORTEST

    def feed(
        self, samples: Samples, start: int, levels_db: list[float], floor_db: float
    ) -> list[Utterance]:
        found = []
        threshold_db = max(floor_db + _ABOVE_ROOM_DB, _QUIETEST_DB)
        for index, hop in enumerate(samples.reshape(-1, HOP)):
            tick, level_db = start + index * HOP, levels_db[index]
            loud = level_db > max(threshold_db, self._peak_db - _BELOW_PEAK_DB)
            if loud and not self._hops:
                self._hops, self._start, self._loud_ticks = list(self._lead_in), tick, 0
            (self._hops if loud or self._hops else self._lead_in).append(hop)
            if loud:
                self._end, self._peak_db = tick + HOP, max(self._peak_db, level_db)
                self._loud_ticks += HOP
            if self._hops and (tick - self._end >= _GAP or tick - self._start >= ticks(LONGEST_S)):
                if self.in_progress:
                    sound = np.concatenate(self._hops)
                    found.append(Utterance(self._start, self._end, self._peak_db, sound))
                self._hops, self._peak_db = [], float("-inf")
                self._lead_in.clear()
        return found
