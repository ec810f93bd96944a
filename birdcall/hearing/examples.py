"""What a call sounds like to the encoder, in quiet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from birdcall.hearing import RATE_HZ, Floats
from birdcall.hearing.alignment import averaged
from birdcall.hearing.encoder import (
    DELAY_STEPS,
    FRAMES_PER_STEP,
    STEP,
    EncoderStream,
    shipped_encoder,
)
from birdcall.hearing.takes import Take
from birdcall.hearing.voices import voiceprint

_SPEAKING_LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Example:
    call: str
    player: str | None
    shortened: bool  # by a repeat, so only a pause after it shows that it is whole
    vectors: Floats
    voice: Floats

    @classmethod
    def of(cls, take: Take) -> Self:
        """The take must be trimmed and levelled."""
        lead, steps = RATE_HZ // STEP // 5, max(2, len(take.samples) // STEP)
        padded = np.pad(_SPEAKING_LEVEL * take.samples, (lead * STEP, (DELAY_STEPS + 3) * STEP))
        mfccs, vectors = EncoderStream(shipped_encoder()).feed(padded)
        voice = voiceprint(mfccs[lead * FRAMES_PER_STEP :][: steps * FRAMES_PER_STEP])
        own = vectors[lead + DELAY_STEPS :][:steps]
        return cls(take.call, take.player, take.extra_repeats < 0, own, voice)

    @classmethod
    def typical_of(cls, examples: Sequence[Self]) -> Self:
        """Nobody's in particular."""
        first, vectors = examples[0], averaged([each.vectors for each in examples])
        return cls(first.call, None, first.shortened, vectors, np.zeros_like(first.voice))
