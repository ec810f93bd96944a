"""How far each microphone is behind the others, from the onsets that they all hear."""

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats
from birdcall.hearing.features import BANDS

MOST_LAG = 20  # frames between any two

_GROUPS = 16  # of bands
_FADE = 0.999  # in a frame, so that it follows a drifting clock
_STAY = 1.05  # how much better another lag must be
_EVIDENCE = 300  # about one syllable's


class Lags:
    def __init__(self, channels: int) -> None:
        self.behind: NDArray[np.int_] = np.zeros(channels, int)  # in frames; the earliest has none
        self._before = np.zeros((2, channels, _GROUPS), np.float32)
        self._onsets = np.zeros((MOST_LAG + 1, channels, _GROUPS), np.float32)  # the newest first
        self._agreement = np.zeros((MOST_LAG + 1, channels, channels), np.float32)

    def note(self, mel: Floats, floor: Floats) -> None:
        """One frame, of shape (channels, BANDS)."""
        grouped = (mel + 4 * floor).reshape(len(mel), _GROUPS, BANDS // _GROUPS).sum(axis=2)
        level_db = 10 * np.log10(grouped + 1e-3 * grouped.max(axis=1, keepdims=True) + 1e-9)
        rise_db = np.clip(level_db - self._before.max(axis=0), 0, 12)
        self._before = np.stack([level_db, self._before[0]])
        self._onsets = np.concatenate([rise_db[None], self._onsets[:-1]])
        self._agreement *= _FADE
        self._agreement += self._onsets @ rise_db.T  # [lag, earlier, later]

    def revise(self) -> None:
        """Place each channel against those already placed, the surest first, and then again."""
        by_lag = np.concatenate([self._agreement[:0:-1].swapaxes(1, 2), self._agreement])
        by_lag = by_lag - np.median(by_lag, axis=0)
        channels = np.arange(len(self.behind))
        by_lag[:, channels, channels] = 0
        scores = np.pad(by_lag, ((2 * MOST_LAG, 2 * MOST_LAG), (0, 0), (0, 0)))
        first, *rest = np.argsort(-by_lag.max(axis=0).sum(axis=0))
        choices, placed = np.arange(-MOST_LAG, MOST_LAG + 1), {first: 0}
        for channel in rest * 2:
            fit = sum(scores[3 * MOST_LAG + choices - at, o, channel] for o, at in placed.items())
            placed[channel] = choices[np.argmax(fit - np.abs(choices))]

        def total(behind: NDArray[np.int_]) -> float:
            apart = behind - behind[:, None]
            return float(scores[3 * MOST_LAG + apart, channels[:, None], channels].sum())

        found = np.array([placed[channel] for channel in channels])
        found = np.minimum(found - found.min(), MOST_LAG)
        if total(found) > _STAY * total(self.behind) + _EVIDENCE:
            self.behind = found
