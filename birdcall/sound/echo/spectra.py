"""The short-time spectra in which echo is cancelled."""

from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from birdcall.hearing import Samples
from birdcall.sound.microphone import HOP

Spectrum: TypeAlias = NDArray[np.complex64]
Power: TypeAlias = NDArray[np.float32]

FRAME = 3 * HOP  # with less overlap, neighbouring bins leak echo that no filter can follow
BINS = FRAME // 2 + 1
TINY = 1e-10

_WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)
_SYNTHESIS_WINDOW = _WINDOW * HOP / np.sum(_WINDOW**2)


def analyse(frames: Samples) -> Spectrum:
    """(..., FRAME) -> (..., BINS)"""
    return np.fft.rfft(frames * _WINDOW).astype(np.complex64, copy=False)


def synthesise(spectrum: Spectrum) -> Samples:
    """A frame to overlap and add."""
    return np.asarray(np.fft.irfft(spectrum) * _SYNTHESIS_WINDOW, np.float32)


def spectrogram(samples: Samples) -> Power:
    """Shaped (frames, BINS)."""
    return power(analyse(sliding_window_view(samples, FRAME)[::HOP]))


def power(spectrum: Spectrum) -> Power:
    return np.asarray(spectrum.real**2 + spectrum.imag**2)


def blur(values: Power, bins: int) -> Power:
    """Each bin's mean with its neighbours."""
    return np.convolve(values, np.full(bins, 1 / bins, np.float32), "same")
