"""Endless made-up scrums: up to six people calling at once, among talk and noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from birdcall.hearing import RATE_HZ, Floats
from birdcall.hearing.background import Background
from birdcall.hearing.cast import Cast
from birdcall.hearing.features import BANDS, HOP, mel_bank, to_mfccs
from birdcall.hearing.network import FRAMES_PER_STEP
from birdcall.hearing.rooms import colouring, microphone
from birdcall.hearing.takes import Take
from birdcall.hearing.voicing import Voicing

STEPS = 128
FRAMES = STEPS * FRAMES_PER_STEP

_FRAMES_A_S = RATE_HZ / HOP
_CALLERS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6)
_UNISON_SHARE, _ECHO_SHARE = 0.05, 0.06
_UNISON_ALONE_SHARE = 0.4  # only with nobody else calling can two voices be told from one
_QUIET_SHARE, _QUIETER_DB = 0.08, 9
_VOICE_POWER = 1000  # in a band, on average, at a sounding level of one
_BINS = mel_bank().sum(axis=0)
_FLICKER = (1.5 * np.maximum(_BINS, 1.5) ** -0.5).astype(np.float32)


@dataclass(frozen=True)
class Entry:
    """A voicing's place in a scrum, in frames. It may begin before the scrum, and end after."""

    voicing: Voicing
    start: int
    gain: float

    @property
    def call(self) -> str:
        return self.voicing.take.call

    @property
    def stop(self) -> int:
        return self.start + len(self.voicing.places)

    def share_within(self, other: "Entry") -> float:
        return (min(self.stop, other.stop) - max(self.start, other.start)) / (
            self.stop - self.start
        )


@dataclass(frozen=True)
class Scrum:
    mfccs: Floats
    entries: Sequence[Entry]
    leads_db: Sequence[float]  # how far each entry stands above everything else


def scrum(cast: Cast, background: Background, rng: Generator, callers: int | None = None) -> Scrum:
    """With no callers, it is talk or noise alone."""
    callers = _CALLERS[rng.integers(len(_CALLERS))] if callers is None else callers
    unison = _UNISON_ALONE_SHARE if callers == 1 else _UNISON_SHARE
    entries = [entry for _ in range(callers) for entry in _turns(cast, background, unison, rng)]
    total, squares = np.zeros((2, FRAMES, BANDS), np.float32)
    for power in _din(background, rng, alone=not callers):
        total += power
        squares += power**2
    loudness = np.zeros((len(entries), FRAMES), np.float32)
    for entry, own in zip(entries, loudness, strict=True):
        first = max(0, entry.start)
        power = entry.gain * entry.voicing.power[first - entry.start : FRAMES - entry.start]
        total[first : first + len(power)] += power
        squares[first : first + len(power)] += power**2
        own[first : first + len(power)] = power.sum(axis=1)

    leads_db = []
    for entry, own in zip(entries, loudness, strict=True):
        span = slice(max(0, entry.start), max(0, entry.stop))
        rest = max(total[span].sum() - own[span].sum(), 0)
        leads_db.append(float(10 * np.log10((own[span].sum() + 1) / (rest + 1))))
    # Powers only add on average: in any one frame, two waves may swell or cancel.
    shared = np.sqrt(np.maximum(1 - squares / (total**2 + 1e-12), 0)) * _FLICKER
    total *= np.exp(shared * (rng.standard_normal(total.shape, np.float32) * 0.8 - shared / 3))
    return Scrum(to_mfccs(total * microphone(rng)), entries, leads_db)


def _turns(cast: Cast, background: Background, unison: float, rng: Generator) -> Iterator[Entry]:
    """One person's calls, and those that others make in answer to them."""
    level_db = rng.normal(0, 2.5) - _QUIETER_DB * (rng.random() < _QUIET_SHARE)
    start = round(rng.uniform(-0.3, 2) * _FRAMES_A_S)
    while start < FRAMES - 10:
        voicing = _words(background, rng) if rng.random() < cast.talk_share else cast.anyone(rng)
        entry = Entry(voicing, start, 10 ** (rng.normal(level_db, 1.5) / 10))
        yield entry
        length, chance = entry.stop - start, rng.random()
        if entry.call and chance < unison + _ECHO_SHARE:
            late = abs(rng.normal(0, 6)) if chance < unison else rng.uniform(0.4, 1.8) * length
            gain = entry.gain * 10 ** (rng.normal(0, 3) / 10)
            entry = Entry(cast.another(entry.voicing, rng), start + round(late), gain)
            if entry.start < FRAMES:
                yield entry
        start = entry.stop + round(
            rng.uniform(0.1 if rng.random() < 0.2 else 0.7, 2.6) * _FRAMES_A_S
        )


def _words(background: Background, rng: Generator) -> Voicing:
    """A snatch of talk, standing alone as a call does."""
    frames = int(rng.integers(20, 70))
    fade = np.minimum(np.arange(frames) / 2, 0.7 ** np.arange(8 - frames, 8)).clip(max=1)
    power = background.talk.stretch(frames, rng) * fade[:, None].astype(np.float32)
    return Voicing(Take("", None, np.zeros(0, np.float32)), power, np.zeros(frames - 8, int))


def _din(background: Background, rng: Generator, *, alone: bool) -> Iterator[Floats]:
    noisy = rng.random() < (0.25 if alone else 0.12)
    if alone and not noisy:
        yield background.talk.stretch(FRAMES, rng)
    if rng.random() < (0.2 if alone else 0.3):
        talkers = int(rng.integers(1, 5))
        below_db = rng.triangular(4, 10, 24) + 4 / talkers**2
        for _ in range(talkers):
            yield background.talk.stretch(FRAMES, rng) * (1.5 * 10 ** (-below_db / 10) / talkers)
    if noisy:
        yield background.noise.stretch(FRAMES, rng) * (1 if alone else 10 ** -rng.uniform(0.5, 2.8))
    if rng.random() < 0.85:
        tilt = _BINS * np.cumsum(_BINS) ** -rng.uniform(0, 2) * colouring(rng, 2)
        level = _VOICE_POWER * 10 ** -rng.uniform(0.8 if rng.random() < 0.1 else 2.5, 6)
        flicker = np.exp(_FLICKER * 0.8 * rng.standard_normal((FRAMES, BANDS), np.float32))
        yield np.asarray(level * tilt / tilt.mean(), np.float32) * flicker
