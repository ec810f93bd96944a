"""Hours of talk, music and noise, as the encoder heard them, for learning what is not a call.

Only coarse vectors ship: nothing in them can be played back.
"""

import numpy as np

from birdcall.assets import MODELS
from birdcall.hearing import Floats
from birdcall.hearing.arrays import load_arrays, save_arrays

PATH = MODELS / "background.npz"

_GRAIN = 0.5
_STEPS_A_ROW = 2  # the classifier's narrowest bin


def shipped_background() -> Floats:
    rows = load_arrays(PATH)["columns"].T.astype(np.float32, order="C") * np.float32(_GRAIN)
    return np.repeat(rows, _STEPS_A_ROW, axis=0)


def save_background(vectors: Floats) -> None:
    whole = len(vectors) - len(vectors) % _STEPS_A_ROW
    rows = vectors[:whole].reshape(-1, _STEPS_A_ROW, vectors.shape[1]).mean(axis=1)
    save_arrays(PATH, {"columns": np.round(rows.T / _GRAIN).astype(np.int8, order="C")})
