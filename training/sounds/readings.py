"""One phrase, read by many synthetic voices."""

from collections.abc import Iterator, Mapping

from birdcall.hearing import Samples
from training.cache import seeded
from training.sounds.speech import exclaimed, repeated, say

# Kokoro sounds most like people, and costs ten times as much as the rest together.
VOICES = {"kokoro": 14, "piper": 14, "flite": 8, "espeak": 12}
_REPEAT_CHANGES = (0, 0, 0, 1, 0, 0, -1)


def readings(
    phrase: str, seed: int, voices: Mapping[str, int] = VOICES
) -> Iterator[tuple[Samples, int]]:
    """Each with how many repeats it has more than the phrase: -1, 0 or 1."""
    for engine, count in voices.items():
        for number in range(count):
            change = _REPEAT_CHANGES[number % len(_REPEAT_CHANGES)]
            changed = repeated(phrase, change) if change else None
            text = exclaimed(changed or phrase, seeded("wording", phrase, engine, number, seed))
            yield say(engine, text, number, seed), change if changed else 0
