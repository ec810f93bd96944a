"""Several people calling at once in the hard room, each into a phone that hears the others too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import soxr
from numpy.random import Generator

from benchmarks.hearing.hard_room import SEATS, HardRoom
from benchmarks.hearing.room import LEVEL
from benchmarks.hearing.scrum import REST_S, Scrum, hiss
from benchmarks.hearing.trials import Clip
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.rooms import amplitude, one_of
from birdcall.hearing.trimming import levelled, trimmed

_SLIPS_EVERY_S, _MOST_SLIP_S = (4, 16), 0.4


@dataclass(frozen=True)
class Phones:
    leak_db: float = -10  # each other caller, against the owner
    own_echo_db: float = -10  # the owner reaches it through the room as well
    gains_db: float = 6  # either way
    voices_db: float = 2  # the spread of how loudly people call
    apart_s: float = 0.15
    drift: float = 1e-4  # of a clock, either way


@dataclass(frozen=True)
class Said:
    seat: int
    call: str
    start_s: float
    end_s: float


@dataclass(frozen=True)
class PhoneScrum:
    said: Sequence[Said]
    phones: Sequence[Scrum]  # each with its owner's calls, by its own clock
    room: Samples
    late_s: Sequence[float]  # how far each phone's sound is behind the room's


def phone_scrum(
    clips: Sequence[Clip],
    callers: int,
    seconds: float,
    room: HardRoom,
    rng: Generator,
    phones: Phones = Phones(),
    silent: int = 0,
) -> PhoneScrum:
    """Each caller is one speaker. `silent` more phones lie by people who never call."""
    speakers = rng.permutation(sorted({clip.speaker for clip in clips}))
    places, count = rng.permutation(SEATS), callers + silent
    *airs, far = (hiss(seconds + 4, rng) for _ in range(count + 1))
    said = []
    for seat in range(callers):
        own = [clip for clip in clips if clip.speaker == speakers[seat % len(speakers)]]
        gain, now_s = amplitude(rng.normal(0, phones.voices_db)), rng.uniform(0.5, 2.5)
        while now_s < seconds:
            clip = one_of(own, rng)
            dry = trimmed(clip.samples)
            for other, air in enumerate(airs):
                wet = room.echoed(dry, (places[seat] + other) % SEATS, rng)
                if other == seat:
                    wet *= amplitude(phones.own_echo_db)
                    wet[: len(dry)] += dry
                near = levelled(wet) if other == seat else amplitude(phones.leak_db) * wet
                _add(air, gain * near, now_s)
            _add(far, gain * room.echoed(dry, places[seat], rng), now_s)
            said.append(Said(seat, clip.call, now_s, now_s + len(dry) / RATE_HZ))
            now_s = said[-1].end_s + rng.uniform(*REST_S)
    late_s, heard = rng.uniform(0, phones.apart_s, count).tolist(), []
    for seat, air in enumerate(airs):
        gain = LEVEL * amplitude(rng.uniform(-phones.gains_db, phones.gains_db))
        behind = np.concatenate([hiss(late_s[seat], rng), air])
        sound = soxr.resample(behind, 1, 1 + rng.uniform(-phones.drift, phones.drift))
        endings = [(each.call, each.end_s + late_s[seat]) for each in said if each.seat == seat]
        heard.append(Scrum(gain * sound[: len(air) - RATE_HZ // 10], endings))
    return PhoneScrum(said, heard, LEVEL * far, late_s)


def slipping(scrum: PhoneScrum, rng: Generator) -> PhoneScrum:
    """Every few seconds, each phone's sound jumps to another lag, as an overloaded one's does."""
    phones = []
    for phone in scrum.phones:
        count = len(phone.samples)
        jumps = np.cumsum(rng.uniform(*_SLIPS_EVERY_S, count // RATE_HZ)) * RATE_HZ
        lags = np.append(0, rng.integers(round(_MOST_SLIP_S * RATE_HZ), size=len(jumps)))
        places = np.arange(count) - lags[np.searchsorted(jumps, np.arange(count))]
        phones.append(replace(phone, samples=phone.samples[places]))
    return replace(scrum, phones=phones)


def _add(air: Samples, sound: Samples, at_s: float) -> None:
    place = air[round(at_s * RATE_HZ) :][: len(sound)]
    place += sound[: len(place)]
