"""Answers, lessons and recordings for the practice tests."""

from datetime import UTC, datetime, timedelta

import numpy as np
import soundfile

from birdcall.practice.answers import Answer, Exercise

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)


def answer(bird="mallard", chosen=None, *, stage=0, exercise=Exercise.HEAR, day=0):
    chosen = chosen or bird
    return Answer(NOON + timedelta(days=day), exercise, stage, bird, chosen == bird, chosen)


def tone(hz, seconds=1.0, rate_hz=32_000):
    time_s = np.arange(round(seconds * rate_hz)) / rate_hz
    return (0.5 * np.sin(2 * np.pi * hz * time_s)).astype(np.float32)


def strongest_hz(clip):
    return np.abs(np.fft.rfft(clip.samples)).argmax() / clip.duration_s


def record(path, samples=None, rate_hz=32_000, *, hz=3000, subtype=None, **tags):
    samples = tone(hz, rate_hz=rate_hz) if samples is None else samples
    path.parent.mkdir(parents=True, exist_ok=True)
    channels = samples.shape[1] if samples.ndim > 1 else 1
    kind = {".opus": ("OGG", "OPUS")}.get(path.suffix, (None, subtype))
    with soundfile.SoundFile(path, "w", rate_hz, channels, kind[1], format=kind[0]) as file:
        for name, value in tags.items():
            setattr(file, name, value)
        file.write(samples)
    return path
