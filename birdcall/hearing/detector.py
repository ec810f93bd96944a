"""All that is learnt about one set of calls: top blocks, with an output for each call."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Self

import numpy as np

from birdcall.hearing import Floats, voices
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.network import (
    STEP_S,
    TOP_DILATIONS,
    Blocks,
    digest,
    normalised,
    part_of,
    shipped_weights,
)
from birdcall.hearing.packed_takes import PackedTakes

# What a detector says of whichever call has just ended, before its output for each call.
LENGTH, CLEAR, TWO_VOICES, ENDED = range(4)  # the first in log seconds, the rest in log odds
NOTES = 4
LAG_STEPS = 2  # from the step in which a call ends to its output's peak
LAG_S = (LAG_STEPS + 0.5) * STEP_S


@dataclass(frozen=True, eq=False)
class Detector:
    calls: tuple[str, ...]
    top: Arrays
    heads: Floats  # (CHANNELS + 1, NOTES + calls); the last row is the bias
    takes: PackedTakes  # kept as sound, to learn from again under a new trunk
    voiceprints: Floats  # of each take
    thorough: bool
    by_heart: bool = False  # learnt from a few takes of each call, which makes it too sure

    def outputs(self, middle: Floats, pasts: dict[int, Floats] | None = None) -> Floats:
        """From the trunk's steps: the notes, then the log odds that each call has just ended."""
        return top_outputs(self.top, self.heads, middle, pasts)

    def player(self, call: str, voiceprint: Floats) -> str | None:
        """Whose takes it is most like: of this call above all, and of any that they all made."""
        fits: dict[str | None, dict[str, float]] = defaultdict(dict)
        for row, known in zip(self.takes.rows, self.voiceprints, strict=True):
            own = fits[row.player]
            own[row.call] = max(float(known @ voiceprint), own.get(row.call, -1))
        players = [player for player, own in fits.items() if player and call in own]
        if not players:
            return None
        shared = set.intersection(*(set(fits[player]) for player in players))
        return max(players, key=lambda p: fits[p][call] + fmean(fits[p][c] for c in shared))

    def to_arrays(self) -> Arrays:
        contents = {
            "networks": fingerprint(),
            "calls": self.calls,
            "thorough": self.thorough,
            "by_heart": self.by_heart,
            "takes": self.takes.rows,
        }
        return {
            "contents": np.array(json.dumps(contents)),
            **{f"top.{name}": each.astype(np.float16) for name, each in self.top.items()},
            "heads": self.heads,
            "voiceprints": self.voiceprints.astype(np.float16),
            "sounds": self.takes.sounds,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self | None:
        """None if it was learnt on other networks than those that ship."""
        contents = json.loads(str(arrays["contents"]))
        if contents.get("networks") != fingerprint():
            return None
        top, takes = part_of(arrays, "top"), stored_takes(arrays)
        calls, learnt = stored_calls(arrays), (contents["thorough"], contents["by_heart"])
        return cls(calls, top, arrays["heads"], takes, arrays["voiceprints"], *learnt)


def top_outputs(
    top: Arrays, heads: Floats, middle: Floats, pasts: dict[int, Floats] | None = None
) -> Floats:
    evened, _ = normalised(Blocks(top, TOP_DILATIONS).run(middle, pasts))
    outputs: Floats = evened @ heads[:-1] + heads[-1]
    return outputs


def stored_calls(arrays: Arrays) -> tuple[str, ...]:
    return tuple(json.loads(str(arrays["contents"]))["calls"])


def stored_takes(arrays: Arrays) -> PackedTakes:
    """Every release has kept them in this one way."""
    return PackedTakes(json.loads(str(arrays["contents"]))["takes"], arrays["sounds"])


@cache
def fingerprint() -> str:
    """Of every weight that a stored detector leans on."""
    return digest(part_of(shipped_weights(), "trunk"), voices.shipped_weights())
