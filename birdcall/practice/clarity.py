"""How plainly a take has the words of each bird's call.

The classifier's outputs are measured against what it gives its own examples, so that a listener
that is trained to be bolder or shyer gives the same scores.
"""

from functools import lru_cache

import numpy as np

from birdcall.birds import BIRDS
from birdcall.hearing import Floats, Samples
from birdcall.hearing.deck import Deck
from birdcall.hearing.recogniser import Example
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import levelled

# A standing is 1 for a typical example of the call, and 0 for a typical example of another.
_CLARITY_BY_STANDING = ((0.2, 0.55), (0, 1))
_CLARITY_BY_LEAD = ((-0.15, 0, 0.18), (0, 0.4, 1))  # over the next bird's standing


def clarities(deck: Deck, samples: Samples) -> dict[str, float]:
    """From 0 to 1. Only the bird that the take is most like can have more than 0.4."""
    floor, top = _yardstick(deck)
    take = Example.of(
        Take("", None, levelled(samples))
    )  # untrimmed, so that it hears the room first
    standings = (_logits(deck, take) - floor) / (top - floor)
    second, first = np.sort(standings)[-2:]
    leads = standings - np.where(standings == first, second, first)
    clear = np.interp(standings, *_CLARITY_BY_STANDING) * np.interp(leads, *_CLARITY_BY_LEAD)
    return dict(zip(BIRDS, clear.tolist(), strict=True))


@lru_cache(maxsize=1)
def _yardstick(deck: Deck) -> tuple[float, float]:
    """The log odds that are typical of a wrong call, and of the right one."""
    logits = np.array([_logits(deck, deck.examples(bird)[0]) for bird in BIRDS])
    return float(np.median(logits)), float(np.median(logits.diagonal()))


def _logits(deck: Deck, example: Example) -> Floats:
    peaks = deck.peak_logits([example])
    return np.array([peaks[bird] for bird in BIRDS], np.float32)
