"""What each person's voice is like, from the roll call. No sound is kept, nor can any be made."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from birdcall.household.players import PersonId

MOST_VOICES = 2  # a person's own, and that of someone who helps them

Voiceprint: TypeAlias = tuple[float, ...]


@dataclass(frozen=True)
class RollCall:
    network: str = ""  # which one made the voiceprints; to any other they mean nothing
    voices: dict[PersonId, tuple[Voiceprint, ...]] = field(default_factory=dict)
    heard_at_s: float = 0  # when any of them last played

    def under(self, network: str) -> "RollCall":
        return self if network == self.network else RollCall(network)

    def knowing(self, voices: Mapping[PersonId, tuple[Voiceprint, ...]]) -> "RollCall":
        return replace(self, voices={**self.voices, **voices})

    def forgetting(self, *people: PersonId) -> "RollCall":
        return replace(self, voices={p: own for p, own in self.voices.items() if p not in people})
