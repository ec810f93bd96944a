"""All that is learnt about one set of calls, and its form on disk."""

import json
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import RATE_HZ, Floats
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.classifier import Classifier
from birdcall.hearing.encoder import (
    DELAY_STEPS,
    FRAMES_PER_STEP,
    STEP,
    EncoderStream,
    shipped_encoder,
)
from birdcall.hearing.takes import Take
from birdcall.hearing.voices import voiceprint

_LAYERS = ("hidden", "hidden_bias", "out", "out_bias")
_SPEAKING_LEVEL = 0.05
_FULL_SCALE = 32767


@dataclass(frozen=True, eq=False)
class Example:
    """A take as the encoder hears it in quiet."""

    call: str
    player: str | None
    vectors: Floats
    voice: Floats

    @classmethod
    def of(cls, take: Take) -> Self:
        """The take must be trimmed and levelled."""
        lead, steps = RATE_HZ // STEP // 5, max(2, len(take.samples) // STEP)
        padded = np.pad(_SPEAKING_LEVEL * take.samples, (lead * STEP, (DELAY_STEPS + 3) * STEP))
        mfccs, vectors = EncoderStream(shipped_encoder()).feed(padded)
        voice = voiceprint(mfccs[lead * FRAMES_PER_STEP :][: steps * FRAMES_PER_STEP])
        return cls(take.call, take.player, vectors[lead + DELAY_STEPS :][:steps], voice)


@dataclass(frozen=True, eq=False)
class Recogniser:
    classifier: Classifier
    examples: tuple[Example, ...]
    takes: tuple[Take, ...]  # kept as sound, to learn from again under a new encoder

    def to_arrays(self) -> Arrays:
        contents = {
            "encoder": shipped_encoder().fingerprint,
            "calls": self.classifier.calls,
            "examples": [(each.call, each.player, len(each.vectors)) for each in self.examples],
            "takes": [(t.call, t.player, t.extra_repeats, len(t.samples)) for t in self.takes],
        }
        sounds = [_FULL_SCALE * take.samples / np.abs(take.samples).max() for take in self.takes]
        return {
            "contents": np.array(json.dumps(contents)),
            **{name: getattr(self.classifier, name).astype(np.float16) for name in _LAYERS},
            "vectors": np.concatenate([each.vectors for each in self.examples], dtype=np.float16),
            "voices": np.stack([each.voice for each in self.examples], dtype=np.float16),
            "sounds": np.concatenate([[], *sounds]).astype(np.int16),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        contents = _contents(arrays)
        classifier = Classifier(tuple(contents["calls"]), *(arrays[name] for name in _LAYERS))
        vectors = _pieces(arrays["vectors"], contents["examples"])
        examples = tuple(
            Example(call, player, own, voice)
            for (call, player, _), own, voice in zip(
                contents["examples"], vectors, arrays["voices"], strict=True
            )
        )
        return cls(classifier, examples, stored_takes(arrays))


def suits_this_encoder(arrays: Arrays) -> bool:
    return bool(_contents(arrays)["encoder"] == shipped_encoder().fingerprint)


def stored_takes(arrays: Arrays) -> tuple[Take, ...]:
    rows = _contents(arrays)["takes"]
    return tuple(
        Take(call, player, sound.astype(np.float32) / _FULL_SCALE, extra_repeats)
        for (call, player, extra_repeats, _), sound in zip(
            rows, _pieces(arrays["sounds"], rows), strict=True
        )
    )


def _contents(arrays: Arrays) -> Any:
    return json.loads(str(arrays["contents"]))


def _pieces(joined: NDArray[Any], rows: list[list[Any]]) -> list[NDArray[Any]]:
    """Cut by the length that ends each row."""
    return np.split(joined, np.cumsum([row[-1] for row in rows], dtype=int))[:-1]
