"""Endless noisy scenes, each with the clean answer for every step of the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from birdcall.hearing import Floats, Samples
from birdcall.hearing.encoder import DELAY_STEPS, FRAMES_PER_STEP, TIMBRE
from birdcall.hearing.features import HOP, WINDOW, mel_power, pitch_track, to_mfccs
from birdcall.hearing.rooms import Rooms, amplitude, through_microphone
from birdcall.hearing.trimming import frame_power
from training.cache import cached, seeded
from training.encoder.corpus import Clip, Kind, corpus
from training.encoder.phones import PHONES
from training.encoder.teacher import CONTENT, Answers, answers
from training.sounds import noises
from training.sounds.performing import performed
from training.sounds.recordings import Recordings

STEPS = 100

_SHARES = {Kind.TALK: 0.47, Kind.WORD: 0.12, Kind.SYNTHETIC: 0.36, Kind.NOT_SPEECH: 0.05}
_PERFORMED_SHARES = {Kind.TALK: 0.4, Kind.WORD: 0.6, Kind.SYNTHETIC: 1.0, Kind.NOT_SPEECH: 0}
_OVERLAP_SHARE = 0.13
_FADE = np.linspace(0, 1, 160, dtype=np.float32)


@dataclass(frozen=True)
class Voicing:
    """One way of saying a clip. Its answers stay those of the plain way."""

    samples: Samples
    loudness: Floats
    pitch: Floats  # (frames, 3): whether voiced, octaves above 300 Hz, and their slope


@dataclass(frozen=True)
class Lesson:
    mfccs: Floats
    content: Floats
    phones: Floats
    sound: Floats


class Lessons:
    def __init__(self, recordings: Recordings, seed: int) -> None:
        clips = corpus(recordings, seed)
        self._answers: list[Answers] = cached(lambda: answers(clips, seed), "answers", seed)
        self._voicings = cached(lambda: _voicings(clips, seed), "voicings", seed)
        self._of_kind = [[i for i, c in enumerate(clips) if c.kind is kind] for kind in _SHARES]
        rng = seeded("rooms", seed)
        talk = [clips[index].samples for index in rng.permutation(len(clips))[:2500]]
        din = noises.recorded(recordings) + noises.assorted(rng, each=80)
        self._rooms = Rooms(talk, din, rng, echoes=2000)

    def draw(self, rng: Generator) -> Lesson:
        hop = round(HOP * np.exp(rng.uniform(-0.33, 0.22)))  # a shorter hop hears slower speech
        warp = round(rng.triangular(0.82, 1, 1.3), 2)
        dry = np.zeros(STEPS * FRAMES_PER_STEP * hop + WINDOW - hop, np.float32)
        asked_at = (np.arange(1, STEPS + 1) - DELAY_STEPS) * FRAMES_PER_STEP * hop + WINDOW - hop
        blend = np.zeros((STEPS, CONTENT + PHONES + 3), np.float32)
        weight, loudness = np.full(STEPS, 1e-4, np.float32), np.zeros(STEPS, np.float32)
        blend[:, CONTENT] = weight  # silence, wherever nobody speaks

        for start, index, voicing, part in self._turns(len(dry), rng):
            gain = amplitude(rng.normal(0, 2))
            piece = voicing.samples[part.start * HOP : part.stop * HOP] * np.float32(gain)
            piece[: len(_FADE)] *= _FADE
            piece[-len(_FADE) :] *= _FADE[::-1]
            dry[start : start + len(piece)] += piece[: len(dry) - start]
            steps = np.flatnonzero((asked_at >= start) & (asked_at < start + len(piece)))
            frames = part.start + (asked_at[steps] - start) // HOP
            answer, level = self._answers[index], gain * voicing.loudness[frames]
            said = np.hstack([answer.content[frames], answer.phones[frames], voicing.pitch[frames]])
            blend[steps] += (level[:, None] + 0.05) * said
            weight[steps] += level + 0.05
            loudness[steps] = np.maximum(loudness[steps], level)

        content, phones, pitch = np.split(blend / weight[:, None], [CONTENT, CONTENT + PHONES], 1)
        pitch[:, 1] += pitch[:, 0] * np.log2(warp)
        presence = np.clip(1 + np.log10(loudness + 1e-6) / 1.5, 0, 1.3)[:, None]
        sound = np.hstack([2 * presence, 2 * pitch, _timbre(dry, hop, warp) * presence])
        heard = through_microphone(self._rooms.hear(dry, rng), rng, hop=hop, warp=warp)
        return Lesson(heard, content, phones, sound)

    def _turns(self, length: int, rng: Generator) -> Iterator[tuple[int, int, Voicing, slice]]:
        """Who speaks when: the first sample, the clip, its voicing, and which of its frames."""
        start = int(rng.exponential(4500)) if rng.random() < 0.97 else length
        while start < length - 8 * HOP:
            of_kind = self._of_kind[rng.choice(len(_SHARES), p=list(_SHARES.values()))]
            index = of_kind[rng.integers(len(of_kind))]
            voicing = self._voicings[index][-1 if rng.random() < 0.45 else 0]
            frames = min(len(voicing.loudness), int(rng.integers(45, 130)))
            first = int(rng.integers(len(voicing.loudness) - frames + 1))
            yield start, index, voicing, slice(first, first + frames)
            if rng.random() < _OVERLAP_SHARE:
                start += int(frames * HOP * rng.uniform(0.35, 0.9))
            else:
                start += frames * HOP + int(rng.exponential(4000))


def _timbre(dry: Samples, hop: int, warp: float) -> Floats:
    power = mel_power(dry, hop=FRAMES_PER_STEP * hop, warp=warp)
    late = DELAY_STEPS - 1
    timbre = to_mfccs(power)[: STEPS - late, 1 : 1 + TIMBRE] / np.geomspace(45, 10, TIMBRE)
    return np.pad(timbre, ((late, 0), (0, 0))).astype(np.float32)


def _voicings(clips: Sequence[Clip], seed: int) -> list[list[Voicing]]:
    rng = seeded("voicings", seed)
    voicings = []
    for clip in tqdm(clips, "Performing"):
        ways = [clip.samples]
        if rng.random() < _PERFORMED_SHARES[clip.kind]:
            ways.append(performed(clip.samples, rng, keep_timing=True))
        voicings.append([_voicing(samples) for samples in ways])
    return voicings


def _voicing(samples: Samples) -> Voicing:
    octaves = np.log2(pitch_track(samples) / 300)
    slope = np.diff(octaves)
    slope[~(np.abs(slope) < 0.25)] = 0  # a jump is the tracker's slip, or a new note
    pitch = np.stack([~np.isnan(octaves[1:]), np.nan_to_num(octaves[1:]), 8 * slope], axis=1)
    return Voicing(samples.astype(np.float16), np.sqrt(frame_power(samples)), pitch)
