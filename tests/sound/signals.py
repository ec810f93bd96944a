"""Made-up sounds, at hearing's rate."""

import numpy as np

from birdcall.hearing import RATE_HZ


def hiss(length_s, level=0.1, seed=0):
    noise = np.random.default_rng(seed).standard_normal(round(length_s * RATE_HZ))
    return (level * noise).astype(np.float32)


def whistle(low_hz=900, high_hz=2200, length_s=0.9, swoops=3):
    along = np.linspace(0, 1, round(length_s * RATE_HZ))
    hz = low_hz + (high_hz - low_hz) * (along * swoops % 1)
    swell = np.abs(np.sin(np.pi * along * swoops)) ** 0.5
    return (0.3 * swell * np.sin(2 * np.pi * np.cumsum(hz) / RATE_HZ)).astype(np.float32)


def rattle(beats_hz=13, length_s=0.8, seed=0):
    """A woodpecker's drumming, as a child might make it: nothing like a shipped call."""
    time_s = np.arange(round(length_s * RATE_HZ)) / RATE_HZ
    knock = np.convolve(hiss(length_s, 0.1, seed), np.sin(np.arange(24) * 0.6) / 3, "same")
    return (2 * knock * np.exp(-5 * (time_s * beats_hz % 1))).astype(np.float32)
