"""Rebuilds the shipped background: everything that is not a call, as the encoder hears it."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.encoder import shipped_encoder
from birdcall.hearing.features import HOP
from birdcall.hearing.rooms import Rooms, through_microphone
from birdcall.hearing.trimming import levelled, trimmed
from training.cache import seeded
from training.sounds import noises
from training.sounds.recordings import Recordings
from training.sounds.speech import chatter

_ROOM_SHARE = 0.35
_CLIPS_A_SCENE = 3


def background_vectors(recordings: Recordings, seed: int) -> Floats:
    rng = seeded("background", seed)
    talk = [trimmed(each.read()) for each in recordings.of("train", "talk")[::3]]
    rooms = Rooms(talk, noises.recorded(recordings), rng, echoes=400)
    clips = [*talk, *_other_sounds(recordings, seed, rng)]
    scenes = np.array_split(rng.permutation(len(clips)), len(clips) // _CLIPS_A_SCENE)
    heard = []
    for scene in tqdm(scenes, "Hearing the background"):
        paused = [np.pad(clips[i], (0, round(rng.uniform(0.2, 0.7) * RATE_HZ))) for i in scene]
        sound = np.concatenate(paused)
        sound = rooms.hear(sound, rng) if rng.random() < _ROOM_SHARE else sound
        hop, warp = round(HOP * rng.uniform(0.95, 1.3)), round(rng.triangular(0.9, 1, 1.15), 2)
        heard.append(shipped_encoder().encode(through_microphone(sound, rng, hop=hop, warp=warp)))
    return np.concatenate(heard)


def _other_sounds(recordings: Recordings, seed: int, rng: Generator) -> Iterator[Samples]:
    for each in recordings.of("train", "noise"):
        if each.label in ("dog-bark", "baby-cry", "person-sneeze") or rng.random() < 0.2:
            yield trimmed(each.read())
    for each in recordings.of("train", "music"):
        yield from np.array_split(levelled(each.read()), 12)
    yield from noises.assorted(rng, each=8)
    yield from (noises.idle_whistle(rng) for _ in range(15))
    yield from chatter(seed)
