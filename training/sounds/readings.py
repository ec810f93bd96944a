"""One phrase, read by many synthetic voices."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import trimmed
from training.cache import seeded
from training.sounds.performing import childlike, performed
from training.sounds.speech import exclaimed, repeated, say

# Kokoro sounds most like people, and costs four times as much as the rest together.
VOICES = {"kokoro": 14, "piper": 14, "flite": 14, "espeak": 20}
_PERFORMANCES = {"kokoro": 5, "piper": 3, "flite": 2, "espeak": 1}
_CHILDREN = {"kokoro": 3, "piper": 2, "flite": 1, "espeak": 1}
_REPEAT_CHANGES = (0, 0, 0, 1, 0, 0, -1)
_HALTING_READINGS, _HALTING_CHILDREN = 10, 5
_SLOWEST, _SLOWEST_WORD = 2.2, 1.5  # real children read at about half these voices' pace


def readings(phrase: str, seed: int, engine: str) -> Iterator[tuple[Samples, int]]:
    """Each with how many repeats it has more than the phrase: -1, 0 or 1."""
    for number in range(VOICES[engine]):
        change = _REPEAT_CHANGES[number % len(_REPEAT_CHANGES)]
        changed = repeated(phrase, change) if change else None
        text = exclaimed(changed or phrase, seeded("wording", phrase, engine, number, seed))
        yield say(engine, text, number, seed), change if changed else 0


def takes_of(call: str, phrase: str, seed: int) -> list[Take]:
    """Each reading plain, then performed, then at a child's pace; and some read word by word."""
    rng = seeded("performances", phrase, seed)
    plain, others = [], []
    for engine, performances in _PERFORMANCES.items():
        for samples, extra in readings(phrase, seed, engine):
            plain.append((samples, extra))
            others += [(performed(samples, rng), extra) for _ in range(performances)]
            paces = rng.uniform(1, _SLOWEST, _CHILDREN[engine])
            others += [(childlike(samples, slower, rng), extra) for slower in paces]
    others += [(samples, 0) for samples in _word_by_word(phrase.split(), seed, rng)]
    takes = (*plain, *((trimmed(samples), extra) for samples, extra in others))
    return [Take(call, None, samples, extra) for samples, extra in takes]


def _word_by_word(words: Sequence[str], seed: int, rng: Generator) -> Iterator[Samples]:
    for number in range(_HALTING_READINGS if len(words) > 1 else 0):
        engine = ("piper", "flite", "espeak", "flite", "espeak")[number % 5]
        said = [say(engine, word, number, seed) for word in words]
        yield _with_pauses(said, rng)
        yield performed(_with_pauses(said, rng), rng, keep_timing=True)
        for slower in rng.uniform(1, _SLOWEST_WORD, _HALTING_CHILDREN):
            yield _with_pauses([childlike(word, slower, rng) for word in said], rng)


def _with_pauses(words: Sequence[Samples], rng: Generator) -> Samples:
    pauses = (rng.uniform(0.03, 0.4, len(words)) * RATE_HZ).astype(int)
    return np.concatenate([np.pad(w, (0, p)) for w, p in zip(words, pauses, strict=True)])
