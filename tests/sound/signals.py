"""Made-up sounds, at hearing's rate."""

import numpy as np

from birdcall.hearing import RATE_HZ


def hiss(length_s, level=0.1, seed=0):
    noise = np.random.default_rng(seed).standard_normal(round(length_s * RATE_HZ))
    return (level * noise).astype(np.float32)


def whistle(low_hz=900, high_hz=2200, length_s=0.9, swoops=3):
    """No bird's call, and no word."""
    along = np.linspace(0, 1, round(length_s * RATE_HZ))
    hz = low_hz + (high_hz - low_hz) * (along * swoops % 1)
    swell = np.abs(np.sin(np.pi * along * swoops)) ** 0.5
    return (0.3 * swell * np.sin(2 * np.pi * np.cumsum(hz) / RATE_HZ)).astype(np.float32)
