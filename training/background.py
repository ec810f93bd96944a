"""Everything that is not a call, put through rooms: for the trunk, and in small for every deck."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from birdcall.assets import AUDIO
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.background import Background, Reel
from birdcall.hearing.features import WINDOW, mel_power
from birdcall.hearing.rooms import convolved, echo
from birdcall.hearing.trimming import levelled, trimmed
from training.cache import seeded
from training.sounds import noises
from training.sounds.imitations import laugh
from training.sounds.recordings import Recordings
from training.sounds.speech import chatter

_CRIES = ("dog-bark", "baby-cry", "person-sneeze")
_DRY_SHARE = 0.4
_LONGEST = 5 * RATE_HZ


def background(recordings: Recordings, seed: int, *, talk_clips: int) -> Background:
    rng = seeded("background", seed)
    echoes = [echo(rng) for _ in range(300)]
    talk, native = recordings.of("train", "talk"), recordings.of("train", "native")
    rng.shuffle(talk)
    rng.shuffle(native)
    chosen = [*talk[: talk_clips * 3 // 5], *native]
    speech = [trimmed(each.read())[:_LONGEST] for each in chosen[:talk_clips]]
    din = [*noises.assorted(rng, each=talk_clips // 100), *(laugh(rng) for _ in range(80))]
    din += [trimmed(read_take(path)) for path in audio_files_in(AUDIO / "effects")]
    for each in recordings.of("train", "noise"):
        if each.label in _CRIES or rng.random() < talk_clips / 6000:
            din.append(trimmed(each.read()))
    for each in recordings.of("train", "music"):
        din += np.array_split(levelled(each.read()), 12)
    return Background(_reel([*speech, *chatter(seed)], echoes, rng), _reel(din, echoes, rng))


def _reel(clips: Sequence[Samples], echoes: Sequence[Samples], rng: Generator) -> Reel:
    powers = []
    for index in rng.permutation(len(clips)):
        sound = np.pad(clips[index], (WINDOW, round(rng.uniform(0.15, 0.5) * RATE_HZ)))
        dry = rng.random() < _DRY_SHARE
        powers.append(mel_power(sound if dry else convolved(sound, echoes[index % len(echoes)])))
    return Reel.of(np.concatenate(powers))
