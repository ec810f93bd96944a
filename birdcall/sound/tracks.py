"""Several microphones' sound, laid side by side on the timeline however it arrives."""

import threading
from collections.abc import Iterable

import numpy as np

from birdcall.hearing import Samples
from birdcall.sound.timeline import DeviceClock, ticks

_KEPT = ticks(4)
_LONGEST_WAIT = ticks(0.6)  # for a microphone whose sound is held up, before the rest go on
_LOST_AFTER = ticks(1.5)
_MUTED_AFTER = ticks(3)
_SLOW_NETWORK_S = 20  # sound that is late for less than this keeps its place
_LONG_AGO = -(2**62)


class _Track:
    def __init__(self) -> None:
        self.ring = np.zeros(_KEPT, np.float32)
        self.end = self.sounded = _LONG_AGO
        self._clock, self._count = DeviceClock(0), 0

    def place(self, first_sample: int, length: int, now: int) -> int:
        """The tick of a piece's start. A clock that went back, or stood still, starts afresh."""
        if first_sample + length < self._count - _KEPT or now - self.end > _LOST_AFTER:
            self._clock = DeviceClock(tolerance_s=0.03, window_s=_SLOW_NETWORK_S)
        self._count = first_sample + length
        return self._clock.observe(self._count, now) + first_sample

    def write(self, samples: Samples, start: int) -> None:
        end = start + len(samples)
        if start > self.end:  # a gap
            self.ring[np.arange(max(self.end, start - _KEPT), start) % _KEPT] = 0
        if end > self.end - _KEPT + len(samples):
            self.ring[np.arange(start, end) % _KEPT] = samples
        self.end = max(self.end, end)
        if samples.any():
            self.sounded = self.end

    def read(self, start: int, end: int) -> Samples:
        places = np.arange(start, end)
        return np.where(places < self.end, self.ring[places % _KEPT], np.float32(0))


class Tracks:
    """Any thread may write; one takes."""

    def __init__(self, channels: int) -> None:
        self._channels = channels
        self._lock = threading.Lock()
        self._tracks: dict[int, _Track] = {}
        self._taken = _LONG_AGO

    def arrive(self, channel: int, samples: Samples, first_sample: int, now: int) -> None:
        """From a microphone with a clock of its own."""
        with self._lock:
            track = self._track(channel)
            track.write(samples, track.place(first_sample, len(samples), now))

    def write(self, channel: int, samples: Samples, start: int) -> None:
        """From one that is on the timeline already."""
        with self._lock:
            self._track(channel).write(samples[-_KEPT:], start + max(0, len(samples) - _KEPT))

    def drop(self, channel: int) -> None:
        with self._lock:
            self._tracks.pop(channel, None)

    def live(self, now: int) -> frozenset[int]:
        """The channels whose sound is arriving in time, and is not muted."""
        with self._lock:
            return frozenset(
                channel
                for channel, track in self._tracks.items()
                if now - track.end < _LOST_AFTER and now - track.sounded < _MUTED_AFTER
            )

    def take(self, now: int) -> tuple[int, Samples] | None:
        """A start tick, and all that every live channel has since, as (samples, channels)."""
        with self._lock:
            if not (ends := _recent((track.end for track in self._tracks.values()), now)):
                return None
            end = min(ends)
            start = self._taken if self._taken > now - _KEPT // 2 else end - ticks(0.1)
            if end <= start:
                return None
            block = np.zeros((end - start, self._channels), np.float32)
            for channel, track in self._tracks.items():
                block[:, channel] = track.read(start, end)
            self._taken = end
            return start, block

    def _track(self, channel: int) -> _Track:
        return self._tracks.get(channel) or self._tracks.setdefault(channel, _Track())


def _recent(ends: Iterable[int], now: int) -> list[int]:
    return [end for end in ends if end > now - _LONGEST_WAIT]
