"""Samples -> MFCCs -> encoder -> classifier -> heard calls. Knows no game and no screen."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 16_000

Floats: TypeAlias = NDArray[np.float32]
Samples: TypeAlias = Floats  # mono, at RATE_HZ
