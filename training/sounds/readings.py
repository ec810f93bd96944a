"""One phrase, read by many synthetic voices."""

from collections.abc import Iterator

import numpy as np

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import trimmed
from training.cache import seeded
from training.sounds.performing import performed
from training.sounds.speech import exclaimed, repeated, say

# Kokoro sounds most like people, and costs four times as much as the rest together.
VOICES = {"kokoro": 14, "piper": 14, "flite": 14, "espeak": 20}
_PERFORMANCES = {"kokoro": 5, "piper": 3, "flite": 2, "espeak": 1}
_REPEAT_CHANGES = (0, 0, 0, 1, 0, 0, -1)
_HALTING_READINGS = 10


def readings(phrase: str, seed: int, engine: str) -> Iterator[tuple[Samples, int]]:
    """Each with how many repeats it has more than the phrase: -1, 0 or 1."""
    for number in range(VOICES[engine]):
        change = _REPEAT_CHANGES[number % len(_REPEAT_CHANGES)]
        changed = repeated(phrase, change) if change else None
        text = exclaimed(changed or phrase, seeded("wording", phrase, engine, number, seed))
        yield say(engine, text, number, seed), change if changed else 0


def takes_of(call: str, phrase: str, seed: int) -> list[Take]:
    """Each reading plain, then performed; and some read word by word, as a child would."""
    rng = seeded("performances", phrase, seed)
    plain, others = [], []
    for engine, performances in _PERFORMANCES.items():
        for samples, extra in readings(phrase, seed, engine):
            plain.append((samples, extra))
            others += [(trimmed(performed(samples, rng)), extra) for _ in range(performances)]
    words = phrase.split()
    for number in range(_HALTING_READINGS if len(words) > 1 else 0):
        pauses = (rng.uniform(0.03, 0.4, len(words)) * RATE_HZ).astype(int)
        engine = ("piper", "flite", "espeak", "flite", "espeak")[number % 5]
        said = [
            np.pad(say(engine, w, number, seed), (0, p)) for w, p in zip(words, pauses, strict=True)
        ]
        halting = trimmed(np.concatenate(said))
        others += [(halting, 0), (performed(halting, rng, keep_timing=True), 0)]
    return [Take(call, None, samples, extra) for samples, extra in (*plain, *others)]
