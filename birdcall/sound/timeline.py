"""One timeline for what is played and what is heard.

A tick is one sample at hearing's rate, counted from the zero of `time.monotonic`.
"""

import threading
import time
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from birdcall.hearing import RATE_HZ, Samples

_REMEMBERED_S = 10.0


def ticks(seconds: float) -> int:
    return round(seconds * RATE_HZ)


def now_tick() -> int:
    return ticks(time.monotonic())


def add_overlap(mix: Samples, mix_start: int, sound: Samples, sound_start: int) -> None:
    """Add to `mix` whatever part of `sound` falls within it."""
    start, end = max(mix_start, sound_start), min(mix_start + len(mix), sound_start + len(sound))
    if start < end:
        mix[start - mix_start : end - mix_start] += sound[start - sound_start : end - sound_start]


class DeviceClock:
    """Places a device's count of samples on the timeline.

    Neighbouring samples must stay exact neighbours, so the origin holds still through jitter, and
    moves only when samples were lost or the device's crystal has drifted past the tolerance.
    """

    def __init__(self, tolerance_s: float, window_s: float = 0.5) -> None:
        self.origin: int | None = None
        self._tolerance = ticks(tolerance_s)
        self._window = ticks(window_s)
        self._sightings: deque[tuple[int, int]] = deque()

    def observe(self, count: int, at_tick: int) -> int:
        """Note that the device had reached `count` by `at_tick`. Returns the tick of count 0."""
        self._sightings.append((at_tick, at_tick - count))
        while self._sightings[0][0] < at_tick - self._window:
            self._sightings.popleft()
        earliest = min(origin for _, origin in self._sightings)  # a sighting can only be late
        if self.origin is None or abs(earliest - self.origin) > self._tolerance:
            self.origin = earliest
        return self.origin


@dataclass(frozen=True, eq=False)
class Played:
    start: int
    end: int
    samples: Samples | None  # None for a screen reader's speech, whose sound we never see


class Tape:
    """What the game has lately played, or is about to. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # between writers; readers take the tuple whole
        self._played: tuple[Played, ...] = ()

    def add(self, played: Played) -> None:
        horizon = played.start - ticks(_REMEMBERED_S)
        with self._lock:
            self._played = (*(old for old in self._played if old.end > horizon), played)

    def cut(self, played: Played, end: int) -> None:
        """Record that a sound was stopped early."""
        kept = max(0, end - played.start)
        samples = None if played.samples is None else played.samples[:kept]
        shorter = replace(played, end=played.start + kept, samples=samples)
        with self._lock:
            self._played = tuple(shorter if old is played else old for old in self._played)

    def between(self, start: int, end: int) -> list[Played]:
        return [played for played in self._played if played.start < end and played.end > start]

    def read(self, start: int, end: int) -> Samples:
        mix = np.zeros(end - start, np.float32)
        for played in self.between(start, end):
            if played.samples is not None:
                add_overlap(mix, start, played.samples, played.start)
        return mix
