"""How loud the microphone and the room are, and what a player could do about it."""

from collections import deque
from enum import StrEnum
from math import inf

import numpy as np

from birdcall.hearing import RATE_HZ, Samples
from birdcall.sound.microphone import HOP, Block

SILENCE_DB = -90.0

_HOPS_A_SECOND = RATE_HZ // HOP
_FALL_DB_A_HOP = 0.6
_ROOM_MEMORY_S = 5
_UNDERSTOOD_LASTS_S = 10
_SETTLING_S = 0.2
_ADVICE_LASTS_S = 4.0
_ZEROS_AT_FIRST_S = 2.0
_ZEROS_LATER_S = 20.0  # some headsets send zeros between words
_FAINT_DB = -42.0
_NOISY_DB = -30.0
_BAND_HZ = np.fft.rfftfreq(HOP, 1 / RATE_HZ)
_TELEPHONE_BAND = (_BAND_HZ >= 2000) & (_BAND_HZ <= 3400)
_HIGH_BAND = (_BAND_HZ >= 4800) & (_BAND_HZ <= 6400)
_WINDOW = np.blackman(HOP)


class Advice(StrEnum):
    """Each value is the sentence to show. The most pressing comes first."""

    MUTED = (
        "The microphone sends pure silence. Check its mute switch, and allow microphone access "
        "in the system's privacy settings."
    )
    FELL_BACK = "The microphone you chose is not plugged in, so the usual one is listening."
    TOO_LOUD = "Too loud. Step back a little, or turn the microphone down."
    TOO_FAR = "Very faint. Come closer, or turn the microphone up."
    NOISY = "The room is loud. Move the microphone nearer the players."
    NARROW = (
        "This microphone has telephone quality, as Bluetooth headsets do. "
        "It works, but another will hear better."
    )

    @property
    def lasts(self) -> bool:
        """Whether it is about the device, and so is worth saying only once."""
        return self in (Advice.MUTED, Advice.FELL_BACK, Advice.NARROW)


def hop_levels_db(samples: Samples) -> list[float]:
    """Decibels below full scale, for each hundredth of a second, without any DC offset."""
    powers = samples.reshape(-1, HOP).var(axis=1)
    return list(map(float, 10 * np.log10(powers + 10 ** (SILENCE_DB / 10))))


class Meter:
    def __init__(self) -> None:
        self.level_db = SILENCE_DB  # rises at once and falls gently, to be looked at
        self.floor_db = SILENCE_DB  # the room between calls
        self._levels_db: deque[float] = deque(maxlen=_ROOM_MEMORY_S * _HOPS_A_SECOND)
        self._age_s = 0.0
        self._floor_due_s = 0.0
        self._muted_after_s = _ZEROS_AT_FIRST_S
        self._clipped_s: deque[float] = deque(maxlen=3)
        self._faint_until_s = 0.0
        self._understood_s = -inf
        self._telephone_power = self._high_power = 0.0

    def feed(self, raw: Block, cleaned: Block) -> list[float]:
        """Levels are of `cleaned`, which lacks the game's own sound. Returns each hop's."""
        self._age_s += len(cleaned.samples) / RATE_HZ
        if raw.samples.any():
            self._muted_after_s = self._age_s + _ZEROS_LATER_S
        if raw.clipped:
            self._clipped_s.append(self._age_s)
        levels_db = hop_levels_db(cleaned.samples)
        self._levels_db.extend(levels_db)
        self.level_db = max(self.level_db - _FALL_DB_A_HOP * len(levels_db), *levels_db)
        if self._age_s < _SETTLING_S:  # the stream fades in, which is no sound in the room
            self.floor_db = self.level_db
        elif self._age_s >= self._floor_due_s:
            self._floor_due_s = self._age_s + 0.25
            self.floor_db = float(np.percentile(self._levels_db, 25))
        if levels_db[-1] > max(self.floor_db + 15, -50):
            power = np.abs(np.fft.rfft(raw.samples[-HOP:] * _WINDOW)) ** 2
            self._telephone_power += power[_TELEPHONE_BAND].mean()
            self._high_power += power[_HIGH_BAND].mean()
        return levels_db

    def note_call(self, peak_db: float) -> None:
        self._faint_until_s = self._age_s + _ADVICE_LASTS_S if peak_db < _FAINT_DB else 0.0

    def note_understood(self) -> None:
        """A room that is loud with calls needs no advice."""
        self._understood_s = self._age_s

    def advice(self, *, fell_back: bool, rate_hz: int) -> Advice | None:
        clips = self._clipped_s
        nothing_high = self._telephone_power > max(0.05, 10_000 * self._high_power)
        drowned = self._age_s > _ROOM_MEMORY_S and self.floor_db > _NOISY_DB
        holds = {
            Advice.MUTED: self._age_s > self._muted_after_s,
            Advice.FELL_BACK: fell_back,
            Advice.TOO_LOUD: len(clips) == 3 and self._age_s - clips[0] < _ADVICE_LASTS_S,
            Advice.TOO_FAR: self._age_s < self._faint_until_s,
            Advice.NOISY: drowned and self._age_s - self._understood_s > _UNDERSTOOD_LASTS_S,
            Advice.NARROW: rate_hz < RATE_HZ or nothing_high,
        }
        return next((advice for advice in Advice if holds[advice]), None)
