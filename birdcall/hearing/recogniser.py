"""All that is learnt about one set of calls, and its form on disk."""

import json
from dataclasses import dataclass, fields
from functools import cache, cached_property
from hashlib import blake2b
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.classifier import PAST_STEPS, Classifier, Evidence
from birdcall.hearing.encoder import LOUDNESS, shipped_encoder
from birdcall.hearing.examples import Example
from birdcall.hearing.likeness import trained_ear
from birdcall.hearing.matching import Matcher
from birdcall.hearing.takes import Take

_FULL_SCALE = 32767


@dataclass(frozen=True, eq=False)
class Recogniser:
    examples: tuple[Example, ...]
    common_and_rare: Floats  # how well each example matches the background, by each ear
    classifier: Classifier
    takes: tuple[Take, ...]  # kept as sound, to learn from again under a new encoder

    @cached_property
    def calls(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.call for each in self.examples))

    @cached_property
    def unfed_matcher(self) -> Matcher:
        return Matcher([each.vectors for each in self.examples])

    def to_arrays(self) -> Arrays:
        contents = {
            "encoder": fingerprint(),
            "examples": [(e.call, e.player, e.shortened, len(e.vectors)) for e in self.examples],
            "takes": [(t.call, t.player, t.extra_repeats, len(t.samples)) for t in self.takes],
        }
        sounds = [_FULL_SCALE * take.samples / np.abs(take.samples).max() for take in self.takes]
        return {
            "contents": np.array(json.dumps(contents)),
            "common_and_rare": self.common_and_rare,
            **vars(self.classifier),
            "vectors": np.concatenate([each.vectors for each in self.examples], dtype=np.float16),
            "voices": np.stack([each.voice for each in self.examples], dtype=np.float16),
            "sounds": np.concatenate([[], *sounds]).astype(np.int16),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        rows = _contents(arrays)["examples"]
        examples = tuple(
            Example(call, player, shortened, vectors, voice)
            for (call, player, shortened, _), vectors, voice in zip(
                rows, _pieces(arrays["vectors"], rows), arrays["voices"], strict=True
            )
        )
        classifier = Classifier(*(arrays[field.name] for field in fields(Classifier)))
        return cls(examples, arrays["common_and_rare"], classifier, stored_takes(arrays))


class RecogniserStream:
    def __init__(self, recogniser: Recogniser) -> None:
        self._matcher = recogniser.unfed_matcher.twin()
        self._evidence = Evidence(recogniser.examples, recogniser.common_and_rare)
        self._classifier = recogniser.classifier
        self._matches = np.stack([recogniser.common_and_rare[0]] * PAST_STEPS)
        self._loudness = np.zeros(PAST_STEPS, np.float32)

    def feed(self, vectors: Floats) -> Floats:
        """Log odds, of shape (steps, calls)."""
        self._matches = np.concatenate([self._matches[-PAST_STEPS:], self._matcher.feed(vectors)])
        self._loudness = np.concatenate([self._loudness[-PAST_STEPS:], vectors[:, LOUDNESS]])
        return self._classifier.logits(*self._evidence.of(self._matches, self._loudness))


@cache
def fingerprint() -> str:
    """Of the networks that a recogniser leans on."""
    weights = shipped_encoder().weights["out"], trained_ear().weights["heard_down"]
    return blake2b(b"".join(each.tobytes() for each in weights), digest_size=8).hexdigest()


def suits_this_encoder(arrays: Arrays) -> bool:
    return bool(_contents(arrays)["encoder"] == fingerprint())


def stored_takes(arrays: Arrays) -> tuple[Take, ...]:
    rows = _contents(arrays)["takes"]
    return tuple(
        Take(call, player, (sound / _FULL_SCALE).astype(np.float32), extra_repeats)
        for (call, player, extra_repeats, _), sound in zip(
            rows, _pieces(arrays["sounds"], rows), strict=True
        )
    )


def _contents(arrays: Arrays) -> Any:
    return json.loads(str(arrays["contents"]))


def _pieces(joined: NDArray[Any], rows: list[list[Any]]) -> list[NDArray[Any]]:
    """Cut by the length that ends each row."""
    return np.split(joined, np.cumsum([row[-1] for row in rows], dtype=int))[:-1]
