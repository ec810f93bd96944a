"""Whether two calls came from one voice or two."""

from functools import cache
from typing import Literal

import numpy as np

from birdcall.assets import MODELS
from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays, load_arrays

PATH = MODELS / "voices.npz"
CONTEXT_FRAMES = 3

# Cosines between voiceprints, chosen on speakers kept out of training.
EVEN_ODDS = 0.6
_CLEARLY_DIFFERENT = 0.45
_CLEARLY_SAME = 0.92  # no two people came this close; any lower, and alike voices can never match


def voiceprint(mfccs: Floats) -> Floats:
    """A unit vector for the voice in these frames, whatever it says and however loudly."""
    weights = _weights()
    frames = np.pad(mfccs, ((0, CONTEXT_FRAMES - 1), (0, 0)), "edge")
    frames[:, 0] -= frames[:, 0].max()
    hidden = np.hstack([frames[shift : shift + len(mfccs)] for shift in range(CONTEXT_FRAMES)])
    hidden = np.maximum(hidden @ weights["in"] + weights["in_bias"], 0)
    for matrix, bias in zip(weights["layers"], weights["layer_biases"], strict=True):
        hidden = hidden + np.maximum(hidden @ matrix + bias, 0)
    heed = hidden @ weights["heed"]  # how much each frame tells of the nearest voice
    heed = np.exp(heed - heed.max())
    summary = heed @ hidden / heed.sum() @ weights["out"] + weights["out_bias"]
    unit: Floats = summary / np.linalg.norm(summary)
    return unit


def compare(one: Floats | None, other: Floats | None) -> Literal["same", "different", "unsure"]:
    if one is None or other is None:
        return "unsure"
    likeness = one @ other
    if likeness > _CLEARLY_SAME:
        return "same"
    return "different" if likeness < _CLEARLY_DIFFERENT else "unsure"


@cache
def _weights() -> Arrays:
    return load_arrays(PATH)
