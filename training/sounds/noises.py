"""The sounds of a home that are not speech: music, claps, alarms, rattles and creaks."""

import numpy as np
from numpy.random import Generator
from scipy import signal

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.trimming import levelled


def tune(rng: Generator) -> Samples:
    """Six seconds of a few made-up instruments in one key, over a beat."""
    music = np.zeros(6 * RATE_HZ, np.float32)
    beat = round(rng.uniform(0.12, 0.3) * RATE_HZ)
    for key_hz in rng.uniform(55, 110) * 2.0 ** rng.choice(5, rng.integers(1, 4), replace=False):
        partials = rng.random(8) ** 2 / np.arange(1, 9) ** rng.uniform(0.3, 2)
        decay, attack_s = rng.uniform(0, 10), rng.uniform(0.003, 0.08)
        start = 0
        while start < len(music):
            time_s = np.arange(min(beat * int(rng.integers(1, 4)), len(music) - start)) / RATE_HZ
            pitch_hz = key_hz * 2 ** (rng.choice([0, 2, 4, 5, 7, 9, 11, 12]) / 12)
            partials_hz = pitch_hz * np.arange(1, 9)
            waves = np.sin(2 * np.pi * np.outer(time_s, partials_hz), dtype=np.float32)
            shape = np.exp(-decay * time_s) * np.minimum(1, time_s / attack_s)
            music[start : start + len(time_s)] += waves @ (partials * (partials_hz < 7800)) * shape
            start += len(time_s)
    drums = _strikes(np.arange(0, len(music), 2 * beat), len(music), rng)
    return levelled(levelled(music) + rng.uniform(0, 0.7) * drums)


def clatter(rng: Generator) -> Samples:
    """Claps, knocks, steps or keys."""
    starts = np.cumsum(rng.uniform(0.6, 1.4, 40) * rng.uniform(0.05, 0.5) * RATE_HZ).astype(int)
    return _strikes(starts[starts < 2 * RATE_HZ], 2 * RATE_HZ, rng)


def alarm(rng: Generator) -> Samples:
    time_s = np.arange(2 * RATE_HZ) / RATE_HZ
    tone = np.tanh(rng.uniform(0.5, 5) * np.sin(2 * np.pi * rng.uniform(400, 4000) * time_s))
    return levelled((tone * (time_s * rng.uniform(1.5, 9) % 1 < 0.55)).astype(np.float32))


def rattle(rng: Generator) -> Samples:
    """A drum roll, a zip or a shaken box. It has a turkey's beat, and no voice."""
    length = round(rng.uniform(0.4, 1.5) * RATE_HZ)
    gaps = rng.normal(1, rng.uniform(0, 0.15), 80) * RATE_HZ / np.exp(rng.uniform(1.8, 3.6))
    starts = np.cumsum(gaps).astype(int)
    return _strikes(np.append(0, starts[starts < length]), length, rng)


def creak(rng: Generator) -> Samples:
    """A hinge or a chair: it sticks and slips at a wandering rate, through hard resonances."""
    length = round(rng.uniform(0.3, 2) * RATE_HZ)
    rate_hz = np.exp(rng.uniform(3, 6.5) + _wandering(length, rng) * rng.uniform(0.1, 0.6))
    slips = np.diff(np.floor(np.cumsum(rate_hz) / RATE_HZ), prepend=0) * rng.uniform(0.5, 1, length)
    return _resonating(slips * np.exp(_wandering(length, rng)), (15, 80), rng)


def gusts(rng: Generator) -> Samples:
    """Coughs, scrapes or sweeping: a few bursts of breathy noise."""
    lengths = (rng.uniform(0.1, 0.6, rng.integers(1, 5)) * RATE_HZ).astype(int)
    rise = rng.uniform(0.1, 1.5)
    swells = [np.linspace(0, 1, n) ** rise * np.linspace(1, 0, n) ** 2 for n in lengths]
    return _resonating(np.concatenate(swells) * rng.standard_normal(lengths.sum()), (1, 12), rng)


def assorted(rng: Generator, *, each: int) -> list[Samples]:
    short = (rattle, creak, gusts) * 3
    return [make(rng) for make in (tune, tune, clatter, alarm, *short) for _ in range(each)]


def _wandering(length: int, rng: Generator) -> Floats:
    turns = rng.standard_normal(rng.integers(3, 25))
    places = np.linspace(0, len(turns) - 1, length)
    return np.interp(places, np.arange(len(turns)), turns).astype(np.float32)


def _resonating(source: Floats, sharpness: tuple[float, float], rng: Generator) -> Samples:
    bodies = (
        signal.iirpeak(hz, rng.uniform(*sharpness), fs=RATE_HZ)
        for hz in np.exp(rng.uniform(5.5, 8.4, rng.integers(2, 7)))
    )
    rung = np.sum([rng.random() * signal.lfilter(*body, source) for body in bodies], axis=0)
    return levelled(rung.astype(np.float32))


def _strikes(starts: np.typing.NDArray[np.int_], length: int, rng: Generator) -> Samples:
    hits = np.zeros(length)
    hits[starts] = rng.uniform(0.4, 1, len(starts))
    fading = signal.lfilter([1], [1, -np.exp(-1 / rng.uniform(60, 900))], hits)
    body = signal.iirpeak(np.exp(rng.uniform(4.8, 8.4)), rng.uniform(0.8, 6), fs=RATE_HZ)
    return levelled(signal.lfilter(*body, fading * rng.standard_normal(length)).astype(np.float32))
