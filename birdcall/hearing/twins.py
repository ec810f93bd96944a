"""Finds calls that are the same sound. A tuned deck would tell them apart only by the voice."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from birdcall.hearing import Floats, Samples
from birdcall.hearing.deck import Deck, heard_in_quiet
from birdcall.hearing.detector import ENDED
from birdcall.hearing.learning import shipped_calls
from birdcall.hearing.network import TOP_DILATIONS, Blocks, normalised, part_of, shipped_weights

_TAKES_COMPARED = 6
_TOO_ALIKE = 0.72


def too_alike(deck: Deck) -> Iterator[tuple[str, str]]:
    by_call = defaultdict(list)
    for take in deck.takes(_TAKES_COMPARED):
        by_call[take.call].append(_gist(take.samples))
    if not by_call:
        return
    gists = np.array([np.mean(own, axis=0) for own in by_call.values()])
    birds = [_gist(sound) for _, sound in shipped_calls()[::9]]
    gists -= np.vstack([gists, birds]).mean(axis=0)  # what every call has in common
    gists /= np.linalg.norm(gists, axis=1, keepdims=True)
    calls = list(by_call)
    for one, other in np.argwhere(np.triu(gists @ gists.T > _TOO_ALIKE, 1)):
        yield calls[one], calls[other]


def _gist(sound: Samples) -> Floats:
    """What the untuned top, which knows words and tunes in any voice, makes of its ending."""
    weights = shipped_weights()
    steps, _ = normalised(Blocks(part_of(weights, "top"), TOP_DILATIONS).run(heard_in_quiet(sound)))
    ended = np.exp(steps @ weights["note_heads"][:-1, ENDED])
    gist: Floats = ended @ steps / ended.sum()
    return gist
