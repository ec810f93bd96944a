"""The sounds of a home that are not speech: whistles, tunes, claps and alarms."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy import signal

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.trimming import levelled
from training.sounds.recordings import Recordings

Note = Sequence[float]  # seconds, the rest after it in seconds, then its course in semitones


def whistled(notes: Sequence[Note], rng: Generator, *, hooted: bool = False) -> Samples:
    """A tune whistled, or hooted on "oo", by someone with a loose grip of pitch and time."""
    key_hz = rng.uniform(260, 620) if hooted else rng.uniform(1100, 2100)
    pace, reach = rng.uniform(0.8, 1.3), rng.uniform(0.75, 1.25)
    overtones = rng.uniform(0.05, 0.4) if hooted else rng.uniform(0, 0.04)
    parts = []
    for length_s, rest_s, *course in notes:
        along = np.linspace(0, 1, round(length_s * pace * rng.uniform(0.85, 1.2) * RATE_HZ))
        semitones = np.interp(along, np.linspace(0, 1, len(course)), course) * reach
        wobble = np.interp(along, np.linspace(0, 1, 6), rng.normal(0, 0.25, 6))
        pitch_hz = key_hz * 2 ** ((semitones + wobble + rng.normal(0, 0.3)) / 12)
        phase = 2 * np.pi * np.cumsum(pitch_hz) / RATE_HZ
        tone = sum(overtones**n * np.sin((n + 1) * phase) for n in range(3))
        breath = rng.normal(0, rng.uniform(0.002, 0.03), len(along))
        swell = np.abs(np.sin(np.pi * along)) ** rng.uniform(0.3, 0.9) * rng.uniform(0.6, 1)
        rest = np.zeros(round(rest_s * pace * rng.uniform(0.7, 1.3) * RATE_HZ))
        parts += [(tone + breath) * swell, rest]
    return levelled(np.concatenate(parts[:-1]).astype(np.float32))


def idle_notes(rng: Generator) -> list[Note]:
    return [
        (rng.uniform(0.08, 0.6), rng.uniform(0, 0.2), *(rng.normal(0, 3) + rng.normal(0, glide, 3)))
        for glide in rng.choice([0, 0.5, 3], rng.integers(1, 8))
    ]


def idle_whistle(rng: Generator) -> Samples:
    return whistled(idle_notes(rng), rng, hooted=rng.random() < 0.4)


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


def assorted(rng: Generator, *, each: int) -> list[Samples]:
    return [make(rng) for make in (tune, tune, clatter, alarm) for _ in range(each)]


def recorded(recordings: Recordings) -> list[Samples]:
    """The two pieces of music are listed many times, to be drawn as often as the short noises."""
    music = [levelled(each.read()) for each in recordings.of("train", "music")]
    return [levelled(each.read()) for each in recordings.of("train", "noise")] + music * 80


def _strikes(starts: np.typing.NDArray[np.int_], length: int, rng: Generator) -> Samples:
    hits = np.zeros(length)
    hits[starts] = rng.uniform(0.4, 1, len(starts))
    fading = signal.lfilter([1], [1, -np.exp(-1 / rng.uniform(60, 900))], hits)
    body = signal.iirpeak(np.exp(rng.uniform(4.8, 8.4)), rng.uniform(0.8, 6), fs=RATE_HZ)
    return levelled(signal.lfilter(*body, fading * rng.standard_normal(length)).astype(np.float32))
