"""Everything that the encoder hears in the foreground, clean and trimmed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from birdcall.birds import ANGRY, BIRDS
from birdcall.hearing import Samples
from birdcall.hearing.features import HOP
from birdcall.hearing.trimming import trimmed
from training.cache import cached, seeded
from training.sounds import noises
from training.sounds.recordings import Recordings
from training.sounds.speech import ENGINES, exclaimed, laughter, small_talk

# Kokoro is left out, so that a deck's best voices are strangers to the encoder, as players are.
_SYNTHETIC_CLIPS = {"piper": 2400, "flite": 1600, "espeak": 900}
_SHARE_OF_CALLS = 0.2
_CRIES = ("dog-bark", "baby-cry", "person-sneeze")


class Kind(StrEnum):
    TALK = "talk"
    WORD = "word"
    SYNTHETIC = "synthetic"
    NOT_SPEECH = "not speech"


@dataclass(frozen=True)
class Clip:
    kind: Kind
    speaker: str
    samples: Samples  # a whole number of frames
    phones: tuple[str, ...] = ()


def corpus(recordings: Recordings, seed: int) -> list[Clip]:
    real = cached(lambda: list(_real(recordings)), "corpus", "real")
    words = sorted({word for each in recordings.of("train", "talk") for word in each.label.split()})
    synthetic = cached(lambda: list(_synthetic(words, seed)), "corpus", "synthetic", seed)
    return [*real, *synthetic, *_not_speech(recordings, seeded("not speech", seed))]


def _clip(kind: Kind, speaker: str, samples: Samples, phones: tuple[str, ...] = ()) -> Clip:
    sound = trimmed(samples)
    return Clip(kind, speaker, np.pad(sound, (0, -len(sound) % HOP)), phones)


def _real(recordings: Recordings) -> Iterator[Clip]:
    for each in tqdm(recordings.of("train", "talk", "arabic"), "Reading recordings"):
        kind = Kind.TALK if each.set == "talk" else Kind.WORD
        yield _clip(kind, f"{each.set} {each.speaker}", each.read(), each.phones)


def _synthetic(words: list[str], seed: int) -> Iterator[Clip]:
    calls = [bird.call for bird in (*BIRDS.values(), ANGRY)]
    syllables = sorted({part for call in calls for part in re.split("[ -]", call)})
    for engine, count in _SYNTHETIC_CLIPS.items():
        rng = seeded("corpus", engine, seed)
        for _ in tqdm(range(count), f"Synthesising with {engine}"):
            chance = rng.random()
            if chance < _SHARE_OF_CALLS:
                text = exclaimed(str(rng.choice(calls)), rng)
            elif chance < 0.97:
                text = small_talk(rng, syllables if chance < 0.26 else words)
            else:
                text = laughter(rng)
            yield _clip(Kind.SYNTHETIC, engine, ENGINES[engine](text, rng))


def _not_speech(recordings: Recordings, rng: Generator) -> Iterator[Clip]:
    for each in recordings.of("train", "noise"):
        if each.label in _CRIES:
            yield _clip(Kind.NOT_SPEECH, "noise", each.read())
    makers: dict[Callable[[Generator], Samples], int] = {
        noises.idle_whistle: 300,
        noises.clatter: 40,
        noises.alarm: 15,
    }
    for make, count in makers.items():
        for _ in range(count):
            yield _clip(Kind.NOT_SPEECH, "noise", make(rng))
