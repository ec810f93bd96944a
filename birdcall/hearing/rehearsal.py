"""Plays takes to the encoder in many made-up rooms, and notes where each call ended."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.encoder import DELAY_STEPS, FRAMES_PER_STEP, SIZE, shipped_encoder
from birdcall.hearing.features import HOP
from birdcall.hearing.rooms import Rooms, amplitude, through_microphone
from birdcall.hearing.takes import Take

_TAKES_A_SCENE = 4
_OVERLAP_SHARE = 0.16
_CHATTER_SHARE = 0.2
_BLANK = np.zeros((10, SIZE), np.float32)


@dataclass(frozen=True)
class Mark:
    """A call on the tape, in the encoder's steps."""

    call: str
    first_step: int
    last_step: int


@dataclass(frozen=True)
class Tape:
    vectors: Floats
    marks: list[Mark]


class Rehearsal:
    """Takes and `chatter`, which is sound that is no call, must be trimmed and levelled."""

    def __init__(
        self, takes: Sequence[Take], chatter: Sequence[Samples], rooms: Rooms, rng: Generator
    ) -> None:
        self._takes, self._chatter, self._rooms, self._rng = takes, chatter, rooms, rng

    def tape(self, marks_wanted: int, on_marks: Callable[[int], object] = lambda _: None) -> Tape:
        vectors: list[Floats] = []
        marks: list[Mark] = []
        turns, steps = self._turns(), 0
        unheard = {take.call for take in self._takes}
        while len(marks) < marks_wanted or unheard:
            scene = self._scene([next(turns) for _ in range(_TAKES_A_SCENE)])
            marks += [
                replace(mark, first_step=mark.first_step + steps, last_step=mark.last_step + steps)
                for mark in scene.marks
            ]
            vectors += [scene.vectors, _BLANK]
            steps += len(scene.vectors) + len(_BLANK)
            unheard -= {mark.call for mark in scene.marks}
            on_marks(len(scene.marks))
        return Tape(np.concatenate(vectors), marks)

    def _turns(self) -> Iterator[Take | Samples]:
        rng = self._rng
        while True:
            for index in rng.permutation(len(self._takes)):
                take = self._takes[index]
                yield take
                if self._chatter and rng.random() < _CHATTER_SHARE:
                    yield self._chatter[int(rng.integers(len(self._chatter)))]

    def _scene(self, turns: Sequence[Take | Samples]) -> Tape:
        rng = self._rng
        sounds = [turn.samples if isinstance(turn, Take) else turn for turn in turns]
        starts = [round(rng.uniform(0, 1) * RATE_HZ)]
        for turn, sound in zip(turns[:-1], sounds, strict=False):
            starts.append(starts[-1] + self._until_next(turn, len(sound)))
        stops = [start + len(sound) for start, sound in zip(starts, sounds, strict=True)]
        dry = np.zeros(max(stops) + round(0.6 * RATE_HZ), np.float32)
        for start, sound in zip(starts, sounds, strict=True):
            dry[start : start + len(sound)] += amplitude(rng.normal(0, 1.5)) * sound

        hop = round(HOP * np.exp(rng.uniform(-0.28, 0.2)))
        warp = round(rng.triangular(0.85, 1, 1.3), 2)
        heard = through_microphone(self._rooms.hear(dry, rng), rng, hop=hop, warp=warp)
        step, late = hop * FRAMES_PER_STEP, DELAY_STEPS - 1
        marks = [
            Mark(turn.call, start // step + late, stop // step + late)
            for turn, start, stop in zip(turns, starts, stops, strict=True)
            if isinstance(turn, Take)
        ]
        return Tape(shipped_encoder().encode(heard), marks)

    def _until_next(self, turn: Take | Samples, length: int) -> int:
        if isinstance(turn, Take) and turn.extra_repeats < 0:
            return length + RATE_HZ // 2  # only the pause after it shows that it is over
        if self._rng.random() < _OVERLAP_SHARE:
            return round(length * self._rng.uniform(0.4, 0.9))
        return length + round(self._rng.exponential(0.35) * RATE_HZ)
