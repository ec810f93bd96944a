"""Takes the other seats' voices out of each microphone, and says what was its own seat's."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats
from birdcall.hearing.features import BANDS, WINDOW, mel_bank
from birdcall.hearing.together.copies import is_copy
from birdcall.hearing.together.gains import Gains
from birdcall.hearing.together.lags import MOST_LAG, Lags

REMEMBERED = 160  # frames

_BINS = WINDOW // 2 + 1
_VOICE_BANDS = slice(4, 46)  # what even a telephone carries
_REVISE_EVERY, _STRETCH = 8, 24
_FLOOR_SPANS, _FLOOR_SPAN, _SETTLING = 10, 24, 5
_SMOOTHING = 0.7
_MASK_MARGIN = 0.7
_DEEPEST = 0.01  # in power. Any deeper, and a wrong guess leaves holes in a call
_MOST_MARGIN_DB = 4.8
_ABOVE_FLOOR = 30


class Leaks:
    """Frames go in by each microphone's own clock, and come out in step with the latest one."""

    def __init__(self, channels: int, seats: int) -> None:
        self.lags, self.gains = Lags(channels), Gains(channels, seats)
        self._seats, self._frames = seats, 0
        self._spectra = np.zeros((MOST_LAG + 1, channels, _BINS), np.float32)  # these two are rings
        self._mels = np.zeros((REMEMBERED + MOST_LAG, channels, BANDS), np.float32)
        self._smoothed: Floats = np.zeros((channels, _BINS), np.float32)
        self._smoothed_mel, self._floor = np.zeros((2, channels, BANDS), np.float32)
        self._lows = deque([np.full_like(self._floor, np.inf)], maxlen=_FLOOR_SPANS)
        self._present = np.zeros(channels, bool)
        self._undisturbed_for = 0
        self._others = 1 - np.eye(channels, dtype=np.float32)

    @property
    def delays(self) -> NDArray[np.int_]:
        """How many frames each channel waits for the latest."""
        return np.asarray(self.lags.behind.max() - self.lags.behind)

    def clean(self, spectra: Floats, *, disturbed: bool = False) -> Floats:
        """One frame of power, (channels, bins), to mel power. No gain is learnt if `disturbed`."""
        self._frames += 1
        self._spectra[self._frames % len(self._spectra)] = spectra
        self._mels[self._frames % len(self._mels)] = mel = spectra @ mel_bank()
        self._learn(mel, disturbed)
        in_step = self._spectra[(self._frames - self.delays) % len(self._spectra), range(len(mel))]
        cleaned: Floats = (in_step * self._mask(in_step)) @ mel_bank() + self._floor
        return cleaned

    def own_power(self, frames: int) -> tuple[Floats, Floats]:
        """In each of the last frames of each channel: the power that stands out, and all of it."""
        mels = self._recent(frames)
        return (mels * self._stands_out(mels)).sum(axis=2), mels.sum(axis=2)

    def is_neighbours(self, seat: int, began: int, ended: int) -> bool:
        """Whether what stood out, between these many frames ago, was another seat's all along."""
        mels = self._recent(REMEMBERED)
        levelled = (mels / self.gains.gains[:, None])[..., _VOICE_BANDS]
        own = levelled[:, seat] * self._stands_out(mels)[:, seat, _VOICE_BANDS]
        span = slice(max(0, REMEMBERED - began), REMEMBERED - max(0, ended))
        others = np.delete(levelled[:, : self._seats], seat, axis=1)
        return is_copy(own, others, span)

    def _stands_out(self, mels: Floats) -> NDArray[np.bool_]:
        levelled = mels / self.gains.gains[:, None]
        leaks = np.maximum(self._mean_weights() @ levelled, self._loudest_other(levelled) / 4)
        return (levelled > self._margin * leaks) & (mels > _ABOVE_FLOOR * self._floor)

    @property
    def _margin(self) -> float:
        return float(10 ** (min(self.gains.lead_db / 2, _MOST_MARGIN_DB) / 10))

    def _mask(self, spectra: Floats) -> Floats:
        blurred = spectra.copy()
        blurred[:, 1:] += spectra[:, :-1]
        blurred[:, :-1] += spectra[:, 1:]
        self._smoothed = np.asarray(_SMOOTHING * self._smoothed + blurred + 1e-15, np.float32)
        levelled = self._smoothed / self.gains.gains[:, None]
        # A mean that leans to the least: most of the others hold only what is leaking everywhere.
        leaks = (self._mean_weights() @ np.cbrt(levelled)) ** 3
        odds = np.minimum(_MASK_MARGIN * self._margin * leaks / levelled, 100)
        return np.asarray(np.maximum((1 + odds**4) ** -2, _DEEPEST))

    def _mean_weights(self) -> Floats:
        weights = self._others * (self.gains.hears_others & self._present)
        return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1), np.float32)

    @staticmethod
    def _loudest_other(levelled: Floats) -> Floats:
        """Of shape (frames, channels, bands). Only the loudest channel has a quieter rival."""
        loudest = levelled.max(axis=1, keepdims=True)
        is_loudest = levelled == loudest
        second = (levelled * ~is_loudest).max(axis=1, keepdims=True)
        return np.asarray(np.where(is_loudest, second, loudest))

    def _recent(self, frames: int) -> Floats:
        places = self._frames - np.arange(frames)[::-1, None] - self.delays
        return np.asarray(self._mels[places % len(self._mels), range(len(self.delays))])

    def _learn(self, mel: Floats, disturbed: bool) -> None:
        self._present = mel.sum(axis=1) > 0
        self._undisturbed_for = 0 if disturbed else self._undisturbed_for + 1
        self._follow_floor(mel)
        self.lags.note(mel, self._floor)
        if self._frames % _REVISE_EVERY == 0:
            self.lags.revise()
            if self._undisturbed_for >= _STRETCH:
                stretch, floor = self._recent(_STRETCH), self._floor
                present = stretch.sum(axis=(0, 2)) > 0
                self.gains.note(stretch[..., _VOICE_BANDS], floor[:, _VOICE_BANDS], present)

    def _follow_floor(self, mel: Floats) -> None:
        """The least that each band has held in the last few seconds."""
        self._smoothed_mel = 0.7 * self._smoothed_mel + 0.3 * mel
        if self._frames > _SETTLING:
            self._lows[-1] = np.minimum(self._lows[-1], self._smoothed_mel)
        if self._frames % _FLOOR_SPAN == 0:
            self._lows.append(np.full_like(mel, np.inf))
        lowest = np.min(self._lows, axis=0)
        self._floor = np.where(np.isfinite(lowest), lowest, 0)
