"""Made-up living rooms and microphones, for learning a call as it will really arrive."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy import fft

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.features import BANDS, HOP, mel_power, to_mfccs

_ECHO_S = 0.7
_HISS_S = 20
_RIPPLES = np.cos(np.outer(np.arange(1, 9), np.linspace(0, np.pi, BANDS))).astype(np.float32)


def amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def echo(rng: Generator) -> Samples:
    """An impulse response of unit energy: the direct sound, early reflections, then a tail."""
    time_s = np.arange(round(_ECHO_S * RATE_HZ)) / RATE_HZ
    rt60_s = rng.triangular(0.12, 0.4, 0.85)
    reflected = rng.random(len(time_s)) < (time_s / rng.uniform(0.02, 0.07)) ** 2 + 0.015
    density = np.minimum(1, (time_s / 0.04) ** 2 + 0.03)
    tail = rng.standard_normal(len(time_s)) * reflected / np.sqrt(density) * (time_s > 0.001)
    spectrum = fft.rfft(tail)
    lows = fft.irfft(spectrum / (1 + np.linspace(0, 4, len(spectrum)) ** 2), len(tail))
    highs_rt60_s = rt60_s * rng.uniform(0.55, 1)  # furniture soaks up the highs first
    response = lows * 1000 ** (-time_s / rt60_s) + (tail - lows) * 1000 ** (-time_s / highs_rt60_s)
    response[0] = np.linalg.norm(response) * amplitude(rng.triangular(-16, -6, 12))
    unit: Samples = (response / np.linalg.norm(response)).astype(np.float32)
    return unit


def convolved(samples: Samples, response: Samples) -> Samples:
    size = fft.next_fast_len(len(samples) + len(response), real=True)
    wet: Samples = fft.irfft(fft.rfft(samples, size) * fft.rfft(response, size), size)
    return wet[: len(samples)]


def excerpt(samples: Samples, length: int, rng: Generator) -> Samples:
    """From a random place, going round again if it is too short."""
    if len(samples) <= length:
        return np.resize(np.roll(samples, rng.integers(len(samples))), length)
    start = rng.integers(len(samples) - length)
    return samples[start : start + length]


class Rooms:
    """Puts sound, at a sounding level of one, in a different room each time."""

    def __init__(
        self, talk: Sequence[Samples], noises: Sequence[Samples], rng: Generator, *, echoes: int
    ) -> None:
        self._echoes = [echo(rng) for _ in range(echoes)]
        self._talk = np.concatenate([self._echoed(clip, rng) for clip in talk])
        self._talk /= self._talk.std()
        self._noises = noises
        self._hisses = [_hiss(slope, rng) for slope in (0, 0.5, 0.8, 1.1)]

    def hear(self, dry: Samples, rng: Generator) -> Samples:
        close = rng.random() < 0.2
        heard = dry.copy() if close else self._echoed(dry, rng)
        if rng.random() < (0.25 if close else 0.75):
            talkers = int(rng.choice([1, 2, 3, 4, 4, 4, 5, 6]))
            below_db = rng.triangular(3, 9, 22) + 6 / talkers**2  # a lone talker is a caller
            for _ in range(talkers):
                gain = amplitude(rng.normal(-below_db, 1.5)) / talkers**0.5
                heard += gain * excerpt(self._talk, len(dry), rng)
        if self._noises and rng.random() < 0.3:
            noise = self._noises[int(rng.integers(len(self._noises)))]
            heard += amplitude(-rng.uniform(6, 28)) * excerpt(noise, len(dry), rng)
        if not close or rng.random() < 0.7:
            hiss = self._hisses[rng.integers(len(self._hisses))]
            heard += amplitude(-rng.uniform(12, 60)) * excerpt(hiss, len(dry), rng)
        if rng.random() < 0.08:
            limit = rng.uniform(0.4, 2.5)
            np.clip(heard, -limit, limit, out=heard)
        return heard

    def _echoed(self, dry: Samples, rng: Generator) -> Samples:
        return convolved(dry, self._echoes[rng.integers(len(self._echoes))])


def through_microphone(
    samples: Samples, rng: Generator, *, hop: int = HOP, warp: float = 1.0
) -> Floats:
    """MFCCs from a microphone of random gain and colour, at times a headset's narrow band."""
    response_db = rng.uniform(-72, -8) + rng.normal(0, 3.5 / np.arange(1, 9) ** 0.7) @ _RIPPLES
    bands = np.arange(BANDS)
    if rng.random() < 0.3:
        response_db -= np.maximum(0, rng.uniform(2, 10) - bands) * rng.uniform(1, 4)
    if rng.random() < 0.15:
        response_db -= np.maximum(0, bands - rng.uniform(44, 60)) * rng.uniform(4, 30)
    response = (10 ** (np.maximum(response_db, -200) / 10)).astype(np.float32)
    return to_mfccs(mel_power(samples, hop=hop, warp=warp) * response)


def _hiss(slope: float, rng: Generator) -> Samples:
    spectrum = fft.rfft(rng.standard_normal(_HISS_S * RATE_HZ, dtype=np.float32))
    hiss = fft.irfft(spectrum / np.linspace(1, 80, len(spectrum), dtype=np.float32) ** slope)
    unit: Samples = hiss / hiss.std()
    return unit
