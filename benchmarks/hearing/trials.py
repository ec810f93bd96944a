"""The clips that hearing is measured on, and the deck that each is heard with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from benchmarks.hearing.room import LEVEL, Room
from birdcall.birds import ANGRY, BIRDS
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.takes import Take
from birdcall.hearing.trimming import trimmed
from birdcall.practice.stretching import overlapped
from training.cache import remembered, seeded
from training.sounds import engines
from training.sounds.performing import performed
from training.sounds.recordings import Recording, Recordings
from training.sounds.speech import say

DIGITS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
SHIPPED = {bird.id: bird.call for bird in (*BIRDS.values(), ANGRY)}

_CHILD_ROOMS = 4  # there are few such clips, so each is heard in the room several times


@dataclass(frozen=True)
class Clip:
    call: str
    samples: Samples
    speaker: str = ""


@dataclass(frozen=True)
class Trial:
    name: str
    texts: Mapping[str, str]
    streaming: bool
    quiet: Sequence[Clip]
    room: Sequence[Clip]


class Trials:
    def __init__(self, recordings: Recordings, split: str) -> None:
        self._recordings, self.split = recordings, split
        self.room = Room([trimmed(each.read()) for each in recordings.of(split, "talk")[::3]])

    @cached_property
    def phrases(self) -> Trial:
        clips = _clips(self._recordings.of(self.split, "phrases"))
        birds = [bird.call for bird in BIRDS.values()][:21]
        return self._trial("phrases", _texts(clips, birds), clips, streaming=True)

    @cached_property
    def commands(self) -> Trial:
        clips = _clips(self._recordings.of(self.split, "commands"))
        return self._trial("commands", _texts(clips, DIGITS), clips, streaming=False)

    @cached_property
    def children(self) -> Trial:
        talk = self._recordings.of(self.split, "talk")
        clips = _clips([t for t in talk if (t.age or 99) <= 10 and len(t.label.split()) <= 3])
        return self._trial("children", _texts(clips), clips, streaming=True, rooms=_CHILD_ROOMS)

    @cached_property
    def shipped(self) -> Trial:
        clips = [clip for call in SHIPPED for clip in self.unheard_voices(call, SHIPPED[call])]
        return self._trial("shipped", SHIPPED, clips, streaming=True)

    @cached_property
    def performed(self) -> Trial:
        clips = self.performances(self.shipped.quiet)
        return self._trial("performed", SHIPPED, clips, streaming=True)

    @cached_property
    def slow(self) -> Trial:
        clips = [replace(clip, samples=_half_pace(clip.samples)) for clip in self.shipped.quiet]
        return self._trial("slow", SHIPPED, clips, streaming=True)

    @cached_property
    def arabic(self) -> list[Clip]:
        clips = _clips(self._recordings.of(self.split, "arabic"))
        words = sorted({clip.call for clip in clips})[:24]
        players = sorted({clip.speaker for clip in clips})[:6]
        return [clip for clip in clips if clip.call in words and clip.speaker in players]

    @cached_property
    def no_calls(self) -> dict[str, list[Samples]]:
        sets = ("talk", "household", "music", "noise")
        found = {name: self._recordings.of(self.split, name) for name in sets}
        found["talk"] += self._recordings.of(self.split, "native")
        return {name: [each.read() for each in clips] for name, clips in found.items()}

    def unheard_voices(self, call: str, text: str) -> Iterator[Clip]:
        """To measure: voices that nothing learnt from. To tune: new takes in those that did."""
        if self.split != "measure":
            for engine in ("kokoro", "piper", "flite", "espeak"):
                yield Clip(call, _in_silence(say(engine, text, "tune")), engine)
            return
        for voice in engines.UNHEARD_ESPEAK_VOICES:
            yield Clip(call, _in_silence(trimmed(engines.espeak_as(voice, text, "-s145"))), voice)
        yield Clip(call, _in_silence(_cori(text)), "cori")
        for number in range(2):
            yield Clip(
                call, _in_silence(say("kokoro", text, "measure", number)), f"kokoro {number}"
            )

    def performances(self, clips: Sequence[Clip]) -> list[Clip]:
        rng = seeded("performed", self.split)
        return [
            Clip(clip.call, _in_silence(performed(trimmed(clip.samples), rng)), clip.speaker)
            for clip in clips
        ]

    def in_room(self, name: str, clips: Sequence[Clip]) -> list[Clip]:
        rng = seeded(name, self.split)
        return [Clip(clip.call, self.room.hear(clip.samples, rng), clip.speaker) for clip in clips]

    def _trial(
        self,
        name: str,
        texts: Mapping[str, str],
        clips: list[Clip],
        *,
        streaming: bool,
        rooms: int = 1,
    ) -> Trial:
        return Trial(name, texts, streaming, clips, self.in_room(name, clips * rooms))


def taught_and_rest(clips: Sequence[Clip]) -> tuple[list[Take], list[Clip]]:
    """Each player's first take of each call, to learn from; and the others, to hear."""
    firsts = {(clip.call, clip.speaker): clip for clip in reversed(clips)}
    rest = [clip for clip in clips if clip is not firsts[clip.call, clip.speaker]]
    return [Take(clip.call, clip.speaker, clip.samples) for clip in firsts.values()], rest


def _clips(recordings: Sequence[Recording]) -> list[Clip]:
    return [Clip(each.label, each.read(), each.speaker) for each in recordings]


def _texts(clips: Sequence[Clip], others: Sequence[str] = ()) -> dict[str, str]:
    return {text: text for text in (*sorted({clip.call for clip in clips}), *others)}


def _in_silence(sound: Samples) -> Samples:
    return np.pad(LEVEL * sound, RATE_HZ // 2)


def _half_pace(sound: Samples) -> Samples:
    call = trimmed(sound)
    return _in_silence(trimmed(overlapped(call, RATE_HZ, (0, len(call)), (0, 2 * len(call)))))


@remembered
def _cori(text: str) -> Samples:
    return trimmed(engines.piper_as(engines.UNHEARD_PIPER_VOICE, text, seeded("cori", text)))
