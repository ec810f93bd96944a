"""Who calls in the trunk's scrums: the birds, any few words of any sentence, and random tunes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.cast import Cast
from birdcall.hearing.rooms import echo, one_of
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import levelled
from training.birds import bird_cast, bird_takes
from training.cache import remembered, seeded
from training.sounds import noises, tunes
from training.sounds.aligning import Phone, Sentence
from training.sounds.imitations import laugh
from training.sounds.performing import performed
from training.sounds.sentences import real_sentences, synthetic_sentences
from training.sounds.speech import chatter

_TUNES = 2500
_ROOMS, _POOL = 1500, 2000
_TUNE_SHARE, _NOISE_SHARE = 0.14, 0.12
_SHORTEST_S, _LONGEST_S = 0.28, 1.9
_FADE = np.linspace(0, 1, 120, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Spelt(Take):
    """Its `call` is its signs, joined by commas."""

    phones: Sequence[Phone] = ()


class Casts:
    """`words` is anything that can be spelt. Among the `birds`, such sounds are strangers."""

    def __init__(self, voices: Path, seed: int) -> None:
        self._sentences = [
            _with_performances(voices, name, seed) for name in ("talk", "native", "")
        ]
        tuneful, self._nonsense = _tunes_and_nonsense(seed)
        self._tunes = [Spelt(take.call, None, take.samples) for take in tuneful]
        rng = seeded("rooms", seed)
        echoes = [echo(rng) for _ in range(_ROOMS)]
        self.words = Cast(self._spelt, lambda take, rng: take, echoes, _POOL)
        self.birds = bird_cast(bird_takes(voices, seed), self._stranger, seed)

    def _spelt(self, rng: Generator) -> Take:
        if rng.random() < _TUNE_SHARE:
            return one_of(self._tunes, rng)
        sentences = self._sentences[rng.choice(3, p=(0.4, 0.42, 0.18))]
        while not (take := _some_words(one_of(sentences, rng), rng)):
            pass
        return take

    def _stranger(self, rng: Generator) -> Samples:
        if rng.random() < _NOISE_SHARE:
            return one_of((noises.rattle, noises.creak, noises.gusts), rng)(rng)
        return (one_of(self._nonsense, rng) if rng.random() < 2 / 3 else self._spelt(rng)).samples


def _some_words(sentence: Sentence, rng: Generator) -> Spelt | None:
    first = int(rng.integers(len(sentence.words)))
    phones = [p for word in sentence.words[first : first + rng.choice([1, 2, 2, 3])] for p in word]
    start, stop = phones[0].start, phones[-1].stop + len(_FADE)
    if not (2 <= len(phones) <= 14 and _SHORTEST_S < (stop - start) / RATE_HZ < _LONGEST_S):
        return None
    samples = sentence.samples[start:stop].astype(np.float32)
    samples[: len(_FADE)] *= _FADE
    samples[-len(_FADE) :] *= _FADE[::-1]
    placed = [Phone(each.name, each.start - start, each.stop - start) for each in phones]
    return Spelt(",".join(each.name for each in phones), None, levelled(samples), 0, placed)


def _with_performances(voices: Path, name: str, seed: int) -> list[Sentence]:
    plain = real_sentences(voices, name) if name else synthetic_sentences(voices, seed)
    chosen = plain[::4] if name else plain[::2]
    sounds = _performances([each.samples for each in chosen], seed)
    return plain + [replace(each, samples=s) for each, s in zip(chosen, sounds, strict=True)]


@remembered
def _performances(sounds: Sequence[Samples], seed: int) -> list[Samples]:
    rng = seeded("performed sentences", seed)
    return [
        performed(each.astype(np.float32), rng, keep_timing=True).astype(np.float16)
        for each in sounds
    ]


@remembered
def _tunes_and_nonsense(seed: int) -> tuple[list[Take], list[Take]]:
    rng = seeded("tunes", seed)
    spellings = [tunes.spelling(rng) for _ in range(_TUNES)]
    nonsense = [*chatter(seed), *(laugh(rng) for _ in range(200))]
    return (
        [Take(",".join(signs), None, tunes.played(signs, rng)) for signs in spellings],
        [Take("", None, each) for each in nonsense],
    )
