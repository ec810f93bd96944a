"""Tells a seat's own call from its neighbour's, when the two microphones have slipped out of step.

The mask compares microphones frame by frame, so until a new lag has been found, a neighbour's
voice stands out as if it were the seat's own.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from birdcall.hearing import Floats

_MOST_SLIP = 26  # frames, either way
_RINGING = (1, 0.5, 0.25)  # of a voice's power, in its own frame and the next
_LOUDER = 2  # in power
_COVERED_SHARE = 0.55


def is_copy(own: Floats, others: Floats, span: slice) -> bool:
    """Whether another microphone had nearly all of it, and louder, a moment earlier or later.

    `own` is mel power of shape (frames, bands) up to now, and `others` (frames, channels, bands).
    """
    call = np.sqrt(own[span])
    ringing = np.max([share * np.roll(others, n, axis=0) for n, share in enumerate(_RINGING)], 0)
    padded = np.pad(ringing, ((_MOST_SLIP, _MOST_SLIP), (0, 0), (0, 0)), constant_values=np.nan)
    slipped = sliding_window_view(padded[span.start : span.stop + 2 * _MOST_SLIP], len(call), 0)
    covered = np.einsum("scbt,tb->sc", slipped > _LOUDER * own[span].T, call)
    arrived = np.isfinite(slipped[:, :, 0]) @ call.sum(axis=1)
    return bool((covered > _COVERED_SHARE * np.maximum(arrived, call.sum() / 2)).any())
