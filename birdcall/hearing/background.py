"""Talk, music and noise, as the encoder heard them, for learning what is not a call.

Only coarse vectors ship: nothing in them can be played back.
"""

import numpy as np

from birdcall.assets import MODELS
from birdcall.hearing import Floats
from birdcall.hearing.arrays import load_arrays, save_arrays

PATH = MODELS / "background.npz"

_GRAIN = 0.3


def shipped_background() -> Floats:
    """Its scenes are shuffled, so any stretch of it is a fair sample."""
    return load_arrays(PATH)["columns"].T.astype(np.float32, order="C") * np.float32(_GRAIN)


def save_background(vectors: Floats) -> None:
    save_arrays(PATH, {"columns": np.round(vectors.T / _GRAIN).astype(np.int8, order="C")})
