"""A deck from text alone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from birdcall.errors import BirdcallError
from birdcall.hearing.detector import Detector
from birdcall.hearing.learning import fit_detector
from birdcall.hearing.packed_takes import PackedTakes
from birdcall.hearing.takes import Take, is_silent
from birdcall.hearing.tuning import Effort
from birdcall.progress import progress_bar
from training.background import background
from training.sounds.engines import require_programs
from training.sounds.readings import takes_of
from training.sounds.recordings import Recordings
from training.sounds.speech import chatter, repeated, say

FROM_TEXT = Effort(2600, 1500, thorough=True)

_TAKES_KEPT = 10
_MOST_WORKERS = 4  # each holds its own Kokoro, at about 1 GB
_TALK_CLIPS = 2500


def detector_for(
    texts: Mapping[str, str],
    seed: int,
    recordings: Recordings | None = None,
    effort: Effort = FROM_TEXT,
) -> Detector:
    """`texts` gives each call's id and its words."""
    require_programs()
    takes = PackedTakes.of(_spoken(texts, seed))
    more_talk = background(recordings, seed, talk_clips=_TALK_CLIPS) if recordings else None
    with progress_bar("Tuning in scrums") as on_progress:
        detector = fit_detector(
            takes, effort, on_progress, strangers=chatter(seed), background=more_talk
        )
    calls = np.array([row.call for row in takes.rows])
    kept = np.concatenate([np.flatnonzero(calls == call)[:_TAKES_KEPT] for call in texts])
    few = PackedTakes.of(takes[index] for index in kept)
    return replace(detector, takes=few, voiceprints=detector.voiceprints[kept])


def _spoken(texts: Mapping[str, str], seed: int) -> Iterator[Take]:
    for text in texts.values():
        if is_silent(say("espeak", text, "trial")):
            raise BirdcallError(f"the voices cannot say {text!r}; spell it as English")
    workers = Parallel(min(cpu_count(), _MOST_WORKERS), return_as="generator")
    jobs = workers(delayed(takes_of)(call, text, seed) for call, text in texts.items())
    phrases = {text.casefold() for text in texts.values()}
    for text, takes in zip(texts.values(), tqdm(jobs, "Speaking", len(texts)), strict=True):
        for take in takes:
            # "go go" with one repeat fewer may be another call of the same deck.
            extra = take.extra_repeats
            if not extra or str(repeated(text, extra)).casefold() not in phrases:
                yield take
