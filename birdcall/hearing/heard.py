"""The listener's verdict on one call."""

from dataclasses import dataclass, field

from birdcall.hearing.network import STEP_S
from birdcall.hearing.voices import Voice


@dataclass(frozen=True)
class Heard:
    """Times count from the first sample fed."""

    call: str
    start_s: float
    end_s: float
    confidence: float
    player: str | None = None
    voice: Voice | None = field(default=None, compare=False, repr=False)
    clear: bool = False  # no other voice was over it, so `voice` can be trusted
    two_voices: bool = False  # two people were making this call at once
    faint: bool = False  # enough to confirm a call that someone claims, and no more

    def share_within(self, other: "Heard") -> float:
        shared_s = min(self.end_s, other.end_s) - max(self.start_s, other.start_s)
        return max(0, shared_s) / max(STEP_S, self.end_s - self.start_s)


@dataclass(frozen=True)
class Verdict:
    heard: Heard
    odds: float  # in log odds
