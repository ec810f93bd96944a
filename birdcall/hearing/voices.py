"""Whose voice made a call: a learnt voiceprint, and the shape of the call's spectrum."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from birdcall.assets import MODELS
from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.arrays import Arrays, load_arrays
from birdcall.hearing.features import WINDOW, mel_power, to_mfccs
from birdcall.hearing.network import digest

PATH = MODELS / "voices.npz"
CONTEXT_FRAMES = 3

# In log odds. docs/hearing.md says how they were chosen.
SAME_ABOVE = -1.1  # the likeness of two calls, made in the clear, that one voice made
SURELY_SAME_ABOVE = 1.0  # any two are more alike under other voices
_PRIOR, _WEIGHTS = 3.5, np.array([3.1, 4.0, -2.1, -3.3])

_TONE_BANDS, _LEAST_GAP_DB = 9, 0.3
_RIPPLE_WINDOW, _RIPPLE_BINS = 2048, 41
_RIPPLE_BAND = slice(*(hertz * _RIPPLE_WINDOW // RATE_HZ for hertz in (150, 7000)))


@dataclass(frozen=True, eq=False)
class Voice:
    """Only the timbre carries from one call to another. The rest is how they make this one."""

    timbre: Floats  # a unit vector
    ripple: Floats  # likewise; it holds the pitch, and the room's echo from where they sit
    bands_db: Floats

    @classmethod
    def of(cls, samples: Samples) -> Self:
        amplitudes = np.sqrt(mel_power(np.pad(samples, WINDOW // 2))).mean(axis=0)
        return cls(voiceprint(samples), _ripple(samples), 20 * np.log10(amplitudes + 1e-7))

    def likeness(self, other: "Voice") -> float:
        """The log odds that one person made both, if both are the same call."""
        gap_db = self.bands_db - other.bands_db
        padded = np.pad(gap_db, _TONE_BANDS // 2, "edge")
        tone_db = sliding_window_view(padded, _TONE_BANDS).mean(axis=1)
        gaps = np.log(np.std([tone_db, gap_db - tone_db], axis=1) + _LEAST_GAP_DB)
        signs = [self.timbre @ other.timbre, self.ripple @ other.ripple, *gaps]
        return float(_PRIOR + _WEIGHTS @ signs)


def voiceprint(samples: Samples) -> Floats:
    """For the voice in these samples, whatever it says and however loudly."""
    weights = shipped_weights()
    mfccs = to_mfccs(mel_power(np.pad(samples, (0, max(0, WINDOW - len(samples))))))
    frames = np.pad(mfccs, ((0, CONTEXT_FRAMES - 1), (0, 0)), "edge")
    frames[:, 0] -= frames[:, 0].max()
    hidden = np.hstack([frames[shift : shift + len(mfccs)] for shift in range(CONTEXT_FRAMES)])
    hidden = np.maximum(hidden @ weights["in"] + weights["in_bias"], 0)
    for matrix, bias in zip(weights["layers"], weights["layer_biases"], strict=True):
        hidden = hidden + np.maximum(hidden @ matrix + bias, 0)
    heed = hidden @ weights["heed"]  # how much each frame tells of the nearest voice
    heed = np.exp(heed - heed.max())
    return _unit(heed @ hidden / heed.sum() @ weights["out"] + weights["out_bias"])


@cache
def shipped_weights() -> Arrays:
    return load_arrays(PATH)


@cache
def network_digest() -> str:
    return digest(shipped_weights())


def _ripple(samples: Samples) -> Floats:
    frames = sliding_window_view(np.pad(samples, _RIPPLE_WINDOW // 2), _RIPPLE_WINDOW)
    spectra = np.fft.rfft(frames[:: _RIPPLE_WINDOW // 4] * np.hanning(_RIPPLE_WINDOW))
    logs = np.log((np.abs(spectra) ** 2).mean(axis=0) + 1e-14)
    return _unit(
        (logs - np.convolve(logs, np.ones(_RIPPLE_BINS) / _RIPPLE_BINS, "same"))[_RIPPLE_BAND]
    )


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9), np.float32)
