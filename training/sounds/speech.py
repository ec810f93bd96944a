"""Synthetic takes of a phrase, and synthetic small talk that is no call at all."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from birdcall.hearing import Samples
from birdcall.hearing.trimming import trimmed
from training.cache import remembered, seeded
from training.sounds import engines
from training.sounds.performing import performed

ENGINES: dict[str, engines.Engine] = {
    "kokoro": engines.kokoro,
    "piper": engines.piper,
    "flite": engines.flite,
    "espeak": engines.espeak,
}

_ONSETS = (
    "b bl br ch cl cr d dr f fl g gr h j k l m n p pl qu r s sh sk sl sn sp st t th tr v w y z"
)
_VOWELS = "a e i o u a e i o ee oo ay ow oy aw ar er or igh oa"
_CODAS = "b ck d ff g ll m n ng nk p sh ss st t tch th x"
_LAUGHS = ("ha", "hah", "hee", "heh", "huh", "ho", "uh")


@remembered
def say(engine: str, text: str, *key: object) -> Samples:
    """Trimmed and levelled. Each key is another voice."""
    samples = ENGINES[engine](text, seeded(engine, text, *key))
    return trimmed(samples if len(samples) else np.zeros(1, np.float32))


def exclaimed(phrase: str, rng: Generator) -> str:
    """Punctuation is the only way to ask these voices for another tune."""
    pause = ", " if rng.random() < 0.2 else " "
    return phrase.replace(" ", pause) + str(rng.choice(["!", "!", ".", ".", "?"]))


def repeated(phrase: str, change: int) -> str | None:
    """ "caw caw caw" with one repeat more or fewer; None for a phrase that ends in no repeat."""
    found = re.search(r"(?<![\w'])(\w.*?)([ -]\1)+$", phrase, re.IGNORECASE)
    if not found:
        return None
    return phrase + found[2] if change > 0 else phrase.removesuffix(found[2])


def nonsense(rng: Generator) -> str:
    pick = partial(_one_of, rng=rng)
    syllables = [pick(_ONSETS) + pick(_VOWELS) for _ in range(rng.choice([1, 1, 2, 2, 3]))]
    word = "".join(syllables) + (pick(_CODAS) if rng.random() < 0.6 else "")
    return word if rng.random() < 0.85 else word.lstrip("bcdfghjklmnpqrstvwyz")


def small_talk(rng: Generator, words: Sequence[str] = ()) -> str:
    """A few of `words` and nonsense words, one of them at times said twice or three times."""
    said = [
        words[int(rng.integers(len(words)))] if words and rng.random() < 0.7 else nonsense(rng)
        for _ in range(rng.choice([1, 1, 2, 3, 4, 5]))
    ]
    if len(said) == 1 and rng.random() < 0.3:
        said *= rng.integers(2, 4)
    return exclaimed(" ".join(said), rng)


def laughter(rng: Generator) -> str:
    return " ".join([str(rng.choice(_LAUGHS))] * rng.integers(3, 8)) + "!"


def _one_of(choices: str, rng: Generator) -> str:
    return str(rng.choice(choices.split()))


@remembered
def chatter(seed: int) -> list[Samples]:
    """A few minutes of nonsense and laughter, some of it performed."""
    rng = seeded("chatter", seed)
    clips = []
    for engine in ("piper", "flite", "espeak", "flite", "espeak") * 120:
        text = laughter(rng) if rng.random() < 0.15 else small_talk(rng)
        clip = trimmed(ENGINES[engine](text, rng))
        clips.append(performed(clip, rng) if rng.random() < 0.5 else clip)
    return clips
