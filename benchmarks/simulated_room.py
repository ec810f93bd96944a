"""A television, a room and a microphone in arithmetic, around the game's real listening path."""

import io
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import soundfile
import soxr
from numpy.random import Generator
from scipy import signal

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.heard import Heard
from birdcall.hearing.listener import Listener
from birdcall.hearing.trimming import trimmed
from birdcall.sound.echo import EchoCanceller
from birdcall.sound.meter import Meter
from birdcall.sound.microphone import HOP, Block
from birdcall.sound.pipeline import Pipeline
from birdcall.sound.timeline import Played, Tape, add_overlap, ticks
from birdcall.sound.utterances import Utterance

PERSON_LEVEL = 0.05
_CALL_LEVEL = 0.12  # about that of the shipped calls
UNHEARD_VOICES = ("en-us+m3", "en+f2", "en+f4")  # kept out of training
_TALK = (
    ("Did anybody bring the blue bowl back from next door, or is it still over there", "en+m1"),
    ("We walked along the river until it started raining and then gave up", "en-us+f1"),
    ("I am fairly sure the train leaves at ten past, but you had better look it up", "en+f3"),
    ("There is more soup in the kitchen if anyone wants some, and plenty of bread too", "en-us+m7"),
)


@dataclass(frozen=True)
class Television:
    delay_s: float = 0.3
    rt60_s: float = 0.4
    louder_db: float = 0.0  # than a person, at the microphone
    drift_ppm: float = 60.0  # its crystal against the microphone's
    drive: float = 0.5  # 0 is a perfect loudspeaker; 1 has about 8% distortion on peaks
    hiss_db: float = -35.0  # the room's steady noise, against a person


@cache
def spoken(text: str, voice: str, words_a_minute: int = 145) -> Samples:
    """At a sounding level of one."""
    command = ["espeak-ng", "-v", voice, "-s", str(words_a_minute), "--stdout", text]
    samples, rate_hz = soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")
    return trimmed(soxr.resample(samples, rate_hz, RATE_HZ))


def murmur(length_s: float) -> Samples:
    """Four people talking at once, together at a level of one."""
    talkers = [np.resize(spoken(*talker, 165), ticks(length_s)) for talker in _TALK]
    together: Samples = np.sum(talkers, axis=0)
    together /= together.std()
    return together


def room_response(rt60_s: float, rng: Generator) -> Samples:
    """Of unit energy, two thirds of which is reflections, as on a sofa three metres off."""
    if not rt60_s:
        return np.ones(1, np.float32)
    time_s = np.arange(ticks(rt60_s)) / RATE_HZ
    response = rng.standard_normal(len(time_s)) * 1000 ** (-time_s / rt60_s) * (time_s > 0.003)
    response[0] = np.linalg.norm(response) / np.sqrt(2)
    return np.asarray(response / np.linalg.norm(response), np.float32)


class _RememberingMeter(Meter):
    def __init__(self) -> None:
        super().__init__()
        self._all_db: list[float] = []

    def feed(self, raw: Block, cleaned: Block) -> list[float]:
        levels_db = super().feed(raw, cleaned)
        self._all_db += levels_db
        return levels_db

    def between(self, start_s: float, end_s: float) -> list[float]:
        return self._all_db[ticks(start_s) // HOP : ticks(end_s) // HOP]


class SimulatedRoom:
    """Say what sounds when, then `listen`. Seconds count from the start."""

    def __init__(self, television: Television, length_s: float, seed: int = 0) -> None:
        self.television = television
        self._rng = np.random.default_rng(seed)
        self._response = room_response(television.rt60_s, self._rng)
        self._played: list[Played] = []
        self.echo = np.zeros(ticks(length_s) // (2 * HOP) * 2 * HOP, np.float32)
        self.people = np.zeros_like(self.echo)
        self.sounds: list[Utterance] = []

    def play(self, at_s: float, samples: Samples) -> None:
        """Through the television as it is now."""
        self._played.append(Played(ticks(at_s), ticks(at_s) + len(samples), samples))
        self._sound(ticks(at_s), samples)

    def play_with_stall(self, at_s: float, samples: Samples, after_s: float, gap_s: float) -> None:
        """The output runs dry, so that the rest comes out later than the tape says."""
        self._played.append(Played(ticks(at_s), ticks(at_s) + len(samples), samples))
        self._sound(ticks(at_s), np.insert(samples, ticks(after_s), np.zeros(ticks(gap_s))))

    def _sound(self, start: int, samples: Samples) -> None:
        tv = self.television
        stretch = 1 + tv.drift_ppm / 1e6
        arrival = start * stretch + ticks(tv.delay_s)
        fine = soxr.resample(np.pad(samples, (0, HOP)), RATE_HZ, 16 * RATE_HZ)
        places = 16 * (np.arange(len(samples)) - arrival % 1) / stretch
        sound = np.interp(places, np.arange(len(fine)), fine)
        if tv.drive:
            sound = np.tanh(sound * tv.drive / 0.7) * 0.7 / tv.drive
        gain = PERSON_LEVEL / _CALL_LEVEL * 10 ** (tv.louder_db / 20)
        add_overlap(self.echo, 0, gain * signal.fftconvolve(sound, self._response), int(arrival))

    def say(self, at_s: float, levelled: Samples, level: float = PERSON_LEVEL) -> float:
        """A person, somewhere in the room. Returns when they finish."""
        response = room_response(self.television.rt60_s, self._rng)
        add_overlap(self.people, 0, level * signal.fftconvolve(levelled, response), ticks(at_s))
        return at_s + len(levelled) / RATE_HZ

    def listen(
        self,
        listener: Listener | None = None,
        *,
        with_echo: bool = True,
        canceller: Callable[[Tape], EchoCanceller] = EchoCanceller,
    ) -> list[Heard]:
        """Without the echo the game is silent, which shows what the listener could do at best."""
        tape, calls = Tape(), []
        self.pipeline, self.sounds = Pipeline(tape, listener), []
        self.pipeline.canceller = canceller(tape)
        self.pipeline.meter = self.meter = _RememberingMeter()
        waiting = sorted(self._played if with_echo else (), key=lambda played: -played.start)
        for block in self.blocks(with_echo=with_echo):
            while waiting and waiting[-1].start < block.start + len(block.samples):
                tape.add(waiting.pop())
            heard, sounds = self.pipeline.feed(block)
            calls += heard
            self.sounds += sounds
        return calls

    def removed_db(self, start_s: float, end_s: float) -> float:
        """How far below the echo the last `listen` left this stretch, the room's hiss included."""
        left = np.mean(10 ** (np.array(self.meter.between(start_s, end_s)) / 10))
        return float(10 * np.log10(self.echo[ticks(start_s) : ticks(end_s)].var() / left + 1))

    def tape(self) -> Tape:
        """The last ten seconds or more of what was played."""
        tape = Tape()
        for played in self._played:
            tape.add(played)
        return tape

    def blocks(self, *, with_echo: bool = True) -> list[Block]:
        hiss = np.random.default_rng(0).standard_normal(len(self.echo), np.float32)
        heard = self.people + hiss * PERSON_LEVEL * 10 ** (self.television.hiss_db / 20)
        heard = np.clip(heard + self.echo * with_echo, -1, 1)
        return [Block(part, at * 2 * HOP) for at, part in enumerate(heard.reshape(-1, 2 * HOP))]
