"""Finds the sound in a recorded take. Live listening never cuts at silences."""

import numpy as np

from birdcall.hearing import Floats, Samples
from birdcall.hearing.features import HOP

_RANGE_DB = 32
_LONGEST_PAUSE_FRAMES = 35
_STRAY_SHARE = 0.05  # of the take's energy: a click or a breath, apart from the call


def frame_power(samples: Samples) -> Floats:
    """The variance of each 20 ms, which ignores a DC offset."""
    power: Floats = np.pad(samples, (0, -len(samples) % HOP), "edge").reshape(-1, HOP).var(axis=1)
    return power


def sounding_span(samples: Samples) -> slice:
    power = frame_power(samples) + 1e-14
    level_db = 10 * np.log10(power)
    peak_db, room_db = level_db.max(), np.percentile(level_db, 10)
    loud = np.flatnonzero(level_db >= np.clip(room_db + 8, peak_db - _RANGE_DB, peak_db - 14))
    bursts = np.split(loud, np.flatnonzero(np.diff(loud) > _LONGEST_PAUSE_FRAMES) + 1)
    energies = np.array([power[burst].sum() for burst in bursts])
    kept = np.flatnonzero(energies >= _STRAY_SHARE * energies.max())
    return slice(max(0, bursts[kept[0]][0] - 1) * HOP, (bursts[kept[-1]][-1] + 2) * HOP)


def sounding_level(samples: Samples) -> float:
    """The root mean square of the frames within 20 dB of the loudest."""
    power = frame_power(samples)
    return float(np.sqrt(power[power >= power.max() / 100].mean()))


def levelled(samples: Samples) -> Samples:
    """At a sounding level of one, so that mixing in decibels is plain arithmetic."""
    centred: Samples = samples - samples.mean()
    return centred / (sounding_level(centred) + 1e-9)


def trimmed(samples: Samples) -> Samples:
    return levelled(samples[sounding_span(samples)])
