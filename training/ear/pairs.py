"""Pairs of an example and someone else making the same sound, as the encoder hears them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.encoder import DELAY_STEPS, shipped_encoder
from birdcall.hearing.examples import Example
from birdcall.hearing.features import HOP
from birdcall.hearing.rooms import Rooms, through_microphone
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import trimmed
from training.sounds import noises
from training.sounds.performing import performed
from training.sounds.recordings import Recordings
from training.sounds.speech import say

_LONGEST = round(5.4 * RATE_HZ)
_SYNTHETIC_ONE_IN = 2
_TAKES_A_WORD = 10
_TUNES = 500


@dataclass(frozen=True)
class Pair:
    words: frozenset[str]
    example: Floats
    hearings: tuple[Floats, ...]  # in quiet, and in two rooms

    def may_contain(self, other: "Pair") -> bool:
        """If so, a match with the other's example is no mistake."""
        shared = self.words & other.words
        return self is other or len(shared) > 2 or any(len(word) > 3 for word in shared)


class Pairs:
    def __init__(self, recordings: Recordings, rng: Generator) -> None:
        self._rng = rng
        talk = [(each.label, trimmed(each.read())) for each in recordings.of("train", "talk")]
        voices = [sound for _, sound in talk[::4]]
        self._rooms = Rooms(voices, noises.recorded(recordings), rng, echoes=500)
        self.speech = [*self._sentences(talk), *self._words(recordings)]
        self.tunes = list(self._tunes())

    def _sentences(self, talk: Sequence[tuple[str, Samples]]) -> Iterator[Pair]:
        """Synthetic voices say some too, as every real speaker here has the same accent."""
        for number, (text, sound) in enumerate(tqdm(talk, "Hearing pairs")):
            if len(sound) < _LONGEST:
                words = frozenset(text.split())
                example = _example([say("flite", f"{text}.", "reading", n) for n in range(2)])
                yield Pair(words, example, self._hearings(sound))
                if number % _SYNTHETIC_ONE_IN == 0:
                    yield Pair(words, example, self._hearings(self._synthetic(text, number)))

    def _synthetic(self, text: str, number: int) -> Samples:
        sound = say(("piper", "flite", "espeak")[number % 3], f"{text}.", "heard", 0)
        return performed(sound, self._rng) if self._rng.random() < 0.5 else sound

    def _words(self, recordings: Recordings) -> Iterator[Pair]:
        takes = defaultdict(list)
        for each in recordings.of("train", "arabic"):
            takes[each.label].append(each)
        for word, all_takes in takes.items():
            for _ in range(_TAKES_A_WORD):
                chosen = self._rng.permutation(len(all_takes))[: self._rng.integers(2, 4)]
                heard, *taught = (trimmed(all_takes[index].read()) for index in chosen)
                yield Pair(frozenset([f"arabic {word}"]), _example(taught), self._hearings(heard))

    def _tunes(self) -> Iterator[Pair]:
        for _ in range(_TUNES):
            notes, hooted = noises.idle_notes(self._rng), self._rng.random() < 0.6
            taught, heard = (noises.whistled(notes, self._rng, hooted=hooted) for _ in range(2))
            yield Pair(frozenset(), _example([taught]), self._hearings(heard))

    def _hearings(self, sound: Samples) -> tuple[Floats, ...]:
        rng, dry = self._rng, np.pad(sound, RATE_HZ // 4)
        hearings = []
        for heard in (dry, self._rooms.hear(dry, rng), self._rooms.hear(dry, rng)):
            hop = round(HOP * np.exp(rng.uniform(-0.1, 0.4)))  # faster, as most here read slowly
            warp = round(rng.triangular(0.9, 1, 1.2), 2)
            mfccs = through_microphone(heard, rng, hop=hop, warp=warp)
            hearings.append(shipped_encoder().encode(mfccs)[DELAY_STEPS:])
        return tuple(hearings)


def _example(sounds: Sequence[Samples]) -> Floats:
    return Example.typical_of([Example.of(Take("", None, sound)) for sound in sounds]).vectors
