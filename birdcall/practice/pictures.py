"""Sounds as pictures: a spectrogram, with a line that follows the pitch."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from birdcall.hearing import RATE_HZ
from birdcall.practice.clips import Clip
from birdcall.practice.contour import model_contour
from birdcall.practice.sketch import melody_hz, sketch

_COLUMNS, _ROWS = 480, 160
_TUNE_SPAN_SEMITONES = 26
_SONG_RANGE_HZ = (60, 10_000)
_OCTAVES_HZ = (500, 1000, 2000, 4000, 8000)
_FFT = 2048
_STEADY_COLUMNS = 9


@dataclass(frozen=True, eq=False)
class Picture:
    """Time runs across, and higher sounds lie higher. Heights are from 0 to 1."""

    levels: NDArray[np.float64]  # (columns, rows from the bottom), 0 to 1
    line: NDArray[np.float64]  # the pitch's height at even steps of time; NaN where there is none
    duration_s: float
    rungs: tuple[float, ...] = ()  # the heights of the octaves, where the scale is fixed


@cache
def call_picture(bird: str) -> Picture:
    """A voice's pitch is far below its vowels, so the line has a scale of its own."""
    model = model_contour(bird)
    levels_db = _spectrogram(Clip(model.samples, RATE_HZ), _rows_hz(90, 7000), window_s=0.028)
    return Picture(_shaded(levels_db, range_db=48), tune_heights(model.tune), model.duration_s)


@cache
def sketch_picture(bird: str) -> Picture:
    return replace(song_picture(sketch(bird)), line=_song_heights(melody_hz(bird)[::4]))


def song_picture(clip: Clip) -> Picture:
    """The line follows the strongest tone. Every song is drawn to the same scale of pitch."""
    levels_db = _spectrogram(clip, _rows_hz(*_SONG_RANGE_HZ), window_s=0.012)
    # Take away each row's steady level: wind, a river or hiss.
    hum_db = np.percentile(levels_db, 25, axis=0) + 9
    levels = _shaded(np.where(levels_db > hum_db, levels_db, levels_db - 20), range_db=40)
    strongest = (levels.argmax(axis=1) + 0.5) / _ROWS  # it flits between overtones
    around = sliding_window_view(np.pad(strongest, _STEADY_COLUMNS // 2, "edge"), _STEADY_COLUMNS)
    ridge = np.median(around, axis=1)
    tonal = (levels.max(axis=1) > 0.65) & (np.abs(np.gradient(ridge)) < 0.07)
    rungs = tuple(_song_heights(np.array(_OCTAVES_HZ)))
    return Picture(levels, np.where(tonal, ridge, np.nan), clip.duration_s, rungs)


def tune_heights(tune: NDArray[np.float64]) -> NDArray[np.float64]:
    return (0.5 + tune / _TUNE_SPAN_SEMITONES).clip(0.04, 0.96)


def _song_heights(hz: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.interp(hz, _rows_hz(*_SONG_RANGE_HZ), np.linspace(0, 1, _ROWS))


def _rows_hz(low_hz: float, high_hz: float) -> NDArray[np.float64]:
    """Spaced much as the ear hears them."""
    return np.geomspace(low_hz + 700, high_hz + 700, _ROWS) - 700


def _spectrogram(clip: Clip, rows_hz: NDArray[np.float64], window_s: float) -> NDArray[np.float64]:
    """Decibels, shape (_COLUMNS, rows)."""
    window = round(window_s * clip.rate_hz)
    starts = np.linspace(0, len(clip.samples) - 1, _COLUMNS).astype(int)
    frames = sliding_window_view(np.pad(clip.samples, window // 2 + 1), window)[starts]
    bins = np.round(rows_hz * _FFT / clip.rate_hz).astype(int)
    power = np.abs(np.fft.rfft(frames * np.hanning(window), _FFT)[:, bins]) ** 2
    return np.asarray(10 * np.log10(power * rows_hz + 1e-9))  # tilted, as high sounds are faint


def _shaded(levels_db: NDArray[np.float64], *, range_db: float) -> NDArray[np.float64]:
    return np.asarray((1 + (levels_db - levels_db.max()) / range_db).clip(0, 1))
